"""A click rolls what was meant: it answers only the call that it was for, with the sheet as it is now."""

import pytest

from tests.harness import GM, OTHER_PLAYER, PLAYER, check
from tests.table.game import english, first, labels, targets

HOLD_PERSON, DART = "Actor.mage.Item.hold", "Actor.mage.Item.dart"
DUNNA = {**OTHER_PLAYER, "owns": ["Actor.mira", "Actor.dunna"]}
INES = {**PLAYER, "owns": ["Actor.ines"]}


def test_a_sheet_click_answers_the_matching_call_on_its_terms(game):
    call = game.call("brand", "mira", test="check", key="str", modifiers=[{"label": "Rain", "bonus": -2}])["call"]
    assert game.click(PLAYER, "brand", "score", "dex")["call"] != call
    card = game.click(PLAYER, "brand", "score", "str")
    assert (card["call"], first(card)["outcome"]["target"], card["table"]["rows"][1]["result"]) == (call, 10, None)
    assert game.click(PLAYER, "brand", "score", "str")["call"] != call


def test_a_click_does_not_answer_a_call_of_yesterday(game):
    call = game.call("brand", test="check", key="str")["call"]
    game.now += 25 * 3600
    assert game.click(PLAYER, "brand", "score", "str")["call"] != call


@pytest.mark.parametrize("contest", [False, True])
def test_a_call_is_always_new(game, contest):
    terms = {"test": "check", "key": "str", "modifiers": [{"bonus": -4}], "damage": "3d6", "contest": contest}
    waiting = game.call("brand", "mira", **terms)
    for card in game.call("brand", test="check", key="str", roll=True), game.open(check(), by=PLAYER):
        assert (card["call"] != waiting["call"], targets(card), "damage" in card["gm"]) == (True, [12], False)
    assert first(game.fetch(waiting["call"]))["state"] == "waiting"


def test_an_items_button_answers_only_a_call_made_from_that_item(game):
    called = game.call("brand", test="save", key="paralysis")["call"]
    asked = game.click(PLAYER, "brand", "save", "paralysis", item=HOLD_PERSON, plan={})["call"]
    assert asked != called
    assert game.click(PLAYER, "brand", "save", "paralysis", item="Actor.mage.Item.other")["call"] not in (called, asked)
    card = game.click(PLAYER, "brand", "save", "paralysis", item=HOLD_PERSON)
    assert (card["call"], english(card["table"]["frame"]["occasion"])) == (asked, "Hold Person")


def test_a_blind_save_is_answered_only_on_its_own_card(game):
    blind = game.call("brand", test="save", traits=["poison"], visibility="blind")
    for key, item in ("paralysis", HOLD_PERSON), ("death", None):
        assert game.click(PLAYER, "brand", "save", key, item=item)["call"] != blind["call"]
    assert first(game.press(blind, "Roll", PLAYER), "gm")["outcome"]["category"] == "death"


def test_a_plan_is_priced_against_the_score_as_it_is_when_the_die_falls(game):
    card = game.click(PLAYER, "brand", "score", "str", plan={"text": "A lever"})
    game.edit("Actor.brand", "system.scores.str.value", 6)
    assert first(game.press(card, "+1"))["outcome"]["target"] == 7


def test_a_helper_rolls_against_their_score_as_it_is_when_the_die_falls(game):
    card = game.click(PLAYER, "brand", "score", "str", plan={})
    game.press(card, "Help…", OTHER_PLAYER, helper="Actor.mira")
    game.press(card, "+2 if they pass")
    game.edit("Actor.mira", "system.scores.str.value", 3)
    game.load(4, 13)
    assert targets(game.press(card, "Roll", PLAYER)) == [12]


def test_a_skill_rolled_instead_shows_and_uses_its_number_as_it_is_now(roofs):
    card = roofs.call("ines", test="percentile", key="agility", difficulty="standard", skill="acrobatics")
    assert "Roll Acrobatics instead (≤55)" in labels(first(card))
    roofs.edit("Actor.ines", "system.attributes.skills.acrobatics.value", 90)
    roofs.load(90)
    card = roofs.press(card, "Roll Acrobatics instead (≤55)", INES)
    assert (targets(card), first(card)["tick"]) == ([90], True)
    assert "tick" not in first(roofs.press(card, "Make it a failure"))


def test_a_click_on_the_allowed_skill_answers_the_save(roofs):
    terms = {"test": "percentile", "key": "agility", "difficulty": "easy", "skill": "acrobatics", "skillBonus": -5}
    call = roofs.call("ines", **terms)["call"]
    card = roofs.click(INES, "ines", "skill", "acrobatics")
    assert (card["call"], targets(card)) == (call, [50])


