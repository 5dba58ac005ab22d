"""What a bridge or a script is sent."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rollwarden_rules import Rulebook, Throw
from rollwarden_rules.values import IF_SET, Value

from ...app.identity import Campaign
from ...store.replies import ClockCount
from ...table.refusals import Code
from ...table.reports.dice_chart import Chart
from ...table.reports.dice_statistics import Luck
from ...table.reports.recap import Account, JournalEntry
from ...table.sheets.mapping import Mapping, MappingLine
from ...table.sheets.messages import MessageButton
from ...table.views.call_form import CallForm
from ...table.views.clocks import ClockView
from ...table.views.desk import Desk
from ...table.views.drawing import Form, Option
from ...table.views.handout import Handout
from ...table.views.shapes import View
from ...table.words import Words
from ..seats.desk_page import SeatsPage


class Paired(Value):
    type: Literal["paired"] = "paired"
    token: str


class NextStamp(Value):
    """Put this in the world's setting, and then send `stamped`."""

    type: Literal["stamp"] = "stamp"
    stamp: str


class Question(Value):
    """In place of `welcome`, which follows once the world shows the right stamp."""

    type: Literal["question"] = "question"
    campaigns: list[Campaign]
    """The record that it is asked about, and then the others that its pairing opens."""


class Notice(Value):
    """Something that the GM should know, and did not ask about."""

    type: Literal["notice"] = "notice"
    message: str
    words: Words


class Alert(Value):
    """Something that the GM must put right."""

    words: Words
    light: Words | None = None
    """What the light says meanwhile."""
    cause: Words | None = None
    """What stands under the light."""
    stops: bool = False


class ListedRulebook(Value):
    name: str
    title: str
    summary: str
    problem: str | None
    chosen: bool
    label: Words
    words: Words
    """Its summary, or its problem."""


class Rules(Value):
    """The world's rulebook, and the others to choose from."""

    chosen: str | None
    """Null until the GM has chosen; the default is played meanwhile."""
    real_dice: bool
    alerts: list[Alert]
    book: Rulebook | None
    problem: str | None
    """Why nothing can be rolled: the rulebook or the sheet file is broken."""
    warnings: list[str]
    """Where the rulebook and the sheet do not agree."""
    handout: Handout | None
    """Null until the connection has described its Foundry."""
    rulebooks: Annotated[list[ListedRulebook], Field(alias="shelf")]


class Trouble(Value):
    """What the host must put right."""

    stops: Literal["play", "backups"]
    cause: str
    alert: Alert


class Welcome(Value):
    type: Literal["welcome"] = "welcome"
    version: str
    now: float
    origin: str | None
    pair_command: str
    """What to run on the daemon's computer to pair another browser with this world."""
    rules: Rules
    campaigns: list[Campaign]
    """For a Foundry: its own record, and then the others that its pairing opens."""
    trouble: Trouble | None


class RulesChanged(Value):
    type: Literal["rules"] = "rules"
    rules: Rules


class DeskChanged(Value):
    """A Foundry is sent this after its `rules`, and whenever the ledger or a clock changes."""

    type: Literal["desk"] = "desk"
    desk: Desk
    open_clocks: list[ClockView]
    """As players may know them."""


class Heartbeat(Value):
    type: Literal["heartbeat"] = "heartbeat"
    now: float
    trouble: Trouble | None
    seated: list[str]
    """The users who have their seats open."""
    older_until: float
    """A call that was last touched by then has waited since before this evening."""


class Done(Value):
    type: Literal["done"] = "done"
    id: str
    call: str | None = None
    words: Words | None = None
    """What to tell whoever clicked, if anything."""
    thrown: Throw | None = None
    """The throw that a click for one actor came to, if it has fallen and the clicker may see it."""
    clock: Annotated[ClockCount | None, IF_SET] = None


class Refused(Value):
    type: Literal["refused"] = "refused"
    id: str | None
    code: Code
    message: str
    words: Words | None
    """The same for whoever clicked, with nothing in it that they may not know."""
    alert: Alert | None = None
    """If it keeps a browser out."""


class Card(Value):
    type: Literal["card"] = "card"
    call: str
    revision: int
    """Counts changes of the table view, and of the damage applied."""
    post: bool
    create: bool
    restored: bool
    """The card has been in chat before, so what it says is no news."""
    quiet: bool
    """The change came while no GM had Foundry open, so the card is posted with no dice or notices."""
    table: View
    gm: View


class Compared(Value):
    type: Literal["compared"] = "compared"
    id: str
    frozen: list[str]
    """The cards that are newer than the record, or that it lacks."""


class Watched(Value):
    type: Literal["watched"] = "watched"
    id: str
    actors: list[str]
    messages: list[str]
    cards: list[str]
    """The bridge answers with the `presence` of these."""


class FormShown(Value):
    type: Literal["form"] = "form"
    id: str
    form: Form


class Found(Value):
    type: Literal["found"] = "found"
    id: str
    cards: list[Card]
    more: bool = False
    cast: list[str]
    """If it was asked for, everyone who has rolled, by the name that they go by now."""


class Prepared(Value):
    """What to open the call window with."""

    type: Literal["prepared"] = "prepared"
    id: str
    terms: dict[str, Any]
    who: list[str] | None = None
    party: bool = False


class Spotted(Value):
    type: Literal["spotted"] = "spotted"
    id: str
    buttons: dict[str, MessageButton | None]
    """By each message's id."""
    tests: list[str]


class Drafted(Value):
    type: Literal["drafted"] = "drafted"
    id: str
    form: CallForm


class Surveyed(Value):
    type: Literal["surveyed"] = "surveyed"
    id: str
    lines: list[MappingLine]
    uses: list[Option]
    preset: str | None
    """The name of the game system, if it has a preset."""


class Mapped(Value):
    type: Literal["mapped"] = "mapped"
    id: str
    mapping: Mapping


class Evening(Value):
    key: str
    at: float
    calls: int
    chosen: bool


class Recapped(Value):
    type: Literal["recapped"] = "recapped"
    id: str
    evenings: list[Evening]
    evening: str | None
    account: Account
    entry: JournalEntry | None


class Counted(Value):
    type: Literal["counted"] = "counted"
    id: str
    public: bool
    luck: list[Luck]
    charts: list[Chart]


class SeatsShown(Value):
    type: Literal["seats"] = "seats"
    id: str
    page: SeatsPage


Reply = (
    Done
    | Refused
    | Compared
    | Found
    | Watched
    | FormShown
    | Prepared
    | Spotted
    | Drafted
    | Surveyed
    | Mapped
    | Recapped
    | Counted
    | SeatsShown
)
Outgoing = Annotated[
    Paired | NextStamp | Question | Welcome | RulesChanged | DeskChanged | Heartbeat | Notice | Card | Reply,
    Field(discriminator="type"),
]
