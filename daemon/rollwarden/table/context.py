"""All that a decision needs from the world outside."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rollwarden_rules import Dice, Rulebook
from rollwarden_rules.sheet import Sheet

from .call import Deed, Entry
from .commands import By
from .facts import ActorFacts, ItemFacts, Mode


@dataclass(frozen=True, slots=True)
class Context:
    by: By
    mode: Mode
    now: float
    book: Rulebook
    sheet: Sheet
    actors: Mapping[str, ActorFacts]
    """Fresh from Foundry, by uuid. A script brings none."""
    item: ItemFacts | None
    dice: Dice
    recall: Callable[[str, str], int | None]
    """The number that the GM once gave for an actor's uuid and a row's `memory_key`."""

    def entry(self, deed: Deed, **details: Any) -> Entry:
        return Entry(at=self.now, user=self.by.user, deed=deed, **details)
