"""Before the die: missing numbers, plans, help, contests and rulebooks."""

import pytest

from tests.harness import BRAND, MIRA, OGRE, OTHER_PLAYER, PLAYER, check
from tests.table.game import first


def percentile(label="agility", **test):
    return {"actor": BRAND, "label": label, "test": {"kind": "percentile", **test}}


def test_a_missing_number_is_asked_for_once_and_the_sheet_wins_later(game):
    card = game.open(check(0, OGRE))
    assert (first(card)["needs"], first(card)["outcome"]) == (["score"], None)
    assert first(game.do("amend", call=card["call"], row=0, number=18), "gm")["outcome"]["target"] == 18
    assert first(game.open(check(None, OGRE)), "gm")["outcome"]["target"] == 18
    assert first(game.open(check(15, OGRE)), "gm")["outcome"]["target"] == 15
    assert first(game.open(check(None, OGRE, "dex")))["needs"] == ["score"]
    assert first(game.open(check(None, {**OGRE, "uuid": "Actor.twin"})))["needs"] == ["score"]


def test_a_class_that_the_rulebook_lacks_is_refused_unless_it_is_a_sheets_free_text(game):
    row = {"actor": BRAND, "test": {"kind": "save", "class": "Paladin", "level": 3}}
    assert "unknown class 'paladin'" in game.command("open", rows=[row])["message"]
    assert first(game.open({**row, "from_sheet": True}))["needs"] == ["save"]


def test_a_players_own_modifier_or_aid_is_only_a_proposal(game):
    card = game.open(check(modifiers=[{"label": "Lever", "bonus": 9}], aid=[{"label": "Mira", "bonus": 9}]), by=PLAYER)
    assert (first(card)["needs"], first(card)["terms"]["target"]) == (["price"], 12)
    row = {"call": card["call"], "row": 0}
    plan, help_ = (proposal["key"] for proposal in first(card)["proposals"])
    assert first(game.do("amend", **row, price={"proposal": plan, "bonus": 2}))["outcome"] is None
    assert game.command("amend", **row, price={"proposal": plan, "bonus": 2})["code"] == "moved"
    assert first(game.do("amend", **row, price={"proposal": help_, "bonus": -1}))["outcome"]["target"] == 13


def test_a_players_own_difficulty_is_only_a_proposal(game):
    card = game.open(percentile(attribute=33, difficulty="easy"), by=PLAYER, rulebook="percentile")
    assert first(card, "gm")["odds_by_difficulty"] == {"easy": 0.82, "standard": 0.66, "difficult": 0.33}
    assert first(game.do("amend", call=card["call"], row=0, difficulty="Difficult"))["outcome"]["target"] == 33


def test_help_comes_once_from_ones_own_actor_and_before_the_die(game):
    row = {"call": game.open(by=PLAYER, roll=False)["call"], "row": 0}
    assert game.command("help", PLAYER, **row, helper=MIRA)["code"] == "not_yours"
    card = game.do("help", OTHER_PLAYER, **row, helper=MIRA)
    assert game.command("help", OTHER_PLAYER, **row, helper=MIRA)["code"] == "not_now"
    price = {"proposal": first(card)["proposals"][0]["key"], "bonus": 2, "check": True}
    assert "no score" in game.command("amend", **row, price=price)["message"]
    game.do("amend", **row, price={**price, "score": 11})
    game.load(11, 14)
    card = game.do("roll", PLAYER, call=row["call"])
    assert (first(card)["result"], [throw["faces"] for throw in card["table"]["dice"]]) == ("success", [[11], [14]])
    assert game.command("help", **row, helper=OGRE)["code"] == "not_now"
    assert first(game.open(check(None, MIRA)))["outcome"]["target"] == 11


@pytest.mark.parametrize(
    ("rulebook", "category", "sheet", "asked"),
    [
        ("ose-house", "death", {"scores": {"wis": 16}}, False),
        ("ose-house", "death", {"sheet_bonus": 2}, True),
        ("ose", "death", {"scores": {"wis": 16}}, True),
        ("ose", "death", {"scores": {"wis": 10}}, False),
        ("ose", "wands", {"scores": {"wis": 16}}, False),
        ("ose", "breath", {"scores": {"wis": 16}}, False),
    ],
)
def test_plain_magic_or_poison_is_asked_only_where_it_changes_the_target(game, rulebook, category, sheet, asked):
    test = {"kind": "save", "category": category, "class": "elf", "level": 1, **sheet}
    card = game.open({"actor": BRAND, "test": test, "ask_traits": True}, by=PLAYER, rulebook=rulebook)
    assert first(card)["needs"] == ["traits"] * asked


def test_a_contest_is_compared_once_all_are_in_and_can_be_ruled_shared(game):
    game.load(12, 13)
    card = game.open(check(13), check(18, OGRE), opposed=True, roll=False, roll_mine=True)
    assert "winners" not in card["table"]
    assert game.command("decide", call=card["call"], winners=[0])["code"] == "not_now"
    card = game.do("roll", PLAYER, call=card["call"])
    assert (card["table"]["winners"], card["table"]["verdict"], first(card, "gm")["prompt"]) == ([1], "win", False)
    assert game.do("decide", call=card["call"], winners=[1, 0])["table"]["verdict"] == "shared"
    assert game.do("decide", call=card["call"], winners=[0], partial=True)["table"]["verdict"] == "partial"


def test_cancelling_keeps_what_was_rolled(game):
    call = game.open(check(), check(actor=MIRA), roll=False)["call"]
    game.do("roll", PLAYER, call=call)
    assert [row["state"] for row in game.do("cancel", call=call)["table"]["rows"]] == ["rolled", "skipped"]


def test_an_edited_rulebook_is_taken_up_and_changes_nothing_past(game):
    game.write_rulebook("ours", 'extends = "ose-house"', choose=True)
    game.load(20, 20)
    before = game.open(check(20))
    game.write_rulebook("ours", 'extends = "ose-house"\nchecks.natural_failure = [20]')
    after = game.open(check(20))
    assert (first(before)["result"], first(after)["result"]) == ("success", "failure")
    assert before["table"]["rulebook"]["digest"] != after["table"]["rulebook"]["digest"]
    (game.folder / "rulebooks" / "ours.toml").unlink()
    assert game.fetch(before["call"])["table"] == before["table"]


def test_a_cancelled_contest_has_no_winner(game):
    game.load(1)
    call = game.open(check(), check(18, OGRE), opposed=True, roll=False)["call"]
    game.do("roll", PLAYER, call=call)
    assert "winners" not in game.do("cancel", call=call)["table"]


def test_a_ruling_on_a_contest_lapses_when_a_sides_result_changes(game):
    game.load(1, 1)
    call = game.open(check(), check(18, OGRE), opposed=True)["call"]
    game.do("decide", call=call, winners=[0, 1])
    assert game.do("rule", call=call, row=1, result="failure")["table"]["winners"] == [0]


def test_nothing_is_stored_that_could_not_be_loaded(game):
    save = {"kind": "save", "saves": {"chaos-magic": 12}, "class": "ß" * 101}  # which folds to 202 letters
    assert "1 to 200 characters" in game.command("open", rows=[{"actor": BRAND, "test": save}])["message"]


def test_a_rulebook_file_with_a_garbled_name_is_passed_over(game):
    game.write_rulebook("r\udce8gles", 'extends = "ose"')
    assert len(game.rules.rulebooks) == 4
