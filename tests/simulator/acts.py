"""One thing that happens at the table, and what came of it."""

import random
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from .oracle import Origin
from .shapes import Reply


@dataclass
class Act:
    told: str
    play: Callable
    """Given a driver, a way to press and a `Variation`. It gives a reply, or None if it cannot be done there."""
    user: str | None = None
    """None for what happens to the world."""
    via: str = "click"
    mode: str = "public"
    call: str | None = None
    row: int | None = None
    origin: Origin | None = None
    """That of any rows that it makes."""
    typed: dict = field(default_factory=dict)
    offered: bool = False
    """It presses a control that its user was drawn, with answers that make sense."""
    trespass: bool = False
    """It presses one that its user was not."""
    either_way: bool = False
    """It means the same as a tap and as a click."""
    from_window: bool = False
    clock: str = ""
    gives_away: bool = False
    """It shows a player something that Foundry cannot keep from them."""


class Variation(NamedTuple):
    """How an act differs at a twin table."""

    words: bool = False
    category: bool = False
    extra_token: bool = False


class Outcome(NamedTuple):
    act: Act
    reply: Reply
    before: dict
    after: dict

    @property
    def changed(self):
        return [call for call, new in self.after.items() if (old := self.before.get(call)) is not new and old != new]

    @property
    def pressed(self):
        return None if self.reply.refusal else self.reply.do

    def said(self, call, row=None):
        """The new entries in a row's log, or in the call's own."""
        old, new = self.before.get(call), self.after[call]
        if row is not None:
            old, new = old.rows[row] if old and row < len(old.rows) else None, new.rows[row]
        return new.log[len(old.log) if old else 0 :]

    def entries(self, call):
        return [entry for row in (None, *range(len(self.after[call].rows))) for entry in self.said(call, row)]

    def rows(self):
        """Each row that was there before, in the calls that have changed, as it was and as it is."""
        for call in self.changed:
            for old, new in zip(
                self.before[call].rows if call in self.before else (), self.after[call].rows, strict=False
            ):
                yield call, old, new


class Chance(random.Random):
    def __init__(self, seed):
        super().__init__(seed)
        self.name = str(seed)

    def one_in(self, count):
        return self.random() * count < 1

    def ranked(self, things, key=str):
        """In an order that holds when some are missing, so that a step keeps its meaning as others are dropped."""
        return sorted(things, key=lambda thing: hash((zlib.crc32(key(thing).encode()), int(self.name))))

    def mode(self):
        return self.choice(["public"] * 7 + ["gm", "self", "blind"])


def dice(seed, other_for=lambda sides: False):
    """Each size of die has its own stream, so that throwing one more d20 changes no damage."""
    streams = {}

    def throw(sides):
        if sides not in streams:
            streams[sides] = random.Random(f"{seed} {sides} {other_for(sides)}")
        return streams[sides].randint(1, sides)

    return throw
