"""Clocks: ticked by costs and by hand, hidden unless the GM opens them, and on OSE a check every second turn."""

import pytest
from pydantic_core import to_jsonable_python

from rollwarden.server.rules import desk_for
from tests.harness import PLAYER
from tests.table.game import all_words, english, first, labels


@pytest.fixture(autouse=True)
def _synced(game):
    game.sync()


def ticked(game, cost, **how):
    game.load(13)
    card = game.click(PLAYER, "brand", "score", "str", **how)
    game.bridged("rule", call=card["call"], row=0, result="success_at_cost", cost=cost)
    return game.press(card, "Take the cost", PLAYER)


def counts(clocks):
    return {english(one["name"]): english(one["count"]) for one in clocks}


def for_players(game):
    on_a_seat = game.seat("p2").screen["desk"]
    assert on_a_seat == {
        "controls": {},
        "makes_rolls": True,
        "suggestions": {},
        "owing": {},
        "debts": 0,
        "clocks": to_jsonable_python(desk_for(game.trip()).open_clocks),
    }
    return counts(on_a_seat["clocks"])


def checks(game):
    """The state of each check for wandering monsters."""
    cards = [game.fetch(call) for call in reversed(game.search("wandering"))]
    assert all(card["table"]["rows"] == [] for card in cards)
    return [first(card, "gm")["state"] for card in cards]


def test_a_cost_makes_a_hidden_clock_of_six_and_players_get_only_its_words(game):
    cards = [
        ticked(game, {"text": "A crash", "clock": name, "ticks": by}) for name, by in (("Alarm", 2), ("alarm ", 3))
    ]
    assert (counts(game.desk["clocks"])["Alarm"], for_players(game), game.recap()["clocks"]) == ("5 of 6", {}, [])
    assert english(first(cards[0])["line"]["notes"][0]["strong"]) == "A crash (Alarm +2)"
    assert not [words for words in all_words([cards[1]["table"], game.seat("p1").screen]) if "of 6" in words]


def test_an_open_clock_shows_players_no_tick_of_a_secret_card_until_that_is_revealed(game):
    game.command("clock", name="Alarm", size=4, open=True, ticks=1)
    card = ticked(game, {"clock": "Alarm"}, mode="gm")
    assert (english(game.desk["clocks"][1]["note"]), for_players(game)) == ("players see 1", {"Alarm": "1 of 4"})
    game.press(card, "Reveal", row=None)
    assert (for_players(game), [*map(english, game.recap()["clocks"])]) == ({"Alarm": "2 of 4"}, ["Alarm: 2 of 4"])


def test_a_full_clock_waits_until_it_is_reset_and_a_tick_from_before_that_no_longer_counts(game):
    card = ticked(game, {"clock": "Alarm", "ticks": 9})
    alarm = game.desk["clocks"][1]
    assert (alarm["waits"], labels(alarm)[:4]) == (True, ["One back", "One on", "Reset", "Remove"])
    for label in "Reset", "One on":
        game.seat("gm").send(alarm["actions"][labels(alarm).index(label)], {})
    game.press(card, "Take back the offer")
    assert (counts(game.desk["clocks"])["Alarm"], game.desk["clocks"][1]["waits"]) == ("1 of 6", False)


def test_a_clock_that_was_removed_starts_afresh_and_hidden(game):
    game.command("clock", name="Alarm", size=3, open=True, ticks=2)
    game.command("clock", name="Alarm", remove=True)
    assert [*counts(game.desk["clocks"])] == ["Turns"]
    assert (game.command("clock", name="Alarm", ticks=1)["clock"], for_players(game)) == (
        {"name": "Alarm", "size": 6, "value": 1},
        {},
    )


def test_every_second_turn_checks_for_monsters_whoever_ticks_it(game):
    first_turn = ticked(game, {"text": "It takes a turn"})
    assert checks(game) == []
    assert game.command("clock", name="turns", ticks=1)["clock"] == {"name": "Turns", "size": 2, "value": 0}
    assert checks(game) == ["rolled"]
    game.press(first_turn, "Void")
    assert (checks(game), counts(game.desk["clocks"])) == (["void"], {"Turns": "1 of 2"})
    game.press(first_turn, "Take back the void")
    game.command("clock", name="Turns", ticks=4)
    assert checks(game) == ["rolled"] * 3


def test_a_check_that_was_undone_long_ago_does_not_stand_in_for_a_new_one(game):
    game.command("clock", name="Turns", ticks=1)
    game.press(ticked(game, {"text": "It takes a turn"}), "Take back the offer")
    ticked(game, {"text": "It takes a turn"})
    assert checks(game) == ["void", "rolled"]


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"size": 0}, "1 at least"),
        ({"size": 101}, "100 at most"),
        ({"ticks": 0.5}, "whole number"),
        ({"name": " "}, "name"),
    ],
)
def test_a_bad_clock_is_refused_and_changes_nothing(game, fields, why):
    assert why in game.command("clock", **{"name": "Alarm"} | fields)["words"]
    assert [*counts(game.desk["clocks"])] == ["Turns"]


def test_only_a_gm_ticks_a_clock_and_there_are_at_most_fifty(game):
    assert game.command("clock", PLAYER, name="Turns", ticks=1)["code"] == "gm_only"
    codes = [game.command("clock", name=f"Clock {number}")["code"] for number in range(60)]
    assert (codes, len(game.desk["clocks"])) == ([None] * 49 + ["too_big"] * 11, 50)
    card = game.call("brand", test="check", key="str", roll=True)
    assert (
        game.command("rule", call=card["call"], row=0, result="success_at_cost", cost={"clock": "New"})["code"]
        == "too_big"
    )


def test_a_cost_of_no_ticks_moves_no_clock(game):
    ticked(game, {"text": "A false alarm", "clock": "Alarm", "ticks": 0})
    assert counts(game.desk["clocks"])["Alarm"] == "0 of 6"
