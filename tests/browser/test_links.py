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
    for name, complaint in ("one", "unknown ability 'stregth'"), ("two", "did you mean 'poison'?"):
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


def test_a_link_works_in_another_language_and_every_word_is_from_the_language_file(lay_table):
    table = lay_table(quirks=["another language"])
    gm = table.join("gm")
    press(gm.page, "Adventure")
    gm.select("Brand")
    gm.page.get_by_role("button", name="heaved up").click()
    expect(gm.caller).to_contain_text("≤10")
    table.daemon.load(11)
    untranslated = """element => [...element.querySelectorAll('*')].flatMap(e => [...e.childNodes])
        .filter(node => node.nodeType === 3 && /[a-z]{2}/i.test(node.data) && !node.data.includes('«'))
        .map(node => node.data)"""
    assert gm.caller.evaluate(untranslated) == ["Brand"]
    press(gm.caller, "«Roll now»")
    expect(gm.light.locator(".rw-count")).to_have_text("1")
    expect(gm.open_desk().locator(".rw-die")).to_be_visible()
    assert gm.open_desk().evaluate(untranslated) == ["Brand"]
