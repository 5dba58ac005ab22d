"""What a row's costs take from its actor's sheet, with no Apply. This is part of the database's format."""

from typing import Annotated

from pydantic import Field

from rollwarden_rules.values import Bonus, Number, Text, Value

_Names = Annotated[tuple[Text, ...], Field(max_length=250, fail_fast=True)]


class Toll(Value):
    damage: Annotated[int, Field(strict=True, ge=0, le=10**8)] = 0
    conditions: _Names = ()
    gear: _Names = ()
    """An item's uuid, once for each of it that is used up."""
    next: Bonus = 0
    """What an effect adds to the system's next roll."""


NO_TOLL = Toll.model_construct()


class TollMark(Toll):
    """What its marker says that a sheet has paid."""

    sequence: Number
    ran_out: _Names = ()
    """Gear of which there was none left to take."""


class TollOrder(Value):
    """The last toll that the scribe was told to bring a sheet in line with."""

    sequence: int
    toll: Toll
    found: Toll | None = None
    """What the sheet turned out to have instead, since it refused the change or has been restored."""
    waived: bool = False

    @property
    def on_the_sheet(self) -> Toll:
        return self.found or self.toll
