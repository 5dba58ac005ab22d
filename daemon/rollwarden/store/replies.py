"""The reply that each command got, so that sending it again changes nothing."""

import json
import sqlite3
from typing import NamedTuple

from rollwarden_rules import Throw

from ..table.refusals import Code
from ..table.words import Words


class Reply(NamedTuple):
    """The call's id, or the code and message of a refusal; and what to tell whoever clicked."""

    call: str | None = None
    code: Code | None = None
    message: str | None = None
    words: Words | None = None
    thrown: Throw | None = None


def find(db: sqlite3.Connection, world: str, user: str, id_: str) -> Reply | None:
    query = "SELECT call, code, message, words, thrown FROM replies WHERE world = ? AND user = ? AND id = ?"
    for call, code, message, words, thrown in db.execute(query, (world, user, id_)).fetchall():
        return Reply(call, code, message, words and json.loads(words), thrown and Throw.model_validate_json(thrown))
    return None


def keep(db: sqlite3.Connection, world: str, user: str, id_: str, reply: Reply) -> None:
    words, thrown = reply.words and json.dumps(reply.words), reply.thrown and reply.thrown.model_dump_json()
    db.execute("INSERT INTO replies VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (world, user, id_, *reply[:3], words, thrown))
