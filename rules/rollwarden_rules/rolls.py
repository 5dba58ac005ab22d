"""Every other roll: listening, morale, a thief's skill, or a chance that the GM has just made up."""

from typing import ClassVar, Literal

from .dice import Dice, Pool
from .errors import RulesError
from .names import Name
from .rulebook import OTHER, OtherRollRules, Rulebook
from .section import Passes
from .solo import Solo
from .terms import BaseOutcome, Helpers, Modifier, Need, Terms
from .values import Bonus, Number


class RollOutcome(BaseOutcome):
    """With nothing to pass, all of these but `key` are null."""

    kind: Literal["roll"] = "roll"
    key: str
    base: int | None
    target: int | None
    margin: int | None
    success: bool | None


class Roll(Solo):
    """What it leaves out is as its rulebook's `[rolls.KEY]` says. A `score` of 0 is blank."""

    kind: Literal["roll"] = "roll"
    key: Name = OTHER
    score: Number | None = None
    dice: Pool | None = None
    passes: Passes | None = None
    aid: Helpers = ()
    sheet_bonus: Bonus = 0
    """The number at the rulebook's `bonus`."""
    difficulty: ClassVar[None] = None

    def rules(self, book: Rulebook) -> OtherRollRules:
        """The rulebook's rules, with this roll's own dice and direction.

        Naturals and degrees by face are dropped if those change, and all degrees if it gains or loses a target.
        """
        rules = book.roll(self.key)
        dice, passes = self.dice or rules.dice, self.passes or rules.passes
        if (dice, passes) == (rules.dice, rules.passes):
            return rules
        degrees = rules.degrees if bool(passes) == bool(rules.passes) else ()
        if (dice, passes == ">=") == (rules.dice, rules.passes == ">="):
            return rules.but(passes=passes, degrees=degrees)
        degrees = tuple(one for one in degrees if one.faces is None)
        return rules.but(dice=dice, passes=passes, degrees=degrees, natural_success=(), natural_failure=())

    def needs(self, book: Rulebook) -> list[Need]:
        rules = self.rules(book)
        self._allowed(book, rules, f"the roll {self.key!r}", aid=bool(self.aid))
        if rules.passes is None and any(helper.score and not helper.check for helper in self.aid):
            raise RulesError(f"the roll {self.key!r} has nothing to pass, so a helper cannot roll it")
        return ["score"] if rules.passes and not (self.score or rules.score) else []

    def terms(self, book: Rulebook) -> Terms:
        if self.needs(book):
            raise RulesError(f"the roll {self.key!r} needs a score; 0 means blank")
        rules = self.rules(book)
        checks = book.section("check", book.checks) if any(helper.check for helper in self.aid) else None
        score, sums = self.score or rules.score or 0, tuple(rules.handful.sums)
        if rules.passes and rules.never_at is not None and score <= rules.never_at:
            return Terms(rules.but(natural_success=(), natural_failure=sums), score, advantage=self.advantage)
        if rules.passes and rules.always_at is not None and score >= rules.always_at:
            return Terms(rules.but(natural_success=sums, natural_failure=()), score, advantage=self.advantage)
        own = [Modifier(label=rules.bonus.name, bonus=self.sheet_bonus)] if rules.bonus and self.sheet_bonus else []
        return Terms(rules, score, (*own, *self.modifiers), self.aid, self.advantage, checks)

    def outcome(self, book: Rulebook, dice: Dice) -> RollOutcome:
        return self.terms(book).roll(dice, RollOutcome, key=self.key)
