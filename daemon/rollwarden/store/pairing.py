"""Codes, and the browsers that they let in."""

import hashlib
import secrets
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from ..table.refusals import Refusal

CODE_LIFETIME = 10 * 60
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that is mistaken for another


class Browser(NamedTuple):
    id: int
    world: str
    origin: str | None
    name: str
    paired: float


def issue_code(db: sqlite3.Connection, world: str | None, now: float) -> str:
    code = "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(5)) for _ in range(2))
    db.execute("DELETE FROM codes WHERE expires < ?", (now,))
    db.execute("INSERT INTO codes VALUES (?, ?, ?)", (_hash_code(code), world, now + CODE_LIFETIME))
    return code


def redeem_code(db: sqlite3.Connection, code: str, world: str, origin: str | None, name: str, now: float) -> str:
    """Spend a code on a token for one world and one Origin."""
    found = db.execute("SELECT world FROM codes WHERE hash = ? AND expires > ?", (_hash_code(code), now)).fetchone()
    if found is None or found[0] not in (None, world):
        raise Refusal("bad_code", "that code is wrong, used, expired, or for another world; make a new one")
    # Otherwise anyone given a code for their own game could name another's world and read it.
    if found[0] is None and db.execute("SELECT 1 FROM worlds WHERE id = ?", (world,)).fetchone():
        raise Refusal("world_known", f"this world is already known; make a code with: rollwarden pair --world {world}")
    token = secrets.token_urlsafe(32)
    db.execute("DELETE FROM codes WHERE hash = ?", (_hash_code(code),))
    db.execute("INSERT OR IGNORE INTO worlds (id) VALUES (?)", (world,))
    db.execute(
        "INSERT INTO browsers (hash, world, origin, name, paired) VALUES (?, ?, ?, ?, ?)",
        (_hash(token), world, origin, name, now),
    )
    return token


def admit(db: sqlite3.Connection, token: str, world: str, origin: str | None) -> int:
    """The id of the browser that holds a token."""
    found = db.execute(
        "SELECT id, origin, revoked FROM browsers WHERE hash = ? AND world = ?", (_hash(token), world)
    ).fetchone()
    if found is None:
        raise Refusal("not_paired", "this browser is not paired with that world")
    if found[2]:
        raise revoked()
    if found[1] != origin:
        raise Refusal("wrong_origin", "this token was paired from another address; pair again from this one")
    return int(found[0])


def require_paired(db: sqlite3.Connection, browser: int) -> None:
    """Asked before every command, so that revoking takes effect at once."""
    if not db.execute("SELECT 1 FROM browsers WHERE id = ? AND NOT revoked", (browser,)).fetchall():
        raise revoked()


def revoked() -> Refusal:
    return Refusal("revoked", "this browser's pairing was revoked; pair it again")


def browsers(db: sqlite3.Connection) -> list[Browser]:
    found = db.execute("SELECT id, world, origin, name, paired FROM browsers WHERE NOT revoked ORDER BY id")
    return [Browser(*browser) for browser in found]


def no_longer_paired(db: sqlite3.Connection, ids: Iterable[int]) -> set[int]:
    return set(ids) - {browser.id for browser in browsers(db)}


def revoke(db: sqlite3.Connection, browser: int) -> bool:
    return db.execute("UPDATE browsers SET revoked = 1 WHERE id = ? AND NOT revoked", (browser,)).rowcount == 1


def _hash(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()


def _hash_code(code: str) -> bytes:
    """People retype codes, so case, spaces and the dash do not count."""
    return _hash("".join(filter(str.isalnum, code.upper())))
