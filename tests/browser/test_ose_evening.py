"""Scenes of an OSE evening, each with the GM's clicks counted."""

from playwright.sync_api import expect

from tests.browser.table import press, result, row
from tests.harness import until

PARTY = ["Brand", "Mira", "Osric", "Wren", "Dunna", "Alf", "Bett", "Col", "Dot", "Edda", "Fitch"]


def test_scene_5_a_clever_plan_is_priced_and_then_the_die_falls(table, gm, player):
    player.click_score("brand", "str", modifiers=["Shift"])
    player.answer_dialog("Ask", skill="Blacksmith", text="the hinge pins", bonus="4")
    expect(player.card).to_contain_text("Blacksmith: the hinge pins (suggests +4)")
    expect(result(player.card)).to_have_text("Waiting for the Referee")
    table.daemon.load(15)
    press(gm.card, "+2")
    expect(player.card.locator(".rw-sum")).to_contain_text(
        "Blacksmith: the hinge pins +2Needs 14 or under. Missed by 1."
    )
    assert gm.clicks == 1


def test_scene_5_or_the_gm_just_says_yes(table, gm, player):
    press(player.sheet("Actor.brand"), "Roll")
    press(player.page.get_by_role("group", name="Intelligence"), "Ask first")
    player.answer_dialog("Ask", text="I read the manual")
    press(gm.card, "Success")
    expect(result(player.card)).to_have_text("✓Success")
    assert (gm.clicks, player.witness("animations")) == (1, [])


def test_scene_6_forcing_a_door_with_two_friends(table, gm, player, friend):
    player.click_score("brand", "str", modifiers=["Shift"])
    player.answer_dialog("Ask", text="Force the door")
    for helper, how in ("Mira", "with a lever"), ("Dunna", ""):
        press(friend.card, "Help")
        friend.answer_dialog("Offer help", actor=helper, text=how)
        expect(friend.card).to_contain_text(f"{helper} offers to help")
    table.daemon.load(15, 13)
    press(gm.card.get_by_role("group", name="Bonus for Mira"), "\u22121")
    press(gm.card.get_by_role("group", name="Bonus for Dunna"), "+2 if they pass")
    press(gm.card.get_by_role("group", name="Bonus for Force the door"), "+0")
    expect(result(friend.card)).to_have_text("✓Success")
    expect(friend.card).to_contain_text("Mira: with a lever \u22121Dunna (passed on 15) +2Needs 13 or under.")
    expect(friend.card.get_by_role("button", name="Help")).to_have_count(0)
    assert gm.clicks == 3


def test_scene_7_arm_wrestling_an_ogre_whose_score_is_asked_for_once(table, gm, player):
    gm.select("Osric", "Ogre")
    gm.tool("call for a roll")
    press(gm.dialog, "Opposed")
    press(gm.dialog, "Strength")
    expect(row(gm.dialog, "Ogre").get_by_label("Number for Strength")).to_be_focused()
    gm.page.keyboard.type("18")
    expect(row(gm.dialog, "Ogre")).to_contain_text("Odds to win")
    table.daemon.load(12, 9)
    press(gm.dialog, "Call")
    press(player.card, "Roll")
    expect(player.card).to_contain_text("Ogre wins.")
    expect(row(player.card, "Osric")).to_contain_text("Made by 4.")
    expect(row(player.card, "Ogre")).to_have_text("OgreWinner12✓Success")
    expect(row(gm.card, "Ogre")).to_contain_text("Needs 18 or under. Made by 6.")
    assert gm.clicks == 4

    gm.card.get_by_text("Rule on the contest…").click()
    gm.card.get_by_role("checkbox", name="Osric").check()
    press(gm.card, "These win")
    expect(player.card).to_contain_text("Osric and Ogre share the win.")
    gm.tool("repeat the last call")
    expect(row(gm.dialog, "Ogre")).to_contain_text("Needs 18 or under")


def test_scene_8_listening_blind(generation, table, gm, player):
    table.daemon.load(3)
    player.set_mode(2)
    player.click_score("brand", "wis")
    expect(result(player.card)).to_have_text("Rolled")
    expect(result(gm.card)).to_have_text("✓Success")
    assert (gm.clicks, player.witness("animations"), player.witness("hooks")) == (0, [], [])
    assert table.messages()[0]["blind"] is False
    press(gm.card, "Reveal")
    expect(result(player.card)).to_have_text("✓Success")
    assert (gm.clicks, len(player.witness("animations"))) == (1, 1)


def test_scene_9_a_poison_needle_from_the_journal(table, gm, player):
    press(gm.page, "Adventure")
    gm.select("Brand")
    gm.page.get_by_role("button", name="needle smeared with adder venom").click()
    press(gm.dialog, "Call")
    expect(player.card).to_contain_text("Death save")
    assert gm.clicks == 2
    live = "".join(player.received[1:])  # the first frame is the world, which holds the GM's journal, as in Foundry
    assert not [word for word in ("adder", "poison", "1d6") if word in live]
    table.daemon.load(9, 5)
    player.click_save("Actor.brand", "death")
    expect(player.card).to_contain_text("Death is the first category that covers poison.")
    expect(player.card).to_contain_text("Full damage: 5.")
    assert len(table.messages()) == 1


