"""The Referee's record: history and the dice, which stay current while they are open."""

import datetime

from playwright.sync_api import expect

from tests.browser.table import opened, press
from tests.harness import BRAND, MIRA, check


def test_history_pages_by_character_and_date_and_puts_a_card_back_as_old_news(table, gm, player):
    table.daemon.load(19, *[1] * 25)
    player.click_score("brand", "str")
    press(player.card, "Ask for a cost…")
    player.answer("Ask", cost__text="A tooth")
    press(gm.card, "Grant it at that cost")
    expect(player.card).to_contain_text("The cost:")
    gm.menu(gm.card, "Delete")
    player.reload()
    history, script = gm.open_desk("history"), table.daemon.bridge()
    for _ in range(25):
        script.open(check(actor=MIRA))
    calls = history.locator(".rw-card")
    expect(player.cards).to_have_count(25)
    expect(calls).to_have_count(20)
    press(history, "Older")
    expect(calls).to_have_count(6)
    expect(history.get_by_role("button", name="Older")).to_be_disabled()
    history.get_by_label("Character").select_option(label="Brand")
    expect(calls).to_have_count(1)
    story = [
        "Rolled, on the word of Player 1",
        "Player 1 asked to succeed for: A tooth",
        "Gamemaster ruled: Success at a cost: A tooth",
    ]
    expect(opened(calls).locator(".rw-story li")).to_have_text(story)
    press(calls, "Put the card back")
    expect(player.card).to_contain_text("A tooth")
    assert len(player.witness("hooks")) == len(player.witness("animations")) == 25
    history.get_by_label("On or before").fill(str(datetime.date.today() - datetime.timedelta(days=2)))
    expect(history).to_contain_text("No calls were found.")


def test_the_gm_sees_all_the_dice_and_posts_only_what_is_shown_for_the_table(table, gm, player):
    dice, script = gm.open_desk("dice"), table.daemon.bridge()
    table.daemon.load(*[20] * 40, 1, 1, 1)
    for _ in range(4):
        script.open(*[check(10)] * 10, visibility="blind")
    script.open(*[check(10, BRAND)] * 3)
    brand = dice.get_by_role("group", name="Brand, d20")
    expect(brand).to_contain_text("Rolls: 43. Successes: 3, where the odds expected 21.5. Unluckier than chance")
    expect(brand.get_by_role("button")).to_have_count(0)
    press(dice, "What the table may see")
    expect(brand).to_contain_text("Rolls: 3.")
    press(brand, "Post to chat")
    expect(player.page.locator("#chat .rw-luck")).to_have_text(brand.locator(".rw-luck").text_content())
