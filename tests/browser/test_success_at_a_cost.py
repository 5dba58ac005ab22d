"""From a click on a sheet to a bargain struck, and what happens around it."""

from playwright.sync_api import expect

from tests.browser.table import press, result


def test_click_card_prompt_offer_acceptance_through_a_reload_and_a_restart(generation, table, gm, player, friend):
    table.daemon.load(13)
    player.click_score("brand", "str")
    for seat in gm, player, friend:
        expect(result(seat.card)).to_have_text("✗Failure")
    expect(gm.light.locator(".rw-count")).to_have_text("1")

    table.daemon.kill()
    table.daemon.start()
    gm.reload()
    press(gm.open_desk(), "It makes noise")
    expect(friend.card).to_contain_text("The Referee offers success at a cost: It makes noise")
    expect(friend.card.get_by_role("button")).to_have_count(0)

    table.daemon.kill()
    table.daemon.start()
    gm.reload()
    expect(result(player.card)).to_have_text("✗Failure")
    press(player.card, "Take the cost")

    for seat in gm, player, friend:
        expect(result(seat.card)).to_have_text("✓Success at a cost")
        expect(seat.page.locator("#chat > li")).to_have_count(1)
        expect(seat.card.locator(".rw-die")).to_have_text("13")
    assert [animation[1:] for animation in player.witness("animations")] == [["1d20", 13]]
    assert gm.witness("animations") == []
    assert len(table.messages()) == 1


def test_scene_1_the_evening_starts_with_no_click(table, gm, player):
    expect(gm.light).to_have_text("●Rollwarden: connected")
    expect(player.light).to_have_count(0)
    assert gm.clicks == 0


def test_scene_2_a_plain_check(table, gm, player):
    table.daemon.load(7)
    player.click_score("brand", "str")
    for seat in gm, player:
        expect(seat.card).to_contain_text("Strength check")
        expect(seat.card.locator(".rw-sum")).to_have_text("Strength 12Needs 12 or under. Made by 5.")
        expect(result(seat.card)).to_have_text("✓Success")
        expect(seat.card).to_contain_text("OSE, house rules")
    player.card.locator(".dice-roll").click()
    expect(player.card.locator(".dice-tooltip .d20")).to_be_visible()
    assert [message["author"] for message in table.messages()] == ["gm"]
    assert player.witness("stockRolls") == []
    expect(player.page.locator(".dialog")).to_have_count(0)
    assert gm.clicks == 0


def test_scene_3_missed_by_one_and_the_player_keeps_the_failure(table, gm, player):
    table.daemon.load(13)
    player.click_score("brand", "str")
    expect(player.card).to_contain_text("Missed by 1.")
    expect(gm.desk).to_have_count(0)
    press(gm.open_desk(), "It takes a turn")
    assert gm.clicks == 2
    player.expect_notice("The Referee offers Brand success at a cost: It takes a turn")
    press(player.card, "Decline")
    expect(gm.card).to_contain_text("The cost was declined.")
    expect(result(gm.card)).to_have_text("✗Failure")
    expect(gm.light.locator(".rw-count")).to_have_count(0)


def test_scene_4_missed_by_seven_and_the_player_proposes_a_cost(table, gm, player):
    table.daemon.load(19)
    player.click_score("brand", "str")
    expect(gm.card).to_contain_text("Missed by 7.")
    expect(gm.light.locator(".rw-count")).to_have_count(0)
    press(player.card, "Ask for a cost")
    player.answer_dialog("Ask", text="My crowbar snaps")
    expect(gm.light.locator(".rw-count")).to_have_text("1")
    press(gm.card, "Approve")
    expect(result(player.card)).to_have_text("✓Success at a cost")
    expect(player.card).to_contain_text("Cost: My crowbar snaps")
    assert gm.clicks == 1


def test_a_new_prompt_costs_the_gm_neither_the_focus_nor_a_half_typed_cost(table, gm, player):
    table.daemon.load(13, 14)
    player.click_score("brand", "str")
    expect(gm.light.locator(".rw-count")).to_have_text("1")
    gm.open_desk().get_by_label("A cost in your own words").click()
    gm.page.keyboard.type("The guards ")
    player.click_score("brand", "str")
    expect(gm.desk.locator("article")).to_have_count(2)
    gm.page.keyboard.type("heard you\n")
    expect(player.cards.first).to_contain_text("offers success at a cost: The guards heard you")


def test_one_button_lets_all_stand(table, gm, player):
    table.daemon.load(12, 13, 14)
    for count in "123":
        player.click_score("brand", "str")
        expect(gm.light.locator(".rw-count")).to_have_text(count)
    press(gm.open_desk(), "Let all stand")
    expect(gm.desk.locator("article")).to_have_count(0)
    expect(result(player.cards)).to_have_text(["✓Success", "✗Failure", "✗Failure"])


def test_the_whole_bargain_works_by_keyboard(table, gm, player):
    def reach(seat, name):
        for _ in range(80):
            seat.page.keyboard.press("Tab")
            if name in seat.page.evaluate(
                "document.activeElement.matches('button') && document.activeElement.innerText || ''"
            ):
                # Foundry would otherwise take Tab and Space for the canvas.
                assert seat.page.evaluate("document.activeElement.dataset.keyboardFocus") == "true"
                return seat.page.keyboard.press("Enter")
        raise AssertionError(f"Tab never reached {name}")

    table.daemon.load(13)
    player.page.evaluate("game.modules.get('rollwarden').api.roll(game.user.character, 'score', 'str')")
    expect(gm.light.locator(".rw-count")).to_have_text("1")
    reach(gm, "Rollwarden: connected")
    gm.desk.get_by_role("button", name="Now").focus()
    reach(gm, "It makes noise")
    expect(player.card).to_contain_text("offers")
    reach(player, "Take the cost")
    expect(result(gm.card)).to_have_text("✓Success at a cost")
    assert gm.clicks == player.clicks == 0
    assert gm.page.evaluate("document.activeElement.closest('#rollwarden-desk') !== null")


def test_the_gm_can_rule_a_partial_result_and_take_it_back(table, gm, player):
    table.daemon.load(14)
    player.click_score("brand", "str")
    press(gm.card, "Partial success")
    expect(result(player.card)).to_have_text("◐Partial success")
    gm.card.get_by_text("Rule…").click()
    press(gm.card, "Let it stand")
    expect(result(player.card)).to_have_text("✗Failure")
    settled = [(row["previous"], row["result"]) for _, row in player.witness("hooks")]
    assert settled == [(None, "failure"), ("failure", "partial_success"), ("partial_success", "failure")]
