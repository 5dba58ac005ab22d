import itertools
import re
import shlex
import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.table import press
from tests.harness import ENVIRONMENT, ROOT


def test_the_practice_table_seats_a_gm_beside_a_player_and_its_pairing_command_works(browser):
    command, env = [sys.executable, "-m", "tests.foundry.demo"], ENVIRONMENT | {"BROWSER": "true"}
    options = {"viewport": {"width": 1440, "height": 900}, "permissions": ["clipboard-read", "clipboard-write"]}
    with subprocess.Popen(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, text=True) as demo:
        try:
            printed = "".join(itertools.takewhile(lambda line: "Ctrl+C" not in line, demo.stdout))
            assert len(re.findall(r"\?user=", printed)) == 9
            with browser.new_page(**options) as page:
                gm, player, phone = (page.frame_locator(f"iframe >> nth={frame}") for frame in range(3))
                for address in reversed(re.findall(r"Side by side +(\S+)", printed)):
                    page.goto(address)
                    expect(page.locator("h1").first).to_contain_text("This is not Foundry")
                    expect(page.locator("li:visible")).to_have_count(8)
                    player.locator(".token").first.dblclick()
                    expect(player.locator(".sheet")).to_be_visible()
                    if "attack in chat" in page.locator("li:visible").first.text_content():
                        press(gm, "Missed by 1 · Offer a cost")
                    if "percentile" not in page.locator("li:visible").nth(1).text_content():
                        expect(gm.locator("#chat [data-do=cost]").first).to_contain_text("→")  # it uses up gear
                    gm.locator("#chat [data-do=cost]").first.click()
                    press(phone, "Take the cost")
                    expect(player.locator(".rw-card")).to_contain_text("Success at a cost")
                with browser.new_page() as other:
                    for link, title in zip(re.findall(r"seat +(http\S+)", printed), ["Brand", "GM"], strict=False):
                        other.goto(link)
                        expect(other.locator("h1")).to_contain_text(title)
                player.locator(".sheet [data-score=dex] a").click()
                expect(player.locator(".rw-card").last).to_contain_text("Dexterity check")
                press(phone.locator("nav"), "Roll")
                phone.locator(".tile", has_text="Wisdom").click()
                press(phone.locator(".panel"), "Roll")
                expect(player.locator(".rw-card").last).to_contain_text("Wisdom check")
                player.locator("#mode").select_option(index=2)
                gm.get_by_role("button", name="call for a roll").click()
                press(gm, "Strength")
                expect(gm.locator("#rollwarden-call")).to_be_in_viewport(ratio=1)
                press(gm, "Roll now")
                expect(player.locator(".rw-die")).to_have_count(14)

                gm.locator(".rw-light button").click()
                press(gm, "Connection")
                gm.get_by_text("Pair again").click()
                press(gm, "Copy")
                expect(gm.locator("#notifications")).to_contain_text("Copied")
                copied = page.evaluate("navigator.clipboard.readText()")
                gm.get_by_label("Code").fill(subprocess.check_output(shlex.split(copied), env=env, text=True))
                press(gm, "Pair")
                data_dir = shlex.split(copied)[-1]
                listing = [shlex.split(copied)[0], "browsers", "--data-dir", data_dir]
                expect(gm.get_by_role("status")).to_have_text("Connected.")
                assert "Gamemaster" in subprocess.check_output(listing, env=env, text=True)
        finally:
            demo.terminate()
    assert demo.returncode == 0
