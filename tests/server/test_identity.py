"""Which campaign is this? Ordinary life asks nothing, and anything else asks once."""

import json

import pytest

from rollwarden.language import english
from rollwarden.store.pairing import revoke
from rollwarden.store.worlds import forget, world_ids
from tests.harness import GM, SAMPLES, check, load_sample, run
from tests.server.foundries import ELSEWHERE, HERE, THERE, Foundries


def records(server):
    with server.db() as db:
        return world_ids(db)


@pytest.fixture
def world(foundries):
    """It has been played once, and is closed."""
    world = foundries.world()
    world.call = world.open().client.open()["call"]
    world.close()
    return world


def test_a_reload_a_second_tab_and_a_laptop_beside_them_ask_nothing(foundries, world):
    foundries.server.start(heartbeat=5)  # a stamp has that long to reach the other tabs
    tabs = [world.open(), world.open(), world.open(THERE)]
    world.close()
    tabs.append(world.open(THERE))
    assert ([tab.questions for tab in tabs], tabs[-1].history()) == ([0] * 4, [world.call])


def test_a_new_address_is_asked_once_and_told_when_and_where_it_was_played(world):
    laptop = world.open(THERE, until="asked")
    [campaign] = laptop.campaigns
    assert (campaign["record"], campaign["calls"], campaign["address"]) == ("keep", 1, HERE)
    assert laptop.client.command("open", rows=[check()])["code"] == "not_now"
    assert laptop.answer("keep").history() == [world.call]
    for origin in HERE, THERE:
        world.close()
        assert world.open(origin).questions == 0


def test_a_question_goes_away_when_a_bridge_vouches(world):
    laptop = world.open(THERE, until="asked")
    world.open(HERE)
    assert laptop.wait_until("in").history() == [world.call]


@pytest.mark.parametrize("origin", [HERE, THERE])
def test_a_copy_never_joins_a_live_game(world, origin):
    ours = world.open()
    theirs = world.copy().open(origin, until="asked")
    assert ours.client.open()["post"]
    assert (theirs.answer(None).record, theirs.history(), len(ours.history())) == ("keep~2", [], 2)
    assert theirs.client.cards == {}


def test_a_copy_that_is_opened_first_plays_and_the_original_loses_nothing(world):
    copy = world.copy()
    theirs = copy.open().client.open()["call"]
    assert world.open(until="asked").answer("keep").history() == [theirs, world.call]
    copy.tabs[0].wait_until("asked")


@pytest.mark.parametrize("stamp", ["", "another-1-daemons"])
def test_a_world_with_no_stamp_of_ours_is_asked_and_gets_no_empty_record_unasked(foundries, world, stamp):
    assert foundries.world(stamp).open(until="asked").record == "keep"
    assert records(foundries.server) == ["keep"]


def test_a_wrong_answer_is_put_right_and_takes_the_other_tabs_along(world):
    world.open().client.request("choose", rulebook="ose")
    tab, other = world.tabs[0], world.open()
    own = tab.answer(None).client.open()
    world.foundries.wait_until(lambda: (other.state, other.record) == ("in", "keep~2"))
    assert (own["gm"]["rulebook"]["name"], [one["record"] for one in tab.campaigns]) == ("ose", ["keep~2", "keep"])
    assert (tab.answer("keep").history(), tab.answer("keep~2").history()) == ([world.call], [own["call"]])


def test_an_answer_that_is_sent_twice_makes_one_copy(foundries, world):
    tab = foundries.world().open(until="asked")
    tab.tell(type="claim", record=None, stamp="")
    tab.answer(None).client.settle()
    assert records(foundries.server) == ["keep", "keep~2"]


def test_a_click_from_before_an_answer_does_not_roll_again_in_the_new_record(world):
    tab = world.open()
    click = {"id": "c1", "rows": [check()], "stamp": tab.client.hear("heartbeat")["now"]}
    assert tab.client.command("open", GM, **click)["type"] == "done"
    assert tab.answer(None).client.command("open", GM, **click)["code"] == "stale"


def test_a_bridge_that_does_not_answer_is_not_connected(foundries, world):
    foundries.server.start(heartbeat=0.1, patience=1)
    world.open().asleep = True
    assert world.copy().open().history() == [world.call]


def test_a_stamp_that_was_written_but_never_reported_still_counts(world):
    tab = world.open(until=None)
    world.stamp = tab.client.hear("stamp")["stamp"]
    tab.close()
    assert world.open().questions == 0


def test_a_gm_who_may_not_write_settings_leaves_the_stamp_as_it_is(world):
    stamp, assistant = world.stamp, world.open(can_stamp=False)
    assert (world.open(can_stamp=False).history(), world.stamp) == ([world.call], stamp)
    world.copy().open(until="asked")
    assert (world.open(THERE).history(), assistant.history()) == ([world.call], [world.call])


def test_a_plain_code_opens_no_record_but_its_own(foundries, world):
    assert "--world keep" in world.copy().pair(THERE, None)["message"]
    token = (friends := foundries.world()).pair(THERE, None)["token"]
    assert (friends.open(THERE, token=token).record, friends.tabs[0].history()) == ("keep~2", [])
    friends.close()
    older = world.copy()
    world.open().close()
    tab = older.open(THERE, token=token, until="asked")
    assert [one["record"] for one in tab.campaigns] == ["keep~2"]
    tab.tell(type="claim", record="keep", stamp=older.stamp)
    assert tab.client.hear("refused", "stamp")["code"] == "not_paired"


