"""Where two rules could disagree, there is one: for a message's rolls, for what waits, and for a tap and a click."""

import pytest

from rollwarden.server.lookups import last_call
from rollwarden.server.wire.incoming import LastCall
from rollwarden.store import calls
from rollwarden.table.policy.waiting import DAY
from tests.foundry.worlds import GOBLINS
from tests.harness import GM, OTHER_PLAYER, PLAYER
from tests.table.game import all_words, english, first, seen_by, targets, tile

FIRE_BALL = {"item": "Actor.mage.Item.fire", "message": "casting"}
STRENGTH = {"test": "check", "key": "str"}


@pytest.fixture(autouse=True)
def _synced(game):
    game.sync()


def live_rows(game, actor="Actor.brand"):
    rows = [row for stored in calls.made_from(game.db, "keep", "casting") for row in stored.call.rows]
    return [row for row in rows if row.actor.uuid == actor and not row.void]


def waits(card, by=GM):
    return [one["key"].split()[1] for one in seen_by(card, by)["waiting"] if "help" not in one["key"]]


@pytest.mark.parametrize(("mode", "pause"), [("blind", 0), ("public", 2 * DAY), ("gm", 0)])
def test_a_second_press_of_save_answers_the_row_that_waits(game, mode, pause):
    game.click(PLAYER, "brand", "save", "spell", plan={}, mode=mode, **FIRE_BALL)
    game.now += pause
    game.click(PLAYER, "brand", "save", "spell", **FIRE_BALL)
    assert [row.outcome is not None for row in live_rows(game)] == [True]


def test_a_save_that_the_gm_rolled_unseen_gives_way_to_the_players_own(game):
    secret = game.click(GM, "brand", "save", "spell", mode="gm", **FIRE_BALL)
    own = game.click(PLAYER, "brand", "save", "spell", **FIRE_BALL)
    assert (first(own)["state"], first(game.fetch(secret["call"]), "gm")["state"], len(live_rows(game))) == (
        "rolled",
        "void",
        1,
    )


@pytest.mark.parametrize("set_on", [0, 1])
def test_all_the_cards_of_one_spell_take_one_damage_and_condition(game, set_on):
    game.load(1, 1, 1, 2, 3, 4, 5, 6)
    cards = [
        game.click(PLAYER, "brand", "save", "spell", **FIRE_BALL),
        game.click(OTHER_PLAYER, "mira", "save", "spell", mode="gm", **FIRE_BALL),
    ]
    game.press(cards[set_on], "Add damage…", row=None, damage={"formula": "6d6", "on_success": "half"})
    game.press(cards[1 - set_on], "Condition on a failure…", row=None, condition="prone")
    harms = [first(game.fetch(card["call"]), "gm")["harm"] for card in cards]
    assert [(harm["due"], harm["conditions"]) for harm in harms] == [(21, ["prone"])] * 2


@pytest.mark.parametrize(("pause", "answers"), [(DAY - 1, True), (2 * DAY, False)])
@pytest.mark.parametrize("way", ["tap", "click"])
def test_a_tile_and_a_number_on_a_sheet_answer_the_same_calls(game, way, pause, answers):
    game.bridge_is_there = False
    call = game.seat("gm").tap("Strength check", {"who": ["Actor.brand"]}, test="check:str")["call"]
    game.now += pause
    seat = game.seat("p1")
    card = (
        seat.tap("Roll", **tile("brand", "score", "str"))
        if way == "tap"
        else game.click(PLAYER, "brand", "score", "str")
    )
    assert (card["call"] == call) is answers


def test_a_card_that_has_waited_for_weeks_shows_the_target_that_its_die_meets(game):
    call = game.call("brand", **STRENGTH)["call"]
    game.now += 30 * DAY
    game.edit("Actor.brand", "system.scores.str.value", 6)
    game.sync()
    assert "needs 6 or under" in all_words(game.seat("p1").screen["calls"][call])
    assert targets(game.seat("p1").tap("Roll", call=call, row=0)) == [6]


