import pytest
from playwright.sync_api import sync_playwright

from tests.browser.table import Table, launch
from tests.foundry.worlds import map_worldbuilding, ose_world, percentile_world
from tests.harness import PLAIN_COSTS


# By module, because Playwright holds this thread's event loop, which other tests need.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright, launch(playwright) as browser:
        yield browser


@pytest.fixture
def lay_table(browser, daemon):
    tables = []

    def lay(world=None, **options):
        tables.append(Table(browser, daemon, world or ose_world(), **options))
        return tables[-1]

    yield lay
    for table in tables:
        table.close()


@pytest.fixture(params=[13, 14], ids=["v13", "v14"])
def generation(request):
    return request.param


@pytest.fixture
def plain_costs(daemon):
    (daemon.data / "rulebooks" / "plain.toml").write_text(PLAIN_COSTS, encoding="utf-8")


@pytest.fixture
def table(lay_table, request):
    """A test that also asks for `generation` runs on both, and one that asks for `plain_costs` plays with those."""
    options = {"generation": request.getfixturevalue("generation")} if "generation" in request.fixturenames else {}
    if "plain_costs" in request.fixturenames:
        request.getfixturevalue("plain_costs")
        options["rulebook"] = "plain"
    return lay_table(**{"generation": 14} | options)


@pytest.fixture
def roofs(lay_table):
    return lay_table(map_worldbuilding(percentile_world()), rulebook="percentile")


@pytest.fixture
def gm(table):
    return table.join("gm")


@pytest.fixture
def player(table, gm):
    return table.join("player1")


@pytest.fixture
def friend(table, gm):
    return table.join("player2")
