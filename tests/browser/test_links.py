"""Journal links and the macro API."""

import re

from playwright.sync_api import expect

from tests.browser.table import press
from tests.harness import ROOT


def test_a_slip_in_a_link_is_shown_and_calls_nothing(table, gm, player):
    links = "@Rollwarden[save damge=1d6] @Rollwarden[check stregth]{one} @Rollwarden[save traits=posion]{two}"
    gm.update("JournalEntry.adventure", {"pages": [{"text": {"content": links}}], "ownership.default": 2})
    press(gm.page, "Adventure")
    expect(gm.page.locator(".journal")).to_contain_text('cannot read "damge=1d6"')
    for name, complaint in ("one", "“stregth” is not known"), ("two", "If you meant “poison”"):
        gm.page.get_by_role("button", name=name, exact=True).press("Enter")
        expect(gm.caller.get_by_role("status")).to_contain_text(complaint)
    expect(player.sheet("JournalEntry.adventure").locator(".journal")).to_contain_text("one two")
    expect(player.page.locator(".rollwarden-link")).to_have_count(0)


def test_the_manuals_macros_work(table, gm):
    manual = (ROOT / "docs" / "links-and-macros.md").read_text()
    said = []
    gm.page.on("console", lambda message: said.append(message.text))
    table.daemon.load(*[1] * 30)
    gm.select("Brand")
    for macro in reversed(re.findall(r"```js\n(.*?)```", manual, re.DOTALL)):
        gm.page.evaluate(f"async () => {{ {macro} }}")
    expect(gm.cards).to_have_count(2)
    expect(gm.caller).to_contain_text("≤13 · 65%")
    assert any("Actor.brand" in line for line in said)
