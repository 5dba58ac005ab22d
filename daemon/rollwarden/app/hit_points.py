"""Hit points as a seat shows them: the sheet's, less the damage that waits for a GM to open Foundry."""

import sqlite3
from collections import Counter
from collections.abc import Callable

from ..store import calls, lists
from ..store.calls import StoredCall
from ..table.model.call import Call
from ..table.model.row import Row, SheetBefore
from ..table.sheets.hit_points import Points


def damage_on_its_way(db: sqlite3.Connection, world: str) -> Counter[str]:
    """By actor."""
    damage = Counter[str]()
    for stored in filter(None, (calls.at(db, world, seq) for seq in lists.awaiting_the_scribe(db, world))):
        for row in (stored.call.rows[index] for index in stored.awaiting_sheet_update):
            damage[row.actor.uuid] += row.damage_ordered - (row.sheet_before.damage if row.sheet_before else 0)
    return damage


def with_sheets_noted(call: Call, before: StoredCall | None, points: Callable[[str], Points | None]) -> Call:
    """For each row that has just told its sheet to change, unless an earlier order of its own has yet to reach that."""
    earlier: dict[int, Row] = dict(enumerate(before.call.rows)) if before else {}
    for index, row in enumerate(call.rows):
        old = earlier.get(index)
        if row.orders > (old.orders if old else 0) and not (before and index in before.awaiting_sheet_update):
            taken, now = old.damage_ordered if old else 0, points(row.actor.uuid)
            whole = row.sheet_before.points if taken and row.sheet_before else now.in_all + taken if now else None
            call = call.with_row(index, row.but(sheet_before=SheetBefore(damage=taken, points=whole)))
    return call
