"""Keeping calls, and how far each one's card has got."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from rollwarden_rules import Rulebook

from ..table.model.call import Call
from ..table.policy.secrecy import has_no_card
from ..table.policy.waiting import Wait
from ..table.refusals import Refusal
from . import indexes
from .rulebooks import pinned

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, AssertionError)
"""What a damaged call may raise, as it is read or drawn. It must not keep the rest from being used."""

_SELECT = "SELECT seq, revision, posted, created, frozen, landing, fingerprint, CAST(body AS BLOB) FROM calls"
# The column `landing` holds the rows that are `awaiting_sheet_update`.
_COLUMNS = "opened, held, waiting_since, audience, happened, landing, fingerprint, words, body"


class InChat(IntEnum):
    """Whether a card has a chat message yet. It is the column `created`."""

    NOT_YET = 0
    CREATED = 1
    TO_PUT_BACK = 2
    DELETED = 3
    """A bridge has said that its message is gone. Unless it waits, it leaves the players' seats."""


_WAS_POSTED = f"created IN ({InChat.CREATED}, {InChat.DELETED})"


class StoredCall(NamedTuple):
    seq: int
    revision: int
    posted: int
    """The last revision that a scribe acknowledged."""
    in_chat: InChat
    frozen: bool
    """Foundry has a later state of it than the record, so nothing more can be done to it."""
    awaiting_sheet_update: tuple[int, ...]
    """The rows whose sheets have been ordered to change, until the scribe has carried that out."""
    fingerprint: bytes | None
    call: Call


class Lookup(NamedTuple):
    """What the store must be told about a call, since it neither runs a game nor draws a card."""

    book: Rulebook
    waits: list[Wait]
    fingerprint: bytes
    """Of the table's view."""
    awaiting_sheet_update: tuple[int, ...]
    words: str


def load(db: sqlite3.Connection, world: str, call: str) -> StoredCall:
    if (stored := _select(db, "WHERE id = ? AND world = ?", call, world)) is None:
        raise Refusal("unknown_call", "this world has no such call, or none that can be read")
    return stored


def at(db: sqlite3.Connection, world: str, seq: int) -> StoredCall | None:
    """None also for one that cannot be read, which must not keep the rest from being played."""
    return _select(db, "WHERE seq = ? AND world = ?", seq, world)


def seqs_of(db: sqlite3.Connection, world: str, ids: Sequence[str]) -> list[int]:
    query = "SELECT seq FROM json_each(?) JOIN calls ON calls.id = value WHERE world = ? ORDER BY key"
    return [seq for (seq,) in db.execute(query, (json.dumps(ids), world))]


def adopted_from(db: sqlite3.Connection, world: str, message: str) -> StoredCall | None:
    return next((stored for stored in made_from(db, world, message) if stored.call.rows[0].adopted), None)


def made_from(db: sqlite3.Connection, world: str, message: str) -> list[StoredCall]:
    query = "SELECT seq FROM calls WHERE world = ? AND source = ? ORDER BY seq"
    return [stored for (seq,) in db.execute(query, (world, message)).fetchall() if (stored := at(db, world, seq))]


def note_last_call(db: sqlite3.Connection, world: str, user: str, call: str) -> None:
    db.execute("REPLACE INTO last_calls VALUES (?, ?, ?)", (world, user, call))


def last_call(db: sqlite3.Connection, world: str, user: str) -> StoredCall | None:
    return _select(db, "WHERE id = (SELECT call FROM last_calls WHERE world = ? AND user = ?)", world, user)


def note_presence(db: sqlite3.Connection, world: str, in_chat: Mapping[str, bool]) -> list[str]:
    """Returns those of which it is news. A card that is on its way to chat is left to the scribe."""
    query = f"UPDATE calls SET created = ?1 WHERE id = ?2 AND world = ?3 AND created != ?1 AND {_WAS_POSTED}"
    states = {id_: InChat.CREATED if there else InChat.DELETED for id_, there in in_chat.items()}
    return [id_ for id_, state in states.items() if db.execute(query, (state, id_, world)).rowcount]


def insert(db: sqlite3.Connection, world: str, call: Call, lookup: Lookup) -> StoredCall:
    posted = int(has_no_card(call))  # there is nothing to post
    query = f"INSERT INTO calls (id, world, source, posted, revision, {_COLUMNS}) VALUES (?, ?, ?, ?, 1{', ?' * 9})"
    seq = db.execute(query, (call.id, world, call.source, posted, *_columns(call, lookup))).lastrowid
    stored = StoredCall(
        seq or 0, 1, posted, InChat.NOT_YET, False, lookup.awaiting_sheet_update, lookup.fingerprint, call
    )
    _index(db, world, stored, None, lookup)
    return stored


