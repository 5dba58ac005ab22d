"""Any dice, advantage and degrees, against a brute force that shares no code with them."""

import itertools
import math
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollwarden_rules import (
    Check,
    GivenDice,
    Modifier,
    Percentile,
    Roll,
    Rulebook,
    RulebookError,
    RulesError,
    load_rulebook,
    read_rulebook,
)

HOUSE = load_rulebook("ose-house")
DEGREES = [{"name": "Two", "faces": [2]}, {"name": "Hard", "share": "0.5"}, {"name": "Missed", "on": "failure"}]


def every_throw(count, sides, passes, target, advantage):
    for faces in itertools.product(range(1, sides + 1), repeat=count * (1 + abs(advantage))):
        throws = sorted(sum(faces[start : start + count]) for start in range(0, len(faces), count))
        best, worst = (throws[-1], throws[0]) if passes == ">=" else (throws[0], throws[-1])
        die = worst if advantage < 0 else best
        success = {"<=": die <= target, "<": die < target, ">=": die >= target}[passes]
        hard = success and die <= math.floor(target / 2)
        yield faces, success, "Two" if die == 2 else "Hard" if hard else None if success else "Missed"


@settings(max_examples=120)
@given(
    st.sampled_from([(1, 8, 3), (1, 20, 1), (2, 6, 1), (2, 3, 2), (3, 4, 1), (4, 6, 0)]),
    st.sampled_from(["<=", "<", ">="]),
    st.integers(1, 20),
    st.integers(-4, 4),
    st.data(),
)
def test_odds_outcomes_and_degrees_for_any_dice(dice, passes, score, bonus, data):
    count, sides, most = dice
    advantage = data.draw(st.integers(-most, most))
    degrees = DEGREES[count > 2 :]
    section = {"name": "x", "dice": f"{count}d{sides}", "passes": passes, "advantage": True, "degrees": degrees}
    book = Rulebook(name="b", title="b", rolls={"other": section})
    roll = Roll(score=score, modifiers=[Modifier(label="m", bonus=bonus)], advantage=advantage)
    ways = list(every_throw(count, sides, passes, score - bonus if passes == ">=" else score + bonus, advantage))
    assert roll.odds(book) == Fraction(sum(success for _, success, _ in ways), len(ways))
    named = Counter(degree for _, _, degree in ways)
    assert roll.degree_odds(book) == {name: Fraction(times, len(ways)) for name, times in named.items()}
    faces, success, degree = ways[data.draw(st.integers(0, len(ways) - 1))]
    outcome = roll.outcome(book, GivenDice(faces))
    assert (outcome.success, outcome.margin >= 0, outcome.degree, outcome.faces) == (success, success, degree, faces)


@pytest.fixture
def book_of(tmp_path):
    def read(text):
        (tmp_path / "ours.toml").write_text(text)
        return read_rulebook(tmp_path / "ours.toml")

    return read


def test_a_share_rounds_down_and_disadvantage_keeps_the_worst(book_of):
    book = book_of('extends = "percentile"\n[percentile]\nadvantage = true\ndegrees = [{ name = "Hard", share = 0.5 }]')
    assert [Percentile(skill=55).outcome(book, GivenDice([die])).degree for die in (27, 28)] == ["Hard", None]
    assert Percentile(skill=55, advantage=-1).outcome(book, GivenDice([12, 80])).die == 80


def test_a_reaction_has_nothing_to_pass_and_a_bonus_moves_its_degree():
    outcome = Roll(key="reaction", modifiers=[Modifier(label="Charisma", bonus=1)]).outcome(HOUSE, GivenDice([2, 3]))
    assert (outcome.die, outcome.target, outcome.margin, outcome.success) == (5, None, None, None)
    assert outcome.degree == "Uncertain"
    assert Roll(key="reaction").degree_odds(HOUSE)["Hostile"] == Fraction(9, 36)


def test_a_lone_or_default_difficulty_needs_no_word_from_the_gm(book_of):
    usual = book_of('extends = "percentile"\npercentile.default_difficulty = "standard"')
    lone = book_of("percentile.difficulties = { regular = 1 }")
    assert [Percentile(attribute=30).terms(book).target() for book in (usual, lone)] == [60, 30]


@pytest.mark.parametrize(
    ("test", "complaint"),
    [
        (Check(score=9, advantage=1), "no advantage"),
        (Roll(key="listen", score=0), "needs a score"),
        (Roll(key="lissen", score=1), "did you mean 'listen'"),
    ],
)
def test_a_test_that_the_rulebook_cannot_judge_is_refused(test, complaint):
    with pytest.raises(RulesError, match=complaint):
        test.outcome(HOUSE, GivenDice([1, 1]))


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('checks.dice = "11d6"', "1 to 10 dice"),
        ('checks = { dice = "2d6", natural_success = [1] }', "2d6 has no face 1"),
        ('checks.degrees = [{ name = "Low", to = 3 }]', "nothing to pass"),
        ('rolls.luck = { name = "Luck", score = 3 }', "nothing to pass"),
        ('rolls.reaction.degrees = [{ name = "A", to = 9 }, { name = "B", to = 4 }]', "move 'B' up"),
        ('rolls.reaction.degrees = [{ name = "A", on = "failure" }]', "can never fit"),
    ],
)
def test_a_section_that_makes_no_sense_is_refused(book_of, line, complaint):
    with pytest.raises(RulebookError, match=complaint):
        book_of(f'extends = "ose-house"\n{line}')
