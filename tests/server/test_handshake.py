"""Only paired browsers get in, and only to their own world."""

import pytest
from websockets.exceptions import ConnectionClosed

from rollwarden.store.pairing import revoke
from tests.harness import GM, OGRE, check

HERE = "http://localhost:30000"


async def test_a_code_works_once_however_it_is_typed(server):
    code, client = server.code(None), await server.stranger()
    token = (await client.pair(f" {code.lower().replace('-', ' ')}\n"))["token"]
    assert (await client.hello(token))["type"] == "welcome"
    assert (await (await server.stranger()).pair(code, "other"))["code"] == "bad_code"


async def test_a_code_lasts_ten_minutes(server):
    fresh, expired = server.code(age=9 * 60), server.code(age=601)
    client = await server.stranger()
    assert (await client.pair(expired))["code"] == "bad_code"
    assert (await client.pair(fresh))["type"] == "paired"


async def test_a_known_world_takes_a_code_made_for_it(server, bridge):
    client = await server.stranger()
    assert (await client.pair(server.code(None)))["code"] == "world_known"
    assert (await client.pair(server.code("other")))["code"] == "bad_code"
    assert (await client.pair(server.code("keep")))["type"] == "paired"


async def test_a_token_is_bound_to_its_world_and_its_origin(server):
    token = await server.token(origin=HERE)
    assert (await (await server.stranger(origin=HERE)).hello(token, "other"))["code"] == "not_paired"
    for origin in "http://localhost:30001", None:
        assert (await (await server.stranger(origin=origin)).hello(token))["code"] == "wrong_origin"
    assert (await (await server.stranger(origin=HERE)).hello(token))["type"] == "welcome"


async def test_a_stranger_can_do_nothing(server):
    stranger = await server.stranger()
    assert (await stranger.hello("guess"))["code"] == "not_paired"
    assert (await stranger.command("open", rows=[check()]))["code"] == "not_paired"


@pytest.mark.parametrize(("protocol", "code"), [(0, "update_module"), (2, "update_daemon")])
async def test_another_protocol_is_told_which_side_to_update(server, protocol, code):
    assert (await (await server.stranger()).hello(await server.token(), protocol=protocol))["code"] == code


async def test_one_world_reaches_nothing_of_anothers(server):
    ours, theirs = await server.bridge(acknowledge=False), await server.bridge("other")
    call = (await ours.open({**check(None, OGRE), "number": 18}, id="same"))["call"]
    for kind, fields in [
        ("reveal", {"by": GM, "call": call}),
        ("repost", {"call": call}),
        ("history", {"after_call": call}),
    ]:
        assert (await theirs.request(kind, **fields))["code"] == "unknown_call"
    assert (await theirs.request("fetch", calls=[call]))["cards"] == (await theirs.request("history"))["cards"] == []
    assert (await theirs.request("stats", public=False))["luck"] == (await theirs.request("recap"))["lines"] == []
    await theirs.say(type="posted", call=call, revision=1)
    card = await theirs.open(check(None, OGRE), id="same")
    assert (card["call"] != call, card["gm"]["rows"][0]["needs"], call in theirs.cards) == (True, ["score"], False)
    assert (await ours.request("fetch", calls=[call]))["cards"][0]["create"]


async def test_revoking_cuts_a_live_connection_and_no_other(server):
    await server.start(heartbeat=0.05)
    revoked, kept = await server.bridge(), await server.bridge()
    with server.db() as db:
        revoke(db, 1)
    assert (await revoked.hear("refused"))["code"] == "revoked"
    with pytest.raises(ConnectionClosed):
        await revoked.hear()
    assert (await (await server.stranger()).hello(revoked.token))["code"] == "revoked"
    assert (await kept.open())["post"]


async def test_a_revoked_browser_is_refused_even_before_it_is_cut(server):
    await server.start(heartbeat=600)
    bridge = await server.bridge()
    with server.db() as db:
        revoke(db, 1)
    assert (
        (await bridge.command("open", rows=[check()]))["code"] == (await bridge.request("stats"))["code"] == "revoked"
    )


async def test_a_bridge_that_describes_its_foundry_is_told_what_to_read(server, bridge):
    await bridge.say(type="describe", id="d", system="ose-dev")
    assert "system.scores.str.value" in (await bridge.hear("rules"))["rules"]["handout"]["paths"]
