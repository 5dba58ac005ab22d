"""Firefox as it is installed, driven through Mozilla's own Marionette. Playwright can drive only its own build."""

import json
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from marionette_driver.errors import ElementNotInteractableException, StaleElementException
from marionette_driver.marionette import Marionette

from tests.harness import ENVIRONMENT, free_port, until

PREFERENCES = {
    "network.websocket.delay-failed-reconnects": True,
    # Whatever Firefox wants from the internet goes to a closed port. It never sends loopback traffic to a proxy.
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": 9,
    "network.proxy.socks5_remote_dns": True,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.dns.disabled": True,
}


@contextmanager
def firefox():
    program, port = shutil.which("firefox-esr") or shutil.which("firefox"), free_port()
    with tempfile.TemporaryDirectory() as profile:
        lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
        Path(profile, "user.js").write_text("\n".join([*lines, f'user_pref("marionette.port", {port});']))
        command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=ENVIRONMENT | {"HOME": profile}, **quiet) as process:
            try:
                driver = Marionette(port=port)
                driver.raise_for_port(timeout=60)
                driver.start_session()
                yield driver
                driver.client.close()
            finally:
                process.terminate()


class Window:
    def __init__(self, driver, address):
        self.driver, self.handle = driver, driver.open("window")["handle"]
        driver.switch_to_window(self.handle)
        driver.set_window_rect(width=1366, height=768)
        driver.navigate(address)

    def run(self, script):
        self.driver.switch_to_window(self.handle)
        return self.driver.execute_script(f"return {script}", sandbox=None)

    def text(self, selector):
        return self.run(f"[...document.querySelectorAll({json.dumps(selector)})].map(one => one.textContent).join()")

    def expect(self, selector, text):
        until(lambda: text in self.text(selector), f"{text!r} in {selector}")

    def click(self, selector, text=""):
        def clicked():
            self.driver.switch_to_window(self.handle)
            with suppress(StaleElementException, ElementNotInteractableException):
                for element in self.driver.find_elements("css selector", selector):
                    if text in element.text and not element.get_attribute("aria-disabled"):
                        return element.click() is None
            return False

        until(clicked, f"{text!r} in {selector}")


def table_in(driver, foundry):
    """The GM's window, once it is connected, and the first player's seat."""
    gm = Window(driver, f"{foundry.origin}/?user=gm")
    gm.expect(".rw-light", "connected")
    link = until(lambda: gm.run("game.modules.get('rollwarden').api.seat('player1')"))
    seat = Window(driver, link)
    seat.expect("h1", "Brand")
    return gm, seat
