"""The daemon on a thread of this process, with a real socket and a real database."""

import asyncio
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

import pytest

from rollwarden.server.daemon import serving
from rollwarden.server.settings import Settings
from rollwarden_rules import fair_dice
from tests.harness import PATIENCE, Listener
from tests.server.foundries import Foundries


class Server(Listener):
    def __init__(self, folder):
        super().__init__(folder)
        self.faces, self._thread, self._run = [], ThreadPoolExecutor(1), None

    def start(self, **settings):
        self.stop()
        settings = Settings(data_dir=self.data, host="127.0.0.1", port=0, **settings)
        port, self._stopping = Future(), Future()
        run = self._thread.submit(asyncio.run, self._serve(settings, port))
        wait([port, run], PATIENCE, FIRST_COMPLETED)
        self.port, self._run = (port if port.done() else run).result(0), run

    def stop(self):
        self.hang_up()
        if run := self._run:
            self._run = None
            self._stopping.set_result(None)
            run.result(PATIENCE)

    async def _serve(self, settings, port):
        async with serving(settings, self._die) as listening:
            port.set_result(listening)
            await asyncio.wrap_future(self._stopping)

    def _die(self, sides):
        return self.faces.pop(0) if self.faces else fair_dice(sides)


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path / "data")
    server.start()
    yield server
    server.stop()


@pytest.fixture
def foundries(server):
    server.start(heartbeat=0.1, patience=600)
    return Foundries(server)


@pytest.fixture
def bridge(server):
    return server.bridge()
