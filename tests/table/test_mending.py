"""After the die, the GM can mend any roll, and everyone who sees the row sees that."""

import pytest

from rollwarden.app import queries
from tests.harness import PLAYER
from tests.table.game import english, first, labels, targets, toll

RING = [{"label": "Ring", "bonus": 1}]


def notes(card):
    return [english(note["words"]) for note in first(card)["line"]["notes"]]


def counted(game):
    return sum(luck.rolls for luck in queries.luck(game.db, "keep", public=False) if luck.actor is None)


@pytest.fixture
def missed(game):
    game.load(13)
    return game.click(PLAYER, "brand", "score", "str")


def test_a_forgotten_bonus_judges_the_same_die_again(game, missed):
    game.edit("Actor.brand", "system.scores.str.value", 3)
    card = game.press(missed, "Add a bonus…", modifiers=RING)
    assert (first(card)["outcome"]["die"], targets(card), first(card)["result"]) == (13, [13], "success")
    assert (notes(card), card["table"]["dice"], counted(game)) == (
        ["The same die, judged again."],
        missed["table"]["dice"],
        1,
    )


def test_a_cost_that_bought_a_failure_lapses_when_a_bonus_overturns_it(game, missed):
    game.press(missed, "Another cost…", cost={"text": "A tooth"})
    game.press(missed, "Take the cost", PLAYER)
    row = first(game.press(missed, "Add a bonus…", modifiers=RING))
    assert (row["result"], row.get("owed")) == ("success", None)


def test_a_reroll_keeps_the_old_die_in_the_statistics_and_its_price_whatever_falls(game, missed):
    game.load(20)
    card = game.press(missed, "Reroll at a cost…", cost={"text": "A favour"})
    assert (first(card)["outcome"]["die"], first(card)["debt"], counted(game)) == (20, "A favour", 2)
    assert "Rerolled, after 13." in notes(card)


def test_a_void_roll_never_happened_and_gives_back_what_it_took(game):
    game.load(1)
    card = game.call("brand", test="save", key="breath", damage="6", roll=True)
    game.press(card, "Apply damage", row=None)
    row = first(game.press(card, "Void"))
    assert (row["state"], row["result"], row["outcome"], row["harm"]["applied"]) == ("void", None, None, 0)
    assert (counted(game), game.recap()["calls"]) == (0, [])
    assert first(game.press(card, "Take back the void"))["result"] == "failure"


def test_a_real_die_is_marked_and_is_in_no_statistics(game):
    card = game.call("brand", test="check", key="str")
    assert "no face 21" in game.command("enter", call=card["call"], row=0, faces=[21])["message"]
    assert "too many" in game.command("enter", call=card["call"], row=0, faces=[2, 3])["message"]
    card = game.press(card, "Enter a real die…", faces="12")
    assert (first(card)["result"], notes(card), counted(game)) == (
        "success",
        ["A real die."],
        0,
    )


@pytest.mark.parametrize(
    ("kind", "fields"), [("reroll", {}), ("void", {}), ("enter", {"faces": [1]}), ("amend", {"modifiers": RING})]
)
def test_only_a_gm_mends(game, missed, kind, fields):
    assert game.command(kind, PLAYER, call=missed["call"], row=0, **fields)["code"] == "gm_only"


@pytest.mark.usefixtures("plain_costs")
def test_a_debt_needs_no_roll_but_a_preset_cost_is_no_debt(game, missed):
    game.press(missed, "It makes noise")
    assert not first(game.press(missed, "Take the cost", PLAYER))["owed"]
    debt = game.bridged("owe", actor="Actor.brand", cost={"text": "Ten crowns"}, note="The ferry")
    assert english(first(debt, "gm")["line"]["debts"][0]["why"]) == "The ferry · The cave"
    assert not first(game.press(debt, "Mark as paid"))["owed"]


def test_a_partial_result_carries_words_and_a_cost(game, missed):
    card = game.press(missed, "Partial, with words…", result="partial_success", text="Ajar", cost={"text": "A nail"})
    assert (first(card)["result"], notes(card)[0], first(card)["debt"]) == ("partial_success", "Ajar", "A nail")


