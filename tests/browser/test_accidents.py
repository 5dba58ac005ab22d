"""A restored backup, a copied world and a meddling module, as the table meets them."""

import copy
import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_results, opened, press
from tests.foundry.worlds import ose_world
from tests.harness import until


def test_after_the_daemon_is_restored_newer_cards_are_frozen_and_a_debt_can_be_cleared(table, gm, player, tmp_path):
    gm.call("Actor.brand", test="save", key="breath", damage="6")
    table.daemon.run("backup", tmp_path / "backup")
    table.daemon.load(2)
    press(player.card, "Roll")
    press(gm.card, "Apply damage")
    press(gm.open_desk("owed"), "Note a debt…")
    gm.answer("Note it", actor="Brand", cost__text="Ten crowns")
    expect(player.light).to_contain_text("Costs owed")
    expect(player.cards).to_have_count(2)
    cards = copy.deepcopy(table.messages())

    table.daemon.kill()
    table.daemon.run("restore", tmp_path / "backup")
    table.daemon.start()
    for tab in gm, player:
        expect(tab.cards.filter(has_text="This card is frozen")).to_have_count(2)
        expect(tab.cards.locator(".rw-control")).to_have_count(0)
    player.click_save("Actor.brand", "breath")
    expect(player.cards).to_have_count(3)
    assert (table.messages()[:2], table.hit_points("Actor.brand")) == (cards, 17)
    press(gm.desk, "Clear")
    expect(player.light).to_have_count(0)


def test_a_card_that_the_record_lacks_can_be_made_private_without_costing_the_connection(table, gm, tmp_path):
    table.daemon.run("backup", tmp_path / "backup")
    gm.call("Actor.brand", test="check", key="str", roll=True)
    table.daemon.kill()
    table.daemon.run("restore", tmp_path / "backup")
    gm.menu(gm.card, "Make Private")
    expect(gm.page.locator("#chat .whisper")).to_have_count(1)
    gm.sent.clear()
    table.daemon.start()
    gm.wait_until_connected()
    gm.call("Actor.brand", test="check", key="dex")
    assert (gm.count_sent('"hello"'), gm.count_sent('"conceal"')) == (1, 1)


@pytest.mark.parametrize("chat", ["kept", "cleared"])
def test_a_restore_of_the_daemon_neither_brings_back_a_paid_debt_nor_leaves_it_stuck(table, gm, player, tmp_path, chat):
    press(gm.open_desk("owed"), "Note a debt…")
    gm.answer("Note it", actor="Brand", cost__text="Ten crowns")
    expect(player.light).to_contain_text("Costs owed")
    table.daemon.run("backup", tmp_path / "backup")
    press(gm.desk, "Mark as paid")
    expect(player.card).to_contain_text("Paid")
    if chat == "cleared":
        gm.page.evaluate("game.messages.map(message => message.delete())")
    table.daemon.kill()
    table.daemon.run("restore", tmp_path / "backup")
    table.daemon.start()
    gm.until(lambda: '"frozen":true' in gm.live)
    gm.wait_until_connected()
    gm.call("Actor.mira", test="check", key="dex")  # the scribe works in order, so it has dealt with the debt
    assert table.stored("Actor.brand")["flags"]["rollwarden"]["owed"] == []
    press(gm.desk, "Mark as paid")
    expect(gm.desk.locator(".rw-debt")).to_contain_text("Paid: Ten crowns")


def test_after_foundry_is_restored_its_cards_are_drawn_afresh_and_damage_waits_for_apply(table, gm, player):
    gm.call("Actor.brand", test="save", key="breath", damage="6")
    snapshot = copy.deepcopy(table.foundry.documents)
    gm.reload()
    table.daemon.load(2)
    press(player.card, "Roll")
    press(gm.card, "Apply damage")
    expect(player.card).to_contain_text("Applied.")
    table.foundry.documents.update(snapshot)
    player.reload()
    gm.page.reload()
    expect(gm.light).to_contain_text("which campaign is this?")
    player.click_score("brand", "str")
    player.expect_notice("the system's own roll")
    gm.say_which("This is the campaign")
    expect(player.card).to_contain_text("Not yet applied.")
    press(opened(gm.card), "Partial success")
    expect_results(player.card, "Partial success")
    assert table.hit_points("Actor.brand") == 23
    press(gm.card, "Apply damage")
    until(lambda: table.hit_points("Actor.brand") == 20)


