"""Lists of calls, by `seq`: those that wait, that a click may answer, that have debts, and the latest."""

import json
import sqlite3
from collections.abc import Collection
from typing import NamedTuple

from ..table.model.commands import By
from ..table.model.ledger import PAID_LATELY
from ..table.policy import secrecy
from ..table.policy.waiting import EVENING_GAP
from .calls import InChat
from .indexes import DIE, PLAYER, SHEET

MOST_ANSWERABLE = 20
LATEST_LOOKED_AT = 50
"""Of a user's own cards. Clearing chat leaves their seat empty, and must not have it search the whole campaign."""
LATEST_WATCHED = 500
_DEBTS = "ledger AS listed WHERE world = :world AND kind = 'debt'"


class Page(NamedTuple):
    found: list[tuple[int, str]]
    """Each call's `seq` and id."""
    total: int


class Older(NamedTuple):
    """What has waited since before this evening."""

    calls: int
    until: float
    """When the latest of it was touched."""


def pending(db: sqlite3.Connection, world: str, now: float) -> list[int]:
    """The calls that are unposted, that wait or that have a debt, oldest first."""
    found = db.execute(
        f"""SELECT seq FROM calls INDEXED BY calls_unposted WHERE world = :world AND posted < revision
        UNION SELECT seq FROM calls INDEXED BY calls_on_desk WHERE world = :world AND waiting_since NOT NULL
        UNION SELECT seq FROM {_DEBTS} AND (paid IS NULL OR paid > :now - {PAID_LATELY}) ORDER BY seq""",
        {"world": world, "now": now},
    )
    return [seq for (seq,) in found]


def awaiting(db: sqlite3.Connection, world: str, keys: Collection[str] | None) -> list[int]:
    """The calls that a change to these actors, tokens or messages touches. None stands for all."""
    among = "" if keys is None else "AND actor IN (SELECT value FROM json_each(:keys))"
    query = f"SELECT DISTINCT seq FROM waits WHERE world = :world AND what = '{SHEET}' {among} ORDER BY seq"
    return [seq for (seq,) in db.execute(query, {"world": world, "keys": json.dumps([*(keys or ())])})]


def waiting_for_a_click(db: sqlite3.Connection, world: str, actor: str, by: By) -> list[int]:
    """The latest calls in which someone knows that an actor has yet to roll. A few, so that a click stays cheap."""
    query = f"""SELECT seq FROM waits WHERE world = :world AND what = '{DIE}' AND actor = :actor AND {_KNOWN}
        ORDER BY seq DESC LIMIT {MOST_ANSWERABLE}"""
    return [seq for (seq,) in db.execute(query, _asked(world, by) | {"actor": actor})]


def has_gone_on(db: sqlite3.Connection, world: str, actor: str, seq: int) -> bool:
    """Whether an actor has had a row in a later call, of which all who know of this one know too."""
    query = f"""SELECT 1 FROM calls AS this CROSS JOIN rows CROSS JOIN calls AS later ON later.seq = rows.seq
        WHERE this.seq = ?3 AND rows.world = ?1 AND actor = ?2 AND rows.opened >= this.opened AND rows.seq > ?3
        AND (this.audience IS NULL OR later.audience IN (this.audience, '["{secrecy.EVERYONE}"]'))"""
    return db.execute(query, (world, actor, seq)).fetchone() is not None


def count_unposted(db: sqlite3.Connection, world: str, actor: str, by: By) -> int:
    query = f"""SELECT count(*) FROM calls INDEXED BY calls_unposted JOIN rows USING (world, opened, seq)
        WHERE world = :world AND posted < revision AND actor = :actor AND {_KNOWN}"""
    return sum(count for (count,) in db.execute(query, _asked(world, by) | {"actor": actor}))


def awaiting_the_scribe(db: sqlite3.Connection, world: str) -> list[int]:
    """The calls that have told a sheet to change, which no scribe has yet carried out."""
    query = "SELECT seq FROM calls INDEXED BY calls_unposted WHERE world = ? AND posted < revision AND landing NOT NULL"
    return [seq for (seq,) in db.execute(query, (world,))]


def latest(db: sqlite3.Connection, world: str, by: By, most: int) -> list[tuple[int, str]]:
    """The last cards that someone's chat shows. A GM's list also has those that were deleted."""
    query = f"""SELECT seq, id FROM (SELECT seq, id, created, frozen FROM calls WHERE world = :world AND {_KNOWN}
        AND NOT held ORDER BY opened DESC, seq DESC LIMIT {LATEST_LOOKED_AT})
        WHERE NOT frozen AND (:all OR created != {InChat.DELETED}) LIMIT {most}"""
    return db.execute(query, _asked(world, by)).fetchall()


