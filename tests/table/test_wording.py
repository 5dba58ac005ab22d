"""A label says what will happen, and a refusal says why in the table's words."""

import pytest

from tests.harness import PLAYER
from tests.table.game import all_words, english, first, labels


@pytest.fixture
def rolled(game):
    def roll(die):
        game.load(die)
        return game.click(PLAYER, "brand", "score", "str")

    return roll


def test_keeping_a_result_and_going_back_to_the_die_are_named_apart(game, rolled):
    card = rolled(13)
    assert "Keep the failure" in labels(first(card, "gm"))
    game.press(card, "Make it a success")
    assert first(game.press(card, "Back to the die: Failure"))["result"] == "failure"


@pytest.mark.parametrize(("die", "submit", "result"), [(13, "Offer", "failure"), (12, "Impose", "success_at_cost")])
def test_a_cost_is_called_an_offer_only_where_it_can_be_refused(game, rolled, die, submit, result):
    card = rolled(die)
    [form] = [action["form"] for action in first(card, "gm")["actions"] if action["style"] == "entry"]
    assert english(form["submit"]) == submit
    assert first(game.press(card, "Another cost…", cost={"text": "Noise"}))["result"] == result


def test_a_card_never_says_both_that_a_cost_was_taken_and_declined(game, rolled):
    card = rolled(13)
    game.press(card, "Another cost…", cost={"text": "Noise"})
    game.press(card, "Take the cost", PLAYER)
    game.press(card, "Another cost…", cost={"text": "Blood"})
    line = first(game.press(card, "Keep the first cost", PLAYER))["line"]
    said = all_words([line["status"], line["notes"]])
    assert "Success at a cost" in said
    assert not [words for words in said if "declined" in words]


def test_a_sum_has_no_line_that_adds_nothing(game):
    parts = first(game.click(PLAYER, "brand", "save", "wand"))["line"]["sum"]
    assert [(english(part["label"]), part["amount"]) for part in parts] == [("Wands", 11)]


def test_a_bonus_can_be_taken_away_again(game):
    card = game.call("brand", test="check", key="str")
    game.press(card, "Add a bonus…", modifiers=[{"label": "Rope", "bonus": 2}])
    assert first(game.press(card, "Remove Rope +2"))["terms"]["target"] == 12


def test_changing_the_damage_starts_from_what_it_is(game):
    card = game.call("brand", test="save", key="breath", damage="2d6", onSuccess="none")
    formula, share, _ = card["gm"]["actions"][labels(card["gm"]).index("Change the damage…")]["form"]["fields"]
    assert (formula["value"], [one["value"] for one in share["options"] if one["chosen"]]) == ("2d6", ["none"])


@pytest.mark.parametrize(
    ("kind", "fields", "words"),
    [
        ("amend", {"row": 0, "number": "1.5"}, "Number: it must be a whole number."),
        ("amend", {"row": 0, "price": {"proposal": 0, "bonus": 500}}, "Bonus: it can be 100 at most."),
        (
            "damage",
            {"damage": {"formula": "lots"}},
            "Damage: 'lots' is not damage; write a number up to 9999, or dice such as 2d6+1.",
        ),
        ("amend", {"row": 0, "number": 3}, "Too late: that roll is already settled."),
        ("rule", {"row": 0, "result": "success_at_cost"}, "Cost: say what it is, or give its damage."),
    ],
)
def test_a_refusal_names_its_field_or_its_reason(game, rolled, kind, fields, words):
    assert game.command(kind, call=rolled(5)["call"], **fields)["words"] == words
