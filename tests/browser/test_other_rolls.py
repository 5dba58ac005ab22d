"""The rest of an evening's dice, and two games that are only files."""

import shutil

from playwright.sync_api import expect

from tests.browser.table import expect_results, opened, press, row
from tests.foundry.worlds import cairn_world, cthulhu_world
from tests.harness import ROOT, until


def use(tab, actor, item):
    tab.sheet(f"Actor.{actor}").get_by_title(f"Use {item}").click()


def test_listening_at_every_door_tells_only_the_gm_and_piles_nothing_up(table, gm, player):
    table.daemon.load(1, 6)
    for count in 1, 2:
        player.sheet("Actor.brand").locator("[data-exploration=ld] a").click()
        expect(player.cards).to_have_count(count)
    expect_results(player.cards, "Rolled", "Rolled")
    expect_results(gm.cards, "Success", "Failure")
    expect(gm.open_desk().locator(".rw-card")).to_have_count(0)
    assert player.witness("stockRolls") == player.witness("animations") == []


def test_the_lock_opens_but_the_pick_snaps(table, gm, friend):
    table.daemon.load(31)
    use(friend, "mira", "Open locks")
    expect(friend.card).to_contain_text("needs 25 or under")
    press(friend.card, "Ask for a cost…")
    friend.answer("Ask", cost__text="My pick snaps")
    press(gm.card, "Grant it at that cost")
    expect_results(friend.card, "Success at a cost")
    assert gm.clicks == 1


def test_an_ability_with_no_target_or_a_strange_formula_stays_the_systems_in_silence(table, gm, friend):
    use(friend, "mira", "Back-stab")
    friend.update("Actor.mira.Item.openlocks", {"system.roll": "1d100-@level"})
    use(friend, "mira", "Open locks")
    until(lambda: len(friend.witness("stockRolls")) == 2)
    assert (friend.witness("notices"), friend.cards.count()) == ([], 0)


def test_a_called_skill_follows_its_item_while_it_waits(table, gm, friend):
    gm.call("Actor.mira", "Actor.wren", test="skill", key="Open locks")
    expect(row(friend.card, "Wren")).to_contain_text("Lacks the skill")
    friend.update("Actor.mira.Item.openlocks", {"system.rollTarget": 40})
    expect(row(friend.card, "Mira")).to_contain_text("≤40")
    friend.roll("Actor.mira", "Open locks")
    expect(friend.card.locator(".rw-die")).to_have_count(1)
    expect(friend.cards).to_have_count(1)


def test_goblins_waver_on_one_card_that_only_the_gm_sees(table, gm, player):
    gm.select("goblin1", "goblin2", "goblin3")
    table.daemon.load(6, 6, 1, 1, 5, 5)
    gm.tool("call for a roll")
    press(gm.caller, "Morale")
    press(gm.caller, "Roll now")
    expect_results(gm.card, "Breaks", "Holds", "Breaks")
    player.expect_messages(1)
    assert (gm.clicks, player.cards.count(), "Morale" in player.live, "Goblin" in player.live) == (3, 0, False, False)


def test_the_sheets_own_buttons_roll_morale_reaction_and_loyalty(table, gm, player):
    table.daemon.load(1, 1, 6, 6, 4, 4)
    for count, (actor, button) in enumerate([("ogre", ".morale-check"), ("ogre", ".reaction-check")], start=1):
        gm.sheet(f"Actor.{actor}").locator(f"{button} a").click()
        expect(gm.cards).to_have_count(count)
    player.sheet("Actor.alf").locator("[data-stat=lr] a").click()
    expect_results(gm.cards, "Holds", "Friendly", "Breaks")
    player.expect_notice("Only the GM sees it")


def test_wandering_monsters_need_no_actor_and_leave_no_trace(table, gm, player):
    table.daemon.load(1)
    press(gm.open_desk(), "Wandering monsters")
    expect_results(gm.card, "An encounter")
    player.expect_messages(1)
    assert (gm.clicks, player.cards.count(), "ncounter" in player.live, player.witness("sounds")) == (2, 0, False, [])


def test_a_chance_is_made_up_in_the_call_window(table, gm, player):
    table.daemon.load(2)
    gm.tool("call for a roll")
    press(gm.caller, "A chance")
    expect(gm.caller.get_by_label("Number")).to_be_focused()
    gm.page.keyboard.type("2")
    expect(gm.caller).to_contain_text("33%")
    press(gm.caller, "Copy as link")
    until(lambda: gm.witness("clipboard") == "@Rollwarden[roll other score=2]")
    press(gm.caller, "Roll now")
    expect_results(player.card, "Success")


def play_example(lay_table, daemon, name, world):
    shutil.copytree(ROOT / "docs" / "examples" / name, daemon.data, dirs_exist_ok=True)
    for file in (ROOT / "docs" / "examples" / name).glob("*/*.toml"):
        assert "is sound" in daemon.run("rules", "check", file).stdout
    table = lay_table(world, rulebook=name)
    return table, table.join("gm"), table.join("player1")


def test_cairn_is_two_files(lay_table, daemon):
    table, gm, player = play_example(lay_table, daemon, "cairn", cairn_world())
    daemon.load(20)
    gm.call("Actor.ash", test="roll", key="dex", damage="2", note="The ledge")
    player.sheet("Actor.ash").get_by_text("DEX").click()
    expect(player.card).to_contain_text("a natural 20")
    press(gm.card, "Apply damage")
    until(lambda: table.hit_points("Actor.ash") == 3)
    assert (player.cards.count(), player.witness("stockRolls"), gm.witness("notices")) == (1, [], [])


def test_a_game_with_degrees_and_item_skills_is_two_files(lay_table, daemon):
    _, gm, player = play_example(lay_table, daemon, "degrees", cthulhu_world())
    daemon.load(27, 12, 90, 11)
    player.sheet("Actor.ada").get_by_text("Spot Hidden").click()
    expect(opened(player.card)).to_contain_text("Earns a tick")
    player.sheet("Actor.ada").get_by_text("pow").click()
    expect(player.cards).to_have_count(2)
    gm.call("Actor.ada", test="skill", key="Spot Hidden", advantage=1, roll=True)
    expect_results(player.cards, "Success: Hard", "Success: Extreme", "Success: Extreme")
    assert player.witness("stockRolls") == []


def test_the_mapping_window_reaches_skills_that_are_kept_as_items(lay_table):
    table = lay_table(cthulhu_world(), rulebook="percentile")
    gm, player = table.join("gm"), table.join("player1")
    press(gm.open_connection(), "Attributes and skills")
    mapping = gm.page.locator("#rollwarden-mapping")
    mapping.get_by_label("items:skill:system.value").select_option(label="Skill")
    press(mapping, "Save")
    player.roll("Actor.ada", "Spot Hidden")
    expect(player.card).to_contain_text("needs 55 or under")
