"""Only paired browsers get in, and only to their own world."""

import pytest
from websockets.exceptions import ConnectionClosed

from rollwarden.store.pairing import revoke
from tests.harness import GM, OGRE, check

HERE = "http://localhost:30000"


def test_a_code_works_once_however_it_is_typed(server):
    code, client = server.code(None), server.stranger()
    token = client.pair(f" {code.lower().replace('-', ' ')}\n")["token"]
    assert client.hello(token)["type"] == "welcome"
    assert server.stranger().pair(code, "other")["code"] == "bad_code"


def test_a_code_lasts_ten_minutes(server):
    fresh, expired = server.code(age=9 * 60), server.code(age=601)
    client = server.stranger()
    assert client.pair(expired)["code"] == "bad_code"
    assert client.pair(fresh)["type"] == "paired"


def test_a_known_world_takes_a_code_made_for_it(server, bridge):
    client = server.stranger()
    assert client.pair(server.code(None))["code"] == "world_known"
    assert client.pair(server.code("other"))["code"] == "bad_code"
    assert client.pair(server.code("keep"))["type"] == "paired"


def test_a_token_is_bound_to_its_world_and_its_origin(server):
    token = server.token(origin=HERE)
    assert server.stranger(origin=HERE).hello(token, "other")["code"] == "not_paired"
    for origin in "http://localhost:30001", None:
        assert server.stranger(origin=origin).hello(token)["code"] == "wrong_origin"
    assert server.stranger(origin=HERE).hello(token)["type"] == "welcome"


def test_a_stranger_can_do_nothing(server):
    stranger = server.stranger()
    assert stranger.hello("guess")["code"] == "not_paired"
    assert stranger.command("open", rows=[check()])["code"] == "not_paired"


@pytest.mark.parametrize(("protocol", "code"), [(0, "update_module"), (2, "update_daemon")])
def test_another_protocol_is_told_which_side_to_update(server, protocol, code):
    assert server.stranger().hello(server.token(), protocol=protocol)["code"] == code


def test_one_world_reaches_nothing_of_anothers(server):
    ours, theirs = server.bridge(acknowledge=False), server.bridge("other")
    call = ours.open({**check(None, OGRE), "number": 18}, id="same")["call"]
    for kind, fields in [
        ("reveal", {"by": GM, "call": call}),
        ("repost", {"call": call}),
        ("history", {"after_call": call}),
    ]:
        assert theirs.request(kind, **fields)["code"] == "unknown_call"
    assert theirs.request("fetch", calls=[call])["cards"] == theirs.request("history")["cards"] == []
    assert theirs.request("stats", public=False)["luck"] == theirs.request("recap")["evenings"] == []
    theirs.say(type="posted", call=call, revision=1)
    card = theirs.open(check(None, OGRE), id="same")
    assert (card["call"] != call, card["gm"]["rows"][0]["needs"], call in theirs.cards) == (True, ["score"], False)
    assert ours.request("fetch", calls=[call])["cards"][0]["create"]


def test_revoking_cuts_a_live_connection_and_no_other(server):
    server.start(heartbeat=0.05)
    revoked, kept = server.bridge(), server.bridge()
    with server.db() as db:
        revoke(db, 1)
    assert revoked.hear("refused")["code"] == "revoked"
    with pytest.raises(ConnectionClosed):
        revoked.hear()
    assert server.stranger().hello(revoked.token)["code"] == "revoked"
    assert kept.open()["post"]


def test_a_revoked_browser_is_refused_even_before_it_is_cut(server):
    server.start(heartbeat=600)
    bridge = server.bridge()
    with server.db() as db:
        revoke(db, 1)
    assert bridge.command("open", rows=[check()])["code"] == bridge.request("stats")["code"] == "revoked"


def test_a_bridge_that_describes_its_foundry_is_told_what_to_read(server, bridge):
    bridge.say(type="describe", id="d", system="ose-dev")
    assert "system.scores.str.value" in bridge.hear("rules")["rules"]["handout"]["paths"]
