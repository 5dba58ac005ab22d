"""What a success may cost, and the clocks that a cost can tick."""

from collections.abc import Set
from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from .dice import Formula
from .errors import RulesError
from .names import Name, fold
from .values import IF_SET, Flag, Text, Value

USUAL_CLOCK_SIZE = 6
ClockName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=60)]
ClockSize = Annotated[int, Field(strict=True, ge=1, le=100)]
Step = Annotated[int, Field(strict=True, ge=-100, le=100)]
NextRoll = Literal["check", "save", "percentile", "system"]
Weight = Literal["minor", "serious"]
Tags = Annotated[tuple[Name, ...], Field(max_length=50), IF_SET]

ITEM = "{item}"
"""In a preset's words, it stands for the name of the item that was dealt with it."""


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
    def ticks_made(self) -> int:
        return 1 if self.ticks is None else self.ticks

    @property
    def does_something(self) -> bool:
        return bool(self.damage not in (None, "0") or self.condition or self.next or self.gear or self.clock)


class Cost(Price):
    """The price of a success. The daemon fills in these last fields when the cost is named."""

    item: Annotated[Text | None, IF_SET] = None
    """The name of its gear, or of an item that its words speak of."""
    next_on: Annotated[NextRoll | None, IF_SET] = None
    ready_made: Annotated[Text | None, IF_SET] = None
    """The rulebook's own words, where they stay owed as a GM's would, or have had an item put into them."""


class Preset(Price):
    """A cost that the GM can give with one click: one card of the deck."""

    roll: Annotated[Name | None, IF_SET] = None
    """One of the rulebook's rolls, which is made when the cost is taken."""
    for_: Annotated[Tags, Field(validation_alias="for", serialization_alias="for")] = ()
    """The kinds, keys and themes of the rolls that it fits. By default, it fits all."""
    not_for: Tags = ()
    weight: Annotated[Weight | None, IF_SET] = None
    names: Annotated[Name | None, IF_SET] = None
    """A kind of gear that its words speak of, and that is not used up."""

    @model_validator(mode="after")
    def _has_an_item_to_name(self) -> Self:
        if ITEM in self.text and not self.kind_of_gear:
            raise RulesError(f"its text has {ITEM}, so it needs `gear` or `names` to say what kind of item")
        return self

    @property
    def kind_of_gear(self) -> str | None:
        return fold(self.gear) if self.gear else self.names

    def fits(self, tags: Set[str]) -> bool:
        return tags.isdisjoint(self.not_for) and not (self.for_ and tags.isdisjoint(self.for_))

    def as_a_cost(self, item: str | None = None, uuid: str | None = None) -> Cost:
        """Its gear is only a kind, until it meets an item in a character's pack."""
        said = {name: getattr(self, name) for name in Price.model_fields}
        said |= {"text": self.text.replace(ITEM, item or "")[:1000], "gear": uuid, "item": item}
        return Cost.model_construct(**said, ready_made=self.text if self.debt or ITEM in self.text else None)

    def is_meant_by(self, cost: Cost) -> bool:
        """A script may name a preset by its words, and leave out what it does to a clock, a roll or a pack."""
        said = (cost.ready_made or cost.text, cost.damage, cost.condition, cost.debt)
        is_alike = said == (self.text, self.damage, self.condition, self.debt) and cost.clock in (None, self.clock)
        return is_alike and (bool(cost.item) or ITEM not in self.text)


class ClockRules(Value):
    name: ClockName
    size: ClockSize = USUAL_CLOCK_SIZE
    roll: Name | None = None
    """One of the rulebook's rolls. When the clock is full it makes that, and starts again."""
    open: Flag = False
    """Players see it."""
