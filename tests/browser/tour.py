"""Every screen in turn, for the manual's pictures and for the accessibility test."""

from playwright.sync_api import expect

from tests.browser.phone import tap
from tests.browser.table import offer_a_cost, opened, press, row
from tests.foundry.worlds import GOBLINS, PARTY, d20_world, map_worldbuilding, ose_world, percentile_world

LONG = "Sir Aldebrand Featherstonehaugh-Cholmondeley the Younger"


def tour(lay_table):
    """Gives each screen's name and its element."""
    with lay_table(ose_world()) as table:
        tabs = [table.join(user) for user in ("gm", "player1", "player2")]
        for scene in bargains, groups, long_names, other_rolls, record:
            yield from scene(table, *tabs)
    with lay_table(ose_world() | {"id": "tower"}) as table:
        yield from seats(table, table.join("gm"))
    with lay_table(map_worldbuilding(percentile_world()), "percentile") as table:
        yield from percentile(table.join("gm"), table.join("player1"))
    with lay_table(d20_world(), "bargains") as table:
        yield from the_systems_roll(table.join("gm"), table.join("player1"))


def the_systems_roll(gm, player):
    player.page.evaluate(
        "void game.user.character.rollTest({ name: 'Longsword attack', kind: 'attack', target: 15, die: 10, bonus: 4 })"
    )
    expect(gm.page.locator(".rw-near-miss")).to_be_visible()
    yield "near-miss", gm.page.locator("#chat > li")
    press(gm.page, "Missed by 1 · Offer a cost")
    expect(gm.page.locator("#chat [data-do=cost]")).to_have_count(5)
    yield "adopted", gm.page.locator("#chat > li")
    offer_a_cost(gm.page)
    expect(player.card).to_contain_text("at a cost")
    yield "adopted-offer", player.card
    gm.open_desk().get_by_text("Offer a cost…").click()
    yield "bargains-desk", gm.desk
    press(gm.desk, "Close window")
    gm.tool("call for a roll")
    press(gm.caller, "A chance")
    expect(gm.caller.get_by_label("Dice")).to_be_visible()
    yield "bargains-call", gm.caller


def message(card):
    return card.locator("xpath=ancestor::li")


def bargains(table, gm, player, friend):
    table.daemon.load(19, 13)
    friend.click_score("mira", "dex")
    press(friend.card, "Ask for a cost…")
    friend.answer("Ask", cost__text="I owe the ferryman a favour")
    press(gm.card, "Grant it at that cost")
    player.click_score("brand", "str")
    expect(gm.card).to_contain_text("by 1")
    yield "costs", message(gm.card)
    gm.page.evaluate("game.modules.get('rollwarden').api.clock('Alarm', 4)")
    gm.call("Actor.wren", "Actor.alf", test="save", key="paralysis", note="Hold Person")
    expect(gm.open_desk()).to_contain_text("by 1")
    yield "desk", gm.desk
    offer_a_cost(gm.desk)
    expect(player.cards.nth(1)).to_contain_text("at a cost")
    yield "card", message(player.cards.nth(1))
    press(gm.desk, "Close window")
    press(opened(gm.cards.first), "The die…")
    expect(gm.cards.first).to_contain_text("Reroll")
    yield "take-back", message(gm.cards.first)
    gm.open_desk()
    player.light.click()
    expect(player.page.locator("#rollwarden-mine .rw-card")).to_have_count(2)
    yield "mine", player.page.locator("#rollwarden-mine")
    player.page.keyboard.press("Escape")

    player.click_score("osric", "str", modifiers=["Shift"])
    yield "plan", player.asking
    player.answer("Ask", plan__text="A bench as a ram", plan__bonus="2")
    press(friend.card, "Help…")
    friend.answer("Offer help", text="I take the other end")
    expect(gm.card).to_contain_text("other end")
    press(gm.desk, "Close window")
    yield "help", message(gm.card)


