"""One throw against one number. Every kind of test comes down to this."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field

from .dice import Dice
from .errors import RulesError
from .section import RollRules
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
    check: Flag = False
    """On a `roll`, the helper makes an ability check, and does not throw that roll's dice."""


Modifiers = Annotated[tuple[Modifier, ...], Field(max_length=MOST_MODIFIERS, fail_fast=True)]
Helpers = Annotated[tuple[Aid, ...], Field(max_length=MOST_HELPERS, fail_fast=True)]


class AidOutcome(Value):
    """What one helper gave. `die` and `success` are null for a helper who did not roll."""

    label: str
    bonus: int
    die: int | None = None
    success: bool | None = None
    faces: tuple[int, ...] = ()


class Fall(Value):
    """What the dice said. `die` is the sum of the throw that was kept."""

    die: int
    faces: tuple[int, ...] = ()
    """Of all its own throws, kept or not."""
    degree: str | None = None
    marginal: bool
    natural: bool
    """Whether the die alone decided, against the margin."""
    modifiers: tuple[Modifier, ...]
    aid: tuple[AidOutcome, ...]


class Verdict(Fall):
    """`target` is what the bare die is compared with: `base` and all bonuses."""

    base: int
    target: int
    margin: int
    success: bool


_Outcome = TypeVar("_Outcome", bound=Fall)


@dataclass(frozen=True, slots=True)
class Terms:
    """All that is settled before the dice fall. A helper's `score` here is the target of their own roll."""

    rules: RollRules
    base: int
    modifiers: tuple[Modifier, ...] = ()
    aid: tuple[Aid, ...] = ()
    advantage: int = 0
    check_rules: RollRules | None = None
    """For helpers who make an ability check."""

    def bonus(self, aid: int = 0) -> int:
        return sum(modifier.bonus for modifier in self.modifiers) + aid

    def target(self, aid: int = 0) -> int:
        return self.base - self.bonus(aid) if self.rules.passes == ">=" else self.base + self.bonus(aid)

    def rules_of(self, helper: Aid) -> RollRules:
        return self.check_rules if helper.check and self.check_rules else self.rules

    def roll(self, dice: Dice, outcome: type[_Outcome], **details: Any) -> _Outcome:
        """Throw the helpers' dice, then its own."""
        rules, aid = self.rules, tuple(self._roll_helper(helper, dice) for helper in self.aid)
        throws = [rules.handful.throw(dice) for _ in range(1 + abs(self.advantage))]
        die = (min if rules.keeps_lowest(self.advantage) else max)(map(sum, throws))
        helped = sum(helper.bonus for helper in aid)
        judged: dict[str, Any] = dict.fromkeys(["base", "target", "margin", "success"])
        marginal = natural = False
        if rules.passes:
            target = self.target(helped)
            margin, success = rules.margin(die, target), rules.succeeds(die, target)
            judged = {"base": self.base, "target": target, "margin": margin, "success": success}
            marginal = rules.marginal is not None and rules.marginal[0] <= margin <= rules.marginal[1]
            natural = success != (margin >= 0)
        return outcome(
            die=die,
            faces=sum(throws, ()),
            degree=self._degree(die, helped),
            marginal=marginal,
            natural=natural,
            modifiers=self.modifiers,
            aid=aid,
            **judged,
            **details,
        )

    def odds(self) -> Fraction:
        if not self.rules.passes:
            raise RulesError("the roll has nothing to pass; its degrees have odds")
        rules, target = self.rules, self.target()
        if not self.aid:
            return Fraction(rules.passing_ways(target, self.advantage), rules.every_way(self.advantage))
        ways = self._ways_of_aid()
        helps = -1 if rules.passes == ">=" else 1
        passing = sum(count * rules.passing_ways(target + helps * aid, self.advantage) for aid, count in ways.items())
        return Fraction(passing, ways.total() * rules.every_way(self.advantage))

    def degree_odds(self) -> dict[str | None, Fraction]:
        degrees = Counter[str | None]()
        for die, aid, count in self._every_fall():
            degrees[self._degree(die, aid)] += count
        return {name: Fraction(count, degrees.total()) for name, count in degrees.items() if count}

    def successes(self) -> tuple[Counter[int], int]:
        """The number of ways to succeed by each margin, and the number of ways in all."""
        margins, every = Counter[int](), 0
        for die, aid, count in self._every_fall():
            every += count
            if self.rules.succeeds(die, target := self.target(aid)):
                margins[self.rules.margin(die, target)] += count
        return margins, every

    def _every_fall(self) -> list[tuple[int, int, int]]:
        """Each die and total of aid, with its number of ways."""
        dice = [(die, self.rules.ways(die, self.advantage)) for die in self.rules.handful.sums]
        return [(die, aid, ways * count) for aid, count in self._ways_of_aid().items() for die, ways in dice]

    def _degree(self, die: int, aid: int) -> str | None:
        if not self.rules.degrees:
            return None
        target = self.target(aid) if self.rules.passes else None
        success = None if target is None else self.rules.succeeds(die, target)
        return next((one.name for one in self.rules.degrees if one.fits(die, self.bonus(aid), target, success)), None)

    def _roll_helper(self, helper: Aid, dice: Dice) -> AidOutcome:
        if helper.score is None:
            return AidOutcome(label=helper.label, bonus=helper.bonus)
        rules = self.rules_of(helper)
        faces = rules.handful.throw(dice)
        success = rules.succeeds(sum(faces), helper.score)
        bonus = helper.bonus if success else helper.if_failed
        return AidOutcome(label=helper.label, bonus=bonus, die=sum(faces), success=success, faces=faces)

    def _ways_of_aid(self) -> Counter[int]:
        def chances(helper: Aid) -> tuple[tuple[int, int], ...]:
            if helper.score is None:
                return ((helper.bonus, 1),)
            passing = self.rules_of(helper).passing_ways(helper.score)
            return (helper.bonus, passing), (helper.if_failed, self.rules_of(helper).every_way() - passing)

        return _totals(tuple(map(chances, self.aid)))


@lru_cache(maxsize=32)
def _totals(helpers: tuple[tuple[tuple[int, int], ...], ...]) -> Counter[int]:
    """The number of ways for the helpers to give each total, from each one's bonuses and the ways to give those."""
    ways = Counter({0: 1})
    for chances in helpers:
        before, ways = ways, Counter()
        for bonus, count in chances:
            for total, earlier in before.items():
                ways[total + bonus] += earlier * count
    return ways
