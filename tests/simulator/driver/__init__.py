"""The one part of the simulator that knows how the module, the seats and the daemon talk.

`Driver` is all that the rest may use. It speaks in the terms of `shapes`.
"""

import copy
import json
import re

from pydantic_core import to_json, to_jsonable_python

from rollwarden.language import english
from rollwarden.seating import Press, Where
from rollwarden.server import lookups
from rollwarden.server.wire import incoming
from rollwarden.table.create.links import read_link
from rollwarden.table.model.commands import By, Signed
from rollwarden.table.model.log import Deed
from rollwarden.table.refusals import Refusal
from rollwarden.table.views.call_form import call_form

from ..shapes import Button, Reply, Window
from ..world import DAY
from . import views
from .bridge import WORLD, Bridge, new_id
from .facts import facts_about

DEEDS = [deed.value for deed in Deed if deed != Deed.RECOVERED]
CONTROLS = """advantage against answer apply approve ask back call cancel conceal condition cost damage decide
    difficulty dismiss enter forget help modify note number owe partial pay portion price propose reroll reveal roll
    roll_all rule save skill skip speak stand switch undo unpay void wait waive withdraw""".split()  # noqa: SIM905
"""Every `do` that reaches the daemon."""

_BUTTONS = {"Call.Call": "call", "Call.RollNow": "roll", "Call.RollBlind": "blind", "Call.CopyLink": "link"}
_ID = re.compile(r"\b[A-Za-z0-9]{16}\b")
_KEY = re.compile(r'"key":"[0-9a-f]{12}",')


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

    def notice(self, *, actor=None, message=None):
        """The world has been changed, perhaps in an actor's sheet or a message."""
        self._bridge.sync()
        if actor:
            self._bridge.sheet_changed(actor)
        if message:
            self._bridge.message_changed(message)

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
        if via == "tap":
            return self._taps(user, call, rows)
        if call is None:
            holders = [{"actions": actions} for actions in self._bridge.desk.values()]
        else:
            view = self._view(user, call)
            holders = [view, *view["rows"]] if view else []
            holders = [one for one in holders if rows is None or one.get("index") in rows]
        return [control for holder in holders for control in views.clickable(self.world, user, call, holder)]

    def press(self, user, control, answers, via, mode="public"):
        """The control may be one that was drawn for someone else."""
        if via == "tap":
            return self._tap(user, *control.handle, answers)
        action = control.handle
        send = {"type": "click", **action["clicks"]} if "clicks" in action else action["send"]
        return self._reply(self._bridge.forward(user, views.laid_over(send, answers), mode), control.do)

    def sheet_press(self, user, actor, subject, via, mode, ask_first=None):
        """`ask_first` is a plan's answers by name. With none in it, the roll is only put on the table."""
        if via == "click":
            kind, _, key = subject.partition(":")
            click = {"type": "click", "who": [actor], "subject": {"kind": kind, "key": key}, "plan": ask_first}
            return self._reply(self._bridge.forward(user, click, mode))
        at = {"actor": actor, "tile": subject}
        if "refused" in (tile := self._look(user, at)):
            return Reply(tile["refused"], english(tile["words"]))
        if ask_first is None:
            rolls = [one for one in tile["controls"] if one["do"] == "roll"]
            return self._tap(user, at, rolls[0 if mode == "public" else -1], {})
        asking = [one for one in tile["controls"] if one["do"] in ("ask", "wait")]
        return self._tap(user, at, asking[0 if ask_first else -1], {f"plan.{k}": v for k, v in ask_first.items()})

    def save_against(self, user, who, message, mode, ask_first=None):
        spell = self.world.messages[message].spell
        subject = {"kind": "save", "key": spell.values["system.save"]}
        click = {"type": "click", "who": who, "subject": subject, "item": spell.uuid, "message": message}
        return self._reply(self._bridge.forward(user, click | {"plan": ask_first}, mode))

    def adopt(self, user, message):
        return self._reply(self._bridge.forward(user, {"type": "adopt", "message": message}))

    def window(self, terms, who, mode, *, pick=None, answers=(), party=False):
        """The call window opened on some terms, after the GM has picked a test and filled in some fields."""
        bridge = self._bridge
        facts = facts_about(self.world, bridge.handout, who)
        signed = Signed(id="draft", by=By(user="gm", gm=True), mode=mode, facts=facts)
        book = bridge.service.book(bridge.db, bridge.sender)
        context = bridge.service.context(bridge.db, bridge.sender, signed, book, self.world.now)

        def draft(sent, picked=None):
            options = incoming.CallOptions.model_validate(sent)
            form = to_jsonable_python(call_form(who, options, picked, context, party=party))
            lines = [*form["lines"], *form["folded"], *(side["fields"] for side in form["sides"])]
            return form, views.as_filled_in(field for line in lines for field in line)

        form, held = draft(terms, None if terms else pick)
        if terms and pick:
            form, held = draft(views.laid_over(form["picked"], held), pick)
        typed = {name: value for name, value in dict(answers).items() if name in held}
        form, _ = draft(views.laid_over(form["picked"], held | typed))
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
        at = {"tile": pick}
        return next((views.tappable(None, None, one, at) for one in self._look(user, at).get("controls", ())), None)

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
        if via == "tap":
            listed = [one for one in self._screen(user)["calls"] if one["card"]]
            return [views.seat_card(self._name(one["call"]), one["card"]) for one in listed]
        drawn = [(call, view) for call in self._calls() if (view := self._view(user, call)) and view["rows"]]
        return [self._once(views.chat_card, call, view) for call, view in drawn]

    def waiting(self, user, via):
        """The calls that a user's light or desk counts as waiting, or that their seat does."""
        now = self.world.now
        if via == "tap":
            return {self._name(one["call"]) for one in self._screen(user)["calls"] if one["until"] > now}
        if user in self.world.gms:
            return {call for call in self._calls() if (self._view(user, call)["desk_until"] or 0) > now}
        own = self.world.owned_by(user)
        return {
            self._name(message.id)
            for message in self._cards_in_chat(user)
            for row in message.card["table"]["rows"]
            if now - message.at < 7 * DAY
            and row["actor"]["uuid"] in own
            and row["line"].get("cue", {}).get("until", 0) > now
        }

    def everything_received(self, user, looking_at=()):
        """By channel, as JSON with no ids. With actors to look at, it adds their seat and all that can be opened."""
        actors = [self.world.actors[uuid] for uuid in self.world.owned_by(user)]
        got = {
            "chat": [[message.id, message.card] for message in self._cards_in_chat(user)],
            "actors": [[one.values, [*one.markers.values()], sorted(map(str, one.owed.values()))] for one in actors],
            "handout": self._bridge.handout,
        }
        if looking_at:
            got["seat"] = screen = self._screen(user)
            cards = [one for one in screen["calls"] if one["card"]]
            rows = [{"call": one["call"], "row": row["index"]} for one in cards for row in one["card"]["rows"]]
            tiles = [{"actor": uuid, "tile": subject} for uuid in looking_at for subject in self.world.subjects]
            got["rows"], got["tiles"] = ([[at, self._look(user, at)] for at in places] for places in (rows, tiles))
            got["recap"] = lookups.recapped(self._bridge.db, WORLD, incoming.Recap(type="recap", id="r")).account
        return {channel: self._without_ids(data) for channel, data in got.items()}

    def is_in_chat(self, call):
        return self._ids.get(call) in self.world.messages

    # What the daemon keeps

    def records(self):
        return {
            call: self._once(views.record, call, self._bridge.latest[self._ids[call]]["gm"]) for call in self._calls()
        }

    def stored(self):
        """Every call as JSON, less its ids and the marks of where it was pressed."""
        self._calls()
        bodies = ",".join(body for (body,) in self._bridge.db.execute("SELECT body FROM calls ORDER BY seq"))
        return self._without_ids(json.loads(re.sub(r'"on_a_seat":\w+,|"marker":"\w*",', "", f"[{bodies}]")))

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
        return _ID.sub(lambda id_: self._names.get(id_[0], id_[0]), _KEY.sub("", to_json(data).decode()))

    def _once(self, reader, call, view):
        """A view is never changed, only replaced."""
        key = reader, call, view["audience"]
        if key not in self._read or self._read[key][0] is not view:
            self._read[key] = view, reader(call, view)
        return self._read[key][1]

    def _view(self, user, call):
        if (id_ := self._ids.get(call)) and user in self.world.gms:
            return self._bridge.latest[id_]["gm"]
        message = self.world.messages.get(id_)
        return message.card["table"] if message and message.is_drawn_for(user) else None

    def _cards_in_chat(self, user):
        return [one for one in self.world.messages.values() if one.card and one.is_drawn_for(user)]

    def _screen(self, user):
        seating = self._bridge.seating
        if self._read.get(user, [None])[0] is not seating:
            self._read[user] = seating, vars(seating.screen(user)[1])
        return self._read[user][1]

    def _look(self, user, at):
        try:
            return self._bridge.seating.look(user, Where(**at))
        except Refusal as refusal:
            return {"refused": refusal.code, "words": refusal.words(gm=user in self.world.gms)}

    def _taps(self, user, call, rows):
        if call is None:
            screen = self._screen(user)
            return [views.tappable(None, None, one, {}) for one in screen["quick_rolls"] + screen["debt_controls"]]
        at = {"call": self._ids.get(call, call)}
        controls = []
        for index in rows or [None, *(row["index"] for row in self._look(user, at).get("rows", ()))]:
            card = self._look(user, here := at | {"row": index})
            for holder in (one for one in (card, *card.get("rows", ())) if one.get("index") == index):
                controls += [views.tappable(call, index, one, here) for one in holder.get("controls", ())]
        return controls

    def _tap(self, user, at, drawn, answers):
        frame = {"type": "press", "id": new_id(), "stamp": self.world.now, "at": at, "answers": answers}
        press = Press.model_validate_json(json.dumps(frame | {"control": drawn["key"], "seen": drawn["seen"]}))
        return self._reply(self._bridge.commit(user, lambda: self._bridge.seating.press(user, press)), drawn["do"])

    def _reply(self, reply, do=None):
        return Reply(reply.code, english(reply.words or ""), do)
