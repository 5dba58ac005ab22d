"""Listening, morale, made-up chances and skills kept as items have all that a check has."""

import pytest

from rollwarden.table.sheets.mapping import FoundNumber, Mapping, mapping_from, mapping_lines
from tests.foundry.worlds import GOBLINS
from tests.harness import GM, OTHER_PLAYER, PLAYER
from tests.table.game import english, first, labels, targets


def test_listening_is_blind_and_leaves_the_desk_by_itself(game):
    game.load(1)
    card = game.click(PLAYER, "brand", "roll", "ld")
    assert (first(card)["result"], first(card, "gm")["result"], card["gm"]["waiting"]) == (None, "success", [])


def test_a_door_takes_costs_and_never_prompts_unasked(game):
    game.load(3)
    card = game.click(PLAYER, "brand", "roll", "od")
    assert (first(card, "gm")["prompt"], labels(first(card))) == (False, ["Ask for a cost…"])


def test_morale_is_the_gms_alone_and_is_counted_by_its_degrees(game):
    game.load(1, 2, 6, 6, 4, 4)
    card = game.call(*GOBLINS, test="roll", key="morale", roll=True)
    assert (card["table"]["rows"], card["table"]["dice"]) == ([], [])
    assert english(card["gm"]["frame"]["tally"]) == "Holds: 2 · Breaks: 1"


def test_a_roll_that_reads_no_sheet_needs_no_actor(game):
    game.load(1, 2)
    assert english(first(game.call(test="roll", key="wandering", roll=True), "gm")["line"]["status"]) == "An encounter"
    assert first(game.call(test="roll", dice="1d6", score=2, roll=True))["result"] == "success"
    assert game.command("call", terms={"test": "roll", "key": "listen"}, facts=game.facts())["code"] == "invalid"


def test_a_made_up_chance_is_not_remembered(game):
    game.press(game.call("brand", test="roll"), "Give the missing number…", number=2)
    assert first(game.call("brand", test="roll"), "gm")["needs"] == ["score"]


def test_an_item_brings_its_own_dice_direction_number_and_secrecy(game):
    game.load(26, 3)
    locks, noise = (game.click(OTHER_PLAYER, "mira", "item", key) for key in ("openlocks", "hearnoise"))
    assert (first(locks)["dice"], targets(locks), first(locks)["result"]) == ("1d100", [25], "failure")
    assert (noise["table"]["visibility"], first(noise, "gm")["result"]) == ("blind", "success")


@pytest.mark.parametrize("system", [{"rollTarget": 0}, {"roll": "1d6+@str"}, {"roll": ""}, {"rollType": "result"}])
def test_an_item_that_is_not_wholly_understood_stays_the_systems(game, system):
    game.sheets["Actor.mira"]["items"][1]["system"] |= system
    subject = {"kind": "item", "key": "openlocks"}
    assert game.command("click", who=["Actor.mira"], subject=subject, facts=game.facts())["code"] == "no_such_test"


def test_of_two_items_of_one_name_the_clicked_one_is_rolled(game):
    items = game.sheets["Actor.mira"]["items"]
    items.append({**items[1], "_id": "second", "system": {**items[1]["system"], "rollTarget": 60}})
    called = game.call("mira", test="skill", key="open locks")
    answered = game.click(OTHER_PLAYER, "mira", "item", "second")
    assert (answered["call"], targets(answered)) == (called["call"], [60])


def test_a_skill_is_called_for_the_party_and_those_who_lack_it_are_marked(roofs):
    card = roofs.call("ines", "tomas", test="skill", key="stealth", visibility="blind", roll=True)
    assert [english(row["line"]["status"]) for row in card["table"]["rows"]] == ["Lacks the skill", "Rolled"]
    assert targets(card) == [None, 40]


def test_a_save_may_allow_several_skills(roofs):
    roofs.edit("Actor.ines", "system.attributes.skills.stealth", {"value": 20})
    card = roofs.call("ines", test="percentile", key="agility", difficulty="easy", skill=["acrobatics", "stealth"])
    assert targets(roofs.press(card, "Roll Stealth instead (≤20)", {**PLAYER, "owns": ["Actor.ines"]})) == [20]


