"""A table in Chromium, with the daemon as it is installed."""

import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.table import Table, launch
from tests.foundry.worlds import ose_world
from tests.harness import PROGRAM, Daemon

LATENCY = 0.040


@contextmanager
def laid_table(**options):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Daemon(Path(folder), program=PROGRAM)) as daemon,
        sync_playwright() as playwright,
        launch(playwright) as browser,
        closing(Table(browser, daemon, ose_world(), **options)) as table,
    ):
        yield table
