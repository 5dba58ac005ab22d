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
        return [name for name in names if table.conditions(f"Actor.{name}") == ["paralysis"]]

    names = ["brand", "mira", "osric"]
    gm.toggle("Actor.osric", "paralysis")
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


def test_hits_that_follow_one_another_are_played_again_when_one_is_revised(table, gm):
    table.daemon.load(20, 20)
    hit(gm, 20)
    hit(gm, 10)
    with gm.posting():
        press(opened(gm.cards.first), "Make it a success")
    press(gm.cards.first, "Apply damage")
    expect(gm.cards.first).to_contain_text("Applied.")
    assert table.hit_points("Actor.brand") == 3
    press(gm.cards.first, "Undo damage")
    until(lambda: table.hit_points("Actor.brand") == 13)


def test_undo_gives_back_what_the_hit_took_and_other_edits_leave_no_trace(table, gm, player):
    table.daemon.load(20)
    hit(gm, 10)
    flags = copy.deepcopy(table.stored("Actor.brand")["flags"])
    for points in 130, 13, 5:
        player.update("Actor.brand", {"system.hp.value": points})
    assert table.stored("Actor.brand")["flags"] == flags
    gm.page.wait_for_function("game.actors.get('brand').system.hp.value === 5")
    press(gm.card, "Undo damage")
    until(lambda: table.hit_points("Actor.brand") == 15)
    gm.update("Actor.brand", {"system.hp.value": 12})
    press(gm.card, "Apply damage")
    expect(gm.card).to_contain_text("Applied. 12 → 2")


def knock_down(table, gm):
    table.daemon.load(20)
    call = gm.call("Actor.brand", test="check", key="dex", damage=4, condition="prone", roll=True)
    card = gm.page.locator(f'#chat [data-call="{call}"]')
    press(card, "Apply")
    return card


def undo(card):
    press(card, "Undo")
    expect(card).to_contain_text("Undone.")


def test_a_condition_stays_until_the_last_row_that_put_it_on_is_undone(table, gm):
    first, second = knock_down(table, gm), knock_down(table, gm)
    expect(second).to_contain_text("Applied.")
    undo(first)
    assert table.conditions("Actor.brand") == ["prone"]
    undo(second)
    assert table.conditions("Actor.brand") == []


def test_a_condition_that_the_gm_lifts_stays_off_and_one_set_by_hand_stays_on(table, gm):
    card = knock_down(table, gm)
    expect(card).to_contain_text("Applied.")
    gm.toggle("Actor.brand", "prone")
    with gm.posting():
        press(opened(card), "Partial failure")
    press(card, "More options")
    press(card, "Change the damage…")
    gm.answer("Set damage", damage__formula="6")
    press(card, "Apply")
    until(lambda: table.hit_points("Actor.brand") == 17)
    assert table.conditions("Actor.brand") == []
    gm.toggle("Actor.brand", "prone")
    undo(card)
    assert (table.conditions("Actor.brand"), table.hit_points("Actor.brand")) == (["prone"], 23)


def test_a_reload_in_the_middle_of_apply_strands_nothing_and_overwrites_no_healing(table, gm, player):
    gm.update("Actor.brand", {"system.hp.value": 10})
    gm.page.evaluate("game.actors.get('brand').update = () => new Promise(() => {}); 0")
    card = knock_down(table, gm)
    until(lambda: table.conditions("Actor.brand"))
    player.update("Actor.brand", {"system.hp.value": 20})
    gm.reload()
    expect(card).to_contain_text("Applied. 20 → 16")
    undo(card)
    assert (table.conditions("Actor.brand"), table.hit_points("Actor.brand")) == ([], 20)


def test_damage_comes_off_what_is_stored_and_not_what_an_effect_shows(table, gm):
    effect = {"system": {"changes": [{"key": "system.hp.value", "value": "5", "type": "add"}]}}
    gm.page.evaluate("data => ActiveEffect.create(data, {parent: game.actors.get('brand')}).then(() => {})", effect)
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
