"""Cards in the chat log: their size, their rows, their dice, and how a change to one is noticed."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import expect_results, opened, press, row
from tests.foundry.worlds import GOBLINS, PARTY
from tests.harness import until

EVERYONE = [f"Actor.{name.lower()}" for name in PARTY]


def test_one_roll_and_eleven_keep_to_their_heights_and_a_growing_card_stays_in_view(table, gm, player):
    table.daemon.load(5)
    gm.call("Actor.brand", test="check", key="str", roll=True)
    gm.call(*EVERYONE, test="save", key="wands", damage="4d6", note="A wand of fire")
    press(gm.card, "Roll the rest")
    for tab in gm, player:
        expect(tab.card).to_contain_text("of 11 passed")
        one, eleven = tab.cards.evaluate_all("cards => cards.map(card => card.getBoundingClientRect().height)")
        assert (one <= 130, eleven <= 480) == (True, True)
        expect(tab.card.locator(".rw-tally")).to_be_in_viewport(ratio=1)


def test_an_open_row_and_the_focus_outlast_another_players_roll(table, gm, player, friend):
    gm.call("Actor.brand", "Actor.mira", test="check", key="dex")
    opener = row(player.card, "Brand").locator(".rw-opener")
    opener.press("Enter")
    press(friend.card, "Roll")
    expect(row(player.card, "Mira").locator(".rw-die")).to_be_visible()
    expect(row(player.card, "Brand")).to_contain_text("Dexterity 13")
    expect(opener).to_be_focused()


def test_goblins_of_one_name_have_their_own_rows_tokens_numbers_and_wounds(table, gm):
    gm.update(GOBLINS[1], {"system.saves.breath.value": 5})
    gm.select("goblin1", "goblin2", "goblin3")
    gm.tool("call for a roll")
    row(gm.caller, "Goblin 3").hover()
    expect(gm.page.locator(".token.hover")).to_have_attribute("data-id", "goblin3")
    table.daemon.load(10, 10, 10)
    gm.call(*GOBLINS, test="save", key="breath", damage="3", onSuccess="none", roll=True)
    expect_results(gm.card, "Failure", "Success", "Failure")
    row(gm.card, "Goblin 2").hover()
    expect(gm.page.locator(".token.hover")).to_have_attribute("data-id", "goblin2")
    press(gm.card, "Apply damage")
    until(lambda: [table.hit_points(uuid) for uuid in [*GOBLINS, "Actor.goblin"]] == [1, 4, 1, 4])


def test_a_deleted_or_newly_linked_token_holds_up_no_other_row(table, gm, player):
    gm.call(*GOBLINS, test="save", key="breath", damage="3")
    gm.page.evaluate("foundry.utils.fromUuidSync('Scene.cave.Token.goblin1').delete().then(() => {})")
    gm.update("Scene.cave.Token.goblin2", {"actorLink": True})
    table.daemon.load(1, 1, 1)
    press(gm.card, "Roll the rest")
    press(gm.card, "Apply damage")
    until(lambda: table.hit_points(GOBLINS[2]) == 1)
    expect(player.card.locator(".rw-name")).to_have_text(["Goblin 1", "Goblin 2", "Goblin 3"])
    assert (table.hit_points("Actor.goblin"), "Scene." in gm.page.locator("body").inner_text()) == (4, False)


@pytest.mark.usefixtures("plain_costs")
def test_with_chat_closed_a_player_notices_a_call_a_result_and_an_offer(table, gm, player, friend):
    press(player.page, "Open or close chat")
    call = gm.call("Actor.brand", test="check", key="str")
    expect(player.light).to_contain_text("Waiting for you")
    expect(friend.light).to_have_count(0)
    expect(player.page.locator("#chat-notifications > li")).to_have_count(0)
    table.daemon.load(13)
    player.click_score("brand", "str")
    player.expect_notice("Brand: Failure.")
    assert player.witness("announced") == [call, call]
    expect(player.light).to_have_count(0)
    press(gm.card, "It takes a turn")
    player.reload()
    player.light.click()
    press(player.page.locator("#rollwarden-mine"), "Take the cost")
    expect_results(gm.card, "Success at a cost")
    assert friend.witness("notices") == []


def test_a_player_who_has_scrolled_away_is_told_and_is_left_there(table, gm, player):
    for _ in range(2):
        gm.call(*EVERYONE, test="check", key="con", roll=True)
    expect(player.cards).to_have_count(2)
    player.page.evaluate("() => { chat.scrollTop = 0; chat.dispatchEvent(new Event('scroll')); }")
    gm.call("Actor.brand", test="save", key="wands")
    player.expect_notice("The GM calls for a roll: Wands save.")
    expect(player.card).not_to_be_in_viewport()


def test_a_result_waits_for_its_dice_which_are_the_rollers_own(lay_table):
    table = lay_table(quirks=["slow dice"])
    gm, player = table.join("gm"), table.join("player1")
    call = gm.call("Actor.brand", test="check", key="str")
    table.daemon.load(9)
    press(player.card, "Roll")
    for tab in gm, player:
        expect(tab.card.get_by_role("img", name="Rolling")).to_be_visible()
        expect(tab.card.locator(".rw-die, .rw-result")).to_have_count(0)
    for tab in gm, player:
        tab.page.evaluate("witness.flights.forEach(land => land())")
        expect_results(tab.card, "Success")
        assert tab.witness("animations") == [[call, "1d20", 9, "player1"]]


def test_the_gms_count_does_not_give_a_near_miss_away_before_its_die_lands(lay_table):
    table = lay_table(quirks=["slow dice"])
    gm, player = table.join("gm"), table.join("player1")
    table.daemon.load(13)
    player.click_score("brand", "str")
    expect(gm.card.get_by_role("img", name="Rolling")).to_be_visible()
    expect(gm.open_desk()).to_contain_text("Nothing is waiting for you.")
    expect(gm.light).not_to_contain_text("1")
    gm.page.evaluate("witness.flights.forEach(land => land())")
    expect(gm.light).to_contain_text("1")


@pytest.mark.parametrize(("quirk", "dice", "sounds"), [("only my dice", [0, 1], 0), ("no 3D dice", [0, 0], 1)])
def test_a_player_who_wants_only_their_own_dice_gets_them_and_with_none_there_is_a_sound(
    lay_table, quirk, dice, sounds
):
    table = lay_table(quirks=[quirk])
    gm, player = table.join("gm"), table.join("player1")
    gm.call("Actor.brand", test="check", key="str")
    player.click_score("brand", "str")
    expect(player.card.locator(".rw-die")).to_be_visible()
    assert ([len(tab.witness("animations")) for tab in (gm, player)], len(player.witness("sounds"))) == (dice, sounds)


def test_the_systems_apply_damage_is_offered_on_its_own_rolls_and_not_on_ours(table, gm):
    gm.call("Actor.brand", test="save", key="breath", damage="3d6", roll=True)
    press(gm.sheet("Actor.ogre"), "Attack")
    expect(gm.page.locator("#chat > li")).to_have_count(2)
    for message, entries in zip(gm.page.locator("#chat > li").all(), [2, 4], strict=True):
        message.locator("h4").click(button="right")
        expect(gm.page.locator("#context-menu button")).to_have_text(
            ["Make Private", "Delete", "Apply Damage", "Offer a cost"][:entries]
        )
        gm.page.keyboard.press("Escape")


def test_a_card_that_the_gm_made_private_stays_so_and_a_deleted_one_stays_deleted(table, gm, player):
    table.daemon.load(13, 13)
    for count in 1, 2:
        player.click_score("brand", "str")
        expect(gm.light.locator(".rw-count")).to_have_text(str(count))
    gm.menu(gm.cards.first, "Make Private")
    gm.menu(gm.card, "Delete")
    for count in 1, 0:
        press(opened(gm.open_desk().locator(".rw-card").last), "Partial success")
        expect(gm.desk.locator(".rw-card")).to_have_count(count)
    until(lambda: "partial_success" in table.messages()[0]["flags"]["rollwarden"]["table"])
    assert [message["whisper"] for message in table.messages()] == [["gm", "assistant", "player1"]]
    expect(player.cards).to_have_count(1)


def test_a_click_brings_back_the_deleted_card_that_it_answers(table, gm, player):
    gm.call("Actor.brand", test="check", key="str", note="The door")
    gm.call("Actor.mira", test="check", key="str")
    gm.menu(gm.cards.first, "Delete")
    player.click_score("brand", "str")
    expect(player.card).to_contain_text("The door")
    assert (len(player.witness("hooks")), len(player.witness("animations"))) == (1, 1)


def test_a_player_who_drops_is_shown_offline_and_finds_no_stale_prompt(table, gm, friend):
    gm.call("Actor.mira", "Actor.wren", test="check", key="dex")
    friend.page.close()
    expect_results(gm.card, "Offline", "Offline")
    table.daemon.load(2)
    with gm.posting():
        press(row(gm.card, "Mira"), "Roll")
    press(opened(gm.card, "Wren"), "Skip")
    returned = table.join("player2")
    expect_results(returned.card, "Success", "Skipped")
    expect(returned.page.locator(".rw-control, .rw-light button")).to_have_count(0)


@pytest.mark.parametrize("quirk", ["hides NPC dice", "broken 3D dice"])
def test_dice_that_dice_so_nice_does_not_show_are_heard(lay_table, quirk):
    table = lay_table(quirks=[quirk])
    gm = table.join("gm")
    gm.call("Scene.cave.Token.goblin1.Actor.goblin", test="save", key="death", against="plain", roll=True)
    gm.page.wait_for_function("witness.sounds.length === 1")
    assert gm.witness("animations") == []
