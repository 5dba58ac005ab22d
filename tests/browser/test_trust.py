"""What a player's browser is sent, and what it can get away with."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_results, opened, press, without_ids

AWKWARD = '<img src=x onerror="alert(1)"> "q" &amp; [[1d6]] @UUID[Actor.mira] @Rollwarden[check str] {name} Ёж 🎲'


def forge(tab, command):
    """Send the GMs a command that the module would never make, and return what came of it."""
    return tab.page.evaluate(
        """command => new Promise(resolve => {
            const id = foundry.utils.randomID();
            game.socket.on('module.rollwarden', reply => reply.id === id && resolve(reply.outcome));
            game.socket.emit('module.rollwarden', { type: 'command', id, command });
        })""",
        command,
    )


def test_nothing_that_a_players_browser_receives_holds_a_secret(generation, table, gm, player):
    secret = [{"label": "SECRET-DRAUGHT", "bonus": 731}, {"label": "SECRET-GLOOM", "bonus": -730}]
    table.daemon.load(14, 4, 9, 17)
    blind = gm.call("Actor.brand", test="check", key="str", modifiers=secret, visibility="blind", roll=True)
    gm.open_desk().get_by_label("A cost in your own words").fill("SECRET-COST")
    press(gm.desk, "Offer")
    expect(gm.card).to_contain_text("SECRET-COST")
    assert forge(player, {"type": "ask", "call": blind, "row": 0})["code"] == "blind"
    gm.call(
        "Actor.brand", "Actor.mage", test="save", traits=["petrification"], damage="997", visibility="blind", roll=True
    )
    player.expect_messages(2)
    while_blind = player.live

    gm.call("Actor.brand", "Actor.ogre", test="opposed", key="str", modifiers=secret, hideTarget=True, roll=True)
    gm.desk.get_by_label("Number for Strength").fill("863")
    press(gm.desk, "Set")
    expect(player.card).to_contain_text("Ogre wins.")
    expect(gm.card).to_contain_text("≤864")

    assert blind in while_blind
    assert not re.search(r'"die\\*"|Die|success|failure|marginal|petrification|aralysis|Mage', without_ids(while_blind))
    assert [frame["kind"] for frame in map(json.loads, player.received) if blind in frame.get("uuid", "")] == ["create"]
    everything = player.live + player.page.locator("#chat").inner_html()
    assert "Ogre" in everything
    assert not re.search(
        r'SECRET|(?<![\w./])(731|730|863|864|997)(?!\w)|\\"(target|margin|marginal|odds|base|prompt)\\"', everything
    )


@pytest.mark.parametrize("mode", [1, 3], ids=["to the GM", "to oneself"])
def test_a_private_roll_is_a_whisper_to_its_owners_and_the_gms(generation, table, gm, player, friend, mode):
    player.set_mode(mode)
    player.click_score("brand", "str")
    for tab in gm, player:
        expect(tab.card.locator(".rw-die")).to_be_visible()
    friend.page.wait_for_function("game.messages.contents.length === 1")
    assert sorted(table.messages()[0]["whisper"]) == ["assistant", "gm", "player1"]
    assert (friend.cards.count(), friend.witness("hooks"), friend.witness("animations")) == (0, [], [])
    press(gm.card, "More options")
    press(gm.card, "Reveal")
    expect(friend.card.locator(".rw-die")).to_be_visible()


def test_a_gms_roll_to_themselves_leaves_players_nothing(table, gm, player):
    gm.set_mode(3)
    gm.click_score("brand", "wis")
    expect(gm.card.locator(".rw-die")).to_be_visible()
    player.expect_messages(1)
    expect(player.page.locator("#chat > li")).to_have_count(0)
    assert not re.search("brand|wisdom", player.live, re.IGNORECASE)


def test_a_forged_command_cannot_rule_borrow_an_actor_bring_numbers_or_read_the_record(table, gm, player):
    strength = {"type": "click", "who": ["Actor.brand"], "subject": {"kind": "score", "key": "str"}}
    as_gm = {"by": {"user": "gm", "gm": True, "owns": ["Actor.mira"]}}
    assert forge(player, {**strength, "who": ["Actor.mira"], **as_gm})["code"] == "not_yours"
    table.daemon.load(19)
    facts = {"actors": [{"uuid": "Actor.brand", "name": "Brand", "values": {"system.scores.str.value": 20}}]}
    row = {"call": forge(player, {**strength, "facts": facts})["call"], "row": 0}
    expect(player.card).to_contain_text("needs 12 or under")
    for command, code in [
        ({"type": "rule", **row, "result": "success", **as_gm}, "gm_only"),
        ({"type": "ask", **row, "cost": {"text": "x" * 2_000_000}}, "too_big"),
        ({"type": "roll", "call": "nowhere"}, "unknown_call"),
        ({"type": "history"}, "invalid"),
        ({"type": "choose", "rulebook": "ose"}, "invalid"),
        ({"type": "hello", "protocol": 1, "world": "keep", "token": "x"}, "not_now"),
        ({**strength, "stamp": 1}, "stale"),
        (None, "invalid"),
    ]:
        outcome = forge(player, command)
        assert (outcome["code"], set(outcome)) == (code, {"code", "words"})
    expect_results(gm.card, "Failure")
    assert sum('"disconnected"' in line for line in table.daemon.log) == 1  # the connection that paired


def test_a_player_heeds_only_a_gms_announcement(table, gm, player, friend):
    gm.page.close()
    player.page.wait_for_function("!game.users.get('gm').active")
    friend.page.evaluate("game.socket.emit('module.rollwarden', { type: 'bridge', id: 'x', connected: true, now: 1 })")
    player.until(lambda: any('"now": 1}' in frame for frame in player.received))
    player.click_score("brand", "str")
    player.expect_notice("system's own roll")


def test_the_token_is_in_no_document_address_or_log(table, gm, player):
    [pairing] = table.foundry.client_settings["rollwarden.pairings"].values()
    addresses = []
    gm.page.on("websocket", lambda socket: addresses.append(socket.url))
    gm.reload()
    player.click_score("brand", "str")
    expect(player.cards).to_have_count(1)
    assert len(addresses) == 2
    assert pairing["token"] not in json.dumps([table.foundry.documents, player.received, addresses, table.daemon.log])


def test_names_and_notes_show_as_typed(table, gm, player):
    gm.update("Actor.brand", {"name": AWKWARD})
    table.daemon.load(19)
    gm.call("Actor.brand", test="check", key="str", note=AWKWARD, modifiers=[{"label": AWKWARD, "bonus": 1}], roll=True)
    press(player.card, "Ask for a cost…")
    player.answer("Ask", cost__text=AWKWARD)
    press(gm.card, "Grant it at that cost")
    for tab in gm, player:
        expect_results(tab.card, "Success at a cost")
        expect(opened(tab.card).locator(".rw-part").nth(1)).to_have_text(f"{AWKWARD} +1")
        parts = tab.card.locator(".rw-name, .rw-occasion, .rw-callout strong")
        assert parts.all_text_contents() == [AWKWARD] * 3
    gm.open_desk("owed")
    gm.write_recap()
    expect(gm.page.locator(".journal")).to_contain_text("Ёж 🎲")
    stored = gm.page.evaluate(
        "async html => (await import('./text.js')).enrichHTML(html)", table.messages()[0]["content"]
    )
    assert not re.search("<img|inline-roll|content-link|rollwarden-link", stored)
    expect(gm.page.locator("img[src=x], .inline-roll, .content-link, .rollwarden-link")).to_have_count(0)
