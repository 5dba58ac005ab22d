"""Cards go to the right table: a Foundry before a script, and a world before its namesakes and copies."""

import pytest
from websockets.exceptions import ConnectionClosed

from rollwarden.store.pairing import revoke
from rollwarden.store.worlds import world_ids
from tests.harness import check, load_sample

HERE, THERE = "http://localhost:30000", "https://example.test"
ELSEWHERE = "http://192.168.1.9:30000"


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
    await theirs.request("choose", rulebook="ose")
    await theirs.do("amend", call=hurt, row=0, modifiers=[{"label": "Ring", "bonus": 3}], remember="always")
    own = (await theirs.open())["call"]

    ours = await world.connect(HERE, ours.token)
    assert (await history(ours), ours.cards[hurt]["gm"]["rows"][0]["harm"]["applied"]) == ([unposted, hurt], 0)
    assert (ours.cards[unposted]["post"], ours.cards[unposted]["create"]) == (True, True)
    assert (await ours.open())["gm"]["rows"][0]["outcome"]["target"] == 12
    assert ours.cards[hurt]["gm"]["rulebook"]["name"] == (await ours.open())["gm"]["rulebook"]["name"] == "ose-house"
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


async def test_an_old_copy_does_not_take_the_record_from_an_original_that_has_a_new_browser(server):
    world = Foundry(server)
    call = (await (await world.connect(HERE)).open())["call"]
    old_copy = world.copy()
    await server.start()
    laptop = await world.connect(THERE)
    assert (await history(await old_copy.connect(ELSEWHERE)), await history(laptop)) == ([], [call])


async def test_a_code_opens_only_its_own_record_unless_all_of_its_browsers_are_revoked(server):
    world = Foundry(server)
    first = await world.connect(HERE)
    older, moved = (await first.open())["call"], world.copy()
    newer = (await (await moved.connect(THERE)).open())["call"]
    assert "--world keep~2" in (await moved.pair(THERE, "keep"))["message"]
    assert (await world.pair(HERE, "keep~2"))["code"] == "world_known"
    with server.db() as db:
        revoke(db, 1)
    await server.start()
    assert await history(await moved.connect(THERE)) == [newer, older]


async def test_cards_held_for_the_original_are_posted_once_its_browser_is_revoked(server):
    world = Foundry(server)
    call = (await (await world.connect(HERE, acknowledge=False)).open())["call"]
    await server.start()
    token = (await world.connect(THERE)).token
    with server.db() as db:
        revoke(db, 1)
    await server.start()
    assert (await world.connect(THERE, token)).cards[call]["create"]


@pytest.mark.parametrize("holds_a_card", [False, True])
async def test_a_record_of_the_first_release_goes_only_to_a_world_that_has_its_cards(server, tmp_path, holds_a_card):
    await server.stop()
    server.data = tmp_path / "released"
    load_sample("0.1.0/evening.sql", server.data)
    await server.start()
    newcomer = Foundry(server, ["SPgGUH9FvzjI5Z8p"] * holds_a_card)
    assert len(await history(await newcomer.connect(THERE))) == 6 * holds_a_card
