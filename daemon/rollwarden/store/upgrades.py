"""What a migration must work out rather than declare."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

from ..table.model.call import Call
from ..table.views import worded
from .calls import UNREADABLE, happened
from .rulebooks import pinned
from .search import searchable


def complete_calls(db: sqlite3.Connection) -> None:
    """Schema 1 did not keep who made a call or who its helpers are, and could leave a blind difficulty unhidden."""
    for (seq,) in db.execute("SELECT seq FROM calls").fetchall():
        (body,) = db.execute("SELECT CAST(body AS BLOB) FROM calls WHERE seq = ?", (seq,)).fetchone()
        with suppress(*UNREADABLE):
            body = json.dumps(_completed(json.loads(body)), ensure_ascii=False, separators=(",", ":"))
            call = Call.model_validate_json(body)
            values = (body, happened(call), call.words, seq)
            db.execute("UPDATE calls SET body = ?, happened = ?, words = ? WHERE seq = ?", values)


def index_card_words(db: sqlite3.Connection) -> None:
    """Earlier schemas could find a call by only some of the words on its card, and only in English."""
    for (seq,) in db.execute("SELECT seq FROM calls").fetchall():
        (body,) = db.execute("SELECT CAST(body AS BLOB) FROM calls WHERE seq = ?", (seq,)).fetchone()
        with suppress(*UNREADABLE):
            call = Call.model_validate_json(body)
            words = searchable(call, worded(call, pinned(db, call.digest)).gm)
            db.execute("UPDATE calls SET words = ? WHERE seq = ?", (words, seq))


def _completed(call: dict[str, Any]) -> dict[str, Any]:
    rows = call["rows"]
    call["called"] = bool(len(rows) > 1 or call["note"] or call["damage"] or any(map(_shaped_by_a_gm, rows)))
    for row in rows:
        offers = [entry for entry in row["log"] if entry["deed"] == "proposed" and entry["actor"]]
        helpers = {entry["text"]: {"uuid": entry["actor"]} for entry in offers}
        row["helpers"] = [helpers.get(aid["label"]) for aid in row["test"].get("aid", ())]
        row["hidden"] |= call["visibility"] == "blind" and row["test"]["kind"] == "percentile"
    return call


def _shaped_by_a_gm(row: dict[str, Any]) -> bool:
    test = row["test"]
    return bool(row["instead"] or (not row["log"] and (test["modifiers"] or test.get("difficulty"))))
