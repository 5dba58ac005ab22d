"""A daemon in this process, and a GM's browser that tells it just what the module's `bridge` folder would."""

import copy
import itertools
import json
import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from pydantic_core import to_jsonable_python

from rollwarden import cards
from rollwarden.answers import refused
from rollwarden.seating import Seating
from rollwarden.server.frames import BadFrame, read
from rollwarden.server.rules import rules_for
from rollwarden.service import Handled, Sender, Service
from rollwarden.store import calls, rosters, worlds
from rollwarden.store.database import open_database, transaction
from rollwarden.store.files import GameFiles
from rollwarden.table.model.facts import Facts, Mark
from rollwarden.table.refusals import Refusal
from rollwarden.table.sheets.mapping import Mapping

from ..world import CONDITIONS, GM, HOUSE_RULES, Message
from .facts import facts_about, message_facts, roster

WORLD = "keep"
NO_MARKER = {"sequence": 0, "damage": 0, "conditions": [], "revision": 0}
_ids = itertools.count()


@cache
def _installation():
    """An empty database, and a data folder that lasts as long as this process."""
    folder = tempfile.TemporaryDirectory()
    (rulebooks := Path(folder.name, "rulebooks")).mkdir()
    (rulebooks / "house.toml").write_text(HOUSE_RULES, encoding="utf-8")
    with closing(open_database(Path(folder.name), create=True)) as db:
        return _copy_of(db), GameFiles(Path(folder.name)), folder


def _copy_of(db):
    other = sqlite3.connect(":memory:", isolation_level=None)
    db.backup(other)
    other.execute("PRAGMA foreign_keys = ON")
    return other


def new_id():
    return f"id{next(_ids)}"


