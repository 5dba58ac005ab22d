"""The Referee's record: costs owed, history, the recap and the dice."""

import datetime

from playwright.sync_api import expect

from tests.browser.table import press, result
from tests.harness import BRAND, MIRA, check


def bargain(table, gm, player, cost):
    table.daemon.load(19)
    player.click_score("brand", "str")
    press(player.card, "Ask for a cost")
    player.answer_dialog("Ask", text=cost)
    press(gm.card, "Approve")
    expect(result(player.card)).to_have_text("✓Success at a cost")


def test_scene_13_the_costs_still_owed_and_a_recap(table, gm, player):
    bargain(table, gm, player, "I owe the ferryman")
    table.daemon.load(2, 3, 4)
    gm.call("Actor.mira", test="check", key="wis", visibility="blind", roll=True)
    gm.call("Actor.wren", test="check", key="wis", visibility="private", roll=True)
    gm.call("Actor.ogre", test="save", key="wands", roll=True)
    expect(gm.open_desk().get_by_role("region", name="Brand")).to_contain_text("I owe the ferryman")
    gm.select()
    press(gm.desk, "Recap")
    expect(gm.page.locator(".journal")).to_be_visible()
    assert gm.clicks == 1
    player.page.get_by_role("button", name="Recap,").click()
    recap = player.page.locator(".journal")
    expect(recap.locator("li")).to_have_text(["Brand: I owe the ferryman (still owed)"])
    expect(recap.locator("tbody tr")).to_have_text(["BrandStrength check19Success at a cost", "OgreWands save4Failure"])


def test_the_recap_lists_the_ticks_earned(roofs):
    gm = roofs.join("gm")
    roofs.daemon.load(5)
    gm.page.evaluate("game.modules.get('rollwarden').api.roll(game.actors.get('ines'), 'skill', 'acrobatics')")
    gm.tool("recap")
    expect(gm.page.locator(".journal")).to_contain_text("Ticks earnedInes: Acrobatics")


def test_a_cost_stays_owed_until_it_is_paid_and_a_player_sees_their_own(table, gm, player, friend):
    bargain(table, gm, player, "The guards heard me")
    expect(player.light).to_have_text("Costs owed1")
    expect(friend.light).to_have_count(0)
    gm.page.evaluate("game.messages.contents[0].delete().then(() => {})")
    table.daemon.kill()
    table.daemon.start()
    for seat in gm, player:
        seat.reload()
    player.light.click()
    expect(player.page.locator("#rollwarden-debts li")).to_have_text(["The guards heard me"])
    press(gm.open_desk().get_by_role("region", name="Brand"), "Paid")
    expect(gm.desk).to_contain_text("Nothing is owed.")
    expect(player.light).to_have_count(0)


def test_history_pages_by_character_and_date_and_puts_a_card_back(table, gm, player):
    bargain(table, gm, player, "A tooth")
    script = table.daemon.bridge()
    table.daemon.load(*[1] * 25)
    for _ in range(25):
        script.open(check(actor=MIRA))
    expect(gm.cards).to_have_count(26)
    gm.page.evaluate("game.messages.contents[0].delete().then(() => {})")

    press(gm.open_desk(), "History")
    calls = gm.desk.locator("article")
    expect(calls).to_have_count(20)
    press(gm.desk, "Older")
    expect(calls).to_have_count(6)
    expect(gm.desk.get_by_role("button", name="Older")).to_be_disabled()
    gm.desk.get_by_label("Character").select_option("Brand")
    expect(calls).to_have_count(1)
    expect(calls.locator(".rw-log li")).to_have_text(
        [
            "Rolled, on the word of Player 1",
            "Player 1 asked to succeed for: A tooth",
            "Gamemaster ruled: Success at a cost: A tooth",
        ]
    )
    press(calls, "Put the card back")
    expect(player.card).to_contain_text("Cost: A tooth")
    gm.desk.get_by_label("On or before").fill(str(datetime.date.today() - datetime.timedelta(days=2)))
    expect(gm.desk).to_contain_text("No calls were found.")


def test_the_gm_sees_all_the_dice_and_posts_only_the_public_ones(table, gm, player):
    script = table.daemon.bridge()
    table.daemon.load(*[20] * 40, 1, 1, 1)
    for _ in range(4):
        script.open(*[check(10)] * 10, visibility="blind")
    script.open(*[check(10, BRAND)] * 3)
    press(gm.open_desk(), "Dice")
    brand = gm.desk.locator("article", has_text="Brand, d20")
    expect(brand).to_contain_text(
        "Rolls: 43. Successes: 3, where the odds expected 21.5.Unluckier than chance explains"
    )
    assert "20: 40 times" in brand.get_by_role("img").get_attribute("aria-label")
    press(brand, "Post to chat")
    expect(player.page.locator(".rw-luck")).to_contain_text(
        "Rolls: 3. Successes: 3, where the odds expected 1.5.Too few rolls"
    )
