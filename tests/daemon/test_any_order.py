"""Any order of commands from two players and two GMs, with repeats, reconnects and changes of scribe."""

import itertools

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.harness import BRAND, GM, MIRA, OGRE, OTHER_PLAYER, PLAYER, check

ASSISTANT = {**GM, "user": "assistant"}
GMS, USERS = st.sampled_from([GM, ASSISTANT]), st.sampled_from([GM, ASSISTANT, PLAYER, OTHER_PLAYER])
TABS, ROWS, ANY = st.integers(0, 1), st.integers(0, 2), st.integers(0, 50)
COSTS = st.sampled_from([{"text": "Noise"}, {"damage": "1d4"}, {"text": "Blood", "damage": "2"}])
RULINGS = st.builds(dict, result=st.sampled_from(["stand", "success", "failure", "partial_success", "skipped"]))
GM_DEEDS = {"ruled", "offered", "stood", "refused", "skipped", "priced", "applied", "undone", "paid"}
BLIND_ROW = {"index", "line", "actor", "kind", "label", "title", "state", "result", "outcome", "actions", "needs"}
WORLDS = (f"world{number}" for number in itertools.count())


def applications(view):
    return sum(row.get(part, {}).get("sequence", 0) for row in view["rows"] for part in ("harm", "toll"))


