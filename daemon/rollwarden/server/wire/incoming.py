"""What a bridge or a script may send. The commands are in `table/model/commands.py`."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints

from rollwarden_rules.names import Name
from rollwarden_rules.values import Flag, Text, Value

from ...table.model.call_options import MOST_ROWS, CallOptions
from ...table.model.commands import Command, Who
from ...table.model.facts import Facts, Label, Mark, MessageFacts, Mode, Users
from ...table.model.presses import FormValues, OpenForm, Press
from ...table.model.roster import Roster
from ...table.model.row import Key
from ...table.sheets.mapping import MOST_NUMBERS, FoundNumber, Mapping, MappingLine
from ...table.views.drawing import FieldKind

PROTOCOL = 1

WorldId = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f-\x9f]{1,200}$")]
FieldName = Annotated[str, StringConstraints(pattern=r"^((sides|modifiers|costs)\.[0-9]{1,3}\.)?[A-Za-z]{1,30}$")]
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
    post_failed: Annotated[Flag, Field(alias="parked")] = False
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
    language: Label = ""
    """The GM's, which the campaign's page is written in."""
    system: Name
    mapping: Mapping = Field(default_factory=Mapping)


class Compare(Request):
    """A bridge that has just got in says which cards are in chat, since either side may have been restored."""

    type: Literal["compare"]
    revisions: Annotated[dict[Key, Revision], Field(max_length=5000)]
    whispers: Annotated[dict[Key, Users], Field(max_length=5000)] = Field(default_factory=dict)
    """Whom the cards of an earlier format are whispered to, since their records did not say."""


class Watch(Request):
    """What a bridge that has just got in is to report, besides the players' characters."""

    type: Literal["watch"]


class Report(Request):
    """A change in Foundry that decisions must follow. A bridge says it once, and again only when it next arrives."""


class Presence(Report):
    """Whether each of these cards is in chat now. One that is not leaves the players' seats, unless it waits."""

    type: Literal["presence"]
    in_chat: Annotated[dict[Key, Flag], Field(max_length=5000)]


class Draft(Request):
    """The call window's form, for terms that are still being filled in."""

    type: Literal["draft"]
    who: Who
    party: Flag = False
    terms: CallOptions
    kinds: Annotated[dict[FieldName, FieldKind], Field(max_length=2000)] = Field(default_factory=dict)
    values: FormValues = Field(default_factory=dict)
    """The last form's fields, and what is in them now. They are laid over the terms."""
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


class Choose(Request):
    """Set the world's rulebook, or whether players may enter their own real dice."""

    type: Literal["choose"]
    rulebook: Name | None = None
    real_dice: Flag | None = None


class Spot(Request):
    """Which of these chat messages are tests, and which get the GM's button. Nothing is stored."""

    type: Literal["spot"]
    messages: Annotated[tuple[MessageFacts, ...], Field(max_length=50, fail_fast=True)]


class History(Request):
    """A page of past calls, newest first."""

    type: Literal["history"]
    actor: Key | None = None
    text: Text = ""
    who: Label = ""
    """In place of `actor`, everyone who now goes by this name."""
    names: Names = Field(default_factory=dict)
    """What Foundry now calls actors and conditions, by uuid and by id. Each word of `text` may match one of these."""
    language: Label = "en"
    """The one that `text` is in."""
    with_cast: Flag = False
    before: Annotated[float, Field(allow_inf_nan=False)] | None = None
    after_call: Key | None = None
    """The last call of the previous page."""


class Recap(Request):
    """An evening, by default the latest, as the whole table may know it."""

    type: Literal["recap"]
    choices: Annotated[dict[Key, Flag], Field(max_length=10_000)] = Field(default_factory=dict)
    """Whether the GM wants each of these calls kept."""
    in_chat: Annotated[frozenset[Key], Field(max_length=10_000)] | None = None
    """The calls that still have cards. The rest are left out, unless they are chosen."""
    evening: Key | None = None
    secrets: Flag = False
    plain_rolls: Flag = True
    """Tell also of the calls in which there was no bargain."""


class Stats(Request):
    type: Literal["stats"]
    public: Flag = True
    """Count only the rolls whose odds the whole table has seen."""


class SyncSheet(Report):
    """Actors, a chat message or the scene. A bridge sends each that it watches when it arrives and when it changes."""

    type: Literal["sheet"]
    facts: Facts


class Rolled(Report):
    """The system has just posted this message, whose roll may be one that a penalty was waiting for."""

    type: Literal["rolled"]
    facts: Facts


class SyncRoster(Report):
    """The users and what they own, sent like the sheets."""

    type: Literal["roster"]
    roster: Roster


class Seats(Request):
    """The desk's page of seats, perhaps after making a link or revoking a seat."""

    type: Literal["seats"]
    address: Text
    """The daemon's, as this browser dialled it."""
    invite: Key | None = None
    """The user to make a link for."""
    revoke: Revision | None = None
    let_in: Flag | None = None
    """Open this world's seats to the home network, or close them."""
    code: Key | None = None
    """That of the link which the page is showing."""
    via: Text | None = None
    """Which of the page's addresses the link is to use."""


AnyRequest = (
    Describe
    | Compare
    | Watch
    | Presence
    | Draft
    | ReadLink
    | LastCall
    | Survey
    | Map
    | Fetch
    | Repost
    | Choose
    | Spot
    | History
    | Recap
    | Stats
    | SyncSheet
    | Rolled
    | SyncRoster
    | Seats
)
Incoming = Annotated[
    Pair | Hello | Posted | Stamped | Claim | Command | Press | OpenForm | AnyRequest, Field(discriminator="type")
]
