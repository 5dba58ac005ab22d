"""Connections that show no token cost little memory, few files and a short log, and the table plays on."""

import json
import resource
import socket
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from tests.harness import PATIENCE, PROGRAM, check, until

CROWD = 1000
GET = b"GET /healthz HTTP/1.1\r\nHost: table\r\n"
HEADER = b"Cookie: " + b"x" * 7990 + b"\r\n"


def upgrade(path="/"):
    return (
        f"GET {path} HTTP/1.1\r\nHost: table\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    ).encode()


def frame(first_byte, payload=b""):
    """Masked with zeros, which change nothing."""
    size = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xff" + len(payload).to_bytes(8)
    return bytes([first_byte]) + size + bytes(4) + payload


TEXT, PING, FIRST_FRAGMENT, NEXT_FRAGMENT = 0x81, 0x89, 0x01, 0x00
FLOODS = {
    "silence": b"",
    "huge headers": GET + HEADER * 125,
    "large headers": GET + HEADER * 8,
    "a body": b"POST / HTTP/1.1\r\nContent-Length: 2000000\r\n\r\n" + b"x" * 1_000_000,
    "an unfinished frame": upgrade() + frame(TEXT, b"x" * 1_000_000)[:-1],
    "a seat's unfinished frame": upgrade("/seat/socket") + frame(TEXT, b"x" * 1_000_000)[:-1],
    "fragments": upgrade() + frame(FIRST_FRAGMENT) + frame(NEXT_FRAGMENT, b"x" * 10_000) * 100,
    "queued frames": upgrade() + frame(TEXT) * 20_000,
    "a seat's queued frames": upgrade("/seat/socket") + frame(TEXT) * 20_000,
    "pings": upgrade() + frame(PING, b"x" * 125) * 8000,
}


@pytest.fixture
def call():
    """Opens a connection, sends what the system will take of the bytes, and reads nothing."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 2 * CROWD), limits[1]))
    with ExitStack() as callers:

        def call(daemon, sent=b""):
            caller = callers.enter_context(socket.create_connection(("127.0.0.1", daemon.port), PATIENCE))
            caller.setblocking(False)
            with suppress(BlockingIOError, ConnectionError):
                caller.send(sent)
            caller.settimeout(PATIENCE)
            return caller

        yield call
    resource.setrlimit(resource.RLIMIT_NOFILE, limits)


@pytest.fixture
def start_with_files(start_daemon, tmp_path):
    def start(soft, hard):
        program = tmp_path / "limited"
        program.write_text(f'#!/bin/sh\nulimit -Sn {soft} && ulimit -Hn {hard} && exec "{PROGRAM}" "$@"\n')
        program.chmod(0o700)
        return start_daemon(program=program)

    return start


def mebibytes(daemon, field):
    return int(Path(f"/proc/{daemon.process.pid}/status").read_text().split(f"{field}:")[1].split()[0]) / 1024


def open_files(daemon):
    return len(list(Path(f"/proc/{daemon.process.pid}/fd").iterdir()))


def is_dropped(caller):
    with suppress(ConnectionError):
        return caller.recv(1) == b""
    return True


def assert_the_table_plays(daemon, bridge):
    """Connections are accepted in order, so by the end the daemon has met all that came before."""
    assert daemon.health()[0] == 200
    assert bridge.open()["post"]
    assert daemon.phone(bridge.link_for("p1")).first["type"] == "screen"
    assert daemon.bridge().command("open", rows=[check()])["type"] == "done"


@pytest.mark.parametrize("flood", FLOODS)
def test_a_flood_costs_little_and_keeps_nobody_out(start_daemon, call, flood):
    daemon = start_daemon(patience=600)
    bridge = daemon.bridge().sync()
    phone = daemon.phone(bridge.link_for("p1"))
    idle = mebibytes(daemon, "VmRSS")
    for _ in range(CROWD):
        call(daemon, FLOODS[flood])
    assert_the_table_plays(daemon, bridge)
    assert phone.ask("look", at={"call": "none"})["id"]
    assert mebibytes(daemon, "VmHWM") - idle < 50
    assert open_files(daemon) < 300
    assert len(daemon.log) < 30


@pytest.mark.parametrize("files", [256, 1024])
def test_idle_connections_leave_the_daemon_its_files(start_with_files, call, files):
    daemon = start_with_files(files, files)
    bridge = daemon.bridge().sync()
    oldest, *_ = [call(daemon) for _ in range(1060)]
    assert_the_table_plays(daemon, bridge)
    assert is_dropped(oldest)
    assert {json.loads(line)["level"] for line in daemon.log} == {"info", "warning"}
    assert len(daemon.log) < 30


def test_a_low_limit_of_files_is_raised_where_it_may_be(start_with_files):
    daemon = start_with_files(256, 1024)
    assert resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE) == (1024, 1024)


def test_connections_that_cannot_be_accepted_are_logged_in_brief(daemon, call):
    limits = resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE, (open_files(daemon), limits[1]))
    for _ in range(20):
        call(daemon)
    until(lambda: any("Too many open files" in line for line in daemon.log))
    resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE, limits)
    assert daemon.health()[0] == 200
    assert len(daemon.log) < 10


def test_a_request_may_have_large_cookies_but_not_endless_ones(start_daemon, call):
    daemon = start_daemon(patience=600)
    assert daemon.bridge(additional_headers=[("Cookie", "x" * 8000)] * 7).open()["post"]
    assert is_dropped(call(daemon, GET + HEADER * 9))


def test_a_stranger_is_refused_a_large_frame_and_dropped_for_many_while_a_bridge_is_not(start_daemon):
    daemon = start_daemon(patience=600)
    quiet, noisy, bridge = daemon.stranger(), daemon.stranger(), daemon.bridge()

    def refusals(client, frames):
        for _ in range(frames):
            client.socket.send("x" * 1_000_000)
            yield client.hear("refused")["code"]

    assert list(refusals(noisy, 1)) == ["not_paired"]
    with pytest.raises(ConnectionClosed):
        list(refusals(noisy, 10))
    assert len(list(refusals(bridge, 10))) == 10
    assert quiet.hello(bridge.token)["type"] == "welcome"
