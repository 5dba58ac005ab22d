"""One click, one roll; one call, one card."""

import json
import socket
import sqlite3
import time
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from tests.harness import GM, OTHER_PLAYER, PLAYER, check, until


def test_the_same_id_gets_the_same_reply_whatever_its_body_even_after_a_crash(daemon, bridge):
    reply = bridge.command("open", PLAYER, id="c1", rows=[check()])
    daemon.kill()
    daemon.start()
    other_tab = daemon.bridge()
    for body in {"rows": [check()]}, {"rows": [check(3)], "stamp": 1}, {"rows": "nonsense"}:
        assert other_tab.command("open", PLAYER, id="c1", **body) == reply
    assert len(other_tab.request("history")["cards"]) == 1
    assert other_tab.command("open", GM, id="c1", rows=[check()])["call"] != reply["call"]


def test_a_refusal_is_kept_too(bridge):
    refusal = bridge.command("open", OTHER_PLAYER, id="c1", rows=[check()])
    assert bridge.command("open", {**OTHER_PLAYER, "owns": ["Actor.brand"]}, id="c1", rows=[check()]) == refusal


def test_nothing_rolls_late(bridge):
    now = bridge.hear("heartbeat")["now"]
    assert bridge.command("open", rows=[check()], stamp=now - 21)["code"] == "stale"
    assert bridge.command("open", rows=[check()], stamp=now)["type"] == "done"


def test_one_connection_is_the_scribe_and_create_lasts_until_the_first_acknowledgement(daemon):
    scribe, other = daemon.bridge(acknowledge=False), daemon.bridge()
    call = other.open(roll=False)["call"]
    assert (other.cards[call]["post"], scribe.hear("card")["post"]) == (False, True)
    scribe.say(type="posted", call=call, revision=1)
    card = scribe.do("roll", call=call)
    assert (card["revision"], card["post"], card["create"]) == (2, True, False)


def test_what_is_unposted_or_on_the_desk_comes_with_the_welcome(daemon, bridge):
    daemon.load(1, 13, 1)
    posted, prompt = bridge.open()["call"], bridge.open()["call"]
    bridge.acknowledge = False
    unposted = bridge.open()["call"]
    bridge.say(type="posted", call=unposted, revision=2)  # a revision that does not exist acknowledges nothing
    bridge.settle()
    daemon.kill()
    daemon.start()
    again = daemon.bridge()
    again.settle()
    assert {call: card["post"] for call, card in again.cards.items()} == {prompt: False, unposted: True}
    assert posted not in again.cards


def test_an_untouched_prompt_leaves_the_desk_after_a_day_but_a_cost_owed_does_not(daemon, bridge):
    daemon.load(13, 12)
    prompt, owed = bridge.open(), bridge.open()["call"]
    assert prompt["gm"]["desk_until"] == pytest.approx(time.time() + 24 * 3600, abs=60)
    bridge.do("rule", call=owed, row=0, result="success_at_cost", cost={"text": "The ferryman"})
    bridge.settle()
    with closing(sqlite3.connect(daemon.data / "rollwarden.sqlite3")) as db, db:
        db.execute("UPDATE calls SET desk_until = desk_until - 24 * 3600")
    tomorrow = daemon.bridge()
    tomorrow.settle()
    assert list(tomorrow.cards) == [owed]
    assert tomorrow.fetch(prompt["call"])["table"]["rows"][0]["result"] == "failure"


def test_a_long_backlog_is_delivered_whole_and_in_order(daemon):
    idle = daemon.bridge(acknowledge=False)
    calls = [idle.open(*[check()] * 30)["call"] for _ in range(25)]
    idle.close()
    scribe = daemon.bridge()
    scribe.hear("card", where=lambda card: card["call"] == calls[-1] and card["post"])
    assert list(scribe.cards) == calls


def test_a_scribe_that_closes_hands_its_cards_on(daemon):
    scribe, other = daemon.bridge(acknowledge=False), daemon.bridge()
    call = other.open()["call"]
    scribe.close()
    assert other.hear("card", where=lambda card: card["post"])["call"] == call


def test_a_scribe_that_stops_acknowledging_is_cut_and_replaced(start_daemon):
    daemon = start_daemon(heartbeat=0.1, patience=2)
    frozen, other = daemon.bridge(acknowledge=False), daemon.bridge()
    call = other.open()["call"]
    assert other.hear("card", where=lambda card: card["post"])["call"] == call
    with pytest.raises(ConnectionClosed):
        frozen.hear()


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


def test_a_link_that_is_cut_silently_is_noticed(start_daemon):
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
            bridge.socket.send(json.dumps({"type": "open", "id": f"c{number}", "by": GM, "rows": [check()] * 20}))
        bridge.acknowledge = False
        bridge.hear("done", where=lambda reply: reply["id"] == "c30")
        daemon.process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            bridge.hear()
        assert daemon.wait() == 0
    assert closed.value.rcvd.code == 1001
    answered = {frame["call"] for frame in bridge.frames if frame["type"] == "done"}
    assert {
        json.loads(line)["call"] for line in daemon.run("export", "--format", "jsonl").stdout.splitlines()
    } == answered
