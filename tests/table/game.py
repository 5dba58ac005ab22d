"""The workflow and its views, driven directly: no socket, no thread and no clock."""

import itertools
import json
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from subprocess import PIPE, Popen

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from rollwarden.app import commands, presses, reports
from rollwarden.app.replies import refused
from rollwarden.app.screens import Screen, SeatTrip, Turned
from rollwarden.app.trip import News, Sender, Service, Trip
from rollwarden.language import english
from rollwarden.server.frames import BadFrame, read
from rollwarden.server.lookups import drafted, recapped, search
from rollwarden.server.rules import desk_for, rules_for
from rollwarden.server.wire.incoming import Draft, History, Recap
from rollwarden.server.wire.outgoing import Card
from rollwarden.store import calls
from rollwarden.store.database import open_database
from rollwarden.store.facts import Foundry
from rollwarden.store.files import GameFiles
from rollwarden.store.worlds import choose
from rollwarden.table.model.commands import By
from rollwarden.table.model.facts import Facts, Mark
from rollwarden.table.model.presses import Named, OpenForm, Pressing, Where
from rollwarden.table.model.roster import Roster
from rollwarden.table.sheets.mapping import Mapping
from rollwarden.table.views.desk import controls_of
from rollwarden_rules import fair_dice
from tests.harness import GM, check

CONDITIONS = {"prone": "Prone", "paralysis": "Paralyzed", "blind": "Blind"}

_card = TypeAdapter(Card)


def first(card, view="table"):
    return card[view]["rows"][0]


def toll(card, row=0):
    """What a row's costs have ordered its sheet to pay."""
    ordered = card["gm"]["rows"][row].get("toll", {"on_the_sheet": {}})["on_the_sheet"]
    return {part: amount for part, amount in ordered.items() if amount}


def targets(card):
    return [(row["outcome"] or row.get("terms") or {}).get("target") for row in card["gm"]["rows"]]


def labels(holder):
    return [english(action["label"]) for action in holder["actions"]]


def dealt(card, row=0):
    """The controls of the costs in a row's hand."""
    return [one for one in card["gm"]["rows"][row]["actions"] if one["do"] == "cost" and "form" not in one]


def hand(card, row=0):
    return labels({"actions": dealt(card, row)})


def all_words(value):
    if isinstance(value, dict) and set(value) <= {"key", "args"} and "." in str(value.get("key")):
        return [english(value)]
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [text for one in inner for text in all_words(one)]


