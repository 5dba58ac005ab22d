"""Reading the past: history, the last evening, tallies of dice, and every call in turn."""

import math
import sqlite3
from collections.abc import Iterator

from rollwarden_rules import Rulebook

from ..table.call import Call
from ..table.luck import Luck, Tally, judge_luck
from ..table.recap import EVENING_GAP, RecapLine, recap_lines
from ..table.views import table_view
from . import calls
from .calls import Drawn
from .shelf import pinned

PAGE = 20
LONGEST_EVENING = 2000


def history(
    db: sqlite3.Connection, world: str, *, actor: str | None, before: float | None, after_call: str | None
) -> tuple[list[Drawn], bool]:
    """A page of calls, newest first, and whether older ones follow. It seeks by key, so every page costs the same."""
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
    page = [calls.at(db, world, seq) for _, seq in found[:PAGE]]
    return [calls.draw(db, kept) for kept in page if kept], len(found) > PAGE


def last_evening(db: sqlite3.Connection, world: str) -> list[RecapLine]:
    evening: list[Call] = []
    newest_first = "SELECT body FROM calls WHERE world = ? ORDER BY opened DESC, seq DESC LIMIT ?"
    for (body,) in db.execute(newest_first, (world, LONGEST_EVENING)):
        call = Call.model_validate_json(body)
        if evening and evening[-1].opened - call.opened > EVENING_GAP:
            # A secret roll while preparing the next game is not an evening.
            if any(later.visibility == "public" for later in evening):
                break
            evening.clear()
        evening.append(call)
    return recap_lines(table_view(call, pinned(db, call.digest)) for call in reversed(evening))


def luck(db: sqlite3.Connection, world: str, *, public: bool) -> list[Luck]:
    """The table's dice, then each player character's, under their latest name."""
    found = db.execute(
        """SELECT max(opened), actor, name, player_owned, sides, die,
            count(*), sum(success), sum(odds), sum(odds * (1 - odds))
        FROM rows WHERE world = ? AND die IS NOT NULL AND public >= ? GROUP BY actor, sides, die ORDER BY 1""",
        (world, public),
    )
    tallies: dict[tuple[str | None, int], Tally] = {}
    for _, actor, name, player_owned, sides, *counts in found:
        tallies.setdefault((None, sides), Tally(None, "", sides)).add(*counts)
        if player_owned:
            tally = tallies.setdefault((actor, sides), Tally(actor, name, sides))
            tally.name = name
            tally.add(*counts)
    return judge_luck(sorted(tallies.values(), key=lambda tally: (tally.actor is not None, tally.name, tally.sides)))


def every_call(db: sqlite3.Connection, world: str) -> Iterator[tuple[Call, Rulebook]]:
    """Oldest first, one at a time."""
    for (body,) in db.execute("SELECT body FROM calls WHERE world = ? ORDER BY opened, seq", (world,)):
        call = Call.model_validate_json(body)
        yield call, pinned(db, call.digest)
