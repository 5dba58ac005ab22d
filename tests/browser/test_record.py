"""The GM's record: history and the dice, which stay current while they are open."""

import datetime

from playwright.sync_api import expect

from tests.browser.table import opened, press
from tests.foundry.worlds import GOBLINS
from tests.harness import BRAND, MIRA, check, until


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
    for number in range(1, 26):
        script.open(check(actor=MIRA), note=f"Door {number}")
    calls = history.locator(".rw-card")
    expect(calls.first).to_contain_text("Door 25")
    expect(player.cards).to_have_count(25)
    expect(calls).to_have_count(20)
    press(history, "Older")
    expect(calls).to_have_count(6)
    expect(history.get_by_role("button", name="Older")).to_be_disabled()
    history.get_by_label("Character").select_option(label="Brand")
    expect(calls).to_have_count(1)
    story = [
        "Player 1 rolled 19",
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


def test_history_finds_words_unlinked_tokens_and_a_renamed_character(gm):
    gm.call("Actor.brand", test="check", key="str", note="The portcullis", roll=True)
    for goblin in GOBLINS[:2]:
        gm.call(goblin, test="save", key="death", roll=True)
    gm.update("Actor.brand", {"name": "Aldous"})
    history = gm.open_desk("history")
    for text, count in ("PORTC", 1), ("gobl", 2), ("aldous", 1), ("", 3):
        history.get_by_role("searchbox").fill(text)
        expect(history.locator(".rw-card")).to_have_count(count)
    history.get_by_label("Character").select_option(label="Goblin")
    expect(history.locator(".rw-card")).to_have_count(2)


def test_the_recap_is_looked_over_and_writing_it_again_updates_the_same_entry(table, gm, player):
    def recaps():
        return [one for one in list(table.foundry.documents.values()) if one.get("name", "").startswith("Recap")]

    def written():
        return [note for note in notes for one in recaps() if note in str(one["pages"])]

    notes = ["The gate", "A misclick", "A spoiler", "The needle", "The well", "An aside"]
    for note in notes[:3]:
        gm.call("Actor.brand", test="check", key="str", note=note, roll=True)
    gm.menu(gm.cards.nth(1), "Delete")
    gm.call("Actor.brand", test="save", key="death", note=notes[3], visibility="blind", roll=True)
    gm.open_recap()
    expect(gm.recap.get_by_role("checkbox", name="A misclick")).not_to_be_checked()
    gm.recap.get_by_role("checkbox", name="A spoiler").uncheck()
    press(gm.recap, "Write to the journal")
    until(lambda: written() == ["The gate"])
    gm.call("Actor.brand", test="check", key="str", note=notes[4], roll=True)
    gm.call("Actor.brand", test="check", key="str", note=notes[5], roll=True)
    gm.menu(gm.card, "Make Private")
    press(opened(gm.cards.first), "Void")
    expect(player.cards.first).to_contain_text("Void")
    gm.write_recap()
    until(lambda: written() == ["The well"])

    gm.open_recap()
    gm.recap.get_by_label("The GM's version").check()
    with gm.page.expect_download() as download:
        press(gm.recap, "Save as a file")
    assert ("The needle" in download.value.path().read_text(), "The needle" in player.live) == (True, False)


def pages(table):
    entries = [one for one in list(table.foundry.documents.values()) if one.get("name", "").startswith("Recap")]
    return [page["text"]["content"] for entry in entries for page in entry.get("pages", ())]


def test_a_recap_is_not_written_during_an_outage_and_its_ticks_count_afterwards(table, gm):
    for note in "The gate", "A spoiler":
        gm.call("Actor.brand", test="check", key="str", note=note, roll=True)
    gm.open_recap()
    spoiler = gm.recap.get_by_role("checkbox", name="A spoiler")
    expect(spoiler).to_be_checked()
    table.daemon.kill()
    expect(gm.light).to_contain_text("offline")
    spoiler.uncheck()
    press(gm.recap, "Write to the journal")
    gm.expect_notice("Nothing was written")
    assert pages(table) == []
    table.daemon.start()
    gm.wait_until_connected()
    press(gm.recap, "Write to the journal")
    until(lambda: [("The gate" in page, "A spoiler" in page) for page in pages(table)] == [(True, False)])


def test_writing_a_recap_again_can_take_out_its_only_roll_and_tells_of_an_edited_page(table, gm):
    def write(*, wanted):
        gm.open_recap()
        gm.recap.get_by_role("checkbox", name="A spoiler").set_checked(wanted)
        press(gm.recap, "Write to the journal")
        until(lambda: pages(table) and ("A spoiler" in pages(table)[-1]) == wanted)
        gm.page.wait_for_function(
            "page => game.journal.find(one => one.getFlag('rollwarden', 'written') === page)", arg=pages(table)[-1]
        )

    gm.call("Actor.brand", test="check", key="str", note="A spoiler", roll=True)
    for wanted in True, False, True:
        write(wanted=wanted)
    assert (len(pages(table)), gm.witness("notices")) == (1, [])
    gm.page.evaluate("""async () => {
        const [page] = game.journal.find(one => one.name.startsWith("Recap")).pages.contents;
        await page.update({ text: { content: `${page.text.content}<p>And then it rained.</p>` } });
    }""")
    write(wanted=False)
    gm.expect_notice("A page that you have edited was left as it is")
