"""A click shows at once that it is pending, and ends as exactly one roll or one clear notice."""

import shutil
import time

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_results, opened, press
from tests.foundry.worlds import ose_world
from tests.harness import ROOT, until


def rolls(table):
    return len(table.daemon.run("export", "--format", "jsonl").stdout.splitlines())


def test_a_plain_check_is_one_card_with_no_dialog_and_no_prompt(generation, table, gm, player):
    table.daemon.load(7)
    player.click_score("brand", "str")
    for tab in gm, player:
        expect(tab.card).to_contain_text("Strength check Brand needs 12 or under 7 Success by 5", use_inner_text=True)
    expect(opened(player.card).locator(".rw-part")).to_have_text(
        ["Strength 12", "OSE, house rules · The cave needs 12 or under"]
    )
    assert ([message["author"] for message in table.messages()], player.witness("stockRolls")) == (["gm"], [])
    expect(gm.page.locator(".application, .rw-count")).to_have_count(0)


def test_a_double_click_rolls_once(table, gm, player):
    player.sheet("Actor.brand").locator("[data-score=str] a").dblclick(delay=120)
    player.click_score("brand", "dex")
    expect(player.cards.locator(".rw-title")).to_have_text(["Strength check", "Dexterity check"])


def test_a_click_waits_for_a_gm_whose_tab_is_busy(table, gm, player):
    gm.call("Actor.brand", test="check", key="con")
    with gm.paused():
        press(player.card, "Roll")
        expect(player.card.locator(".rollwarden-pending")).to_have_text("Roll")
        until(lambda: player.count_sent('"type":"command"') >= 3)
    expect(player.card.locator(".rw-die")).to_be_visible()
    assert [notice for notice in player.witness("notices") if "connected" in notice] == []


def test_with_the_daemon_frozen_clicks_show_as_pending_and_become_one_roll(table, gm, player):
    table.daemon.freeze()
    player.click_score("brand", "str")
    expect(player.page.locator(".sheet .rollwarden-pending")).to_have_text("STR")
    expect(gm.light).to_contain_text("offline", timeout=30_000)
    player.click_score("brand", "str")
    expect(player.page.locator(".rw-light")).to_contain_text("Sending")
    table.daemon.thaw()
    expect(player.cards).to_have_count(1)
    expect(player.page.locator(".rw-sending")).to_have_count(0)
    assert (rolls(table), player.witness("stockRolls")) == (1, [])


def test_a_click_that_is_given_up_on_says_so_and_never_rolls(table, gm, player):
    player.expect_bridge(connected=True)
    table.daemon.freeze()
    # The player's clock is set back for the click and then runs on, so the daemon also finds it 23 seconds old.
    player.page.clock.install()
    player.page.clock.set_system_time(time.time() - 23)
    player.click_score("brand", "str")
    until(lambda: player.count_sent('"command"'))
    player.page.clock.set_system_time(time.time())
    player.expect_notice("did not answer")
    table.daemon.thaw()
    gm.wait_until_connected()
    assert (rolls(table), player.witness("stockRolls")) == (0, [])


def test_while_the_daemon_is_down_sheets_roll_the_stock_way_and_cards_wait(table, gm, player):
    gm.call("Actor.brand", test="check", key="dex")
    table.daemon.kill()
    player.expect_bridge(connected=False)
    player.click_score("brand", "str")
    player.expect_notice("system's own roll")
    press(player.card, "Roll")
    player.click_save("Actor.osric", "death")
    player.expect_notice("blank on the sheet")
    table.daemon.start()
    player.expect_bridge(connected=True)
    expect_results(player.card, "Yet to roll")
    press(player.card, "Roll")
    expect(player.card.locator(".rw-die")).to_be_visible()
    assert (len(table.messages()), player.witness("stockRolls")) == (2, [["Brand", "check", "str"]])


def test_every_gm_tab_forwards_a_click_and_it_rolls_and_is_posted_once(table, gm, player):
    tabs = [gm, table.join("gm", beside=gm), table.join("assistant")]
    gm.call("Actor.brand", test="check", key="str")
    player.click_score("brand", "str")
    for tab in tabs:
        expect(tab.card.locator(".rw-die")).to_be_visible()
        until(lambda tab=tab: tab.count_sent('"type":"click"'))
    assert (rolls(table), len(player.witness("animations"))) == (1, 1)
    assert not [frame for tab in tabs for frame in tab.sent if '"repost"' in frame]


