"""What a migration must work out rather than declare. It reads plain JSON, since the models move on."""

import json
import sqlite3
from typing import Any


def complete_unfinished_calls(db: sqlite3.Connection) -> None:
    """Schema 1 did not keep who made a call or who its helpers are, and could leave a blind difficulty unhidden."""
    query = """SELECT seq, body FROM calls WHERE seq IN (SELECT seq FROM rows WHERE die IS NULL)
        OR instr(body, '"visibility":"blind"')"""
    for seq, body in db.execute(query).fetchall():
        call = json.loads(body)
        rows = call["rows"]
        call["called"] = bool(len(rows) > 1 or call["note"] or call["damage"] or any(map(_shaped_by_a_gm, rows)))
        for row in rows:
            offered = {entry["text"]: entry["actor"] for entry in row["log"] if entry["deed"] == "proposed"}
            row["helpers"] = [offered.get(aid["label"]) for aid in row["test"].get("aid", ())]
            row["hidden"] |= call["visibility"] == "blind" and row["test"]["kind"] == "percentile"
        db.execute("UPDATE calls SET body = ? WHERE seq = ?", (json.dumps(call), seq))


def _shaped_by_a_gm(row: dict[str, Any]) -> bool:
    test = row["test"]
    return bool(row["instead"] or (not row["log"] and (test["modifiers"] or test.get("difficulty"))))