def test_a_blank_that_is_filled_in_gives_the_row_its_button_back(game):
    game.edit("Actor.brand", "system.scores.str.value", 0)
    card = game.click(PLAYER, "brand", "score", "str")
    assert first(card)["needs"] == ["score"]
    game.edit("Actor.brand", "system.scores.str.value", 14)
    assert first(game.bridged("reread", call=card["call"]))["outcome"] is None
    assert first(game.press(card, "Roll", PLAYER))["outcome"]["target"] == 14


def test_the_sheet_replaces_a_remembered_number_and_a_deleted_actor_holds_nobody_up(game):
    card = game.call("ogre", "mage", test="check", key="str", sides=[{"actor": "Actor.ogre", "number": 18}])
    game.press(card, "Give the missing number…", number=9)
    game.edit("Actor.ogre", "system.scores", {"str": {"value": 15}})
    del game.sheets["Actor.mage"]
    assert [row["outcome"]["target"] for row in game.press(card, "Roll the rest", row=None)["gm"]["rows"]] == [9, 15]


@pytest.mark.parametrize("way", ["sheet", "item", "call"])
def test_every_way_in_asks_what_a_dwarfs_save_is_against(game, way):
    del game.sheets["Actor.mage"]["items"][1]["system"]["tags"]
    if way == "sheet":
        card = game.press(game.click(DUNNA, "dunna", "save", "death"), "poison: 6+", DUNNA)
    else:
        group = {"test": "save", "key": "death", "roll": True}
        card = (
            game.click(GM, "dunna brand", "save", "death", item=DART)
            if way == "item"
            else game.call("dunna", "brand", **group)
        )
        assert first(card)["outcome"] is None
        card = game.press(card, "poison", row=None)
    assert first(card)["outcome"]["target"] == 6


def test_an_items_type_and_tags_say_what_the_save_is_against(game):
    assert targets(game.click(DUNNA, "dunna", "save", "death", item=DART)) == [6]
    assert targets(game.click(DUNNA, "dunna", "save", "paralysis", item=HOLD_PERSON)) == [8]


def test_a_second_click_on_a_row_that_cannot_roll_says_so(game):
    game.click(DUNNA, "dunna", "save", "death")
    subject = {"kind": "save", "key": "death"}
    reply = game.command("click", DUNNA, who=["Actor.dunna"], subject=subject, facts=game.facts())
    assert "waiting for an answer" in reply["words"]


def test_what_was_said_before_the_die_is_no_ruling_on_it(game):
    card = game.press(game.call("brand", test="check", key="str"), "Skip")
    game.press(card, "Take back the skip")
    game.load(13)
    assert first(game.press(card, "Roll", PLAYER), "gm")["prompt"]


def test_names_are_folded_in_one_language_and_sheet_keys_ignore_case(game):
    abilities = '[{ key = "größe", name = "Größe", sheet = "STR" }, { key = "cha", name = "Charm", sheet = "CHA" }]'
    game.write_rulebook("ours", f'extends = "ose-house"\nabilities = {abilities}', choose=True)
    assert targets(game.call("brand", test="check", key="Größe")) == [12]
    assert targets(game.click(OTHER_PLAYER, "mira", "save", "spell")) == [13]


def test_a_sheet_key_that_the_sheet_lacks_is_reported(game):
    game.write_rulebook("ours", 'extends = "ose"\nsaves.categories.wands.sheet = "wands"', choose=True)
    [warning] = game.rules.warnings
    assert "saves.categories.wands.sheet" in warning
    assert "did you mean 'wand'?" in warning


def test_a_button_that_the_rulebook_has_no_test_for_is_handed_back(game):
    game.write_rulebook("ours", 'extends = "ose-house"\nabilities = [{ key = "cha", name = "Charm" }]', choose=True)
    click = {"who": ["Actor.brand"], "subject": {"kind": "score", "key": "wis"}, "facts": game.facts()}
    assert game.command("click", PLAYER, **click)["code"] == "no_such_test"


def test_a_command_through_a_bridge_cannot_bring_its_own_numbers(game):
    call = game.call("brand", test="check", key="str")["call"]
    for kind, fields in [
        ("open", {"rows": [check(20)]}),
        ("roll", {"call": call, "sheets": [{"row": 0, "test": check(20)["test"]}]}),
        ("help", {"call": call, "row": 0, "helper": "Actor.mira", "score": 20}),
    ]:
        assert game.command(kind, PLAYER, facts=game.facts(), **fields)["code"] == "invalid"
    assert game.command("call", PLAYER, who=["Actor.brand"], terms={}, facts=game.facts())["code"] == "gm_only"


