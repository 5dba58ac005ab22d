"""Finding the past: a page of calls, the latest ones, counts of dice, and every call in turn."""

import math
import sqlite3
from collections.abc import Iterator
from typing import Any

from rollwarden_rules import Rulebook

from ..table.call import Call
from . import calls
from .calls import StoredCall
from .rulebooks import pinned

PAGE = 20


def page_of_calls(
    db: sqlite3.Connection, world: str, *, actor: str | None, before: float | None, after_call: str | None
) -> tuple[list[StoredCall], bool]:
    """Newest first, and whether older ones follow. It seeks by key, so every page costs the same."""
    start = (math.inf if before is None else before, 0)
    if after_call:
        last = calls.load(db, world, after_call)
        start = min(start, (last.call.opened, last.seq))
    table, whose = ("rows", "AND actor = :actor") if actor else ("calls", "")
    found = db.execute(
        f"""SELECT DISTINCT opened, seq FROM {table} WHERE world = :world {whose} AND (opened, seq) < (:opened, :seq)
        ORDER BY opened DESC, seq DESC LIMIT {PAGE + 1}""",
        {"world": world, "actor": actor, "opened": start[0], "seq": start[1]},
    ).fetchall()
    return [stored for _, seq in found[:PAGE] if (stored := calls.at(db, world, seq))], len(found) > PAGE


def latest_calls(db: sqlite3.Connection, world: str, most: int) -> Iterator[Call]:
    query = "SELECT body FROM calls WHERE world = ? ORDER BY opened DESC, seq DESC LIMIT ?"
    return (Call.model_validate_json(body) for (body,) in db.execute(query, (world, most)))


def dice_counts(db: sqlite3.Connection, world: str, *, public: bool) -> list[Any]:
    """For each actor, die and face, oldest first: the rolls, the successes, and the mean and variance of those."""
    found = db.execute(
        """SELECT max(opened), actor, name, player_owned, sides, die,
            count(*), sum(success), sum(odds), sum(odds * (1 - odds))
        FROM rows WHERE world = ? AND die IS NOT NULL AND public >= ? GROUP BY actor, sides, die ORDER BY 1""",
        (world, public),
    )
    return [counts[1:] for counts in found]


def every_call(db: sqlite3.Connection, world: str) -> Iterator[tuple[Call, Rulebook]]:
    """Oldest first, one at a time."""
    for (body,) in db.execute("SELECT body FROM calls WHERE world = ? ORDER BY opened, seq", (world,)):
        call = Call.model_validate_json(body)
        yield call, pinned(db, call.digest)
