"""Faults that users of similar modules have reported, each designed out."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.table import press, result, row
from tests.foundry.worlds import GOBLINS
from tests.harness import until


def test_a_gm_and_an_assistant_who_approve_together_make_one_ruling_and_one_cost(table, gm, player):
    assistant = table.join("assistant")
    table.daemon.load(12, 3, 4)
    player.click_score("brand", "str")
    # Each holds the button as it was drawn, so the second press is made on a card that has just moved on.
    buttons = [seat.card.get_by_role("button", name="1d4 damage").element_handle() for seat in (gm, assistant)]
    presses = [
        button.evaluate_handle("button => button.onclick.bind(null, { currentTarget: button })") for button in buttons
    ]
    for held in presses:
        held.evaluate("press => press()")
    assistant.expect_notice("just changed")
    for seat in gm, assistant:
        expect(seat.card).to_contain_text("Damage: 3. Hit points 23 → 20.")
    for seat in gm, assistant:
        seat.page.evaluate(
            "call => import('./modules/rollwarden/scripts/click.js').then(m => m.command({type: 'apply', call}))",
            table.messages()[0]["_id"],
        )
    until(lambda: table.hit_points("Actor.brand") == 20)
    press(assistant.card, "Undo damage")
    until(lambda: table.hit_points("Actor.brand") == 23)
    assert [animation[1:] for animation in player.witness("animations")] == [["1d20", 12], ["1d4", 3]]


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


def test_every_gm_tab_forwards_a_click_and_it_rolls_once(table, gm, player):
    tabs = [gm, table.join("gm", beside=gm), table.join("assistant")]
    player.click_score("brand", "str")
    for tab in tabs:
        until(lambda tab=tab: tab.page.evaluate("true") and any('"done"' in frame for frame in tab.received))
    assert len(table.daemon.run("export", "--format", "jsonl").stdout.splitlines()) == 1
    expect(player.cards).to_have_count(1)


def test_a_frozen_scribe_is_replaced_and_posts_nothing_when_it_wakes(table, gm, player):
    assistant = table.join("assistant")
    debugger = gm.page.context.new_cdp_session(gm.page)
    debugger.send("Debugger.enable")
    debugger.send("Debugger.pause")
    player.click_score("brand", "str")
    expect(player.cards).to_have_count(1)
    debugger.send("Debugger.disable")
    until(lambda: sum('"connected"' in line for line in table.daemon.log) >= 4)
    expect(gm.card.get_by_text("Rule…")).to_be_visible()
    assert [message["author"] for message in table.messages()] == [assistant.user]
    assert len(player.witness("animations")) == 1


def test_a_player_who_was_offline_finds_the_call_once(table, gm):
    gm.call("Actor.brand", test="check", key="con")
    player = table.join("player1")
    press(player.card, "Roll")
    expect(gm.card.locator(".rw-die")).to_be_visible()
    expect(player.page.locator("#chat > li")).to_have_count(1)


def test_a_silently_cut_link_shows_and_comes_back_by_itself(table, gm):
    table.daemon.freeze()
    expect(gm.light).to_have_text("○Rollwarden: offline", timeout=30_000)
    table.daemon.thaw()
    gm.wait_until_connected()


def test_a_click_that_was_promised_waits_out_a_restart_and_never_rolls_the_stock_way(table, gm, player):
    table.daemon.freeze()
    player.click_score("brand", "str")
    until(lambda: player.page.evaluate("true") and any('"yes"' in frame for frame in player.received))
    table.daemon.kill()
    table.daemon.start()
    expect(player.cards).to_have_count(1)
    assert player.witness("stockRolls") == []


def test_three_unlinked_goblins_have_their_own_numbers_and_wounds(table, gm):
    gm.update(GOBLINS[1], {"system.saves.breath.value": 5})
    table.daemon.load(10, 10, 10)
    gm.call(*GOBLINS, test="save", key="breath", damage="3", onSuccess="none", roll=True)
    expect(result(gm.card)).to_have_text(["✗Failure", "✓Success", "✗Failure"])
    expect(row(gm.card, "Goblin 2")).to_contain_text("Needs 5 or over")
    press(gm.card, "Apply damage")
    until(lambda: [table.hit_points(uuid) for uuid in [*GOBLINS, "Actor.goblin"]] == [1, 4, 1, 4])


def test_with_no_scene_and_no_token_the_party_is_called(lay_table):
    table = lay_table(quirks=["no canvas"])
    gm, player = table.join("gm"), table.join("player1")
    press(gm.open_desk(), "Call…")
    press(gm.dialog, "Wisdom")
    press(gm.dialog, "Call")
    player.click_score("brand", "wis")
    expect(row(gm.card, "Brand").locator(".rw-die")).to_be_visible()
    expect(gm.card.locator(".rw-row")).to_have_count(11)


def test_a_bonus_helps_a_roll_under(table, gm):
    table.daemon.load(14, 15)
    for _ in range(2):
        gm.call("Actor.brand", test="check", key="str", modifiers=[{"label": "Crowbar", "bonus": 2}], roll=True)
    expect(result(gm.cards)).to_have_text(["✓Success", "✗Failure"])


def test_a_link_works_in_another_language_and_every_word_is_from_the_language_file(lay_table):
    table = lay_table(quirks=["another language"])
    gm = table.join("gm")
    press(gm.page, "Adventure")
    gm.select("Brand")
    gm.page.get_by_role("button", name="heaved up").click()
    expect(gm.dialog).to_contain_text("Needs 10 or under")
    table.daemon.load(11)
    untranslated = """element => [...element.querySelectorAll('*')].flatMap(e => [...e.childNodes])
        .filter(node => node.nodeType === 3 && /[a-z]{2}/i.test(node.data) && !node.data.includes('«'))
        .filter(node => !node.parentElement.closest('time')).map(node => node.data)"""
    assert gm.dialog.evaluate(untranslated) == ["Brand"]
    press(gm.dialog, "«Roll now»")
    expect(gm.light.locator(".rw-count")).to_have_text("1")
    assert gm.open_desk().evaluate(untranslated) == ["Brand", "Rust"]


def test_the_token_is_in_no_document_address_or_log(table, gm, player):
    [pairing] = table.foundry.client_settings["rollwarden.pairings"].values()
    addresses = []
    gm.page.on("websocket", lambda socket: addresses.append(socket.url))
    gm.reload()
    player.click_score("brand", "str")
    expect(player.cards).to_have_count(1)
    assert len(addresses) == 2
    assert pairing["token"] not in json.dumps([table.foundry.documents, player.received, addresses, table.daemon.log])


def test_a_request_that_foundry_never_answers_does_not_stop_the_scribe(table, gm, player):
    gm.page.evaluate("ChatMessage.create = () => { delete ChatMessage.create; return new Promise(() => {}); }; 0")
    player.click_score("brand", "str")
    expect(player.cards).to_have_count(1, timeout=30_000)


def test_damage_that_another_module_refuses_is_not_called_applied(table, gm):
    gm.page.evaluate("Hooks.on('preUpdateActor', actor => actor.name !== 'Ogre')")
    table.daemon.load(1, 1)
    gm.call("Actor.ogre", "Actor.mage", test="save", key="breath", damage="4", roll=True)
    press(gm.card, "Apply damage")
    gm.expect_notice("refused a change to Ogre")
    expect(row(gm.card, "Mage")).to_contain_text("Applied.")
    expect(row(gm.card, "Ogre")).to_contain_text("It has not been taken off the sheet.")


def test_a_revised_result_moves_only_the_difference_even_after_healing(table, gm):
    table.daemon.load(1)
    gm.call("Actor.brand", test="save", key="breath", damage="10", roll=True)
    gm.card.get_by_role("button", name="Apply damage").dblclick(delay=150)
    until(lambda: table.hit_points("Actor.brand") == 13)
    gm.update("Actor.brand", {"system.hp.value": 21})
    gm.card.get_by_text("Rule…").click()
    press(gm.card, "Success")
    expect(gm.card).to_contain_text("Half damage: 5. Hit points 21 → 23.")


def test_a_click_never_vanishes_into_a_call_whose_card_was_deleted(table, gm, player):
    gm.call("Actor.brand", test="check", key="str", note="The door")
    gm.call("Actor.mira", test="check", key="str")
    gm.page.evaluate("game.messages.contents[0].delete().then(() => {})")
    player.click_score("brand", "str")
    expect(player.card).to_contain_text("The door")
    expect(player.card.locator(".rw-die")).to_be_visible()


def test_an_old_card_does_not_apply_damage_that_was_undone(table, gm):
    table.daemon.load(1)
    call = gm.call("Actor.brand", test="save", key="breath", damage="10", roll=True)
    press(gm.card, "Apply damage")
    until(lambda: table.hit_points("Actor.brand") == 13)
    old = json.loads(table.messages()[0]["flags"]["rollwarden"]["table"])
    press(gm.card, "Undo damage")
    until(lambda: table.hit_points("Actor.brand") == 23)
    late = "async args => (await import('./modules/rollwarden/scripts/bridge/costs.js')).settleActors(...args)"
    gm.page.evaluate(late, [call, old])
    assert table.hit_points("Actor.brand") == 23
