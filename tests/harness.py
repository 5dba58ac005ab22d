"""A daemon in a process of its own, and a client that speaks the wire to it."""

import itertools
import json
import os
import secrets
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from contextlib import closing
from pathlib import Path
from typing import get_args

from pydantic import TypeAdapter
from websockets.sync.client import connect

from rollwarden.server.wire.outgoing import Outgoing, Reply
from rollwarden.server.wire.seat import ToSeat
from rollwarden.store.database import open_database
from rollwarden.store.pairing import issue_code

ROOT = Path(__file__).parents[1]
SAMPLES = ROOT / "tests" / "formats"
PROGRAM = Path(sys.executable).with_name("rollwarden")
PATIENCE = 30
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("ROLLWARDEN_")}

GM = {"user": "gm", "gm": True, "owns": []}
PLAYER = {"user": "p1", "gm": False, "owns": ["Actor.brand"]}
OTHER_PLAYER = {"user": "p2", "gm": False, "owns": ["Actor.mira"]}
BRAND = {"uuid": "Actor.brand", "name": "Brand", "player_owned": True}
MIRA = {"uuid": "Actor.mira", "name": "Mira", "player_owned": True}
OGRE = {"uuid": "Actor.ogre", "name": "Ogre", "player_owned": False}

REPLIES = [model.model_fields["type"].default for model in get_args(Reply)]
_outgoing, _to_seat = TypeAdapter(Outgoing), TypeAdapter(ToSeat)
_ids = itertools.count()


PLAIN_COSTS = """extends = "ose-house"
title = "OSE, house rules"
cost_presets = [
  { text = "It takes a turn", clock = "Turns" },
  { text = "It makes noise", roll = "wandering" },
  { text = "Gear is lost or broken", gear = "any" },
  { damage = "1d4" },
]
"""
"""A plain list is shown whole, so a test that is not about the deck can press a cost by its name."""


def check(score=12, actor=BRAND, label="str", **more):
    return {"actor": actor, "label": label, "test": {"kind": "check", "score": score, **more}}


