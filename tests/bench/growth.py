"""Cost follows the change, and not the size of the campaign. Each figure is a ratio of two daemons in one run."""

import itertools
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from tests.harness import PROGRAM, Daemon

ROUNDS, TIMES = 9, 10
PLAYERS = ["p1", "p2", "p3", "p4", "p5"]
_changes = itertools.count()


def sheet(number, items, strength=12):
    values = {"system.rollTarget": 30, "system.roll": "1d100", "system.rollType": "below"}
    uuid = f"Actor.a{number}"
    skills = [
        {"uuid": f"{uuid}.Item.i{n}", "name": f"Skill {n}", "type": "ability", "values": values} for n in range(items)
    ]
    scores = {"system.scores.str.value": strength}
    return {"uuid": uuid, "name": f"Character {number}", "player_owned": True, "values": scores, "items": skills}


class Campaign:
    """Five players and their GM, each with a phone."""

    def __init__(self, stack, *, actors=11, items=20, debts=20, clocks=0):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.daemon, self.items = stack.enter_context(closing(Daemon(folder, program=PROGRAM))), items
        self.bridge = bridge = self.daemon.bridge(max_queue=None)
        bridge.request("describe", system="ose")
        for number in range(actors):
            bridge.request("sheet", facts={"actors": [sheet(number, items)]})
        users = [{"id": id_, "name": id_, "gm": id_ == "gm"} for id_ in ("gm", *PLAYERS)]
        owners = [{"actor": f"Actor.a{number}", "owners": [PLAYERS[number % 5]]} for number in range(actors)]
        bridge.request("roster", roster={"users": users, "characters": owners})
        for number in range(debts):
            bridge.do("owe", actor=f"Actor.a{number % actors}", cost={"text": f"{number} crowns"})
        for number in range(clocks * 5):
            bridge.command("clock", name=f"Clock {number % clocks}", ticks=1, open=True)
        self.phones = [self.daemon.phone(bridge.link_for(user)) for user in (*PLAYERS, "gm")]

    def daemons_time(self, change):
        """Milliseconds of processor time for one change, in all of its threads, until every phone is up to date."""

        def spent():
            tasks = Path(f"/proc/{self.daemon.process.pid}/task").iterdir()
            return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e6

        before = spent()
        for _ in range(TIMES):
            change(self)
            self.bridge.request("fetch", calls=[])  # it queues behind the drawing of the seats
        return (spent() - before) / TIMES

    def change_the_scene(self):
        """A bridge sends the scene, with where each character's token now is."""
        scene = f"s{next(_changes)}"
        placed = [sheet(number, 0) | {"token": {"uuid": f"Scene.{scene}.Token.t{number}"}} for number in range(11)]
        actors = [{name: value for name, value in one.items() if name != "items"} for one in placed]
        assert self.bridge.request("sheet", facts={"scene": {"name": scene}, "actors": actors})["type"] == "done"

    def change_a_sheet(self):
        self.bridge.request("sheet", facts={"actors": [sheet(0, self.items, strength=20 + next(_changes) % 1000)]})
        self.phones[0].hear("screen", where=lambda frame: "head" in frame["parts"])

    def roll(self):
        """A player's click, from the command to its card."""
        number = next(_changes) % 11
        by = {"user": f"p{next(_changes)}", "gm": False, "owns": [f"Actor.a{number}"]}  # no user's rate is reached
        self.bridge.do("click", by, who=by["owns"], subject={"kind": "score", "key": "str"})

    def tap(self, subject):
        """Milliseconds from a tap on a tile to its answer, at a pace that a seat allows."""
        spans = []
        for number, phone in enumerate(self.phones[:5]):
            at = {"who": [f"Actor.a{number}"], "subject": subject}
            time.sleep(0.05)
            began = time.perf_counter()
            assert phone.ask("press", at=at, control="roll", clicked_at=time.time())["call"]
            spans.append((time.perf_counter() - began) * 1000)
            self.bridge.settle()
        return statistics.median(spans)


def compare(label, target, measure, large, small):
    rounds = [(measure(large), measure(small)) for _ in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    verdict = "yes" if ours / theirs <= target else "NO"
    print(f"| {label} | {ours:.2f} ms | {theirs:.2f} ms | {ours / theirs:.2f} | at most {target} | {verdict} |")


def main():
    print("| Measure | Measured | Against | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    with ExitStack() as stack:
        campaigns = Campaign(stack, debts=2000), Campaign(stack)
        for label, change in (
            ("A change of scene", Campaign.change_the_scene),
            ("One changed sheet", Campaign.change_a_sheet),
        ):
            compare(
                f"{label}: 2,000 debts, against 20",
                1.5,
                lambda one, change=change: one.daemons_time(change),
                *campaigns,
            )
    with ExitStack() as stack:
        campaigns = Campaign(stack, debts=2000, clocks=20), Campaign(stack, debts=0)
        compare(
            "A roll: 2,000 debts and 20 clocks, against none",
            1.2,
            lambda one: one.daemons_time(Campaign.roll),
            *campaigns,
        )
    with ExitStack() as stack:
        campaigns = Campaign(stack, actors=200, items=500), Campaign(stack)
        for what, subject in ("a score", {"kind": "score", "key": "str"}), ("an item", {"kind": "item", "key": "i7"}):
            label = f"A tap on {what}: 200 actors of 500 items, against 11 of 20"
            compare(label, 2, lambda one, subject=subject: one.tap(subject), *campaigns)
    print()


if __name__ == "__main__":
    main()
