"""`make screenshots`: the manual's pictures, from the stand-in. Given a folder, it adds whole pages in both themes."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.table import Table, launch, press, result, row
from tests.foundry.worlds import map_worldbuilding, ose_world, percentile_world
from tests.harness import ROOT, Daemon

IMAGES = ROOT / "docs" / "images"
WHOLE_PAGES = Path(sys.argv[1]) if sys.argv[1:] else None


def shoot(name, place, *, manual=True):
    page = place.page
    page.evaluate("document.getElementById('notifications').replaceChildren()")
    page.mouse.move(0, 0)
    for scheme in "dark", "light":
        page.emulate_media(color_scheme=scheme)
        if WHOLE_PAGES:
            page.screenshot(path=WHOLE_PAGES / f"{name}-{scheme}.png")
    if manual:
        place.screenshot(path=IMAGES / f"{name}.png")


def ose(table):
    gm, player, friend = map(table.join, ["gm", "player1", "player2"])
    table.daemon.load(19, 13)
    friend.click_score("mira", "dex")
    press(friend.card, "Ask for a cost")
    friend.answer_dialog("Ask", text="I owe the ferryman a favour")
    press(gm.card, "Approve")
    player.click_score("brand", "str")
    expect(gm.open_desk()).to_contain_text("Missed by 1")
    shoot("desk", gm.desk)
    press(gm.desk, "It makes noise")
    expect(player.card).to_contain_text("offers")
    shoot("card", player.card)

    player.click_score("osric", "str", modifiers=["Shift"])
    shoot("plan", player.page.locator(".dialog"), manual=False)
    player.answer_dialog("Ask", text="A bench as a ram", bonus="2")
    press(friend.card, "Help")
    friend.answer_dialog("Offer help", text="I take the other end")
    expect(gm.card).to_contain_text("other end")
    shoot("help", gm.card)
    press(gm.desk, "Close window")

    gm.select("Brand", "Mira", "Dunna", "Ogre")
    gm.tool("call for a roll")
    press(gm.dialog, "Breath")
    gm.dialog.get_by_label("Damage", exact=True).fill("4d6")
    expect(gm.dialog).to_contain_text("Odds")
    shoot("call", gm.dialog)
    table.daemon.load(15, 6, 14, 9, 3, 2, 5, 3)
    press(gm.dialog, "Call")
    press(gm.card, "Roll the rest")
    expect(result(gm.card, "Ogre")).to_contain_text("Failure")
    shoot("breath", gm.card)

    table.daemon.load(12, 9)
    gm.select("Mira", "Dunna")
    gm.tool("call for a roll")
    press(gm.dialog, "Opposed")
    press(gm.dialog, "Strength")
    row(gm.dialog, "Ogre").get_by_label("Number for Strength").fill("18")
    expect(gm.dialog).to_contain_text("Odds to win")
    shoot("opposed-call", gm.dialog, manual=False)
    press(gm.dialog, "Call")
    press(player.card, "Roll")
    expect(player.card).to_contain_text("wins")
    shoot("opposed", player.card, manual=False)

    for _ in range(110):
        gm.call("Actor.brand", test="check", key="con", roll=True)
    press(gm.open_desk(), "Dice")
    expect(gm.desk).to_contain_text("Not cursed")
    shoot("dice", gm.desk)
    press(gm.desk, "History")
    expect(gm.desk.locator("article")).to_have_count(20)
    shoot("history", gm.desk, manual=False)
    press(gm.desk, "Close window")
    press(gm.open_connection(), "Run the self-test")
    expect(gm.connection).to_contain_text("One id")
    shoot("connection", gm.connection, manual=False)
    table.daemon.kill()
    expect(gm.connection).to_contain_text("likely causes")
    shoot("pairing", gm.connection, manual=False)
    table.daemon.start()


def percentile(table):
    gm, player = map(table.join, ["gm", "player1"])
    gm.tool("call for a roll")
    press(gm.dialog, "Agility")
    press(gm.dialog, "Acrobatics")
    expect(gm.dialog).to_contain_text("or Acrobatics")
    shoot("percentile", gm.dialog)
    press(gm.dialog, "Call: standard")
    press(player.sheet("Actor.ines"), "Roll")
    expect(player.card).to_contain_text("instead")
    shoot("roller", player.card, manual=False)
    press(gm.page, "Configure Settings")
    press(gm.page, "Attributes and skills")
    shoot("mapping", gm.page.locator("#rollwarden-mapping table"), manual=False)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Daemon(Path(folder))) as daemon,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        with closing(Table(browser, daemon, ose_world())) as table:
            ose(table)
        with closing(Table(browser, daemon, map_worldbuilding(percentile_world()), "percentile")) as table:
            percentile(table)
