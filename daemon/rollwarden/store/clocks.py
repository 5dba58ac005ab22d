"""What has been done to a world's clocks by hand. What costs have done to them is in the ledger."""

import sqlite3

from ..table.model.clocks import ClockEvent
from . import ledger


def note(db: sqlite3.Connection, world: str, event: ClockEvent) -> None:
    said = (event.rank, event.name, event.by, event.size, event.open, event.resets, event.removes)
    db.execute("INSERT INTO clock_events VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (world, *said))


def events(db: sqlite3.Connection, world: str) -> list[ClockEvent]:
    query = "SELECT rank, name, ticks, size, open, resets, removes FROM clock_events WHERE world = ?"
    by_hand = [
        ClockEvent(rank, name, ticks, True, size, None if open_ is None else bool(open_), bool(resets), bool(removes))
        for rank, name, ticks, size, open_, resets, removes in db.execute(query, (world,))
    ]
    return by_hand + ledger.ticks(db, world)
