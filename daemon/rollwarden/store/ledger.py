"""The debts, standing bonuses and given numbers of a world. Each save of a call writes its part of this afresh."""

import json
import sqlite3

from rollwarden_rules.names import fold

from ..table.model.call import Call
from ..table.model.ledger import consequences
from ..table.model.row import Standing
from ..table.policy import secrecy
from ..table.policy.secrecy import Level

NO_CALL = 0
"""The `seq` of what an earlier release remembered, though no call that counts accounts for it."""

INSERT = f"REPLACE INTO ledger VALUES ({', '.join('?' * 14)})"
# With `max`, SQLite takes a group's other columns from the row that has it.
_STANDING = """SELECT actor, name, label, number, scope, max(rank) FROM ledger INDEXED BY ledger_by_actor
    WHERE world = ? AND kind = 'bonus' {} GROUP BY actor, key ORDER BY name, label"""


def write(db: sqlite3.Connection, world: str, seq: int, call: Call) -> None:
    for one in consequences(call):
        row, entry = call.rows[one.position], one.entry
        audience = secrecy.audience(call, row) if secrecy.players_level(call, row) > Level.ROLLED else ()
        where = (world, seq, one.position, one.id, one.kind, one.actor, one.key, entry.rank)
        what = (row.look.real_name or row.actor.name, entry.text, entry.number, entry.key)
        db.execute(INSERT, (*where, *what, json.dumps(audience), one.paid))


def erase(db: sqlite3.Connection, world: str, seq: int) -> None:
    db.execute("DELETE FROM ledger WHERE world = ? AND seq = ?", (world, seq))


def recall(db: sqlite3.Connection, world: str, actor: str, key: str | None) -> int | None:
    query = """SELECT number FROM ledger INDEXED BY ledger_by_actor
        WHERE world = ? AND kind = 'number' AND actor = ? AND key = ? ORDER BY rank DESC, seq DESC, id DESC LIMIT 1"""
    return next((int(number) for (number,) in db.execute(query, (world, actor, key))), None)


def standing(db: sqlite3.Connection, world: str, actor: str) -> list[Standing]:
    found = db.execute(_STANDING.format("AND actor = ?"), (world, actor))
    return [Standing(label=label, bonus=bonus, scope=scope) for _, _, label, bonus, scope, _ in found]


def all_standing(db: sqlite3.Connection, world: str) -> list[tuple[str, str, Standing]]:
    """Each with its actor's uuid and name."""
    found = db.execute(_STANDING.format(""), (world,))
    return [
        (actor, name, Standing(label=label, bonus=bonus, scope=scope)) for actor, name, label, bonus, scope, _ in found
    ]


def highest_rank(db: sqlite3.Connection, world: str, actor: str) -> float:
    query = """SELECT max(rank) FROM ledger INDEXED BY ledger_by_actor
        WHERE world = ? AND kind IN ('bonus', 'number') AND actor = ?"""
    return sum(rank or 0 for (rank,) in db.execute(query, (world, actor)))


def rows_that_remember(db: sqlite3.Connection, world: str, actor: str, label: str) -> dict[int, set[int]]:
    """The positions, by their call's `seq`."""
    query = "SELECT seq, position FROM ledger WHERE world = ? AND kind = 'bonus' AND actor = ? AND key = ?"
    found: dict[int, set[int]] = {}
    for seq, position in db.execute(query, (world, actor, fold(label))):
        found.setdefault(seq, set()).add(position)
    return found


def drop_bonus(db: sqlite3.Connection, world: str, actor: str, label: str) -> None:
    """For one that has no call, or none that can be read, in which to say that it is forgotten."""
    query = "DELETE FROM ledger WHERE world = ? AND kind = 'bonus' AND actor = ? AND key = ?"
    db.execute(query, (world, actor, fold(label)))