def groups(table, gm, player, friend):
    gm.select(*PARTY)
    gm.tool("call for a roll")
    press(gm.caller, "Breath")
    gm.caller.get_by_label("What it is for").fill("Dragon breath")
    gm.caller.get_by_label("Damage", exact=True).fill("4d6")
    press(gm.caller, "plain")
    expect(gm.caller.get_by_role("button", name="plain")).to_have_attribute("aria-pressed", "true")
    yield "call", gm.caller
    table.daemon.load(15, 6, 17, 19, 4, 9, 20, 2, 11, 15, 7, 3, 2, 5, 3)
    press(gm.caller, "Call")
    expect(player.card).to_contain_text("11 waiting")
    yield "called", player.card
    press(gm.card, "Roll the rest")
    expect(gm.card).to_contain_text("5 of 11 passed")
    yield "breath", message(gm.card)
    press(gm.card, "Apply damage")
    expect(opened(gm.card, "Mira")).to_contain_text("Applied")
    yield "open-row", gm.card


def long_names(table, gm, player, friend):
    gm.update("Actor.osric", {"name": LONG})
    table.daemon.load(12, 9)
    gm.select("Osric", "Ogre")
    gm.tool("call for a roll")
    gm.caller.get_by_label("Opposed").check()
    press(gm.caller, "Strength")
    row(gm.caller, "Ogre").get_by_label("Number").fill("18")
    gm.caller.get_by_label("What it is for").fill("Arm-wrestling for the last keg in the cellar of the Drowned Rat")
    expect(gm.caller).to_contain_text("to win")
    yield "contest-call", gm.caller
    press(gm.caller, "Call")
    press(player.card, "Roll")
    expect(player.card).to_contain_text("wins")
    yield "contest", player.card
    gm.call("Actor.osric", *GOBLINS, test="save", key="wands", damage="3", visibility="blind", roll=True)
    gm.call("Actor.osric", test="check", key="dex", roll=True)
    yield "long", gm.card


def other_rolls(table, gm, player, friend):
    table.daemon.load(6, 5, 1, 2, 4, 4, 1, 31, 2, 19)
    gm.call(*GOBLINS, test="roll", key="morale", roll=True)
    gm.call(test="roll", key="wandering", roll=True)
    friend.sheet("Actor.mira").get_by_title("Use Open locks").click()
    expect(gm.card).to_contain_text("Open locks")
    yield "other-rolls", gm.card
    gm.call("Actor.brand", "Actor.mira", test="save", key="paralysis", condition="paralysis", damage=2, roll=True)
    gm.tool("call for a roll")
    press(gm.caller, "A chance")
    expect(gm.caller.get_by_label("Dice")).to_be_visible()
    yield "chance", gm.caller
    press(gm.caller, "Close window")
    gm.call(*GOBLINS, "Actor.brand", "Actor.mira", test="roll", key="surprise", roll=True)
    yield "surprise", gm.card
    gm.call(*GOBLINS, test="roll", key="reaction", roll=True)
    yield "reaction", gm.card


def record(table, gm, player, friend):
    for _ in range(11):
        gm.call(*[f"Actor.{name.lower()}" for name in PARTY], test="check", key="con", roll=True)
    expect(gm.open_desk("dice")).to_contain_text("The whole table")
    yield "dice", gm.desk
    expect(gm.open_desk("history").locator(".rw-card")).not_to_have_count(0)
    yield "history", gm.desk
    expect(gm.open_desk("owed")).to_contain_text("ferryman")
    yield "owed", gm.desk
    press(gm.desk, "Recap")
    expect(gm.recap).to_contain_text("ferryman")
    yield "recap", gm.recap
    press(gm.recap, "Close window")
    press(opened(gm.card, "Brand"), "Add a bonus…")
    yield "bonus", gm.asking
    gm.answer("Judge the die again", modifiers__0__bonus="1", modifiers__0__label="Ring", remember="Every check")
    expect(gm.open_desk("bonuses")).to_contain_text("Ring")
    yield "bonuses", gm.desk
    press(gm.desk, "Connection")
    press(gm.connection, "Run the self-test")
    expect(gm.connection).to_contain_text("One id")
    yield "connection", gm.connection
    table.daemon.kill()
    expect(gm.connection).to_contain_text("likely causes")
    gm.connection.get_by_text("Pair again").click()
    yield "pairing", gm.connection
    table.daemon.start()
    gm.wait_until_connected()
    gm.page.evaluate("game.settings.set('rollwarden', 'stamp', {}).then(() => {})")
    gm.page.reload()
    expect(gm.light).to_contain_text("which campaign")
    gm.light.click()
    yield "question", gm.connection
    press(gm.connection, "This is a copy")
    gm.connection.get_by_text("Is this the wrong campaign?").click()
    expect(gm.card).to_contain_text("frozen")
    yield "answered", gm.connection
    yield "frozen", gm.card
    (book := table.daemon.data / "rulebooks" / "ose-house.toml").write_text("checks.cost = true")
    expect(gm.light).to_contain_text("stopped")
    yield "stopped", gm.page.locator(".rw-light")
    book.unlink()