def test_scene_10_dragon_breath_on_eleven(table, gm, player, friend):
    gm.select(*PARTY)
    gm.tool("call for a roll")
    press(gm.dialog, "Breath")
    expect(gm.dialog.get_by_label("Damage", exact=True)).to_be_focused()
    gm.page.keyboard.type("2d6+1")
    press(gm.dialog, "Call")
    table.daemon.load(20, 1, 1, 1, 1, 5, 3, *[20] * 6)
    press(player.card, "Roll all of mine")
    expect(row(gm.card, "Brand")).to_contain_text("Half damage: 4. Hit points 23 → 19.")
    press(gm.card, "Roll the rest")
    expect(row(gm.card, "Mira")).to_contain_text("Half damage: 4.")
    expect(row(gm.card, "Osric")).to_contain_text("Full damage: 9. Hit points 13 → 4.")
    press(gm.card, "Apply damage")
    assert gm.clicks == 5

    def hit_points():
        return [table.hit_points(f"Actor.{name}") for name in ("brand", "osric", "alf", "fitch")]

    until(lambda: hit_points() == [19, 4, 0, 4])
    press(gm.card, "Undo damage")
    until(lambda: hit_points() == [23, 13, 8, 8])
    assert (len(table.messages()), len(friend.witness("animations"))) == (1, 12)


def test_scene_11_a_player_drops_and_finds_no_stale_prompt(table, gm, player, friend):
    gm.call("Actor.mira", "Actor.wren", test="check", key="dex")
    friend.page.close()
    expect(result(player.card)).to_have_text(["Offline", "Offline"])
    table.daemon.load(2)
    press(row(gm.card, "Mira"), "Roll")
    assert gm.clicks == 1
    press(row(gm.card, "Wren"), "Skip")
    expect(result(player.card)).to_have_text(["✓Success", "Skipped"])
    returned = table.join("player2")
    expect(result(returned.card)).to_have_text(["✓Success", "Skipped"])
    expect(returned.card.get_by_role("button")).to_have_count(0)


def test_scene_12_while_the_daemon_is_down_sheets_roll_the_stock_way(table, gm, player):
    gm.call("Actor.brand", test="check", key="dex")
    table.daemon.kill()
    expect(gm.light).to_have_text("○Rollwarden: offline")
    player.click_score("brand", "str")
    player.expect_notice("system's own roll")
    expect(player.page.locator("#chat")).to_contain_text("The system's own check (str)")
    press(player.card, "Roll")
    player.expect_notice("needs a GM online and the daemon running")

    table.daemon.start()
    gm.wait_until_connected()
    expect(result(player.card)).to_have_text("Yet to roll")
    press(player.card, "Roll")
    expect(player.card.locator(".rw-die")).to_be_visible()
    assert (gm.clicks, len(table.messages()), player.witness("stockRolls")) == (0, 2, [["Brand", "check", "str"]])


def test_modifiers_for_all_and_for_one_show_in_the_odds_and_copy_as_a_link(table, gm, player):
    gm.select("Brand", "Mira")
    gm.tool("call for a roll")
    press(gm.dialog, "Strength")
    gm.dialog.get_by_label("Bonus for all").first.fill("-2")
    gm.dialog.get_by_label("Reason").first.fill("Heavy rain")
    row(gm.dialog, "Mira").get_by_label("Bonus").fill("5")
    expect(gm.dialog.locator(".rw-odds")).to_have_text(["Needs 10 or under. Odds 50%.", "Needs 14 or under. Odds 70%."])
    press(gm.dialog, "Copy as link")
    gm.expect_notice("Copied")
    assert gm.witness("clipboard") == '@Rollwarden[check str modifier="Heavy rain:-2" visibility=public]'
    press(gm.dialog, "Call")
    expect(row(player.card, "Mira")).to_contain_text("Heavy rain \u22122Situation +5")
    press(gm.card, "Cancel")
    expect(result(player.card)).to_have_text(["Skipped", "Skipped"])


def test_a_refused_call_leaves_the_dialog_as_it_was(table, gm):
    gm.tool("call for a roll")
    press(gm.dialog, "Breath")
    gm.dialog.get_by_label("Damage", exact=True).fill("lots")
    expect(gm.dialog.get_by_role("status")).to_contain_text("'lots' is not damage")
    press(gm.dialog, "Call")
    gm.expect_notice("dice such as 2d6+1")
    gm.dialog.get_by_label("Damage", exact=True).fill("3")
    press(gm.dialog, "Roll now")
    expect(gm.card.locator(".rw-row")).to_have_count(11)


def test_damage_can_be_entered_after_the_saves(table, gm):
    table.daemon.load(1)
    gm.call("Actor.ogre", test="save", key="wands", roll=True)
    press(gm.card, "Damage…")
    expect(gm.desk.get_by_placeholder("Damage").last).to_be_focused()
    gm.page.keyboard.type("7\n")
    press(gm.desk, "Apply damage")
    until(lambda: table.hit_points("Actor.ogre") == 12)
