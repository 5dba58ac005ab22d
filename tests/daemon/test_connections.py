"""What only a process can show about its connections: a peer that takes in nothing, a signal, and the log."""

import json
import socket

import pytest
from websockets.exceptions import ConnectionClosed

from tests.harness import GM, check, until


def deaf(daemon):
    """A paired connection that takes in nothing more, not even pings."""
    small = socket.socket()
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    small.connect(("127.0.0.1", daemon.port))
    return daemon.bridge(sock=small, max_queue=1, ping_interval=None)


def test_a_client_that_never_reads_is_cut_and_holds_nobody_up(start_daemon):
    daemon = start_daemon(patience=600)
    bridge = daemon.bridge()
    deaf(daemon)
    until(lambda: bridge.open(*[check()] * 200) and any("not reading" in line for line in daemon.log))
    assert bridge.open()["post"]


def test_a_connection_that_is_cut_silently_is_noticed(start_daemon):
    daemon = start_daemon(heartbeat=0.1, patience=2)
    token = daemon.token()
    deaf(daemon)
    until(lambda: sum('"disconnected"' in line for line in daemon.log) == 1)
    assert daemon.bridge(token=token).open()["post"]


def test_sigterm_answers_what_it_committed_and_waits_for_nobody(start_daemon):
    daemon = start_daemon(patience=600)
    bridge = daemon.bridge(max_queue=None)
    deaf(daemon)
    daemon.stranger()
    with socket.create_connection(("127.0.0.1", daemon.port)):  # it never finishes its handshake
        for number in range(300):
            bridge.socket.send(json.dumps({"type": "open", "id": f"c{number}", "by": GM, "rows": [check()] * 10}))
        bridge.acknowledge = False
        bridge.hear("done", where=lambda reply: reply["id"] == "c30")
        daemon.process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            bridge.hear()
        assert daemon.wait() == 0
    assert closed.value.rcvd.code == 1001
    answered = {frame["call"] for frame in bridge.frames if frame["type"] == "done"}
    exported = daemon.run("export", "--format", "jsonl").stdout.splitlines()
    assert {json.loads(line)["call"] for line in exported} == answered


def test_no_token_or_code_is_stored_or_logged(daemon):
    code, client = daemon.run("pair").stdout, daemon.stranger()
    token = client.pair(code)["token"]
    client.hello(token, "other")
    client.hello(token)
    until(lambda: any("connected" in line for line in daemon.log))
    written = "".join(daemon.log).encode() + b"".join(path.read_bytes() for path in daemon.data.glob("*.sqlite3*"))
    assert b"keep" in written
    assert not [secret for secret in (token, code.strip(), code.strip().replace("-", "")) if secret.encode() in written]
    assert daemon.data.stat().st_mode & 0o077 == 0


def test_the_log_names_a_broken_rulebook(daemon):
    daemon.write_rulebook("ours", 'extends = "ose-house"\nchecks.cost = true')
    assert "did you mean 'costs'?" in until(lambda: [line for line in daemon.log if "ours.toml" in line])[0]
