"""The daemon in this process, on a real socket and a real database."""

import asyncio
import itertools
import json
import time
from contextlib import AsyncExitStack, closing

import pytest
from pydantic import TypeAdapter
from websockets.asyncio.client import connect

from rollwarden.server.daemon import serving
from rollwarden.server.settings import Settings
from rollwarden.server.wire import Outgoing
from rollwarden.store.database import open_database
from rollwarden.store.pairing import issue_code
from rollwarden_rules import fair_dice
from tests.harness import GM, PATIENCE, REPLIES, check

_outgoing = TypeAdapter(Outgoing)
_ids = itertools.count()


class Server:
    def __init__(self, folder):
        self.data, self.faces = folder, []
        self._running, self._sockets = AsyncExitStack(), []

    async def start(self, **settings):
        await self.stop()
        settings = Settings(data_dir=self.data, host="127.0.0.1", port=0, **settings)
        self.port = await self._running.enter_async_context(serving(settings, self._die))

    async def stop(self):
        while self._sockets:
            self._sockets.pop().transport.abort()
        await self._running.aclose()

    def _die(self, sides):
        return self.faces.pop(0) if self.faces else fair_dice(sides)

    def db(self):
        return closing(open_database(self.data))

    def code(self, world="keep", age=0):
        with self.db() as db:
            return issue_code(db, world, time.time() - age)

    async def stranger(self, *, acknowledge=True, **options):
        self._sockets.append(await connect(f"ws://127.0.0.1:{self.port}", max_size=None, proxy=None, **options))
        return Client(self._sockets[-1], acknowledge)

    async def token(self, world="keep", origin=None, **fields):
        return (await (await self.stranger(origin=origin)).pair(self.code(world), world, **fields))["token"]

    async def bridge(self, world="keep", token=None, **options):
        client = await self.stranger(**options)
        client.token = token or await self.token(world, options.get("origin"))
        client.welcome = await client.hello(client.token, world)
        assert client.welcome["type"] == "welcome", client.welcome
        return client


class Client:
    """Every frame that it receives is checked against the wire's models."""

    def __init__(self, socket, acknowledge):
        self.socket, self.acknowledge, self.cards = socket, acknowledge, {}

    async def say(self, **frame):
        await self.socket.send(json.dumps(frame))

    async def hear(self, *types, where=lambda frame: True):
        async with asyncio.timeout(PATIENCE):
            while True:
                _outgoing.validate_json(text := await self.socket.recv())
                frame = json.loads(text)
                if frame["type"] == "card":
                    self.cards[frame["call"]] = frame
                    if frame["post"] and self.acknowledge:
                        await self.say(type="posted", call=frame["call"], revision=frame["revision"])
                if frame["type"] in types and where(frame):
                    return frame

    async def pair(self, code, world="keep", **fields):
        await self.say(type="pair", protocol=1, world=world, code=code, **fields)
        return await self.hear("paired", "refused")

    async def hello(self, token, world="keep", protocol=1, **fields):
        await self.say(type="hello", protocol=protocol, world=world, token=token, **fields)
        return await self.hear("welcome", "seal", "refused")

    async def request(self, kind, **fields):
        frame = {"type": kind, "id": f"id{next(_ids)}", **fields}
        await self.say(**frame)
        return await self.hear(*REPLIES, where=lambda reply: reply["id"] == frame["id"])

    async def command(self, kind, by=GM, **fields):
        return await self.request(kind, by=by, **fields)

    async def do(self, kind, by=GM, **fields):
        reply = await self.command(kind, by, **fields)
        assert reply["type"] == "done", reply
        return await self.hear("card", where=lambda card: card["call"] == reply["call"])

    async def open(self, *rows, by=GM, **fields):
        return await self.do("open", by, rows=rows or [check()], **fields)

    async def settle(self):
        """Wait until the daemon has sent all that it had for this client, up to one page of stored cards."""
        for _ in range(3):
            await self.request("fetch", calls=[])


@pytest.fixture
async def server(tmp_path):
    server = Server(tmp_path / "data")
    await server.start()
    yield server
    await server.stop()


@pytest.fixture
async def bridge(server):
    return await server.bridge()
