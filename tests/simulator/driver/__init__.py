"""The one part of the simulator that knows how the module, the seats and the daemon talk.

`Driver` is all that the rest may use. It speaks in the terms of `shapes`.
"""

import copy
import json
import re
from collections import Counter
from contextlib import suppress

from pydantic_core import to_json, to_jsonable_python

from rollwarden.language import english
from rollwarden.server import lookups
from rollwarden.server.wire import incoming
from rollwarden.store import ledger
from rollwarden.table.create.links import read_link
from rollwarden.table.model.log import Deed
from rollwarden.table.model.presses import Named, Pressing, Where
from rollwarden.table.policy.secrecy import THE_GM, known_clocks
from rollwarden.table.refusals import Refusal
from rollwarden.table.views.desk import controls_of

from ..shapes import Button, Ledger, Reply, Tick, Window
from ..world import PLAYERS
from . import views
from .bridge import WORLD, Bridge, new_id
from .facts import facts_about

DEEDS = [deed.value for deed in Deed if deed not in (Deed.RECOVERED, Deed.UNPAID)]
"""No control leaves those two: an old release stored the one, and only scripts say the other."""
CONTROLS = """advantage against answer apply approve ask ask_first call cancel clear_older conceal condition cost damage
    decide difficulty dismiss enter forget help in_private modify note number owe partial pay portion price propose
    real_die reroll reveal roll roll_all rule save skill skip speak stand switch take_back undo void waive
    withdraw keep call_in spend let_off new_clock tick reset_clock remove_clock change_clock deal pick_two
    rename bargain allow_costs discard""".split()  # noqa: SIM905
"""Every `do` that reaches the daemon."""

_UNCOUNTED = ("cost", "deal", "pick_two", "approve", "price")
_BUTTONS = {"Call.Call": "call", "Call.RollNow": "roll", "Call.RollBlind": "blind", "Call.CopyLink": "link"}
_ID = re.compile(r"\b[A-Za-z0-9]{16}\b")
_KEY = re.compile(r'"key":"save… \w+"')
"""This control's key is made from its call's id."""


