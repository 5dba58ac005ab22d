"""Finding the past: a page of calls, the evenings, counts of dice, and every call in turn."""

import json
import math
import sqlite3
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..table.reports.recap import DatedCall
from . import calls
from .indexes import Happened

PAGE = 20

_AMONG = "IN (SELECT value FROM json_each(:actors))"


class Word(NamedTuple):
    text: str
    codes: str
    """A GLOB pattern for the phrases that have it."""
    others: list[str]
    """What it may stand for: dice, or the actors and conditions that go by a name with it in, or once did."""


def page_of_calls(
    db: sqlite3.Connection,
    world: str,
    *,
    actors: Sequence[str] = (),
    words: Sequence[Word],
    before: float | None = None,
    after_call: str | None = None,
) -> list[int]:
    """Newest first, with one more than a page if older ones follow. It seeks by key, so every page costs the same.

    A call matches if it has each of `words`, in any of its three ways.
    """
    start = (math.inf if before is None else before, 0)
    if after_call:
        last = calls.load(db, world, after_call)
        start = min(start, (last.call.opened, last.seq))
    whose = "AND actor = :actor" if len(actors) == 1 else f"AND actor {_AMONG}" if actors else "AND NOT held"
    saying = """AND NOT EXISTS (SELECT 1 FROM calls AS own, json_each(:words) AS word
            WHERE own.seq = found.seq AND NOT instr(coalesce(words, ''), json_extract(word.value, '$[0]'))
            AND coalesce(words, ' ') NOT GLOB json_extract(word.value, '$[1]')
            AND NOT EXISTS (SELECT 1 FROM json_each(word.value, '$[2]') AS other WHERE instr(words, lower(other.value))
                OR EXISTS (SELECT 1 FROM rows WHERE world = :world AND actor = other.value AND opened = own.opened
                    AND seq = own.seq)))"""
    found = db.execute(
        f"""SELECT DISTINCT opened, seq FROM {"rows" if actors else "calls"} AS found WHERE world = :world {whose}
        {saying if words else ""} AND (opened, seq) < (:opened, :seq)
        ORDER BY opened DESC, seq DESC LIMIT {PAGE + 1}""",
        {
            "world": world,
            "actor": actors[0] if actors else None,
            "actors": json.dumps(actors),
            "words": json.dumps(words, ensure_ascii=False),
            "opened": start[0],
            "seq": start[1],
        },
    )
    return [seq for _, seq in found]


def names(db: sqlite3.Connection, world: str) -> list[tuple[str, str]]:
    """Each actor's uuid with every name that it has rolled under, the latest last."""
    query = "SELECT actor, name FROM rows WHERE world = ? AND name != '' GROUP BY actor, name ORDER BY max(opened)"
    return db.execute(query, (world,)).fetchall()


def dated_calls(db: sqlite3.Connection, world: str, *, secrets: bool) -> list[DatedCall]:
    """Of the calls in which something happened, in the order that they were made."""
    query = "SELECT seq, id, opened, happened = ? FROM calls WHERE world = ? AND happened >= ? ORDER BY seq"
    least = Happened.IN_SECRET if secrets else Happened.IN_PUBLIC
    return [DatedCall(*dated) for dated in db.execute(query, (Happened.IN_PUBLIC, world, least))]


def dice_counts(db: sqlite3.Connection, world: str, *, public: bool) -> Iterator[tuple[Any, ...]]:
    """For each actor, die and throw, oldest first: the rolls, the successes, and the mean and variance of those."""
    found = db.execute(
        """SELECT max(opened), actor, name, player_owned, sides, coalesce(faces, die) AS thrown,
            count(*), total(success), total(odds), total(odds * (1 - odds))
        FROM rows WHERE world = ? AND die IS NOT NULL AND public >= ? GROUP BY actor, sides, thrown ORDER BY 1""",
        (world, public),
    )
    for _, *whose, thrown, rolls, successes, expected, variance in found:
        yield *whose, [int(face) for face in str(thrown).split()], rolls, int(successes), expected, variance


def every_call(db: sqlite3.Connection, world: str) -> list[tuple[int, str]]:
    """The `seq` and the id of each, oldest first."""
    return db.execute(
        "SELECT seq, id FROM calls WHERE world = ? AND NOT held ORDER BY opened, seq", (world,)
    ).fetchall()
