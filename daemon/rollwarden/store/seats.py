"""Seats, and the links that open them. A seat lasts until it is revoked, or the browser that made its link is."""

import secrets
import sqlite3
from typing import NamedTuple

from ..table.policy.waiting import DAY
from ..table.refusals import Refusal
from ..table.words import phrase
from .pairing import hashed

MOST_SEATS = 60
"""In one world, counting the links that have yet to be used."""
MOST_LINKS = 5
"""For one user. Another replaces the oldest."""

_SELECT = """SELECT seats.id, seats.world, user, seats.hash NOT NULL, since, seats.name, seats.origin FROM seats
    JOIN browsers ON browsers.id = browser WHERE NOT seats.revoked AND NOT browsers.revoked"""


class Seat(NamedTuple):
    id: int
    world: str
    user: str
    taken: bool
    since: float
    """When it was taken, or until then, when its link was made."""
    name: str
    """Its user's, when its link was made."""
    origin: str
    """Where its phone found the daemon. A browser keeps its token for that address alone."""


def invite(db: sqlite3.Connection, world: str, user: str, browser: int, now: float, name: str = "") -> str:
    """Returns the code for a link."""
    links = [seat for seat in of_world(db, world, now) if seat.user == user and not seat.taken]
    db.executemany("DELETE FROM seats WHERE id = ?", [(seat.id,) for seat in links[: 1 - MOST_LINKS]])
    db.execute("DELETE FROM seats WHERE hash IS NULL AND since < ?", (now - DAY,))
    if len(of_world(db, world, now)) >= MOST_SEATS:
        message = f"a world can have at most {MOST_SEATS} seats and unused links; revoke some"
        raise Refusal("too_big", message, phrase("TooMany.seats", most=MOST_SEATS))
    code = secrets.token_hex(16)
    values = (world, user, browser, hashed(code), now, name)
    db.execute("INSERT INTO seats (world, user, browser, link, since, name) VALUES (?, ?, ?, ?, ?, ?)", values)
    return code


def invited(db: sqlite3.Connection, code: str, now: float) -> Seat | None:
    """The seat that a link would still open."""
    return _one(db, "link = ? AND seats.hash IS NULL AND since > ?", hashed(code), now - DAY)


def held_by(db: sqlite3.Connection, token: str) -> Seat | None:
    """None for a token that was never known."""
    seat = _one(db, "seats.hash = ?", hashed(token))
    if seat is None and db.execute("SELECT 1 FROM seats WHERE hash = ?", (hashed(token),)).fetchall():
        raise revoked()
    return seat


def take(db: sqlite3.Connection, code: str, token: str, origin: str, now: float) -> Seat:
    """Spend a link. The phone chooses its own token, so a reply that is lost does not cost it the seat."""
    if seat := held_by(db, token):  # two of its tabs may have opened the link together
        return seat
    if (seat := invited(db, code, now)) is None:
        if (used := _one(db, "link = ?", hashed(code))) and used.origin not in ("", origin):
            raise Refusal("bad_code", "that link was opened at another address", phrase("Seat.OtherAddress"))
        raise Refusal("bad_code", "that link is wrong, used, expired or revoked", phrase("Seat.BadLink"))
    db.execute("UPDATE seats SET hash = ?, since = ?, origin = ? WHERE id = ?", (hashed(token), now, origin, seat.id))
    return seat._replace(taken=True, since=now, origin=origin)


def is_open(db: sqlite3.Connection, seat: Seat) -> bool:
    return _one(db, "seats.id = ? AND seats.world = ?", seat.id, seat.world) is not None


def revoked() -> Refusal:
    return Refusal("revoked", "this seat was revoked", phrase("Seat.Revoked"))


def of_world(db: sqlite3.Connection, world: str, now: float) -> list[Seat]:
    query = f"{_SELECT} AND seats.world = ? AND (seats.hash NOT NULL OR since > ?) ORDER BY seats.id"
    return [Seat(*seat) for seat in db.execute(query, (world, now - DAY))]


def revoke(db: sqlite3.Connection, world: str, id_: int) -> list[bytes]:
    """Returns its link's hash, by which an older copy of the database knows it too."""
    db.execute("UPDATE seats SET revoked = 1 WHERE id = ? AND world = ?", (id_, world))
    return [link for (link,) in db.execute("SELECT link FROM seats WHERE id = ? AND world = ?", (id_, world))]


def _one(db: sqlite3.Connection, condition: str, *values: object) -> Seat | None:
    return next((Seat(*seat) for seat in db.execute(f"{_SELECT} AND {condition}", values).fetchall()), None)
