"""The Foundry worlds that the daemon knows."""

import sqlite3
from itertools import chain, count
from typing import NamedTuple


class WorldSummary(NamedTuple):
    id: str
    rulebook: str | None
    calls: int
    last_call: float | None


def world_ids(db: sqlite3.Connection) -> list[str]:
    return [world for (world,) in db.execute("SELECT id FROM worlds ORDER BY id")]


def worlds(db: sqlite3.Connection) -> list[WorldSummary]:
    found = db.execute(
        """SELECT id, rulebook, (SELECT count(*) FROM calls WHERE world = worlds.id),
            (SELECT max(opened) FROM calls WHERE world = worlds.id) FROM worlds ORDER BY id"""
    )
    return [WorldSummary(*world) for world in found]


def add(db: sqlite3.Connection, record: str) -> None:
    db.execute("INSERT OR IGNORE INTO worlds (id) VALUES (?)", (record,))


def new_record(db: sqlite3.Connection, world: str, copy_of: str | None = None) -> str:
    """It is named for its Foundry id, with a mark that no such id has if that is taken."""
    taken = world_ids(db)
    record = next(one for one in chain([world], (f"{world}~{number}" for number in count(2))) if one not in taken)
    db.execute("INSERT INTO worlds VALUES (?, ?, ?)", (record, copy_of and chosen_rulebook(db, copy_of), copy_of))
    return record


def chosen_rulebook(db: sqlite3.Connection, world: str) -> str | None:
    return next((name for (name,) in db.execute("SELECT rulebook FROM worlds WHERE id = ?", (world,))), None)


def choose_rulebook(db: sqlite3.Connection, world: str, name: str) -> None:
    db.execute("UPDATE worlds SET rulebook = ? WHERE id = ?", (name, world))


def forget(db: sqlite3.Connection, world: str) -> list[bytes]:
    """Returns the hashes of the tokens that went with it."""
    db.execute("PRAGMA secure_delete = ON")
    own = "id IN (SELECT browser FROM seals WHERE world = ?1) OR (world = ?1 AND origin IS NULL)"
    hashes = [one for (one,) in db.execute(f"SELECT hash FROM browsers WHERE {own}", (world,))]
    db.execute(f"DELETE FROM browsers WHERE {own}", (world,))
    for table in "numbers", "bonuses":
        db.execute(f"DELETE FROM {table} WHERE world IN (SELECT seal FROM seals WHERE world = ?)", (world,))
    db.execute("DELETE FROM lent WHERE seal IN (SELECT id FROM seals WHERE world = ?)", (world,))
    for table in "codes", "seals", "calls", "rows", "replies", "numbers", "bonuses":
        db.execute(f"DELETE FROM {table} WHERE world = ?", (world,))
    db.execute("UPDATE worlds SET copy_of = NULL WHERE copy_of = ?", (world,))
    db.execute("DELETE FROM worlds WHERE id = ?", (world,))
    return hashes
