"""A thing waits until someone closes it, and a long list is paged."""

import json
import time

import pytest
from playwright.sync_api import expect

from tests.browser.phone import tap
from tests.browser.table import expect_results, press
from tests.foundry.worlds import d20_world
from tests.harness import check, until

WEEK = 7 * 24 * 60 * 60


def let_weeks_pass(table, gm):
    table.daemon.kill()
    with table.daemon.db() as db:
        db.execute(
            """UPDATE calls SET opened = opened - ?1, waiting_since = waiting_since - ?1,
            body = json_set(body, '$.opened', opened - ?1, '$.touched', json_extract(body, '$.touched') - ?1)""",
            (3 * WEEK,),
        )
    for message in table.messages():
        message["timestamp"] = (time.time() - 3 * WEEK) * 1000
    table.daemon.start()
    gm.reload()


def test_clearing_chat_leaves_a_call_on_the_light_and_the_phone_and_its_answer_brings_it_back(table, gm, player):
    phone = table.seat(gm, "player1")
    gm.call("Actor.brand", test="check", key="str")
    gm.menu(gm.card, "Delete")
    expect(player.cards).to_have_count(0)
    player.reload()
    expect(phone.card).to_contain_text("Strength")
    player.light.click()
    table.daemon.load(1)
    press(player.page.locator("#rollwarden-mine"), "Roll")
    expect_results(player.cards, "Success")
    expect(player.light).to_have_count(0)


@pytest.mark.usefixtures("plain_costs")
def test_what_is_weeks_old_still_lights_its_players_light_until_the_gm_clears_it(table, gm):
    table.daemon.load(13)
    gm.call("Actor.brand", test="check", key="str", roll=True)
    with gm.posting():
        press(gm.card, "It takes a turn")
    gm.call("Actor.osric", test="check", key="dex")
    let_weeks_pass(table, gm)
    player = table.join("player1")
    expect(player.light).to_contain_text("2")
    now = gm.open_desk()
    expect(now).to_contain_text("From before this evening: 2")
    expect(now.locator(".rw-card:visible")).to_have_count(0)
    press(now, "Clear these")
    expect(player.light).to_have_count(0)
    expect_results(player.cards, "Failure", "Skipped")
    expect(now).not_to_contain_text("From before")


def test_a_long_list_of_debts_is_counted_and_paged_on_the_desk_and_the_phone(table, gm):
    script = table.daemon.bridge(max_queue=None)
    for number in range(1, 64):
        call = script.open(check(), visibility="gm")["call"]
        script.do("rule", call=call, row=0, result="partial_success", cost={"text": f"Debt {number}."})
    owed, phone = gm.open_desk("owed"), table.seat(gm, "gm").tab("Owed")
    for place, act in (owed, press), (phone, tap):
        expect(place).to_contain_text(" of 63")
        while place.get_by_role("button", name="Next").is_enabled():
            before = place.locator(".rw-aside, .aside").first.text_content()
            act(place, "Next")
            expect(place).not_to_contain_text(before)
        expect(place).to_contain_text("Debt 63.")


def test_a_change_of_scene_sends_no_items_and_a_change_of_sheet_only_that_sheet(table, gm):
    def reported():
        gm.call("Actor.ogre", test="save", key="death", roll=True)  # a command follows whatever has changed
        frames = [frame for frame in map(json.loads, gm.sent) if frame.get("type") == "sheet"]
        gm.sent.clear()
        return [actor["uuid"] for frame in frames for actor in frame["facts"]["actors"] if "items" in actor]

    reported()
    gm.update("Scene.cave", {"active": False})
    gm.update("Scene.town", {"active": True})
    assert reported() == []
    gm.update("Actor.mira", {"system.scores.str.value": 5})
    assert reported() == ["Actor.mira"]


def test_only_a_player_whose_phone_could_do_it_is_advised_to_use_that(lay_table):
    table = lay_table()
    gm, player = table.join("gm"), table.join("player1")
    table.daemon.kill()
    expect(gm.light).to_contain_text("offline")
    gm.click_score("brand", "str")
    gm.expect_notice("not connected")
    assert "phone" not in str(gm.witness("notices"))
    gm.page.close()
    until(lambda: not player.page.evaluate("game.users.get('gm').active"))
    player.click_score("brand", "str")
    player.expect_notice("from your phone")


def test_a_player_of_another_system_is_not_advised_to_ask_for_a_cost_by_phone(lay_table):
    table = lay_table(d20_world(), rulebook="bargains")
    table.join("gm").page.close()
    player = table.join("player1")
    player.page.evaluate("""async () => {
        const message = await ChatMessage.create({ content: "A roll", speaker: { actor: "tamsin" } });
        await game.modules.get("rollwarden").api.adopt(message);
    }""")
    player.expect_notice("not connected")
    assert "phone" not in str(player.witness("notices"))
