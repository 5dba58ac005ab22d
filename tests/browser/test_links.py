"""The notation of journal links, and the macro API."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.browser.table import press
from tests.harness import ROOT

READ = """async text => {
    const { parse, NotationError } = await import('./modules/rollwarden/scripts/calls/notation.js');
    try { return parse(text); } catch (error) { if (error instanceof NotationError) return error.word; throw error; }
}"""
WRITE = "async options => (await import('./modules/rollwarden/scripts/calls/notation.js')).format(options)"
WORDS = st.text(min_size=1, max_size=12) | st.sampled_from(['a"b', "[[1d6]]", "x]y", "\\", "“q”", "a: b", "@UUID[x]"])
KEYS = st.sampled_from(["str", "chaos-magic", "sang froid", "éclat"])
OPTIONS = st.fixed_dictionaries(
    {"test": st.sampled_from(["check", "opposed", "save", "percentile"]), "key": KEYS},
    optional={
        "traits": st.lists(KEYS, min_size=1, max_size=3),
        "skill": KEYS,
        "skillBonus": st.integers(1, 99),
        "modifiers": st.lists(
            st.fixed_dictionaries({"label": WORDS, "bonus": st.integers(-99, 99).filter(bool)}), min_size=1, max_size=2
        ),
        "damage": st.just("2d6 + 1"),
        "hideTarget": st.booleans(),
        "note": WORDS,
    },
)


def test_a_copied_link_reads_back_the_same(gm):
    @settings(max_examples=150)
    @given(OPTIONS)
    def round_trip(options):
        inside = re.fullmatch(r"@Rollwarden\[([^\[\]@<&]*)\]", gm.page.evaluate(WRITE, options))[1]
        assert gm.page.evaluate(READ, inside) == options

    round_trip()


def test_any_text_is_read_or_blamed_on_a_word(gm):
    parts = st.sampled_from(
        ["save", "check", " ", " ", "=", '"', "\\", "note", "modifier", "constructor", ":", "-2", "target"]
    )

    @settings(max_examples=300)
    @given(st.lists(parts | st.text(max_size=3), max_size=9).map("".join))
    def read(text):
        found = gm.page.evaluate(READ, text)
        assert isinstance(found, str) or found["test"] in ("save", "check")

    read()
    assert gm.page.evaluate(READ, "save damge=1d6") == "damge=1d6"
    assert gm.page.evaluate(READ, " SAVE\u00a0Breath note=“Duck!” ") == {
        "test": "save",
        "key": "breath",
        "note": "Duck!",
    }


def test_a_slip_in_a_link_is_shown_and_calls_nothing(table, gm, player):
    links = "@Rollwarden[save damge=1d6] @Rollwarden[check stregth]{one} @Rollwarden[save traits=posion]{two}"
    gm.update("JournalEntry.adventure", {"pages": [{"text": {"content": links}}], "ownership.default": 2})
    press(gm.page, "Adventure")
    expect(gm.page.locator(".journal")).to_contain_text('cannot read "damge=1d6"')
    for name, complaint in ("one", 'There is no "stregth"'), ("two", "did you mean 'poison'?"):
        gm.page.get_by_role("button", name=name, exact=True).press("Enter")
        expect(gm.dialog.get_by_role("status")).to_contain_text(complaint)
    expect(player.sheet("JournalEntry.adventure").locator(".journal")).to_contain_text("one two")
    expect(player.page.locator(".journal a")).to_have_count(0)


def test_the_manuals_links_and_macros_work(table, gm):
    manual = (ROOT / "docs" / "links-and-macros.md").read_text()
    links = re.findall(r"^@Rollwarden\[(.*)\]", manual, re.MULTILINE)
    assert len(links) >= 4
    assert all(isinstance(gm.page.evaluate(READ, link), dict) for link in links)
    said = []
    gm.page.on("console", lambda message: said.append(message.text))
    table.daemon.load(*[1] * 30)
    gm.select("Brand")
    for macro in reversed(re.findall(r"```js\n(.*?)```", manual, re.DOTALL)):
        gm.page.evaluate(f"async () => {{ {macro} }}")
    expect(gm.cards).to_have_count(2)
    expect(gm.dialog).to_contain_text("Odds")
    assert any("Actor.brand" in line for line in said)
