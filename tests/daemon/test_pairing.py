"""Only paired browsers get in, and only to their own world."""

import time
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from rollwarden.store.database import open_database
from rollwarden.store.pairing import issue_code
from tests.harness import GM, OGRE, check, until


def test_a_code_works_once_however_it_is_typed(daemon):
    printed = daemon.run("pair").stdout
    assert printed.count("\n") == 1
    client = daemon.stranger()
    token = client.pair(f" {printed.lower().replace('-', ' ')}")["token"]
    assert client.hello(token)["type"] == "welcome"
    assert daemon.stranger().pair(printed, "other")["code"] == "bad_code"


def test_a_code_lasts_ten_minutes(daemon):
    with closing(open_database(daemon.data)) as db:
        fresh, expired = (issue_code(db, "keep", time.time() - minutes * 60) for minutes in (9, 10.01))
    assert daemon.stranger().pair(expired)["code"] == "bad_code"
    assert daemon.stranger().pair(fresh)["type"] == "paired"


def test_a_known_world_takes_a_code_made_for_it(daemon, bridge):
    assert "rollwarden pair --world keep" in daemon.stranger().pair(daemon.code(None))["message"]
    assert daemon.stranger().pair(daemon.code("other"))["code"] == "bad_code"
    assert daemon.stranger().pair(daemon.run("pair", "--world", "keep").stdout)["type"] == "paired"


def test_a_token_is_bound_to_its_world_and_its_origin(daemon):
    token = daemon.token(origin="http://localhost:30000")
    assert daemon.stranger(origin="http://localhost:30000").hello(token, "other")["code"] == "not_paired"
    for origin in "http://localhost:30001", None:
        assert daemon.stranger(origin=origin).hello(token)["code"] == "wrong_origin"
    assert daemon.stranger(origin="http://localhost:30000").hello(token)["type"] == "welcome"


def test_a_stranger_can_do_nothing(daemon):
    stranger = daemon.stranger()
    assert stranger.hello("guess")["code"] == "not_paired"
    assert stranger.command("open", rows=[check()])["code"] == "not_paired"


@pytest.mark.parametrize(("protocol", "code"), [(0, "update_module"), (2, "update_daemon")])
def test_another_protocol_is_told_which_side_to_update(daemon, protocol, code):
    assert daemon.stranger().hello(daemon.token(), protocol=protocol)["code"] == code


def test_one_world_reaches_nothing_of_anothers(daemon):
    ours, theirs = daemon.bridge(acknowledge=False), daemon.bridge("other")
    call = ours.open({**check(None, OGRE), "number": 18}, id="same")["call"]
    for kind, fields in ("reveal", {"by": GM}), ("repost", {}):
        assert theirs.request(kind, call=call, **fields)["code"] == "unknown_call"
    assert theirs.request("history", after_call=call)["code"] == "unknown_call"
    assert theirs.request("fetch", calls=[call])["cards"] == theirs.request("history")["cards"] == []
    assert theirs.request("stats", public=False)["luck"] == theirs.request("recap")["lines"] == []
    theirs.say(type="posted", call=call, revision=1)
    card = theirs.open(check(None, OGRE), id="same")
    assert (card["call"] != call, card["gm"]["rows"][0]["needs"]) == (True, ["score"])
    assert call not in theirs.cards
    assert ours.fetch(call)["create"]


def test_revoking_cuts_a_live_connection_and_no_other(daemon):
    revoked, kept = daemon.bridge(), daemon.bridge()
    assert daemon.run("browsers").stdout.count("keep") == 2
    assert daemon.run("browsers", "--revoke", 1).returncode == 0
    assert revoked.hear("refused")["code"] == "revoked"
    with pytest.raises(ConnectionClosed):
        revoked.hear()
    assert daemon.stranger().hello(revoked.token)["code"] == "revoked"
    assert kept.open()["post"]
    assert daemon.run("browsers").stdout.count("keep") == 1


def test_a_revoked_browser_is_refused_even_before_it_is_cut(start_daemon):
    daemon = start_daemon(heartbeat=600)
    bridge = daemon.bridge()
    daemon.run("browsers", "--revoke", 1)
    assert bridge.command("open", rows=[check()])["code"] == bridge.request("stats")["code"] == "revoked"


def test_no_token_or_code_is_stored_or_logged(daemon):
    code = daemon.code()
    client = daemon.stranger()
    token = client.pair(code)["token"]
    client.hello(token, "other")
    client.hello(token)
    until(lambda: any("connected" in line for line in daemon.log))
    written = "".join(daemon.log).encode() + b"".join(path.read_bytes() for path in daemon.data.glob("*.sqlite3*"))
    assert b"keep" in written
    assert not [secret for secret in (token, code, code.replace("-", "")) if secret.encode() in written]
    assert daemon.data.stat().st_mode & 0o077 == 0
