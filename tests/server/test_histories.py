"""Any history of pairing, reloading, moving, copying and restoring, with any answers, keeps a campaign whole."""

import itertools
import json
import time
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from rollwarden.store import backups, restoring
from tests.harness import GM, check
from tests.server.foundries import ELSEWHERE, HERE, THERE, Foundries

ANY, ORIGINS = st.integers(0, 20), st.sampled_from([HERE, HERE, THERE, ELSEWHERE])
NUMBERS = itertools.count()


def pick(things, number):
    return things[number % len(things)]


class Campaign(RuleBasedStateMachine):
    def __init__(self, server):
        super().__init__()
        server.stop()
        server.data = server.data.with_name(f"data{next(NUMBERS)}")
        self.server, self.foundries = server, Foundries(server)
        self.start()
        self.worlds, self.snapshots, self.backup = [self.foundries.world()], [""], None
        self.calls, self.clicks, self.addresses = {}, [], set()
        self.open(0, HERE, pair_anew=False)

    def start(self):
        self.server.start(heartbeat=0.02, patience=600, pause=10**6)

    def teardown(self):
        self.foundries.close()

    def read(self, query):
        with self.server.db() as db:
            return db.execute(query).fetchall()

    def stored(self):
        return {id_: (world, body) for id_, world, body in self.read("SELECT id, world, body FROM calls")}

    def playing(self):
        return [tab for tab in self.foundries.tabs if tab.state == "in"]

    def is_settled(self):
        """Every tab is asked or in, and those that are in hold their record's latest stamp."""
        if any(tab.state == "connecting" for tab in self.foundries.tabs):
            return False
        latest = dict(self.read("SELECT id, stamp FROM worlds"))
        with_a_bridge = {tab.world for tab in self.playing()}
        left_out = [tab for tab in self.foundries.tabs if tab.state != "in" and tab.world in with_a_bridge]
        return not left_out and all(tab.world.stamp == latest[tab.record] for tab in self.playing())

    def settle(self):
        self.foundries.wait_until(self.is_settled)
        self.addresses |= {(tab.record, tab.origin) for tab in self.playing()}

    @rule(world=ANY, origin=ORIGINS, pair_anew=st.booleans())
    def open(self, world, origin, pair_anew):
        world, live = pick(self.worlds, world), {tab.record: tab.world for tab in self.playing()}
        first = not self.addresses
        held = dict(self.read("SELECT stamp, id FROM worlds")).get(world.stamp)
        if pair_anew:
            self.foundries.tokens.pop(origin, None)
        tab = world.open(origin, until=None)
        if world in live.values() or (held and held not in live and (held, origin) in self.addresses):
            assert tab.wait_until("in").record == held, "ordinary life asks nothing"
        self.settle()
        assert tab.state == "asked" or tab.record == held or first, "nothing is guessed"
        assert live.items() <= {one.record: one.world for one in self.playing()}.items(), "no live game is ended"

    @rule(world=ANY)
    def close(self, world):
        pick(self.worlds, world).close()

    @rule(world=ANY)
    def copy(self, world):
        self.worlds.append(pick(self.worlds, world).copy())
        self.snapshots.append(self.worlds[-1].stamp)

    @rule(world=ANY, snapshot=ANY, origin=ORIGINS)
    def restore_foundry(self, world, snapshot, origin):
        self.close(world)
        pick(self.worlds, world).stamp = pick(self.snapshots, snapshot)
        self.open(world, origin, pair_anew=False)

    @rule(world=ANY, origin=ORIGINS)
    def move(self, world, origin):
        self.close(world)
        self.copy(world)
        self.open(len(self.worlds) - 1, origin, pair_anew=True)

    @rule()
    def back_up_the_daemon(self):
        backups.back_up(self.server.data, file := self.server.data / "mine")
        self.backup = file, dict(self.calls), dict(self.foundries.tokens), set(self.addresses)

    @precondition(lambda self: self.backup)
    @rule(world=ANY, origin=ORIGINS)
    def restore_the_daemon(self, world, origin):
        self.foundries.close()
        self.server.stop()
        file, *before = self.backup
        self.calls, self.foundries.tokens, self.addresses = (one.copy() for one in before)
        restoring.restore(self.server.data, file)
        self.start()
        self.open(world, origin, pair_anew=False)

    @precondition(lambda self: self.foundries.tabs)
    @rule(tab=ANY, choice=ANY)
    def answer(self, tab, choice):
        tab = pick(self.foundries.tabs, tab)
        tab.answer(pick([tab.record, None, *(one["record"] for one in tab.campaigns[1:])], choice))
        self.settle()

    @precondition(lambda self: self.playing())
    @rule(tab=ANY)
    def click(self, tab):
        tab, id_ = pick(self.playing(), tab), f"click{next(NUMBERS)}"
        self.clicks.append((tab.world, {"id": id_, "note": id_, "stamp": time.time(), "rows": [check()]}))
        self.forward(*self.clicks[-1])
        assert [world for world, body in self.calls.values() if json.loads(body)["note"] == id_] == [tab.record]

    @precondition(lambda self: self.clicks)
    @rule(click=ANY)
    def repeat_a_click(self, click):
        self.forward(*pick(self.clicks, click))

    def forward(self, world, click):
        for tab in world.tabs:
            if call := tab.client.command("open", GM, **click).get("call"):
                self.calls.setdefault(call, self.stored()[call])

    @precondition(lambda self: self.calls and self.foundries.tabs)
    @rule(tab=ANY, call=ANY)
    def change_a_call(self, tab, call):
        tab, call = pick(self.foundries.tabs, tab), pick(list(self.calls), call)
        reply = tab.client.command("rule", call=call, row=0, result="partial_success")
        assert (reply["type"] == "done") == (tab.state == "in" and tab.record == self.calls[call][0])
        if reply["type"] == "done":
            self.calls[call] = self.stored()[call]

    @invariant()
    def the_promises_hold(self):
        assert self.stored() == self.calls, "every call is in its record, as it last was"
        assert max(Counter(json.loads(body)["note"] for _, body in self.calls.values()).values(), default=1) == 1
        pairs = {(tab.world, tab.record) for tab in self.playing()}
        assert len(pairs) == len({world for world, _ in pairs}) == len({record for _, record in pairs})


def test_any_history_keeps_the_campaign_whole(server):
    run_state_machine_as_test(lambda: Campaign(server), settings=settings(max_examples=40, stateful_step_count=25))
