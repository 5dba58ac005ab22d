"""Keeping calls, and how far each one's card has got."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..table.model.call import Call
from ..table.model.call_options import MOST_ROWS
from ..table.model.row import Earlier, Row
from ..table.refusals import Refusal
from . import bonuses
from .rulebooks import pinned

_SELECT = "SELECT seq, revision, posted, created, fingerprint, CAST(body AS BLOB) FROM calls"
_FILED = "desk_until, fingerprint, happened, words, body"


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


def load(db: sqlite3.Connection, world: str, call: str) -> StoredCall:
    if (stored := _select(db, "WHERE id = ? AND world = ?", call, world)) is None:
        raise Refusal("unknown_call", "this world has no such call, or none that can be read")
    return stored


def at(db: sqlite3.Connection, world: str, seq: int) -> StoredCall | None:
    """None also for one that cannot be read, which must not keep the rest from being played."""
    return _select(db, "WHERE seq = ? AND world = ?", seq, world)


def seqs_of(db: sqlite3.Connection, world: str, ids: Sequence[str]) -> list[int]:
    query = "SELECT seq FROM json_each(?) JOIN calls ON calls.id = value WHERE world = ? ORDER BY key"
    return [seq for (seq,) in db.execute(query, (json.dumps(ids), world))]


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
        f"INSERT INTO calls (id, world, opened, revision, {_FILED}) VALUES (?, ?, ?, 1, ?, ?, ?, ?, ?)",
        (call.id, world, call.opened, *_filed(call, filing)),
    ).lastrowid
    stored = StoredCall(seq or 0, 1, 0, 0, filing.fingerprint, call)
    _index(db, world, stored, None, filing)
    return stored


def update(db: sqlite3.Connection, world: str, before: StoredCall, call: Call, filing: Filing) -> StoredCall:
    revision = before.revision + (filing.fingerprint != before.fingerprint)
    db.execute(
        f"UPDATE calls SET (revision, {_FILED}) = (?, ?, ?, ?, ?, ?) WHERE seq = ?",
        (revision, *_filed(call, filing), before.seq),
    )
    stored = before._replace(call=call, revision=revision, fingerprint=filing.fingerprint)
    _index(db, world, stored, before.call, filing)
    return stored


def acknowledge(db: sqlite3.Connection, world: str, call: str, revision: int) -> None:
    db.execute(
        "UPDATE calls SET posted = max(posted, ?1), created = 1 WHERE id = ?2 AND world = ?3 AND ?1 <= revision",
        (revision, call, world),
    )


def set_aside(db: sqlite3.Connection, seq: int) -> str:
    """It is no longer delivered, and stays as it is. Returns its id."""
    db.execute("UPDATE calls SET desk_until = NULL, posted = revision WHERE seq = ?", (seq,))
    return "".join(id_ for (id_,) in db.execute("SELECT id FROM calls WHERE seq = ?", (seq,)))


def post_again(db: sqlite3.Connection, world: str, call: str, *, restore: bool) -> StoredCall:
    """Have the scribe post a card again. Only `restore` brings back one that was deleted."""
    change = "posted = 0, created = 2 * (created > 0)" if restore else "posted = 0"
    db.execute(f"UPDATE calls SET {change} WHERE id = ? AND world = ?", (call, world))
    return load(db, world, call)


def happened(call: Call) -> int:
    """0 if nothing did, 1 if only in secret, and 2 if before the table."""
    public = call.visibility == "public"
    return max((1 + (public and call.shows(row)) for row in call.rows if row.happened), default=0)


def _filed(call: Call, filing: Filing) -> tuple[object, ...]:
    return filing.desk_until, filing.fingerprint, happened(call), call.words, call.model_dump_json()


def _select(db: sqlite3.Connection, where: str, *values: object) -> StoredCall | None:
    for seq, revision, posted, created, fingerprint, body in db.execute(f"{_SELECT} {where}", values).fetchall():
        with suppress(ValueError):
            call = Call.model_validate_json(body)
            pinned(db, call.digest)
            return StoredCall(seq, revision, posted, created, fingerprint, call)
    return None


def _index(db: sqlite3.Connection, world: str, stored: StoredCall, before: Call | None, filing: Filing) -> None:
    """Bring the derived tables up to date with the rows that changed."""
    call, rows = stored.call, []
    for position, row in enumerate(call.rows):
        old = before.rows[position] if before else None
        if before and row is old and call.visibility == before.visibility:
            continue
        public = call.visibility == "public" and call.shows(row) and row.odds_are_public
        who = (row.actor.name, row.actor.player_owned, row.waiting, public, filing.sides[position])
        falls: list[Row | Earlier | None] = [None if row.entered else row, *row.earlier]
        # A rerolled die stays in the statistics, at a position that no row has.
        for turn, fall in enumerate(falls):
            where = (world, row.actor.uuid, call.opened, stored.seq, position + turn * MOST_ROWS)
            rows.append((*where, *who, *_counted(None if row.void else fall)))
        for entry in row.log[len(old.log) if old else 0 :]:
            bonuses.note(db, world, row, entry)
    db.executemany("REPLACE INTO rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def _counted(fall: Row | Earlier | None) -> tuple[object, ...]:
    if fall is None or (outcome := fall.outcome) is None:
        return (None,) * 4
    return outcome.die, outcome.success, fall.odds, " ".join(map(str, outcome.faces)) if outcome.faces[1:] else None
