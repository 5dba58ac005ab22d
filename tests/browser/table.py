"""A table of real Chromium users on the stand-in, with the real daemon behind it."""

import os
import shutil

from playwright.sync_api import expect

from tests.foundry.demo import pair
from tests.foundry.server import StandIn

expect.set_options(timeout=20_000)

FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP *.test 127.0.0.1",
]


def launch(playwright):
    """The Chromium named by $CHROMIUM, the one on the PATH, or else Playwright's own."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, names)), None), args=FLAGS)


class Table:
    def __init__(self, browser, daemon, world, rulebook="ose-house", **options):
        self.browser, self.daemon = browser, daemon
        self.foundry = StandIn(world, **options)
        self.seats = []
        if rulebook:
            pair(self.foundry, daemon, rulebook)

    def join(self, user, *, beside=None, origin=None, connects=True, **options):
        """`beside` opens another tab in that seat's browser."""
        options = {"viewport": {"width": 1500, "height": 900}, **options}
        context = beside.page.context if beside else self.browser.new_context(**options)
        seat = Seat(context.new_page(), user, paired=connects and bool(self.foundry.client_settings))
        self.seats.append(seat)
        seat.page.goto(f"{origin or self.foundry.origin}/?user={user}")
        seat.wait_until_ready()
        return seat

    def stored(self, uuid):
        return self.foundry.documents[uuid]

    def hit_points(self, uuid):
        return self.stored(uuid)["system"]["hp"]["value"]

    def messages(self):
        return [source for uuid, source in list(self.foundry.documents.items()) if uuid.startswith("ChatMessage.")]

    def close(self):
        faults = [fault for seat in self.seats for fault in seat.faults()]
        for seat in self.seats:
            seat.page.context.close()
        self.foundry.stop()
        assert not faults


class Seat:
    def __init__(self, page, user, *, paired):
        self.page, self.user = page, user
        self.received, self._errors = [], []
        self._connects = paired and user in ("gm", "assistant")
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self._errors.append(error.stack))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.received.append(frame)))
        page.add_init_script("window.clicks = 0; addEventListener('pointerdown', () => clicks++, true)")
        self.cards = page.locator("#chat > li:has(.rw-message)")
        self.card = self.cards.last
        self.light = page.locator(".rw-light button")
        self.desk = page.locator("#rollwarden-desk")
        self.dialog = page.locator("#rollwarden-call")
        self.connection = page.locator("#rollwarden-connection")

    def faults(self):
        missing = [] if self.page.is_closed() else self.page.evaluate("window.witness?.missingWords ?? []")
        return self._errors + missing

    def wait_until_ready(self):
        self.page.wait_for_selector("body[data-ready]")
        if self._connects:
            self.wait_until_connected()

    def wait_until_connected(self):
        expect(self.light).to_have_attribute("data-connected", "")

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def witness(self, what):
        return self.page.evaluate(f"witness.{what}")

    def expect_notice(self, text):
        self.page.wait_for_function("text => witness.notices.some(notice => notice.includes(text))", arg=text)

    @property
    def clicks(self):
        """Real presses of the mouse since this was last read."""
        return self.page.evaluate("() => { const count = clicks; clicks = 0; return count; }")

    def sheet(self, uuid):
        """Open one sheet, and close the others."""
        self.page.evaluate(
            """uuid => {
                for (const close of document.querySelectorAll('.sheet [data-action=close]')) close.click();
                foundry.utils.fromUuidSync(uuid).sheet.render(true);
            }""",
            uuid,
        )
        return self.page.locator(".application.sheet")

    def click_score(self, actor, score, **options):
        self.sheet(f"Actor.{actor}").locator(f"[data-score={score}] a").click(**options)

    def click_save(self, uuid, save):
        self.sheet(uuid).locator(f"[data-save={save}] a").click()

    def select(self, *tokens):
        """Click counts start from having the tokens selected."""
        for name in tokens:
            press(self.page.locator("#board"), name)
        self.page.evaluate("clicks = 0")

    def set_mode(self, index):
        """0 public, 1 to the GM, 2 blind, 3 to oneself, under either generation's names."""
        self.page.locator("#mode").select_option(index=index)

    def tool(self, name):
        self.page.locator("#controls").get_by_role("button", name=name).click()

    def open_desk(self):
        self.light.click()
        return self.desk

    def open_connection(self):
        press(self.page, "Configure Settings")
        press(self.page.locator("#settings"), "Connection")
        return self.connection

    def pair(self, address, code):
        self.connection.get_by_label("Address").fill(address)
        self.connection.get_by_label("Code").fill(code.strip())
        press(self.connection, "Pair")

    def answer_dialog(self, send, **fields):
        dialog = self.page.locator(".application.dialog")
        for name, value in fields.items():
            field = dialog.locator(f"[name={name}]")
            field.select_option(label=value) if name in ("skill", "actor") else field.fill(value)
        press(dialog, send)

    def update(self, uuid, changes):
        self.page.evaluate("async ([u, c]) => { await foundry.utils.fromUuidSync(u).update(c); }", [uuid, changes])

    def call(self, *actors, **options):
        """Make a call through the macro API, and wait for its card."""
        call = self.page.evaluate(
            """([uuids, options]) => game.modules.get('rollwarden').api.call(
                { ...options, actors: uuids.map(uuid => foundry.utils.fromUuidSync(uuid)) })""",
            [actors, options],
        )
        assert call, self.witness("notices")
        self.page.locator(f'#chat [data-message-id="{call}"]').wait_for()
        return call


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def row(card, name):
    return card.get_by_role("listitem", name=name, exact=True)


def result(card, name=None):
    return (row(card, name) if name else card).locator(".rw-result")
