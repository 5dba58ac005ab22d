"""What a player's browser is sent, and what it can get away with."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import press, result, row
from tests.harness import until

AWKWARD = '<img src=x onerror="alert(1)"> "q" &amp; [[1d6]] @UUID[Actor.mira] @Rollwarden[check str] {name} Ёж 🎲'


def forge(seat, click, **more):
    """Send the GMs a click that the module would never make, and return the reply."""
    return seat.page.evaluate(
        """([click, more]) => new Promise(resolve => {
            const id = foundry.utils.randomID();
            game.socket.on('module.rollwarden', reply => reply.id === id && resolve(reply));
            game.socket.emit('module.rollwarden', { type: 'click', id, stamp: Date.now() / 1000, click, ...more });
        })""",
        [click, more],
    )


def test_nothing_that_a_players_browser_receives_holds_a_secret(generation, table, gm, player):
    secret = [{"label": "SECRET-DRAUGHT", "bonus": 731}, {"label": "SECRET-GLOOM", "bonus": -730}]
    table.daemon.load(14, 4, 9, 17)
    blind = gm.call("Actor.brand", test="check", key="str", modifiers=secret, visibility="blind", roll=True)
    gm.open_desk().get_by_label("A cost in your own words").fill("SECRET-COST")
    press(gm.desk, "Offer")
    expect(gm.card).to_contain_text("SECRET-COST")
    assert forge(player, {"type": "ask", "call": blind, "row": 0})["code"] == "blind"
    gm.call("Actor.brand", test="save", traits=["petrification"], damage="997", visibility="blind", roll=True)
    until(lambda: player.page.evaluate("game.messages.contents.length") == 2)
    while_blind = "".join(player.received[1:])

    gm.call("Actor.brand", "Actor.ogre", test="opposed", key="str", modifiers=secret, hideTarget=True, roll=True)
    gm.desk.get_by_label("Number for Strength").fill("863")
    press(gm.desk, "Set")
    expect(player.card).to_contain_text("Ogre wins.")
    expect(gm.card).to_contain_text("Needs 864 or under")

    assert blind in while_blind
    assert not re.search(r'"die\\*"|Die|success|failure|marginal|petrification|aralysis', while_blind)
    assert [frame["kind"] for frame in map(json.loads, player.received) if blind in frame.get("uuid", "")] == ["create"]
    everything = "".join(player.received[1:]) + player.page.content()
    assert "Ogre" in everything
    assert not re.search(
        r'SECRET|(?<![\w.])(731|730|863|864|997)(?!\w)|\\"(target|margin|marginal|odds|base|prompt)\\"', everything
    )


@pytest.mark.parametrize("mode", [1, 3], ids=["to the GM", "to oneself"])
def test_a_private_roll_is_a_whisper_to_its_owners_and_the_gms(generation, table, gm, player, friend, mode):
    player.set_mode(mode)
    player.click_score("brand", "str")
    for seat in gm, player:
        expect(seat.card.locator(".rw-die")).to_be_visible()
    expect(friend.page.locator("#chat .message-content")).to_have_text("privately rolled some dice: ???")
    assert sorted(table.messages()[0]["whisper"]) == ["assistant", "gm", "player1"]
    assert friend.witness("hooks") == []
    press(gm.card, "Reveal")
    expect(friend.card.locator(".rw-die")).to_be_visible()


def test_a_gms_private_roll_for_a_monster_is_blind_and_unlisted(table, gm, player):
    gm.set_mode(1)
    gm.click_save("Actor.ogre", "death")
    expect(gm.card.locator(".rw-die")).to_be_visible()
    until(lambda: player.page.evaluate("game.messages.contents.length") == 1)
    expect(player.page.locator("#chat > li")).to_have_count(0)
    assert table.messages()[0]["rolls"] == []
    assert "ogre" not in json.dumps(table.messages()).lower()


def test_a_forged_click_cannot_rule_borrow_an_actor_or_bring_its_own_numbers(table, gm, player):
    strength = {"type": "open", "actor": "Actor.brand", "subject": {"kind": "score", "key": "str"}}
    as_gm = {"by": {"user": "gm", "gm": True, "owns": ["Actor.mira"]}, "user": "gm"}
    assert forge(player, {**strength, "actor": "Actor.mira", **as_gm}, **as_gm)["code"] == "not_yours"
    table.daemon.load(19)
    reply = forge(player, {**strength, "score": 20, "test": {"kind": "check", "score": 20}, "dice": [1]})
    assert (set(reply), reply["code"]) == ({"type", "id", "code"}, None)
    expect(player.card).to_contain_text("Needs 12 or under. Missed by 7.")
    row_ = {"call": table.messages()[0]["_id"], "row": 0}
    for click, code in [
        ({"type": "rule", **row_, "result": "success", **as_gm}, "invalid"),
        ({"type": "ask", **row_, "text": "x" * 2_000_000}, "too_big"),
        ({"type": "roll", "call": "nowhere"}, "unknown_call"),
        ({"type": "open", "actor": "Actor.brand"}, "invalid"),
        (None, "invalid"),
    ]:
        assert forge(player, click)["code"] == code
    assert forge(player, strength, stamp=1)["code"] == "stale"
    expect(result(gm.card)).to_have_text("✗Failure")
    assert sum('"disconnected"' in line for line in table.daemon.log) == 1  # the connection that paired


def test_a_player_heeds_only_a_gm(table):
    player, friend = table.join("player1"), table.join("player2")
    table.foundry.client_settings.clear()
    table.join("assistant")
    friend.page.evaluate(
        """game.socket.on('module.rollwarden', ({ type, id }) =>
            type === 'anyone' && game.socket.emit('module.rollwarden', { type: 'yes', id, handled: true, stamp: 1 }))"""
    )
    table.foundry.quirks.add("ignores recipients")
    player.click_score("brand", "str")
    player.expect_notice("system's own roll")
    assert any('"yes"' in frame for frame in player.received)


def test_a_card_that_a_player_overwrites_or_that_falls_back_is_put_right(table, gm, player):
    table.daemon.load(13)
    player.click_score("brand", "str")
    press(gm.card, "Partial failure")
    expect(result(player.card)).to_have_text("◑Partial failure")
    [genuine] = json.loads(json.dumps(table.messages()))
    player.page.evaluate(
        "_id => ChatMessage.create({ _id, content: 'Success!' }, { keepId: true }).then(() => {})", genuine["_id"]
    )
    until(lambda: table.messages() == [genuine])
    gm.update(f"ChatMessage.{genuine['_id']}", {"flags.rollwarden.revision": 1})
    until(lambda: table.messages() == [genuine])
    expect(player.page.locator("#chat > li")).to_have_count(1)


def test_a_deleted_card_stays_deleted(table, gm, player):
    table.daemon.load(13)
    player.click_score("brand", "str")
    expect(gm.light.locator(".rw-count")).to_have_text("1")
    player.click_score("brand", "dex")  # once this is posted, the first is known to be acknowledged
    expect(gm.cards).to_have_count(2)
    gm.page.evaluate("game.messages.contents[0].delete().then(() => {})")
    press(gm.open_desk().locator("article").first, "Partial success")
    player.click_score("brand", "con")
    expect(gm.cards.locator(".rw-title")).to_have_text(["Dexterity check", "Constitution check"])


def test_names_and_notes_show_as_typed(table, gm, player):
    gm.update("Actor.brand", {"name": AWKWARD})
    table.daemon.load(19)
    gm.call("Actor.brand", test="check", key="str", note=AWKWARD, modifiers=[{"label": AWKWARD, "bonus": 1}], roll=True)
    press(player.card, "Ask for a cost")
    player.answer_dialog("Ask", text=AWKWARD)
    press(gm.card, "Approve")
    for seat in gm, player:
        expect(result(seat.card)).to_have_text("✓Success at a cost")
        shown = [
            row(seat.card, AWKWARD).locator(part).last.text_content() for part in (".rw-name", ".rw-part", ".rw-remark")
        ]
        assert shown == [AWKWARD, f"{AWKWARD} +1", f"Cost: {AWKWARD}"]
        assert seat.card.locator(".rw-note").text_content() == AWKWARD
    gm.open_desk()
    gm.tool("recap")
    expect(gm.page.locator(".journal")).to_contain_text("Ёж 🎲")
    stored = gm.page.evaluate(
        "async html => (await import('./text.js')).enrichHTML(html)", table.messages()[0]["content"]
    )
    assert not re.search("<img|inline-roll|content-link|rollwarden-link", stored)
    expect(gm.page.locator("img, .inline-roll, .content-link, .rollwarden-link")).to_have_count(0)