def percentile(gm, player):
    gm.tool("call for a roll")
    press(gm.caller, "Agility")
    gm.caller.get_by_role("checkbox", name="Acrobatics").check()
    expect(gm.caller.get_by_label("Bonus to the skill")).to_be_visible()
    yield "percentile", gm.caller
    press(gm.caller.get_by_role("group", name="standard"), "Call")
    press(player.sheet("Actor.ines"), "Roll")
    expect(player.card).to_contain_text("instead")
    yield "instead", player.card
    yield "roller", player.page.locator("#rollwarden-roller")
    press(gm.page, "Configure Settings")
    press(gm.page, "Attributes and skills")
    expect(gm.page.locator("#rollwarden-mapping")).to_contain_text("system.health")
    yield "mapping", gm.page.locator("#rollwarden-mapping")


def seats(table, gm):
    press(gm.open_connection(), "Players may enter their own real dice")
    press(gm.connection, "Close window")
    press(gm.open_desk("seats").get_by_role("group", name="Player 1"), "Show a code")
    expect(gm.desk.locator(".rw-qr")).to_be_visible()
    yield "seats", gm.desk
    player = table.phone(gm.desk.locator("code").last.text_content()).seated()
    desk, whole = table.seat(gm, "gm"), player.page.locator("body")
    table.daemon.load(4, 13)
    table.seat(gm, "player2").roll("Open locks")
    expect(player.card).to_contain_text("Open locks")
    expect(player.pick("Strength")).to_contain_text("12 or under")
    yield "seat-roll", whole
    tap(player.panel, "Roll")
    expect(desk.card).to_contain_text("by 1")
    yield "seat-desk", desk.page.locator("body")
    desk.card.locator("[data-do=cost]").first.tap()
    gm.call("Actor.brand", test="save", key="breath", against="plain", note="Dragon breath")
    expect(player.tab("Now").locator(".wanted")).to_have_count(2)
    yield "seat-now", whole
    tap(player.main, "Real die…")
    yield "seat-form", whole
    desk.pick("Breath").get_by_role("button", name="Everyone").tap()
    desk.panel.get_by_label("Damage", exact=True).fill("2d6")
    yield "seat-call", desk.page.locator("body")
    tap(desk.panel, "Call")
    tap(desk.panel, "plain")
    gm.page.close()
    tap(player.panel, "Close")
    player.main.get_by_role("button", name="Roll all of mine").scroll_into_view_if_needed()
    expect(player.light).to_contain_text("sheet as of")
    yield "seat-group", whole
    desk.tab("Now").locator(".opener").first.tap()
    tap(desk.panel, "Rule…")
    expect(desk.panel).to_contain_text("Partial failure")
    yield "seat-row", desk.page.locator("body")
    tap(desk.tab("Owed"), "Note a debt…")
    desk.panel.get_by_label("A cost in your own words").fill("Ten crowns to the ferryman")
    tap(desk.panel, "Note it")
    expect(desk.main).to_contain_text("ferryman")
    yield "seat-owed", desk.page.locator("body")
    stranger = table.phone(player.page.url)
    expect(stranger.main).to_contain_text("Ask your GM")
    yield "seat-spent", stranger.page.locator("body")
