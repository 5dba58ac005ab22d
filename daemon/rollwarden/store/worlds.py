"""The records that the daemon keeps, one for each Foundry world."""

import sqlite3
from itertools import chain, count
from typing import NamedTuple

from . import facts

_TABLES = (
    "codes",
    "access",
    "addresses",
    "calls",
    "rows",
    "replies",
    "last_calls",
    "token_numbers",
    "seats",
    "facts",
    "waits",
    "ledger",
    "clock_events",
    "own_costs",
)
"""All that hold a part of a record."""


class WorldSummary(NamedTuple):
    id: str
    rulebook: str | None
    calls: int
    last_call: float | None


def world_ids(db: sqlite3.Connection) -> list[str]:
    return [world for (world,) in db.execute("SELECT id FROM worlds ORDER BY id")]


def worlds(db: sqlite3.Connection) -> list[WorldSummary]:
    return [summary(db, world) for world in world_ids(db)]


def summary(db: sqlite3.Connection, world: str) -> WorldSummary:
    [(calls, last)] = db.execute("SELECT count(*), max(opened) FROM calls WHERE world = ?", (world,))
    return WorldSummary(world, chosen_rulebook(db, world), calls, last)


def free_name(db: sqlite3.Connection, world: str) -> str:
    """A record is named for its Foundry id, with a mark that no such id has if that is taken."""
    taken = world_ids(db)
    return next(one for one in chain([world], (f"{world}~{number}" for number in count(2))) if one not in taken)


def foundry_id(record: str) -> str:
    return record.partition("~")[0]


def add(db: sqlite3.Connection, record: str, copy_of: str | None = None) -> None:
    db.execute(
        "INSERT OR IGNORE INTO worlds (id, rulebook, copy_of, stamp_key) VALUES (?, ?, ?, hex(randomblob(6)))",
        (record, copy_of and chosen_rulebook(db, copy_of), copy_of),
    )


def chosen_rulebook(db: sqlite3.Connection, world: str) -> str | None:
    return next((name for (name,) in db.execute("SELECT rulebook FROM worlds WHERE id = ?", (world,))), None)


def allows_real_dice(db: sqlite3.Connection, world: str) -> bool:
    return any(allowed for (allowed,) in db.execute("SELECT real_dice FROM worlds WHERE id = ?", (world,)))


def allows_costs_on_saves(db: sqlite3.Connection, world: str) -> bool:
    return any(allowed for (allowed,) in db.execute("SELECT costs_on_saves FROM worlds WHERE id = ?", (world,)))


def allow_costs_on_saves(db: sqlite3.Connection, world: str, *, on: bool) -> None:
    db.execute("UPDATE worlds SET costs_on_saves = ? WHERE id = ?", (on, world))


def letting_phones_in(db: sqlite3.Connection) -> set[str]:
    """The worlds whose seats are open to the home network."""
    return {world for (world,) in db.execute("SELECT id FROM worlds WHERE phones_let_in")}


def let_phones_in(db: sqlite3.Connection, world: str, *, on: bool) -> None:
    db.execute("UPDATE worlds SET phones_let_in = ? WHERE id = ?", (on, world))


def language_of(db: sqlite3.Connection, world: str) -> str:
    """That of the GM who connected last."""
    return next((one for (one,) in db.execute("SELECT language FROM worlds WHERE id = ?", (world,)) if one), "en")


def note_language(db: sqlite3.Connection, world: str, language: str) -> None:
    db.execute("UPDATE worlds SET language = ?1 WHERE id = ?2 AND language IS NOT ?1", (language, world))


def choose(db: sqlite3.Connection, world: str, rulebook: str | None, real_dice: bool | None) -> None:
    """What is None stays as it is."""
    query = "UPDATE worlds SET rulebook = coalesce(?, rulebook), real_dice = coalesce(?, real_dice) WHERE id = ?"
    db.execute(query, (rulebook, real_dice, world))


def join(db: sqlite3.Connection, kept: str, other: str) -> None:
    """Move all of `other` into `kept`. Where both have a number or a bonus of one name, the one given last wins."""
    later = (summary(db, other).last_call or 0) > (summary(db, kept).last_call or 0)
    # Who is a GM, and who owns what, is as Foundry last said, in whichever record it said so.
    stale = min(kept, other, key=lambda record: facts.synced(db, record))
    db.execute("DELETE FROM facts WHERE world = ?", (stale,))
    facts.note_synced(db, kept, max(facts.synced(db, kept), facts.synced(db, other)))
    for table in _TABLES:
        db.execute(f"UPDATE OR {'REPLACE' if later else 'IGNORE'} {table} SET world = ? WHERE world = ?", (kept, other))
    db.execute("UPDATE worlds SET rulebook = coalesce(rulebook, ?) WHERE id = ?", (chosen_rulebook(db, other), kept))
    db.execute("UPDATE worlds SET copy_of = nullif(?1, id) WHERE copy_of = ?2", (kept, other))
    _delete(db, other)


def forget(db: sqlite3.Connection, world: str) -> list[bytes]:
    """Returns the hashes of the tokens that went with it. A browser that has also played in a copy keeps that."""
    db.execute("PRAGMA secure_delete = ON")
    db.execute("UPDATE worlds SET copy_of = (SELECT copy_of FROM worlds WHERE id = ?1) WHERE copy_of = ?1", (world,))
    _delete(db, world)
    orphans = "FROM browsers WHERE id NOT IN (SELECT browser FROM access)"
    hashes = [one for (one,) in db.execute(f"SELECT hash {orphans}")]
    db.execute(f"DELETE {orphans}")
    return hashes


def _delete(db: sqlite3.Connection, world: str) -> None:
    for table in _TABLES:
        db.execute(f"DELETE FROM {table} WHERE world = ?", (world,))
    db.execute("DELETE FROM worlds WHERE id = ?", (world,))
