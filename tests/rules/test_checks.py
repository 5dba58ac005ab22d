import pytest
from pydantic import ValidationError

from rollwarden_rules import Aid, Check, GivenDice, Modifier, Opposed, RulesError, load_rulebook

HOUSE, OSE = load_rulebook("ose-house"), load_rulebook("ose")


def bonus(amount):
    return (Modifier(label="Situation", bonus=amount),)


@pytest.mark.parametrize(
    ("die", "success", "marginal"), [(9, True, False), (10, True, True), (12, False, True), (13, False, False)]
)
def test_equal_or_under_passes_and_two_either_side_of_nothing_to_spare_is_marginal(die, success, marginal):
    outcome = Check(score=10).outcome(HOUSE, GivenDice([die]))
    assert (outcome.success, outcome.marginal, outcome.margin) == (success, marginal, 10 - die)


def test_a_bonus_helps_a_roll_under():
    check = Check(score=12, modifiers=bonus(2))
    assert check.outcome(HOUSE, GivenDice([14])).success
    assert not check.outcome(HOUSE, GivenDice([15])).success


@pytest.mark.parametrize(("score", "amount", "die", "by_margin"), [(17, 5, 20, True), (4, -6, 1, False)])
def test_only_the_published_game_lets_a_natural_roll_decide_and_it_leaves_the_margin(score, amount, die, by_margin):
    check = Check(score=score, modifiers=bonus(amount))
    house, published = (check.outcome(book, GivenDice([die])) for book in (HOUSE, OSE))
    assert (house.success, house.natural) == (by_margin, False)
    assert (published.success, published.natural) == (not by_margin, True)
    assert house.margin == published.margin == score + amount - die


def test_helpers_roll_first_and_add_up():
    aid = (Aid(label="A", bonus=1), Aid(label="B", bonus=2, score=8), Aid(label="C", bonus=4, score=8, if_failed=-1))
    outcome = Check(score=10, aid=aid).outcome(HOUSE, GivenDice([8, 9, 12]))
    assert [(helper.die, helper.bonus) for helper in outcome.aid] == [(None, 1), (8, 2), (9, -1)]
    assert (outcome.die, outcome.target, outcome.success) == (12, 12, True)


@pytest.mark.parametrize("score", [None, 0])
def test_a_blank_score_is_never_rolled(score):
    with pytest.raises(RulesError, match="needs a score"):
        Check(score=score).outcome(HOUSE, GivenDice([1]))


@pytest.mark.parametrize("score", [True, "12", 12.5, -1, 10**9])
def test_a_score_is_a_whole_number(score):
    with pytest.raises(ValidationError, match="score"):
        Check(score=score)


@pytest.mark.parametrize(
    ("scores", "dice", "winners"),
    [
        ((10, 16), (5, 10), (1,)),
        ((10, 16), (10, 17), (0,)),
        ((10, 16, 12), (7, 13, 11), (0, 1)),
        ((10, 16), (11, 20), ()),
    ],
)
def test_the_best_margin_among_the_successes_wins(scores, dice, winners):
    contest = Opposed(sides=tuple(Check(score=score) for score in scores))
    assert contest.outcome(HOUSE, GivenDice(dice)).winners == winners


def test_any_success_beats_any_failure_whatever_their_margins():
    contest = Opposed(sides=(Check(score=3, modifiers=bonus(-5)), Check(score=18, modifiers=bonus(6))))
    assert contest.outcome(OSE, GivenDice([1, 20])).winners == (0,)
