"""What a rulebook says. Every choice that a table may make differently is a value here."""

import hashlib
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from .chart import SaveRules
from .costs import ClockRules, Cost, Preset
from .dice import Pool
from .errors import RulesError
from .names import Name, fold, has_a_word, require
from .section import CheckRules, Passes, RollRules
from .values import IF_SET, Bonus, Flag, Number, Text, Value

Kind = Literal["check", "save", "percentile", "roll"]
Visibility = Literal["public", "private", "blind", "gm"]
_Rules = TypeVar("_Rules", bound=RollRules)

MOST_CLOCKS = 50
OTHER = "other"
"""The key of a roll that names none."""


class Ability(Value):
    key: Name
    name: Text
    sheet: Text | None = None
    """Its key on the Foundry sheet, where that is not `key`."""


class SheetBonus(Value):
    sheet: Text
    name: Text


class PercentileRules(CheckRules):
    dice: Pool = "1d100"
    # Decimals, because a float would round 0.29 times 100 down to 28.
    difficulties: Annotated[
        dict[Name, Annotated[Decimal, Field(gt=0, le=100, decimal_places=6)]], Field(min_length=1, max_length=20)
    ]
    default_difficulty: Name | None = None

    @model_validator(mode="after")
    def _default_is_known(self) -> Self:
        if self.default_difficulty:
            require("default_difficulty", self.default_difficulty, self.difficulties)
        return self

    @property
    def usual_difficulty(self) -> str | None:
        """The one that needs no word from the GM."""
        return next(iter(self.difficulties)) if len(self.difficulties) == 1 else self.default_difficulty


class OtherRollRules(CheckRules):
    name: Text
    dice: Pool = "1d6"
    passes: Passes | None = None
    score: Annotated[Number, Field(ge=1)] | None = None
    sheet: Text | None = None
    visibility: Visibility | None = None
    """By default, it follows the roll mode."""
    actors: Flag = True
    """If false it is made once, whoever is selected."""
    side: Literal["each", "other"] | None = None
    """The roll is made once for each side, or once for the side that the players have met."""
    bonus: SheetBonus | None = None
    """In a roll for the other side, it is that of whoever speaks for the players."""
    never_at: Number | None = None
    always_at: Number | None = None
    """A number this low never passes, or this high always does, and takes no bonus."""

    @property
    def needs_an_actor(self) -> bool:
        return bool(self.sheet or (self.bonus and self.actors and not self.side))

    @property
    def is_for_sides(self) -> bool:
        return bool(self.side and self.actors and not self.sheet)

    @model_validator(mode="after")
    def _has_a_use_for_its_number(self) -> Self:
        if (self.score or self.sheet) and not self.passes:
            raise RulesError('it has a number but nothing to pass; add passes = "<="')
        if self.sheet and not self.actors:
            raise RulesError("a roll that reads a sheet needs actors; remove `sheet` or `actors`")
        return self


class Rulebook(Value):
    """A game as one table plays it. A kind of test that has no section here cannot be rolled."""

    name: str
    title: Text
    summary: Text = ""
    """One line on how it differs from the stock game."""
    abilities: tuple[Ability, ...] = ()
    bonus_steps: tuple[Bonus, ...] = (-2, -1, 0, 1, 2)
    """The prices for a plan or for help that the GM can give with one click."""
    cost_presets: tuple[Preset, ...] = ()
    gear: Annotated[dict[Name, tuple[Name, ...]], IF_SET] = Field(default_factory=dict)
    """For each kind of gear that a preset may use up, the words by which an item's name shows it to be one."""
    themes: Annotated[dict[Name, tuple[Name, ...]], IF_SET] = Field(default_factory=dict)
    """For each theme that a preset may be for, the words that show it in a roll's name. The first fit counts."""
    next_on_percentile: Annotated[Annotated[Number, Field(ge=1, le=10)] | None, IF_SET] = None
    """What a preset's penalty is multiplied by, where it falls on a d% roll."""
    clocks: Annotated[dict[Name, ClockRules], Field(max_length=MOST_CLOCKS), IF_SET] = Field(default_factory=dict)
    sides: tuple[Text, Text] = ("The party", "The monsters")
    """What a card calls the players' side, and the other where no token names it."""
    checks: CheckRules | None = None
    saves: SaveRules | None = None
    percentile: PercentileRules | None = None
    rolls: dict[Name, OtherRollRules] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if not (self.checks or self.saves or self.percentile or self.rolls):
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

    @property
    def reads_sheets(self) -> bool:
        return bool(self.checks or self.saves or self.percentile) or any(
            one.needs_an_actor for one in self.rolls.values()
        )

    def needs_no_input(self, key: str) -> bool:
        """A cost can set off a roll that needs no actor or number. An inherited preset may name one that is gone."""
        rules = self.rolls.get(key)
        return rules is not None and not rules.needs_an_actor and bool(rules.score or not rules.passes)

    def preset_for(self, cost: Cost) -> Preset | None:
        text = cost.ready_made or cost.text
        return next((one for one in self.cost_presets if one.text == text and one.is_meant_by(cost)), None)

    @cached_property
    def has_a_deck(self) -> bool:
        """As against a plain list of costs, which is shown whole."""
        return any(preset.for_ or preset.not_for or preset.weight for preset in self.cost_presets)

    def theme_of(self, name: str) -> str | None:
        return next((theme for theme, words in self.themes.items() if has_a_word(name, words)), None)

    @cached_property
    def with_costs_on_saves(self) -> "Rulebook":
        """And on d% rolls. Unless the rulebook names its margins, a near miss is within a tenth of the die."""
        sections = {name: getattr(self, name) for name in type(self).model_fields}
        for name, rules in {"saves": self.saves, "percentile": self.percentile}.items():
            if rules and not rules.costs:
                sections[name] = rules.but(costs=True, marginal=rules.marginal or (-rules.near, -1))
        return Rulebook.model_construct(**sections)

    @property
    def bars_costs_on_saves(self) -> bool:
        return any(rules and not rules.costs for rules in (self.saves, self.percentile))

    def clock_name(self, name: str) -> str:
        """One of its own clocks may be named by its key."""
        return own.name if (own := self.clocks.get(fold(name))) else name

    def roll(self, key: str) -> OtherRollRules:
        if not self.rolls:
            raise RulesError(f"the rulebook {self.name!r} has no roll tests", "NotInTheRulebook")
        return self.rolls[require("roll", key, self.rolls)]

    def section(self, kind: Kind, rules: _Rules | None) -> _Rules:
        """Return one of this book's sections, or refuse a kind of test that it lacks."""
        if rules is None:
            raise RulesError(f"the rulebook {self.name!r} has no {kind} tests", "NotInTheRulebook")
        return rules
