"""The second half of `make bench`: from a player's click to the card in that player's chat log, on the stand-in."""

import statistics
import tempfile
from contextlib import closing
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.table import Table, launch
from tests.foundry.worlds import ose_world
from tests.harness import PROGRAM, Daemon

CLICK = """async () => {
    await new Promise(resolve => setTimeout(resolve, 100));  // a player's pace, within the rate limit
    const began = performance.now();
    await new Promise(resolve => {
        new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(chat, { childList: true });
        document.querySelector('[data-score=str] a').click();
    });
    return performance.now() - began;
}"""

if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Daemon(Path(folder), program=PROGRAM)) as daemon,
        sync_playwright() as playwright,
        launch(playwright) as browser,
        closing(Table(browser, daemon, ose_world())) as table,
    ):
        _, player = table.join("gm"), table.join("player1")
        player.sheet("Actor.brand").wait_for()
        spans = [player.page.evaluate(CLICK) for _ in range(100)]
    print(f"Click to card: p50 {statistics.median(spans):.0f} ms, p95 {statistics.quantiles(spans, n=20)[-1]:.0f} ms")
