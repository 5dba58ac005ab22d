"""Keeping calls, and how far each one's card has got."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from ..table.call import Call
from ..table.refusals import Refusal

_SELECT = "SELECT seq, revision, posted, created, fingerprint, body FROM calls"


class StoredCall(NamedTuple):
    seq: int
    revision: int
    posted: int
    """The last revision that a scribe acknowledged."""
    created: int
    """0 until a scribe has first posted the card, 1 from then on, and 2 while it is to be put back."""
    fingerprint: bytes | None
    call: Call


class Filing(NamedTuple):
    """What the store must be told about a call, since it neither runs a game nor draws a card."""

    desk_until: float | None
    fingerprint: bytes
    """Of what the scribe must put into Foundry. When it changes, so does the revision."""
    sides: list[int]
    """Of each row's die."""


def find(db: sqlite3.Connection, world: str, call: str) -> StoredCall | None:
    return next(_select(db, "WHERE id = ? AND world = ?", call, world), None)


def load(db: sqlite3.Connection, world: str, call: str) -> StoredCall:
    if (stored := find(db, world, call)) is None:
        raise Refusal("unknown_call", "this world has no such call")
    return stored


def at(db: sqlite3.Connection, world: str, seq: int) -> StoredCall | None:
    return next(_select(db, "WHERE seq = ? AND world = ?", seq, world), None)


def waiting_for(
    db: sqlite3.Connection, world: str, actor: str, now: float, loaded: dict[int, StoredCall]
) -> Iterator[StoredCall]:
    """The latest calls in which an actor has yet to roll, newest first. Only a few, so that a click stays cheap."""
    query = """SELECT seq FROM calls WHERE seq IN (SELECT seq FROM rows INDEXED BY rows_waiting
        WHERE world = ? AND actor = ? AND waiting ORDER BY opened DESC LIMIT 20) AND desk_until > ? ORDER BY seq DESC"""
    for (seq,) in db.execute(query, (world, actor, now)).fetchall():
        if stored := loaded.get(seq) or at(db, world, seq):
            yield loaded.setdefault(seq, stored)


def pending(db: sqlite3.Connection, world: str, now: float) -> list[int]:
    """The calls that are unposted or on the desk, oldest first."""
    found = db.execute(
        """SELECT seq FROM calls INDEXED BY calls_unposted WHERE world = ?1 AND posted < revision
        UNION SELECT seq FROM calls INDEXED BY calls_on_desk WHERE world = ?1 AND desk_until > ?2 ORDER BY seq""",
        (world, now),
    )
    return [seq for (seq,) in found]


def insert(db: sqlite3.Connection, world: str, call: Call, filing: Filing) -> StoredCall:
    seq = db.execute(
        "INSERT INTO calls (id, world, opened, desk_until, revision, fingerprint, body) VALUES (?, ?, ?, ?, 1, ?, ?)",
        (call.id, world, call.opened, filing.desk_until, filing.fingerprint, call.model_dump_json()),
    ).lastrowid
    stored = StoredCall(seq or 0, 1, 0, 0, filing.fingerprint, call)
    _index(db, world, stored, None, filing)
    return stored


def update(db: sqlite3.Connection, world: str, before: StoredCall, call: Call, filing: Filing) -> StoredCall:
    revision = before.revision + (filing.fingerprint != before.fingerprint)
    db.execute(
        "UPDATE calls SET desk_until = ?, revision = ?, fingerprint = ?, body = ? WHERE seq = ?",
        (filing.desk_until, revision, filing.fingerprint, call.model_dump_json(), before.seq),
    )
    stored = before._replace(call=call, revision=revision, fingerprint=filing.fingerprint)
    _index(db, world, stored, before.call, filing)
    return stored


def acknowledge(db: sqlite3.Connection, world: str, call: str, revision: int) -> None:
    db.execute(
        "UPDATE calls SET posted = max(posted, ?1), created = 1 WHERE id = ?2 AND world = ?3 AND ?1 <= revision",
        (revision, call, world),
    )


def post_again(db: sqlite3.Connection, world: str, call: str, *, restore: bool) -> StoredCall:
    """Have the scribe post a card again. Only `restore` brings back one that was deleted."""
    change = "posted = 0, created = 2 * (created > 0)" if restore else "posted = 0"
    db.execute(f"UPDATE calls SET {change} WHERE id = ? AND world = ?", (call, world))
    return load(db, world, call)


def recall(db: sqlite3.Connection, world: str, actor: str, key: str) -> int | None:
    found = db.execute("SELECT number FROM numbers WHERE world = ? AND actor = ? AND key = ?", (world, actor, key))
    return next((int(number) for (number,) in found), None)


def _select(db: sqlite3.Connection, where: str, *values: object) -> Iterator[StoredCall]:
    for seq, revision, posted, created, fingerprint, body in db.execute(f"{_SELECT} {where}", values).fetchall():
        yield StoredCall(seq, revision, posted, created, fingerprint, Call.model_validate_json(body))


def _index(db: sqlite3.Connection, world: str, stored: StoredCall, before: Call | None, filing: Filing) -> None:
    """Bring the derived tables up to date with the rows that changed."""
    call, rows = stored.call, []
    for position, row in enumerate(call.rows):
        old = before.rows[position] if before else None
        if before and row is old and call.visibility == before.visibility:
            continue
        public = call.visibility == "public" and call.shows(row) and row.odds_are_public
        where = (world, row.actor.uuid, call.opened, stored.seq, position)
        who = (row.actor.name, row.actor.player_owned, row.waiting, public, filing.sides[position])
        rows.append((*where, *who, row.outcome and row.outcome.die, row.outcome and row.outcome.success, row.odds))
        for entry in row.log[len(old.log) if old else 0 :]:
            if entry.deed == "numbered":
                values = (world, entry.actor, row.memory_key, entry.number)
                db.execute("REPLACE INTO numbers VALUES (?, ?, ?, ?)", values)
    db.executemany("REPLACE INTO rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