def test_a_browser_that_waits_for_an_answer_can_be_revoked(foundries, world):
    tab = foundries.world().open(until="asked")
    with foundries.server.db() as db:
        revoke(db, 1)
    assert tab.client.hear("refused")["code"] == "revoked"


def test_a_copy_whose_record_is_forgotten_is_asked_again(foundries, world):
    (copy := foundries.world()).open(until="asked").answer(None)
    with foundries.server.db() as db:
        forget(db, "keep~2")
    assert copy.tabs[0].client.hear("refused")["code"] == "revoked"
    assert copy.tabs[0].wait_until("asked").record == "keep"


@pytest.mark.parametrize("origin", [None, "http://127.0.0.1:30020"], ids=["no origin", "its library sends one"])
def test_a_script_that_connects_first_does_not_swallow_a_foundrys_cards(foundries, world, origin):
    script = foundries.server.bridge(origin=origin)
    card = script.open()
    script.say(type="posted", call=card["call"], revision=1)
    script.settle()
    assert not card["post"]
    assert world.open().client.hear("card", where=lambda one: one["call"] == card["call"])["post"]


def test_the_module_of_the_last_release_is_told_to_update(server):
    assert server.stranger(origin=HERE).hello(server.token(origin=HERE), traces=[])["code"] == "update_module"


def upgrade(server, sample):
    server.stop()
    server.data = server.data.with_name("released")
    load_sample(sample, server.data)
    server.start(heartbeat=0.1)


def released(server, name, id_="keep"):
    """A world as 0.2.0 left it, and how its browser opens it."""
    stored = json.loads((SAMPLES / "0.2.0" / "moved.json").read_text())[name]
    [seals] = [one["value"] for one in stored["documents"].values() if one.get("key") == "rollwarden.seals"]
    world = Foundries(server, id_).world(seals=json.loads(seals)["all"])
    return world, {"origin": stored["origin"], "token": stored["token"]}


def test_a_record_of_the_first_release_asks_only_at_a_new_address(server):
    upgrade(server, "0.1.0/evening.sql")
    with server.db() as db:
        [(origin,)] = db.execute("SELECT origin FROM browsers WHERE world = 'keep'")
    world = Foundries(server).world()
    world.copy().open(ELSEWHERE, until="asked")
    assert (len(world.open(origin).history()), world.tabs[0].questions) == (6, 0)


def test_records_that_the_second_release_split_open_unasked_and_can_be_joined(server):
    upgrade(server, "0.2.0/moved.sql")
    (old, at_old), (new, at_new) = released(server, "old server"), released(server, "new server")
    old.foundries.world().open(**at_old, until="asked").close()  # it is from before the seal
    before, after = old.open(**at_old).history(), new.open(**at_new).history()
    assert (len(before), len(after), old.tabs[0].questions, new.tabs[0].questions) == (5, 1, 0, 0)
    join = ["worlds", "--join", "keep", "keep~2", "--data-dir", server.data]
    assert "already running" in run(*join).stderr
    new.close()
    server.stop()
    assert "before-join" in run(*join).stdout
    server.start(heartbeat=0.1)
    assert new.open(**at_new, until="asked").answer("keep").history() == after + before
    assert records(server) == ["keep", "roofs"]


def test_a_card_that_the_second_release_held_back_is_posted(server):
    upgrade(server, "0.2.0/moved.sql")
    world, laptop = released(server, "laptop", "roofs")
    card = world.open(**laptop).client.hear("card")
    assert (card["gm"]["note"], card["post"], card["create"]) == ("Held back", True, True)


def test_a_browser_that_was_paired_with_a_wrong_answer_cannot_undo_its_correction(foundries, server):
    world = foundries.world()
    world.open().close()
    gm = world.open(THERE, until="asked").answer(None)
    token = world.pair(ELSEWHERE, "keep~2")["token"]
    gm.answer("keep")
    assistant = server.stranger(origin=ELSEWHERE)
    assistant.say(type="hello", protocol=1, world="keep", token=token, **world.shows)
    assert assistant.hear("refused")["message"].endswith("--world keep")


def test_what_a_copy_has_posted_reaches_the_campaigns_own_chat(world):
    theirs = world.copy().open().client
    call = theirs.open(roll=False)["call"]
    theirs.settle()
    ours = world.open(until="asked").answer("keep").client
    assert ours.hear("card", where=lambda card: card["call"] == call and card["post"])["create"]


def test_after_a_mistaken_copy_the_desk_can_revoke_the_old_seats_and_a_join_keeps_the_later_roster(server, world):
    tab = world.open()
    assistant, player = (server.phone(tab.client.sync(gms=["gm", "p2"]).link_for(user)) for user in ("p2", "p1"))
    tab.answer(None).client.sync(gms=["gm"])
    listed = {
        english(one["label"]).split(" · ")[1]: json.loads(one["value"]) for one in tab.client.seats()["elsewhere"]
    }
    tab.client.seats(**listed["P1"])
    assert player.hear("replied")["code"] == "revoked"
    world.close()
    server.stop()
    assert run("worlds", "--join", "keep", "keep~2", "--data-dir", server.data).returncode == 0
    server.start()
    assert server.phone("", assistant.token).first["parts"]["head"]["gm"] is False
