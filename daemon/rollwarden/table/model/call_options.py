"""A call as the call window, a link or a macro describes it: by keys, with no number from a sheet."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field
from pydantic.alias_generators import to_camel

from rollwarden_rules.costs import ClockName, Step
from rollwarden_rules.dice import Formula, Pool
from rollwarden_rules.names import Name
from rollwarden_rules.rulebook import Visibility
from rollwarden_rules.section import Advantage, Passes
from rollwarden_rules.terms import MOST_MODIFIERS
from rollwarden_rules.values import Bonus, Flag, Number, Text, Value

from .row import Key, as_list

MOST_ROWS = 200
MOST_PREPARED = 12
UNNAMED = "Situation"
"""The label of a bonus that was given with no reason."""

Floor = Literal[Visibility, "gm-mode"]
"""The last is as in the GM roll mode: private if it is called, and the GM's alone if it is rolled now."""

Names = Annotated[
    tuple[Name, ...],
    Field(max_length=50, fail_fast=True),
    BeforeValidator(as_list, json_schema_input_type=str | list[str] | None),
]


class Situation(Value):
    """A modifier that may be half filled in."""

    label: Text = ""
    bonus: Bonus = 0


class Side(Value):
    """What holds for one actor alone."""

    actor: Key
    key: Name | None = None
    """In a contest, what this side rolls."""
    bonus: Bonus = 0
    number: Number | None = None
    """A stand-in for a blank on the sheet, where no number is remembered."""
    typed: Number | None = None
    """The same, from the call window's own field. It also replaces a number that is remembered."""


class PreparedCost(Value):
    """A cost that may be blank, as the call window's spare line is. It has no gear, since that is one character's."""

    text: Text = ""
    damage: Formula | None = None
    condition: Key | None = None
    next: Step | None = None
    clock: ClockName | None = None
    ticks: Step | None = None

    @property
    def is_blank(self) -> bool:
        return not (self.text.strip() or self.damage or self.condition or self.next or self.clock)


PreparedCosts = Annotated[tuple[PreparedCost, ...], Field(max_length=MOST_PREPARED, fail_fast=True)]


class CallOptions(Value):
    """Its keys are the macro API's options, spelt as they are there."""

    model_config = ConfigDict(alias_generator=to_camel)

    test: Name | None = None
    key: Name | None = None
    opposed: Flag = Field(default=False, validation_alias="contest", serialization_alias="contest")
    traits: Names = ()
    against: Name | None = None
    difficulty: Name | None = None
    dice: Pool | None = None
    score: Number | None = None
    passes: Passes | None = None
    advantage: Advantage = 0
    skill: Names = ()
    skill_bonus: Bonus = 0
    modifiers: Annotated[tuple[Situation, ...], Field(max_length=MOST_MODIFIERS - 1, fail_fast=True)] = ()
    damage: Text | int | None = None
    on_success: Literal["half", "none"] = "half"
    damage_each: Flag = False
    condition: Key | None = None
    visibility: Visibility | None = None
    """Exactly who sees it. By default, it is as secret as the roll mode, the roll's nature and `at_least` ask."""
    at_least: Annotated[
        tuple[Floor, ...],
        Field(max_length=10, fail_fast=True),
        BeforeValidator(as_list, json_schema_input_type=Floor | list[Floor] | None),
    ] = ()
    """How secret the call was that this one is repeated or copied from."""
    hide_target: Flag | None = None
    note: Text = ""
    costs: PreparedCosts = ()
    sides: Annotated[tuple[Side, ...], Field(max_length=MOST_ROWS, fail_fast=True)] = ()

    def side(self, actor: str) -> Side:
        return next((side for side in self.sides if side.actor == actor), None) or Side(actor=actor)
