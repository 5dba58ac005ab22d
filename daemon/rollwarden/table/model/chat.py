"""A card as it stands in chat, which a bridge reports when that is later than the daemon's own."""

from typing import Annotated

from pydantic import ConfigDict, Field

from rollwarden_rules import Cost, Modifier
from rollwarden_rules.section import Advantage
from rollwarden_rules.values import Number, Value

from .call import ContestVerdict, Damage
from .call_options import MOST_ROWS
from .log import Result
from .row import Key


class _FromChat(Value):
    """A part of the table's view. The rest of it is passed over."""

    model_config = ConfigDict(extra="ignore")


class ChatTerms(_FromChat):
    target: int | None = None
    modifiers: tuple[Modifier, ...] | None = None


class ChatOutcome(ChatTerms):
    die: int
    faces: tuple[int, ...] = ()
    degree: str | None = None


class ChatQuestion(_FromChat):
    offer: bool
    cost: Cost | None = None


class ChatHarm(_FromChat):
    due: int


class ChatRow(_FromChat):
    index: Number | None = None
    """In a card of format 1, a row's place is its index."""
    state: str
    label: str
    result: Result | None = None
    outcome: ChatOutcome | None = None
    terms: ChatTerms | None = None
    advantage: Advantage = 0
    words: str = ""
    cost: Cost | None = None
    owed: bool = False
    paid: bool = False
    question: ChatQuestion | None = None
    harm: ChatHarm | None = None


class ChatCard(_FromChat):
    revision: Annotated[int, Field(ge=1, le=10**9)]
    visibility: str
    rows: Annotated[tuple[ChatRow, ...], Field(max_length=MOST_ROWS, fail_fast=True)]
    damage: Damage | None = None
    damage_total: int | None = None
    condition: Key | None = None
    verdict: ContestVerdict | None = None
    winners: tuple[Number, ...] = ()
