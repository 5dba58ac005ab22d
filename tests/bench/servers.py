"""The two servers under measurement, behind one interface."""

import itertools
import json
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from websockets.asyncio.client import connect

from rollwarden.app.commands import carry_out
from rollwarden.app.identity import pair
from rollwarden.app.trip import Sender, Service, Trip
from rollwarden.store import calls
from rollwarden.store.database import open_database, transaction
from rollwarden.store.files import GameFiles
from rollwarden.store.pairing import issue_code
from rollwarden.table.model.commands import Open
from rollwarden_rules import fair_dice
from tests.harness import BRAND, GM, PROGRAM, check

WORLDS = [f"world{number}" for number in range(50)]
_ids = (f"{number:016x}"[::-1] for number in itertools.count())


class Server:
    """Its log goes to a file, so that reading it costs the client nothing."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    def start(self):
        """Returns the seconds until it was listening."""
        log = self.folder / "log"
        began = time.perf_counter()
        with log.open("w") as stderr:
            self.process = subprocess.Popen(self.command(), stderr=stderr)
        while not (line := log.read_text()).endswith("\n"):
            time.sleep(0.001)
        self.url = f"ws://127.0.0.1:{json.loads(line)['port']}"
        return time.perf_counter() - began

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def memory(self):
        """Resident, in MiB."""
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024

    async def dial(self):
        return await connect(self.url, compression=None, max_size=None, proxy=None)


class Floor(Server):
    def command(self):
        return [sys.executable, Path(__file__).with_name("floor.py"), self.folder]

    async def join(self, world):
        return await self.dial()

    async def roll(self, socket):
        await socket.send(json.dumps({"id": next(_ids), "text": "x" * 370}))
        json.loads(await socket.recv())


class Rollwarden(Server):
    def __init__(self, folder):
        super().__init__(folder)
        with closing(open_database(folder, create=True)) as db, transaction(db):
            self.tokens = {world: pair(db, issue_code(db, world, 0), world, None, "", 0) for world in WORLDS}

    def command(self):
        return [PROGRAM, "serve", "--port", "0", "--data-dir", self.folder]

    def store_past_evenings(self, rolls):
        """Forty rolls an evening, all in the first world, made and acknowledged by the daemon's own code."""
        service, world = Service(GameFiles(self.folder), fair_dice, lambda _: True), WORLDS[0]
        with closing(open_database(self.folder)) as db, transaction(db):
            for number in range(rolls):
                evenings_ago, order = divmod(rolls - number, 40)
                when = time.time() - (evenings_ago + 2) * 86400 - order * 300
                command = Open.model_validate(opening(1, {**BRAND, "uuid": f"Actor.{number % 5}"}))
                calls.acknowledge(db, world, carry_out(Trip(db, service, Sender(world), when), command).call, 1)

    async def join(self, world):
        socket = await self.dial()
        await socket.send(json.dumps({"type": "hello", "protocol": 1, "world": world, "token": self.tokens[world]}))
        await hear(socket, "welcome")
        await self.request(socket, "fetch", calls=[])  # the daemon has now looked for what is pending
        return socket

    async def request(self, socket, kind, **fields):
        await socket.send(json.dumps({"type": kind, "id": "r", **fields}))
        return await hear(socket, "found")

    async def roll(self, socket, rows=1):
        await socket.send(json.dumps(opening(rows)))
        call = (await hear(socket, "done"))["call"]
        while (card := await hear(socket, "card"))["call"] != call:
            pass
        await socket.send(json.dumps({"type": "posted", "call": call, "revision": card["revision"]}))


def opening(rows, actor=BRAND):
    actors = [actor] if rows == 1 else [{**actor, "uuid": f"Actor.{number}"} for number in range(rows)]
    return {
        "type": "open",
        "id": next(_ids),
        "by": GM,
        "rulebook": "ose-house",
        "rows": [check(actor=one) for one in actors],
    }


async def hear(socket, kind):
    while (frame := json.loads(await socket.recv()))["type"] != kind:
        assert frame["type"] != "refused", frame
    return frame
