"""All that a decision needs from the world outside."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rollwarden_rules import Dice, Rulebook

from .call import Deed, Entry
from .commands import By


@dataclass(frozen=True, slots=True)
class Moment:
    by: By
    now: float
    book: Rulebook
    dice: Dice
    recall: Callable[[str, str], int | None]
    """The number that the GM once gave for an actor's uuid and a `memory_key`."""

    def entry(self, deed: Deed, **details: Any) -> Entry:
        return Entry(at=self.now, user=self.by.user, deed=deed, **details)
