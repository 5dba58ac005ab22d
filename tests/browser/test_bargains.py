"""Plans, help and success at a cost, with the GM's clicks counted."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_results, opened, press
from tests.harness import until


@pytest.mark.usefixtures("plain_costs")
def test_an_offer_is_made_and_taken_through_a_reload_and_a_restart(generation, table, gm, player, friend):
    table.daemon.load(13)
    player.click_score("brand", "str")
    expect(gm.light.locator(".rw-count")).to_have_text("1")
    table.daemon.kill()
    table.daemon.start()
    gm.reload()
    press(gm.open_desk(), "It makes noise")
    assert gm.clicks == 2
    expect(friend.card).to_contain_text("It can succeed, at a cost: It makes noise")
    expect(friend.card.locator(".rw-control")).to_have_count(0)
    press(player.card, "Take the cost")
    for tab in gm, player, friend:
        expect_results(tab.cards.first, "Success at a cost")
    expect(gm.card).to_contain_text("Wandering monsters")
    assert [animation[1:3] for animation in player.witness("animations")] == [["1d20", 13]]
    assert "1d20" not in [animation[1] for animation in gm.witness("animations")]


def test_a_player_proposes_a_cost_and_owes_it_until_it_is_paid(table, gm, player, friend):
    table.daemon.load(19)
    player.click_score("brand", "str")
    press(player.card, "Ask for a cost…")
    expect(gm.light.locator(".rw-count")).to_have_count(0)
    player.answer("Ask", cost__text="I owe the ferryman")
    press(gm.card, "Grant it at that cost")
    expect(player.light).to_contain_text("Costs owed")
    assert gm.clicks == 1
    gm.menu(gm.card, "Delete")
    for tab in gm, player:
        tab.reload()
    player.light.click()
    expect(player.page.locator("#rollwarden-mine .rw-debt")).to_have_text(
        ["I owe the ferryman Strength check · The cave"]
    )
    expect(friend.light).to_have_count(0)
    press(gm.open_desk("owed").get_by_role("group", name="Brand"), "Mark as paid")
    expect(player.light).to_have_count(0)


def test_a_plan_is_priced_or_simply_granted(table, gm, player):
    player.click_score("brand", "str", modifiers=["Shift"])
    player.answer("Ask", plan__skill="Blacksmith", plan__text="the hinge pins", plan__bonus="4")
    expect(player.card).to_contain_text("Blacksmith: the hinge pins (suggests +4)")
    press(gm.card, "+2")
    expect(opened(player.card).locator(".rw-sum")).to_contain_text("Blacksmith: the hinge pins +2")
    player.click_score("brand", "int", modifiers=["Shift"])
    player.answer("Ask", plan__text="I read the manual")
    expect(gm.card).to_contain_text("manual")
    press(gm.card, "Make it a success")
    expect_results(player.card, "Success")
    assert (gm.clicks, len(player.witness("animations"))) == (2, 1)


def test_two_friends_help_and_enter_in_if_they_fail_keeps_the_helpers_check(table, gm, player, friend):
    player.click_score("brand", "str", modifiers=["Shift"])
    player.answer("Ask", plan__text="Force the door")
    for helper, how in ("Mira", "with a lever"), ("Dunna", ""):
        press(friend.card, "Help…")
        friend.answer("Offer help", helper=helper, text=how)
    table.daemon.load(16, 13)
    with gm.posting():
        press(gm.card.get_by_role("group", name="Bonus for Mira"), "+1")
    press(gm.card.get_by_role("group", name="Bonus for Dunna"), "If they pass…")
    expect(gm.asking.get_by_label("Bonus", exact=True)).to_be_focused()
    with gm.posting():
        gm.type("3\t-1\n")
    press(gm.card.get_by_role("group", name="Bonus for Force the door"), "No bonus")
    expect(opened(friend.card).locator(".rw-sum")).to_contain_text("Dunna (failed on 16) \u22121")
    expect(friend.card).to_contain_text("needs 12 or under")
    assert gm.clicks == 3


def test_a_half_typed_cost_outlasts_a_new_prompt_and_the_players_own_asking(table, gm, player):
    table.daemon.load(13, 14)
    player.click_score("brand", "str")
    gm.open_desk().get_by_label("A cost in your own words").click()
    gm.page.keyboard.type("The ")
    player.click_score("brand", "str")
    expect(gm.desk.locator(".rw-card")).to_have_count(2)
    gm.page.keyboard.type("guards ")
    press(player.cards.first, "Ask for a cost…")
    player.answer("Ask", cost__text="A tooth")
    expect(gm.desk).to_contain_text("A tooth")
    gm.page.keyboard.type("heard you\n")
    expect(player.cards.first).to_contain_text("at a cost: The guards heard you")


def test_a_window_keeps_its_words_while_offline_and_a_second_enter_sends_nothing(table, gm, player):
    gm.call("Actor.brand", test="check", key="str")
    press(opened(gm.card), "Add a bonus…")
    gm.asking.get_by_label("Reason").fill("Rope")
    gm.asking.get_by_label("Bonus", exact=True).fill("two")
    gm.page.keyboard.press("Enter")
    gm.expect_notice("Bonus: it must be a whole number.")
    gm.asking.get_by_label("Bonus", exact=True).fill("+2")
    table.daemon.kill()
    expect(gm.light).to_contain_text("offline")
    gm.page.keyboard.press("Enter")
    gm.expect_notice("not connected")
    table.daemon.start()
    gm.wait_until_connected()
    table.daemon.freeze()
    gm.page.keyboard.type("\n\n")
    table.daemon.thaw()
    expect(gm.asking).to_have_count(0)
    expect(player.card).to_contain_text("needs 14 or under")
    press(gm.card, "Bonus…")
    press(gm.card, "Remove Rope +2")
    expect(player.card).to_contain_text("needs 12 or under")


@pytest.mark.usefixtures("plain_costs")
def test_a_gm_and_an_assistant_who_rule_together_make_one_cost(table, gm, player):
    assistant = table.join("assistant")
    table.daemon.load(12, 3, 4)
    player.click_score("brand", "str")
    expect(assistant.light.locator(".rw-count")).to_have_text("1")
    table.daemon.freeze()
    for tab in gm, assistant:
        press(tab.card, "1d4 damage")
    table.daemon.thaw()
    until(lambda: any("just changed" in notice for tab in (gm, assistant) for notice in tab.witness("notices")))
    until(lambda: table.hit_points("Actor.brand") == 20)
    expect_results(player.card, "Success at a cost")
    assert [animation[1:3] for animation in player.witness("animations")] == [["1d20", 12], ["1d4", 3]]


def test_one_button_keeps_every_result_and_a_ruling_can_be_taken_back(table, gm, player):
    table.daemon.load(12, 13, 14)
    for count in "123":
        player.click_score("brand", "str")
        expect(gm.light.locator(".rw-count")).to_have_text(count)
    expect(gm.cards).to_have_count(3)
    press(opened(gm.card), "Partial success")
    press(gm.open_desk(), "Keep every result as it is")
    expect(gm.desk.locator(".rw-card")).to_have_count(0)
    press(opened(gm.card), "Take back the ruling")
    expect_results(player.cards, "Success", "Failure", "Failure")
    settled = [(row["previous"], row["result"]) for _, row in player.witness("hooks")][2:]
    assert settled == [(None, "failure"), ("failure", "partial_success"), ("partial_success", "failure")]


@pytest.mark.usefixtures("plain_costs")
def test_the_whole_bargain_works_by_keyboard(table, gm, player):
    def reach(tab, name):
        for _ in range(120):
            tab.page.keyboard.press("Tab")
            if name in tab.page.evaluate(
                "document.activeElement.matches('button') && document.activeElement.innerText || ''"
            ):
                # Foundry would otherwise take Tab and Space for the canvas.
                assert tab.page.evaluate("document.activeElement.dataset.keyboardFocus") == "true"
                return tab.page.keyboard.press("Enter")
        raise AssertionError(f"Tab never reached {name}")

    table.daemon.load(13)
    player.page.evaluate("game.modules.get('rollwarden').api.roll(game.user.character, 'score', 'str')")
    expect(gm.light.locator(".rw-count")).to_have_text("1")
    reach(gm, "It makes noise")
    expect(player.card).to_contain_text("at a cost:")
    reach(player, "Take the cost")
    expect_results(gm.cards.first, "Success at a cost")
    expect(player.card.locator(".rw-opener")).to_be_focused()


def test_a_debt_that_is_marked_paid_by_mistake_is_taken_back_from_its_list(table, gm, player):
    press(gm.open_desk("owed"), "Note a debt…")
    gm.answer("Note it", actor="Brand", cost__text="Ten crowns")
    owed, phone = gm.open_desk("owed"), table.seat(gm, "gm").tab("Owed")
    for place in owed, phone:
        press(place, "Mark as paid")
        expect(player.light).to_have_count(0)
        press(place, "Take back the payment")
        expect(player.light).to_contain_text("Costs owed")


def test_a_partial_success_is_two_presses_away_and_is_not_cut_short_on_a_group_card(table, gm, player):
    table.daemon.load(19, 19)
    gm.call("Actor.brand", "Actor.mira", test="check", key="str", damage="4", roll=True)
    gm.select()
    press(opened(gm.card, "Brand"), "Partial success")
    assert gm.clicks == 2
    remark = player.card.locator(".rw-remark")
    expect(remark).to_have_text("Partial success")
    assert remark.evaluate("one => one.scrollWidth <= one.clientWidth")