@pytest.mark.parametrize(("subject", "target"), [(("score", "str"), 14), (("roll", "od"), 4)])
def test_a_helper_may_roll_another_ability(game, subject, target):
    card = game.click(PLAYER, "brand", *subject, plan={})
    game.press(card, "Help…", OTHER_PLAYER, helper="Actor.mira", text="The fulcrum")
    game.press(card, "If they pass…", price={"bonus": 2, "ability": "int"})
    game.load(13, 1)
    assert targets(game.press(card, "Roll", GM)) == [target]


def test_a_degree_that_depends_on_a_hidden_target_is_hidden_with_it(roofs):
    degrees = 'percentile.degrees = [{ name = "Critical", faces = [1] }, { name = "Hard", share = 0.5 }]'
    roofs.write_rulebook("ours", f'extends = "percentile"\n{degrees}', choose=True)
    roofs.load(1, 5)
    cards = [roofs.call("watchman", test="percentile", key="strength", difficulty="easy", roll=True) for _ in "ab"]
    assert [first(card).get("degree", {}).get("name") for card in cards] == ["Critical", None]
    assert first(cards[1], "gm")["degree"]["name"] == "Hard"


def test_the_mapping_reaches_items_and_a_maximum_by_its_own_path(roofs):
    uses = {"items:skill:system.value": "skill", "system.props.hp": "hit_points", "system.props.top": "most_hit_points"}
    lines = mapping_lines([FoundNumber(path=path) for path in uses], Mapping(), None)
    roofs.map(mapping_from([line.but(use=uses[line.path]) for line in lines], Mapping()))
    roofs.sheets["Actor.ines"]["items"] = [{"_id": "a", "name": "Occult", "type": "skill", "system": {"value": "45"}}]
    assert targets(roofs.call("ines", test="skill", key="occult")) == [45]
    assert roofs.rules.handout.hit_points.max == "system.props.top"


@pytest.mark.parametrize(("change", "target"), [({"name": "Locks"}, 60), ({"type": "weapon"}, None)])
def test_a_waiting_skill_follows_its_item_and_is_blank_without_it(game, change, target):
    card, item = game.call("mira", test="skill", key="open locks"), game.sheets["Actor.mira"]["items"][1]
    item |= change
    item["system"]["rollTarget"] = 60
    assert targets(game.press(card, "Roll")) == [target]


def test_a_ruling_on_a_roll_whose_results_have_names_goes_by_those(game):
    game.load(6)
    card = game.press(game.call("brand", test="roll", key="surprise", roll=True), "Make it: Surprised")
    assert english(first(card)["line"]["status"]) == "Surprised"


def skill(name, dice, direction, target):
    return {
        "_id": "own",
        "name": name,
        "type": "ability",
        "system": {"roll": dice, "rollType": direction, "rollTarget": target},
    }


def test_a_number_given_for_a_roll_is_not_taken_for_a_skill_of_that_name(game):
    game.sheets["Actor.mira"]["items"].append(skill("Listen", "1d100", "below", 40))
    game.press(game.call("ogre", test="roll", key="listen"), "Give the missing number…", number=2)
    assert targets(game.call("mira", "ogre", test="skill", key="listen")) == [40, None]


def test_a_helpers_number_for_other_dice_is_not_used(game):
    game.sheets["Actor.brand"]["items"].append(skill("Open locks", "1d6", "above", 5))
    card = game.click(OTHER_PLAYER, "mira", "item", "openlocks", plan={})
    assert first(game.press(card, "Help…", PLAYER, helper="Actor.brand"), "gm")["proposals"][0]["score"] is None


def test_natural_rolls_hold_only_for_the_dice_and_direction_that_they_were_written_for(game):
    game.write_rulebook("ours", 'extends = "ose-house"\nrolls.other.natural_failure = [6]', choose=True)
    game.load(6, 6, 6)
    chances = {"score": 6}, {"score": 25, "dice": "1d100"}, {"score": 5, "passes": ">="}
    results = [first(game.call(test="roll", roll=True, **terms))["result"] for terms in chances]
    assert results == ["failure", "success", "success"]


def test_a_reaction_on_other_dice_has_still_nothing_to_pass_and_one_with_a_number_has_no_table(game):
    [passes] = [one for line in game.draft(test="roll", key="reaction", dice="3d6")["lines"] for one in line][:1]
    assert [(one["value"], english(one["label"])) for one in passes["options"] if one["chosen"]] == [
        ("", "nothing to pass")
    ]
    game.load(1, 1)
    card = game.call(test="roll", key="reaction", passes=">=", score=7, roll=True)
    assert english(first(card, "gm")["line"]["status"]) == "Failure"
