"""Keeping calls, and how far each one's card has got."""

import math
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from rollwarden_rules import Rulebook

from ..table.call import Call
from ..table.needs import memory_key
from ..table.refusals import Refusal
from ..table.shapes import View
from ..table.views import Views, table_view, views
from .shelf import pin, pinned

_SELECT = "SELECT seq, revision, posted, created, body FROM calls"


class Kept(NamedTuple):
    seq: int
    revision: int
    posted: int
    """The last revision that a scribe acknowledged."""
    created: bool
    call: Call


class Drawn(NamedTuple):
    """A card, ready to send."""

    call: str
    revision: int
    unposted: bool
    create: bool
    table: View
    gm: View


def find(db: sqlite3.Connection, world: str, call: str) -> Kept | None:
    return next(_select(db, "WHERE id = ? AND world = ?", call, world), None)


def load(db: sqlite3.Connection, world: str, call: str) -> Kept:
    if (kept := find(db, world, call)) is None:
        raise Refusal("unknown_call", "this world has no such call")
    return kept


def at(db: sqlite3.Connection, world: str, seq: int) -> Kept | None:
    return next(_select(db, "WHERE seq = ? AND world = ?", seq, world), None)


def waiting_for(db: sqlite3.Connection, world: str, actor: str, now: float) -> list[Kept]:
    """The latest calls in which an actor has yet to roll, newest first. Only a few, so that a click stays cheap."""
    where = """WHERE seq IN (SELECT seq FROM rows INDEXED BY rows_waiting WHERE world = ? AND actor = ? AND waiting
        ORDER BY opened DESC LIMIT 20) AND desk_until > ? ORDER BY seq DESC"""
    return list(_select(db, where, world, actor, now))


def pending(db: sqlite3.Connection, world: str, now: float) -> list[int]:
    """The calls that are unposted or on the desk, oldest first."""
    found = db.execute(
        """SELECT seq FROM calls INDEXED BY calls_unposted WHERE world = ?1 AND posted < revision
        UNION SELECT seq FROM calls INDEXED BY calls_on_desk WHERE world = ?1 AND desk_until > ?2 ORDER BY seq""",
        (world, now),
    )
    return [seq for (seq,) in found]


def draw(db: sqlite3.Connection, kept: Kept) -> Drawn:
    return _drawn(kept, views(kept.call, pinned(db, kept.call.digest)))


def insert(db: sqlite3.Connection, world: str, call: Call, book: Rulebook) -> Drawn:
    pin(db, book)
    both = views(call, book)
    seq = db.execute(
        "INSERT INTO calls (id, world, opened, desk_until, revision, body) VALUES (?, ?, ?, ?, 1, ?)",
        (call.id, world, call.opened, _on_desk_until(both.gm), call.model_dump_json()),
    ).lastrowid
    kept = Kept(seq or 0, 1, 0, False, call)
    _index(db, world, kept, None, book)
    return _drawn(kept, both)


def update(db: sqlite3.Connection, world: str, before: Kept, call: Call, book: Rulebook) -> Drawn:
    # A ruling on a blind roll must not show as so much as an edit.
    both = views(call, book)
    kept = before._replace(call=call, revision=before.revision + (both.table != table_view(before.call, book)))
    db.execute(
        "UPDATE calls SET desk_until = ?, revision = ?, body = ? WHERE seq = ?",
        (_on_desk_until(both.gm), kept.revision, call.model_dump_json(), kept.seq),
    )
    _index(db, world, kept, before.call, book)
    return _drawn(kept, both)


def acknowledge(db: sqlite3.Connection, world: str, call: str, revision: int) -> None:
    db.execute(
        "UPDATE calls SET posted = max(posted, ?1), created = 1 WHERE id = ?2 AND world = ?3 AND ?1 <= revision",
        (revision, call, world),
    )


def repost(db: sqlite3.Connection, world: str, call: str, *, restore: bool) -> Drawn:
    """Have the scribe post a card again. Only `restore` brings back one that was deleted."""
    db.execute(
        "UPDATE calls SET posted = 0, created = created AND NOT ? WHERE id = ? AND world = ?", (restore, call, world)
    )
    return draw(db, load(db, world, call))


def recall(db: sqlite3.Connection, world: str, actor: str, key: str) -> int | None:
    found = db.execute("SELECT number FROM numbers WHERE world = ? AND actor = ? AND key = ?", (world, actor, key))
    return next((int(number) for (number,) in found), None)


def _select(db: sqlite3.Connection, where: str, *values: object) -> Iterator[Kept]:
    for seq, revision, posted, created, body in db.execute(f"{_SELECT} {where}", values).fetchall():
        yield Kept(seq, revision, posted, bool(created), Call.model_validate_json(body))


def _drawn(kept: Kept, both: Views) -> Drawn:
    return Drawn(kept.call.id, kept.revision, kept.posted < kept.revision, not kept.created, both.table, both.gm)


def _on_desk_until(gm: View) -> float | None:
    return math.inf if any(row.get("owed") for row in gm["rows"]) else gm["desk_until"]


def _index(db: sqlite3.Connection, world: str, kept: Kept, before: Call | None, book: Rulebook) -> None:
    """Bring the derived tables up to date with the rows that changed."""
    call, rows = kept.call, []
    for position, row in enumerate(call.rows):
        old = before.rows[position] if before else None
        if before and row is old and call.visibility == before.visibility:
            continue
        public = call.visibility == "public" and row.odds_are_public
        where = (world, row.actor.uuid, call.opened, kept.seq, position)
        who = (row.actor.name, row.actor.player_owned, row.waiting, public, book.rules_for(row.test.kind).sides)
        rows.append((*where, *who, row.outcome and row.outcome.die, row.outcome and row.outcome.success, row.odds))
        for entry in row.log[len(old.log) if old else 0 :]:
            if entry.deed == "numbered":
                values = (world, entry.actor, memory_key(row), entry.number)
                db.execute("REPLACE INTO numbers VALUES (?, ?, ?, ?)", values)
    db.executemany("REPLACE INTO rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
