"""What any section of a rulebook may say: its dice, how they pass, and the degrees of its results."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from .dice import Handful, Pool, handful
from .errors import RulesError
from .values import Bonus, Flag, Number, Text, Value

Passes = Literal["<=", "<", ">="]
Advantage = Annotated[int, Field(strict=True, ge=-3, le=3)]
"""Throw once more for each point, and keep the best throw, or if negative the worst."""
Strength = tuple[int, ...]
"""Of a success in a contest. The greatest wins."""


class Degree(Value):
    """A named result. It fits if all its conditions do, and never changes success."""

    name: Annotated[Text, Field(min_length=1)]
    on: Literal["success", "failure"] | None = None
    faces: tuple[Number, ...] | None = None
    # A decimal, because a float would round 0.29 of 100 down to 28.
    share: Annotated[Decimal, Field(gt=0, le=1, decimal_places=20)] | None = None
    to: Bonus | None = None
    tone: Literal["good", "bad"] | None = None
    """How a card colours it, and whether advantage prefers it or shuns it."""

    def covers(self, other: "Degree") -> bool:
        """Whether it fits wherever the other does."""
        return (
            self.on in (None, "success" if other.share else other.on)
            and (self.faces is None or (other.faces is not None and {*other.faces} <= {*self.faces}))
            and (self.share is None or (other.share is not None and other.share <= self.share))
            and (self.to is None or (other.to is not None and other.to <= self.to))
        )

    def fits(self, die: int, bonus: int, target: int | None, success: bool | None) -> bool:
        return (
            (self.on is None or success is (self.on == "success"))
            and (self.faces is None or die in self.faces)
            and (self.share is None or (bool(success) and target is not None and die <= target * self.share))
            and (self.to is None or (target is None and die + bonus <= self.to))
        )


class RollRules(Value):
    dice: Pool = "1d20"
    passes: Passes | None = "<="
    advantage: Flag = False
    degrees: Annotated[tuple[Degree, ...], Field(max_length=100)] = ()
    natural_success: tuple[Number, ...] = ()
    natural_failure: tuple[Number, ...] = ()
    marginal: tuple[Bonus, Bonus] | None = None
    """The lowest and highest margin that count as marginal."""
    costs: Flag = False

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        named = [("natural rolls", self.natural_success + self.natural_failure)]
        named += [(f"degrees[{index}].faces", one.faces or ()) for index, one in enumerate(self.degrees)]
        sums = self.handful.sums
        for where, face in ((where, face) for where, faces in named for face in faces if face not in sums):
            dice = f"a d{self.handful.sides}" if self.handful.count == 1 else self.dice
            raise RulesError(f"{where}: {dice} has no face {face}; use {sums[0]} to {sums[-1]}")
        if both := set(self.natural_success) & set(self.natural_failure):
            raise RulesError(f"{min(both)} is in both natural_success and natural_failure; remove one")
        if self.marginal and self.marginal[0] > self.marginal[1]:
            raise RulesError("marginal: put the lower margin first, as in [-2, 0]")
        if self.passes and any(degree.to is not None for degree in self.degrees):
            raise RulesError("degrees: `to` is for a roll with nothing to pass; use `on`, `faces` or `share`")
        for index, degree in enumerate(self.degrees):
            if not self.passes and (degree.on or degree.share):
                raise RulesError(f"degrees[{index}]: with nothing to pass it can never fit; use `to` or `faces`")
            if any(earlier.covers(degree) for earlier in self.degrees[:index]):
                raise RulesError(f"degrees[{index}]: an earlier one always fits first; move {degree.name!r} up")
        return self

    @property
    def handful(self) -> Handful:
        return handful(self.dice)

    @property
    def near(self) -> int:
        """A miss by this much or less is a near one, where no margins are named."""
        return max(1, len(self.handful.sums) // 10)

    def margin(self, die: int, target: int) -> int:
        return die - target if self.passes == ">=" else target - die - (self.passes == "<")

    def succeeds(self, die: int, target: int) -> bool:
        return die in self.natural_success or (self.margin(die, target) >= 0 and die not in self.natural_failure)

    def every_way(self, advantage: int = 0) -> int:
        dice = self.handful
        ways: int = dice.sides ** (dice.count * (1 + abs(advantage)))
        return ways

    def passing_ways(self, target: int, advantage: int = 0) -> int:
        """Advantage passes if any throw does, and disadvantage only if all do."""
        dice, every, throws = self.handful, self.every_way(), 1 + abs(advantage)
        # Without natural rolls the passing sums are one run, so only the naturals need a look.
        below = dice.ways_up_to(target - (self.passes != "<="))
        count = every - below if self.passes == ">=" else below
        for die in {*self.natural_success, *self.natural_failure}:
            count += (self.succeeds(die, target) - (self.margin(die, target) >= 0)) * dice.ways(die)
        ways: int = every**throws - (every - count) ** throws if advantage > 0 else count**throws
        return ways


class CheckRules(RollRules):
    aid: Flag = False
    opposed: Flag = False
    winner: Literal["margin", "die", "degree"] = "margin"
    """What wins a contest among those who pass. Between equal degrees, the higher score does."""

    def strength(self, die: int, base: int, margin: int, degree: str | None) -> Strength:
        if self.winner == "degree":
            names, bad = [one.name for one in self.degrees], [one.name for one in self.degrees if one.tone == "bad"]
            return -1 if degree in bad else len(names) - names.index(degree) if degree else 0, base
        return (die if self.winner == "die" else margin,)
