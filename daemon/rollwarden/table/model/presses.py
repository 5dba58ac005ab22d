"""Pressing a control, which is the same from Foundry and from a phone: it is named, and its fields are filled in."""

from typing import Annotated, Literal

from pydantic import Field

from rollwarden_rules.values import Value

from .commands import Index, SheetKey, Signed, Who
from .row import Key

Choice = str | bool | int | None
FormValues = Annotated[dict[Key, Choice | tuple[Choice, ...]], Field(max_length=2000)]
"""By each field's name. Words and numbers are as they were typed."""


class Where(Value):
    """Where a control is: on a call or one of its rows, under a roll, on a chat message, or else on the GM's desk."""

    call: Key | None = None
    row: Index | None = None
    who: Who = ()
    subject: SheetKey | None = None
    item: Key | None = None
    message: Key | None = None
    """These four are those of a click."""
    test: Annotated[str, Field(max_length=250)] | None = None
    """One that a GM can call for, as `KIND:KEY`."""


class Named(Value):
    at: Where
    control: Key
    selected: Who = ()
    """Actors that its form is to list first, if this user may name them."""


class Pressing(Named):
    seen: Index | None = None
    values: FormValues = Field(default_factory=dict)


class Press(Signed, Pressing):
    """The command of a control that this user is offered."""

    type: Literal["press"]


class OpenForm(Signed, Named):
    """A control's form, with all that this user may choose in it. It changes nothing."""

    type: Literal["form"]
