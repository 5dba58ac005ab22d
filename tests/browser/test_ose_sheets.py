"""Which of OSE's buttons are taken over, and what is read from its sheets."""

import shutil

from playwright.sync_api import expect

from tests.browser.table import press, result
from tests.foundry.worlds import ose_world
from tests.harness import ROOT


def test_macros_and_the_loyalty_button_stay_the_systems_own(table, gm, player):
    assert player.page.evaluate("async () => (await game.user.character.rollCheck('str', {})).total") in range(1, 21)
    player.sheet("Actor.alf").locator("[data-stat=lr] a").click()
    assert player.witness("stockRolls") == [["Brand", "check", "str"], ["Alf", "loyalty", "lr"]]
    expect(gm.page.locator("#chat > li")).to_have_count(2)
    expect(gm.cards).to_have_count(0)


def test_a_sheet_that_was_drawn_again_still_rolls_once_with_its_new_score(table, gm, player):
    sheet = player.sheet("Actor.brand")
    player.update("Actor.brand", {"system.scores.str.value": 17})
    expect(sheet.get_by_label("system.scores.str.value")).to_have_value("17")
    sheet.locator("[data-score=str] a").click()
    expect(player.card).to_contain_text("Needs 17 or under")
    assert (len(table.messages()), player.witness("stockRolls")) == (1, [])


def test_with_no_gm_the_stock_roll_happens_but_never_against_a_blank(table):
    player = table.join("player1")
    player.click_score("brand", "str")
    player.expect_notice("system's own roll")
    player.click_save("Actor.osric", "death")
    player.expect_notice("blank on the sheet")
    assert player.witness("stockRolls") == [["Brand", "check", "str"]]


def test_a_blank_score_is_asked_of_the_gm(table, gm, player):
    player.update("Actor.brand", {"system.scores.str.value": 0})
    player.click_score("brand", "str")
    expect(result(player.card)).to_have_text("Waiting for the Referee")
    press(gm.card, "Give the missing number…")
    expect(gm.desk.get_by_label("Number for Strength")).to_be_focused()
    gm.page.keyboard.type("14\n")
    expect(player.card).to_contain_text("Needs 14 or under")


def test_saves_come_from_the_sheet_or_else_from_class_and_level(table, gm, friend):
    friend.click_save("Actor.mira", "spell")
    expect(friend.card.locator(".rw-sum")).to_contain_text("Chaos Magic 15Charisma +2Needs 13 or over.")
    friend.click_save("Actor.wren", "wand")
    expect(friend.card.locator(".rw-sum")).to_contain_text("Wands 14Charisma \u22121Needs 15 or over.")
    gm.click_save("Actor.ogre", "breath")
    expect(gm.card.locator(".rw-sum")).to_contain_text("Breath 13Needs 13 or over.")


def test_plain_magic_or_poison_is_asked_of_a_dwarf(table, gm, friend):
    friend.click_save("Actor.dunna", "death")
    expect(friend.card).to_contain_text("What is this save against?")
    friend.click_save("Actor.dunna", "death")
    friend.expect_notice("waiting for an answer, on its card")
    press(friend.card, "poison")
    expect(friend.card.locator(".rw-sum")).to_contain_text("Against magic and poison +2Needs 6 or over.")
    assert gm.clicks == 0


def test_an_items_card_says_what_the_save_is_against(table, gm, friend):
    friend.select("Dunna")
    for count, (item, save) in enumerate([("Hold Person", "paralysis"), ("Dart", "death")], start=1):
        press(gm.sheet("Actor.mage"), item)
        press(friend.page, f"{save} - Save")
        expect(friend.cards.locator(".rw-die")).to_have_count(count)
        expect(friend.card).to_contain_text("Against magic and poison +2")
    assert friend.witness("stockRolls") == []


def test_the_rulebook_says_which_sheet_key_is_which(daemon, lay_table):
    shutil.copy(ROOT / "docs" / "examples" / "four-abilities.toml", daemon.data / "rulebooks")
    table = lay_table(ose_world() | {"system": {"id": "ose-dev", "version": "0"}}, rulebook="four-abilities")
    _, player = table.join("gm"), table.join("player1")
    player.click_score("brand", "str")
    expect(player.card).to_contain_text("Physique check")
    player.click_save("Actor.brand", "death")
    expect(player.card.locator(".rw-sum")).to_contain_text("Body 10Comprehension +0")
    player.click_score("brand", "wis")
    player.expect_notice("The rulebook has no such test")
    assert player.witness("stockRolls") == [["Brand", "check", "wis"]]


def test_a_broken_rulebook_is_shown_to_the_gm_and_gives_way_to_no_other_rules(daemon, lay_table):
    daemon.write_rulebook("ours", 'extends = "ose"')
    table = lay_table(rulebook="ours")
    gm, player = table.join("gm"), table.join("player1")
    daemon.write_rulebook("ours", 'extends = "ose"\n"<b>titel" = 1')
    gm.expect_notice("ours.toml: unknown key '<b>titel'")
    player.click_score("brand", "str")
    player.expect_notice("rulebook is broken")
    assert (table.messages(), player.witness("stockRolls")) == ([], [])
    daemon.write_rulebook("ours", 'extends = "ose"\ntitle = "Mended"')
    expect(gm.light).to_have_text("●Rollwarden: connected")
    player.click_score("brand", "str")
    expect(player.card).to_contain_text("Mended")


def test_a_cards_roll_button_reads_the_sheet_as_it_is_now(table, gm, player):
    gm.call("Actor.brand", test="check", key="con")
    player.update("Actor.brand", {"system.scores.con.value": 5})
    press(player.card, "Roll")
    expect(player.card.locator(".rw-die")).to_be_visible()
    expect(player.card).to_contain_text("Needs 5 or under")


def test_a_gms_click_on_an_items_card_rolls_the_selected_tokens_on_one_card(table, gm):
    gm.update("Actor.ogre", {"prototypeToken.name": "Hooded stranger"})
    gm.select("Dunna", "Ogre")
    press(gm.sheet("Actor.mage"), "Hold Person")
    press(gm.page, "paralysis - Save")
    expect(gm.card.locator(".rw-name")).to_have_text(["Dunna", "Hooded stranger"])
    expect(gm.card).to_contain_text("Against magic and poison +2")
