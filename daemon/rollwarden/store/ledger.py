"""Standing bonuses, and the numbers that a GM has given for blanks. Both are kept by actor."""

import sqlite3

from rollwarden_rules.names import fold

from ..table.model.log import Deed, Entry
from ..table.model.row import Row, Standing


def note(db: sqlite3.Connection, world: str, row: Row, entry: Entry) -> None:
    """Keep whatever a new entry of a row's log asks to have remembered."""
    if entry.deed == Deed.NUMBERED and entry.key:
        db.execute("REPLACE INTO numbers VALUES (?, ?, ?, ?)", (world, entry.actor, entry.key, entry.number))
    elif entry.deed == Deed.FORGOT:
        forget(db, world, row.actor.uuid, entry.text)
    elif entry.deed == Deed.REMEMBERED:
        forget(db, world, row.actor.uuid, entry.text)
        whose = (row.actor.uuid, row.look.real_name or row.actor.name, row.actor.player_owned)
        db.execute(
            "REPLACE INTO bonuses VALUES (?, ?, ?, ?, ?, ?, ?)", (world, *whose, entry.text, entry.number, entry.key)
        )


def recall(db: sqlite3.Connection, world: str, actor: str, key: str | None) -> int | None:
    found = db.execute("SELECT number FROM numbers WHERE world = ? AND actor = ? AND key = ?", (world, actor, key))
    return next((int(number) for (number,) in found), None)


def standing(db: sqlite3.Connection, world: str, actor: str) -> list[Standing]:
    found = db.execute("SELECT label, bonus, scope FROM bonuses WHERE world = ? AND actor = ?", (world, actor))
    return [Standing(label=label, bonus=bonus, scope=scope) for label, bonus, scope in found]


def all_standing(db: sqlite3.Connection, world: str) -> list[tuple[str, str, Standing]]:
    """Each with its actor's uuid and name."""
    query = "SELECT actor, name, label, bonus, scope FROM bonuses WHERE world = ? ORDER BY name"
    found = db.execute(query, (world,))
    return [
        (actor, name, Standing(label=label, bonus=bonus, scope=scope)) for actor, name, label, bonus, scope in found
    ]


def forget(db: sqlite3.Connection, world: str, actor: str, label: str) -> None:
    stored = db.execute("SELECT label FROM bonuses WHERE world = ? AND actor = ?", (world, actor)).fetchall()
    alike = [(world, actor, one) for (one,) in stored if fold(one) == fold(label)]
    db.executemany("DELETE FROM bonuses WHERE world = ? AND actor = ? AND label = ?", alike)
