"""The frames of a seat's own socket. They are for its page, and may change in any release."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from rollwarden_rules.values import Text, Value

from ...app.screens import Panel, Parts, Turned
from ...table.model.presses import Named, Pressing, Where
from ...table.model.row import Key
from ...table.refusals import Code
from ...table.views.drawing import Form
from ...table.words import Words


class Sit(Value):
    """The first frame. A token that is not yet known takes the seat that the link's code was made for."""

    type: Literal["sit"]
    code: Text
    token: Annotated[str, StringConstraints(min_length=32, max_length=200)]
    turned: Turned = Field(default_factory=Turned)


class LookAt(Value):
    type: Literal["look"]
    id: Key
    at: Where


class Turn(Value):
    type: Literal["turn"]
    id: Key
    turned: Turned


class OpenFormOnSeat(Named):
    type: Literal["form"]
    id: Key


class Tap(Pressing):
    type: Literal["press"]
    id: Key
    """The same id always gets the same reply."""
    clicked_at: Annotated[float, Field(strict=True, allow_inf_nan=False)]


FromSeat = Annotated[Sit | LookAt | Turn | OpenFormOnSeat | Tap, Field(discriminator="type")]


class ScreenShown(Value):
    """The first of a connection is whole. Each later one has only the parts that have changed."""

    type: Literal["screen"] = "screen"
    version: str
    now: float
    parts: Parts


class Beat(Value):
    type: Literal["beat"] = "beat"
    now: float


class Replied(Value):
    type: Literal["replied"] = "replied"
    id: str | None
    """Null for a frame that could not be read, or when the seat is turned away."""
    code: Code | None = None
    words: Words | None = None
    call: str | None = None
    panel: Panel | None = None
    form: Form | None = None


ToSeat = Annotated[ScreenShown | Beat | Replied, Field(discriminator="type")]
