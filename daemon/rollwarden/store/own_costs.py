"""The costs that a world's GMs have typed. The latest are suggested again, and those that are kept join the deck."""

import sqlite3

from rollwarden_rules.costs import Preset

MOST_KEPT = MOST_SUGGESTED = 200


def note(db: sqlite3.Connection, world: str, key: str, cost: Preset, now: float, *, keep: bool) -> None:
    """Typing the words of a kept cost again leaves it as it was kept."""
    db.execute(
        """INSERT INTO own_costs VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE
        SET typed = ?3, kept = kept OR ?4, body = iif(kept AND NOT ?4, body, ?5)""",
        (world, key, now, keep, cost.model_dump_json()),
    )
    latest = f"SELECT key FROM own_costs WHERE world = ?1 AND NOT kept ORDER BY typed DESC LIMIT {MOST_SUGGESTED}"
    db.execute(f"DELETE FROM own_costs WHERE world = ?1 AND NOT kept AND key NOT IN ({latest})", (world,))


def kept(db: sqlite3.Connection, world: str) -> dict[str, Preset]:
    query = "SELECT key, body FROM own_costs INDEXED BY own_costs_kept WHERE world = ? AND kept ORDER BY key"
    return {key: Preset.model_validate_json(body) for key, body in db.execute(query, (world,))}


def words(db: sqlite3.Connection, world: str) -> list[str]:
    """The latest first."""
    query = "SELECT json_extract(body, '$.text') FROM own_costs WHERE world = ? ORDER BY typed DESC"
    return [text for (text,) in db.execute(query, (world,)) if text]


def discard(db: sqlite3.Connection, world: str, key: str) -> None:
    db.execute("DELETE FROM own_costs WHERE world = ? AND key = ?", (world, key))