class Game:
    """`sheets` are the stand-in's documents, which a test may edit between commands."""

    def __init__(self, folder, world, rulebook="ose-house"):
        self.folder, self.sheets, self.now = folder, world["documents"], 1_800_000_000.0
        self.db = open_database(folder, create=True)
        self.db.execute("PRAGMA synchronous = OFF")
        self.db.execute("REPLACE INTO worlds (id, rulebook) VALUES ('keep', ?)", (rulebook,))
        mapping = Mapping.model_validate_json(self.sheets.get("Setting.mapping", {}).get("value", "{}"))
        self.sender = Sender("keep", Foundry(system=world["system"]["id"]))
        self.service = Service(GameFiles(folder), self._die, lambda _: True)
        self._faces, self._ids, self.dice = [], itertools.count(), fair_dice
        self.message, self.bridge_is_there, self.gms, self._seen = None, True, ("gm", "assistant"), {}
        self.map(mapping)

    def map(self, mapping):
        self.sender.foundry = self.sender.foundry.but(mapping=mapping)
        reports.take_foundry(self.trip(), self.sender.foundry)

    def trip(self):
        return Trip(self.db, self.service, self.sender, self.now)

    def close(self):
        self.db.close()

    def load(self, *faces):
        self._faces = list(faces)

    def _die(self, sides):
        return self._faces.pop(0) if self._faces else self.dice(sides)

    def write_rulebook(self, name, text, *, choose=False):
        (self.folder / "rulebooks").mkdir(exist_ok=True)
        (self.folder / "rulebooks" / f"{name}.toml").write_text(text, encoding="utf-8")
        if choose:
            self.db.execute("UPDATE worlds SET rulebook = ?", (name,))

    def edit(self, uuid, path, value):
        *parents, last = path.split(".")
        reduce(getitem, parents, self.sheets[uuid])[last] = value

    @property
    def rules(self):
        return rules_for(self.trip())

    @property
    def desk(self):
        all_words(desk := to_jsonable_python(desk_for(self.trip()).desk))
        return desk

    def facts(self, item=None):
        """Of every actor, as the module reads them."""
        handout, node = to_jsonable_python(self.rules.handout), _facts_reader()
        self._seen |= {uuid: None for uuid in self.sheets if uuid.split(".")[-2] == "Actor"}
        world = {"sheets": self.sheets, "handout": handout, "uuids": [*self._seen], "item": item}
        print(json.dumps(world), file=node.stdin, flush=True)
        return json.loads(node.stdout.readline())

    def command(self, kind, by=GM, **fields):
        frame = {"type": kind, "id": f"id{next(self._ids)}", "by": by, **fields}
        try:
            reply = commands.carry_out(self.trip(), read(json.dumps(frame).encode()))
        except BadFrame as fault:
            reply = refused(fault.refusal, By(**by))
        said = english(reply.words) if reply.words else None
        return {**reply._asdict(), "type": "refused" if reply.code else "done", "words": said}

    def do(self, kind, by=GM, **fields):
        """A command that must succeed. Returns the card."""
        reply = self.command(kind, by, **fields)
        assert reply["type"] == "done", reply
        return self.fetch(reply["call"])

    def fetch(self, call):
        frame = self.trip().draw(calls.load(self.db, "keep", call)).frame()
        _card.validate_json(frame)
        all_words(card := json.loads(frame))
        return card

    def open(self, *rows, by=GM, **fields):
        return self.do("open", by, rows=rows or [check()], **fields)

    def bridged(self, kind, by=GM, **fields):
        self.report_the_roster()
        return self.do(kind, by, facts=self.facts(fields.get("item")) | {"message": self.message}, **fields)

    def post(self, speaker, author="p1", **more):
        """Have a chat message stand behind the next commands, as the module reports one."""
        owners = [f"p{user[-1]}" for user in self.sheets[speaker]["ownership"]] if speaker else []
        self.message = {"id": "m1", "speaker": speaker, "author": author, "owners": owners, "gms": ["gm"], **more}

    def system_rolls(self, speaker, id_, kind="ability", **more):
        """D&D posts a message, and a bridge sees that."""
        values = {"rolls.0.total": 11, "rolls.0.options.target": 12, "flags.dnd5e.roll.type": kind}
        self.post(speaker, **{"id": id_, "flavor": "A test", "values": values} | more)
        reports.take_a_systems_roll(self.trip(), Facts(message=self.message))

    def acknowledge(self, card, **toll):
        """As the scribe does, with what the first row's sheet has paid. By default, all that it was told to."""
        card = self.fetch(card["call"])
        ordered = first(card, "gm")["toll"]
        mark = Mark(
            row=0, sequence=0, damage=0, toll=ordered["on_the_sheet"] | {"sequence": ordered["sequence"]} | toll
        )
        reports.take_marks(self.trip(), card["call"], card["revision"], [mark], post_failed=False)
        return self.fetch(card["call"])

    def try_adopting(self, by):
        return self.command("adopt", by, message="m1", facts=self.facts() | {"message": self.message})

    def allow_real_dice(self):
        choose(self.db, "keep", None, real_dice=True)
        reports.take_new_rules(self.trip())

    def call(self, *who, roll=False, mode="public", **terms):
        return self.bridged("call", who=uuids(who), terms=terms, roll=roll, mode=mode)

    def click(self, by, who, kind, key, **fields):
        return self.bridged("click", by, who=uuids(who.split()), subject={"kind": kind, "key": key}, **fields)

    def control(self, card, label, by=GM, row=0):
        """As it is drawn for this user now. With `row=None` it is one of the call's own."""
        view = seen_by(self.fetch(card["call"]), by)
        holder = view if row is None else view["rows"][row]
        assert label in labels(holder)
        at = {"call": card["call"], "row": holder.get("index")}
        return {"at": at, "control": (control := holder["actions"][labels(holder).index(label)])["key"]}, control

    def press(self, card, label, by=GM, row=0, selected=(), **values):
        named, control = self.control(card, label, by, row)
        return self.bridged(
            "press", by, **named, seen=control.get("seen"), selected=uuids(selected), values=by_field(values)
        )

    def offer(self, card, row=0):
        """The first cost in its hand."""
        return self.press(card, hand(self.fetch(card["call"]), row)[0], row=row)

    def form(self, by=GM, **named):
        self.sync()
        asked = OpenForm.model_validate({"type": "form", "id": "f", "by": by, **named})
        return to_jsonable_python(presses.form_of(self.trip(), asked))

    def report_the_roster(self):
        actors = [uuid for uuid in self.sheets if uuid.split(".")[-2] == "Actor"]
        owners = {uuid: [f"p{id_[-1]}" for id_ in self.sheets[uuid]["ownership"]] for uuid in actors}
        roster = {
            "users": [
                {"id": id_, "name": id_.title(), "gm": id_ in self.gms} for id_ in ("gm", "assistant", "p1", "p2")
            ],
            "characters": [{"actor": uuid, "owners": users} for uuid, users in owners.items() if users],
            "conditions": CONDITIONS,
        }
        reports.take_roster(self.trip(), Roster.model_validate(roster))

    def sync(self):
        """As a bridge does after any change."""
        reports.take_facts(self.trip(), Facts.model_validate(self.facts() | {"message": self.message}))
        self.report_the_roster()

    def seat(self, user, world="keep"):
        return Seat(self, user, world)

    def draft(self, *who, pick=None, party=False, mode="public", **terms):
        asked = {"who": uuids(who), "party": party, "pick": pick, "mode": mode, "terms": terms, "facts": self.facts()}
        form = to_jsonable_python(drafted(self.trip(), Draft(type="draft", id="d", **asked)).form)
        all_words(form)
        return form

    def search(self, text, **fields):
        found = search(self.db, "keep", History(type="history", id="h", text=text, **fields))
        return [card["call"] for card in json.loads(found)["cards"]]

    def recap(self, **fields):
        return to_jsonable_python(recapped(self.trip(), Recap(type="recap", id="r", **fields)).account)


