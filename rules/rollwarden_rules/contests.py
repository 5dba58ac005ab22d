"""Opposed checks: every side rolls, and the best margin among the successes wins."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from .checks import Check, CheckOutcome
from .dice import Dice
from .errors import RulesError
from .percentile import Percentile, PercentileOutcome
from .rolls import Roll, RollOutcome
from .rulebook import Rulebook
from .values import Value

MOST_SIDES = 200

Side = Annotated[
    Check | Percentile | Roll,
    Field(discriminator="kind"),
    BeforeValidator(lambda side: {"kind": "check", **side} if isinstance(side, dict) else side),
]


class OpposedOutcome(Value):
    kind: Literal["opposed"] = "opposed"
    sides: tuple[CheckOutcome | PercentileOutcome | RollOutcome, ...]
    winners: tuple[int, ...]
    """Indexes into `sides`: none, one, or a tie."""


@dataclass(frozen=True, slots=True)
class ContestOdds:
    """For each side, its odds of winning alone and of tying for first; and the odds that all fail."""

    wins: tuple[Fraction, ...]
    ties: tuple[Fraction, ...]
    nobody: Fraction


class Opposed(Value):
    kind: Literal["opposed"] = "opposed"
    sides: Annotated[tuple[Side, ...], Field(min_length=2, max_length=MOST_SIDES, fail_fast=True)]

    def check(self, book: Rulebook) -> None:
        """Refuse a contest that the rulebook does not allow."""
        kind = self.sides[0].kind
        if any(side.kind != kind for side in self.sides):
            raise RulesError("every side of an opposed check must make the same kind of test")
        if not all(side.rules(book).opposed and side.rules(book).passes for side in self.sides):
            raise RulesError(f"the rulebook {book.name!r} has no opposed {kind} tests")

    def outcome(self, book: Rulebook, dice: Dice) -> OpposedOutcome:
        self.check(book)
        for index, side in enumerate(self.sides):
            if lacking := side.needs(book):
                raise RulesError(f"sides[{index}] needs its {' and '.join(lacking)}")
        sides = tuple(side.outcome(book, dice) for side in self.sides)
        return OpposedOutcome(sides=sides, winners=winners([side.margin if side.success else None for side in sides]))

    def odds(self, book: Rulebook) -> ContestOdds:
        """Climb through the margins, keeping for each side the number of ways to have done worse."""
        self.check(book)
        margins, totals = zip(*(side.terms(book).successes() for side in self.sides), strict=True)
        worse = [total - ways.total() for ways, total in zip(margins, totals, strict=True)]
        nobody, wins, firsts = prod(worse), [0] * len(worse), [0] * len(worse)
        for margin in sorted(set().union(*margins)):
            no_better = [count + ways[margin] for count, ways in zip(worse, margins, strict=True)]
            for side, (beaten, held) in enumerate(zip(_others(worse), _others(no_better), strict=True)):
                wins[side] += margins[side][margin] * beaten
                firsts[side] += margins[side][margin] * held
            worse = no_better
        every_way = prod(totals)
        return ContestOdds(
            wins=tuple(Fraction(ways, every_way) for ways in wins),
            ties=tuple(Fraction(first - alone, every_way) for first, alone in zip(firsts, wins, strict=True)),
            nobody=Fraction(nobody, every_way),
        )


def winners(margins: Sequence[int | None]) -> tuple[int, ...]:
    """Who wins, given each side's margin, or None for a side that failed."""
    best = max((margin for margin in margins if margin is not None), default=None)
    return tuple(side for side, margin in enumerate(margins) if margin is not None and margin == best)


def _others(counts: Sequence[int]) -> list[int]:
    """For each count, the product of all the others."""
    zeros, product = counts.count(0), prod(count for count in counts if count)
    return [0 if zeros - (count == 0) else product // (count or 1) for count in counts]
