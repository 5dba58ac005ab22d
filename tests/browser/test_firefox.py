"""The main job and a seat, in Firefox."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.browser.firefox import Window, firefox, table_in
from tests.foundry.demo import pair
from tests.foundry.server import StandIn
from tests.foundry.worlds import ose_world
from tests.harness import PLAIN_COSTS, until


@pytest.fixture
def table(daemon):
    foundry = StandIn(ose_world())
    daemon.write_rulebook("plain", PLAIN_COSTS)
    pair(foundry, daemon, "plain")
    with firefox() as driver:
        yield foundry, *table_in(driver, foundry)
    foundry.stop()


def test_a_near_miss_is_bargained_over_in_foundry_and_on_a_seat(daemon, table):
    foundry, gm, seat = table
    player = Window(gm.driver, f"{foundry.origin}/?user=player1")
    until(lambda: player.run("document.body.dataset.ready"))
    player.run("void game.user.character.sheet.render(true)")
    daemon.load(13, 3, 14)
    player.click("[data-score=str] a")
    gm.click("#chat .rw-chip", "1d4 damage")
    player.click("#chat button", "Take the cost")
    gm.expect("#chat", "Hit points: 23 → 20")
    assert foundry.documents["Actor.brand"]["system"]["hp"]["value"] == 20

    seat.click("nav button", "Roll")
    seat.click(".tile", "Dexterity")
    seat.click(".panel .main", "Roll")
    gm.click("#chat .rw-chip", "It takes a turn")
    seat.click(".panel .main", "Take the cost")
    seat.expect(".panel", "Success at a cost")
    player.expect("#chat > :last-child", "It takes a turn")


def test_no_socket_fails_again_and_again_while_the_daemon_is_down(daemon, table):
    """Firefox would punish that with a delay, which `make bench` measures."""
    (_, gm, seat), asked = table, []

    class ProxyWithNothingBehindIt(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append("socket" if "Upgrade" in self.headers else self.path)
            self.send_error(502)

        do_HEAD = do_GET

    daemon.kill()
    with ThreadingHTTPServer(("127.0.0.1", daemon.port), ProxyWithNothingBehindIt) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        until(lambda: min(asked.count("/"), asked.count("/seat/icon.svg")) >= 4)
        proxy.shutdown()
    assert "socket" not in asked
    daemon.start()
    gm.expect(".rw-light", "connected")
    seat.expect(".light", "connected")
