"""The rolling code by which a record knows its Foundry.

A world keeps its record's stamp in a setting, and is given the next whenever a bridge arrives. A copy or a backup of
that world is then left with an old one. A stamp is the record's key, the time, and a random word. It is no secret.
"""

import secrets
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple


class Stamps(NamedTuple):
    key: str
    """Every stamp of the record begins with it."""
    latest: str | None
    offered: str | None
    """A stamp that has been handed out, and not yet seen in a world."""
    claimed: float
    """When a GM last said that some world is this record's."""


def of_record(db: sqlite3.Connection, record: str) -> Stamps:
    [found] = db.execute(
        "SELECT stamp_key, stamp, next_stamp, coalesce(claimed, 0) FROM worlds WHERE id = ?", (record,)
    )
    return Stamps(*found)


def record_named(db: sqlite3.Connection, stamp: str, seals: Sequence[str] = ()) -> str | None:
    """The record that a stamp is of, however old. A world that has none may hold the seals of 0.2.0."""
    found = db.execute("SELECT id FROM worlds WHERE stamp_key = ?", (stamp.partition("-")[0],)).fetchall()
    sealed = db.execute("SELECT world, seal FROM access WHERE seal NOT NULL ORDER BY id DESC") if not stamp else ()
    return next(iter([record for (record,) in found] + [record for record, seal in sealed if seal in seals]), None)


def issued(stamp: str) -> int:
    """The time in a stamp, or 0 in anything else."""
    parts = stamp.split("-")
    return int(parts[1]) if len(parts) == 3 and parts[1].isdecimal() and len(parts[1]) < 12 else 0


def offer(db: sqlite3.Connection, record: str, now: float) -> str:
    stamp = f"{of_record(db, record).key}-{int(now)}-{secrets.token_hex(8)}"
    db.execute("UPDATE worlds SET next_stamp = ? WHERE id = ?", (stamp, record))
    return stamp


def confirm(db: sqlite3.Connection, record: str, stamp: str) -> None:
    """If it is the one that was offered, it is the latest from now on, and the one before no longer counts."""
    db.execute("UPDATE worlds SET stamp = ?2, next_stamp = NULL WHERE id = ?1 AND next_stamp = ?2", (record, stamp))


def note_claim(db: sqlite3.Connection, record: str, now: float) -> None:
    db.execute("UPDATE worlds SET claimed = ? WHERE id = ?", (now, record))


def seals(db: sqlite3.Connection, record: str) -> set[str]:
    return {seal for (seal,) in db.execute("SELECT seal FROM access WHERE world = ? AND seal NOT NULL", (record,))}


def addresses(db: sqlite3.Connection, record: str) -> dict[str, float | None]:
    """When a Foundry last arrived at each, the latest first."""
    return dict(db.execute("SELECT origin, arrived FROM addresses WHERE world = ? ORDER BY arrived DESC", (record,)))


def note_arrival(db: sqlite3.Connection, record: str, origin: str, now: float) -> None:
    db.execute("REPLACE INTO addresses VALUES (?, ?, ?)", (record, origin, now))
