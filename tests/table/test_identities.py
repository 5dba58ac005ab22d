"""Debts, tokens and effects each stay the thing that they are."""

from rollwarden.store.facts import Foundry
from rollwarden.table.sheets.mapping import Mapping
from tests.foundry.worlds import GOBLINS
from tests.harness import GM, OTHER_PLAYER, PLAYER, check
from tests.table.game import all_words, english, first, labels

FIRE_BALL = {"item": "Actor.mage.Item.fire", "message": "casting"}


def names(card, view="gm"):
    return [row["line"]["name"] for row in card[view]["rows"]]


def test_everyone_who_saves_against_one_casting_shares_a_card_and_its_damage(game):
    game.load(1, 1)
    card = game.click(PLAYER, "brand", "save", "spell", **FIRE_BALL)
    game.bridged("damage", call=card["call"], damage={"formula": "5d6"})
    both = game.click(OTHER_PLAYER, "mira", "save", "spell", **FIRE_BALL)
    assert (both["call"], names(both)) == (card["call"], ["Brand", "Mira"])
    assert [len(throw["faces"]) for throw in both["gm"]["dice"]].count(5) == 1
    again = {"who": ["Actor.brand"], "subject": {"kind": "save", "key": "spell"}, "facts": game.facts(), **FIRE_BALL}
    assert game.command("click", PLAYER, **again)["code"] == "not_now"
    assert game.click(PLAYER, "brand", "save", "spell", **FIRE_BALL | {"message": "another"})["call"] != card["call"]


def test_a_private_save_against_a_casting_has_its_own_card_with_the_same_damage(game):
    public = game.click(PLAYER, "brand", "save", "spell", **FIRE_BALL)["call"]
    total = game.bridged("damage", call=public, damage={"formula": "9d100"})["gm"]["damage_total"]
    private = game.click(OTHER_PLAYER, "mira", "save", "spell", mode="gm", **FIRE_BALL)
    assert (private["call"] != public, private["gm"]["damage_total"]) == (True, total)


def test_a_token_keeps_its_number_when_it_is_called_alone_or_another_has_gone(game):
    assert names(game.call(*GOBLINS, test="save", key="wands")) == ["Goblin 1", "Goblin 2", "Goblin 3"]
    del game.sheets["Scene.cave.Token.goblin1"], game.sheets[GOBLINS[0]]
    assert names(game.call(GOBLINS[2], test="save", key="wands"), "table") == ["Goblin 3"]


def test_two_debts_on_one_row_are_paid_apart_and_a_ruling_reworded_leaves_one_paid(game):
    game.load(19, 19)
    card = game.press(game.call("brand", test="check", key="str", roll=True), "Reroll at a cost…", cost={"text": "Oil"})
    game.press(card, "Partial, with words…", result="partial_success", text="Ajar", cost={"text": "A rope"})
    game.press(card, "Mark as paid: A rope")
    card = game.press(card, "Partial, with words…", result="partial_success", text="Ajar!", cost={"text": "a rope"})
    assert first(card)["debt"] == "Oil"


def test_paying_for_one_partial_result_does_not_pay_for_the_other(game):
    game.load(19)
    card = game.call("brand", test="check", key="str", roll=True)
    game.press(card, "Partial, with words…", result="partial_success", cost={"text": "A torch"})
    game.press(card, "Mark as paid")
    card = game.press(card, "Partial, with words…", result="partial_failure", cost={"text": "500 gp"})
    assert first(card)["debt"] == "500 gp"


def test_two_costs_with_no_words_are_two_debts_where_damage_is_owed(game):
    game.sender.foundry, game.dice = Foundry(system="unknown"), lambda sides: sides
    game.map(Mapping())
    at = {"call": game.open(check(20))["call"], "row": 0}
    game.bridged("rule", **at, result="success")
    game.bridged("rule", **at, result="success_at_cost", cost={"damage": "1d4"})
    game.bridged("pay", **at)
    game.bridged("rule", **at, result="success")
    assert first(game.bridged("rule", **at, result="success_at_cost", cost={"damage": "2d6"}))["debt"] == "12 damage"


def test_a_helper_whose_price_was_removed_can_offer_again(game):
    at = {"call": game.call("brand", test="check", key="str")["call"], "row": 0}
    card = game.bridged("help", OTHER_PLAYER, **at, helper="Actor.mira")
    game.press(card, "+1")
    assert game.command("help", OTHER_PLAYER, **at, helper="Actor.mira", facts=game.facts())["code"] == "not_now"
    game.bridged("amend", **at, remove=0)
    assert len(first(game.bridged("help", OTHER_PLAYER, **at, helper="Actor.mira"))["proposals"]) == 1


def test_help_that_depends_on_a_roll_says_so_while_the_row_waits(game):
    card = game.call("brand", test="check", key="str")
    game.bridged("help", OTHER_PLAYER, call=card["call"], row=0, helper="Actor.mira")
    assert "Mira: +2 if they pass" in all_words(first(game.press(card, "+2 if they pass"))["line"]["notes"])


def test_the_gms_words_on_an_offer_stay_when_it_is_taken(game):
    game.load(19)
    at = {"call": game.call("brand", test="check", key="str", roll=True)["call"], "row": 0}
    game.bridged("rule", **at, result="success_at_cost", cost={"text": "Oil"}, text="It gives")
    assert first(game.bridged("answer", PLAYER, **at, accept=True))["words"] == "It gives"


def test_a_typed_cost_that_reads_like_a_preset_is_owed(game):
    game.load(12)
    card = game.call("brand", test="check", key="str", roll=True)
    assert first(game.press(card, "Another cost…", cost={"text": "It takes a turn"}))["debt"] == "It takes a turn"


def test_one_target_can_take_half_double_or_none(game):
    game.load(1, 1, 20)
    card = game.call("brand", "mira", "osric", test="save", key="breath", damage="9", roll=True)
    for row, portion in enumerate(["half", "none", "double"]):
        card = game.bridged("portion", call=card["call"], row=row, portion=portion)
    assert [row["harm"]["due"] for row in card["table"]["rows"]] == [4, 0, 9]


def test_a_contests_damage_follows_who_won(game):
    game.load(10, 2)
    card = game.call("brand", "mira", test="opposed", key="str", damage="6", onSuccess="none", roll=True)
    assert [(row["result"], row["harm"]["due"]) for row in card["gm"]["rows"]] == [("success", 6), ("success", 0)]
    assert [row["line"]["tone"] for row in card["table"]["rows"]] == ["bad", "good"]


def test_removing_a_standing_bonus_redraws_the_card_that_waits(game):
    first_call = game.call("brand", test="check", key="str")["call"]
    game.bridged("amend", call=first_call, row=0, modifiers=[{"label": "Ring", "bonus": 2}], remember="always")
    waiting = game.call("brand", test="check", key="dex")
    assert first(waiting)["terms"]["target"] == 15
    assert game.command("forget", GM, actor="Actor.brand", label="ring")["type"] == "done"
    assert first(game.fetch(waiting["call"]))["terms"]["target"] == 13


def test_a_player_can_withdraw_their_own_waiting_roll_but_not_a_call(game):
    card = game.press(game.click(PLAYER, "brand", "score", "str", plan={}), "Withdraw", PLAYER)
    assert (english(first(card)["line"]["status"]), card["gm"]["waiting"]) == ("Withdrawn", [])
    assert "Withdraw" not in labels(first(game.call("brand", test="check", key="str")))