def test_a_debt_can_be_paid_however_long_its_log(game, missed):
    row = {"call": missed["call"], "row": 0}
    while game.command("rule", **row, result="partial_success", cost={"text": "A tooth"})["type"] == "done":
        pass
    assert not first(game.do("pay", **row))["owed"]


@pytest.mark.parametrize(
    ("how", "expected"),
    [("always", [14, 13, 10]), ("kind", [14, 13, 11]), ("test", [14, 12, 11]), (None, [13, 12, 11])],
)
def test_a_bonus_is_remembered_for_as_much_as_the_gm_says(game, how, expected):
    game.press(game.call("brand", test="check", key="dex", roll=True), "Add a bonus…", modifiers=RING, remember=how)
    clicks = [("score", "dex"), ("score", "str"), ("save", "wand")]
    assert [targets(game.click(PLAYER, "brand", *click))[0] for click in clicks] == expected
    assert targets(game.click(PLAYER | {"owns": ["Actor.osric"]}, "osric", "score", "dex")) == [9]


def test_a_switch_counts_when_the_player_turns_it_on_and_until_the_desk_removes_it(game, missed):
    game.press(missed, "Add a bonus…", modifiers=[{"label": "Blacksmith", "bonus": 2}], remember="switch")
    assert targets(game.click(PLAYER, "brand", "score", "str")) == [12]
    card = game.click(PLAYER, "brand", "score", "str", plan={"switches": ["Blacksmith"]})
    assert (targets(card), first(card)["state"]) == ([14], "rolled")
    waiting = game.call("brand", test="check", key="str")
    assert targets(game.press(waiting, "Use Blacksmith +2", PLAYER)) == [14]
    [forget] = game.desk["controls"]["bonuses"]
    game.command("forget", actor=forget["send"]["actor"], label=forget["send"]["label"])
    assert targets(game.press(waiting, "Roll", PLAYER)) == [12]


def test_any_test_carries_damage_and_it_can_be_rolled_for_each(game):
    game.load(20, 20, 2, 5)
    card = game.call("brand", "mira", test="check", key="dex", damage="1d6", damageEach=True, roll=True)
    assert [row["harm"]["due"] for row in card["table"]["rows"]] == [2, 5]


def test_an_items_dice_are_offered_as_damage_only_where_a_sheet_file_says_that_they_are(game):
    held = game.click(PLAYER, "brand", "save", "paralysis", item="Actor.mage.Item.hold")
    assert not [label for label in labels(held["gm"]) if "Its damage" in label]
    (game.folder / "sheets").mkdir()
    (game.folder / "sheets" / "ose.toml").write_text('extends = "ose"\nitem_damage = "system.roll"')
    game.sheets["Actor.mage"]["items"][2]["system"]["roll"] = "5d6"
    game.load(1, 1, 1, 1, 1, 2)
    card = game.click(PLAYER, "brand", "save", "spell", item="Actor.mage.Item.fire")
    card = game.press(card, "Its damage: 5d6", row=None)
    assert (card["table"]["frame"]["occasion"], first(card)["harm"]["due"]) == ("Fire Ball", 6)


def test_unapplied_damage_stays_on_the_desk_until_it_is_applied_or_waived(game):
    card = game.call("brand", test="save", key="breath", damage="6", roll=True)
    assert [one["key"].split()[1] for one in card["gm"]["waiting"]] == ["apply"]
    assert game.press(card, "Leave it unapplied", row=None)["gm"]["waiting"] == []


def test_a_condition_that_foundry_lacks_is_refused(game):
    game.sync()
    terms = {"test": "save", "key": "death", "condition": "paralised"}
    assert "did you mean" in game.command("call", who=["Actor.brand"], terms=terms, facts=game.facts())["message"]


def test_a_skill_rolled_instead_takes_its_own_standing_bonuses(roofs):
    for terms, label, bonus in [
        ({"test": "skill", "key": "acrobatics"}, "Soft boots", 10),
        ({"test": "percentile", "key": "agility"}, "Limp", -20),
    ]:
        modifiers = [{"label": label, "bonus": bonus}]
        roofs.press(roofs.call("ines", **terms), "Add a bonus…", modifiers=modifiers, remember="test")
    card = roofs.call("ines", test="percentile", key="agility", difficulty="standard", skill="acrobatics")
    assert (targets(card), targets(roofs.press(card, "Roll Acrobatics instead (≤65)"))) == ([40], [65])


