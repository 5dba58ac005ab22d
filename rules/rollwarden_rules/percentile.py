"""Percentile saves: d%, equal to or under an attribute times its difficulty, or under a skill."""

from fractions import Fraction
from typing import Literal, Self

from pydantic import model_validator

from .dice import Dice
from .errors import RulesError
from .names import Name, require
from .rulebook import Rulebook
from .terms import Helpers, Modifiers, Need, Terms, Verdict
from .values import Number, Value


class PercentileOutcome(Verdict):
    kind: Literal["percentile"] = "percentile"
    attribute: int | None = None
    difficulty: str | None = None
    tick: bool = False


class Percentile(Value):
    """Here 0 is a number like any other, and always fails. A skill is never multiplied."""

    kind: Literal["percentile"] = "percentile"
    attribute: Number | None = None
    difficulty: Name | None = None
    skill: Number | None = None
    modifiers: Modifiers = ()
    aid: Helpers = ()

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.skill is not None and self.attribute is not None:
            raise RulesError("give an attribute and a difficulty, or a skill, but not both")
        return self

    def needs(self, book: Rulebook) -> list[Need]:
        rules = book.section("percentile", book.percentile)
        if self.aid and not rules.aid:
            raise RulesError(f"the rulebook {book.name!r} has no aid on percentile rolls")
        if self.difficulty:
            require("difficulty", self.difficulty, rules.difficulties)
        if self.skill is not None:
            return []
        parts: dict[Need, object] = {"attribute": self.attribute, "difficulty": self.difficulty}
        return [need for need, given in parts.items() if given is None]

    def terms(self, book: Rulebook) -> Terms:
        rules, needs = book.section("percentile", book.percentile), self.needs(book)
        if self.skill is not None:
            return Terms(rules, self.skill, self.modifiers, self.aid)
        if self.attribute is None or self.difficulty is None:
            raise RulesError(f"the percentile save needs its {' and '.join(needs)}, or a skill")
        # Halves round down, and bonuses add afterwards. A helper saves at the same difficulty.
        times = rules.difficulties[self.difficulty]
        aid = tuple(helper.but(score=helper.score and int(helper.score * times)) for helper in self.aid)
        return Terms(rules, int(self.attribute * times), self.modifiers, aid)

    def odds(self, book: Rulebook) -> Fraction:
        return self.terms(book).odds()

    def outcome(self, book: Rulebook, dice: Dice) -> PercentileOutcome:
        terms = self.terms(book)
        if self.skill is None:  # a save earns no experience
            return terms.roll(dice, PercentileOutcome, attribute=self.attribute, difficulty=self.difficulty)
        outcome = terms.roll(dice, PercentileOutcome)
        return outcome.but(tick=outcome.success)