class Bridge:
    def __init__(self, world, *, real_dice):
        self.world, self.dice = world, None
        self.latest = {}
        """Every call's card, as the daemon last drew it."""
        self._known, self._sent = set(), []
        self.sender = Sender(WORLD, world.system, Mapping.model_validate(world.mapping), frozenset(CONDITIONS))
        self._start(_installation()[0])
        worlds.add(self.db, WORLD)
        worlds.choose(self.db, WORLD, world.rulebook, real_dice)
        self.arrive()

    def copy(self, world):
        other = copy.copy(self)
        other.world, other.latest, other._known = world, dict(self.latest), set(self._known)
        other._start(self.db)
        return other

    def _start(self, db):
        self.db = _copy_of(db)
        self.service = Service(_installation()[1], lambda sides: self.dice(sides), lambda _: True)
        self._seating = None, None

    def restart(self):
        with closing(self.db) as old:
            self._start(old)
        if self.world.is_open:
            self.arrive()

    def arrive(self):
        world, db = self.world, self.db
        world.is_open = True
        in_chat = {id_: message.card["revision"] for id_, message in world.messages.items() if message.card}
        calls.compare(db, WORLD, in_chat)
        calls.note_presence(db, WORLD, {id_: id_ in in_chat for id_ in calls.posted_for_seats(db, WORLD, world.now)})
        self._known = set(in_chat)
        for seq in calls.pending(db, WORLD, world.now):
            self._deliver(cards.draw_at(db, WORLD, seq))
        self._take_rules()

    def leave(self):
        rosters.note_synced(self.db, WORLD, self.world.now)
        self.world.is_open = False

    def sync(self):
        sheets = [facts_about(self.world, self.handout, [uuid]) for uuid in self.world.party]
        for facts in (one for one in sheets if one not in self._sent):
            rosters.keep_sheets(self.db, WORLD, Facts.model_validate(facts), self.world.now)
        foundry = rosters.Foundry(system=self.sender.system, mapping=self.sender.mapping, roster=roster(self.world))
        rosters.keep(self.db, WORLD, foundry, self.world.now)
        self._sent = sheets

    def sheet_changed(self, uuid):
        self._reread(self._waiting_for([uuid]))

    def message_changed(self, id_):
        self._reread([card for card in self._cards() if card["gm"].get("message") == id_])

    def message_deleted(self, id_):
        calls.note_presence(self.db, WORLD, {id_: False})

    def forward(self, user, claimed, mode="public"):
        world, card = self.world, self.latest.get(claimed.get("call"))
        adopted = world.messages.get(
            claimed["message"] if claimed["type"] == "adopt" else card and card["gm"].get("message")
        )
        named = [*claimed.get("who", ()), claimed.get("helper"), claimed.get("actor"), adopted and adopted.speaker]
        reads = [uuid for one in ([card] if card else self._waiting_for(named)) for uuid in one["gm"]["reads"]]
        facts = facts_about(world, self.handout, named + reads, claimed.get("item"))
        facts["message"] = adopted and message_facts(world, adopted, self.handout)
        owns = [one["uuid"] for one in facts["actors"] if user in world.players_of(one["uuid"])]
        by = {"user": user, "gm": user in world.gms, "owns": owns}
        try:
            command = read(json.dumps({**claimed, "id": new_id(), "by": by, "mode": mode, "facts": facts}).encode())
        except BadFrame as fault:
            return refused(fault.refusal, gm=by["gm"])
        return self.commit(user, lambda: self.service.carry_out(self.db, self.sender, command, world.now))

    def commit(self, user, job):
        try:
            with transaction(self.db):
                handled = job()
        except Refusal as refusal:
            handled = Handled(refused(refusal, gm=user in self.world.gms))
        for card in handled.cards:
            self._deliver(card)
        if handled.memory_changed and self.world.is_open:
            self._take_rules()
        return handled.reply

    @property
    def seating(self):
        """One serves every phone until something changes, as in the daemon."""
        moment = self.db.total_changes, self.world.now, self.world.is_open
        if self._seating[0] != moment:
            self._seating = moment, Seating(self.db, self.service, WORLD, self.world.now, self.world.is_open)
        return self._seating[1]

    def _take_rules(self):
        rules = rules_for(self.db, self.service, self.sender)
        self.handout, self.desk = to_jsonable_python(rules.handout), to_jsonable_python(rules.desk)
        self.sync()
        self._reread([card for card in self._cards() if "message" in card["gm"] or self._is_waiting(card)])

    def _cards(self):
        return [card for id_, card in self.latest.items() if id_ in self._known]

    def _is_waiting(self, card):
        return (card["gm"]["waits_until"] or 0) > self.world.now

    def _waiting_for(self, uuids):
        return [card for card in self._cards() if self._is_waiting(card) and {*card["gm"]["reads"]} & {*uuids}]

    def _reread(self, stale):
        for card in stale:
            self.forward(GM, {"type": "reread", "call": card["call"]})

    def _deliver(self, drawn):
        card = self.latest[drawn.call] = json.loads(drawn.frame())
        if not self.world.is_open:
            return
        self._known.add(drawn.call)
        if drawn.unposted:
            changed = [row["actor"]["uuid"] for row in card["gm"]["rows"] if self._update_actor(card, row)]
            self._post(card)
            self._acknowledge(card)
            self._reread(self._waiting_for(changed))

    def _update_actor(self, card, row):
        actor, harm = self.world.actors.get(row["actor"]["uuid"]), row.get("harm", {})
        if actor is None or actor.uuid in self.world.locked:
            return False
        marker = before = actor.markers.get(row["marker"], NO_MARKER)
        if harm.get("landing") and marker["sequence"] < harm["sequence"]:
            actor.values[self.world.hit_points] -= harm["applied"] - marker["damage"]
            landed = {"damage": harm["applied"], "conditions": harm["applied_conditions"]}
            marker = marker | landed | {"sequence": harm["sequence"]}
        public = next((one for one in card["table"]["rows"] if one["index"] == row["index"]), None)
        debt = public["line"].get("debt") if public and actor.owners else None
        if debt != actor.owed.pop(row["debt_key"], None):
            marker = marker | {"revision": max(card["revision"], marker["revision"])}
        if debt:
            actor.owed[row["debt_key"]] = debt
        if marker is not before:
            actor.markers[row["marker"]] = marker
        return marker is not before

    def _post(self, card):
        world, table, old = self.world, card["table"], self.world.messages.get(card["call"])
        if (old and old.card["table"] == table) or not (old or card["create"]):
            return
        owners = [user for row in table["rows"] for user in world.players_of(row["actor"]["uuid"])]
        readers = [user for user in owners if user in table.get("readers", owners)]
        whisper = (*world.gms, *readers) if table["whisper"] else ()
        flags = {"revision": card["revision"], "table": table}
        world.messages[card["call"]] = Message(card["call"], old.at if old else world.now, whisper=whisper, card=flags)

    def _acknowledge(self, card):
        actors, rows, posted = self.world.actors, card["gm"]["rows"], (WORLD, card["call"], card["revision"])
        marks = [
            Mark(row=row["index"], **actors[row["actor"]["uuid"]].markers.get(row["marker"], NO_MARKER))
            for row in rows
            if row["actor"]["uuid"] in actors
        ]
        if not any(one.sequence or one.revision for one in marks) and not any(
            row.get("harm", {}).get("sequence") for row in rows
        ):
            calls.acknowledge(self.db, *posted)
        elif drawn := cards.take_marks(self.db, *posted, marks, self.world.now, parked=False):
            self._deliver(drawn)
