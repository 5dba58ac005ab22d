"""The Foundry worlds that the daemon knows."""

import sqlite3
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


def chosen_rulebook(db: sqlite3.Connection, world: str) -> str | None:
    return next((name for (name,) in db.execute("SELECT rulebook FROM worlds WHERE id = ?", (world,))), None)


def choose_rulebook(db: sqlite3.Connection, world: str, name: str) -> None:
    db.execute("UPDATE worlds SET rulebook = ? WHERE id = ?", (name, world))


def forget(db: sqlite3.Connection, world: str) -> None:
    db.execute("PRAGMA secure_delete = ON")
    for table in "codes", "browsers", "calls", "rows", "replies", "numbers", "bonuses":
        db.execute(f"DELETE FROM {table} WHERE world = ?", (world,))
    db.execute("DELETE FROM worlds WHERE id = ?", (world,))
