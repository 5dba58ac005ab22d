"""A table of real Chromium users on the stand-in, with the real daemon behind it."""

import json
import os
import re
import shutil
from contextlib import contextmanager, suppress

from playwright.sync_api import expect

from tests.browser.phone import SCREEN, Phone
from tests.foundry.demo import pair
from tests.foundry.server import StandIn
from tests.harness import until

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
        self.tabs = []
        if rulebook:
            pair(self.foundry, daemon, rulebook)

    def join(self, user, *, beside=None, origin=None, connects=True, language=None, **options):
        """`beside` opens another tab in that tab's browser."""
        options = {"viewport": {"width": 1366, "height": 768}, **options}
        context = beside.page.context if beside else self.browser.new_context(**options)
        tab = Tab(context.new_page(), user, paired=connects and bool(self.foundry.client_settings))
        self.tabs.append(tab)
        tab.page.goto(f"{origin or self.foundry.origin}/?user={user}" + (f"&lang={language}" if language else ""))
        tab.wait_until_ready()
        return tab

    def phone(self, link, **options):
        self.tabs.append(Phone(self.browser.new_context(**SCREEN, **options), link))
        return self.tabs[-1]

    def seat(self, gm, user, **options):
        return self.phone(gm.link_for(user), **options).seated()

    def stored(self, uuid):
        return self.foundry.documents[uuid]

    def hit_points(self, uuid):
        return self.stored(uuid)["system"]["hp"]["value"]

    def conditions(self, uuid):
        effects = [one for at, one in list(self.foundry.documents.items()) if at.startswith(f"{uuid}.ActiveEffect.")]
        return [status for effect in effects for status in effect["statuses"]]

    def messages(self):
        return [source for uuid, source in list(self.foundry.documents.items()) if uuid.startswith("ChatMessage.")]

    def close(self):
        faults = [fault for tab in self.tabs for fault in tab.faults()]
        for tab in self.tabs:
            tab.page.context.close()
        self.foundry.stop()
        assert not faults, set(faults)


class Tab:
    def __init__(self, page, user, *, paired):
        self.page, self.user = page, user
        self.received, self.sent, self._errors = [], [], []
        self._connects = paired and user in ("gm", "assistant")
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self._errors.append(error.stack))
        page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: self.received.append(frame)))
        page.on("websocket", lambda socket: socket.on("framesent", lambda frame: self.sent.append(frame)))
        page.add_init_script("window.clicks = 0; addEventListener('pointerdown', () => clicks++, true)")
        self.cards = page.locator("#chat .rw-card")
        self.card = self.cards.last
        self.light = page.locator(".rw-light button")
        self.desk = page.locator("#rollwarden-desk")
        self.caller = page.locator("#rollwarden-call")
        self.asking = page.locator(".rw-ask")
        self.recap = page.locator("#rollwarden-recap")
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
        self.page.wait_for_function("'paths' in game.settings.get('rollwarden', 'handout')")

    def reload(self):
        self.page.reload()
        self.wait_until_ready()

    def reload_offline(self):
        self.page.reload()
        self.page.wait_for_selector("body[data-ready]")

    def witness(self, what):
        return self.page.evaluate(f"witness.{what}")

    def expect_notice(self, text, **options):
        self.page.wait_for_function("text => witness.notices.some(one => one.includes(text))", arg=text, **options)

    def until(self, condition):
        """For a condition on this tab's frames, which are handed over only while Playwright waits."""
        return until(lambda: self.page.evaluate("true") and condition())

    def count_sent(self, text):
        self.page.evaluate("true")
        return sum(text in frame for frame in self.sent)

    @contextmanager
    def posting(self):
        """Then wait for this scribe to post. Foundry replaces the message, which would lose a click made just then."""

        def revisions(frames, kind):
            return [(one["call"], one["revision"]) for one in map(json.loads, frames) if one.get("type") == kind]

        def posted():
            cards = revisions(self.received[heard:], "card")
            return cards and cards[-1] in revisions(self.sent, "posted")

        heard = self.until(lambda: len(self.received))
        yield
        self.until(posted)

    @contextmanager
    def paused(self):
        """As a browser freezes a tab."""
        debugger = self.page.context.new_cdp_session(self.page)
        debugger.send("Debugger.enable")
        debugger.send("Debugger.pause")
        yield
        debugger.send("Debugger.disable")

    def expect_messages(self, count):
        """Those that it has been sent, whether or not it may see them."""
        self.page.wait_for_function("count => game.messages.contents.length === count", arg=count)

    def expect_bridge(self, *, connected):
        """Wait until this is the latest that any GM's browser has announced."""

        def latest():
            return [json.loads(frame)["payload"]["connected"] for frame in self.received if '"bridge"' in frame][-1:]

        self.until(lambda: latest() == [connected])

    @property
    def live(self):
        """All that has arrived since the first frame, which is the world, and holds the GM's journal as in Foundry."""
        return "".join(self.received[1:])

    def open_recap(self):
        """With the plain rolls in it."""
        self.tool("recap")
        self.recap.get_by_label("Plain rolls").check()

    def write_recap(self):
        self.open_recap()
        press(self.recap, "Write to the journal")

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

    def roll(self, uuid, name):
        """From the button in a sheet's header."""
        press(self.sheet(uuid), "Roll")
        press(self.page.locator("#rollwarden-roller").get_by_role("group", name=name, exact=True), "Roll")

    def select(self, *tokens):
        """Click counts start from having the tokens selected."""
        self.page.evaluate("canvas.tokens.releaseAll()")
        for name in tokens:
            self.token(name).click()
        self.page.evaluate("clicks = 0")

    def token(self, name):
        return self.page.locator(f"#board [data-id={name.lower()}]")

    def type(self, keys):
        for key in keys:
            self.page.keyboard.press("Tab") if key == "\t" else self.page.keyboard.type(key)

    def set_mode(self, index):
        """0 public, 1 to the GM, 2 blind, 3 to oneself, under either generation's names."""
        self.page.locator("#mode").select_option(index=index)

    def tool(self, name):
        self.page.locator("#controls").get_by_role("button", name=name).click()

    def open_desk(self, tab=None):
        self.light.click()
        if tab:
            self.desk.locator(f"button[data-tab={tab}]").click()
        return self.desk.locator(".tab.active")

    def menu(self, card, entry):
        """Use the right-click menu of a card's message."""
        card.locator(".rw-title").click(button="right")
        press(self.page.locator("#context-menu"), entry)

    def open_connection(self):
        press(self.page, "Configure Settings")
        press(self.page.locator("#settings"), "Connection")
        return self.connection

    def pair(self, address, code):
        self.connection.get_by_label("Address", exact=True).fill(address)
        self.connection.get_by_label("Code").fill(code.strip())
        press(self.connection, "Pair")

    def answer(self, send, **fields):
        """Fill in the window that a control has opened. `cost__text` stands for the field `cost.text`."""
        for name, value in fields.items():
            field = self.asking.locator(f'[name="{name.replace("__", ".")}"]')
            field.select_option(label=value) if field.get_attribute("data-kind") == "choice" else field.fill(value)
        press(self.asking, send)
        expect(self.asking).to_have_count(0)

    def update(self, uuid, changes):
        self.page.evaluate("async ([u, c]) => { await foundry.utils.fromUuidSync(u).update(c); }", [uuid, changes])

    def toggle(self, uuid, status):
        """As the token's own menu does."""
        self.page.evaluate("([u, id]) => foundry.utils.fromUuidSync(u).toggleStatusEffect(id, {})", [uuid, status])

    def say_which(self, answer):
        """Answer the light's question."""
        expect(self.light).to_contain_text("which campaign is this?")
        if not self.connection.is_visible():
            self.light.click()
        press(self.connection, answer)
        self.wait_until_connected()
        self.page.keyboard.press("Escape")

    def link_for(self, user):
        return self.page.evaluate("id => game.modules.get('rollwarden').api.seat(game.users.get(id))", user)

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


