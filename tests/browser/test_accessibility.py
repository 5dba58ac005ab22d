from contextlib import closing

import pytest

from tests.browser.table import Table
from tests.browser.tour import tour
from tests.foundry.server import PACKAGES

AUDIT = """async place => (await axe.run(place)).violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`))"""


@pytest.mark.timeout(600)
def test_axe_finds_nothing_serious_on_any_screen_in_either_theme(browser, daemon):
    found = {}
    for name, place in tour(lambda *world: closing(Table(browser, daemon, *world))):
        page = place.page
        place.wait_for()
        if not page.evaluate("'axe' in window"):
            page.add_script_tag(path=PACKAGES / "axe-core" / "axe.min.js")
        for scheme in "dark", "light":
            page.emulate_media(color_scheme=scheme)
            page.wait_for_selector(f"body.theme-{scheme}")
            found[name, scheme] = place.evaluate(AUDIT)
    assert len(found) > 30
    assert {screen: faults for screen, faults in found.items() if faults} == {}
