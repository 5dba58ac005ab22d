"""What the calls of a world have left behind them. Each save of a call writes its part of this afresh."""

import json
import sqlite3
from typing import NamedTuple

from rollwarden_rules.names import fold

from ..table.model.call import Call
from ..table.model.clocks import ClockEvent
from ..table.model.ledger import Consequence, consequences
from ..table.model.row import Standing
from ..table.policy import secrecy
from ..table.policy.secrecy import EVERYONE, Level

NO_CALL = 0
"""The `seq` of what an earlier release remembered, though no call that counts accounts for it."""
MOST_TAKEN = 50

INSERT = f"REPLACE INTO ledger VALUES ({', '.join('?' * 14)})"
PUBLIC = json.dumps([EVERYONE])
# With `max`, SQLite takes a group's other columns from the row that has it.
_STANDING = """SELECT actor, name, label, number, scope, max(rank) FROM ledger INDEXED BY ledger_by_actor
    WHERE world = ? AND kind = 'bonus' {} GROUP BY actor, key ORDER BY name, label"""
_PENDING = """FROM ledger AS own INDEXED BY ledger_by_actor WHERE world = ?1 AND kind = 'penalty' {} AND paid IS NULL
    AND NOT EXISTS (SELECT 1 FROM ledger INDEXED BY ledger_by_actor
        WHERE world = ?1 AND kind = 'spent' AND actor = own.actor AND key = own.key AND number)
    ORDER BY seq, position, id"""
_OWED = "kind = 'debt' AND paid IS NULL"
_ONE_BONUS = "FROM ledger WHERE world = ? AND kind = 'bonus' AND actor = ? AND key = ?"


class Line(NamedTuple):
    what: Consequence
    name: str
    audience: str
    """The addresses of the players who may know of it, as JSON."""


class Place(NamedTuple):
    """Where a consequence comes from."""

    seq: int
    position: int
    id: int


class Penalty(NamedTuple):
    place: Place
    actor: str
    name: str
    standing: Standing


def lines(call: Call) -> list[Line]:
    found = []
    for one in consequences(call):
        row = call.rows[one.position]
        if one.kind != "penalty" or secrecy.costs_are_carried_out(call, row):
            audience = secrecy.audience(call, row) if secrecy.players_level(call, row) > Level.ROLLED else ()
            found.append(Line(one, row.look.real_name or row.actor.name, json.dumps(audience)))
    return found


def write(db: sqlite3.Connection, world: str, seq: int, call: Call) -> None:
    for one, name, audience in lines(call):
        where = (world, seq, one.position, one.id, one.kind, one.actor, one.key, one.rank)
        db.execute(INSERT, (*where, name, one.label, one.number, one.scope, audience, one.paid))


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
    query = f"SELECT seq, position {_ONE_BONUS}"
    found: dict[int, set[int]] = {}
    for seq, position in db.execute(query, (world, actor, fold(label))):
        found.setdefault(seq, set()).add(position)
    return found


def drop_bonus(db: sqlite3.Connection, world: str, actor: str, label: str) -> None:
    """For one that has no call, or none that can be read, in which to say that it is forgotten."""
    db.execute(f"DELETE {_ONE_BONUS}", (world, actor, fold(label)))


def penalties(db: sqlite3.Connection, world: str, actor: str | None = None) -> list[Penalty]:
    """Those that wait for a roll. One has its cost's words only if the whole table may know them."""
    columns = f"seq, position, id, actor, name, iif(audience = '{PUBLIC}', label, ''), number, scope, key"
    query = f"SELECT {columns} {_PENDING.format('AND actor = ?2' if actor else '')}"
    return [
        Penalty(Place(seq, position, id_), whose, name, Standing(label=label, bonus=bonus, scope=scope, penalty=key))
        for seq, position, id_, whose, name, label, bonus, scope, key in db.execute(
            query, (world, actor)[: 1 + bool(actor)]
        )
    ]


def has_penalty(db: sqlite3.Connection, world: str, penalty: Consequence) -> bool:
    """Whether its cost still counts, though a die may have spent it."""
    query = """SELECT 1 FROM ledger INDEXED BY ledger_by_actor
        WHERE world = ? AND kind = 'penalty' AND actor = ? AND key = ?"""
    return db.execute(query, (world, penalty.actor, penalty.key)).fetchone() is not None


def dice_that_met(db: sqlite3.Connection, world: str, penalty: Consequence) -> list[Place]:
    query = """SELECT seq, position, id FROM ledger INDEXED BY ledger_by_actor
        WHERE world = ? AND kind = 'spent' AND actor = ? AND key = ?"""
    return [Place(*found) for found in db.execute(query, (world, penalty.actor, penalty.key))]


def ticks(db: sqlite3.Connection, world: str) -> list[ClockEvent]:
    query = (
        "SELECT rank, label, number, audience FROM ledger INDEXED BY ledger_by_actor WHERE world = ? AND kind = 'tick'"
    )
    return [ClockEvent(rank, name, by, audience == PUBLIC) for rank, name, by, audience in db.execute(query, (world,))]


def laps(db: sqlite3.Connection, world: str, clock: str, undone_by: str, most: int) -> list[int]:
    """The latest rolls of a clock that a call has undone, or with a blank for that, the latest that count."""
    query = """SELECT seq FROM ledger INDEXED BY ledger_by_actor
        WHERE world = ? AND kind = 'lap' AND actor = '' AND key = ? AND label = ? ORDER BY seq DESC LIMIT ?"""
    return [seq for (seq,) in db.execute(query, (world, clock, undone_by, most))]


def taken_since(db: sqlite3.Connection, world: str, time: float) -> set[str]:
    """The latest costs, by their names in the deck."""
    query = f"""SELECT label FROM ledger INDEXED BY ledger_taken WHERE world = ? AND kind = 'taken' AND rank > ?
        ORDER BY rank DESC LIMIT {MOST_TAKEN}"""
    return {label for (label,) in db.execute(query, (world, time))}


def debtors(db: sqlite3.Connection, world: str) -> dict[str, int]:
    """How many open debts each has."""
    query = f"SELECT actor, count(*) FROM ledger INDEXED BY ledger_owed WHERE world = ? AND {_OWED} GROUP BY actor"
    return dict(db.execute(query, (world,)))


def oldest_debts(db: sqlite3.Connection, world: str, actor: str, most: int) -> list[Place]:
    query = f"""SELECT seq, position, id FROM ledger INDEXED BY ledger_owed WHERE world = ? AND {_OWED} AND actor = ?
        ORDER BY seq, position, id LIMIT ?"""
    return [Place(*found) for found in db.execute(query, (world, actor, most))]


def calls_with_debts(db: sqlite3.Connection, world: str, before: int, most: int) -> list[int]:
    """The latest that are still owed on, oldest first."""
    query = f"""SELECT DISTINCT seq FROM ledger INDEXED BY ledger_owed WHERE world = ? AND {_OWED} AND seq < ?
        ORDER BY seq DESC LIMIT ?"""
    return sorted(seq for (seq,) in db.execute(query, (world, before, most)))