def pair_anew(table, origin=None):
    gm = table.join("gm", origin=origin, connects=False)
    gm.open_connection()
    gm.pair(table.daemon.url, table.daemon.code())
    return gm


def history(gm):
    return gm.open_desk("history").locator(".rw-card")


@pytest.mark.parametrize("kin", ["unrelated", "a copy"])
def test_another_server_with_the_same_world_id_gets_none_of_our_cards_or_damage(lay_table, table, gm, kin):
    gm.call("Actor.mira", test="check", key="str", roll=True)
    other = lay_table(copy.deepcopy(table.foundry.world) if kin == "a copy" else ose_world(), rulebook=None)
    before, their_gm = len(other.messages()), pair_anew(other)
    expect(their_gm.connection).to_contain_text(re.compile(f"last played on .+, at {table.foundry.origin}"))
    their_gm.say_which("This is a copy")
    table.daemon.load(1)
    their_gm.call("Actor.brand", test="save", key="breath", damage="6", roll=True)
    press(their_gm.card, "Apply damage")
    until(lambda: other.hit_points("Actor.brand") == 17)
    gm.call("Actor.mira", test="check", key="dex", roll=True)
    assert (len(table.messages()), len(other.messages()), table.hit_points("Actor.brand")) == (2, before + 1, 23)


def test_a_moved_campaign_survives_a_wrong_answer_and_a_look_at_the_old_server(lay_table, table, gm):
    gm.call("Actor.mira", test="check", key="str", roll=True)
    gm.page.close()
    moved = pair_anew(lay_table(copy.deepcopy(table.foundry.world), rulebook=None))
    moved.say_which("This is a copy")
    expect(moved.card).to_contain_text("This card is frozen")
    moved.open_connection().get_by_text("Is this the wrong campaign?").click()
    press(moved.connection, "This is the campaign")
    expect(moved.card).not_to_contain_text("This card is frozen")
    moved.page.keyboard.press("Escape")
    moved.call("Actor.mira", test="check", key="dex", roll=True)
    expect(table.join("gm", connects=False).light).to_contain_text("which campaign is this?")
    expect(history(moved)).to_have_count(2)


def test_one_world_at_two_addresses_is_one_and_a_click_there_makes_one_card(table, gm, player):
    laptop = pair_anew(table, f"http://127.0.0.1:{table.foundry.port}")
    laptop.wait_until_connected()
    player.click_score("brand", "str")
    expect(history(laptop)).to_have_count(1)
    for tab in gm, laptop:
        tab.reload()
    assert (len(table.messages()), '"question"' in "".join(gm.received + laptop.received)) == (1, False)


def test_an_assistant_who_may_not_write_settings_plays_alone_and_lets_the_gm_in(lay_table):
    table = lay_table(quirks=["assistants may not write settings"])
    table.join("gm").page.close()
    assistant = table.join("assistant")
    assistant.call("Actor.mira", test="check", key="str", roll=True)
    expect(history(table.join("gm"))).to_have_count(1)


def test_the_light_says_why_play_has_stopped(table, gm):
    (table.daemon.data / "rollwarden.sqlite3").unlink()
    expect(gm.light).to_contain_text("play has stopped")
    expect(gm.page.locator(".rw-light")).to_contain_text("rollwarden restore")
    gm.page.reload()
    expect(gm.page.locator(".rw-light")).to_contain_text("replaced or removed")


def test_a_card_that_another_module_vetoes_holds_up_no_other_and_can_be_put_back(table, gm, player):
    hook = gm.page.evaluate("Hooks.on('preCreateChatMessage', () => false)")
    player.click_score("brand", "str")
    gm.expect_notice('would not take the card "Strength check"')
    until(lambda: any("would not take" in line for line in table.daemon.log))
    gm.page.evaluate("hook => Hooks.off('preCreateChatMessage', hook)", hook)
    press(gm.open_desk("history"), "Put the card back")
    expect(player.cards).to_have_count(1)
