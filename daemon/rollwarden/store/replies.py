"""The reply that each command got, so that sending it again changes nothing."""

import json
import sqlite3
from typing import NamedTuple

from typing_extensions import TypedDict

from rollwarden_rules import Throw

from ..table.refusals import Code
from ..table.words import Words


class ClockCount(TypedDict):
    name: str
    size: int
    value: int


class Reply(NamedTuple):
    """The call's id, or the code and message of a refusal; and what to tell whoever clicked."""

    call: str | None = None
    code: Code | None = None
    message: str | None = None
    words: Words | None = None
    thrown: Throw | None = None
    clock: ClockCount | None = None


def find(db: sqlite3.Connection, world: str, user: str, id_: str) -> Reply | None:
    query = "SELECT call, code, message, words, thrown, clock FROM replies WHERE world = ? AND user = ? AND id = ?"
    for call, code, message, words, thrown, clock in db.execute(query, (world, user, id_)).fetchall():
        throw = thrown and Throw.model_validate_json(thrown)
        return Reply(call, code, message, words and json.loads(words), throw, clock and json.loads(clock))
    return None


def keep(db: sqlite3.Connection, world: str, user: str, id_: str, reply: Reply) -> None:
    words, thrown = reply.words and json.dumps(reply.words), reply.thrown and reply.thrown.model_dump_json()
    said = (*reply[:3], words, thrown, reply.clock and json.dumps(reply.clock))
    db.execute("INSERT INTO replies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (world, user, id_, *said))