def test_a_waiting_card_follows_the_sheet_and_so_does_its_die(table, gm, player):
    player.update("Actor.brand", {"system.scores.str.value": 0})
    player.click_score("brand", "str")
    expect(player.card).to_contain_text("The sheet has no number for this.")
    player.update("Actor.brand", {"system.scores.str.value": 12})
    expect(player.card).to_contain_text("needs 12 or under")
    press(player.card, "Name a plan…")
    player.answer("Ask", text="A lever")
    gm.page.evaluate("game.actors.get('brand').source.system.scores.str.value = 6")  # with no hook to tell of it
    press(gm.card, "+1")
    press(player.card, "Roll")
    expect(player.card).to_contain_text("needs 7 or under")


def test_an_items_button_asks_first_on_a_shift_click_and_rolls_the_selected_on_one_card(table, gm, friend):
    press(gm.sheet("Actor.mage"), "Hold Person")
    friend.select("Dunna")
    friend.page.get_by_role("button", name="paralysis - Save").click(modifiers=["Shift"])
    friend.answer("Ask", plan__text="I shut my eyes")
    press(gm.card, "No bonus")
    expect(opened(friend.card)).to_contain_text("Against magic and poison +2")
    gm.page.keyboard.press("Escape")
    gm.update("Scene.cave.Token.ogre", {"name": "Hooded stranger"})
    gm.select("Dunna", "Ogre")
    press(gm.page, "paralysis - Save")
    expect(friend.card.locator(".rw-name")).to_have_text(["Dunna", "Hooded stranger"])
    expect(friend.card.locator(".rw-occasion")).to_have_text("Hold Person")
    assert gm.witness("stockRolls") == friend.witness("stockRolls") == []


def test_the_gm_is_told_once_of_a_sheet_whose_buttons_were_not_found(daemon, lay_table):
    button = '{ selector = ".gone", rolls = "score", key = "str", on = ["character"] }'
    (daemon.data / "sheets" / "ose.toml").write_text(f'extends = "ose"\nbuttons = [{button}]')
    gm = lay_table().join("gm")
    for actor in "Actor.brand", "Actor.mira":
        expect(gm.sheet(actor)).to_contain_text(actor.partition(".")[2].title())
    assert ["did not find its roll buttons" in notice for notice in gm.witness("notices")] == [True]


@pytest.mark.parametrize("quirks", [(), ("V2 sheets",)], ids=["V1", "V2"])
def test_the_rulebook_says_which_button_is_which_and_hands_back_the_rest(daemon, lay_table, quirks):
    shutil.copy(ROOT / "docs" / "examples" / "four-abilities.toml", daemon.data / "rulebooks")
    world = ose_world() | {"system": {"id": "ose-dev", "version": "0"}}
    table = lay_table(world, rulebook="four-abilities", quirks=quirks)
    _, player = table.join("gm"), table.join("player1")
    sheet = player.sheet("Actor.brand")
    player.update("Actor.brand", {"system.scores.str.value": 17})
    expect(sheet.get_by_label("system.scores.str.value")).to_have_value("17")
    sheet.locator("[data-score=str] a").click()
    expect(player.card).to_contain_text("Physique check Brand needs 17", use_inner_text=True)
    player.click_score("brand", "wis")
    player.expect_notice("has no such test. This is the system's own roll.")
    assert player.witness("stockRolls") == [["Brand", "check", "wis"]]


def test_a_broken_rulebook_is_shown_to_the_gm_and_gives_way_to_no_other_rules(daemon, lay_table):
    daemon.write_rulebook("ours", 'extends = "ose"')
    table = lay_table(rulebook="ours")
    gm, player = table.join("gm"), table.join("player1")
    daemon.write_rulebook("ours", 'extends = "ose"\n"<b>titel" = 1')
    gm.expect_notice("ours.toml: unknown key '<b>titel'")
    player.click_score("brand", "str")
    player.expect_notice("is broken")
    assert (table.messages(), player.witness("stockRolls")) == ([], [])
