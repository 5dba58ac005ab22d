"""The call window, in both games, with the GM's clicks counted from having the tokens selected."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_results, opened, press, row, without_ids
from tests.foundry.worlds import PARTY, percentile_world
from tests.harness import until


def way(tab, name):
    return tab.caller.get_by_role("group", name=name)


def test_arm_wrestling_an_ogre_whose_score_is_asked_for_once(table, gm, player):
    gm.select("Osric", "Ogre")
    gm.tool("call for a roll")
    gm.caller.get_by_label("Opposed").check()
    press(gm.caller, "Strength")
    expect(row(gm.caller, "Ogre").get_by_label("Number")).to_be_focused()
    table.daemon.load(12, 9)
    gm.page.keyboard.type("18")
    expect(row(gm.caller, "Ogre")).to_contain_text("to win")
    press(gm.caller, "Call")
    press(player.card, "Roll")
    expect(player.card).to_contain_text("Ogre wins.")
    assert gm.clicks == 4
    expect(row(player.card, "Ogre")).to_have_text("Ogre Wins 12")
    press(gm.card, "More options")
    press(gm.card, "Rule on the contest…")
    gm.asking.get_by_role("checkbox", name="Osric").check()
    gm.answer("Rule")
    expect(player.card).to_contain_text("Osric and Ogre share the win.")
    gm.tool("repeat the last call")
    expect(row(gm.caller, "Ogre")).to_contain_text("≤18")


def test_dragon_breath_on_eleven_is_applied_and_undone(table, gm, player, friend):
    gm.select(*PARTY)
    gm.tool("call for a roll")
    press(gm.caller, "Breath")
    press(way(gm, "What is this save against?"), "plain")
    expect(gm.caller.get_by_role("button", name="plain")).to_have_attribute("aria-pressed", "true")
    expect(gm.caller.get_by_label("Damage", exact=True)).to_be_focused()
    gm.page.keyboard.type("2d6+1\n")
    table.daemon.load(20, 1, 1, 1, 1, 5, 3, *[20] * 6)
    press(player.card, "Roll all of mine")
    expect(row(gm.card, "Brand")).to_contain_text("23 → 19")
    with gm.posting():
        press(gm.card, "Roll the rest")
    expect(gm.card).to_contain_text("7 of 11 passed")
    with gm.posting():
        press(gm.card, "Apply damage")
    assert gm.clicks == 5

    def hit_points():
        return [table.hit_points(f"Actor.{name}") for name in ("brand", "osric", "alf", "fitch")]

    assert hit_points() == [19, 4, 0, 4]
    press(gm.card, "Undo damage")
    until(lambda: hit_points() == [23, 13, 8, 8])
    assert (len(table.messages()), len(friend.witness("animations"))) == (1, 12)


def test_a_poison_needle_from_the_journal_keeps_its_secrets_until_the_die(table, gm, player):
    press(gm.page, "Adventure")
    gm.select("Brand")
    gm.page.get_by_role("button", name="needle smeared with adder venom").click()
    press(gm.caller, "Call")
    expect(player.card).to_contain_text("Death save")
    assert gm.clicks == 2
    assert not [word for word in ("adder", "poison", "1d6") if word in without_ids(player.live)]
    table.daemon.load(9, 5)
    player.click_save("Actor.brand", "death")
    expect(player.card).to_contain_text("Death is the first category that covers poison.")
    expect(player.card).to_contain_text("Full damage: 5.")


def test_a_whole_call_is_made_by_keyboard_with_no_scene(lay_table):
    table = lay_table(quirks=["no canvas"])
    gm, player = table.join("gm"), table.join("player1")
    gm.light.press("Enter")
    gm.desk.get_by_role("button", name="Call").press("Enter")
    expect(gm.caller.get_by_label("Find a roll")).to_be_focused()
    gm.page.keyboard.type("wisd\n")
    expect(gm.caller.get_by_label("What it is for")).to_be_focused()
    gm.type("The whispers\t-2\n")
    expect(row(player.card, "Brand")).to_contain_text("≤8")
    expect(player.card).to_contain_text("The whispers")
    expect(player.card.locator(".rw-row")).to_have_count(11)


def test_a_copied_link_makes_the_call_that_was_shown(table, gm, player):
    gm.select("Brand", "Mira")
    gm.tool("call for a roll")
    gm.caller.get_by_label("Opposed").check()
    press(gm.caller, "Strength")
    row(gm.caller, "Mira").get_by_label("Rolls").select_option(label="Dexterity")
    row(gm.caller, "Mira").get_by_label("Bonus").fill("3")
    gm.caller.get_by_label("Bonus for all").fill("-2")
    gm.caller.get_by_label("Reason").first.fill("Heavy rain")
    press(gm.caller, "Copy as link")
    gm.expect_notice("Copied")
    gm.caller.get_by_label("Opposed").uncheck()
    expect(row(gm.caller, "Mira")).to_contain_text("≤12")
    gm.page.keyboard.press("Escape")
    gm.select()
    press(gm.page, "Adventure")
    press(gm.page, "Edit")
    gm.page.get_by_label("The page, as HTML").fill(gm.witness("clipboard") + "{Tug}")
    press(gm.page, "Save the page")
    press(gm.page, "Tug")
    press(gm.caller, "Call")
    expect(player.card.locator(".rw-target")).to_have_text(["≤10", "≤17"])


def test_a_slip_is_named_and_leaves_the_window_as_it_was(table, gm):
    gm.select("Brand")
    gm.tool("call for a roll")
    press(gm.caller, "Breath")
    gm.caller.get_by_label("What it is for").fill("Gas")
    gm.caller.get_by_label("Damage", exact=True).fill("lots")
    expect(gm.caller.get_by_role("status")).to_contain_text("Damage: 'lots' is not damage")
    gm.caller.get_by_label("Damage", exact=True).fill("3")
    gm.update("Actor.brand", {"system.saves.breath.value": 5})
    expect(gm.caller).to_contain_text("5+ · 80%")
    press(gm.caller, "Roll now")
    expect(gm.card.locator(".rw-occasion")).to_have_text("Gas")
    gm.tool("call for a roll")
    expect(gm.caller.get_by_label("What it is for")).to_have_value("")


def test_a_blind_check_says_only_rolled_until_it_is_revealed(generation, table, gm, player):
    table.daemon.load(3)
    player.set_mode(2)
    player.click_score("brand", "wis")
    expect_results(player.card, "Rolled")
    expect_results(gm.card, "Success")
    assert (player.witness("animations"), player.witness("hooks"), table.messages()[0]["blind"]) == ([], [], False)
    press(gm.card, "Reveal")
    expect_results(player.card, "Success")
    assert len(player.witness("animations")) == 1


def test_listening_at_a_door_keeps_its_difficulty_secret(roofs):
    gm, player = roofs.join("gm"), roofs.join("player1")
    gm.select("Ines")
    gm.tool("call for a roll")
    press(gm.caller, "Perception")
    expect(gm.caller).to_contain_text("≤82 / 66 / 33")
    roofs.daemon.load(20)
    press(way(gm, "standard"), "Roll blind")
    expect(gm.card).to_contain_text("needs 66 or under")
    assert gm.clicks == 3
    press(gm.card, "Reveal")
    expect(row(player.card, "Ines")).to_have_text("Ines Success")
    assert "standard" not in player.live


def test_a_player_who_rolls_unasked_waits_for_the_gms_difficulty(roofs):
    gm, player = roofs.join("gm"), roofs.join("player1")
    player.roll("Actor.ines", "Will")
    expect_results(player.card, "Waiting for the GM")
    press(gm.card, "standard: 80%")
    expect(opened(player.card)).to_contain_text("Will 40, standard 80")
    player.update("Actor.ines", {"system.attributes.will.value": 44})
    expect(player.page.locator("#rollwarden-roller").get_by_role("group", name="Will")).to_contain_text("44")


def test_two_roofs_with_a_skill_instead_and_the_call_repeated(roofs):
    gm, player, friend = map(roofs.join, ["gm", "player1", "player2"])
    gm.tool("call for a roll")
    press(gm.caller, "Agility")
    gm.caller.get_by_role("checkbox", name="Acrobatics").check()
    press(way(gm, "standard"), "Call")
    assert gm.clicks == 4
    roofs.daemon.load(55, 48)
    press(player.card, "Roll Acrobatics instead (≤55)")
    expect(row(friend.card, "Ines")).to_contain_text("Earns a tick.")
    press(friend.card, "Roll")
    expect_results(friend.card, "Success", "Success")
    expect(row(friend.card, "Tomas")).not_to_contain_text("tick")
    gm.reload()
    gm.tool("repeat the last call")
    press(way(gm, "difficult"), "Call")
    expect(row(player.card, "Tomas")).to_contain_text("≤24")
    assert gm.clicks == 2


@pytest.mark.parametrize("quirks", [(), ("V2 sheets",)], ids=["V1", "V2"])
def test_the_worldbuilding_preset_makes_either_kind_of_sheet_rollable(lay_table, quirks):
    table = lay_table(percentile_world(), rulebook="percentile", quirks=quirks)
    gm, friend = table.join("gm"), table.join("player2")
    press(gm.open_connection(), "Attributes and skills")
    press(gm.page, "Use the Simple Worldbuilding preset")
    press(gm.page.locator("#rollwarden-mapping"), "Save")
    table.daemon.load(40)
    friend.roll("Actor.tomas", "Stealth")
    expect(friend.card).to_contain_text("Earns a tick.")
    expect(friend.page.get_by_role("group", name="Perception")).to_contain_text("21")  # which the sheet keeps as text


def test_any_system_is_mapped_from_what_its_actors_really_have(lay_table):
    world = percentile_world() | {"system": {"id": "homebrew", "version": "1"}}
    world["documents"]["Actor.ines"]["system"] = {"props": {"nerve": "20", "grit": 3, "wounds": "9", "motto": "Onward"}}
    table = lay_table(world, rulebook="percentile")
    gm = table.join("gm")
    press(gm.open_connection(), "Attributes and skills")
    mapping = gm.page.locator("#rollwarden-mapping")
    mapping.get_by_label("Find a number").fill("props")
    expect(mapping.locator("code")).to_have_text([f"system.props.{key}" for key in ("nerve", "grit", "wounds")])
    for index, key in enumerate(["nerve", "grit"]):
        mapping.get_by_label(f"system.props.{key}").select_option("Attribute")
        mapping.get_by_label("Shown as").nth(index).fill("Sang-froid")
    mapping.get_by_label("system.props.wounds").select_option("Hit points")
    press(mapping, "Save")
    gm.expect_notice("Two numbers are named Sang-froid")
    mapping.get_by_label("system.props.grit").select_option("Not used")
    expect(mapping.locator("code")).to_have_count(3)
    press(mapping, "Save")
    gm.page.wait_for_function("game.settings.get('rollwarden', 'handout').rolls.length > 0")
    table.daemon.load(51)
    gm.call("Actor.ines", test="percentile", key="nerve", difficulty="easy", damage="4", roll=True)
    expect(opened(gm.card)).to_contain_text("Sang-froid 20, easy 50")
    press(gm.card, "Apply damage")
    until(lambda: table.stored("Actor.ines")["system"]["props"]["wounds"] == "5")


def test_a_window_that_is_opened_with_a_double_click_opens_again(gm):
    gm.page.locator("#controls").get_by_role("button", name="call for a roll").dblclick()
    press(gm.caller, "Close window")
    expect(gm.caller).to_have_count(0)
    gm.tool("call for a roll")
    expect(gm.caller).to_contain_text("Brand")


def test_a_second_press_while_the_daemon_is_slow_makes_no_second_call(table, gm):
    gm.select("Brand")
    gm.tool("call for a roll")
    press(gm.caller, "Strength")
    expect(gm.caller).to_contain_text("≤12")
    table.daemon.freeze()
    press(gm.caller, "Roll now")
    expect(gm.caller.locator(".rollwarden-pending")).to_be_visible()
    press(gm.caller, "Call")
    table.daemon.thaw()
    expect(gm.caller).to_have_count(0)
    gm.call("Actor.mira", test="check", key="dex")
    expect(gm.cards).to_have_count(2)


def test_the_keyboard_stays_among_the_rows_and_the_odds_follow_an_item(gm):
    gm.select("Brand", "Osric", "Mira")
    gm.tool("call for a roll")
    press(gm.caller, "Open locks")
    expect(row(gm.caller, "Mira")).to_contain_text("≤25")
    gm.caller.get_by_role("button", name="Leave out Brand").press("Enter")
    expect(gm.caller.locator(".rw-sides :focus")).to_have_accessible_name("Leave out Mira")
    gm.update("Actor.mira.Item.openlocks", {"system.rollTarget": 60})
    expect(row(gm.caller, "Mira")).to_contain_text("≤60")
