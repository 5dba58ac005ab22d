"""Scenes of a percentile evening on a generic sheet, each with the GM's clicks counted."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import press, result, row
from tests.foundry.worlds import percentile_world
from tests.harness import until


@pytest.fixture
def table(roofs):
    return roofs


def roll(seat, actor, name):
    press(seat.sheet(actor), "Roll")
    press(seat.page.locator("#rollwarden-roller").get_by_role("group", name=name), "Roll")


@pytest.mark.parametrize(("difficulty", "target"), [("easy", 82), ("standard", 66), ("difficult", 33)])
def test_scene_14_listening_at_a_door(table, gm, player, difficulty, target):
    gm.select("Ines")
    gm.tool("call for a roll")
    press(gm.dialog, "Perception")
    table.daemon.load(20)
    press(gm.dialog, f"Roll blind: {difficulty}")
    expect(gm.card).to_contain_text(f"Needs {target} or under")
    expect(result(player.card)).to_have_text("Rolled")
    assert gm.clicks == 3
    press(gm.card, "Reveal")
    expect(row(player.card, "Ines")).to_have_text("Ines✓Success")
    assert difficulty not in "".join(player.received[1:])


def test_scene_15_a_player_clicks_unasked(table, gm, player):
    roll(player, "Actor.ines", "Will")
    expect(result(player.card)).to_have_text("Waiting for the Referee")
    expect(player.card.get_by_role("button", name="easy")).to_have_count(0)
    press(gm.card, "standard 80%")
    expect(player.card).to_contain_text("Will 40, standard 80")
    assert gm.clicks == 1

    gm.call("Actor.ines", test="percentile", key="will", difficulty="difficult")
    roll(player, "Actor.ines", "Will")
    expect(player.cards.locator(".rw-die")).to_have_count(2)
    assert (gm.clicks, len(table.messages())) == (0, 2)


def test_scenes_16_and_17_two_roofs(table, gm, player, friend):
    gm.tool("call for a roll")
    press(gm.dialog, "Agility")
    press(gm.dialog, "Acrobatics")
    press(gm.dialog, "Call: standard")
    assert gm.clicks == 4
    table.daemon.load(55, 48)
    press(player.card, "Roll Acrobatics instead")
    expect(row(friend.card, "Ines")).to_contain_text("Earns a tick.")
    expect(player.card.get_by_role("button")).to_have_count(0)
    press(friend.card, "Roll")
    expect(result(friend.card)).to_have_text(["✓Success", "✓Success"])
    expect(row(friend.card, "Tomas")).not_to_contain_text("tick")

    gm.reload()
    gm.tool("repeat the last call")
    press(gm.dialog, "Call: difficult")
    expect(player.cards).to_have_count(2)
    expect(row(player.card, "Tomas")).to_contain_text("Agility 24, difficult 24")
    expect(player.card.get_by_role("button", name="Roll Acrobatics instead")).to_be_visible()
    assert gm.clicks == 2


@pytest.mark.parametrize("quirks", [(), ("V2 sheets",)], ids=["V1", "V2"])
def test_the_worldbuilding_preset_makes_either_kind_of_sheet_rollable(lay_table, quirks):
    table = lay_table(percentile_world(), rulebook="percentile", quirks=quirks)
    gm, friend = table.join("gm"), table.join("player2")
    press(gm.open_connection(), "Attributes and skills")
    press(gm.page, "Use the Simple Worldbuilding preset")
    press(gm.page.locator("#rollwarden-mapping"), "Save")
    gm.expect_notice("Saved")
    table.daemon.load(40)
    roll(friend, "Actor.tomas", "Stealth")
    expect(friend.card).to_contain_text("Earns a tick.")
    expect(friend.page.get_by_role("group", name="Perception")).to_contain_text("21")  # which the sheet keeps as text


def test_any_system_is_mapped_from_what_an_actor_really_has(lay_table):
    world = percentile_world() | {"system": {"id": "homebrew", "version": "1"}}
    world["documents"]["Actor.ines"]["system"] = {"props": {"nerve": "20", "wounds": 9, "motto": "Onward"}}
    table = lay_table(world, rulebook="percentile")
    gm = table.join("gm")
    press(gm.open_connection(), "Attributes and skills")
    mapping = gm.page.locator("#rollwarden-mapping")
    expect(mapping.locator("code")).to_have_text(["system.props.nerve", "system.props.wounds"])
    mapping.get_by_label("system.props.nerve").select_option("Attribute")
    mapping.get_by_label("Shown as").fill("Sang-froid")
    mapping.get_by_label("system.props.wounds").select_option("Hit points")
    press(mapping, "Save")
    gm.expect_notice("Saved")
    table.daemon.load(51)
    gm.call("Actor.ines", test="percentile", key="nerve", difficulty="easy", damage="4", roll=True)
    expect(gm.card).to_contain_text("Sang-froid 20, easy 50")
    press(gm.card, "Apply damage")
    until(lambda: table.stored("Actor.ines")["system"]["props"]["wounds"] == 5)
