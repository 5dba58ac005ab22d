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

    def pair(self, origin, made_for="keep"):
        return self.server.stranger(origin=origin).pair(self.server.code(made_for), traces=self.seals)

    def connect(self, origin, token=None, **options):
        client = self.server.stranger(origin=origin, **options)
        client.token = token or self.pair(origin)["token"]
        while (reply := client.hello(client.token, traces=self.seals))["type"] == "seal":
            self.seals.append(reply["seal"])
        client.settle()
        return client


def records(server):
    with server.db() as db:
        return world_ids(db)


def history(client):
    return [card["call"] for card in client.request("history")["cards"]]


@pytest.mark.parametrize("made_for", [None, "keep"])
def test_unrelated_worlds_of_one_id_get_separate_records_with_either_code(server, made_for):
    ours, other = Foundry(server).connect(HERE), Foundry(server)
    theirs = other.connect(THERE, other.pair(THERE, made_for)["token"])
    our_card, their_card = ours.open(), theirs.open()
    assert (their_card["post"], history(ours), history(theirs)) == (
        True,
        [our_card["call"]],
        [their_card["call"]],
    )
    assert (records(server), their_card["call"] in ours.cards) == (["keep", "keep~2"], False)


def test_a_plain_code_and_a_worlds_seals_do_not_open_its_record(server):
    world = Foundry(server)
    ours = world.connect(HERE)
    ours.open()
    assert world.copy().pair(THERE, None)["code"] == "world_known"
    token = Foundry(server).pair(THERE, None)["token"]
    assert history(world.copy().connect(THERE, token)) == []


def test_a_copy_that_pairs_while_the_original_plays_is_told_apart_at_once(server):
    world = Foundry(server)
    ours = world.connect(HERE, acknowledge=False)
    ours.open()
    theirs = world.copy().connect(THERE)
    assert (theirs.cards, history(theirs)) == ({}, [])
    assert theirs.open()["post"]


def test_what_a_copy_did_while_the_original_was_away_is_taken_back(server):
    world = Foundry(server)
    ours = world.connect(HERE)
    hurt = ours.open(damage={"formula": 6})["call"]
    ours.acknowledge = False
    unposted = ours.open(visibility="private")["call"]
    server.start()
    copy = world.copy()
    theirs = copy.connect(THERE)
    assert not [card for card in theirs.cards.values() if card["post"]]
    theirs.do("apply", call=hurt)
    theirs.request("choose", rulebook="ose")
    theirs.do("amend", call=hurt, row=0, modifiers=[{"label": "Ring", "bonus": 3}], remember="always")
    own = theirs.open()["call"]

    ours = world.connect(HERE, ours.token)
    assert (history(ours), ours.cards[hurt]["gm"]["rows"][0]["harm"]["applied"]) == ([unposted, hurt], 0)
    assert (ours.cards[unposted]["post"], ours.cards[unposted]["create"]) == (True, True)
    assert ours.open()["gm"]["rows"][0]["outcome"]["target"] == 12
    assert ours.cards[hurt]["gm"]["rulebook"]["name"] == ours.open()["gm"]["rulebook"]["name"] == "ose-house"
    with pytest.raises(ConnectionClosed):
        theirs.hear()
    assert history(copy.connect(THERE, theirs.token)) == [own]


@pytest.mark.parametrize("first_is_online", [False, True])
def test_one_world_at_two_addresses_is_one(server, first_is_online):
    world = Foundry(server)
    first = world.connect(HERE)
    calls = [first.open()["call"]]
    if not first_is_online:
        server.start()
    second = world.connect(THERE)
    calls.insert(0, second.open()["call"])
    if first_is_online:  # it hears of the new seal only after the second browser has got in
        first.request("describe", system="ose", traces=world.seals)
    for origin, client in (THERE, second), (HERE, first):
        assert history(world.connect(origin, client.token)) == calls
    assert records(server) == ["keep"]


def test_a_world_that_foundry_restores_keeps_its_record_and_one_made_anew_does_not(server):
    world = Foundry(server)
    first = world.connect(HERE)
    snapshot, call = world.copy(), first.open()["call"]
    server.start()
    second = world.connect(THERE)
    world.connect(HERE, first.token)
    server.start()
    for origin, client in (HERE, first), (THERE, second):
        assert history(snapshot.connect(origin, client.token)) == [call]
    assert history(Foundry(server).connect(HERE, first.token)) == []
    assert history(world.connect(HERE, first.token)) == [call]


@pytest.mark.parametrize("origin", [None, "http://127.0.0.1:30020"], ids=["no origin", "its library sends one"])
def test_a_script_that_connects_first_does_not_swallow_a_foundrys_cards(server, origin):
    world = Foundry(server)
    token = world.connect(HERE).token
    server.start()
    script = server.bridge(origin=origin)
    card = script.open(check())
    script.say(type="posted", call=card["call"], revision=1)
    script.settle()
    assert (card["post"], world.connect(HERE, token).cards[card["call"]]["post"]) == (False, True)


def test_an_old_copy_does_not_take_the_record_from_an_original_that_has_a_new_browser(server):
    world = Foundry(server)
    call = world.connect(HERE).open()["call"]
    old_copy = world.copy()
    server.start()
    laptop = world.connect(THERE)
    assert (history(old_copy.connect(ELSEWHERE)), history(laptop)) == ([], [call])


def test_a_code_opens_only_its_own_record_unless_all_of_its_browsers_are_revoked(server):
    world = Foundry(server)
    first = world.connect(HERE)
    older, moved = first.open()["call"], world.copy()
    newer = moved.connect(THERE).open()["call"]
    assert "--world keep~2" in moved.pair(THERE, "keep")["message"]
    assert world.pair(HERE, "keep~2")["code"] == "world_known"
    with server.db() as db:
        revoke(db, 1)
    server.start()
    assert history(moved.connect(THERE)) == [newer, older]


def test_cards_held_for_the_original_are_posted_once_its_browser_is_revoked(server):
    world = Foundry(server)
    call = world.connect(HERE, acknowledge=False).open()["call"]
    server.start()
    token = world.connect(THERE).token
    with server.db() as db:
        revoke(db, 1)
    server.start()
    assert world.connect(THERE, token).cards[call]["create"]


@pytest.mark.parametrize("holds_a_card", [False, True])
def test_a_record_of_the_first_release_goes_only_to_a_world_that_has_its_cards(server, tmp_path, holds_a_card):
    server.stop()
    server.data = tmp_path / "released"
    load_sample("0.1.0/evening.sql", server.data)
    server.start()
    newcomer = Foundry(server, ["SPgGUH9FvzjI5Z8p"] * holds_a_card)
    assert len(history(newcomer.connect(THERE))) == 6 * holds_a_card
