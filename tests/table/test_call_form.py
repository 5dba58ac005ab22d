"""In the call window, what is shown is what happens."""

import pytest

from rollwarden.table.refusals import Refusal
from rollwarden.table.sheets.mapping import FoundNumber, Mapping, mapping_from, mapping_lines
from tests.table.game import english, targets


def terms_of(form):
    return form["button_rows"][0]["buttons"][0]["terms"]


def test_the_odds_shown_are_those_of_the_call_that_its_button_makes(game):
    sides = [{"actor": "Actor.mira", "key": "dex", "bonus": 1}]
    form = game.draft(
        "brand", "mira", test="check", key="str", contest=True, sides=sides, modifiers=[{"bonus": -2}, {}]
    )
    assert [english(side["odds"]).partition(" ")[0] for side in form["sides"]] == ["≤10", "≤15"]
    assert targets(game.call("brand", "mira", **terms_of(form))) == [10, 15]


def test_turning_a_contest_off_drops_each_sides_own_ability(game):
    form = game.draft("brand", "mira", test="check", key="str", sides=[{"actor": "Actor.mira", "key": "dex"}])
    assert terms_of(form) == {"test": "check", "key": "str"}


def test_a_trait_replaces_a_category_and_a_category_the_traits(game):
    assert terms_of(game.draft("brand", test="save", key="breath", pick="trait:poison")) == {
        "test": "save",
        "traits": ["poison"],
    }
    assert terms_of(game.draft("brand", test="save", traits=["poison"], pick="save:wands")) == {
        "test": "save",
        "key": "wands",
    }
    assert english(game.draft("brand", test="save", key="breath", pick="trait:")["title"]) == "Chaos Magic save"


def test_it_asks_what_a_save_is_against_only_where_that_changes_a_target(game):
    assert game.draft("brand", test="save", key="death")["question"] is None
    form = game.draft("brand", "dunna", test="save", key="death")
    assert [english(answer["label"]) for answer in form["question"]["options"]] == ["plain", "magic", "poison"]
    assert len(form["button_rows"]) == 1
    form = game.draft("brand", "dunna", test="save", key="death", pick="against:poison")
    assert targets(game.call("brand", "dunna", roll=True, **terms_of(form))) == [10, 6]


def test_a_skill_that_is_no_longer_mapped_can_be_taken_out(roofs):
    form = roofs.draft("ines", test="percentile", key="agility", skill="swimming")
    assert "“swimming” is not known here" in english(form["problem"])
    [ticks] = [field for line in form["lines"] for field in line if field["name"] == "skill"]
    assert [option["value"] for option in ticks["options"] if option["chosen"]] == ["swimming"]


def test_a_mapping_refuses_two_equal_names_and_keeps_the_keys_that_links_use():
    before = Mapping(paths=[{"key": "old", "name": "Nerve", "path": "system.a.value", "skill": False}])
    lines = mapping_lines([FoundNumber(path="system.b.value", label="nerve ")], before, None)
    lines = [line.but(use="attribute") for line in lines]
    with pytest.raises(Refusal, match="two numbers are named"):
        mapping_from(lines, before)
    assert [one.key for one in mapping_from([lines[0].but(name="Grit"), lines[1]], before).paths] == ["b", "old"]
