"""One die against one number. Checks, saves and percentile rolls all come down to this."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import Field, model_validator

from .dice import Dice
from .errors import RulesError
from .values import Bonus, Flag, Number, Text, Value

MOST_MODIFIERS = 50
MOST_HELPERS = 20

Need = Literal["score", "save", "attribute", "difficulty"]
"""What a test may lack. Nothing is ever assumed in its place."""

# Narrower than other bonuses, since exact odds keep every sum that the helpers can make.
AidBonus = Annotated[int, Field(strict=True, ge=-100, le=100)]


class Modifier(Value):
    """A positive bonus always helps, whether the die must fall under or over."""

    label: Text
    bonus: Bonus


class Aid(Value):
    """Help. With a `score`, the helper rolls first, and gives `if_failed` on a failure."""

    label: Text
    bonus: AidBonus
    score: Annotated[Number, Field(ge=1)] | None = None
    if_failed: AidBonus = 0


Modifiers = Annotated[tuple[Modifier, ...], Field(max_length=MOST_MODIFIERS)]
Helpers = Annotated[tuple[Aid, ...], Field(max_length=MOST_HELPERS)]


class AidOutcome(Value):
    """What one helper gave. `die` and `success` are null for a helper who did not roll."""

    label: str
    bonus: int
    die: int | None = None
    success: bool | None = None


class Verdict(Value):
    """What the dice said. `target` is what the bare die is compared with: `base` and all bonuses."""

    die: int
    target: int
    margin: int
    success: bool
    marginal: bool
    natural: bool
    """Whether the face alone decided, against the margin."""
    base: int
    modifiers: tuple[Modifier, ...]
    aid: tuple[AidOutcome, ...]


_Outcome = TypeVar("_Outcome", bound=Verdict)


class RollRules(Value):
    """What a rulebook may say about any kind of test."""

    sides: ClassVar[int] = 20
    roll_over: ClassVar[bool] = False

    natural_success: tuple[Number, ...] = ()
    natural_failure: tuple[Number, ...] = ()
    marginal: tuple[Bonus, Bonus] | None = None
    """The lowest and highest margin that count as marginal."""
    costs: Flag = False

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        for face in self.natural_success + self.natural_failure:
            if not 1 <= face <= self.sides:
                raise RulesError(f"natural rolls: a d{self.sides} has no face {face}; use 1 to {self.sides}")
        if both := set(self.natural_success) & set(self.natural_failure):
            raise RulesError(f"{min(both)} is in both natural_success and natural_failure; remove one")
        if self.marginal and self.marginal[0] > self.marginal[1]:
            raise RulesError("marginal: put the lower margin first, as in [-2, 0]")
        return self

    def margin(self, die: int, target: int) -> int:
        return die - target if self.roll_over else target - die

    def passes(self, die: int, margin: int) -> bool:
        return die in self.natural_success or (margin >= 0 and die not in self.natural_failure)

    def passing_faces(self, target: int) -> int:
        # Without natural rolls the passing faces are one run, so only the naturals need a look.
        run = self.sides + 1 - target if self.roll_over else target
        count = min(max(run, 0), self.sides)
        for die in {*self.natural_success, *self.natural_failure}:
            margin = self.margin(die, target)
            count += self.passes(die, margin) - (margin >= 0)
        return count


@dataclass(frozen=True, slots=True)
class Terms:
    """All that is settled before the dice fall. A helper's `score` here is the target of their own roll."""

    rules: RollRules
    base: int
    modifiers: tuple[Modifier, ...] = ()
    aid: tuple[Aid, ...] = ()

    def target(self, aid: int = 0) -> int:
        bonus = sum(modifier.bonus for modifier in self.modifiers) + aid
        return self.base - bonus if self.rules.roll_over else self.base + bonus

    def roll(self, dice: Dice, outcome: type[_Outcome], **details: Any) -> _Outcome:
        """Throw the helpers' dice, then the main one."""
        aid = tuple(self._roll_helper(helper, dice) for helper in self.aid)
        target = self.target(sum(helper.bonus for helper in aid))
        die = dice(self.rules.sides)
        margin = self.rules.margin(die, target)
        success = self.rules.passes(die, margin)
        band = self.rules.marginal
        return outcome(
            die=die,
            target=target,
            margin=margin,
            success=success,
            marginal=band is not None and band[0] <= margin <= band[1],
            natural=success != (margin >= 0),
            base=self.base,
            modifiers=self.modifiers,
            aid=aid,
            **details,
        )

    def odds(self) -> Fraction:
        if not self.aid:
            return Fraction(self.rules.passing_faces(self.target()), self.rules.sides)
        ways = self._ways_of_aid()
        passing = sum(count * self.rules.passing_faces(self.target(aid)) for aid, count in ways.items())
        return Fraction(passing, ways.total() * self.rules.sides)

    def successes(self) -> tuple[Counter[int], int]:
        """The number of ways to succeed by each margin, and the number of ways in all."""
        ways, margins = self._ways_of_aid(), Counter[int]()
        for aid, count in ways.items():
            target = self.target(aid)
            for die in range(1, self.rules.sides + 1):
                margin = self.rules.margin(die, target)
                if self.rules.passes(die, margin):
                    margins[margin] += count
        return margins, ways.total() * self.rules.sides

    def _roll_helper(self, helper: Aid, dice: Dice) -> AidOutcome:
        if helper.score is None:
            return AidOutcome(label=helper.label, bonus=helper.bonus)
        die = dice(self.rules.sides)
        success = self.rules.passes(die, self.rules.margin(die, helper.score))
        bonus = helper.bonus if success else helper.if_failed
        return AidOutcome(label=helper.label, bonus=bonus, die=die, success=success)

    def _ways_of_aid(self) -> Counter[int]:
        """The number of ways for the helpers' dice to give each total."""
        ways = Counter({0: 1})
        for helper in self.aid:
            passing = self.rules.sides if helper.score is None else self.rules.passing_faces(helper.score)
            before, ways = ways, Counter()
            for total, count in before.items():
                ways[total + helper.bonus] += count * passing
                ways[total + helper.if_failed] += count * (self.rules.sides - passing)
        return ways