class Evening(RuleBasedStateMachine):
    def __init__(self, daemon):
        super().__init__()
        self.daemon, self.world = daemon, next(WORLDS)
        self.token = daemon.token(self.world)
        self.tabs = [self.connect(), self.connect()]
        self.calls, self.sent, self.before = [], [], {}
        self.chat = {}

    def connect(self):
        return self.daemon.bridge(self.world, self.token, acknowledge=False)

    def send(self, tab, kind, by, **fields):
        reply = self.tabs[tab].command(kind, by, **fields)
        assert reply.get("code") not in ("fault", "storage")
        if reply.get("code") != "rate":
            self.sent.append((kind, by, fields, reply))
        return reply

    def call(self, index):
        return self.calls[index % len(self.calls)]

    @initialize(blind=st.booleans())
    def begin(self, blind):
        self.open(0, "blind" if blind else "public", True, None)

    @precondition(lambda self: len(self.calls) < 3)
    @rule(
        tab=TABS,
        visibility=st.sampled_from(["public", "private", "blind"]),
        roll=st.booleans(),
        damage=st.sampled_from([None, {"formula": "2d6"}]),
    )
    def open(self, tab, visibility, roll, damage):
        # One always fails and one always passes, so that every kind of bargain comes up whatever the dice.
        rows = [check(1, BRAND, modifiers=[{"label": "Doom", "bonus": -1}]), check(20, MIRA), check(10, OGRE)]
        self.calls.append(
            self.send(tab, "open", GM, rows=rows, visibility=visibility, roll=roll, damage=damage)["call"]
        )

    @rule(tab=TABS, by=USERS, call=ANY, kind=st.sampled_from(["roll", "reveal", "cancel", "apply"]))
    def act_on_call(self, tab, by, call, kind):
        reply = self.send(tab, kind, by, call=self.call(call))
        assert by["gm"] or kind == "roll" or reply["type"] == "refused"

    @rule(tab=TABS, by=GMS, call=ANY, undo=st.booleans())
    def apply(self, tab, by, call, undo):
        self.send(tab, "apply", by, call=self.call(call), undo=undo)

    @rule(
        tab=TABS,
        by=USERS,
        call=ANY,
        row=ROWS,
        ruling=RULINGS | st.builds(dict, result=st.just("success_at_cost"), cost=COSTS),
    )
    def give_ruling(self, tab, by, call, row, ruling):
        reply = self.send(tab, "rule", by, call=self.call(call), row=row, **ruling)
        assert by["gm"] or reply["type"] == "refused"
        if reply["type"] == "done" and ruling["result"] in ("success", "failure", "partial_success"):
            assert self.tabs[1 - tab].fetch(self.call(call))["gm"]["rows"][row]["result"] == ruling["result"]

    @rule(call=ANY, row=ROWS)
    def both_gms_rule_at_once(self, call, row):
        seen = self.tabs[0].fetch(self.call(call))["gm"]["rows"][row]["seen"]
        id_ = f"race{len(self.sent)}"
        self.sent.append(None)
        for tab, by, ruling in zip(
            self.tabs, [GM, ASSISTANT], [{"result": "failure"}, {"result": "success"}], strict=True
        ):
            tab.say(type="rule", id=id_, by=by, call=self.call(call), row=row, seen=seen, **ruling)
        replies = [tab.hear("done", "refused", where=lambda reply: reply["id"] == id_) for tab in self.tabs]
        assert sorted(reply.get("code", "done") for reply in replies) == ["done", "moved"]

    @rule(
        tab=TABS,
        by=USERS,
        call=ANY,
        row=ROWS,
        said=st.builds(dict, kind=st.just("answer"), accept=st.booleans())
        | st.builds(dict, kind=st.just("ask"), cost=COSTS),
    )
    def bargain(self, tab, by, call, row, said):
        reply = self.send(tab, by=by, call=self.call(call), row=row, **said)
        assert by["gm"] or [BRAND, MIRA, OGRE][row]["uuid"] in by["owns"] or reply["type"] == "refused"

    @rule(tab=TABS, which=ANY)
    def repeat(self, tab, which):
        sent = [command for command in self.sent if command]
        kind, by, fields, reply = sent[which % len(sent)]
        assert self.tabs[tab].command(kind, by, id=reply["id"], **fields) == reply
        assert self.views() == self.before

    @rule(tab=TABS, acknowledge=st.booleans())
    def scribe(self, tab, acknowledge):
        client = self.tabs[tab]
        client.settle()
        frames, client.frames = client.frames, []
        for card in (frame for frame in frames if frame["type"] == "card" and frame["post"]):
            assert card["create"] or card["call"] in self.chat
            self.chat[card["call"]] = card["table"]
            if acknowledge:
                client.say(type="posted", call=card["call"], revision=card["revision"])

    @rule(tab=TABS)
    def reconnect(self, tab):
        self.tabs[tab].close()
        self.tabs[tab] = self.connect()

    def views(self):
        cards = self.tabs[0].request("fetch", calls=self.calls)["cards"]
        return {card["call"]: (card["revision"], card["table"], card["gm"]) for card in cards}

    @invariant()
    def the_promises_hold(self):
        now = self.views()
        for call, (revision, table, gm) in now.items():
            for row in gm["rows"]:
                assert {entry["user"] for entry in row["log"] if entry["deed"] in GM_DEEDS} <= {"gm", "assistant"}
            if table["visibility"] == "blind":
                assert (len(table["rows"]), table["dice"]) == (2, [])
                for shown, row in zip(table["rows"], gm["rows"], strict=False):
                    assert (set(shown) - {"waits"}, shown["result"], shown["outcome"]) == (BLIND_ROW, None, None)
                    assert shown["state"] == "waiting" or (shown["state"], shown["actions"]) == ("rolled", [])
                    assert not row.get("harm", {}).get("sequence")
            if call in self.before:
                old_revision, old_table, old_gm = self.before[call]
                assert revision == old_revision + (table != old_table or applications(gm) != applications(old_gm))
                assert gm["dice"][: len(old_gm["dice"])] == old_gm["dice"]
                for old, row in zip(old_gm["rows"], gm["rows"], strict=True):
                    assert old["outcome"] in (None, row["outcome"])
                    assert row["log"][: len(old["log"])] == old["log"]
        self.before = now

    def teardown(self):
        """In the end every card is in chat as it now stands."""
        try:
            for tab in 0, 1, 0, 1:
                self.scribe(tab, acknowledge=True)
            for call, (_, table, _) in self.views().items():
                assert self.chat[call] == table
        finally:
            for tab in self.tabs:
                tab.close()


def test_the_promises_hold_in_any_order(start_daemon):
    daemon = start_daemon(patience=600)
    run_state_machine_as_test(lambda: Evening(daemon), settings=settings(max_examples=40, stateful_step_count=40))
