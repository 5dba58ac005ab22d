"""What is derived from each call so that it can be found: who may know of it, what waits, the ledger and the dice."""

import json
import sqlite3
from enum import IntEnum

from rollwarden_rules import Rulebook

from ..table.model.call import Call
from ..table.model.call_options import MOST_ROWS
from ..table.model.log import Deed
from ..table.model.row import Earlier, Row
from ..table.policy import secrecy
from ..table.policy.secrecy import ANYONE
from ..table.policy.waiting import For, Wait, known_to, sheets_awaited
from . import ledger

SHEET, DIE, PLAYER = "sheet", "die", "player"
"""In the table `waits`: a change to this must be read in; its die has yet to fall; its players know that it waits."""


class Happened(IntEnum):
    """Whether a call belongs in the account of an evening."""

    NOTHING = 0
    IN_SECRET = 1
    IN_PUBLIC = 2


def columns(call: Call, waits: list[Wait]) -> tuple[float | None, str | None, Happened]:
    """A call's `waiting_since`, `audience` and `happened`."""
    rows = [row for row in call.rows if row.happened and not secrecy.has_no_card(call)]
    happened = Happened.IN_PUBLIC if any(secrecy.is_public(call, row) for row in rows) else Happened(bool(rows))
    audience = dict.fromkeys(address for row in call.rows for address in secrecy.audience(call, row))
    return call.touched if waits else None, json.dumps([*audience]) if audience else None, happened


def _index_waits(db: sqlite3.Connection, world: str, seq: int, call: Call, waits: list[Wait]) -> None:
    listed = {(SHEET, key, "[]") for key in sheets_awaited(call)}
    for wait in waits:
        row = call.rows[wait.row]
        if audience := known_to(call, wait):
            listed.add((PLAYER, row.actor.uuid, json.dumps(audience)))
        if wait.what in (For.DIE, For.TERMS):
            listed.add((DIE, row.actor.uuid, json.dumps(secrecy.audience(call, row))))
    db.executemany(
        "REPLACE INTO waits VALUES (?, ?, ?, ?, ?)", [(world, what, key, seq, to) for what, key, to in listed]
    )


def _index_dice(db: sqlite3.Connection, world: str, seq: int, call: Call, book: Rulebook) -> None:
    rows = []
    for position, row in enumerate(call.rows):
        sides = 0 if row.kind in ("debt", "adopted") else row.test.rules(book).handful.sides
        who = (row.actor.name, row.actor.player_owned, secrecy.knows_the_odds(call, row, ANYONE), sides)
        dice: list[Row | Earlier | None] = [None if row.entered else row, *(one for one in row.earlier if not one.real)]
        # A reroll that was taken back leaves its place empty.
        dice += [None] * (sum(entry.deed == Deed.REROLLED for entry in row.log) + 1 - len(dice))
        # A rerolled die stays in the statistics, at a position that no row has.
        for turn, die in enumerate(dice):
            where = (world, row.actor.uuid, call.opened, seq, position + turn * MOST_ROWS)
            rows.append((*where, *who, *_counted(None if row.void else die, luck=_is_luck(row, book))))
    db.executemany("REPLACE INTO rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def index(db: sqlite3.Connection, world: str, seq: int, call: Call, book: Rulebook, waits: list[Wait]) -> None:
    _index_waits(db, world, seq, call, waits)
    if not secrecy.has_no_card(call):
        ledger.write(db, world, seq, call)
        _index_dice(db, world, seq, call, book)


def unindex(db: sqlite3.Connection, world: str, seq: int) -> None:
    db.execute("DELETE FROM waits WHERE seq = ?", (seq,))
    ledger.erase(db, world, seq)


def _is_luck(row: Row, book: Rulebook) -> bool:
    """To meet monsters, or to be surprised, is to pass a roll. Such dice count among the faces alone."""
    if row.kind != "roll":
        return True
    return not any(one.tone == "bad" and one.on == "success" for one in row.test.rules(book).degrees)


def _counted(die: Row | Earlier | None, *, luck: bool) -> tuple[object, ...]:
    if die is None or (outcome := die.outcome) is None:
        return (None,) * 4
    faces = " ".join(map(str, outcome.faces)) if outcome.faces[1:] else None
    return outcome.die, outcome.success if luck else None, die.odds if luck else None, faces
