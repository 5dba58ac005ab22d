"""One call is one card, and its damage lands once, whatever becomes of the browser that posts it."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_results, opened, press
from tests.foundry.demo import pair
from tests.foundry.worlds import d20_world, ose_world, percentile_world
from tests.harness import SAMPLES, load_sample, until


@pytest.mark.parametrize("quirks", [(), ("refuses a used id",)], ids=["overwrites", "refuses"])
def test_the_posting_tab_closes_between_posting_and_acknowledging(lay_table, quirks):
    table = lay_table(quirks=quirks)
    scribe = table.join("gm")
    other_tab, player = table.join("gm", beside=scribe), table.join("player1")
    scribe.page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (text) { if (!text.includes('"posted"')) send.call(this, text); };
        }"""
    )
    table.daemon.load(1)
    other_tab.call("Actor.brand", test="save", key="breath", damage="5", roll=True)
    press(other_tab.card, "Apply damage")
    until(lambda: table.hit_points("Actor.brand") == 18)
    scribe.page.close()
    player.click_score("brand", "str")
    expect(player.cards).to_have_count(2)
    assert (len(table.messages()), len(player.witness("animations")), table.hit_points("Actor.brand")) == (2, 2, 18)


def test_a_frozen_scribe_is_replaced_and_posts_nothing_when_it_wakes(table, gm, player):
    assistant = table.join("assistant")
    with gm.paused():
        player.click_score("brand", "str")
        expect(player.cards).to_have_count(1)
    until(lambda: sum('"connected"' in line for line in table.daemon.log) >= 4)
    expect(gm.card.get_by_role("button", name="More options")).to_be_visible()
    assert ([message["author"] for message in table.messages()], len(player.witness("animations"))) == (
        [assistant.user],
        1,
    )


def test_a_request_that_foundry_never_answers_does_not_stop_the_scribe(table, gm, player):
    gm.page.evaluate("ChatMessage.create = () => { delete ChatMessage.create; return new Promise(() => {}); }; 0")
    player.click_score("brand", "str")
    expect(player.cards).to_have_count(1, timeout=30_000)


def test_a_card_that_a_player_overwrites_or_that_falls_back_is_put_right(table, gm, player):
    table.daemon.load(13)
    player.click_score("brand", "str")
    expect_results(player.card, "Failure")
    earlier = json.loads(json.dumps(table.messages()[0]["flags"]))
    press(opened(gm.card), "Partial failure")
    expect_results(player.card, "Partial failure")

    def card():
        return [(message["author"], message["content"], json.dumps(message["flags"])) for message in table.messages()]

    genuine, call = card(), table.messages()[0]["_id"]
    player.page.evaluate(
        "_id => ChatMessage.create({ _id, content: 'Success!' }, { keepId: true }).then(() => {})", call
    )
    until(lambda: card() == genuine)
    gm.update(f"ChatMessage.{call}", {"flags": earlier})
    until(lambda: card() == genuine)
    expect(player.page.locator("#chat > li")).to_have_count(1)


def restart_on(daemon, sample, origins):
    """`origins` are the addresses that the sample was played at, and those that stand for them now."""
    daemon.kill()
    for part in daemon.data.glob("*.sqlite3*"):
        part.unlink()
    load_sample(sample, daemon.data)
    with closing(sqlite3.connect(daemon.data / "rollwarden.sqlite3")) as db, db:
        for (name,) in db.execute("SELECT name FROM sqlite_schema WHERE name IN ('browsers', 'addresses')").fetchall():
            db.executemany(f"UPDATE {name} SET origin = ?2 WHERE origin LIKE ?1", origins.items())
    daemon.start()


@pytest.fixture
def released(daemon, lay_table):
    def lay(world, rulebook):
        stored = json.loads((SAMPLES / "0.1.0" / f"{world['id']}.json").read_text())
        table = lay_table(world | {"documents": world["documents"] | stored}, rulebook=None)
        restart_on(daemon, "0.1.0/evening.sql", {"%": table.foundry.origin})
        pair(table.foundry, daemon, rulebook)
        return table

    return lay


def test_an_evening_of_the_first_release_is_played_on(released):
    table = released(ose_world(), "ose-house")
    player, friend = table.join("player1"), table.join("player2")
    expect(player.cards.first).to_contain_text("Brand: Success at a cost")
    expect(player.page.locator("#chat .dice-total")).to_have_count(0)
    expect(player.light).to_contain_text("Costs owed")
    gm = table.join("gm")
    debt, breath, offer, runes, plan, wand = range(6)
    expect(player.page.locator("#chat [data-call]")).to_have_count(6)
    assert (player.witness("hooks"), player.witness("animations")) == ([], [])

    press(friend.cards.nth(offer), "Take the cost")
    expect_results(gm.cards.nth(offer), "Success at a cost")
    player.click_score("brand", "int")
    expect(gm.cards.nth(runes).locator(".rw-die")).to_have_count(1)
    friend.update("Actor.dunna", {"system.scores.str.value": 3})
    table.daemon.load(4, 10)
    press(gm.cards.nth(plan), "+1")
    expect(opened(gm.cards.nth(plan))).to_contain_text("(failed on 4)")
    press(gm.cards.nth(breath), "Undo damage")
    until(lambda: [table.hit_points(f"Actor.{name}") for name in ("brand", "ogre")] == [23, 19])
    press(opened(gm.cards.nth(debt)), "Mark as paid")
    until(lambda: table.stored("Actor.brand")["flags"]["rollwarden"]["owed"] == [])
    expect(friend.cards.nth(wand).locator(".rw-name")).to_have_text(["Mira"])


