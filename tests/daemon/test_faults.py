"""The real process, killed, starved of disk, and started where it cannot work."""

import itertools
import json
import random
import resource
import socket
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from websockets.exceptions import WebSocketException

from tests.harness import PATIENCE, PROGRAM, Client, check, run, until


class RetryingBridge:
    """Rolls without pause, sends again whatever had no reply, and keeps a chat log as a scribe would."""

    def __init__(self, daemon, world):
        self.daemon, self.world, self.token = daemon, world, daemon.token(world)
        self.calls, self.chat = {}, {}

    def play(self, stop):
        ids = (f"c{number}" for number in itertools.count())
        id_ = next(ids)
        while True:
            with (
                suppress(ConnectionError, EOFError, WebSocketException),
                closing(Client(self.daemon.url, acknowledge=False)) as client,
            ):
                try:
                    client.hello(self.token, self.world)
                    while not stop.is_set():
                        self._roll(client, id_)
                        id_ = next(ids)
                    self._roll(client, id_)
                    # Cards that a crash left unposted come with those on the desk, which take many pages by now.
                    while not self.chat.keys() >= set(self.calls.values()):
                        self._post([client.hear("card")])
                    return
                finally:
                    self._post(client.frames)
            stop.wait(0.01)

    def _roll(self, client, id_):
        self.calls[id_] = client.command("open", id=id_, rows=[check()], note=id_)["call"]
        frames, client.frames = client.frames, []
        for card in self._post(frames):
            client.say(type="posted", call=card["call"], revision=card["revision"])

    def _post(self, frames):
        cards = [frame for frame in frames if frame["type"] == "card" and frame["post"]]
        for card in cards:
            self.chat.setdefault(card["call"], set()).add(card["table"]["rows"][0]["outcome"]["die"])
        return cards


@pytest.mark.timeout(3600)
def test_killed_at_random_under_load_it_loses_nothing_and_doubles_nothing(start_daemon, request):
    daemon, chance, stop = start_daemon(program=PROGRAM), random.Random(1), threading.Event()
    bridges = [RetryingBridge(daemon, f"world{number}") for number in range(4)]

    def rolled():
        return sum(len(bridge.calls) for bridge in bridges)

    with ThreadPoolExecutor(len(bridges)) as pool:
        playing = [pool.submit(bridge.play, stop) for bridge in bridges]
        try:
            for _ in range(request.config.getoption("kills")):
                goal = rolled() + chance.randint(1, 150)
                until(lambda goal=goal: rolled() >= goal, "more rolls")
                daemon.kill()
                daemon.start()
        finally:
            stop.set()
        for future in playing:
            future.result(PATIENCE)

    for bridge in bridges:
        exported = daemon.run("export", "--world", bridge.world, "--format", "jsonl").stdout
        lines = [json.loads(line) for line in exported.splitlines()]
        assert sorted((line["note"], line["call"]) for line in lines) == sorted(bridge.calls.items())
        assert {line["call"]: {line["die"]} for line in lines} == bridge.chat
    print(f"\n{rolled()} rolls")


def test_on_a_full_disk_rolls_are_refused_until_there_is_room(daemon, bridge):
    kept = bridge.open()
    assert daemon.health()[0] == 200
    # The kernel then fails every write past the start of a file, as it would on a full disk.
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    assert bridge.command("open", id="c1", rows=[check()])["code"] == "storage"
    status, text = daemon.health()
    assert status == 503
    assert "cannot use its database" in text
    assert "check the disk" in bridge.hear("heartbeat", where=lambda beat: beat["trouble"])["trouble"]["cause"]
    assert daemon.bridge(token=bridge.token).fetch(kept["call"])["table"] == kept["table"]

    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    bridge.hear("heartbeat", where=lambda beat: not beat["trouble"])
    assert bridge.command("open", id="c1", rows=[check()])["type"] == "done"
    assert daemon.health()[0] == 200
    assert len(bridge.request("history")["cards"]) == 2


@pytest.fixture
def stopped(daemon, bridge):
    for _ in range(40):
        bridge.open()
    daemon.process.terminate()
    daemon.wait()
    return daemon.data / "rollwarden.sqlite3"


def newer(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")


def foreign(path):
    path.unlink()
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE recipes (name)")


def scribbled(path):
    content = path.read_bytes()
    path.write_bytes(content[:-8192] + b"\xff" * 8192)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
        (scribbled, "is damaged"),
        (newer, "newer Rollwarden"),
        (foreign, "not a Rollwarden database"),
    ],
)
def test_a_database_that_cannot_be_trusted_gets_one_line_and_is_left_alone(stopped, spoil, complaint):
    spoil(stopped)
    before = stopped.read_bytes()
    failed = run("serve", "--port", 0, "--data-dir", stopped.parent)
    [line] = failed.stderr.splitlines()
    assert (failed.returncode, complaint in line, stopped.read_bytes() == before) == (1, True, True)


def test_a_port_in_use_gets_one_line(stopped):
    before = stopped.read_bytes()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        failed = run("serve", "--port", taken.getsockname()[1], "--data-dir", stopped.parent)
    [line] = failed.stderr.splitlines()
    assert (failed.returncode, "is in use" in line, stopped.read_bytes() == before) == (1, True, True)


def test_a_second_daemon_on_the_same_folder_gets_one_line(daemon, bridge):
    failed = daemon.run("serve", "--port", 0)
    [line] = failed.stderr.splitlines()
    assert (failed.returncode, "already running" in line) == (1, True)
    assert bridge.open()["post"]