def without_ids(text):
    """They are random, and now and then spell a short word that a test is looking for."""
    return re.sub(r"(?<![0-9A-Za-z])[0-9A-Za-z]{16}(?![0-9A-Za-z])", "", text)


_DRAWERS = {
    "Rule…": ("Make it a success", "Make it a failure", "Partial failure", "Partial, with words…"),
    "Bonus…": ("Add a bonus…", "Change the number…", "Advantage…"),
    "The debt…": ("Mark as paid", "Call it in"),
    "The die…": ("Reroll", "Reroll at a cost…", "Enter a real die…", "Correct the real die…"),
}


def button_in(place, name):
    """If it is in a drawer of an opened row, that is opened first."""
    button = place.get_by_role("button", name=name, exact=True)
    for label in (label for label, names in _DRAWERS.items() if name in names):
        drawer = place.get_by_role("button", name=label, exact=True, expanded=False)
        expect(button.or_(drawer).first).to_be_visible()
        if not button.count():
            drawer.click()
    return button


def press(place, name):
    button_in(place, name).click()


def offer_a_cost(place, which=0):
    """One of those that were dealt. Returns its words."""
    cost = place.locator("button[data-do=cost]").nth(which)
    words = cost.evaluate("button => button.firstChild.textContent")
    cost.click()
    return words


def row(card, name):
    return card.get_by_role("listitem", name=name, exact=True)


def opened(card, name=None):
    """A row, with its sum and all of its controls in view."""
    line = row(card, name) if name else card.locator(".rw-row")
    if line.locator(".rw-opener").get_attribute("aria-expanded") == "false":
        line.locator(".rw-opener").click()
    expect(line.locator(".rw-opener")).to_have_attribute("aria-expanded", "true")
    return line


def expect_results(cards, *results):
    """As a screen reader has them, since a tight row shows an icon."""
    read = """rows => rows.map(row => row.querySelector('.rw-result, .rw-remark')?.textContent
        ?? row.querySelector('.rw-mark')?.ariaLabel ?? 'Yet to roll')"""
    found = []
    with suppress(AssertionError):
        until(lambda: found.append(cards.locator(".rw-row").evaluate_all(read)) or found[-1] == list(results))
    assert found[-1] == list(results)
