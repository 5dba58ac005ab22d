"""One way back, and a ledger that follows from the words that still count."""

import pytest

from rollwarden.app import queries
from rollwarden.store import calls, ledger
from tests.harness import OTHER_PLAYER, PLAYER
from tests.table.game import english, first, labels, targets, tile, toll

STRENGTH = {"test": "check", "key": "str"}


@pytest.fixture(autouse=True)
def _synced(game):
    game.sync()


@pytest.fixture
def rolled(game):
    def roll(*faces, **terms):
        game.load(*faces)
        return game.call("brand", roll=True, **STRENGTH | terms)

    return roll


def story(card, view="table"):
    return [english(one["words"]) for one in first(card, view)["line"]["story"]]


def notes(card):
    return [english(note.get("strong", note["words"])) for note in first(card)["line"]["notes"]]


def rings(game):
    return [one.bonus for one in ledger.standing(game.db, "keep", "Actor.brand")]


def remember(game, card, bonus):
    return game.press(card, "Add a bonus…", modifiers=[{"bonus": bonus, "label": "Ring"}], remember="always")


def test_it_goes_back_word_by_word_and_names_each(game, rolled):
    card = rolled(19, 18)
    game.press(card, "Add a bonus…", modifiers=[{"bonus": 2}])
    game.press(card, "Reroll at a cost…", cost={"text": "Oil"})
    game.press(card, "Mark as paid")
    game.press(card, "Make it a success")
    game.press(card, "Void")
    states = []
    for word in "void", "ruling", "payment", "reroll", "bonus":
        row = first(game.press(card, f"Take back the {word}"))
        states.append((row["result"], row["outcome"]["die"], row["outcome"]["target"], row.get("debt")))
    assert states == [
        ("success", 18, 14, None),
        ("failure", 18, 14, None),
        ("failure", 18, 14, "Oil"),
        ("failure", 19, 14, None),
        ("failure", 19, 12, None),
    ]
    assert game.command("take_back", call=card["call"], row=0)["code"] == "not_now"
    assert [line for line in story(game.fetch(card["call"])) if "18" in line or "the reroll" in line] == [
        "gm rolled 18",
        "gm took back the reroll",
    ]


def test_only_a_gm_takes_back(game, rolled):
    card = game.press(rolled(19), "Make it a success")
    assert game.command("take_back", PLAYER, call=card["call"], row=0)["code"] == "gm_only"


def test_a_paid_cost_that_is_changed_for_another_is_owed_and_taking_that_back_leaves_the_first_paid(game, rolled):
    card = rolled(19)
    game.press(card, "Partial, with words…", result="partial_success", cost={"text": "5 gold"})
    game.press(card, "Mark as paid")
    assert (
        first(game.press(card, "Partial, with words…", result="partial_success", cost={"text": "A horse"}))["debt"]
        == "A horse"
    )
    assert first(game.press(card, "Take back the ruling"))["paid"]


@pytest.mark.parametrize("way_back", ["Void", "Take back the bonus"])
def test_an_earlier_ring_counts_again_once_the_later_one_does_not(game, rolled, way_back):
    remember(game, rolled(5), 1)
    game.now -= 3600  # the clock has been put right
    later = remember(game, rolled(5), 2)
    assert rings(game) == [2]
    game.press(later, way_back)
    assert (rings(game), targets(game.call("brand", **STRENGTH))) == ([1], [13])


def test_removing_a_bonus_from_a_roll_never_forgets_it_and_the_desk_forgets_all_of_its_name(game, rolled):
    for card in remember(game, rolled(5), 1), remember(game, rolled(5), 2), rolled(5):
        label = next(one for one in labels(first(card, "gm")) if one.startswith("Remove Ring"))
        assert (targets(game.press(card, label)), rings(game)) == ([12], [2])
    game.command("forget", actor="Actor.brand", label="ring")
    assert rings(game) == []


def test_a_reroll_takes_a_ring_that_was_remembered_since(game, rolled):
    earlier = rolled(13)
    remember(game, rolled(5), 1)
    assert targets(game.press(earlier, "Reroll")) == [13]


def test_a_number_that_is_taken_back_leaves_every_card_that_waits_blank_again(game):
    card, other = (game.call("ogre", **STRENGTH) for _ in range(2))
    game.press(card, "Give the missing number…", number=18)
    assert targets(game.fetch(other["call"])) == [18]
    game.press(card, "Take back the number")
    assert [first(game.fetch(one["call"]), "gm")["needs"] for one in (card, other)] == [["score"]] * 2


