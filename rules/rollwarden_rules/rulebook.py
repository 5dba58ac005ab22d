"""What a rulebook says. Every choice that a table may make differently is a value here."""

import hashlib
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from .chart import SaveRules
from .dice import Formula
from .errors import RulesError
from .names import Name
from .terms import RollRules
from .values import Bonus, Flag, Text, Value

Kind = Literal["check", "save", "percentile"]
_Rules = TypeVar("_Rules", bound=RollRules)


class Ability(Value):
    key: Name
    name: Text
    sheet: Text | None = None
    """Its key on the Foundry sheet, where that is not `key`."""


class Cost(Value):
    """The price of a success."""

    text: Text = ""
    damage: Formula | None = None

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not self.text.strip() and self.damage is None:
            raise RulesError("a cost needs text or damage")
        return self


class CheckRules(RollRules):
    aid: Flag = False
    opposed: Flag = False


class PercentileRules(CheckRules):
    sides = 100
    # Decimals, because a float would round 0.29 times 100 down to 28.
    difficulties: Annotated[
        dict[Name, Annotated[Decimal, Field(gt=0, le=100, decimal_places=6)]], Field(min_length=1, max_length=20)
    ]


class Rulebook(Value):
    """A game as one table plays it. A kind of test that has no section here cannot be rolled."""

    name: str
    title: Text
    summary: Text = ""
    """One line on how it differs from the stock game."""
    abilities: tuple[Ability, ...] = ()
    bonus_steps: tuple[Bonus, ...] = (-2, -1, 0, 1, 2)
    """The prices for a plan or for help that the GM can give with one click."""
    cost_presets: tuple[Cost, ...] = ()
    checks: CheckRules | None = None
    saves: SaveRules | None = None
    percentile: PercentileRules | None = None

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if not (self.checks or self.saves or self.percentile):
            raise RulesError('there is nothing to roll; begin the file with extends = "ose-house"')
        keys = [ability.key for ability in self.abilities]
        for names in keys, [ability.sheet or ability.key for ability in self.abilities]:
            if twice := [name for name in names if names.count(name) > 1]:
                raise RulesError(f"abilities: {twice[0]!r} is used twice; give each its own key and sheet key")
        if self.checks and not keys:
            raise RulesError("abilities: checks need at least one; list them")
        if self.saves:
            self.saves.check_names(keys)
        return self

    @cached_property
    def content(self) -> str:
        """All that it says, as JSON, whatever the comments and layout of its file."""
        return self.model_dump_json()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content.encode()).hexdigest()[:16]

    @cached_property
    def ability_names(self) -> dict[str, str]:
        return {ability.key: ability.name for ability in self.abilities}

    def rules_for(self, kind: Kind) -> RollRules:
        rules = self.checks if kind == "check" else self.saves if kind == "save" else self.percentile
        return self.section(kind, rules)

    def section(self, kind: Kind, rules: _Rules | None) -> _Rules:
        """Return one of this book's sections, or refuse a kind of test that it lacks."""
        if rules is None:
            raise RulesError(f"the rulebook {self.name!r} has no {kind} tests")
        return rules
