"""Telling apart Foundry worlds that have one id.

Each paired browser leaves a seal in its world's settings. Browsers of one world come to see each other's seals, at
whatever address. An unrelated world holds none of a record's, and a copy's own seal never reaches the original.
"""

import json
import secrets
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from .worlds import choose_rulebook, chosen_rulebook, new_record

_HELD = "IN (SELECT value FROM json_each(?))"


class Seal(NamedTuple):
    id: int
    seal: str
    browser: int
    world: str
    """The record that its browser plays in."""
    since: int | None
    """The last call before a Foundry first showed it. Null until one has."""
    proven: bool
    """A senior browser has seen it, so its world is no copy."""
    migrated: bool
    """Its browser was paired before there were seals."""
    origin: str | None
    revoked: bool


def issue(db: sqlite3.Connection, browser: int, record: str) -> str:
    seal = secrets.token_urlsafe(12)
    db.execute("INSERT INTO seals (seal, browser, world) VALUES (?, ?, ?)", (seal, browser, record))
    return seal


def of_browser(db: sqlite3.Connection, browser: int) -> list[Seal]:
    return _select(db, "browser = ?", browser)


def of_record(db: sqlite3.Connection, record: str) -> list[Seal]:
    return _select(db, "seals.world = ?", record)


def named(db: sqlite3.Connection, seal: str) -> Seal | None:
    return next(iter(_select(db, "seal = ?", seal)), None)


def related(db: sqlite3.Connection, world: str, traces: Sequence[str]) -> list[str]:
    """The records of this Foundry id that have left any of these seals or cards, the likeliest first."""
    held = json.dumps(traces)
    sealed = db.execute(f"SELECT world FROM seals WHERE seal {_HELD} AND since NOT NULL ORDER BY id DESC", (held,))
    carded = db.execute(f"SELECT world FROM calls WHERE id {_HELD} ORDER BY seq DESC", (held,))
    return list(dict.fromkeys(one for (one,) in (*sealed, *carded) if world in (one, one.rpartition("~")[0])))


def has_calls(db: sqlite3.Connection, record: str) -> bool:
    return bool(db.execute("SELECT 1 FROM calls WHERE world = ? LIMIT 1", (record,)).fetchall())


def confirm(db: sqlite3.Connection, seal: Seal, record: str) -> None:
    last = "(SELECT coalesce(max(seq), 0) FROM calls)"
    db.execute(f"UPDATE seals SET world = ?, since = {last} WHERE id = ?", (record, seal.id))


def lend(db: sqlite3.Connection, seal: Seal, *, hold_back: bool) -> None:
    """Until it is proven, the record is also kept as it was: its calls by a trigger, and its bonuses under the seal."""
    rulebook = chosen_rulebook(db, seal.world)
    db.execute("UPDATE seals SET borrowing = 1, rulebook = ? WHERE id = ?", (rulebook, seal.id))
    for table, columns in ("numbers", "key, number"), ("bonuses", "name, player_owned, label, bonus, scope"):
        copy = f"INSERT INTO {table} SELECT ?, actor, {columns} FROM {table} WHERE world = ?"
        db.execute(copy, (seal.seal, seal.world))
    if hold_back:  # unposted cards are for the original, unless they change
        unposted = "world = ? AND posted < revision"
        db.execute(f"INSERT INTO lent SELECT ?, seq, created, body FROM calls WHERE {unposted}", (seal.id, seal.world))
        db.execute(f"UPDATE calls SET posted = revision WHERE {unposted}", (seal.world,))


def end_loan(db: sqlite3.Connection, seal: Seal, *, proven: bool) -> list[tuple[int, bytes]]:
    """Every call that was lent is to be posted again. Returns each one's `seq` and how it was."""
    lent = db.execute("SELECT seq, created, CAST(body AS BLOB) FROM lent WHERE seal = ?", (seal.id,)).fetchall()
    created = "max(created, ?2)" if proven else "?2"
    db.executemany(f"UPDATE calls SET posted = 0, created = {created} WHERE seq = ?1", [one[:2] for one in lent])
    for table in "numbers", "bonuses":
        db.execute(f"DELETE FROM {table} WHERE world = ?", (seal.seal,))
    db.execute("DELETE FROM lent WHERE seal = ?", (seal.id,))
    db.execute("UPDATE seals SET borrowing = 0, proven = ? WHERE id = ?", (proven, seal.id))
    return [(seq, body) for seq, _, body in lent]


def split_off(db: sqlite3.Connection, world: str, leaving: Sequence[Seal]) -> None:
    """A copy gets a record of its own, with what has been played since it first connected."""
    original, since = leaving[0].world, min(seal.since or 0 for seal in leaving)
    copy = new_record(db, world, copy_of=original)
    db.executemany("UPDATE seals SET world = ? WHERE id = ?", [(copy, seal.id) for seal in leaving])
    for table in "calls", "rows":
        db.execute(f"UPDATE {table} SET world = ? WHERE world = ? AND seq > ?", (copy, original, since))
    lender = "SELECT seal, rulebook FROM seals WHERE id = ? AND borrowing"
    for seal, rulebook in db.execute(lender, (leaving[0].id,)).fetchall():
        choose_rulebook(db, original, rulebook)
        for table in "numbers", "bonuses":
            db.executemany(f"UPDATE {table} SET world = ? WHERE world = ?", [(copy, original), (original, seal)])


def rejoin(db: sqlite3.Connection, original: str, traces: Sequence[str]) -> bool:
    """A seal that does reach the original was no copy's after all: the original's browser had yet to hear of it."""
    query = f"SELECT id FROM worlds WHERE copy_of = ? AND id IN (SELECT world FROM seals WHERE seal {_HELD})"
    copies = db.execute(query, (original, json.dumps(traces))).fetchall()
    for (copy,) in copies:
        for table in "seals", "calls", "rows", "replies", "numbers", "bonuses":
            db.execute(f"UPDATE OR REPLACE {table} SET world = ? WHERE world = ?", (original, copy))
        db.execute("DELETE FROM worlds WHERE id = ?", (copy,))
    return bool(copies)


def _select(db: sqlite3.Connection, where: str, value: object) -> list[Seal]:
    query = f"""SELECT seals.id, seal, browser, seals.world, since, proven, migrated, origin, revoked
        FROM seals JOIN browsers ON browsers.id = browser WHERE {where} ORDER BY seals.id"""
    return [Seal(*seal) for seal in db.execute(query, (value,))]