def test_a_call_waits_on_a_seat_though_its_card_is_deleted_and_its_answer_brings_that_back(game):
    call = game.call("brand", **STRENGTH)["call"]
    calls.acknowledge(game.db, "keep", call, 1)
    calls.note_presence(game.db, "keep", {call: False})
    game.now += 100 * DAY
    assert [[one for one, _ in game.seat(user).cards] for user in ("p1", "p2")] == [[call], []]
    assert game.seat("p1").tap("Roll", call=call, row=0)["restored"]


@pytest.mark.parametrize("other", ["mira", GOBLINS[0]], ids=["in private", "against a hidden monster"])
@pytest.mark.parametrize("faces", [(9, 1), (1, 20)], ids=["lost", "won"])
def test_a_side_that_may_not_know_the_verdict_reads_only_that_it_rolled(game, other, faces):
    game.edit("Scene.cave.Token.goblin1", "hidden", True)
    game.load(*faces)
    terms = {"visibility": "private"} if other == "mira" else {"sides": [{"actor": other, "number": 12}]}
    card = game.call("brand", other, test="opposed", key="str", damage=4, roll=True, **terms)
    [row] = (view := seen_by(card, PLAYER))["rows"]
    assert (english(row["line"]["status"]), "harm" in row["line"], "damage" in view, view["dice"]) == (
        "Rolled",
        False,
        False,
        [],
    )


def test_noting_a_debt_names_goblins_by_the_numbers_on_their_cards(game):
    card = game.call(*GOBLINS, test="save", key="wands")
    named = {"at": {}, "control": game.desk["controls"]["debts"][0]["key"], "selected": GOBLINS[:0:-1]}
    options = {one["label"]: one["value"] for one in game.form(**named)["fields"][0]["options"]}
    on_the_card = {row["line"]["name"]: row["actor"]["uuid"] for row in card["gm"]["rows"][1:]}
    assert on_the_card.items() <= options.items()
    assert "Goblin 1" not in options


@pytest.mark.parametrize(
    "terms", [STRENGTH | {"visibility": "blind"}, {"test": "roll", "key": "listen"}, STRENGTH | {"visibility": "gm"}]
)
@pytest.mark.usefixtures("plain_costs")
def test_keep_it_secret_closes_a_secret_call_with_damage_and_an_offer(game, terms):
    game.load(6 if "roll" in terms.values() else 20)
    card = game.call("brand", roll=True, damage=4, **terms)
    if terms["test"] == "check":
        game.press(card, "It takes a turn")
    assert waits(game.fetch(card["call"])) == ["reveal"]
    assert waits(game.press(card, "Keep it secret", row=None)) == []


def test_an_offer_that_its_player_cannot_see_says_so_and_waits_on_the_gm(game):
    game.post("Actor.brand", blind=True, whisper=["gm"])
    call = game.try_adopting(GM)["call"]
    reply = game.command("rule", call=call, row=0, result="success_at_cost", cost={"text": "A scar"})
    held = "The player does not see this offer until you reveal the roll."
    assert (reply["words"], held in all_words(game.fetch(call)["gm"]), waits(game.fetch(call))) == (
        held,
        True,
        ["reveal"],
    )


def test_a_links_number_fills_only_a_blank_and_the_windows_field_corrects_it(game):
    linked = STRENGTH | {"sides": [{"actor": "Actor.ogre", "number": 18}]}
    game.press(game.call("ogre", roll=True, **linked), "Change the number…", number="15")
    [button, *_] = game.draft("ogre", **linked)["button_rows"][0]["buttons"]
    assert [targets(game.call("ogre", **terms)) for terms in (linked, button["terms"])] == [[15], [15]]
    assert targets(game.call("ogre", **STRENGTH, sides=[{"actor": "Actor.ogre", "typed": 16}])) == [16]


