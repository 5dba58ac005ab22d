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

from rollwarden.app import cards, commands, presses, reports
from rollwarden.app.replies import refused
from rollwarden.app.screens import Screen, SeatTrip, Turned
from rollwarden.app.trip import News, Sender, Service, Trip
from rollwarden.server.frames import BadFrame, read
from rollwarden.server.rules import desk_for, rules_for
from rollwarden.store import calls, facts, lists, worlds
from rollwarden.store.database import open_database, transaction
from rollwarden.store.files import GameFiles
from rollwarden.table.model.commands import By
from rollwarden.table.model.facts import Facts, Mark
from rollwarden.table.model.roster import Roster
from rollwarden.table.refusals import Refusal

from ..world import HOMEBREW, HOUSE_RULES, Message
from .facts import facts_about, facts_of_message, gear_of, roster

WORLD = "keep"
NO_MARKER = {"sequence": 0, "damage": 0, "conditions": [], "revision": 0}
NO_TOLL = {"sequence": 0, "damage": 0, "conditions": [], "gear": [], "ran_out": [], "next": 0}
_ids = itertools.count()


@cache
def _installation():
    """An empty database, and a data folder that lasts as long as this process."""
    folder = tempfile.TemporaryDirectory()
    (rulebooks := Path(folder.name, "rulebooks")).mkdir()
    (rulebooks / "house.toml").write_text(HOUSE_RULES, encoding="utf-8")
    (sheets := Path(folder.name, "sheets")).mkdir()
    (sheets / "homebrew.toml").write_text(HOMEBREW, encoding="utf-8")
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
        self.aside = {}
        """The cards that were deleted, and still wait for a player."""
        self.drafted = ()
        """Those whom the call window has lately been opened for."""
        self._watched, self._reported = set(), {}
        self.sender = Sender(WORLD, facts.Foundry(system=world.system, mapping=world.mapping))
        self._start(_installation()[0])
        worlds.add(self.db, WORLD)
        worlds.choose(self.db, WORLD, world.rulebook, real_dice)
        self.arrive()

    def copy(self, world):
        other = copy.copy(self)
        other.world, other.latest, other.aside = world, dict(self.latest), dict(self.aside)
        other._watched, other._reported = set(self._watched), dict(self._reported)
        other._start(self.db)
        return other

    def _start(self, db):
        self.db = _copy_of(db)
        self.service = Service(_installation()[1], lambda sides: self.dice(sides), lambda _: True)
        self._phones = {}

    def restart(self):
        with closing(self.db) as old:
            self._start(old)
        if self.world.is_open:
            self.arrive()

    def arrive(self):
        world, db = self.world, self.db
        in_chat = {id_: message.card["revision"] for id_, message in world.messages.items() if message.card}
        calls.compare(db, WORLD, in_chat)
        self.commit(lambda trip: reports.take_foundry(trip, self.sender.foundry))
        self._take_rules()
        watched = self.commit(reports.what_to_watch)
        self._watched, self._reported = {*watched.actors, *watched.messages}, {}
        self._report()
        self.commit(lambda trip: reports.take_presence(trip, {id_: id_ in in_chat for id_ in watched.cards}))
        world.is_open = True
        self._tell_the_phones(News(for_every_seat=True))
        for seq in lists.pending(db, WORLD, world.now):
            self._deliver(cards.draw_at(db, WORLD, seq, self.trip().known.roster))

    def leave(self):
        facts.note_synced(self.db, WORLD, self.world.now)
        self.world.is_open = False
        self._tell_the_phones(News(for_every_seat=True))

    def sync(self):
        if self.world.is_open:
            self._report()

    def hear_of(self, other):
        if other.drafted:
            said = Facts.model_validate(facts_about(self.world, self.handout, other.drafted))
            self.commit(lambda trip: trip.learn(said))
        other.drafted = ()
        self._watched |= other._watched & self.world.actors.keys()

    def message_posted(self, id_):
        if self.world.messages[id_].speaker:
            said = Facts(message=facts_of_message(self.world, self.handout, id_)["message"])
            self.commit(lambda trip: reports.take_a_systems_roll(trip, said))

    def compare_with_the_sheet(self, uuid):
        """A bridge has each card posted again that does not agree with its actors."""
        for call, card in list(self.latest.items()):
            if any(row["actor"]["uuid"] == uuid for row in card["gm"]["rows"]):
                self.commit(
                    lambda trip, call=call: trip.deliver(
                        trip.draw(calls.post_again(trip.db, WORLD, call, restore=False))
                    )
                )

    def message_deleted(self, id_):
        self.commit(lambda trip: reports.take_presence(trip, {id_: False}))
        self.sync()
        if id_ in self.latest:
            self._set_aside(self.latest[id_])

    def forward(self, user, claimed, mode="public"):
        """Returns a reply, or for a `form` the form."""
        world, at = self.world, claimed.get("at", {})
        card = self.latest.get(claimed.get("call") or at.get("call"))
        message = claimed["message"] if claimed["type"] == "adopt" else card and card["gm"].get("message")
        named = [
            *claimed.get("who", ()),
            *claimed.get("selected", ()),
            *at.get("who", ()),
            *(card["gm"]["reads"] if card else ()),
        ]
        item = claimed.get("item") or at.get("item")
        said = (
            facts_of_message(world, self.handout, message, named)
            if message
            else facts_about(world, self.handout, named, item)
        )
        uuids = [one["uuid"] for one in said["actors"]]
        self._watched.update(uuids)
        by = {"user": user, "gm": user in world.gms, "owns": [one for one in uuids if user in world.players_of(one)]}
        try:
            command = read(json.dumps({**claimed, "id": new_id(), "by": by, "mode": mode, "facts": said}).encode())
            job = presses.form_of if command.type == "form" else commands.carry_out
            return self.commit(lambda trip: job(trip, command))
        except BadFrame as fault:
            return refused(fault.refusal, By(**by))
        except Refusal as refusal:
            return refused(refusal, By(**by))

    def trip(self):
        return Trip(self.db, self.service, self.sender, self.world.now)

    def seat_trip(self):
        return SeatTrip(self.db, self.service, Sender(WORLD), self.world.now).seated(bridged=self.world.is_open)

    def commit(self, job, trip=None):
        trip = trip or self.trip()
        with transaction(self.db):
            found = job(trip)
        self._tell_the_phones(trip.news)
        for card in trip.news.cards.values():
            self._deliver(card)
        if trip.news.desk and self.world.is_open:
            self._take_the_desk()
        return found

    def screen(self, user):
        """A phone stays connected, so this is what all the changes that it was sent add up to."""
        if user not in self._phones:
            self._phones[user] = [Screen(user, Turned()), News(for_every_seat=True), {"calls": {}}]
        screen, unheard, shown = self._phones[user]
        if unheard:
            parts = to_jsonable_python(screen.update(self.seat_trip(), unheard))
            listed = {call: card for call, card in (shown["calls"] | parts.get("calls", {})).items() if card}
            self._phones[user][1:] = None, shown | parts | {"calls": listed}
        return self._phones[user][2]

    def _tell_the_phones(self, news):
        for phone in self._phones.values() if news.calls or news.actors or news.desk or news.for_every_seat else ():
            phone[1] = (phone[1] or News()).with_more(news)

    def _take_rules(self):
        self.handout = to_jsonable_python(rules_for(self.trip()).handout)
        self._take_the_desk()

    def _take_the_desk(self):
        frame = to_jsonable_python(desk_for(self.trip()))
        self.desk, self.open_clocks = frame["desk"], frame["open_clocks"]

    def _report(self):
        """Whatever is watched and has changed, which Foundry's hooks would tell the module."""
        world = self.world
        self._watched.update(world.party)
        for key in sorted(self._watched):
            said = facts_about(world, self.handout, [key]) if "." in key else facts_of_message(world, self.handout, key)
            said["gear"] = gear_of(world, self.handout, key)
            if said != self._reported.get(key):
                self._reported[key] = said
                self.commit(lambda trip, said=said: reports.take_facts(trip, Facts.model_validate(said)))
        self.commit(lambda trip: reports.take_roster(trip, Roster.model_validate(roster(world))))

    def _deliver(self, drawn):
        card = self.latest[drawn.call] = json.loads(drawn.frame())
        if not self.world.is_open:
            return
        self._watched.update(filter(None, [*card["gm"]["reads"], card["gm"].get("message")]))
        if drawn.unposted:
            for row in card["gm"]["rows"]:
                self._update_actor(card, row)
            self._post(card)
            if any("toll" in row or "harm" in row for row in card["gm"]["rows"]):
                self._report()
        self._set_aside(card)
        if drawn.unposted:
            self._acknowledge(card)

    def _set_aside(self, card):
        self.aside.pop(card["call"], None)
        if card["call"] not in self.world.messages and any(one["counts"] for one in card["table"]["waiting"]):
            self.aside[card["call"]] = card["table"]

    def _update_actor(self, card, row):
        actor, harm = self.world.actors.get(row["actor"]["uuid"]), row.get("harm", {})
        if actor is None or actor.uuid in self.world.locked:
            return
        if (toll := row.get("toll")) and toll["awaiting_sheet_update"]:
            self._pay(actor, row["marker"], toll["sequence"], toll["on_the_sheet"])
        marker = before = actor.markers.get(row["marker"], NO_MARKER)
        if harm.get("awaiting_sheet_update") and marker["sequence"] < harm["sequence"]:
            actor.values[self.world.hit_points] -= harm["applied"] - marker["damage"]
            landed = {"damage": harm["applied"], "conditions": harm["applied_conditions"]}
            marker = marker | landed | {"sequence": harm["sequence"]}
        public = next((one for one in card["table"]["rows"] if one["index"] == row["index"]), None)
        debt = public["line"].get("debts") if public and actor.owners else None
        told = [view for view in card["table"].get("apart", [card["table"]]) if public in view["rows"]]
        debt = {"debts": debt, "to": [one for view in told for one in view["to"]]} if debt else None
        if debt != actor.owed.pop(row["debt_key"], None):
            marker = marker | {"revision": max(card["revision"], marker["revision"])}
        if debt:
            actor.owed[row["debt_key"]] = debt
        if marker is not before:
            actor.markers[row["marker"]] = marker

    def _pay(self, actor, key, sequence, due):
        before, gear, ran_out = actor.tolls.get(key, NO_TOLL), [], []
        if before["sequence"] >= sequence:
            return
        for uuid in sorted({*due["gear"], *before["gear"]}):
            wanted, used = due["gear"].count(uuid), min(due["gear"].count(uuid), before["gear"].count(uuid))
            for item in (one for one in actor.items if one.uuid == uuid):
                had = item.used.count(key)
                if self.world.hasty and wanted > had:
                    self.world.hasty, left = False, actor.supplies[uuid]
                    actor.add_to(uuid, -left)
                    self.world.by_hand[uuid] = self.world.by_hand.get(uuid, 0) - left
                used = had + min(wanted - had, actor.supplies[uuid])
                actor.add_to(uuid, had - used, used=(*(one for one in item.used if one != key), *[key] * used))
            gear, ran_out = gear + [uuid] * used, ran_out + [uuid] * (used < wanted)
        actor.effects[key] = due["next"]
        actor.values[self.world.hit_points] -= due["damage"] - before["damage"]
        actor.tolls[key] = due | {"sequence": sequence, "gear": gear, "ran_out": ran_out}

    def _post(self, card):
        world, table, old = self.world, card["table"], self.world.messages.get(card["call"])
        if (old and old.card["table"] == table) or not (old or card["create"]):
            return
        whisper = (*world.gms, *table.get("readers", ())) if table["whisper"] else ()
        flags = {"revision": card["revision"], "table": table}
        world.messages[card["call"]] = Message(card["call"], old.at if old else world.now, whisper=whisper, card=flags)

    def _acknowledge(self, card):
        actors, rows, posted = self.world.actors, card["gm"]["rows"], (WORLD, card["call"], card["revision"])
        sheets = [(row, actors[row["actor"]["uuid"]]) for row in rows if row["actor"]["uuid"] in actors]
        marks = [
            Mark(row=row["index"], toll=actor.tolls.get(row["marker"]), **actor.markers.get(row["marker"], NO_MARKER))
            for row, actor in sheets
        ]
        has_ordered = any("toll" in row or row.get("harm", {}).get("sequence") for row in rows)
        if has_ordered or any(one.sequence or one.revision or one.toll for one in marks):
            self.commit(lambda trip: reports.take_marks(trip, *posted[1:], marks, post_failed=False))
        else:
            calls.acknowledge(self.db, *posted)