def update(db: sqlite3.Connection, world: str, before: StoredCall, call: Call, lookup: Lookup) -> StoredCall:
    redrawn, applied = lookup.fingerprint != before.fingerprint, _applications(call) != _applications(before.call)
    # The revision of a frozen call must not catch up with that of its card in chat.
    is_news = (redrawn or applied or has_no_card(before.call)) and not has_no_card(call)
    revision = before.revision + (is_news and not before.frozen)
    shown = "?1" if redrawn else "coalesce(shown, revision)"
    db.execute(
        f"UPDATE calls SET (revision, shown, {_COLUMNS}) = (?1, {shown}{', ?' * 9}) WHERE seq = ?",
        (revision, *_columns(call, lookup), before.seq),
    )
    stored = before._replace(
        call=call, revision=revision, awaiting_sheet_update=lookup.awaiting_sheet_update, fingerprint=lookup.fingerprint
    )
    _index(db, world, stored, before.call, lookup)
    return stored


def acknowledge(db: sqlite3.Connection, world: str, call: str, revision: int, *, post_failed: bool = False) -> None:
    """A card whose post failed is still to be posted, but its sheets have been updated."""
    in_chat = f"iif(created = {InChat.DELETED}, created, {InChat.CREATED})"
    posted = "" if post_failed else f", posted = max(posted, ?1), created = {in_chat}"
    db.execute(
        f"""UPDATE calls SET landing = CASE WHEN ?1 < revision THEN landing END {posted}
        WHERE id = ?2 AND world = ?3 AND ?1 <= revision""",
        (revision, call, world),
    )


def compare(db: sqlite3.Connection, world: str, in_chat: Mapping[str, int]) -> tuple[list[str], bool]:
    """Given the revisions of the cards in chat, freeze each call that is newer there, and have each older one posted.

    Returns the ids of the cards that the record is behind or lacks, and whether any call has changed.
    """
    query = """SELECT key, value, seq, revision, frozen FROM json_each(?)
        LEFT JOIN calls ON calls.id = key AND world = ?
        WHERE seq IS NULL OR frozen OR value NOT BETWEEN coalesce(shown, revision) AND revision"""
    newer, changed = [], False
    for id_, theirs, seq, ours, frozen in db.execute(query, (json.dumps(in_chat), world)).fetchall():
        if seq is None or theirs > ours:
            newer.append(id_)
        if seq is None or (theirs > ours and frozen):
            continue
        if theirs > ours:
            freeze(db, seq)
        else:
            db.execute("UPDATE calls SET frozen = 0, posted = 0 WHERE seq = ?", (seq,))
        changed = True
    return newer, changed


def freeze(db: sqlite3.Connection, seq: int) -> None:
    db.execute("UPDATE calls SET frozen = 1, landing = NULL, posted = revision WHERE seq = ?", (seq,))


def post_again_since(db: sqlite3.Connection, world: str, time: float) -> None:
    """The cards may have been posted in another copy of the world, so any that this one lacks are put back."""
    in_chat = f"iif(created = {InChat.CREATED}, {InChat.TO_PUT_BACK}, created)"
    touched = "CASE WHEN json_valid(body) THEN json_extract(body, '$.touched') END"
    db.execute(
        f"UPDATE calls SET posted = 0, created = {in_chat} WHERE world = ? AND {touched} >= ? AND NOT held",
        (world, time),
    )


def set_aside(db: sqlite3.Connection, world: str, seq: int) -> str:
    """The call is no longer delivered, and stays as it is. Returns its id."""
    db.execute("UPDATE calls SET waiting_since = NULL, posted = revision WHERE seq = ?", (seq,))
    indexes.unindex(db, world, seq)
    return "".join(id_ for (id_,) in db.execute("SELECT id FROM calls WHERE seq = ?", (seq,)))


def post_again(db: sqlite3.Connection, world: str, call: str, *, restore: bool) -> StoredCall:
    """Have the scribe post a card again. Only `restore` brings back one that was deleted."""
    stored = load(db, world, call)
    if has_no_card(stored.call):
        return stored
    in_chat = InChat.TO_PUT_BACK if restore and stored.in_chat != InChat.NOT_YET else stored.in_chat
    db.execute("UPDATE calls SET posted = 0, created = ? WHERE seq = ?", (in_chat, stored.seq))
    return stored._replace(posted=0, in_chat=in_chat)


def _applications(call: Call) -> int:
    return sum(row.orders for row in call.rows)


def _select(db: sqlite3.Connection, where: str, *values: object) -> StoredCall | None:
    found = db.execute(f"{_SELECT} {where}", values).fetchall()
    for seq, revision, posted, created, frozen, awaiting, fingerprint, body in found:
        with suppress(ValueError):
            call = Call.model_validate_json(body)
            pinned(db, call.digest)
            rows = tuple(json.loads(awaiting or "[]"))
            return StoredCall(seq, revision, posted, InChat(created), bool(frozen), rows, fingerprint, call)
    return None


def _columns(call: Call, lookup: Lookup) -> tuple[object, ...]:
    awaiting = json.dumps(lookup.awaiting_sheet_update) if lookup.awaiting_sheet_update else None
    derived = (call.opened, has_no_card(call), *indexes.columns(call, lookup.waits))
    return *derived, awaiting, lookup.fingerprint, lookup.words, call.model_dump_json()


def _index(db: sqlite3.Connection, world: str, stored: StoredCall, before: Call | None, lookup: Lookup) -> None:
    if before:
        indexes.unindex(db, world, stored.seq)
    indexes.index(db, world, stored.seq, stored.call, lookup.book, lookup.waits)
