"""The shapes that the module knows how to draw. None of them names a kind of test or a ruling."""

import zlib
from enum import IntEnum
from typing import Any, Literal, NotRequired

from pydantic_core import to_json
from typing_extensions import TypedDict

from ..model.commands import SheetKey
from ..words import Words

Tone = Literal["good", "bad", "mixed", "none"]
FieldKind = Literal["text", "number", "choice", "tick", "ticks", "fixed"]
Style = Literal["main", "plain", "chip", "charge", "link", "entry"]
"""A `charge` is a cost that nobody can refuse.

An `entry` shows its fields in place where there is room. Any other control asks for its fields in a window."""


class Rank(IntEnum):
    """When a control or a note is in view."""

    ALWAYS = 1
    ROOMY = 2
    """Where its row has a card to itself."""
    FOLDED = 3
    """Once its row or card has been opened."""


ALWAYS, ROOMY, FOLDED = Rank


class Option(TypedDict):
    value: str | int | bool | None
    label: Words
    chosen: NotRequired[bool]


class FormField(TypedDict):
    name: str
    """Where its value goes, as a path such as `cost.text`. A blank one is left out."""
    kind: FieldKind
    source: NotRequired[Literal["actors", "talents", "switches", "conditions", "audiences", "gear"]]
    """Its options depend on who opens the form, and are listed then."""
    label: Words
    value: NotRequired[str | int | bool | None]
    options: NotRequired[list[Option]]
    suggests: NotRequired[Literal["costs", "clocks"]]
    """For a text, which of the desk's lists has what it is likely to be."""
    hint: NotRequired[Words]
    required: NotRequired[bool]
    edition: NotRequired[str]
    """When this changes, what was typed is no longer an answer, and is cleared."""
    keypad: NotRequired[bool]
    """The field takes only digits, and a sign between them."""
    folded: NotRequired[bool]
    """The field is seldom needed."""
    wanted: NotRequired[bool]
    """The cursor should go here."""


class Form(TypedDict):
    title: Words
    submit: Words
    fields: list[FormField]
    hint: NotRequired[Words]


class Caption(TypedDict):
    id: str
    label: Words
    token: NotRequired[str]


class Clicks(TypedDict):
    subject: SheetKey
    item: str | None
    message: str


class Action(TypedDict):
    """A control: the command that pressing it comes to, and what it asks for first."""

    key: NotRequired[str]
    """The control's name among those of its row or card, for as long as that means the same."""
    seen: NotRequired[int]
    """To be sent back with the key, so that an answer to one offer cannot take another."""
    to: NotRequired[list[str]]
    """In the table's view, whom it is for: users by id, whoever owns an actor by its uuid, or everyone by `*`."""
    do: str
    label: Words
    send: dict[str, Any]
    style: Style
    rank: Rank
    form: NotRequired[Form]
    group: NotRequired[Caption]
    selects: NotRequired[list[str]]
    """The control sends nothing, and selects these tokens."""
    clicks: NotRequired[Clicks]
    """The control stands for this click, for whoever is selected."""
    opens: NotRequired[str]
    """The control sends nothing, and shows or hides the controls that are `within` this drawer."""
    within: NotRequired[str]
    dismisses: NotRequired[bool]
    """The desk can press all of these at once."""
    debt: NotRequired[int]
    """The control also stands beside this debt of its row's, on the list of costs owed."""
    brief: NotRequired[Words]
    """Its label there."""
    beside: NotRequired[str]
    """The control also stands on this chat message."""
    tag: NotRequired[Words]
    """What a cost does."""
    ticked: NotRequired[bool]
    """The control is drawn as a tick-box."""
    repeats: NotRequired[bool]
    """The control may be pressed again at once."""
    sign: NotRequired[str]
    """What is drawn in place of the label."""


class Part(TypedDict):
    label: Words
    amount: Words


class Note(TypedDict):
    words: Words
    rank: Rank
    strong: NotRequired[Words]
    aside: NotRequired[Words]
    """What stands under the strong words."""
    pending: NotRequired[bool]
    """The words tell of something that has yet to happen."""


class Waiting(TypedDict):
    """Something that waits, on one of a card's rows."""

    row: int
    key: str
    """The key changes when there is something new to attend to."""
    to: list[str]
    """As a control's."""
    counts: bool
    """The thing waits on the one who is shown it, and holds someone up."""
    stirs: bool
    """A phone chimes for it."""
    notice: NotRequired[Words]


class Happening(TypedDict):
    at: float
    words: Words


class Debt(TypedDict):
    id: int
    words: Words
    why: Words
    until: NotRequired[float]
    """A debt that has been paid stays on the GM's list until this time."""


class RowWording(TypedDict):
    name: Words
    numbered: NotRequired[tuple[str, int]]
    """The name in two parts, so that cutting it short spares its number."""
    img: str
    figure: str
    """The icon that stands in where there is no picture."""
    token: str | None
    veiled: NotRequired[Words]
    """For the GM, where players see the card and not this row."""
    status: Words
    tone: Tone
    icon: NotRequired[str]
    remark: NotRequired[Words]
    """The status, where a die and an icon would not say it."""
    need: NotRequired[Words]
    target: NotRequired[Words]
    """The need, in brief."""
    total: NotRequired[int]
    """What is shown in place of the die, where bonuses are added to that and not to a target."""
    margin: NotRequired[Words]
    harm: NotRequired[Words]
    harm_state: NotRequired[Words]
    harm_brief: NotRequired[Words]
    """For a row that has one line, or nothing if its sheet is not to change."""
    landed: NotRequired[bool]
    sum: list[Part]
    notes: list[Note]
    debts: NotRequired[list[Debt]]
    story: NotRequired[list[Happening]]


class CardFrame(TypedDict):
    """What stands above and below a card's rows."""

    title: Words
    icon: str
    occasion: NotRequired[Words]
    who: NotRequired[Words]
    """For the GM, where a card is folded to one line."""
    secrecy: NotRequired[Words]
    notes: list[Words]
    tally: NotRequired[Words]
    damage: NotRequired[Words]
    condition: NotRequired[Words]
    story: NotRequired[list[Happening]]


def action(do: str, label: Words, send: dict[str, Any], style: Style, rank: Rank, seen: int | None = None) -> Action:
    control: Action = {"do": do, "label": label, "send": send, "style": style, "rank": rank}
    if seen is not None:
        control["seen"] = seen
    return control


def keyed(controls: list[Action]) -> list[Action]:
    for control in controls:
        control["key"] = f"{control['do']}{'…' * ('form' in control)} {zlib.crc32(to_json(control['send'])):x}"
    return controls


def with_form(control: Action, title: Words, submit: Words, *fields: FormField) -> Action:
    control["form"] = {"title": title, "submit": submit, "fields": list(fields)}
    return control


def grouped(id_: str, label: Words, controls: list[Action]) -> list[Action]:
    caption: Caption = {"id": id_, "label": label}
    for control in controls:
        control["group"] = caption
    return controls
