"""A stored call, drawn and ready to send."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pydantic_core import to_json

from rollwarden_rules import Rulebook

from ..store import calls, ledger
from ..store.calls import InChat, Lookup, StoredCall
from ..store.facts import Known
from ..store.ledger import Line
from ..store.rulebooks import pinned
from ..store.schema import VERSION
from ..store.search import searchable
from ..table.model.call import Call
from ..table.model.commands import By
from ..table.model.log import Entry
from ..table.model.roster import Roster
from ..table.model.row import Row
from ..table.policy.secrecy import THE_GM
from ..table.policy.waiting import waits
from ..table.views import Views, frozen, views, worded
from ..table.views.shapes import View

LARGEST_CARD = 4 * 1024 * 1024
"""Bytes in a call's two views, beyond which it can only be finished."""
LARGEST_SENT = 7 * 1024 * 1024
"""A card must fit in a connection's backlog."""


class DrawnCard(NamedTuple):
    stored: StoredCall
    views: Views
    table: bytes
    """Each view is JSON already, since it goes to every connection of a world."""
    gm: bytes

    @property
    def call(self) -> str:
        return self.stored.call.id

    @property
    def revision(self) -> int:
        return self.stored.revision

    @property
    def unposted(self) -> bool:
        return self.stored.posted < self.stored.revision

    @property
    def size(self) -> int:
        return len(self.table) + len(self.gm)

    def frame(self, *, post: bool = False) -> bytes:
        """The wire's `card`."""
        restored = self.stored.in_chat == InChat.TO_PUT_BACK
        create = restored or self.stored.in_chat == InChat.NOT_YET
        task = {"post": post, "create": create, "restored": restored, "quiet": self.stored.call.played_offline}
        head = to_json({"type": "card", "call": self.call, "revision": self.revision, **task})
        return b'%s,"table":%s,"gm":%s}' % (head[:-1], self.table, self.gm)


@dataclass(frozen=True)
class Change:
    call: Call
    book: Rulebook
    before: StoredCall | None = None

    @property
    def new_entries(self) -> Iterator[tuple[Row, Entry]]:
        return self.call.entries_since(self.before.call if self.before else None)

    @cached_property
    def in_the_ledger(self) -> tuple[list[Line], list[Line]]:
        """What it takes out of the ledger, and what it puts in."""
        was, now = ledger.lines(self.before.call) if self.before else [], ledger.lines(self.call)
        return sorted({*was} - {*now}, key=_place), sorted({*now} - {*was}, key=_place)

    def of(self, call: Call) -> "Change":
        return Change(call, self.book, self.before)


def _place(line: Line) -> tuple[str, int, int]:
    return line.what.kind, line.what.position, line.what.id


class Page(NamedTuple):
    cards: list[DrawnCard]
    taken: int
    """How many of the calls it accounts for."""
    bad: list[int]
    """Those that cannot be read, or are too large to send."""


def draw(db: sqlite3.Connection, stored: StoredCall, roster: Roster | None) -> DrawnCard:
    book = pinned(db, stored.call.digest)
    both = views(
        stored.call, book, waits(stored.call, book), roster, awaiting_sheet_update=stored.awaiting_sheet_update
    )
    return _card(stored, to_json(both.table), both)


def read_at(db: sqlite3.Connection, world: str, seq: int, viewer: By = THE_GM) -> View | None:
    """None for a call that cannot be read, or that reads as nonsense."""
    with suppress(*calls.UNREADABLE):
        stored = calls.at(db, world, seq)
        return stored and worded(stored.call, pinned(db, stored.call.digest), viewer)
    return None


def draw_at(db: sqlite3.Connection, world: str, seq: int, roster: Roster | None) -> DrawnCard | None:
    with suppress(*calls.UNREADABLE):
        stored = calls.at(db, world, seq)
        return stored and draw(db, stored, roster)
    return None


def page(db: sqlite3.Connection, world: str, seqs: Sequence[int], most_bytes: int) -> Page:
    """The first few of these calls."""
    drawn, bad, size = list[DrawnCard](), [], 0
    roster = Known(db, world).roster
    for taken, seq in enumerate(seqs, start=1):
        card = draw_at(db, world, seq, roster)
        if card is None or card.size > LARGEST_SENT:
            bad.append(seq)
            continue
        if drawn and size + card.size > most_bytes:
            return Page(drawn, taken - 1, bad)
        drawn.append(card)
        size += card.size
    return Page(drawn, len(seqs), bad)


def unreadable(db: sqlite3.Connection, world: str | None = None) -> list[str]:
    """The ids of the calls, by default in every world, that can be neither read nor drawn."""
    [(version,)] = db.execute("PRAGMA user_version")
    query = "SELECT id, world, seq FROM calls WHERE world = coalesce(?, world)"
    stored = db.execute(query, (world,)).fetchall() if version == VERSION else []
    return [id_ for id_, its_world, seq in stored if read_at(db, its_world, seq) is None]


def save(db: sqlite3.Connection, world: str, change: Change, roster: Roster | None) -> DrawnCard:
    """Keep a new or changed call, with what its views say about finding and delivering it."""
    call, book, before = change.call, change.book, change.before
    earlier = dict(enumerate(row.orders for row in before.call.rows)) if before else {}
    ordered = (index for index, row in enumerate(call.rows) if row.orders > earlier.get(index, 0))
    awaiting_sheet_update = tuple(sorted({*ordered, *(before.awaiting_sheet_update if before else ())}))
    found = waits(call, book)
    both = views(call, book, found, roster, awaiting_sheet_update=awaiting_sheet_update)
    table = to_json(both.table)
    lookup = Lookup(book, found, fingerprint(table), awaiting_sheet_update, searchable(call, both.gm))
    stored = calls.update(db, world, before, call, lookup) if before else calls.insert(db, world, call, lookup)
    return _card(stored, table, both)


def fingerprint(table: bytes) -> bytes:
    return hashlib.blake2b(table, digest_size=8).digest()


def _card(stored: StoredCall, table: bytes, both: Views) -> DrawnCard:
    gm = frozen(both.gm) if stored.frozen else both.gm
    return DrawnCard(stored, Views(both.table, gm), table, to_json(gm))
