"""Playing evening after evening."""

import random
import time
from collections import Counter
from contextlib import closing

from .evening import Evening, Step
from .reach import Reach, openings
from .shrinking import Failure, shrink

STEPS_AN_EVENING = 60
FEWEST_EVENINGS, MOST_EVENINGS = 80, 170
SECONDS_TO_SHRINK = 20


class Run:
    def __init__(self, seed, *, keep_going=False):
        self.chance, self.keep_going, self.reach = random.Random(seed), keep_going, Reach()
        self.failures = {}
        """The shortest example of each way that a promise was broken."""
        self.evenings_broken, self.evenings, self.steps = Counter(), 0, 0

    @property
    def has_stopped(self):
        return bool(self.failures) and not self.keep_going

    def play_an_evening(self):
        self.reach.take_stock()
        found = {}
        with closing(Evening(self.chance.randrange(1_000_000))) as evening:
            while not evening.is_over and (self.keep_going or not found):
                step = Step(self.reach.choose(evening, self.chance), self.chance.randrange(1_000_000))
                was_open = openings(evening)
                outcome, broken = evening.play(step, last=len(evening.steps) + 1 >= STEPS_AN_EVENING)
                self.reach.note(step.move, outcome, {move for _, move in openings(evening) - was_open})
                found |= {one[:2]: Failure.at(evening, one) for one in broken if one[:2] not in found}
        self.evenings, self.steps = self.evenings + 1, self.steps + len(evening.steps)
        self.evenings_broken.update(found.keys())
        for key, failure in found.items():
            self.failures[key] = min(self.failures.get(key, failure), failure, key=lambda one: len(one.steps))

    def complaints(self, seconds_to_shrink=SECONDS_TO_SHRINK):
        for key in sorted(self.failures):
            shortest = shrink(self.failures[key], seconds_to_shrink)
            yield f"{shortest}\n  in {self.evenings_broken[key]} of {self.evenings} evenings"
        if not self.has_stopped and (shortfall := self.reach.shortfall()):
            yield f"REACHED TOO SELDOM: {shortfall}"


def seeded_run(seed=1):
    """For a test to call. It is counted in evenings, so that it plays the same on any machine. Gives its complaints."""
    run = Run(seed)
    while run.evenings < (MOST_EVENINGS if run.reach.shortfall() else FEWEST_EVENINGS) and not run.has_stopped:
        run.play_an_evening()
    return list(run.complaints())


def soak(seed, minutes, *, keep_going):
    run, deadline = Run(seed, keep_going=keep_going), time.monotonic() + minutes * 60
    while time.monotonic() < deadline and not run.has_stopped:
        run.play_an_evening()
    return run
