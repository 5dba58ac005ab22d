"""A restored backup, a copied world and a meddling module, as the table meets them."""

import copy

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_results, opened, press
from tests.foundry.worlds import ose_world
from tests.harness import until


def test_after_a_restore_cards_and_hit_points_stay_true_and_a_stray_debt_can_be_cleared(table, gm, player, tmp_path):
    gm.call("Actor.brand", test="save", key="breath", damage="6")
    table.daemon.run("backup", tmp_path / "backup")
    table.daemon.load(2)
    press(player.card, "Roll")
    for button, points in ("Apply damage", 17), ("Undo damage", 23):
        press(gm.card, button)
        until(lambda points=points: table.hit_points("Actor.brand") == points)
    press(gm.open_desk("owed"), "Note a debt…")
    gm.answer("Note it", actor="Brand", cost__text="Ten crowns")
    expect(player.light).to_contain_text("Costs owed")

    table.daemon.kill()
    table.daemon.run("restore", tmp_path / "backup")
    table.daemon.start()
    expect(gm.desk).to_contain_text("no record of this one")
    player.click_save("Actor.brand", "breath")
    expect(player.cards).to_have_count(3)
    expect(player.cards.first.locator(".rw-die")).to_have_text("2")
    press(gm.cards.first, "Apply damage")
    until(lambda: table.hit_points("Actor.brand") == 17)
    press(gm.desk, "Clear")
    expect(player.light).to_have_count(0)


def pair_anew(table, origin=None):
    gm = table.join("gm", origin=origin, connects=False)
    gm.open_connection()
    gm.pair(table.daemon.url, table.daemon.code())
    gm.wait_until_connected()
    return gm


@pytest.mark.parametrize("kin", ["unrelated", "a copy"])
def test_another_server_with_the_same_world_id_gets_none_of_our_cards_or_damage(lay_table, table, gm, kin):
    gm.call("Actor.mira", test="check", key="str", roll=True)
    other = lay_table(copy.deepcopy(table.foundry.world) if kin == "a copy" else ose_world(), rulebook=None)
    before, their_gm = len(other.messages()), pair_anew(other)
    table.daemon.load(1)
    their_gm.call("Actor.brand", test="save", key="breath", damage="6", roll=True)
    press(their_gm.card, "Apply damage")
    until(lambda: other.hit_points("Actor.brand") == 17)
    gm.call("Actor.mira", test="check", key="dex", roll=True)
    assert (len(table.messages()), len(other.messages()), table.hit_points("Actor.brand")) == (2, before + 1, 23)


def test_one_world_at_two_addresses_is_one(table, gm):
    table.daemon.load(13)
    gm.call("Actor.brand", test="check", key="str", roll=True)
    elsewhere = pair_anew(table, f"http://127.0.0.1:{table.foundry.port}")
    elsewhere.page.keyboard.press("Escape")
    press(opened(elsewhere.card), "Make it a success")
    expect_results(gm.card, "Success")
    assert "keep~" not in table.daemon.run("worlds").stdout


def test_a_card_that_another_module_vetoes_is_parked_and_can_be_put_back(table, gm, player):
    hook = gm.page.evaluate("Hooks.on('preCreateChatMessage', () => false)")
    player.click_score("brand", "str")
    gm.expect_notice('would not take the card "Strength check"')
    until(lambda: any("would not take" in line for line in table.daemon.log))
    gm.page.evaluate("hook => Hooks.off('preCreateChatMessage', hook)", hook)
    press(gm.open_desk("history"), "Put the card back")
    expect(player.cards).to_have_count(1)
