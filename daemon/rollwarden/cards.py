"""A stored call, drawn and ready to send."""

import hashlib
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from pydantic_core import to_json

from rollwarden_rules import Rulebook

from .store import calls
from .store.calls import Filing, StoredCall
from .store.rulebooks import pinned
from .table.call import Call
from .table.views import Views, views
from .table.views.desk import kept_until


class DrawnCard(NamedTuple):
    call: str
    revision: int
    unposted: bool
    created: int
    table: bytes
    """Each view is JSON already, since it goes to every connection of a world."""
    gm: bytes

    def frame(self, *, post: bool = False) -> bytes:
        """The wire's `card`."""
        task = {"post": post, "create": self.created != 1, "restored": self.created == 2}
        head = to_json({"type": "card", "call": self.call, "revision": self.revision, **task})
        return b'%s,"table":%s,"gm":%s}' % (head[:-1], self.table, self.gm)


def draw(db: sqlite3.Connection, stored: StoredCall) -> DrawnCard:
    both = views(stored.call, pinned(db, stored.call.digest))
    return _card(stored, to_json(both.table), both)


def page(db: sqlite3.Connection, world: str, seqs: Sequence[int], most_bytes: int) -> tuple[list[DrawnCard], int]:
    """The first few of these calls, and how many of them that took."""
    drawn, size = [], 0
    for taken, seq in enumerate(seqs, start=1):
        if stored := calls.at(db, world, seq):
            drawn.append(draw(db, stored))
            size += len(drawn[-1].table) + len(drawn[-1].gm)
        if size >= most_bytes:
            return drawn, taken
    return drawn, len(seqs)


def save(db: sqlite3.Connection, world: str, call: Call, book: Rulebook, before: StoredCall | None) -> DrawnCard:
    """Keep a new or changed call, with what its views say about finding and delivering it."""
    both = views(call, book)
    table = to_json(both.table)
    # The scribe has work only if chat or an actor must change: a ruling on a blind roll is not so much as an edit.
    applications = [row["harm"]["sequence"] for row in both.gm["rows"] if "harm" in row and row["harm"]["sequence"]]
    filing = Filing(
        desk_until=kept_until(both.gm),
        fingerprint=hashlib.blake2b(table + str(applications).encode(), digest_size=8).digest(),
        sides=[0 if row.kind == "debt" else row.test.rules(book).handful.sides for row in call.rows],
    )
    stored = calls.update(db, world, before, call, filing) if before else calls.insert(db, world, call, filing)
    return _card(stored, table, both)


def _card(stored: StoredCall, table: bytes, both: Views) -> DrawnCard:
    unposted = stored.posted < stored.revision
    return DrawnCard(stored.call.id, stored.revision, unposted, stored.created, table, to_json(both.gm))
