"""`make screenshots`: the manual's pictures, from the stand-in. Given a folder, it adds whole pages in both themes."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.table import Table, launch
from tests.browser.tour import tour
from tests.harness import ROOT, Daemon

IN_THE_MANUAL = ("desk", "help", "call", "breath", "dice", "percentile", "question")
IN_THE_MANUAL += ("seat-now", "seat-roll", "seat-desk", "take-back", "costs", "adopted")
WHOLE_PAGES = Path(sys.argv[1]) if sys.argv[1:] else None


def shoot(name, place):
    page = place.page
    page.evaluate("document.getElementById('notifications')?.replaceChildren()")
    page.mouse.move(0, 0)
    for scheme in "dark", "light":
        page.emulate_media(color_scheme=scheme)
        if not name.startswith("seat-"):
            expect(page.locator("body")).to_have_class(f"theme-{scheme}")
        if WHOLE_PAGES:
            page.screenshot(path=WHOLE_PAGES / f"{name}-{scheme}.png", animations="disabled", scale="css")
    if name in IN_THE_MANUAL:
        place.screenshot(path=ROOT / "docs" / "images" / f"{name}.png", animations="disabled", scale="css")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Daemon(Path(folder))) as daemon,
        sync_playwright() as playwright,
        launch(playwright) as browser,
    ):
        for name, place in tour(lambda *world: closing(Table(browser, daemon, *world))):
            shoot(name, place)
