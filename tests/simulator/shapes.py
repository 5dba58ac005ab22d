"""What the driver says to the rest of the simulator. None of it depends on how the module and the daemon talk.

A call goes by a name that is the same in every replay, and words are in English. `via` is "click" or "tap".
"""

from collections.abc import Callable
from typing import NamedTuple


class Field(NamedTuple):
    name: str
    kind: str
    """One of text, number, tick, choice and ticks."""
    options: tuple = ()
    required: bool = False
    hint: str = ""


class Control(NamedTuple):
    call: str | None
    """None on the desk."""
    row: int | None
    do: str
    label: str
    kind: str
    """Finer than `do`, and free of names and numbers."""
    about: str
    """The clock that it is for, if any."""
    has_a_form: bool
    fields: Callable
    """It opens the form, and gives its fields."""
    handle: object
    """For the driver alone."""


class Reply(NamedTuple):
    refusal: str | None = None
    words: str = ""
    do: str | None = None
    """That of the control that was pressed, if one was."""
    is_translated: bool = True


class Button(NamedTuple):
    """One of the call window's. Its terms are the options of the macro API."""

    kind: str
    """One of call, roll, blind and link."""
    terms: dict
    who: tuple
    party: bool
    link: str | None


class Window(NamedTuple):
    buttons: list
    typed: dict
    """Those of the GM's answers for which it had a field."""


class Row(NamedTuple):
    index: int
    name: str
    status: str
    tone: str
    need: str
    die: int | None
    notes: tuple


class Card(NamedTuple):
    """As one user is drawn it."""

    call: str
    title: str
    occasion: str
    rows: tuple


class RowRecord(NamedTuple):
    line: Row
    actor: str
    test: str
    state: str
    result: str | None
    die: int | None
    """Its line may show a total instead."""
    target: int | None
    helpers_to_roll: int
    needs: tuple
    lacks_the_skill: bool
    unasked: bool
    """Nobody has asked for its die."""
    question: str | None
    """An open offer or request."""
    offer_is_held: bool
    """The GM is told that its player cannot see the offer."""
    prompts: bool
    """It wants a word on its result from the GM."""
    costs: tuple
    owed: tuple
    paid: tuple
    due: tuple
    applied: tuple
    harm_waits: bool
    cost_damage: tuple
    costs_are_held: bool
    toll_missed: dict | None
    """What its sheet has paid, if that is known not to be what its costs say."""
    kind: str
    dice: str | None
    penalties: tuple
    """The bonuses of those that it suffers."""
    hand: tuple
    """The keys of the costs that it has been dealt."""
    log: tuple


class Record(NamedTuple):
    """A call as the GM has it."""

    call: str
    title: str
    visibility: str
    note: str
    contest: bool
    held: bool
    """The GM has only looked at its costs."""
    damage: dict | None
    damage_total: int | None
    condition: str | None
    rows: tuple
    log: tuple


class Ledger(NamedTuple):
    bonuses: dict
    numbers: dict
    debts: dict
    calls_set_off: int
    laps: int
    clocks: dict
    penalties: dict
    """How many wait, by actor, kind of roll and bonus."""


class Tick(NamedTuple):
    """Whatever is done to a clock."""

    at: float
    name: str
    by: int
    size: int | None = None
    resets: bool = False
    removes: bool = False


class Broken(NamedTuple):
    promise: str
    how: str
    """Failures that agree in this too are taken for one fault."""
    detail: str
    call: str | None = None