def open_locks(game):
    return next(item for item in game.sheets["Actor.mira"]["items"] if item["_id"] == "openlocks")


def test_a_skill_that_is_renamed_still_answers_its_call(game):
    call = game.call("mira", test="skill", key="open locks", visibility="blind")["call"]
    open_locks(game)["name"] = "Pick locks"
    assert game.click(OTHER_PLAYER, "mira", "item", "openlocks")["call"] == call


def test_a_click_on_an_item_does_not_answer_its_namesakes_plan(game):
    game.sheets["Actor.mira"]["items"].append({**open_locks(game), "_id": "twin"})
    asked = game.click(OTHER_PLAYER, "mira", "item", "openlocks", plan={"text": "Oil"})
    assert game.click(OTHER_PLAYER, "mira", "item", "twin")["call"] != asked["call"]


@pytest.mark.parametrize("flag", [True, "true"])
def test_an_item_that_has_become_blind_does_not_land_on_its_public_card(game, flag):
    game.click(OTHER_PLAYER, "mira", "item", "openlocks", plan={})
    open_locks(game)["system"]["blindroll"] = flag
    assert game.click(OTHER_PLAYER, "mira", "item", "openlocks")["table"]["visibility"] == "blind"


def test_the_gms_own_roll_stays_off_a_public_card_once_its_token_is_unhidden(game):
    game.sheets["Scene.cave.Token.ogre"]["hidden"] = True
    game.call("brand", "ogre", test="save", key="breath")
    game.sheets["Scene.cave.Token.ogre"]["hidden"] = False
    assert game.click(GM, "ogre", "save", "breath", mode="self")["table"]["rows"] == []


@pytest.mark.parametrize("visibility", ["private", "blind"])
def test_a_private_plan_on_a_groups_card_reaches_no_other_player_even_after_a_reveal(game, visibility):
    game.call("brand", "mira", test="check", key="cha", visibility=visibility)
    waiting = game.click(PLAYER, "brand", "score", "cha", mode="self", plan={"text": "I lie to Mira"})
    revealed = game.press(game.press(waiting, "+1"), "Reveal", row=None)
    assert ["I lie" in str(view) for view in (waiting["table"], revealed["table"], revealed["gm"])] == [
        False,
        False,
        True,
    ]


def test_one_who_lacked_a_called_skill_joins_in_once_the_sheet_has_it(game):
    card = game.call("mira", "brand", test="skill", key="open locks", modifiers=[{"bonus": -10}])
    game.sheets["Actor.brand"]["items"].append({**open_locks(game), "_id": "new"})
    game.bridged("reread", call=card["call"])
    assert targets(game.click(PLAYER, "brand", "item", "new")) == [15, 15]


def test_what_a_save_is_against_chooses_its_category_where_none_is_named(game):
    card = game.call("dunna", test="save", against="poison")
    assert (first(card)["label"], targets(card)) == ("death", [6])


def test_a_trait_that_is_no_answer_leaves_the_question_to_be_asked(game):
    card = game.call("dunna", test="save", key="paralysis", traits=["paralysis"], roll=True)
    assert first(game.press(card, "poison: 8+"))["outcome"]["target"] == 8


def test_the_gm_is_asked_what_a_save_is_against_that_only_the_gm_can_see(game):
    assert [one["counts"] for one in game.click(GM, "dunna", "save", "death", mode="self")["gm"]["waiting"]] == [True]


def test_a_category_whose_own_key_is_nearly_the_sheets_is_reported(game):
    book = 'extends = "ose-house"\ndrop = ["saves.categories.wands.sheet"]'
    game.write_rulebook("ours", book, choose=True)
    [warning] = game.rules.warnings
    assert "did you mean 'wand'?" in warning


def test_the_gm_alone_is_told_of_a_number_that_another_module_has_raised_and_it_does_not_count(game):
    brand = {"user": "p1", "gm": False, "owns": ["Actor.brand"]}
    cards = [game.click(brand, "brand", "score", "str", shown=shown) for shown in (12, 15)]
    told = [any("showed 15" in english(one["words"]) for one in first(card, "gm")["line"]["notes"]) for card in cards]
    assert (told, targets(cards[1]), "ShownAs" in str(cards[1]["table"])) == ([False, True], [12], False)
