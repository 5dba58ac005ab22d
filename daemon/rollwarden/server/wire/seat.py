"""The frames of a seat's own socket. They are for its page, and may change in any release."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from rollwarden_rules.values import Text, Value

from ...app.seating import Press, Screen, Where
from ...table.model.row import Key
from ...table.refusals import Code
from ...table.seats.shapes import SeatCall, SeatCard
from ...table.words import Words


class Sit(Value):
    """The first frame. A token that is not yet known takes the seat that the link's code was made for."""

    type: Literal["sit"]
    code: Text
    token: Annotated[str, StringConstraints(min_length=32, max_length=200)]


class LookAt(Value):
    type: Literal["look"]
    id: Key
    at: Where


FromSeat = Annotated[Sit | LookAt | Press, Field(discriminator="type")]


class ScreenShown(Value):
    """It replaces all that the seat was showing."""

    type: Literal["screen"] = "screen"
    version: str
    now: float
    screen: Screen


class CallShown(Value):
    type: Literal["call"] = "call"
    call: str
    shown: SeatCall | None
    """Null once this user may no longer see it."""


class Beat(Value):
    type: Literal["beat"] = "beat"
    now: float


class Answered(Value):
    type: Literal["answered"] = "answered"
    id: str | None
    """Null for a frame that could not be read, or when the seat is turned away."""
    code: Code | None = None
    words: Words | None = None
    call: str | None = None
    card: SeatCard | None = None


ToSeat = Annotated[ScreenShown | CallShown | Beat | Answered, Field(discriminator="type")]
