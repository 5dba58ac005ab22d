"""The workflow and its views, driven directly: no socket, no thread and no clock."""

import itertools
import json
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from subprocess import PIPE, Popen

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from rollwarden.app import cards
from rollwarden.app.replies import refused
from rollwarden.app.seating import Press, Seating, Where
from rollwarden.app.service import Sender, Service
from rollwarden.language import english
from rollwarden.server.frames import BadFrame, read
from rollwarden.server.lookups import recapped, search
from rollwarden.server.rules import rules_for
from rollwarden.server.wire.incoming import History, Recap
from rollwarden.server.wire.outgoing import Card
from rollwarden.store import calls, rosters
from rollwarden.store.database import open_database
from rollwarden.store.files import GameFiles
from rollwarden.store.worlds import choose
from rollwarden.table.model.call_options import CallOptions
from rollwarden.table.model.commands import Signed
from rollwarden.table.model.facts import Facts
from rollwarden.table.sheets.mapping import Mapping
from rollwarden.table.views.call_form import call_form
from rollwarden_rules import fair_dice
from tests.harness import GM, check

_card = TypeAdapter(Card)


def first(card, view="table"):
    return card[view]["rows"][0]


def targets(card):
    return [(row["outcome"] or row.get("terms") or {}).get("target") for row in card["gm"]["rows"]]


def labels(holder):
    return [english(action["label"]) for action in holder["actions"]]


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
        self.sender = Sender("keep", world["system"]["id"], mapping)
        self.service = Service(GameFiles(folder), self._die, lambda _: True)
        self._faces, self._ids, self.scene, self.dice = [], itertools.count(), None, fair_dice
        self.message, self.bridge_is_there = None, True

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
        return rules_for(self.db, self.service, self.sender)

    def facts(self, item=None):
        """Of every actor, as the module reads them."""
        handout, node = to_jsonable_python(self.rules.handout), _facts_reader()
        world = {"sheets": self.sheets, "scene": self.scene, "handout": handout, "item": item}
        print(json.dumps(world), file=node.stdin, flush=True)
        return json.loads(node.stdout.readline())

    def command(self, kind, by=GM, **fields):
        frame = {"type": kind, "id": f"id{next(self._ids)}", "by": by, **fields}
        try:
            reply = self.service.carry_out(self.db, self.sender, read(json.dumps(frame).encode()), self.now).reply
        except BadFrame as fault:
            reply = refused(fault.refusal, gm=by["gm"])
        said = english(reply.words) if reply.words else None
        return {**reply._asdict(), "type": "refused" if reply.code else "done", "words": said}

    def do(self, kind, by=GM, **fields):
        """A command that must succeed. Returns the card."""
        reply = self.command(kind, by, **fields)
        assert reply["type"] == "done", reply
        return self.fetch(reply["call"])

    def fetch(self, call):
        frame = cards.draw(self.db, calls.load(self.db, "keep", call)).frame()
        _card.validate_json(frame)
        all_words(card := json.loads(frame))
        return card

    def open(self, *rows, by=GM, **fields):
        return self.do("open", by, rows=rows or [check()], **fields)

    def bridged(self, kind, by=GM, **fields):
        return self.do(kind, by, facts=self.facts(fields.get("item")) | {"message": self.message}, **fields)

    def post(self, speaker, author="p1", **more):
        """Have a chat message stand behind the next commands, as the module reports one."""
        owners = [f"p{user[-1]}" for user in self.sheets[speaker]["ownership"]] if speaker else []
        self.message = {"id": "m1", "speaker": speaker, "author": author, "owners": owners, "gms": ["gm"], **more}

    def try_adopting(self, by):
        return self.command("adopt", by, message="m1", facts=self.facts() | {"message": self.message})

    def allow_real_dice(self):
        choose(self.db, "keep", None, real_dice=True)

    def call(self, *who, roll=False, mode="public", **terms):
        return self.bridged("call", who=uuids(who), terms=terms, roll=roll, mode=mode)

    def click(self, by, who, kind, key, **fields):
        return self.bridged("click", by, who=uuids(who.split()), subject={"kind": kind, "key": key}, **fields)

    def press(self, card, label, by=GM, row=0, **answers):
        """Send what a control says, as it is drawn now. With `row=None` it is one of the call's own."""
        view = self.fetch(card["call"])["gm" if by["gm"] else "table"]
        holder = view if row is None else view["rows"][row]
        assert label in labels(holder)
        command = holder["actions"][labels(holder).index(label)]["send"]
        for name, answer in answers.items():
            command[name] = command.get(name, {}) | answer if isinstance(answer, dict) else answer
        return self.bridged(command.pop("type"), by, **command)

    def sync(self, owners=None, gms=("gm", "assistant")):
        """As a bridge does. `owners` are the players of each actor, by default as its sheet has them."""
        facts = Facts.model_validate(self.facts())
        actors = tuple(actor for actor in facts.actors if actor.player_owned)
        owners = owners or {one.uuid: [f"p{id_[-1]}" for id_ in self.sheets[one.uuid]["ownership"]] for one in actors}
        roster = {
            "users": [{"id": id_, "name": id_.title(), "gm": id_ in gms} for id_ in ("gm", "assistant", "p1", "p2")],
            "characters": [{"actor": uuid, "owners": users} for uuid, users in owners.items()],
            "conditions": {"prone": "Prone", "paralysis": "Paralyzed"},
        }
        rosters.keep_sheets(self.db, "keep", facts.but(actors=actors), self.now)
        foundry = rosters.Foundry(system=self.sender.system, mapping=self.sender.mapping, roster=roster)
        rosters.keep(self.db, "keep", foundry, self.now)

    def seat(self, user, world="keep"):
        return Seat(self, user, world)

    def draft(self, *who, pick=None, party=False, **terms):
        signed = Signed.model_validate({"id": "x", "by": GM, "facts": self.facts()})
        context = self.service.context(self.db, self.sender, signed, self.service.book(self.db, self.sender), self.now)
        form = to_jsonable_python(call_form(uuids(who), CallOptions.model_validate(terms), pick, context, party=party))
        all_words(form)
        return form

    def search(self, text, **fields):
        found = search(self.db, "keep", History(type="history", id="h", text=text, **fields))
        return [card["call"] for card in json.loads(found)["cards"]]

    def recap(self, **fields):
        return to_jsonable_python(recapped(self.db, "keep", Recap(type="recap", id="r", **fields)).account)