class Driver:
    def __init__(self, world, *, real_dice):
        self.world, self._bridge = world, Bridge(world, real_dice=real_dice)
        self._names, self._ids, self._step, self._read = {}, {}, "", {}

    def copy(self, world=None):
        """A table of its own from here on, in a copy of this world or in the one given."""
        other = copy.copy(self)
        other.world = world or self.world.copy()
        other._bridge = self._bridge.copy(other.world)
        other._names, other._ids, other._read = dict(self._names), dict(self._ids), dict(self._read)
        return other

    def close(self):
        self._bridge.db.close()

    def begin(self, step, dice):
        """Calls that are made from now on are named after this step."""
        self._step, self._bridge.dice = step, dice

    # What happens in Foundry

    def notice(self):
        """The world has been changed."""
        self._bridge.sync()

    def notice_a_message(self, id_):
        self._bridge.message_posted(id_)

    def notice_a_restored_sheet(self, uuid):
        self._bridge.sync()
        self._bridge.compare_with_the_sheet(uuid)

    def delete(self, message):
        if self.world.messages.pop(id_ := self._ids.get(message, message), None):
            self._bridge.message_deleted(id_)

    def close_foundry(self):
        self._bridge.leave()

    def open_foundry(self):
        self._bridge.arrive()

    def restart(self):
        self._bridge.restart()

    # What users do

    def controls(self, user, call, via, rows=None):
        """On a call, or with none, on the desk. `rows` are the places to look, among which None is the whole card."""
        if call is None:
            desk = self._bridge.screen(user)["desk"] if via == "tap" else self._bridge.desk
            places = [({}, controls_of(desk))]
        else:
            places = self._places(user, call, via, rows)
        mine = (
            (at, one) for at, listed in places for one in listed if views.is_for(self.world, user, one.get("to", ()))
        )
        return [
            found for at, one in mine if "type" in one["send"] and (found := self._control(user, call, at, one, via))
        ]

    def press(self, user, control, answers, via, mode="public"):
        """The control may be one that was drawn for someone else."""
        at, action = control.handle
        if via == "click" and "clicks" in action:
            return self._reply(
                self._bridge.forward(user, {"type": "click", **action["clicks"], **answers}, mode), control.do
            )
        return self._press(user, at, action, answers, via, mode)

    def sheet_press(self, user, actor, subject, via, mode, ask_first=None):
        """`ask_first` is a plan's answers by name. With none in it, the roll is only put on the table."""
        kind, _, key = subject.partition(":")
        at = {"who": [actor], "subject": {"kind": kind, "key": key}}
        if via == "click":
            return self._click(user, at, mode, ask_first)
        if "refused" in (tile := self._look(user, at)):
            return Reply(tile["refused"], english(tile["words"]))
        offered = {one["do"]: one for one in tile["actions"]}
        if ask_first is None:
            return self._press(
                user, at, offered.get("in_private" if mode != "public" else "", offered["roll"]), {}, via
            )
        return self._press(user, at, offered["ask_first"], _plan(ask_first), via)

    def real_die_control(self, user, actor, subject):
        """Under a tile, if it may be entered there."""
        at = {"who": [actor], "subject": dict(zip(("kind", "key"), subject.split(":"), strict=True))}
        drawn = (one for one in self._look(user, at).get("actions", ()) if one["do"] == "real_die")
        return next((self._control(user, None, at, one, "tap") for one in drawn), None)

    def save_against(self, user, who, message, mode, ask_first=None):
        spell = self.world.messages[message].spell
        subject = {"kind": "save", "key": spell.values["system.save"]}
        return self._click(
            user, {"who": who, "subject": subject, "item": spell.uuid, "message": message}, mode, ask_first
        )

    def adopt(self, user, message, price=None):
        """A player's menu asks what they would pay, and a macro does not."""
        if price is not None:
            return self._press(user, {"message": message}, {"key": "ask", "do": None}, {"cost.text": price}, "click")
        return self._reply(self._bridge.forward(user, {"type": "adopt", "message": message}))

    def window(self, terms, who, mode, *, pick=None, answers=(), party=False):
        """The call window opened on some terms, after the GM has picked a test and filled in some fields."""
        about = {"who": who, "party": party, "mode": mode, "facts": facts_about(self.world, self._bridge.handout, who)}

        self._bridge.drafted = who

        def draft(**sent):
            asked = incoming.Draft(type="draft", id="d", **about, **sent)
            form = to_jsonable_python(self._bridge.commit(lambda trip: lookups.drafted(trip, asked)).form)
            lines = [*form["lines"], *form["folded"], *(side["fields"] for side in form["sides"])]
            return form, views.as_filled_in(field for line in lines for field in line)

        form, held = draft(terms=terms, pick=None if terms else pick)
        if terms and pick:
            form, held = draft(terms=form["picked"], kinds=form["kinds"], values=held, pick=pick)
        typed = {name: value for name, value in dict(answers).items() if name in held}
        form, _ = draft(terms=form["picked"], kinds=form["kinds"], values=held | typed)
        buttons = [
            Button(_BUTTONS[one["label"]["key"]], one["terms"], tuple(who), party, one.get("link"))
            for row in form["button_rows"]
            for one in row["buttons"]
        ]
        return Window(buttons, typed)

    def make_call(self, user, button, mode):
        call = {"type": "call", "who": button.who, "party": button.party, "terms": button.terms}
        return self._reply(self._bridge.forward(user, call | {"roll": button.kind != "call"}, mode))

    def call_by_phone(self, user, pick):
        """The control under one of a GM's tiles, if there is such a tile."""
        at = {"test": pick}
        return next(
            (self._control(user, None, at, one, "tap") for one in self._look(user, at).get("actions", ())), None
        )

    def follow_link(self, link):
        return to_jsonable_python(read_link(re.match(r"@Rollwarden\[(.*?)\]", link)[1]))

    def last_call(self, user):
        """The terms that Repeat opens the window on, and for whom."""
        try:
            last = lookups.last_call(self._bridge.db, WORLD, incoming.LastCall(type="last_call", id="l", user=user))
        except Refusal:
            return None
        return to_jsonable_python(last.terms), list(last.who)

    # What users get

    def shown(self, user, via):
        drawn = self._on_the_seat(user) if via == "tap" else [(call, self._view(user, call)) for call in self._calls()]
        return [self._once(views.card, call, view, via) for call, view in drawn if view and view["rows"]]

    def waiting(self, user, via):
        """The calls that a user's light or desk lists as waiting, or that their seat does."""
        if via == "tap":
            return {call for call, view in self._on_the_seat(user) if view["waiting"]}
        drawn = ((call, self._view(user, call)) for call in self._calls())
        listed = ((call, one) for call, view in drawn if view for one in view["waiting"])
        is_gm = user in self.world.gms
        return {call for call, one in listed if is_gm or (one["counts"] and views.is_for(self.world, user, one["to"]))}

    def everything_received(self, user, looking_at=()):
        """By channel, as JSON with no ids. With actors to look at, it adds their seat and all that can be opened."""
        world = self.world
        actors = [world.actors[uuid] for uuid in world.owned_by(user)]
        debts = [[str(one) for one in actor.owed.values() if views.is_for(world, user, one["to"])] for actor in actors]
        got = {
            "chat": [[call, view] for call in self._calls() if (view := self._view(user, call))],
            "actors": [
                [one.values, one.supplies, [*one.markers.values(), *one.tolls.values()], sorted(own)]
                for one, own in zip(actors, debts, strict=True)
            ],
            "handout": self._bridge.handout,
            "clocks": self._bridge.open_clocks,
        }
        if looking_at:
            got["seat"] = self._bridge.screen(user) | {"calls": (cards := self._on_the_seat(user))}
            rows = [{"call": self._ids[call], "row": row["index"]} for call, view in cards for row in view["rows"]]
            subjects = [dict(zip(("kind", "key"), one.split(":"), strict=True)) for one in world.subjects]
            tiles = [{"who": [uuid], "subject": subject} for uuid in looking_at for subject in subjects]
            got["rows"], got["tiles"] = ([[at, self._look(user, at)] for at in places] for places in (rows, tiles))
            got["recap"] = lookups.recapped(self._bridge.trip(), incoming.Recap(type="recap", id="r")).account
        return {channel: self._without_ids(data) for channel, data in got.items()}

    def buttons_on_opened_rows(self, call):
        """The GM's, besides costs and prices, and before any drawer is opened."""
        rows = self._bridge.latest[self._ids[call]]["gm"]["rows"]
        counted = [[one for one in row["actions"] if "within" not in one] for row in rows]
        return dict(enumerate([one["do"] for one in own if one["do"] not in _UNCOUNTED] for own in counted))

    def is_in_chat(self, call):
        return self._ids.get(call) in self.world.messages

    # What the daemon keeps

    def records(self):
        return {
            call: self._once(views.record, call, self._bridge.latest[self._ids[call]]["gm"]) for call in self._calls()
        }

    def stored(self):
        """Every call as JSON, less its ids."""
        self._calls()
        bodies = ",".join(body for (body,) in self._bridge.db.execute("SELECT body FROM calls ORDER BY seq"))
        return self._without_ids(json.loads(re.sub(r'"marker":"\w*",', "", f"[{bodies}]")))

    def ledger(self):
        """As the daemon has it. Its debts are counted by call."""
        db = self._bridge.db
        keys = db.execute("SELECT DISTINCT actor, key FROM ledger WHERE kind = 'number'").fetchall()
        debts = db.execute("SELECT calls.id FROM ledger JOIN calls USING (seq) WHERE kind = 'debt' AND paid IS NULL")
        counting = "SELECT count(*) FROM calls WHERE body ->> ? NOT NULL AND NOT body ->> '$.rows[0].uncaused'"
        trip = self._bridge.trip()
        return Ledger(
            {(actor, one.label): one.bonus for actor, _, one in ledger.all_standing(db, WORLD)},
            {key: ledger.recall(db, WORLD, *key) for key in keys},
            Counter(self._name(id_) for (id_,) in debts),
            *(db.execute(counting, (field,)).fetchone()[0] for field in ("cause", "lap")),
            {clock.name: clock.value for clock in known_clocks(trip.clock_events(), trip.book(), THE_GM)},
            Counter((one.actor, one.standing.scope, one.standing.bonus) for one in ledger.penalties(db, WORLD)),
        )

    def clocks_by_hand(self):
        query = "SELECT rank, name, ticks, size, resets, removes FROM clock_events"
        return [Tick(*event) for event in self._bridge.db.execute(query)]

    def open_clocks(self):
        return [clock["key"] for clock in self._bridge.screen(PLAYERS[0])["desk"]["clocks"]]

    def hear_of_the_same_tokens(self, other):
        """Tokens of one name are numbered once Rollwarden has heard of them, for whatever reason."""
        self._bridge.hear_of(other._bridge)

    def search(self, words):
        found = lookups.search(self._bridge.db, WORLD, incoming.History(type="history", id="h", text=words))
        return [self._name(card["call"]) for card in json.loads(found)["cards"]]

    # Private

    def _calls(self):
        for id_ in list(self._bridge.latest)[len(self._names) :]:
            name = self._step
            while name in self._ids:
                name += "+"
            self._names[id_], self._ids[name] = name, id_
        return list(self._ids)

    def _name(self, id_):
        self._calls()
        return self._names.get(id_, id_)

    def _without_ids(self, data):
        self._calls()
        return _ID.sub(lambda id_: self._names.get(id_[0], id_[0]), _KEY.sub('"key":""', to_json(data).decode()))

    def _once(self, reader, call, view, via=None):
        """A view is never changed, only replaced."""
        key = reader, call, via, *view.get("to", ())
        if key not in self._read or self._read[key][0] is not view:
            self._read[key] = view, reader(call, view)
        return self._read[key][1]

    def _view(self, user, call):
        if (id_ := self._ids.get(call)) and user in self.world.gms:
            return self._bridge.latest[id_]["gm"]
        message = self.world.messages.get(id_)
        table = (message.is_drawn_for(user) and message.card["table"]) if message else self._bridge.aside.get(id_)
        return views.own_view(self.world, user, table) if table else None

    def _on_the_seat(self, user):
        cards = self._bridge.screen(user)["calls"]
        return [(call, cards[self._ids[call]]) for call in self._calls() if self._ids[call] in cards]

    def _look(self, user, at):
        moment = self._bridge.db.total_changes, self.world.now, self.world.is_open
        if self._read.get("trip", [None])[0] != (self._bridge, moment):  # one trip draws each card only once
            self._read["trip"] = (self._bridge, moment), self._bridge.seat_trip()
        try:
            return self._read["trip"][1].look(user, Where(**at))
        except Refusal as refusal:
            return {"refused": refusal.code, "words": refusal.words(gm=user in self.world.gms)}

    def _places(self, user, call, via, rows):
        """Each place on a card, with the controls that are drawn there once it is opened."""
        at = {"call": self._ids.get(call, call)}

        def opened(index):
            return self._look(user, at | {"row": index}).get("card") if via == "tap" else self._view(user, call)

        for index in rows or [None, *(row["index"] for row in (opened(None) or {}).get("rows", ()))]:
            holders = [view, *view["rows"]] if (view := opened(index)) else []
            yield from ((at | {"row": index}, one["actions"]) for one in holders if one.get("index") == index)

    def _control(self, user, call, at, action, via):
        """Its form is opened only if it is pressed, since the daemon is asked for that."""

        def fields():
            form = action.get("form", {"fields": ()})
            if not any("source" in field for field in form["fields"]):
                return form["fields"]
            if via == "tap":
                with suppress(Refusal):
                    return self._bridge.seat_trip().form(user, Named(at=at, control=action["key"]))["fields"]
                return ()
            asked = {"type": "form", "at": at, "control": action["key"], "selected": self._selected(user, at)}
            listed = self._bridge.forward(user, asked)
            return listed["fields"] if isinstance(listed, dict) else ()  # a press is then refused too, and judged

        return views.control(call, at.get("row"), action, fields, at)

    def _selected(self, user, at):
        return self.world.selected if user in self.world.gms and not at else ()

    def _click(self, user, at, mode, ask_first):
        if ask_first is None:
            return self._reply(self._bridge.forward(user, {"type": "click", **at}, mode))
        return self._press(user, at, {"key": "ask_first", "do": "ask_first"}, _plan(ask_first), "click", mode)

    def _press(self, user, at, action, values, via, mode="public"):
        bridge, named = self._bridge, {"at": at, "control": action["key"], "seen": action.get("seen"), "values": values}
        if via == "click":
            reply = bridge.forward(user, {"type": "press", **named, "selected": self._selected(user, at)}, mode)
        else:
            tap = Pressing.model_validate_json(json.dumps(named))
            reply = bridge.commit(lambda trip: trip.press(user, tap, new_id(), trip.now), bridge.seat_trip())
        return self._reply(reply, action["do"])

    def _reply(self, reply, do=None):
        return Reply(reply.code, english(reply.words or ""), do, "english" not in (reply.words or ""))


def _plan(answers):
    return {f"plan.{name}": value for name, value in answers.items()}