def test_a_quick_roll_is_not_the_last_call(game):
    game.call("brand", **STRENGTH)
    game.seat("gm").tap("Wandering monsters")
    assert last_call(game.db, "keep", LastCall(type="last_call", id="r", user="gm")).terms == STRENGTH


@pytest.mark.usefixtures("plain_costs")
def test_clear_these_closes_all_that_is_older_than_this_evening_and_changes_no_result(game):
    game.load(13, 20, 20, 20, 5, 13)
    missed, offered = (game.call("brand", roll=True, **STRENGTH) for _ in range(2))
    game.press(offered, "It takes a turn")
    hurt, blind = (game.call("brand", roll=True, damage=3, visibility=one, **STRENGTH) for one in ("public", "blind"))
    contest = game.press(game.call("brand", "mira", "osric", test="opposed", key="str", damage=2), "Roll")
    game.now += 7 * DAY
    tonight = game.call("brand", roll=True, **STRENGTH)
    gms_seat = game.seat("gm")
    assert (gms_seat.screen["counts"]["older"], gms_seat.screen["counts"]["waiting"]) == (5, 6)
    gms_seat.tap("Clear these")
    after = [game.fetch(card["call"]) for card in (missed, offered, hurt, blind, contest, tonight)]
    assert [waits(card) for card in after] == [[]] * 5 + [["ruling"]]
    assert [first(card, "gm")["result"] for card in after] == ["failure"] * 4 + ["success", "failure"]
    assert not any(row["harm"]["applied"] for card in after for row in card["gm"]["rows"] if "harm" in row)


def test_a_scripts_own_number_stands_though_the_sheet_is_known(game):
    card = game.open(
        {"actor": {"uuid": "Actor.brand", "name": "Brand"}, "label": "str", "test": {"kind": "check", "score": 3}},
        roll=False,
    )
    assert targets(game.do("roll", call=card["call"])) == [3]


@pytest.mark.parametrize("mode", ["public", "gm"], ids=["on its card", "on another"])
@pytest.mark.parametrize("put_aside", ["Void", "Skip"])
def test_a_row_cannot_come_back_once_its_actor_has_saved_again(game, put_aside, mode):
    card = game.click(PLAYER, "brand", "save", "spell", plan={}, **FIRE_BALL)
    game.press(card, put_aside)
    game.click(PLAYER, "brand", "save", "spell", mode=mode, **FIRE_BALL)
    assert "Void the later roll first" in game.command("rule", call=card["call"], row=0, result="stand")["words"]
    assert [row.is_live for row in live_rows(game)].count(True) == 1


def test_a_private_call_does_not_change_which_public_card_a_click_answers(game):
    waiting = game.click(PLAYER, "brand", "score", "str", plan={})
    game.call("brand", test="check", key="dex", visibility="private")
    assert game.click(PLAYER, "brand", "score", "str")["call"] == waiting["call"]


def test_a_contest_can_be_ruled_to_have_no_winner(game):
    game.load(1, 2)
    card = game.call("brand", "mira", roll=True, contest=True, **STRENGTH)
    assert game.press(card, "Rule on the contest…", row=None, winners=[])["gm"]["verdict"] == "nobody"


@pytest.mark.parametrize("user", ["gm", "p1"])
def test_a_seat_counts_and_pages_its_debts_and_what_waits(game, user):
    for number in range(45):
        game.do("owe", actor="Actor.brand", cost={"text": f"Debt {number}"})
        game.do("call", who=["Actor.brand"], terms=STRENGTH)
    seat, debts, waiting = game.seat(user), [], set()
    for start in 0, 20, 40:
        seat.turned = {"debts": start, "waiting": start}
        screen = seat.screen
        assert (screen["counts"]["debts"], screen["counts"]["waiting"]) == (45, 45)
        debts += [english(debt["words"]) for debt in screen["debts"]]
        waiting |= {call for call, card in screen["calls"].items() if card["waiting"]}
    assert (debts, len(waiting)) == ([f"Debt {number}" for number in range(45)], 45)
