"""What advantage keeps, what wins a contest, numbers that take no bonus, and dice as they are read."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollwarden_rules import GivenDice, Modifier, Opposed, Percentile, Roll, Rulebook, RulesError, load_rulebook
from rollwarden_rules.dice import as_formula, as_pool, handful
from rollwarden_rules.real_dice import read_dice
from tests.harness import ROOT


def book(**rules):
    return Rulebook(name="b", title="B", rolls={"other": {"name": "R", "advantage": True, "opposed": True, **rules}})


def test_advantage_keeps_the_better_result_and_not_the_lower_die():
    doubles = [{"name": "Critical", "on": "success", "faces": [11, 22, 33], "tone": "good"}]
    rules = book(dice="1d100", passes="<=", degrees=doubles)
    kept = [Roll(score=40, advantage=points).outcome(rules, GivenDice([22, 15])).die for points in (1, -1)]
    assert kept == [22, 15]


FACES = st.lists(st.integers(2, 6), min_size=1, max_size=2, unique=True)
BOOKS = st.builds(
    lambda passes, winner, natural, good, bad: book(
        dice="2d3",
        passes=passes,
        winner=winner,
        natural_failure=natural,
        degrees=[
            {"name": "Good", "on": "success", "faces": good, "tone": "good"},
            {"name": "Bad", "faces": bad, "tone": "bad"},
        ],
    ),
    st.sampled_from(["<=", "<", ">="]),
    st.sampled_from(["margin", "die", "degree"]),
    *[FACES] * 3,
)
ROLLS = st.builds(Roll, score=st.integers(2, 6), advantage=st.integers(-1, 1))


@settings(max_examples=25)
@given(BOOKS, ROLLS, ROLLS)
def test_every_kind_of_odds_agrees_with_trying_every_throw(rules, one, other):
    def falls(*tests):
        return list(itertools.product([1, 2, 3], repeat=sum(2 + 2 * abs(test.advantage) for test in tests)))

    outcomes = [one.outcome(rules, GivenDice(faces)) for faces in falls(one)]
    assert one.odds(rules) == Fraction(sum(outcome.success for outcome in outcomes), len(outcomes))
    degrees = Counter(outcome.degree for outcome in outcomes)
    assert one.degree_odds(rules) == {name: Fraction(count, len(outcomes)) for name, count in degrees.items()}
    contest = Opposed(sides=(one, other.but(advantage=0)))
    won = Counter(contest.outcome(rules, GivenDice(faces)).winners for faces in falls(*contest.sides))
    assert contest.odds(rules).wins == (Fraction(won[0,], won.total()), Fraction(won[1,], won.total()))


@pytest.mark.parametrize(("dice", "winners"), [([50, 1], (1,)), ([50, 20], (0,)), ([91, 30], (1,))])
def test_the_percentile_example_goes_by_the_degree_and_then_the_higher_skill(dice, winners):
    degrees = load_rulebook("degrees", ROOT / "docs" / "examples" / "degrees" / "rulebooks")
    contest = Opposed(sides=(Percentile(skill=90), Percentile(skill=30)))
    assert contest.outcome(degrees, GivenDice(dice)).winners == winners


@pytest.mark.parametrize(("score", "bonus", "dice", "odds"), [(12, -2, [6, 5], 1), (2, 2, [1, 1], 0)])
def test_a_morale_of_12_never_breaks_and_one_of_2_never_holds(score, bonus, dice, odds):
    morale, ose = Roll(key="morale", score=score, modifiers=(Modifier(label="", bonus=bonus),)), load_rulebook("ose")
    outcome = morale.outcome(ose, GivenDice(dice))
    assert (outcome.success, outcome.target, morale.odds(ose)) == (bool(odds), score, odds)


@pytest.mark.parametrize(
    ("typed", "dice", "numbers"),
    [
        ("0", ["1d10"], [10]),
        ("70 3", ["1d100"], [73]),
        ("00 0", ["1d100"], [100]),
        ("00", ["1d100"], [100]),
        ("70 3", ["1d100", "1d100"], [70, 3]),
        ("7", ["2d6"], [7]),
        ("3+4", ["2d6"], [3, 4]),
        ("\uff11\uff17", ["1d20"], [17]),
    ],
)
def test_real_dice_are_typed_as_they_are_read(typed, dice, numbers):
    assert read_dice(typed, [*map(handful, dice)]) == numbers


@pytest.mark.parametrize(("typed", "dice"), [("0", "1d20"), ("13", "2d6"), ("7 3", "1d100"), ("", "1d6"), ("x", "1d6")])
def test_dice_that_cannot_have_fallen_are_refused(typed, dice):
    with pytest.raises(RulesError):
        read_dice(typed, [handful(dice)])


def test_dice_may_be_written_in_german_or_in_full_width():
    assert (as_pool("2W6"), as_formula("\uff12W\uff16 + 1")) == ("2d6", "2d6+1")