class Seat:
    def __init__(self, game, user, world):
        self.game, self.user, self.world, self.turned = game, user, world, {}

    @property
    def trip(self):
        game = self.game
        return SeatTrip(game.db, game.service, Sender(self.world), game.now).seated(bridged=game.bridge_is_there)

    @property
    def screen(self):
        """As a phone that has just connected is sent it."""
        parts = Screen(self.user, Turned(**self.turned)).update(self.trip, News(for_every_seat=True))
        all_words(screen := {"calls": {}} | to_jsonable_python(parts))
        return screen

    @property
    def cards(self):
        """Each with its call's id, in the order that they were made."""
        shown, made = self.screen["calls"], self.game.db.execute("SELECT id FROM calls ORDER BY seq")
        return [(call, shown[call]) for (call,) in made if call in shown]

    def look(self, **at):
        all_words(panel := to_jsonable_python(self.trip.look(self.user, Where(**at))))
        return panel.get("card", panel)

    def form(self, label, **at):
        return to_jsonable_python(self.trip.form(self.user, Named(at=at, control=self.control(label, **at)["key"])))

    def send(self, control, at, values=None, id_=None):
        frame = {"at": at, "control": control["key"], "seen": control.get("seen"), "values": values or {}}
        pressing = Pressing.model_validate_json(json.dumps(frame))
        return self.trip.press(self.user, pressing, id_ or f"tap{next(self.game._ids)}", self.game.now)

    def control(self, label, **at):
        card = self.look(**at) if at else {"actions": controls_of(self.screen["desk"])}
        holder = next(row for row in card["rows"] if row["index"] == at["row"]) if "row" in at else card
        return {english(control["label"]): control for control in holder["actions"]}[label]

    def tap(self, label, values=None, **at):
        """It must succeed. Returns the card."""
        reply = self.send(self.control(label, **at), at, values)
        assert reply.code is None, reply
        return reply.call and self.game.fetch(reply.call)


def tile(actor, kind, key):
    return {"who": uuids([actor]), "subject": {"kind": kind, "key": key}}


def seen_by(card, by):
    """The view that the module draws for a user."""
    if by["gm"]:
        return card["gm"]
    mine = {"*", by["user"], *by["owns"]}
    return next((view for view in card["table"].get("apart", [card["table"]]) if mine & {*view["to"]}), None)


def by_field(values, prefix=""):
    """From `cost={"text": "A"}` to the fields' names, as in `cost.text`."""
    flat = {}
    for name, value in values.items():
        nested = isinstance(value, dict) or (isinstance(value, list) and value and isinstance(value[0], dict))
        inner = dict(enumerate(value)) if nested and isinstance(value, list) else value
        flat |= by_field(inner, f"{prefix}{name}.") if nested else {f"{prefix}{name}": value}
    return flat


def uuids(names):
    return [name if "." in name else f"Actor.{name}" for name in names]


@cache
def _facts_reader():
    """It ends when this process does, since its input is then closed."""
    return Popen(["node", Path(__file__).with_name("facts.mjs")], stdin=PIPE, stdout=PIPE, encoding="utf-8")
