"""Mending a roll, and what a result does to a sheet."""

import copy

from playwright.sync_api import expect

from tests.browser.table import expect_results, opened, press, row
from tests.harness import until


def test_a_forgotten_ring_turns_the_save_and_is_remembered_until_it_is_removed(table, gm, player):
    table.daemon.load(10, 12)
    player.click_save("Actor.brand", "wand")
    press(opened(gm.card), "Add a bonus…")
    gm.asking.get_by_label("Bonus").fill("1")
    gm.answer("Judge the die again", modifiers__0__label="Ring", remember="Every save")
    expect(player.card).to_contain_text("judged again")
    assert gm.clicks == 3
    player.click_save("Actor.brand", "breath")
    expect_results(player.cards, "Success", "Success")
    press(gm.open_desk("bonuses").get_by_role("group", name="Brand"), "Remove Ring +1 (Every save)")
    expect(gm.desk).to_contain_text("No bonus is remembered")


def test_a_player_turns_a_switch_on_from_the_sheet(table, gm, player):
    player.click_score("brand", "str")
    press(opened(gm.card), "Add a bonus…")
    gm.answer(
        "Judge the die again",
        modifiers__0__bonus="2",
        modifiers__0__label="Blacksmith",
        remember="When the player turns it on",
    )
    player.click_score("brand", "con", modifiers=["Shift"])
    player.asking.get_by_role("checkbox", name="Blacksmith +2").check()
    player.answer("Ask")
    expect(player.card).to_contain_text("needs 16 or under")
    expect(player.card.locator(".rw-die")).to_be_visible()


def test_hold_person_holds_those_who_failed_and_undo_lifts_only_its_own(table, gm, player):
    def held():
        return [name for name in names if table.stored(f"Actor.{name}").get("statuses", {}).get("paralysis")]

    names = ["brand", "mira", "osric"]
    gm.update("Actor.osric", {"statuses.paralysis": True})
    press(gm.sheet("Actor.mage"), "Hold Person")
    gm.page.keyboard.press("Escape")
    gm.select(*names)
    table.daemon.load(1, 20, 1)
    gm.page.locator("#chat [data-action=save]").click()
    expect(player.card).to_contain_text("Hold Person")
    press(gm.card, "On a failure: Paralyzed")
    press(gm.card, "Apply")
    until(lambda: held() == ["brand", "osric"])
    assert gm.clicks == 3
    expect(row(player.card, "Brand").locator(".rw-landed")).to_have_text("Paralyzed")
    press(gm.card, "Select who failed")
    assert gm.page.evaluate("canvas.tokens.controlled.map(token => token.actor.id)") == ["brand", "osric"]
    press(gm.card, "Undo")
    until(lambda: held() == ["osric"])


def hit(gm, damage):
    gm.call("Actor.brand", test="check", key="dex", damage=damage, roll=True)
    press(gm.card, "Apply damage")
    expect(gm.card).to_contain_text("Applied.")


def test_hit_points_end_as_if_the_last_word_on_each_hit_had_been_the_first(table, gm):
    table.daemon.load(20, 20)
    hit(gm, 20)
    hit(gm, 10)
    press(opened(gm.cards.first), "Make it a success")
    press(gm.cards.first, "Apply damage")
    until(lambda: table.hit_points("Actor.brand") == 3)
    press(gm.cards.first, "Undo damage")
    until(lambda: table.hit_points("Actor.brand") == 13)


def test_undo_gives_nothing_back_of_a_hit_that_was_healed_before_another_wound(table, gm, player):
    table.daemon.load(20)
    hit(gm, 4)
    for points in 23, 15:
        player.update("Actor.brand", {"system.hp.value": points})
    gm.page.wait_for_function("game.actors.get('brand').system.hp.value === 15")
    press(gm.card, "Undo damage")
    until(lambda: [one["amount"] for one in table.stored("Actor.brand")["flags"]["rollwarden"]["harm"].values()] == [0])
    assert table.hit_points("Actor.brand") == 15


def test_an_update_that_replaces_what_it_names_costs_an_actor_none_of_its_flags(table, gm):
    table.daemon.load(20)
    hit(gm, 4)
    gm.update("Actor.brand", {"system.hp.value": 23, "flags.other.kept": True})
    flags = copy.deepcopy(table.stored("Actor.brand")["flags"])
    gm.page.evaluate("game.actors.get('brand').update({name: 'Sir Brand'}, {recursive: false}).then(() => {})")
    assert table.stored("Actor.brand")["flags"] == flags


def test_damage_comes_off_what_is_stored_and_not_what_an_effect_shows(table, gm):
    gm.update("Actor.brand", {"effects": [{"key": "system.hp.value", "add": 5}]})
    table.daemon.load(20)
    hit(gm, 3)
    expect(gm.card).to_contain_text("28 → 25")
    assert table.hit_points("Actor.brand") == 20


def test_damage_that_another_module_refuses_is_not_called_applied_and_can_be_tried_again(table, gm):
    hook = gm.page.evaluate("Hooks.on('preUpdateActor', () => false)")
    table.daemon.load(20)
    gm.call("Actor.brand", test="check", key="dex", damage=3, roll=True)
    press(gm.card, "Apply damage")
    gm.expect_notice("refused a change to Brand")
    expect(opened(gm.card)).to_contain_text("The sheet showed nothing")
    expect(gm.card).to_contain_text("Not yet applied.")
    gm.page.evaluate("hook => Hooks.off('preUpdateActor', hook)", hook)
    press(gm.card, "Apply damage")
    until(lambda: table.hit_points("Actor.brand") == 20)


def test_a_debt_is_noted_with_no_roll_and_reaches_its_player(gm, player):
    press(gm.open_desk("owed"), "Note a debt…")
    gm.answer("Note it", actor="Brand", cost__text="Ten crowns", note="The ferry")
    expect(gm.desk.get_by_role("group", name="Brand")).to_contain_text("The ferry")
    player.light.click()
    expect(player.page.locator("#rollwarden-mine")).to_contain_text("Ten crowns The ferry")
