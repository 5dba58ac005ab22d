"""After a backup is restored, Foundry is ahead of the daemon, and what the table has seen stands."""

import sqlite3
from contextlib import closing

import pytest

from tests.harness import PLAYER
from tests.table.game import first, targets


@pytest.fixture
def restore(game):
    """Takes a backup when it is first called, and restores it when it is called again."""
    with closing(sqlite3.connect(":memory:")) as backup:
        steps = [lambda: backup.backup(game.db), lambda: game.db.backup(backup)]
        yield lambda: steps.pop()()


def caught_up(game, card, **facts):
    chat = {**card["table"], "revision": card["revision"]}
    return game.do("reread", call=card["call"], facts={**game.facts(), "chat": chat, **facts})


def test_a_save_that_chat_shows_as_failed_is_not_rolled_again(game, restore):
    call = game.call("brand", "mira", test="save", key="breath", damage="2d6")
    restore()
    game.press(call, "Add a bonus…", modifiers=[{"label": "Cover", "bonus": 2}])
    game.load(4, 3, 5)
    seen = game.press(call, "Roll", PLAYER)
    restore()
    card = caught_up(game, seen)
    assert (first(card)["outcome"]["die"], targets(card), first(card)["harm"]["due"]) == (4, targets(seen), 8)
    assert card["revision"] > seen["revision"]
    assert game.click(PLAYER, "brand", "save", "breath")["call"] != call["call"]


def test_a_cost_that_was_agreed_since_is_owed_and_can_be_paid(game, restore):
    game.load(13, 3)
    call = game.click(PLAYER, "brand", "score", "str")
    restore()
    game.press(call, "Another cost…", cost={"text": "A tooth", "damage": "1d4"})
    seen = game.press(call, "Take the cost", PLAYER)
    restore()
    row = first(caught_up(game, seen))
    assert (row["result"], row["debt"], row["harm"]["due"]) == ("success_at_cost", "A tooth", 3)
    assert not first(game.press(call, "Mark as paid"))["owed"]


def test_a_blind_result_that_was_lost_is_skipped_rather_than_rolled_again(game, restore):
    call = game.call("brand", test="check", key="wis", visibility="blind")
    restore()
    seen = game.press(call, "Roll", PLAYER)
    restore()
    assert first(caught_up(game, seen), "gm")["state"] == "skipped"


def test_applying_gets_ahead_of_a_marker_that_the_daemon_never_knew(game):
    game.load(1)
    card = game.call("brand", test="save", key="breath", damage="6", roll=True)
    marks = [{"row": 0, "sequence": 2, "damage": 0}]
    harm = first(game.do("apply", call=card["call"], facts={"marks": marks}))["harm"]
    assert (harm["applied"], harm["sequence"]) == (6, 3)


def test_a_ruled_contest_a_waiting_rows_bonus_and_removed_damage_stay_as_chat_has_them(game, restore):
    game.load(10, 9)
    contest = game.call("brand", "mira", test="opposed", key="str", damage=6, roll=True)
    waiting, reaction = (
        game.call("brand", test="check", key="str"),
        game.call(test="roll", key="reaction", visibility="public"),
    )
    restore()
    game.press(contest, "Remove the damage", row=None)
    seen = [game.press(contest, "Rule on the contest…", row=None, winners=[1])]
    seen += [
        game.press(card, "Add a bonus…", modifiers=[{"label": "Luck", "bonus": 2}]) for card in (waiting, reaction)
    ]
    game.load(4, 4)
    seen[2] = game.press(reaction, "Roll")
    restore()
    contest, waiting, reaction = (caught_up(game, card) for card in seen)
    assert (contest["gm"]["winners"], "damage" in contest["gm"], targets(waiting)) == ([1], False, [14])
    assert first(reaction)["degree"]["name"] == "Indifferent"
