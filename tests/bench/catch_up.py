"""Part of `make bench`: a GM's browser comes back to 2,000 cards that it has yet to post."""

import tempfile
import time
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.table import Table, launch
from tests.foundry.worlds import ose_world
from tests.harness import PROGRAM, Daemon

CARDS = 2000

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Daemon(Path(folder), program=PROGRAM)) as daemon,
        sync_playwright() as playwright,
        launch(playwright) as browser,
        closing(Table(browser, daemon, ose_world())) as table,
    ):
        with closing(daemon.bridge(acknowledge=False)) as script:
            for _ in range(CARDS):
                script.open()
        page = browser.new_page()
        began = time.perf_counter()
        page.goto(f"{table.foundry.origin}/?user=gm")
        while len(table.messages()) < CARDS:
            page.wait_for_timeout(100)
        print(f"Catching up on {CARDS:,} cards takes {time.perf_counter() - began:.1f} s.\n")
