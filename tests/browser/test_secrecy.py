"""Foundry's own ways to change who sees a message, and ours to make a call again."""

import re

from playwright.sync_api import expect

from tests.browser.table import button_in, opened, press
from tests.harness import until


def test_make_private_reaches_the_record_and_reveal_to_everyone_shows_the_monsters_row(table, gm, friend):
    gm.call("Actor.brand", "Actor.ogre", test="save", key="breath", note="The dragon", roll=True)
    gm.menu(gm.card, "Make Private")
    expect(gm.card).to_contain_text("Private")
    gm.menu(gm.card, "Delete")
    press(gm.open_desk("history"), "Put the card back")
    until(lambda: [message["whisper"] for message in table.messages()] == [["gm", "assistant", "player1"]])
    expect(friend.cards).to_have_count(0)
    gm.menu(gm.card, "Reveal To Everyone")
    expect(friend.card.locator(".rw-row")).to_have_count(2)
    expect(friend.card).not_to_contain_text("Private")


def test_a_card_that_was_made_private_while_the_daemon_was_down_stays_so(table, gm, friend):
    gm.call("Actor.brand", test="check", key="str", roll=True)
    table.daemon.kill()
    expect(gm.light).not_to_have_attribute("data-connected", "")
    gm.menu(gm.card, "Make Private")
    table.daemon.start()
    expect(gm.card).to_contain_text("Private")
    expect(friend.cards).to_have_count(0)


def test_repeat_keeps_a_calls_secrecy_and_later_damage_and_follows_the_selection(table, gm, player):
    gm.set_mode(3)
    gm.call("Actor.ogre", test="save", key="breath", note="Ambush", roll=True)
    gm.card.locator(".rw-more").click()
    press(gm.card, "Add damage…")
    gm.answer("Set damage", damage__formula="7")
    gm.set_mode(0)
    gm.select("Mage")
    gm.open_desk()
    press(gm.desk, "Repeat")
    press(gm.caller, "Roll now")
    expect(gm.cards).to_have_count(2)
    for words in "Mage", "Ambush", "7":
        expect(gm.card).to_contain_text(words)
    assert "Ambush" not in str(table.messages())


def test_a_held_or_hurried_enter_acts_once(table, gm):
    gm.call("Actor.brand", test="check", key="str", roll=True)
    button_in(opened(gm.card), "Reroll").focus()
    for _ in range(4):
        gm.page.keyboard.down("Enter")
    gm.page.keyboard.up("Enter")
    expect(gm.card).to_contain_text("Rerolled")
    gm.call("Actor.mira", test="check", key="str")
    assert sum('"control":"reroll ' in frame for frame in gm.sent) == 1


def test_two_players_who_press_one_spells_save_share_a_card(table, gm, player, friend):
    press(gm.sheet("Actor.mage"), "Hold Person")
    for tab in player, friend:
        press(tab.page.locator("#chat"), "paralysis - Save")
        expect(tab.card).to_contain_text(tab.page.evaluate("game.user.character.name"))
    expect(gm.cards).to_have_count(1)


def test_a_character_whose_only_token_is_unlinked_is_that_token(table):
    token = "Scene.cave.Token.brand.Actor.brand"
    table.stored("Scene.cave.Token.brand")["actorLink"] = False
    table.foundry.documents[token] = {
        **table.stored("Actor.brand"),
        "system": dict(table.stored("Actor.brand")["system"]),
    }
    table.stored(token)["system"]["hp"] = {"value": 9, "max": 23}
    gm, player = table.join("gm"), table.join("player1")
    gm.call("Actor.brand", test="save", key="breath", damage="4")
    table.daemon.load(1)
    player.click_save(token, "breath")
    press(gm.card, "Apply damage")
    until(lambda: table.hit_points(token) == 5)
    assert (table.hit_points("Actor.brand"), len(table.messages())) == (23, 1)


def test_a_card_that_is_made_private_and_deleted_during_an_outage_comes_back_private(table, gm, friend):
    with gm.posting():
        gm.call("Actor.brand", test="check", key="str", roll=True)
    gm.link_for("player1")  # this write follows the acknowledgement, without which the card would be posted again
    table.daemon.kill()
    expect(gm.light).not_to_have_attribute("data-connected", "")
    gm.menu(gm.card, "Make Private")
    gm.expect_notice("counts as soon as it is")
    gm.menu(gm.card, "Delete")
    until(lambda: "conceal" in str([*table.foundry.documents.values()]))
    gm.reload_offline()
    table.daemon.start()
    gm.wait_until_connected()
    press(gm.open_desk("history"), "Put the card back")
    until(lambda: [message["whisper"] for message in table.messages()] == [["gm", "assistant", "player1"]])
    expect(friend.cards).to_have_count(0)


def test_a_gm_who_views_another_scene_gives_away_no_hidden_or_disguised_monster(lay_table):
    table = lay_table(quirks=["views another scene"])
    table.stored("Scene.cave.Token.ogre")["hidden"] = True
    table.stored("Scene.cave.Token.mage")["name"] = "Old beggar"
    gm, player = table.join("gm"), table.join("player1")
    gm.call("Actor.brand", "Actor.ogre", "Actor.mage", test="save", key="breath", roll=True)
    expect(player.card.locator(".rw-name")).to_have_text(["Brand", "Old beggar"])
    expect(gm.card.locator(".rw-row")).to_have_count(3)
    assert ["Ogre" in str(table.messages()), "Mage" in str(table.messages())] == [False, False]


def test_in_a_private_call_to_two_players_each_is_drawn_only_their_own_row(table, gm, player, friend):
    gm.call("Actor.brand", "Actor.mira", test="check", key="str", visibility="private")
    press(player.card, "Roll")
    expect(player.card.locator(".rw-die")).to_have_count(1)
    expect(friend.card.locator(".rw-name")).to_have_text(["Mira"])
    expect(player.card.locator(".rw-name")).to_have_text(["Brand"])
    assert (friend.witness("hooks"), friend.witness("animations")) == ([], [])


def test_noting_a_debt_in_the_self_mode_says_who_will_see_it_and_shows_its_player_nothing(table, gm, player):
    gm.set_mode(3)
    press(gm.open_desk("owed"), "Note a debt…")
    expect(gm.asking.get_by_label("Who may see")).to_have_value(re.compile("gm"))
    gm.answer("Note it", actor="Brand", cost__text="A curse, unknown to him")
    expect(gm.card).to_contain_text("A curse")
    player.expect_messages(1)
    assert "A curse" not in player.live
