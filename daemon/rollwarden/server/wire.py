"""Every frame on the websocket. The JSON Schema and the module's types are generated from these models."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field, StringConstraints

from rollwarden_rules import Rulebook
from rollwarden_rules.names import Name
from rollwarden_rules.values import Flag, Text, Value

from ..table.call import Key
from ..table.commands import Command, Open
from ..table.luck import Luck
from ..table.recap import RecapLine
from ..table.refusals import Code
from ..table.shapes import View

PROTOCOL = 1

WorldId = Annotated[str, StringConstraints(pattern=r"^[^\x00-\x1f\x7f-\x9f]{1,200}$")]


class Greeting(Value):
    # A newer module must hear "update the daemon", not "unknown key".
    model_config = ConfigDict(extra="ignore")

    protocol: Annotated[int, Field(strict=True)]
    world: WorldId


class Pair(Greeting):
    """Spend a code on a token."""

    type: Literal["pair"]
    code: Key
    name: Text = ""
    """Whose browser this is, for `rollwarden browsers`."""


class Hello(Greeting):
    type: Literal["hello"]
    token: Key


class Posted(Value):
    """The card is in chat at this revision, and its damage has landed. There is no reply."""

    type: Literal["posted"]
    call: Key
    revision: Annotated[int, Field(strict=True, ge=1, le=2**53)]


class Request(Value):
    """What a paired browser asks for itself. A request is safe to repeat, so its reply is not kept."""

    id: Key


class Fetch(Request):
    """The cards of these calls. Unknown ones are left out."""

    type: Literal["fetch"]
    calls: Annotated[tuple[Key, ...], Field(max_length=50)]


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
    """Set the world's rulebook."""

    type: Literal["choose"]
    rulebook: Name


class History(Request):
    """A page of past calls, newest first."""

    type: Literal["history"]
    actor: Key | None = None
    before: Annotated[float, Field(allow_inf_nan=False)] | None = None
    after_call: Key | None = None
    """The last call of the previous page."""


class Recap(Request):
    """The latest evening, as the whole table may know it."""

    type: Literal["recap"]


class Stats(Request):
    type: Literal["stats"]
    public: Flag = True
    """Count only the rolls whose odds the whole table has seen."""


AnyRequest = Fetch | Repost | Preview | Choose | History | Recap | Stats
Incoming = Annotated[Pair | Hello | Posted | Command | AnyRequest, Field(discriminator="type")]


class Paired(Value):
    type: Literal["paired"] = "paired"
    token: str


class Shelved(Value):
    name: str
    title: str
    summary: str
    problem: str | None


class Rules(Value):
    """The world's rulebook, and the others to choose from."""

    chosen: str | None
    """Null until the GM has chosen; the default is played meanwhile."""
    book: Rulebook | None
    problem: str | None
    """Why there is no `book`."""
    shelf: list[Shelved]


class Welcome(Value):
    type: Literal["welcome"] = "welcome"
    version: str
    now: float
    origin: str | None
    rules: Rules


class RulesChanged(Value):
    type: Literal["rules"] = "rules"
    rules: Rules


class Heartbeat(Value):
    type: Literal["heartbeat"] = "heartbeat"
    now: float


class Done(Value):
    type: Literal["done"] = "done"
    id: str
    call: str | None = None


class Refused(Value):
    type: Literal["refused"] = "refused"
    id: str | None
    code: Code
    message: str


class Card(Value):
    type: Literal["card"] = "card"
    call: str
    revision: int
    """Counts changes of the table view alone."""
    post: bool
    create: bool
    table: View
    gm: View


class Found(Value):
    type: Literal["found"] = "found"
    id: str
    cards: list[Card]
    more: bool = False


class Previewed(Value):
    type: Literal["previewed"] = "previewed"
    id: str
    gm: View


class Recapped(Value):
    type: Literal["recapped"] = "recapped"
    id: str
    lines: list[RecapLine]


class Counted(Value):
    type: Literal["counted"] = "counted"
    id: str
    luck: list[Luck]


Reply = Done | Refused | Found | Previewed | Recapped | Counted
Outgoing = Annotated[Paired | Welcome | RulesChanged | Heartbeat | Card | Reply, Field(discriminator="type")]
