"""The exact odds against brute force, which shares no code with them; and what must hold for any test."""

import itertools
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from rollwarden_rules import Aid, Check, GivenDice, Modifier, Opposed, Percentile, Save, load_rulebook

D20 = range(1, 21)
BOOKS = st.sampled_from([load_rulebook("ose-house"), load_rulebook("ose")])
PERCENTILE = load_rulebook("percentile")
BONUSES = st.integers(-12, 12)
MODIFIERS = st.lists(st.builds(Modifier, label=st.just("m"), bonus=BONUSES), max_size=2)
HELPERS = st.builds(Aid, label=st.just("h"), bonus=BONUSES, score=st.none() | st.integers(1, 22), if_failed=BONUSES)
PERCENTILES = st.builds(
    Percentile,
    attribute=st.integers(0, 60),
    difficulty=st.sampled_from(["easy", "standard", "difficult"]),
    modifiers=MODIFIERS,
)
SAVES = st.builds(
    Save,
    category=st.just("wands"),
    saves=st.fixed_dictionaries({"wands": st.integers(1, 22)}),
    scores=st.fixed_dictionaries({"cha": st.integers(0, 19), "wis": st.integers(0, 19)}),
    modifiers=MODIFIERS,
)


def checks(helpers):
    return st.builds(Check, score=st.integers(1, 22), modifiers=MODIFIERS, aid=st.lists(HELPERS, max_size=helpers))


def passes(book, die, target):
    if book.name == "ose" and die in (1, 20):
        return die == 1
    return die <= target


def every_way(book, check):
    """For each way that a check's dice can fall: its margin, or None for a failure."""
    rolling = [helper for helper in check.aid if helper.score]
    fixed = check.score + sum(m.bonus for m in check.modifiers) + sum(h.bonus for h in check.aid if not h.score)
    for *helping, die in itertools.product(D20, repeat=len(rolling) + 1):
        helped = [h.bonus if passes(book, d, h.score) else h.if_failed for h, d in zip(rolling, helping, strict=True)]
        target = fixed + sum(helped)
        yield target - die if passes(book, die, target) else None


def share(flags):
    flags = list(flags)
    return Fraction(sum(flags), len(flags))


@given(BOOKS, checks(helpers=2))
def test_a_checks_odds(book, check):
    assert check.odds(book) == share(margin is not None for margin in every_way(book, check))


@settings(max_examples=40)
@given(BOOKS, st.tuples(checks(1), checks(0)) | st.tuples(checks(0), checks(0), checks(0)))
def test_a_contests_odds(book, sides):
    firsts = []
    for margins in itertools.product(*(list(every_way(book, side)) for side in sides)):
        made = [margin for margin in margins if margin is not None]
        firsts.append([side for side, margin in enumerate(margins) if made and margin == max(made)])
    odds = Opposed(sides=sides).odds(book)
    assert odds.nobody == share(not first for first in firsts)
    for side in range(len(sides)):
        assert odds.wins[side] == share(first == [side] for first in firsts)
        assert odds.ties[side] == share(side in first and len(first) > 1 for first in firsts)


def test_a_contest_far_too_big_to_enumerate():
    """Twenty equal sides: one wins by `margin` when each of the others fails or does worse."""
    odds = Opposed(sides=(Check(score=10),) * 20).odds(load_rulebook("ose-house"))
    assert set(odds.wins) == {sum(Fraction(1, 20) * Fraction(10 + margin, 20) ** 19 for margin in range(10))}
    assert odds.nobody == Fraction(1, 2**20)


@given(BOOKS, SAVES)
def test_a_saves_odds(book, save):
    assert save.odds(book) == share(save.outcome(book, GivenDice([die])).success for die in D20)


@given(PERCENTILES)
def test_a_percentile_saves_odds_and_that_it_never_ticks(save):
    halves = {"easy": 5, "standard": 4, "difficult": 2}[save.difficulty]
    target = save.attribute * halves // 2 + sum(modifier.bonus for modifier in save.modifiers)
    assert save.odds(PERCENTILE) == share(die <= target for die in range(1, 101))
    assert not any(save.outcome(PERCENTILE, GivenDice([die])).tick for die in range(1, 101))


@given(st.tuples(BOOKS, checks(2) | SAVES) | st.tuples(st.just(PERCENTILE), PERCENTILES), st.integers(1, 10))
def test_a_bonus_never_lowers_the_odds(case, amount):
    book, test = case
    assert test.but(modifiers=(*test.modifiers, Modifier(label="more", bonus=amount))).odds(book) >= test.odds(book)


@given(BOOKS, st.lists(st.tuples(checks(0), st.sampled_from(D20)), min_size=2, max_size=6), st.data())
def test_the_order_of_sides_changes_no_winner(book, sides, data):
    def winners(order):
        contest = Opposed(sides=tuple(sides[index][0] for index in order))
        return {order[place] for place in contest.outcome(book, GivenDice(sides[index][1] for index in order)).winners}

    assert winners(range(len(sides))) == winners(data.draw(st.permutations(range(len(sides)))))
