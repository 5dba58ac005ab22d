"""Ability checks: 1d20, equal to or under the score."""

from fractions import Fraction
from typing import ClassVar, Literal

from .dice import Dice
from .errors import RulesError
from .rulebook import Rulebook
from .terms import Helpers, Modifiers, Need, Terms, Verdict
from .values import Number, Value


class CheckOutcome(Verdict):
    kind: Literal["check"] = "check"


class Check(Value):
    """A `score` of 0 is blank, as on an OSE sheet, and is never rolled."""

    kind: Literal["check"] = "check"
    score: Number | None = None
    modifiers: Modifiers = ()
    aid: Helpers = ()
    difficulty: ClassVar[None] = None

    def needs(self, book: Rulebook) -> list[Need]:
        if not book.section("check", book.checks).aid and self.aid:
            raise RulesError(f"the rulebook {book.name!r} has no aid on checks")
        return [] if self.score else ["score"]

    def terms(self, book: Rulebook) -> Terms:
        if self.needs(book) or self.score is None:
            raise RulesError("the check needs a score; 0 means blank")
        return Terms(book.rules_for("check"), self.score, self.modifiers, self.aid)

    def odds(self, book: Rulebook) -> Fraction:
        return self.terms(book).odds()

    def outcome(self, book: Rulebook, dice: Dice) -> CheckOutcome:
        return self.terms(book).roll(dice, CheckOutcome)
