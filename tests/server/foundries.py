"""Foundry worlds as the daemon meets them: a stamp, and tabs that keep it as the module does."""

import time
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from tests.harness import PATIENCE

HERE, THERE, ELSEWHERE = "http://localhost:30000", "https://example.test", "http://192.168.1.9:30000"


class Foundries:
    """All that are open. Nothing happens in them except while a test waits."""

    def __init__(self, server, id_="keep"):
        self.server, self.id, self.tabs, self.tokens = server, id_, [], {}

    def world(self, stamp="", seals=None):
        return World(self, stamp, seals)

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, [(tab.origin, tab.state, tab.record) for tab in self.tabs]
            if not any([tab.listen() for tab in self.tabs if not tab.asleep]):  # noqa: C419 - every tab has its turn
                time.sleep(0.002)

    def close(self):
        for tab in list(self.tabs):
            tab.close()


class World:
    def __init__(self, foundries, stamp, seals):
        self.foundries, self.stamp, self.seals = foundries, stamp, seals

    @property
    def tabs(self):
        return [tab for tab in self.foundries.tabs if tab.world is self]

    @property
    def shows(self):
        return {"stamp": self.stamp, "traces": self.seals}

    def copy(self):
        return World(self.foundries, self.stamp, self.seals)

    def pair(self, origin, made_for):
        server = self.foundries.server
        return server.stranger(origin=origin).pair(server.code(made_for), self.foundries.id, **self.shows)

    def open(self, origin=HERE, *, token=None, until="in", **options):
        """Each address has one browser, which pairs when it is first used."""
        tokens = self.foundries.tokens
        if not (token or origin in tokens):
            tokens[origin] = self.pair(origin, self.foundries.id)["token"]
        tab = Tab(self, origin, token or tokens[origin], **options)
        return tab.wait_until(until) if until else tab

    def write(self, stamp):
        self.stamp = stamp
        for tab in self.tabs:
            tab.tell(type="stamped", stamp=stamp, can_stamp=tab.can_stamp)

    def close(self):
        for tab in self.tabs:
            tab.close()


class Tab:
    """Its state is "connecting", "asked" or "in"."""

    def __init__(self, world, origin, token, *, can_stamp=True, acknowledge=True):
        self.world, self.origin, self.token, self.can_stamp = world, origin, token, can_stamp
        self.acknowledge, self.asleep, self.questions = acknowledge, False, 0
        world.foundries.tabs.append(self)
        self.connect()

    @property
    def record(self):
        return self.campaigns[0]["record"] if self.campaigns else None

    def connect(self):
        foundries, self.state, self.campaigns = self.world.foundries, "connecting", []
        self.client = foundries.server.stranger(origin=self.origin, acknowledge=self.acknowledge)
        hello = {"protocol": 1, "world": foundries.id, "token": self.token, "can_stamp": self.can_stamp}
        self.client.say(type="hello", **hello, **self.world.shows)

    def tell(self, **frame):
        self.state = "connecting" if self.state == "asked" else self.state
        with suppress(ConnectionClosed):
            self.client.say(**frame)

    def listen(self):
        """Returns whether anything came."""
        try:
            frame = self.client.receive(0)
        except TimeoutError:
            return False
        except ConnectionClosed:
            self.connect()
            return True
        assert frame["type"] != "refused", frame
        if frame["type"] == "stamp":
            self.world.write(frame["stamp"])
        elif frame["type"] in ("welcome", "question"):
            self.state, self.campaigns = "in" if frame["type"] == "welcome" else "asked", frame["campaigns"]
            self.questions += self.state == "asked"
        return True

    def wait_until(self, state):
        self.world.foundries.wait_until(lambda: self.state == state)
        return self

    def answer(self, record):
        """None says that it is a copy."""
        before = self.world.stamp
        self.tell(type="claim", record=record, stamp=before)

        def is_in():
            return self.world.stamp != before and self.state == "in" and self.record == (record or self.record) != left

        left = self.record if self.state == "in" and record != self.record else None
        self.world.foundries.wait_until(is_in)
        return self

    def history(self):
        return [card["call"] for card in self.client.request("history")["cards"]]

    def close(self):
        self.world.foundries.tabs.remove(self)
        self.client.close()
