"""Every frame on the websocket. The JSON Schema and the module's types are generated from these models."""

from typing import Annotated, Any, Literal

from pydantic import ConfigDict, Field, StringConstraints

from rollwarden_rules import Rulebook, Throw
from rollwarden_rules.names import Name
from rollwarden_rules.values import Flag, Text, Value

from ..identity import Campaign
from ..table.model.call_options import MOST_ROWS, CallOptions
from ..table.model.commands import Command, Open, Who
from ..table.model.facts import Facts, Label, Mark, MessageFacts, Mode
from ..table.model.row import Key
from ..table.refusals import Code
from ..table.reports.dice_chart import Chart
from ..table.reports.dice_statistics import Luck
from ..table.reports.recap import Account
from ..table.sheets.mapping import MOST_NUMBERS, FoundNumber, Mapping, MappingLine
from ..table.views.call_form import CallForm
from ..table.views.drawing import Action, Option
from ..table.views.handout import Handout
from ..table.views.shapes import View
from ..table.words import Words

PROTOCOL = 1

WorldId = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f-\x9f]{1,200}$")]
Keys = Annotated[tuple[Key, ...], Field(max_length=5000, fail_fast=True)]
Stamp = Annotated[str, StringConstraints(max_length=200)]
Revision = Annotated[int, Field(strict=True, ge=1, le=2**53)]
Traces = Annotated[tuple[Key, ...], Field(max_length=250, fail_fast=True)]


class Greeting(Value):
    # A newer module must hear "update the daemon", not "unknown key".
    model_config = ConfigDict(extra="ignore")

    protocol: Annotated[int, Field(strict=True)]
    world: WorldId
    stamp: Stamp | None = None
    """Only a Foundry sends it. It is blank where the world has none."""
    traces: Traces | None = None
    """The seals that 0.2.0 left in the world."""


class Pair(Greeting):
    """Spend a code on a token."""

    type: Literal["pair"]
    code: Key
    name: Text = ""
    """Whose browser this is, for `rollwarden browsers`."""


class Hello(Greeting):
    type: Literal["hello"]
    token: Key
    can_stamp: Flag = True
    """False from a GM who may not change the world's settings."""


class Posted(Value):
    """The card is in chat at this revision, and its damage has landed. There is no reply."""

    type: Literal["posted"]
    call: Key
    revision: Revision
    parked: Flag = False
    """Foundry would not take the card. It comes again at its next change, or with the next connection."""
    marks: Annotated[tuple[Mark, ...], Field(max_length=MOST_ROWS, fail_fast=True)] | None = None
    """What the sheets now say, if the call has ever changed one."""


class Stamped(Value):
    """The world's stamp has changed, or Foundry would not change it. There is no reply."""

    type: Literal["stamped"]
    stamp: Stamp
    can_stamp: Flag = True


class Claim(Value):
    """The GM's answer to "which campaign is this?". The daemon replies with a `stamp`."""

    type: Literal["claim"]
    record: WorldId | None
    """Null for a copy, which gets a new one."""
    stamp: Stamp
    """The one that the world held. If it has another by now, the answer counts for nothing."""


class Request(Value):
    """What a paired browser asks for itself. A request is safe to repeat, so its reply is not kept."""

    id: Key


class Describe(Request):
    """A bridge says what its Foundry runs, and is sent `rules` again, now with what to read off the sheets."""

    type: Literal["describe"]
    version: Label = ""
    """The module's."""
    system: Name
    mapping: Mapping = Field(default_factory=Mapping)
    conditions: Keys | None = None
    """The ids of its conditions."""


class Compare(Request):
    """A bridge that has just got in says which cards are in chat, since either side may have been restored."""

    type: Literal["compare"]
    revisions: Annotated[dict[Key, Revision], Field(max_length=5000)]


class Draft(Request):
    """The call window's form, for terms that are still being filled in."""

    type: Literal["draft"]
    who: Who
    party: Flag = False
    terms: CallOptions
    pick: Text | None = None
    """The menu's option that was just chosen."""
    mode: Mode = "public"
    facts: Facts


Names = Annotated[dict[Key, Label], Field(max_length=5000)]


class ReadLink(Request):
    """The options in a link."""

    type: Literal["link"]
    text: Annotated[str, StringConstraints(max_length=20_000)]


class LastCall(Request):
    """The options of the last call that a GM made, to repeat it."""

    type: Literal["last_call"]
    user: Key


class Survey(Request):
    """The mapping window's lines, for the numbers that a world's actors have."""

    type: Literal["survey"]
    numbers: Annotated[tuple[FoundNumber, ...], Field(max_length=MOST_NUMBERS, fail_fast=True)]


class Map(Request):
    """The mapping that the window's lines amount to. The module keeps it in a world setting."""

    type: Literal["map"]
    lines: Annotated[tuple[MappingLine, ...], Field(max_length=MOST_NUMBERS, fail_fast=True)]


class Fetch(Request):
    """The cards of these calls. Unknown ones are left out, and if the reply has `more`, so are all after its last."""

    type: Literal["fetch"]
    calls: Annotated[tuple[Key, ...], Field(max_length=50, fail_fast=True)]


class Repost(Request):
    """Deliver a card again, as when its message was tampered with."""

    type: Literal["repost"]
    call: Key
    restore: Flag = False
    """Create the message even if it was deleted."""


