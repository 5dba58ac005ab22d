"""Cards go to the right table: a Foundry before a script, and a world before its namesakes and copies."""

import pytest
from websockets.exceptions import ConnectionClosed

from rollwarden.store.worlds import world_ids
from tests.harness import check

HERE, THERE = "http://localhost:30000", "https://example.test"


class Foundry:
    """A world's settings, and browsers that do with them what the module does."""

    def __init__(self, server, seals=()):
        self.server, self.seals = server, list(seals)

    def copy(self):
        return Foundry(self.server, self.seals)

    async def pair(self, origin, made_for="keep"):
        return await (await self.server.stranger(origin=origin)).pair(self.server.code(made_for), traces=self.seals)

    async def connect(self, origin, token=None, **options):
        client = await self.server.stranger(origin=origin, **options)
        client.token = token or (await self.pair(origin))["token"]
        while (reply := await client.hello(client.token, traces=self.seals))["type"] == "seal":
            self.seals.append(reply["seal"])
        await client.settle()
        return client


def records(server):
    with server.db() as db:
        return world_ids(db)


async def history(client):
    return [card["call"] for card in (await client.request("history"))["cards"]]


@pytest.mark.parametrize("made_for", [None, "keep"])
async def test_unrelated_worlds_of_one_id_get_separate_records_with_either_code(server, made_for):
    ours, other = await Foundry(server).connect(HERE), Foundry(server)
    theirs = await other.connect(THERE, (await other.pair(THERE, made_for))["token"])
    our_card, their_card = await ours.open(), await theirs.open()
    assert (their_card["post"], await history(ours), await history(theirs)) == (
        True,
        [our_card["call"]],
        [their_card["call"]],
    )
    assert (records(server), their_card["call"] in ours.cards) == (["keep", "keep~2"], False)


async def test_a_plain_code_and_a_worlds_seals_do_not_open_its_record(server):
    world = Foundry(server)
    ours = await world.connect(HERE)
    await ours.open()
    assert (await world.copy().pair(THERE, None))["code"] == "world_known"
    token = (await Foundry(server).pair(THERE, None))["token"]
    assert await history(await world.copy().connect(THERE, token)) == []


async def test_a_copy_that_pairs_while_the_original_plays_is_told_apart_at_once(server):
    world = Foundry(server)
    ours = await world.connect(HERE, acknowledge=False)
    await ours.open()
    theirs = await world.copy().connect(THERE)
    assert (theirs.cards, await history(theirs)) == ({}, [])
    assert (await theirs.open())["post"]


async def test_what_a_copy_did_while_the_original_was_away_is_taken_back(server):
    world = Foundry(server)
    ours = await world.connect(HERE)
    hurt = (await ours.open(damage={"formula": 6}))["call"]
    ours.acknowledge = False
    unposted = (await ours.open(visibility="private"))["call"]
    await server.start()
    copy = world.copy()
    theirs = await copy.connect(THERE)
    assert not [card for card in theirs.cards.values() if card["post"]]
    await theirs.do("apply", call=hurt)
    own = (await theirs.open())["call"]

    ours = await world.connect(HERE, ours.token)
    assert (await history(ours), ours.cards[hurt]["gm"]["rows"][0]["harm"]["applied"]) == ([unposted, hurt], 0)
    assert (ours.cards[unposted]["post"], ours.cards[unposted]["create"]) == (True, True)
    with pytest.raises(ConnectionClosed):
        await theirs.hear()
    assert await history(await copy.connect(THERE, theirs.token)) == [own]


@pytest.mark.parametrize("first_is_online", [False, True])
async def test_one_world_at_two_addresses_is_one(server, first_is_online):
    world = Foundry(server)
    first = await world.connect(HERE)
    calls = [(await first.open())["call"]]
    if not first_is_online:
        await server.start()
    second = await world.connect(THERE)
    calls.insert(0, (await second.open())["call"])
    if first_is_online:  # it hears of the new seal only after the second browser has got in
        await first.request("describe", system="ose", traces=world.seals)
    for origin, client in (THERE, second), (HERE, first):
        assert await history(await world.connect(origin, client.token)) == calls
    assert records(server) == ["keep"]


async def test_a_world_that_foundry_restores_keeps_its_record_and_one_made_anew_does_not(server):
    world = Foundry(server)
    first = await world.connect(HERE)
    snapshot, call = world.copy(), (await first.open())["call"]
    await server.start()
    second = await world.connect(THERE)
    await world.connect(HERE, first.token)
    await server.start()
    for origin, client in (HERE, first), (THERE, second):
        assert await history(await snapshot.connect(origin, client.token)) == [call]
    assert await history(await Foundry(server).connect(HERE, first.token)) == []
    assert await history(await world.connect(HERE, first.token)) == [call]


@pytest.mark.parametrize("origin", [None, "http://127.0.0.1:30020"], ids=["no origin", "its library sends one"])
async def test_a_script_that_connects_first_does_not_swallow_a_foundrys_cards(server, origin):
    world = Foundry(server)
    token = (await world.connect(HERE)).token
    await server.start()
    script = await server.bridge(origin=origin)
    card = await script.open(check())
    await script.say(type="posted", call=card["call"], revision=1)
    await script.settle()
    assert (card["post"], (await world.connect(HERE, token)).cards[card["call"]]["post"]) == (False, True)