class Seat:
    def __init__(self, game, user, world):
        self.game, self.user, self.world = game, user, world

    @property
    def seating(self):
        return Seating(self.game.db, self.game.service, self.world, self.game.now, self.game.bridge_is_there)

    @property
    def screen(self):
        all_words(screen := to_jsonable_python(self.seating.screen(self.user)[1]))
        return screen

    def look(self, **at):
        all_words(card := to_jsonable_python(self.seating.look(self.user, Where(**at))))
        return card

    def send(self, control, at, answers=None, id_=None):
        frame = {"type": "press", "id": id_ or f"tap{next(self.game._ids)}", "stamp": self.game.now, "at": at}
        frame |= {"control": control["key"], "seen": control["seen"], "answers": answers or {}}
        return self.seating.press(self.user, Press.model_validate_json(json.dumps(frame))).reply

    def control(self, label, **at):
        card = self.look(**at)
        holder = next(row for row in card["rows"] if row["index"] == at["row"]) if "row" in at else card
        return {english(control["label"]): control for control in holder["controls"]}[label]

    def tap(self, label, answers=None, **at):
        """It must succeed. Returns the card."""
        reply = self.send(self.control(label, **at), at, answers)
        assert reply.code is None, reply
        return self.game.fetch(reply.call)


def uuids(names):
    return [name if "." in name else f"Actor.{name}" for name in names]


@cache
def _facts_reader():
    """It ends when this process does, since its input is then closed."""
    return Popen(["node", Path(__file__).with_name("facts.mjs")], stdin=PIPE, stdout=PIPE, encoding="utf-8")