def test_a_mapping_and_a_waiting_call_of_the_first_release_are_played_on(released):
    table = released(percentile_world(), "percentile")
    gm, player = table.join("gm"), table.join("player1")
    table.daemon.load(56)
    press(player.card, "Roll Acrobatics instead (≤55)")
    press(gm.card, "Apply damage")
    until(lambda: table.stored("Actor.ines")["system"]["health"]["value"] == 9)


def test_an_evening_of_the_second_release_is_played_on(daemon, lay_table):
    stored = json.loads((SAMPLES / "0.2.0" / "moved.json").read_text())["old server"]
    world = ose_world()
    world["documents"] |= stored["documents"]
    for name in "brand", "ogre":  # the stand-in of that release kept conditions in the actor
        assert world["documents"][f"Actor.{name}"].pop("statuses") == {"prone": True}
        world["documents"][f"Actor.{name}.ActiveEffect.old"] = {"_id": "old", "statuses": ["prone"], "changes": []}
    table = lay_table(world, rulebook=None)
    table.foundry.client_settings["rollwarden.pairings"] = {"keep": {"address": daemon.url, "token": stored["token"]}}
    restart_on(daemon, "0.2.0/moved.sql", {stored["origin"]: table.foundry.origin})
    player, friend = table.join("player1"), table.join("player2")
    breath, fall, debt, offer, waiting = range(5)
    expect(friend.cards.nth(offer)).to_contain_text("It makes noise")
    gm = table.join("gm")
    press(friend.cards.nth(offer), "Take the cost")
    expect_results(gm.cards.nth(offer), "Success at a cost")
    player.click_score("brand", "int")
    expect(gm.cards.nth(waiting).locator(".rw-die")).to_have_count(1)
    press(gm.cards.nth(fall), "Undo damage")
    until(lambda: table.hit_points("Actor.brand") == 20)
    press(gm.cards.nth(breath), "Undo")
    until(lambda: [table.hit_points(f"Actor.{name}") for name in ("brand", "ogre")] == [23, 19])
    assert table.conditions("Actor.brand") == table.conditions("Actor.ogre") == []
    press(opened(gm.cards.nth(debt)), "Mark as paid")
    until(lambda: table.stored("Actor.brand")["flags"]["rollwarden"]["owed"] == [])


def test_an_evening_of_the_third_release_is_played_on(daemon, lay_table):
    stored = json.loads((SAMPLES / "0.3.0" / "seats.json").read_text())
    world = ose_world()
    table = lay_table(world | {"documents": world["documents"] | stored["documents"]}, rulebook=None)
    table.foundry.client_settings["rollwarden.pairings"] = {"keep": {"address": daemon.url, "token": stored["token"]}}
    daemon.write_rulebook("ours", (SAMPLES / "0.3.0" / "rulebook.toml").read_text())
    restart_on(daemon, "0.3.0/seats.sql", {stored["origin"]: table.foundry.origin})
    seated, revoked = (daemon.phone(f"#{seat['code']}", seat["token"]) for seat in stored["seats"].values())
    assert (seated.first["type"], "Brand" in str(seated.first)) == ("screen", True)
    assert "Revoked" in str(revoked.first)

    gm = table.join("gm")
    scrape, sword, debt, rolled_meanwhile = (gm.cards.nth(place) for place in range(4))
    expect(rolled_meanwhile).to_contain_text("Wisdom")
    expect(sword).to_contain_text("A notched blade")
    expect(debt).to_contain_text("Ten crowns")
    press(scrape, "Undo")
    until(lambda: (table.hit_points("Actor.brand"), table.conditions("Actor.brand")) == (23, []))


@pytest.fixture
def played_on(daemon, lay_table):
    def lay(world, release):
        stored = json.loads((SAMPLES / release / "costs.json").read_text())
        table = lay_table(world | {"documents": world["documents"] | stored["documents"]}, rulebook=None)
        pairing = {"address": daemon.url, "token": stored["token"]}
        table.foundry.client_settings["rollwarden.pairings"] = {world["id"]: pairing}
        restart_on(daemon, f"{release}/costs.sql", {stored["origin"]: table.foundry.origin})
        return table

    return lay


def test_a_cost_that_was_taken_before_the_fourth_release_waits_for_apply_and_one_taken_since_does_not(played_on):
    table = played_on(ose_world(), "schema-5")
    gm, player = table.join("gm"), table.join("player1")
    press(player.cards.nth(1), "Take the cost")
    expect(gm.cards.nth(1)).to_contain_text("Hit points: 23 → 20")
    assert table.hit_points("Actor.brand") == 20
    press(gm.cards.first, "Apply damage")
    until(lambda: table.hit_points("Actor.brand") == 17)


def test_a_cost_of_the_fourth_release_is_taken_back_whole(played_on):
    table = played_on(d20_world(), "0.4.0")

    def sheet():
        actor = table.stored("Actor.tamsin")
        torches = next(one for one in actor["items"] if one["_id"] == "torch")["system"]["quantity"]
        points = actor["system"]["attributes"]["hp"]
        effects = [uuid for uuid in list(table.foundry.documents) if uuid.startswith("Actor.tamsin.ActiveEffect.")]
        return torches, points["value"] + points["temp"], len(effects)

    gm = table.join("gm")
    desk = gm.open_desk()
    expect(desk.get_by_role("group", name="Alarm")).to_contain_text("3 of 6")
    expect(desk.get_by_role("group", name="Flood")).to_contain_text("0 of 3")
    expect(desk).to_contain_text("Remove: The ledge gives")
    assert sheet() == (2, 9, 1)
    press(opened(gm.card), "Take back the offer")
    expect(desk.get_by_role("group", name="Alarm")).to_contain_text("2 of 6")
    until(lambda: sheet() == (3, 14, 0))
