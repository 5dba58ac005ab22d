"""Cutting a failure down to the steps that it needs, and telling it."""

import time
from contextlib import closing
from typing import NamedTuple

from .evening import Evening, Step
from .shapes import Broken


class Failure(NamedTuple):
    broken: Broken
    seed: int
    steps: list
    account: list
    touched: list
    """The calls that each step changed."""

    @classmethod
    def at(cls, evening, broken):
        return cls(broken, evening.seed, [*evening.steps], [*evening.account], [*evening.touched])

    def __str__(self):
        promise, how, detail, call = self.broken
        lines = [f"BROKEN: {promise} ({how})", *(f"  {n}. {told}" for n, told in enumerate(self.account, start=1))]
        lines.append(f"  => {f'call {call}: ' if call else ''}{detail}")
        return "\n".join([*lines, f"  replay({self.seed}, {[tuple(step) for step in self.steps]})"])


def replay(seed, steps, only=None):
    """Yields each failure of an evening, as it comes."""
    with closing(Evening(seed, only)) as evening:
        for place, step in enumerate(steps, start=1):
            _, broken = evening.play(Step(*step), last=place == len(steps))
            yield from (Failure.at(evening, one) for one in broken)
            if evening.is_over:
                return


def shrink(failure, seconds):
    deadline = time.monotonic() + seconds

    def with_only(steps):
        found = replay(failure.seed, steps, failure.broken.promise)
        return next((one for one in found if one.broken[:2] == failure.broken[:2]), None)

    # Most failures need nothing that was done to other calls.
    calls = {failure.broken.call, *failure.touched[-1]}
    near = [
        step for step, touched in zip(failure.steps, failure.touched, strict=True) if not touched or touched & calls
    ]
    failure = with_only(near) or failure
    size = max(1, len(failure.steps) // 3)
    while time.monotonic() < deadline:
        before, end = len(failure.steps), len(failure.steps)
        while end > 0 and time.monotonic() < deadline:
            start = max(0, end - size)
            failure = with_only(failure.steps[:start] + failure.steps[end:]) or failure
            end = min(start, len(failure.steps))
        if size == 1 and len(failure.steps) == before:
            break
        size = max(1, size // 2)
    return failure
