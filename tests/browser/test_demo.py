import itertools
import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.table import Seat, press
from tests.harness import ENVIRONMENT, ROOT


def test_the_practice_table_offers_both_games_already_paired(browser):
    command, env = [sys.executable, "-m", "tests.foundry.demo"], ENVIRONMENT | {"BROWSER": "true"}
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True) as demo:
        try:
            printed = "".join(itertools.takewhile(lambda line: "Ctrl+C" not in line, demo.stdout))
            tables = re.findall(r"GM +(http\S+)", printed)
            for url, way in zip(tables, ["Roll now", "Roll now: easy"], strict=True):
                with browser.new_page(viewport={"width": 1500, "height": 900}) as page:
                    gm = Seat(page, "gm", paired=True)
                    page.goto(url)
                    gm.wait_until_ready()
                    expect(page.locator("#banner")).to_contain_text("This is not Foundry")
                    gm.tool("call for a roll")
                    press(gm.dialog, "Strength")
                    press(gm.dialog, way)
                    expect(gm.card.locator(".rw-die").first).to_be_visible()
        finally:
            demo.terminate()
    assert demo.returncode == 0
