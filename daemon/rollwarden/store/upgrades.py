"""What a migration must work out rather than declare. Whatever old releases stored is put right only here."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rollwarden_rules.names import fold

from ..table.model.call import Call
from ..table.model.facts import Facts
from ..table.model.ledger import rolls_set_off
from ..table.model.log import Deed, Entry, Role, word_in
from ..table.model.roster import Roster
from ..table.model.row import NOBODY
from ..table.policy.secrecy import THE_GM
from ..table.policy.waiting import waits
from ..table.views import worded
from . import calls, facts, indexes, ledger
from .calls import UNREADABLE
from .rulebooks import pinned
from .search import searchable

Json = dict[str, Any]

_CHARGES = ("ruled", "accepted", "rerolled", "owed")
_CHANGED_THE_ROW = "priced numbered amended removed advantage spoke entered retyped rerolled portioned".split()  # noqa: SIM905
_FOLLOWS_A_VOID = ("forgot", "undone")


def complete_calls(db: sqlite3.Connection) -> None:
    """Schema 1 did not keep who made a call or who its helpers are, and could leave a blind difficulty unhidden."""
    for _, seq, body in _bodies(db):
        with suppress(*UNREADABLE):
            db.execute("UPDATE calls SET body = ? WHERE seq = ?", (json.dumps(_completed(json.loads(body))), seq))


def move_the_facts(db: sqlite3.Connection) -> None:
    """Schema 4 kept what a world runs with its roster, and the scene with each sheet."""
    for world, synced, body in db.execute("SELECT world, synced, body FROM rosters").fetchall():
        with suppress(*UNREADABLE):
            foundry = json.loads(body)
            facts.keep_roster(db, world, Roster.model_validate(foundry.pop("roster")))
            facts.keep_foundry(db, world, facts.Foundry.model_validate(foundry))
            facts.note_synced(db, world, synced)
            for (sheet,) in db.execute("SELECT facts FROM sheets WHERE world = ?", (world,)).fetchall():
                facts.keep(db, world, Facts.model_validate_json(sheet))


def restate_calls(db: sqlite3.Connection) -> None:
    """Bring each call to the shape of schema 5, and derive afresh all that is derived from it."""
    for world, seq, body in _bodies(db):
        with suppress(*UNREADABLE):
            call = Call.model_validate(_restated(json.loads(body), facts.Known(db, world).roster))
            if call.decision and not call.decision.standings:  # 0.2.0 did not keep them
                call = call.but(decision=call.decision.but(standings=call.standings))
            book = pinned(db, call.digest)
            found, words = waits(call, book), searchable(call, worded(call, book, THE_GM))
            query = "UPDATE calls SET (waiting_since, audience, happened, words, body) = (?, ?, ?, ?, ?) WHERE seq = ?"
            db.execute(query, (*indexes.columns(call, found), words, call.model_dump_json(), seq))
            indexes.index(db, world, seq, call, book, found)


def link_rolls_to_their_costs(db: sqlite3.Connection) -> None:
    """A roll that a cost set off was opened at the moment that the cost was taken, with its words for a note."""
    for world, seq, call in _calls(db, "instr(body, '\"success_at_cost\"') OR instr(body, '\"partial_')"):
        for cause, preset in rolls_set_off(call, pinned(db, call.digest)).items():
            moment = call.rows[cause.row].log[cause.cost].at
            for _, its_seq, roll in _calls(db, "world = ? AND opened = ? AND seq > ?", world, moment, seq):
                if roll.note == preset.text:
                    body = roll.but(source=call.id, cause=cause).model_dump_json()
                    db.execute("UPDATE calls SET source = ?, body = ? WHERE seq = ?", (call.id, body, its_seq))


def carry_over_what_was_remembered(db: sqlite3.Connection) -> None:
    """Bonuses and numbers were stored, and are now derived. Where the logs would give others, the stored ones stand."""
    # 0.2.0 could keep both "Ring" and "ring", of which the last counted.
    stored = db.execute("SELECT world, actor, name, label, bonus, scope FROM bonuses ORDER BY label").fetchall()
    unmatched = {(world, actor, fold(label)): (name, label, *rest) for world, actor, name, label, *rest in stored}
    query = """SELECT world, actor, key, seq, position, label, number, scope FROM ledger WHERE kind = 'bonus'
        ORDER BY rank DESC"""
    matched = set()
    for world, actor, key, seq, position, *bonus in db.execute(query).fetchall():
        if unmatched.get((world, actor, key), ())[1:] == tuple(bonus):
            del unmatched[world, actor, key]
            matched.add((seq, position, key))
        elif (seq, position, key) not in matched:
            _forget(db, seq, position, bonus[0])
    left = [(*whose, "bonus", 0, *bonus) for whose, bonus in unmatched.items()]
    for world, actor, key, number in db.execute("SELECT world, actor, key, number FROM numbers").fetchall():
        if ledger.recall(db, world, actor, key) != number:
            left.append((world, actor, key, "number", ledger.highest_rank(db, world, actor) + 1, "", "", number, key))
    for place, (world, actor, key, kind, rank, *what) in enumerate(left):
        db.execute(ledger.INSERT, (world, ledger.NO_CALL, place, 0, kind, actor, key, rank, *what, "[]", None))


def _forget(db: sqlite3.Connection, seq: int, position: int, label: str) -> None:
    for world, _, call in _calls(db, "seq = ?", seq):
        forgotten = Entry(at=call.touched, user="", deed=Deed.FORGOT, text=label)
        after = call.with_row(position, call.rows[position].noting(forgotten))
        db.execute("UPDATE calls SET body = ? WHERE seq = ?", (after.model_dump_json(), seq))
        ledger.erase(db, world, seq)
        ledger.write(db, world, seq, after)


def _calls(db: sqlite3.Connection, condition: str, *values: object) -> Iterator[tuple[str, int, Call]]:
    for world, seq in db.execute(f"SELECT world, seq FROM calls WHERE {condition}", values).fetchall():
        if stored := calls.at(db, world, seq):
            yield world, seq, stored.call


def _bodies(db: sqlite3.Connection) -> Iterator[tuple[str, int, bytes]]:
    """One at a time, since a long campaign's would not fit in a small machine's memory."""
    for (seq,) in db.execute("SELECT seq FROM calls").fetchall():
        yield db.execute("SELECT world, seq, CAST(body AS BLOB) FROM calls WHERE seq = ?", (seq,)).fetchone()


def _restated(call: Json, roster: Roster | None) -> Json:
    _rename(call, visibility="secrecy", routine="reveal_not_expected", unwatched="played_offline")
    call["marker"] = call.get("marker") or call["id"]
    if call.get("decision"):
        call["decision"].setdefault("standings", "")
    if options := call.get("options"):
        # Nothing says how secret a call was before its reveal, so it repeats as blind.
        revealed = ["blind"] * any(entry["deed"] == "revealed" for entry in call["log"])
        options["atLeast"] = [*filter(None, [options.pop("visibility", None)]), *revealed]
    told = call.pop("readers", None)
    for row in call["rows"]:
        _rename(row, hidden="target_hidden")
        _rename(row.get("look", {}), hidden="token_hidden")
        row["readers"] = _readers(call["secrecy"], row["actor"], told, roster)
        if row["test"]["kind"] == "adopted":
            row["test"]["message_is_secret"] = call["secrecy"] != "public"
        for helper in (row.get("outcome") or {}).get("aid", ()):
            helper["faces"] = helper.get("faces") or [*filter(None, [helper.get("die")])]
        _mark_private_prices(row["log"])
        _name_the_debts_paid(row["log"])
        _strike_what_was_taken_back(row["log"])
        _hold_the_real_die(row, call["touched"])
        row["words"] = _words(row["log"])
    for entry in (entry for holder in (call, *call["rows"]) for entry in holder["log"]):
        entry.pop("on_a_seat", None)
        entry["rank"] = entry["at"] if entry["deed"] in ("remembered", "numbered") else 0
    return call


def _rename(holder: Json, **names: str) -> None:
    holder.update({new: holder.pop(old) for old, new in names.items() if old in holder})


def _readers(secrecy: str, actor: Json, told: list[str] | None, roster: Roster | None) -> list[str] | None:
    """At most those who could see it before. The first bridge to arrive narrows them to the whisper in its chat."""
    if secrecy != "public" and not actor["player_owned"]:
        return []
    if secrecy != "private":
        return None
    return [] if actor["uuid"] == NOBODY else told or (list(roster.owners(actor["uuid"])) if roster else None)


def _mark_private_prices(log: list[Json]) -> None:
    """0.2.0 marked a plan that was for the GM alone, but not its price, which repeats its words."""
    asides = {entry["text"] for entry in log if entry.get("private")}
    for entry in log:
        if entry["deed"] == "priced" and entry["text"] in asides:
            entry["private"] = True


def _name_the_debts_paid(log: list[Json]) -> None:
    """Before 0.3.0, a word on payment named no debt, and was about all that came before it."""
    words = [(at, entry.copy()) for at, entry in enumerate(log) if entry["deed"] in ("paid", "unpaid")]
    charges = [(at, entry) for at, entry in enumerate(log) if entry.get("cost") and entry["deed"] in _CHARGES]
    for debt, charge in reversed([(at, entry) for at, entry in charges if entry.get("debt") is None]):
        about_it = [(at, word) for at, word in words if at > debt and word.get("debt") in (debt, None)]
        for at, word in about_it[-1:]:
            if word.get("debt") is None:
                named = word | {"debt": debt, "text": charge["cost"]["text"]}
                # One word on several debts becomes several. Entries are named by their places, so none may move.
                if log[at].get("debt") is None:
                    log[at] = named
                else:
                    log.append(named)


def _strike_what_was_taken_back(log: list[Json]) -> None:
    """Taking back cancelled the latest ruling on the result as it then was, and withdrawing closed a request."""
    rulings: dict[bool, list[int]] = {False: [], True: []}
    turned, request = False, 0
    for at, entry in enumerate(log):
        if entry["deed"] in ("retracted", "unvoided"):
            entry["key"] = "void" if entry["deed"] == "unvoided" else "ruling"
            entry["deed"], entry["strikes"] = "retracted", [rulings[turned].pop()] if rulings[turned] else []
        elif (deed := Deed(entry["deed"])) == Deed.UNASKED:
            entry["strikes"] = [request]
        elif deed.role is Role.DIE:
            rulings = {False: [], True: []}
        elif deed.role is Role.RULING:
            rulings[turned].append(at)
        turned ^= entry["deed"] == "overturned"
        request = at if entry["deed"] == "asked" else request


def _hold_the_real_die(row: Json, at: float) -> None:
    """One that was entered early was in no log."""
    if (faces := row.pop("real_faces", None)) and not row.get("outcome"):
        row["held_die"] = faces
        if not any(Deed(entry["deed"]).role is Role.RULING for entry in row["log"]):  # a die would end that ruling
            row["log"].append({"at": at, "user": row["roller"], "deed": "entered", "text": ", ".join(map(str, faces))})


def _words(log: list[Json]) -> list[Json]:
    """What a word changed on its row was not kept, so only those since the last such change can be taken back."""
    struck = {at for entry in log for at in entry.get("strikes", ())}
    words: list[Json] = []
    for at, entry in enumerate(log):
        if entry["deed"] in _CHANGED_THE_ROW:
            words = []
        elif words and words[-1]["end"] == at and entry["at"] == log[at - 1]["at"] and entry["deed"] in _FOLLOWS_A_VOID:
            words[-1]["end"] += 1
        elif at not in struck and word_in([Entry(at=0, user="", deed=entry["deed"])]):
            words.append({"start": at, "end": at + 1})
    return words


def _completed(call: Json) -> Json:
    rows = call["rows"]
    call["called"] = bool(len(rows) > 1 or call["note"] or call["damage"] or any(map(_shaped_by_a_gm, rows)))
    for row in rows:
        offers = [entry for entry in row["log"] if entry["deed"] == "proposed" and entry["actor"]]
        helpers = {entry["text"]: {"uuid": entry["actor"]} for entry in offers}
        row["helpers"] = [helpers.get(aid["label"]) for aid in row["test"].get("aid", ())]
        row["hidden"] |= call["visibility"] == "blind" and row["test"]["kind"] == "percentile"
    return call


def _shaped_by_a_gm(row: Json) -> bool:
    test = row["test"]
    return bool(row["instead"] or (not row["log"] and (test["modifiers"] or test.get("difficulty"))))
