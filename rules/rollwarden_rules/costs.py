"""What a success may cost, and the clocks that a cost can tick."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from .dice import Formula
from .errors import RulesError
from .names import Name
from .values import IF_SET, Flag, Text, Value

USUAL_CLOCK_SIZE = 6
ClockName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
ClockSize = Annotated[int, Field(strict=True, ge=1, le=100)]
Step = Annotated[int, Field(strict=True, ge=-100, le=100)]
NextRoll = Literal["check", "save", "percentile", "system"]


class Price(Value):
    """What a rulebook and a GM may both say of a cost."""

    text: Text = ""
    damage: Formula | None = None
    condition: Annotated[Text | None, IF_SET] = None
    """The id of one of Foundry's."""
    debt: Annotated[Flag | None, IF_SET] = None
    """Whether its text stays owed until it is paid."""
    next: Annotated[Step | None, IF_SET] = None
    """A bonus, mostly below 0, on the character's next roll of the same kind."""
    gear: Annotated[Text | None, IF_SET] = None
    """One of this is used up: an item by its uuid, or in a rulebook a kind of item."""
    clock: Annotated[ClockName | None, IF_SET] = None
    ticks: Annotated[Step | None, IF_SET] = None
    """By default, 1."""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.ticks is not None and not self.clock:
            raise RulesError("`ticks` needs the name of a `clock`", "TicksWithNoClock")
        if not (self.text.strip() or self.damage is not None or self.does_something):
            raise RulesError("a cost needs text or damage, or a condition, a penalty, gear or a clock", "EmptyCost")
        return self

    @property
    def does_something(self) -> bool:
        return bool(self.damage not in (None, "0") or self.condition or self.next or self.gear or self.clock)


class Cost(Price):
    """The price of a success. The daemon fills in these last fields when the cost is named."""

    item: Annotated[Text | None, IF_SET] = None
    """The name of its gear."""
    next_on: Annotated[NextRoll | None, IF_SET] = None
    ready_made: Annotated[Flag | None, IF_SET] = None
    """Its words are a rulebook's, though they stay owed as a GM's own would."""


class Preset(Price):
    """A cost that the GM can give with one click."""

    roll: Annotated[Name | None, IF_SET] = None
    """One of the rulebook's rolls, which is made when the cost is taken."""

    @cached_property
    def cost(self) -> Cost:
        """Less its gear, which is only a kind until it meets a character's pack."""
        said = {name: getattr(self, name) for name in Price.model_fields if name != "gear"}
        return Cost.model_construct(**said, ready_made=self.debt or None)

    def is_meant_by(self, cost: Cost) -> bool:
        """A script may name a preset by its words, and leave out what it does to a clock, a roll or a pack."""
        same = (cost.text, cost.damage, cost.condition, cost.debt) == (
            self.text,
            self.damage,
            self.condition,
            self.debt,
        )
        return same and cost.next in (None, self.next) and cost.clock in (None, self.clock)


class ClockRules(Value):
    name: ClockName
    size: ClockSize = USUAL_CLOCK_SIZE
    roll: Name | None = None
    """One of the rulebook's rolls. When the clock is full it makes that, and starts again."""
    open: Flag = False
    """Players see it."""
