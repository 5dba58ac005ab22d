"""Part of `make bench`: a GM's browser comes back to 2,000 cards that it has yet to post."""

import time
from contextlib import closing

from tests.bench.table import laid_table

CARDS = 2000

if __name__ == "__main__":
    with laid_table() as table:
        with closing(table.daemon.bridge(acknowledge=False)) as script:
            for _ in range(CARDS):
                script.open()
        page = table.browser.new_page()
        began = time.perf_counter()
        page.goto(f"{table.foundry.origin}/?user=gm")
        while len(table.messages()) < CARDS:
            page.wait_for_timeout(100)
        print(f"Catching up on {CARDS:,} cards takes {time.perf_counter() - began:.1f} s.\n")
