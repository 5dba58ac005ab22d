"""Games that are only files play the same from every way in."""

from contextlib import closing

import pytest

from tests.foundry.worlds import ose_world
from tests.harness import OTHER_PLAYER, PLAYER
from tests.table.game import Game, english, first, targets

SHEET = """
title = "Ours"
scores.dex = { name = "Dexterity", path = "system.scores.dex.value" }
items = [
  { type = "knack", path = "system.value", roll = "knack" },
  { type = "craft", path = "system.value" },
]
"""
RULEBOOK = """
title = "Ours"

[percentile]
difficulties = { usual = 5 }
aid = true
degrees = [{ name = "Critical", faces = [1] }, { name = "Critical", share = 0.1 }]

[rolls]
knack = { name = "Knack", dice = "1d20", passes = "<=", advantage = true, opposed = true }
luck = { name = "Luck", dice = "1d20", passes = "<=" }
dodge = { name = "Dodge", dice = "1d20", passes = "<=", sheet = "dex" }
"""


@pytest.fixture
def ours(tmp_path):
    world = ose_world()
    world["system"] = {"id": "ours"}
    for name, craft in ("brand", 55), ("mira", 70), ("ogre", 80):
        world["documents"][f"Actor.{name}"]["items"] = [
            {"_id": "sneak", "name": "Sneak", "type": "knack", "system": {"value": 12}},
            {"_id": "climb", "name": "Climb", "type": "craft", "system": {"value": craft}},
        ]
    with closing(Game(tmp_path, world)) as game:
        (tmp_path / "sheets").mkdir()
        (tmp_path / "sheets" / "ours.toml").write_text(SHEET)
        game.write_rulebook("ours", RULEBOOK, choose=True)
        yield game


def fields(form):
    return {field["name"]: field for line in form["lines"] for field in line}


def test_the_call_window_keeps_what_an_items_own_roll_allows(ours):
    form = ours.draft("brand", "mira", test="skill", key="sneak", advantage=-1, contest=True)
    terms = form["button_rows"][0]["buttons"][0]["terms"]
    assert (terms["advantage"], terms["contest"]) == (-1, True)
    assert "advantage" not in fields(ours.draft("brand", test="skill", key="climb"))


def test_a_bonus_for_every_roll_counts_on_a_skill_with_its_own_roll(ours):
    call = ours.click(PLAYER, "brand", "item", "sneak")["call"]
    ours.bridged("amend", call=call, row=0, modifiers=[{"label": "Blessed", "bonus": 2}], remember="always")
    assert targets(ours.click(PLAYER, "brand", "item", "sneak")) == [14]


def test_a_roll_with_no_number_of_its_own_is_given_one_each_time(ours):
    ours.press(ours.call("brand", test="roll", key="luck", roll=True), "Give the missing number…", number=15)
    assert first(ours.call("brand", test="roll", key="luck", roll=True))["needs"] == ["score"]
    assert "score" in fields(ours.draft(test="roll", key="luck"))


def test_a_roll_that_shares_a_number_with_another_test_is_listed_and_rolled(ours):
    [dodge] = [one for one in ours.rules.handout.rolls if english(one.name) == "Dodge"]
    assert first(ours.click(PLAYER, "brand", dodge.kind, dodge.key))["title"] == "Dodge"


@pytest.mark.parametrize(("die", "shown"), [(1, "Success: Critical"), (3, "Success")])
def test_of_two_degrees_with_one_name_only_the_one_that_betrays_a_target_is_hidden(ours, die, shown):
    ours.load(die)
    assert english(first(ours.call("ogre", test="skill", key="climb", roll=True))["line"]["status"]) == shown


def helped(game, **terms):
    card = game.press(game.call("brand", **terms), "Help…", OTHER_PLAYER, helper="Actor.mira")
    return game.press(card, "+2 if they pass")["call"]


@pytest.mark.parametrize("way", ["card", "sheet"])
def test_a_helper_follows_the_row_to_the_skill_that_is_rolled_instead(ours, way):
    call = helped(ours, test="percentile", key="dex", skill="climb")
    ours.load(70, 57)
    by_card = way == "card"
    card = (
        ours.bridged("roll", PLAYER, call=call, skill=True) if by_card else ours.click(PLAYER, "brand", "item", "climb")
    )
    assert targets(card) == [57]


def test_a_helper_whose_skill_has_fallen_to_nothing_gives_nothing(ours):
    call = helped(ours, test="skill", key="climb")
    ours.sheets["Actor.mira"]["items"][1]["system"]["value"] = 0
    ours.load(1, 1)
    assert targets(ours.bridged("roll", PLAYER, call=call)) == [55]