@pytest.mark.parametrize("way_back", ["Void", "Take back the offer", "Reroll", "Make it a failure"])
@pytest.mark.usefixtures("plain_costs")
def test_a_wandering_monster_counts_only_while_the_noise_does(game, rolled, way_back):
    def wandering():
        [made] = calls.made_from(game.db, "keep", card["call"])
        counted = sum(one.rolls for one in queries.luck(game.db, "keep", public=False) if one.sides == 6)
        return first(game.fetch(made.call.id), "gm")["state"], made.call.rows[0].outcome.die, counted

    card = game.press(rolled(13, 1), "It makes noise")
    game.press(card, "Take the cost", PLAYER)
    assert wandering() == ("rolled", 1, 1)
    game.press(card, way_back)
    assert wandering() == ("void", 1, 0)
    if way_back == "Take back the offer":
        game.press(game.press(card, "It makes noise"), "Take the cost", PLAYER)
    else:
        game.do("take_back", call=card["call"], row=0)
    assert wandering() == ("rolled", 1, 1)


@pytest.mark.parametrize("command", [{"kind": "take_back"}, {"kind": "rule", "result": "back"}])
@pytest.mark.usefixtures("plain_costs")
def test_a_players_answer_goes_with_the_offer(game, rolled, command):
    card = game.press(game.press(rolled(5), "Make it a failure"), "It takes a turn")
    game.press(card, "Take the cost", PLAYER)
    row = first(game.do(call=card["call"], row=0, **command))
    assert (row["result"], "question" in row, labels(row)) == ("failure", False, ["Ask for a cost…"])


def test_a_request_outlives_a_word_that_it_did_not_rest_on(game, rolled):
    card = game.press(rolled(19), "Add a bonus…", modifiers=[{"bonus": 1}])
    game.press(card, "Ask for a cost…", PLAYER)
    assert "question" in first(game.press(card, "Take back the bonus"))


def test_a_price_that_is_taken_back_keeps_the_dice_that_fell(game):
    card = game.click(PLAYER, "brand", "score", "str", plan={})
    game.press(card, "Help…", OTHER_PLAYER, helper="Actor.mira")
    game.press(card, "Roll", PLAYER)
    game.load(3, 14)
    assert first(game.press(card, "+1 if they pass"))["result"] == "failure"
    game.press(card, "Ask for a cost…", PLAYER)
    assert first(game.press(card, "Take back the price"))["needs"] == ["price"]
    game.load(20, 20)
    card = game.press(card, "+2 if they pass")
    outcome = first(card)["outcome"]
    assert (outcome["aid"][0]["die"], outcome["die"], outcome["success"], len(card["table"]["dice"])) == (
        3,
        14,
        True,
        2,
    )
    assert "question" not in first(card)


def test_a_helpers_mistyped_real_die_is_taken_back_and_entered_again(game):
    card = game.click(PLAYER, "brand", "score", "str", plan={})
    game.press(game.press(card, "Help…", OTHER_PLAYER, helper="Actor.mira"), "+2 if they pass")
    assert first(game.press(card, "Enter a real die…", faces="20 14"))["result"] == "failure"
    game.press(card, "Take back the real die")
    assert first(game.press(card, "Enter a real die…", faces="2 14"))["result"] == "success"


@pytest.mark.parametrize("then", ["withdraws", "is overruled"])
def test_a_real_die_that_is_entered_while_a_plan_waits_is_in_the_story(game, then):
    game.allow_real_dice()
    card = game.click(PLAYER, "brand", "score", "str", plan={"text": "A lever"})
    game.press(card, "Real die…", PLAYER, faces="20")
    card = (
        game.press(card, "Withdraw", PLAYER)
        if then == "withdraws"
        else game.press(card, "Enter a real die…", faces="3")
    )
    assert "p1 entered real dice 20" in story(card)
    if then == "is overruled":
        game.press(card, "Take back the real die")
        assert first(game.press(card, "No bonus"))["outcome"]["die"] == 20


def test_a_tile_takes_a_real_die_in_one_press_and_a_slip_makes_no_card(game):
    game.allow_real_dice()
    seat, strength = game.seat("p1"), tile("brand", "score", "str")
    reply = seat.send(seat.control("Real die…", **strength), strength, {"faces": "21"})
    assert (english(reply.words), seat.cards) == ("What the dice show: the dice cannot show 21; use 1 to 20.", [])
    assert first(seat.tap("Real die…", {"faces": "7"}, **strength))["outcome"]["die"] == 7


def test_a_player_may_withdraw_and_ask_again_until_the_gm_has_answered(game, rolled):
    card = game.press(rolled(13), "Ask for a cost…", PLAYER, cost={"text": "A toth"})
    assert first(game.press(card, "Withdraw the request", PLAYER), "gm")["prompt"]
    game.press(card, "Ask for a cost…", PLAYER, cost={"text": "A tooth"})
    assert labels(first(game.press(card, "Refuse"))) == []