class Preview(Request):
    """The odds and needs of a call that has not been made."""

    type: Literal["preview"]
    open: Open


class Choose(Request):
    """Set the world's rulebook, or whether players may enter their own real dice."""

    type: Literal["choose"]
    rulebook: Name | None = None
    real_dice: Flag | None = None


class Spot(Request):
    """Which of these chat messages are players' near misses. Nothing is stored."""

    type: Literal["spot"]
    messages: Annotated[tuple[MessageFacts, ...], Field(max_length=50, fail_fast=True)]


class History(Request):
    """A page of past calls, newest first."""

    type: Literal["history"]
    actor: Key | None = None
    actors: Keys = ()
    """Any of these, in place of `actor`."""
    text: Text = ""
    named: Keys = ()
    """The actors whose present names have `text` in them."""
    who: Label = ""
    """In place of `actors`, everyone who now goes by this name."""
    names: Names = Field(default_factory=dict)
    """What Foundry now calls actors and conditions, by uuid and by id. Each word of `text` may match one of these."""
    before: Annotated[float, Field(allow_inf_nan=False)] | None = None
    after_call: Key | None = None
    """The last call of the previous page."""


class Cast(Request):
    """Everyone who has rolled."""

    type: Literal["cast"]
    names: Names = Field(default_factory=dict)


class Recap(Request):
    """An evening, by default the latest, as the whole table may know it."""

    type: Literal["recap"]
    choices: Annotated[dict[Key, Flag], Field(max_length=10_000)] = Field(default_factory=dict)
    """Whether the GM wants each of these calls kept."""
    in_chat: Annotated[frozenset[Key], Field(max_length=10_000)] | None = None
    """The calls that still have cards. The rest are left out, unless they are chosen."""
    evening: Key | None = None
    secrets: Flag = False
    leave_out: Keys = ()


class Stats(Request):
    type: Literal["stats"]
    public: Flag = True
    """Count only the rolls whose odds the whole table has seen."""


AnyRequest = (
    Describe
    | Compare
    | Draft
    | ReadLink
    | LastCall
    | Survey
    | Map
    | Fetch
    | Repost
    | Preview
    | Choose
    | Spot
    | History
    | Cast
    | Recap
    | Stats
)
Incoming = Annotated[Pair | Hello | Posted | Stamped | Claim | Command | AnyRequest, Field(discriminator="type")]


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


class ListedRulebook(Value):
    name: str
    title: str
    summary: str
    problem: str | None


class Rules(Value):
    """The world's rulebook, and the others to choose from."""

    chosen: str | None
    """Null until the GM has chosen; the default is played meanwhile."""
    real_dice: bool
    outdated: Words | None
    """Which to update, if the module and the daemon are of different releases."""
    book: Rulebook | None
    problem: str | None
    """Why nothing can be rolled: the rulebook or the sheet file is broken."""
    warnings: list[str]
    """Where the rulebook and the sheet do not agree."""
    handout: Handout | None
    """Null until the connection has described its Foundry."""
    desk: dict[str, list[Action]]
    """The controls that belong to no call."""
    rulebooks: Annotated[list[ListedRulebook], Field(alias="shelf")]


class Trouble(Value):
    """What the host must put right."""

    stops: Literal["play", "backups"]
    cause: str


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


class Heartbeat(Value):
    type: Literal["heartbeat"] = "heartbeat"
    now: float
    trouble: Trouble | None


class Done(Value):
    type: Literal["done"] = "done"
    id: str
    call: str | None = None
    words: Words | None = None
    """What to tell whoever clicked, if anything."""
    thrown: Throw | None = None
    """The throw that a click for one actor came to, if it has fallen and the clicker may see it."""


class Refused(Value):
    type: Literal["refused"] = "refused"
    id: str | None
    code: Code
    message: str
    words: Words | None
    """The same for whoever clicked, with nothing in it that they may not know."""


class Card(Value):
    type: Literal["card"] = "card"
    call: str
    revision: int
    """Counts changes of the table view, and of the damage applied."""
    post: bool
    create: bool
    restored: bool
    """It has been in chat before, so what it says is no news."""
    table: View
    gm: View


class Compared(Value):
    type: Literal["compared"] = "compared"
    id: str
    frozen: list[str]
    """The cards that are newer than the record, or that it lacks."""


class Found(Value):
    type: Literal["found"] = "found"
    id: str
    cards: list[Card]
    more: bool = False


class Previewed(Value):
    type: Literal["previewed"] = "previewed"
    id: str
    gm: View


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
    labels: dict[str, Words | None]
    """What each message's button says, by its id."""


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


class Listed(Value):
    type: Literal["listed"] = "listed"
    id: str
    names: dict[str, str]
    """By uuid: the one in the request, or else the latest that each rolled under."""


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


class Counted(Value):
    type: Literal["counted"] = "counted"
    id: str
    luck: list[Luck]
    charts: list[Chart]


Reply = (
    Done
    | Refused
    | Compared
    | Found
    | Previewed
    | Prepared
    | Spotted
    | Drafted
    | Surveyed
    | Mapped
    | Listed
    | Recapped
    | Counted
)
Outgoing = Annotated[
    Paired | NextStamp | Question | Welcome | RulesChanged | Heartbeat | Notice | Card | Reply,
    Field(discriminator="type"),
]