def waiting(db: sqlite3.Connection, world: str, by: By, start: int, most: int) -> Page:
    """Newest first: for a GM all that waits, and for a player what waits on a row of theirs."""
    if secrecy.sees_behind_the_screen(by):
        source = "calls AS listed INDEXED BY calls_on_desk WHERE world = :world AND waiting_since NOT NULL"
        order = "waiting_since"
    else:
        own = f"SELECT seq FROM waits WHERE world = :world AND what = '{PLAYER}' AND {_OWNED} AND {_KNOWN}"
        source, order = f"calls AS listed WHERE seq IN ({own})", "seq"
    return _page(db, f"{source} AND NOT frozen", f"{order} DESC, seq DESC", _asked(world, by), start, most)


class Debts(NamedTuple):
    found: list[tuple[int, str, int, int]]
    """Each one's `seq`, call, row and id."""
    total: int
    unpaid: int


def debts(db: sqlite3.Connection, world: str, by: By, now: float, start: int, most: int) -> Debts:
    """Oldest first. A GM's list keeps those that have just been paid."""
    listed = f"(paid IS NULL OR :all AND paid > :now - {PAID_LATELY})"
    source, asked = f"{_DEBTS} AND {listed} AND (:all OR {_OWNED}) AND {_KNOWN}", _asked(world, by) | {"now": now}
    [(total, paid)] = db.execute(f"SELECT count(*), count(paid) FROM {source}", asked)
    query = f"SELECT {_CALL}, position, id FROM {source} ORDER BY seq, position, id {_limit(start, most, total)}"
    return Debts(db.execute(query, asked).fetchall(), total, total - paid)


def older(db: sqlite3.Connection, world: str, now: float) -> Older:
    query = "SELECT count(*), max(waiting_since) FROM calls WHERE world = ? AND waiting_since < ? AND NOT frozen"
    count, until = db.execute(query, (world, _evening_began(db, world, now))).fetchone()
    return Older(count, until or 0)


def oldest_waiting(db: sqlite3.Connection, world: str, now: float, most: int) -> list[int]:
    query = "SELECT seq FROM calls WHERE world = ? AND waiting_since < ? AND NOT frozen ORDER BY waiting_since LIMIT ?"
    return [seq for (seq,) in db.execute(query, (world, _evening_began(db, world, now), most))]


def on_seats(db: sqlite3.Connection, world: str) -> list[int]:
    """Every call that a seat may open."""
    query = """SELECT seq FROM calls INDEXED BY calls_on_desk WHERE world = ?1 AND waiting_since NOT NULL
        UNION SELECT * FROM (SELECT seq FROM calls WHERE world = ?1 ORDER BY opened DESC LIMIT ?2)"""
    return [seq for (seq,) in db.execute(query, (world, LATEST_LOOKED_AT))]


def posted_lately(db: sqlite3.Connection, world: str) -> list[str]:
    """The ids of the cards that a player's seat may list, if they are still in chat."""
    query = f"""SELECT id FROM calls WHERE world = ? AND audience NOT NULL
        AND created IN ({InChat.CREATED}, {InChat.DELETED}) ORDER BY opened DESC LIMIT {LATEST_WATCHED}"""
    return [id_ for (id_,) in db.execute(query, (world,))]


# An audience is stored as the policy gave it, and is only matched here against the viewer's own addresses.
_KNOWN = "(:all OR EXISTS (SELECT 1 FROM json_each(audience) WHERE value IN (SELECT value FROM json_each(:to))))"
_CALL = "seq, (SELECT id FROM calls WHERE calls.seq = listed.seq)"
_OWNED = "actor IN (SELECT value FROM json_each(:to))"


def _asked(world: str, by: By) -> dict[str, object]:
    return {"world": world, "all": secrecy.sees_behind_the_screen(by), "to": json.dumps(secrecy.addresses(by))}


def _page(db: sqlite3.Connection, source: str, order: str, asked: dict[str, object], start: int, most: int) -> Page:
    [(total,)] = db.execute(f"SELECT count(*) FROM {source}", asked)
    found = db.execute(f"SELECT {_CALL} FROM {source} ORDER BY {order} {_limit(start, most, total)}", asked)
    return Page(found.fetchall(), total)


def _limit(start: int, most: int, total: int) -> str:
    """The last page may have been emptied since it was turned to."""
    return f"LIMIT {most} OFFSET {min(start, max(0, total - 1) // most * most)}"


def _evening_began(db: sqlite3.Connection, world: str, now: float) -> float:
    """Each step goes back to the first call that is within one pause of the last step."""
    began, query = now, "SELECT min(opened) FROM calls WHERE world = ? AND opened >= ?"
    while (first := db.execute(query, (world, began - EVENING_GAP)).fetchone()[0]) is not None and first < began:
        began = first
    return min(began, now - EVENING_GAP)