def test_a_helper_who_withdraws_leaves_the_rollers_request(game):
    card = game.click(PLAYER, "brand", "score", "str", plan={})
    game.press(game.press(card, "Help…", OTHER_PLAYER, helper="Actor.mira"), "Roll", PLAYER)
    assert first(game.press(card, "Withdraw Mira's help", OTHER_PLAYER))["state"] == "rolled"


def test_a_void_that_is_taken_back_hurts_again_and_undo_leaves_nothing_due(game):
    game.load(1, 1)
    card = game.call("brand", "mira", test="save", key="wands", damage="4", roll=True)
    game.press(game.press(card, "Apply damage", row=None), "Void")
    assert [row["harm"]["applied"] for row in game.press(card, "Take back the void")["gm"]["rows"]] == [4, 4]
    card = game.press(card, "Undo damage", row=None)
    assert ([row["harm"]["applied"] for row in card["gm"]["rows"]], card["gm"]["waiting"]) == ([0, 0], [])


@pytest.mark.usefixtures("plain_costs")
def test_a_costs_damage_is_told_apart_given_back_with_it_and_not_rolled_again(game, rolled):
    card = game.press(rolled(5, 1, damage="6"), "1d4 damage")
    assert (english(first(card)["line"]["harm"]), notes(card)) == ("Half damage: 3.", ["1d4 = 1 damage"])
    assert (toll(card), first(card)["harm"]["applied"]) == ({"damage": 1}, 0)
    game.press(card, "Apply damage", row=None)
    card = game.press(card, "Take back the cost")
    assert (toll(card), first(card)["harm"]["applied"]) == ({}, 3)
    game.load(4)
    assert toll(game.press(card, "1d4 damage")) == {"damage": 1}


def test_damage_that_comes_back_with_a_void_is_no_fresh_apply(game, rolled):
    card = game.press(rolled(19, damage="6"), "Apply damage", row=None)
    game.press(card, "Double")
    game.press(card, "Add a bonus…", modifiers=[{"label": "Rope", "bonus": 1}])
    game.press(game.press(card, "Void"), "Take back the void")
    harm = first(game.press(card, "Take back the bonus"))["harm"]
    assert (harm["due"], harm["applied"]) == (12, 6)


def test_a_paid_debt_stays_on_the_gms_list_for_a_while_with_its_way_back(game, rolled):
    def listed(user):
        screen = game.seat(user).screen
        return screen["counts"]["unpaid"], [(english(debt["words"]), labels(debt)) for debt in screen["debts"]]

    paying = ["Call it in", "Call it in, with words…", "Mark as paid"]
    card = game.press(rolled(19, 19), "Reroll at a cost…", cost={"text": "Oil"})
    game.press(card, "Partial, with words…", result="partial_success", cost={"text": "A rope"})
    assert listed("gm") == (2, [("Oil", paying), ("A rope", paying)])
    game.press(card, "Mark as paid: Oil")
    assert listed("gm") == (1, [("Paid: Oil.", ["Take back the payment"]), ("A rope", paying)])
    assert listed("p1") == (1, [("A rope", [])])
    game.now += 7200
    assert listed("gm") == (1, [("A rope", paying)])


def test_a_number_from_the_call_window_can_be_taken_back_and_its_die_waits(game):
    game.load(9)
    card = game.call("ogre", sides=[{"actor": "Actor.ogre", "typed": 18}], roll=True, **STRENGTH)
    assert first(game.press(card, "Take back the number"), "gm")["needs"] == ["score"]
    outcome = first(game.press(card, "Give the missing number…", number=8), "gm")["outcome"]
    assert (outcome["die"], outcome["target"]) == (9, 8)


def test_the_story_says_which_price_and_on_what_terms_and_a_die_that_was_seen_cannot_be_withdrawn(game):
    card = game.click(PLAYER, "brand", "score", "str", plan={})
    game.press(game.press(card, "Help…", OTHER_PLAYER, helper="Actor.mira"), "Roll", PLAYER)
    card = game.press(game.press(card, "+1 if they pass"), "Take back the price")
    assert [story(card)[1], story(card)[-1]] == ["gm gave +1 if they pass for: Mira", "gm took back the price: Mira"]
    assert "Withdraw" not in labels(first(card))


def test_a_real_die_in_place_of_ours_is_not_told_as_a_reroll(game, rolled):
    card = game.press(rolled(17), "Enter a real die…", faces="2")
    assert (notes(card), story(card)) == (
        ["A real die.", "In place of 17."],
        ["gm rolled 17", "gm entered real dice: 2"],
    )