def until(condition, what="the condition"):
    """Poll for something outside the process, and return it."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return found


def load_sample(name, folder):
    """Make a data folder of a released database, with its evening moved to the last hour."""
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / "rollwarden.sqlite3")) as db, db:
        db.executescript((SAMPLES / name).read_text(encoding="utf-8"))
        [(shift,)] = db.execute("SELECT ? - 3600 - max(opened) FROM calls", (time.time(),))
        db.execute("UPDATE rows SET opened = opened + ?", (shift,))
        waiting = "desk_until" if db.execute("PRAGMA user_version").fetchone()[0] < 5 else "waiting_since"
        db.execute(
            f"""UPDATE calls SET opened = opened + ?1, {waiting} = {waiting} + ?1,
            body = json_set(body, '$.opened', opened + ?1, '$.touched', json_extract(body, '$.touched') + ?1)""",
            (shift,),
        )


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def run(*arguments, stdin="", program=PROGRAM, env=None, **options):
    """Run the command line as a user would."""
    command = [program, *map(str, arguments)]
    encoding = None if isinstance(stdin, bytes) else "utf-8"
    env = ENVIRONMENT | (env or {})
    return subprocess.run(command, input=stdin, capture_output=True, encoding=encoding, env=env, timeout=120, **options)


class Listener:
    """A daemon, wherever it runs, as its clients meet it."""

    def __init__(self, data):
        self.data, self.port, self.clients = data, 0, []

    @property
    def url(self):
        return f"ws://127.0.0.1:{self.port}"

    def db(self):
        return closing(open_database(self.data))

    def code(self, world="keep", age=0):
        """As `rollwarden pair --world` does, without starting a process for it."""
        with self.db() as db:
            return issue_code(db, world, time.time() - age)

    def stranger(self, **options):
        self.clients.append(Client(self.url, **options))
        return self.clients[-1]

    def token(self, world="keep", origin=None):
        with closing(Client(self.url, origin=origin)) as client:
            return client.pair(self.code(world), world)["token"]

    def bridge(self, world="keep", token=None, **options):
        client = self.stranger(**options)
        client.token = token or self.token(world, options.get("origin"))
        client.welcome = client.hello(client.token, world)
        assert client.welcome["type"] == "welcome", client.welcome
        return client

    def phone(self, link, token=None):
        """Its `first` frame is its screen, or why it was turned away."""
        self.clients.append(phone := Client(f"{self.url}/seat/socket", frames=_to_seat, max_queue=None))
        phone.token = token or secrets.token_hex(16)
        phone.say(type="sit", code=link.partition("#")[2], token=phone.token)
        phone.first = phone.hear("screen", "replied")
        return phone

    def hang_up(self):
        while self.clients:
            self.clients.pop().close()


class Daemon(Listener):
    """With `program`, it is started by `rollwarden serve`. Otherwise its dice can be loaded."""

    def __init__(self, folder, *, program=None, env=None, **settings):
        super().__init__(folder / "data")
        self.folder, self.log = folder, []
        self._program, self._env, self._settings = program, env or {}, settings
        folder.mkdir(exist_ok=True)
        self.load()
        self.start()

    def load(self, *faces):
        (self.folder / "dice").write_text(" ".join(map(str, faces)))

    def start(self):
        if self._program:
            command = [self._program, "serve", "--data-dir", self.data, "--port", str(self.port)]
        else:
            settings = {"data_dir": str(self.data), "host": "127.0.0.1", "port": self.port, **self._settings}
            command = [sys.executable, "-m", "tests.loaded_daemon", self.folder / "dice", json.dumps(settings)]
        where = self.folder if self._program else ROOT
        self.process = subprocess.Popen(
            command, stderr=subprocess.PIPE, text=True, cwd=where, env=ENVIRONMENT | self._env
        )
        first = self.process.stderr.readline()
        assert '"listening"' in first, first + self.process.stderr.read()
        self.port = json.loads(first)["port"]
        self.log.append(first)
        self._reader = threading.Thread(target=self._keep_log, args=(self.process.stderr,), daemon=True)
        self._reader.start()

    def _keep_log(self, stream):
        with stream:
            for line in stream:
                self.log.append(line)

    def kill(self):
        self.process.kill()
        self.wait()

    def freeze(self):
        """Its sockets stay open and say nothing, as when a cable is cut."""
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def wait(self):
        status = self.process.wait(PATIENCE)
        self._reader.join()
        return status

    def close(self):
        self.kill()
        self.hang_up()

    def run(self, *arguments, **options):
        return run(*arguments, "--data-dir", self.data, program=self._program or PROGRAM, **options)

    def health(self):
        try:
            with urllib.request.urlopen(f"http://127.0.0.1:{self.port}/healthz", timeout=PATIENCE) as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()

    def write_rulebook(self, name, text):
        (self.data / "rulebooks" / f"{name}.toml").write_text(text, encoding="utf-8")


class Client:
    """Every frame that it receives is checked against the wire's models."""

    def __init__(self, url, *, acknowledge=True, frames=_outgoing, **options):
        self._frames = frames
        self.socket = connect(url, max_size=None, proxy=None, close_timeout=0.2, legacy=True, **options)
        self.acknowledge = acknowledge
        self.cards, self.frames = {}, []

    def close(self):
        self.socket.close()

    def say(self, **frame):
        self.socket.send(json.dumps(frame))

    def receive(self, timeout):
        self._frames.validate_json(text := self.socket.recv(timeout))
        self.frames.append(frame := json.loads(text))
        if frame["type"] == "card":
            self.cards[frame["call"]] = frame
            if frame["post"] and self.acknowledge:
                self.say(type="posted", call=frame["call"], revision=frame["revision"])
        return frame

    def hear(self, *types, where=lambda frame: True):
        deadline = time.monotonic() + PATIENCE
        while True:
            frame = self.receive(deadline - time.monotonic())
            if frame["type"] in types and where(frame):
                return frame

    def pair(self, code, world="keep", **fields):
        self.say(type="pair", protocol=1, world=world, code=code, **fields)
        return self.hear("paired", "refused")

    def hello(self, token, world="keep", protocol=1, **fields):
        self.say(type="hello", protocol=protocol, world=world, token=token, **fields)
        return self.hear("welcome", "refused")

    def request(self, kind, **fields):
        frame = {"type": kind, "id": f"id{next(_ids)}", **fields}
        self.say(**frame)
        return self.hear(*REPLIES, where=lambda reply: reply["id"] == frame["id"])

    def command(self, kind, by=GM, **fields):
        return self.request(kind, by=by, **fields)

    def do(self, kind, by=GM, **fields):
        """A command that must succeed and change something. Returns the card."""
        reply = self.command(kind, by, **fields)
        assert reply["type"] == "done", reply
        return self.hear("card", where=lambda card: card["call"] == reply["call"])

    def open(self, *rows, by=GM, **fields):
        return self.do("open", by, rows=rows or [check()], **fields)

    def sync(self, owner="p1", gms=("gm",), system="ose"):
        """Say, as a bridge does, who is at the table and that one of them owns Brand."""
        self.request("describe", system=system)
        self.request("sheet", facts={"actors": [BRAND | {"values": {"system.scores.str.value": 12}}]})
        users = [{"id": id_, "name": id_.title(), "gm": id_ in gms} for id_ in ("gm", "p1", "p2")]
        roster = {"users": users, "characters": [{"actor": BRAND["uuid"], "owners": [owner]}]}
        assert self.request("roster", roster=roster)["type"] == "done"
        return self

    def seats(self, address="ws://localhost:30020", **fields):
        return self.request("seats", address=address, **fields)["page"]

    def link_for(self, user):
        return self.seats(invite=user)["link"]

    def ask(self, kind, **fields):
        """From a seat."""
        self.say(type=kind, id=(id_ := f"id{next(_ids)}"), **fields)
        return self.hear("replied", where=lambda answer: answer["id"] in (id_, None))

    def fetch(self, call):
        return self.request("fetch", calls=[call])["cards"][0]

    def settle(self):
        """Wait until the daemon has sent all that it had for this client, up to one page of stored cards."""
        for _ in range(3):
            self.request("fetch", calls=[])
