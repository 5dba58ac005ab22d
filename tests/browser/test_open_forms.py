"""A form that is open while play goes on keeps what was typed, and does what it shows."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_results, opened, press, row
from tests.foundry.worlds import GOBLINS


@pytest.fixture
def cost(table, gm, player, friend):
    """The desk's field for a cost on Brand's failure, while Mira has yet to roll."""
    gm.call("Actor.brand", "Actor.mira", test="check", key="dex")
    table.daemon.load(20, 3)
    press(row(player.card, "Brand"), "Roll")
    expect_results(gm.card, "Failure", "Yet to roll")
    desk = gm.open_desk()
    desk.locator("button.rw-title").click()
    field = opened(desk.locator(".rw-card"), "Brand").locator('[name="cost.text"]')
    field.click()
    return field


def test_a_call_stays_on_the_desk_under_a_half_typed_cost_when_its_last_die_falls(gm, friend, cost):
    gm.type("Your rope fr")
    press(row(friend.card, "Mira"), "Roll")
    expect_results(gm.card, "Failure", "Success")
    gm.type("ays and snaps")
    expect(cost).to_have_value("Your rope frays and snaps")


def test_an_empty_field_that_has_the_focus_stays_so_that_a_space_presses_nothing(table, gm, friend, cost):
    press(row(friend.card, "Mira"), "Roll")
    expect_results(gm.card, "Failure", "Success")
    gm.type("a b ")
    expect(cost).to_have_value("a b ")
    gm.call("Actor.brand", test="check", key="str")
    assert len(table.messages()) == 2


def test_a_half_typed_cost_survives_a_restart_of_the_daemon(table, gm, cost):
    gm.type("Your rope fr")
    table.daemon.kill()
    expect(gm.light).not_to_have_attribute("data-connected", "")
    table.daemon.start()
    gm.wait_until_connected()
    gm.call("Actor.mira", test="check", key="str")
    expect(cost).to_have_value("Your rope fr")


def test_a_bonus_that_was_being_typed_when_the_die_fell_judges_it_again(table, gm, player):
    gm.call("Actor.brand", test="save", key="wands")
    press(opened(gm.card), "Add a bonus…")
    gm.asking.get_by_label("Bonus").fill("1")
    table.daemon.load(10)
    press(player.card, "Roll")
    gm.answer("Judge the die again")
    expect_results(player.card, "Success")


def test_a_debt_stays_with_the_token_that_was_selected_when_its_form_opened(gm):
    gm.select("Ogre")
    press(gm.open_desk("owed"), "Note a debt…")
    expect(gm.asking).to_contain_text("Ogre")
    gm.select()
    gm.call("Actor.mira", test="check", key="str")
    gm.answer("Note it", cost__text="Ten crowns")
    expect(gm.desk.get_by_role("group", name="Ogre")).to_contain_text("Ten crowns")


def test_the_megaphone_brings_up_an_open_call_as_it_was(gm):
    gm.page.evaluate("game.modules.get('rollwarden').api.prepare({ test: 'save', key: 'breath' })")
    gm.caller.locator("[name=note]").fill("The dragon")
    gm.select("Ogre")
    gm.tool("call for a roll")
    expect(gm.caller.locator(".rw-side")).to_contain_text(["Ogre"])
    expect(gm.caller.locator("[name=note]")).to_have_value("The dragon")


def test_the_recap_keeps_up_with_play_and_each_version_has_its_own_ticks(table, gm):
    gm.call("Actor.brand", test="check", key="str", note="A misclick", roll=True)
    gm.menu(gm.card, "Delete")
    gm.open_recap()
    expect(gm.recap.get_by_role("button", name="Write to the journal")).to_be_disabled()
    gm.call("Actor.mira", test="check", key="dex", note="A pocket", roll=True)
    expect(gm.recap.get_by_role("checkbox", name="A pocket")).to_be_checked()
    misclick, version = gm.recap.get_by_role("checkbox", name="A misclick"), gm.recap.get_by_label("The GM's version")
    version.check()
    expect(gm.recap).to_contain_text("Save as a file")
    press(gm.recap, "Tick all")
    expect(misclick).to_be_checked()
    version.uncheck()
    expect(misclick).not_to_be_checked()


def test_the_list_of_bonuses_goes_by_present_names_and_marks_a_twins_token(gm):
    for actor in "Actor.brand", GOBLINS[1]:
        gm.call(actor, test="save", key="death")
        press(opened(gm.card), "Add a bonus…")
        gm.answer("Add", modifiers__0__bonus="1", modifiers__0__label="Shield", remember="Every save")
    bonuses = gm.open_desk("bonuses")
    gm.update("Actor.brand", {"name": "Aldous"})
    expect(bonuses.get_by_role("group", name="Aldous")).to_be_visible()
    expect(bonuses.get_by_role("group", name="Goblin")).to_have_attribute("data-token", GOBLINS[1].split(".Actor")[0])


def test_a_condition_that_is_no_longer_due_is_said_to_be_still_on_the_sheet(table, gm, player):
    table.daemon.load(1)
    gm.call("Actor.brand", test="save", key="paralysis", condition="paralysis", roll=True)
    press(gm.card, "Apply")
    expect(gm.card).to_contain_text("Applied.")
    press(opened(gm.card), "Make it a success")
    expect(player.card).to_contain_text("The sheet has taken Paralyzed so far.")
