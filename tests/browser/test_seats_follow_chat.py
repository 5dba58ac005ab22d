"""A player's seat comes to show just the cards that their Foundry does, whatever happens to chat and to the bridges."""

import random

import pytest
from playwright.sync_api import expect

from tests.harness import until

MOST_CALLS = 10
"""A seat shows only the latest twelve."""


class Mishaps:
    """Each step waits only for Foundry, so the next may come before the daemon or the phone has heard."""

    def __init__(self, table, seed):
        self.table, self.chance, self.calls, self.done = table, random.Random(seed), [], []
        self.gms = [table.join("gm"), table.join("assistant")]

    @property
    def gm(self):
        return self.chance.choice(self.gms)

    def step(self):
        steps = [self.delete, self.delete, self.put_back, self.make_private, self.reload, self.tidy_while_down]
        step = self.chance.choice(steps + [self.call] * 4 if self.calls else [self.call])
        self.done.append(step.__name__)
        step()

    def call(self):
        if len(self.calls) < MOST_CALLS:
            who, seen_by = self.chance.choice(["brand", "mira"]), self.chance.choice(["public", "public", "private"])
            # It is rolled at once, since a call that waits stays on a seat whatever becomes of its card.
            self.calls.append(self.gm.call(f"Actor.{who}", test="check", key="str", visibility=seen_by, roll=True))

    def on_a_message(self, script):
        """The other GM may have just deleted it."""
        found = "game.messages.filter(one => one.id === id)"
        act = f"async id => {{ await Promise.allSettled({found}.map(message => {script})); }}"
        self.gm.page.evaluate(act, self.chance.choice(self.calls))

    def delete(self):
        self.on_a_message("message.delete()")

    def make_private(self):
        self.on_a_message("!message.whisper.length && message.update({ whisper: ['gm', 'assistant'] })")

    def put_back(self):
        self.table.daemon.bridge().request("repost", call=self.chance.choice(self.calls), restore=True)

    def reload(self):
        self.gm.reload()

    def tidy_while_down(self):
        self.table.daemon.kill()
        for gm in self.gms:
            expect(gm.light).to_contain_text("offline")
        self.delete()
        self.make_private()
        self.table.daemon.start()
        for gm in self.gms:
            gm.wait_until_connected()


@pytest.mark.parametrize("seed", [1, 2])
def test_a_seat_shows_the_cards_that_its_players_chat_does(table, seed):
    mishaps = Mishaps(table, seed)
    player, phone = table.join("player1"), table.seat(mishaps.gm, "player1")

    def differences():
        in_chat = player.cards.evaluate_all("cards => cards.map(card => card.dataset.call)")
        screen = phone.main.inner_html()
        return {*in_chat} ^ {call for call in mishaps.calls if call in screen}

    for _ in range(6):
        for _ in range(4):
            mishaps.step()
        until(lambda: not differences(), f"the seat to follow {mishaps.done}")
