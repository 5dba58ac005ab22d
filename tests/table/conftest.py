from contextlib import closing

import pytest

from tests.foundry.worlds import d20_world, map_worldbuilding, ose_world, percentile_world
from tests.harness import PLAIN_COSTS
from tests.table.game import Game


@pytest.fixture
def game(tmp_path):
    with closing(Game(tmp_path, ose_world())) as game:
        yield game


@pytest.fixture
def roofs(tmp_path):
    with closing(Game(tmp_path / "roofs", map_worldbuilding(percentile_world()), "percentile")) as game:
        yield game


@pytest.fixture
def vale(tmp_path):
    with closing(Game(tmp_path / "vale", d20_world(), rulebook=None)) as game:
        yield game


@pytest.fixture
def plain_costs(game):
    game.write_rulebook("plain", PLAIN_COSTS, choose=True)
