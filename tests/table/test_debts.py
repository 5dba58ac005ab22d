"""Debts come back: they are shown to the GM, called in, and told of in the recap."""

import pytest

from tests.harness import OTHER_PLAYER, PLAYER
from tests.table.game import english, first, labels, seen_by

DAY = 24 * 60 * 60


@pytest.fixture(autouse=True)
def _synced(game):
    game.sync()


def owing(game, cost="The guard knows your face", **how):
    game.load(14)
    card = game.click(PLAYER, "brand", "score", "dex", **how)
    game.bridged("rule", call=card["call"], row=0, result="success_at_cost", cost={"text": cost})
    return game.press(card, "Take the cost", PLAYER)


def brought_back(game):
    found = game.desk["owing"].get("Actor.brand", {"oldest": [], "count": 0})
    return [english(one["words"]) for one in found["oldest"]], found["count"]


def test_the_gm_is_shown_the_oldest_two_debts_and_a_count(game):
    cards = [owing(game, cost) for cost in ("One", "Two", "Three")]
    assert (brought_back(game), game.desk["debts"]) == ((["One", "Two"], 3), 3)
    game.press(cards[0], "Mark as paid")
    assert brought_back(game) == (["Two", "Three"], 2)


def test_calling_a_debt_in_is_one_press_and_quotes_the_bargain_until_it_is_taken_back(game):
    source, taken_at = owing(game), game.now
    game.now += 7 * DAY
    card = game.bridged("press", at={}, control=game.desk["owing"]["Actor.brand"]["oldest"][0]["control"]["key"])
    [quote] = first(card)["line"]["notes"]
    assert (english(card["table"]["frame"]["title"]), english(quote["strong"])) == (
        "A debt comes due",
        "The guard knows your face",
    )
    assert (english(quote["aside"]["args"]["test"]), quote["aside"]["args"]["when"]) == (
        "Dexterity check",
        {"time": taken_at},
    )
    assert (brought_back(game), labels(first(card, "gm"))) == (([], 0), [])
    assert game.command("call_in", call=source["call"], row=0)["code"] == "not_now"
    game.press(source, "Take back calling it in")
    void = first(game.fetch(card["call"]))
    assert (void["state"], void["line"]["notes"], brought_back(game)[1]) == ("void", [], 1)


def test_the_command_names_the_new_call_which_has_the_gms_words(game):
    card = game.do("call_in", call=owing(game)["call"], row=0, text="He bars the gate")
    assert [english(one.get("strong", one["words"])) for one in first(card)["line"]["notes"]] == [
        "The guard knows your face",
        "He bars the gate",
    ]
    assert card["call"] in game.search("guard")


def test_for_a_secret_debt_the_gm_is_asked_who_may_see_it_and_a_script_keeps_it_secret(game):
    sources = [owing(game, mode="gm") for _ in range(2)]
    assert "Call it in" not in labels(first(sources[0], "gm"))
    assert seen_by(game.press(sources[0], "Call it in…", visibility="public"), OTHER_PLAYER)
    game.sheets["Actor.brand"]["ownership"]["player2"] = 3
    card = game.bridged("call_in", call=sources[1]["call"], row=0)
    assert (card["table"]["visibility"], card["table"]["readers"]) == ("private", ["p1"])


def test_any_cost_can_be_kept_as_a_debt(game):
    game.load(5, 3)
    card = game.bridged(
        "rule",
        call=game.call("brand", test="check", key="str", roll=True)["call"],
        row=0,
        result="success_at_cost",
        cost={"damage": "1d4"},
    )
    assert brought_back(game) == ([], 0)
    game.press(card, "Keep for later")
    assert brought_back(game) == (["1d4 = 3 damage"], 1)
    game.press(card, "Take back the debt")
    assert brought_back(game) == ([], 0)


def test_a_recap_has_the_evenings_bargains_and_every_open_debt_and_plain_rolls_only_if_asked(game):
    for cost, mode in ("Old", "public"), ("Old and private", "gm"):
        owing(game, cost, mode=mode)
    game.now += 7 * DAY
    for _ in range(3):
        game.call("mira", test="check", key="str", roll=True)
    bargain = owing(game, "New")
    account = game.recap(plain_rolls=False)
    assert [one["call"] for one in account["calls"]] == [bargain["call"]]
    assert [english(one["args"]["cost"]) for one in account["costs"]] == ["Old", "New"]
    assert [one["is_a_bargain"] for one in game.recap()["calls"]] == [False, False, False, True]