def test_a_standing_bonus_needs_a_name_and_replaces_its_namesake(game, missed):
    amend = {"call": missed["call"], "row": 0, "remember": "always"}
    assert "name" in game.command("amend", **amend, modifiers=[{"label": "Situation", "bonus": 1}])["words"]
    game.do("amend", **amend, modifiers=RING)
    assert targets(game.do("amend", **amend, modifiers=[{"label": "Ring", "bonus": 3}])) == [15]
    assert targets(game.call("brand", test="roll", key="surprise")) == [2]


def test_taking_back_a_void_restores_the_bargain(game, missed):
    game.press(missed, "Another cost…", cost={"text": "A tooth"})
    game.press(missed, "Take the cost", PLAYER)
    for card in missed, game.bridged("owe", actor="Actor.brand", cost={"text": "A tooth"}):
        game.press(card, "Void")
        assert first(game.press(card, "Take back the void"))["debt"] == "A tooth"


def test_a_reroll_leaves_help_as_it_was_settled(game):
    card = game.call("brand", test="check", key="str")
    game.press(card, "Help…", helper="Actor.mira")
    game.press(card, "+2 if they pass")
    game.load(10, 20)
    game.press(card, "Roll")
    game.edit("Actor.mira", "system.scores.str.value", 5)
    assert targets(game.press(card, "Reroll")) == [14]


def test_a_bonus_that_is_both_given_and_remembered_counts_once(game):
    waiting = game.press(game.call("brand", test="save", key="wands"), "Add a bonus…", modifiers=RING)
    game.press(game.call("brand", test="save", key="breath"), "Add a bonus…", modifiers=RING, remember="kind")
    later = game.press(game.call("brand", test="save", key="wands", roll=True), "Add a bonus…", modifiers=RING)
    assert targets(game.press(waiting, "Roll", PLAYER)) == targets(later) == [10]


def test_a_switch_that_the_call_has_already_given_counts_once(game, missed):
    smith = [{"label": "Blacksmith", "bonus": 2}]
    game.press(missed, "Add a bonus…", modifiers=smith, remember="switch")
    game.call("brand", test="check", key="str", modifiers=smith)
    assert targets(game.click(PLAYER, "brand", "score", "str", plan={"switches": ["Blacksmith"]})) == [14]


def test_a_partial_ruling_reopens_as_it_stands_and_new_words_keep_its_damage(game, missed):
    ruling = {"result": "partial_failure", "cost": {"text": "A crowbar", "damage": "1d6"}}
    game.load(2, 6)
    row = first(game.press(missed, "Partial, with words…", text="Ajra", **ruling), "gm")
    result, *typed = row["actions"][labels(row).index("Partial, with words…")]["form"]["fields"]
    assert [one["value"] for one in result["options"] if one["chosen"]] == ["partial_failure"]
    assert [field["value"] for field in typed[:4]] == ["Ajra", "A crowbar", "1d6", None]
    assert toll(game.press(missed, "Partial, with words…", text="Ajar", **ruling)) == {"damage": 2}


def test_what_was_said_of_a_die_goes_with_it_when_it_is_rerolled(game):
    card = game.press(game.call("brand", test="check", key="str"), "Enter a real die…", faces="13")
    game.press(card, "Add a bonus…", modifiers=RING)
    assert notes(game.press(card, "Reroll")) == ["Rerolled, after a real 13."]


def test_the_recap_says_that_harm_was_left_unapplied(game):
    game.press(game.call("brand", test="save", key="breath", damage="6", roll=True), "Leave it unapplied", row=None)
    assert english(game.recap()["calls"][0]["rows"][0][-1]) == "Left unapplied."


def test_a_reveal_that_cannot_show_a_hidden_token_says_so(game):
    game.sheets["Scene.cave.Token.ogre"]["hidden"] = True
    call = game.call("brand", "ogre", test="save", key="breath", roll=True)["call"]
    assert "Unhide it" in game.command("reveal", call=call, facts=game.facts())["words"]
