"""All that a decision needs from the world outside."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rollwarden_rules import Dice, Rulebook
from rollwarden_rules.names import require
from rollwarden_rules.sheet import Sheet

from ..model.call import DAY, FORTNIGHT
from ..model.commands import By
from ..model.facts import ActorFacts, Facts, Mode
from ..model.log import Deed, Entry
from ..model.row import Standing
from .subjects import Subject, subjects


@dataclass(frozen=True)
class Context:
    by: By
    mode: Mode
    now: float
    book: Rulebook
    sheet: Sheet
    facts: Facts
    """Fresh from Foundry. A script brings none."""
    sheets_as_of: float | None
    """When the facts were last known to be Foundry's, if that is not now."""
    on_a_seat: bool
    conditions: Collection[str] | None
    """The ids of those that this Foundry has, if it has said."""
    real_dice: bool
    """Whether the GM lets players enter their own."""
    dice: Dice
    recall: Callable[[str, str | None], int | None]
    """The number that the GM once gave for an actor's uuid and a row's `memory_key`."""
    standing: Callable[[str], list[Standing]]

    @property
    def calls_wait(self) -> float:
        """For how many seconds a click may still answer a call. Seats are played between evenings."""
        return FORTNIGHT if self.on_a_seat else DAY

    @cached_property
    def actors(self) -> Mapping[str, ActorFacts]:
        return {actor.uuid: actor for actor in self.facts.actors}

    @cached_property
    def subjects(self) -> list[Subject]:
        return subjects(self.book, self.sheet, self.facts.actors)

    def entry(self, deed: Deed, **details: Any) -> Entry:
        return Entry(at=self.now, user=self.by.user, deed=deed, on_a_seat=self.on_a_seat, **details)

    def known_condition(self, condition: str | None) -> str | None:
        if condition and self.conditions is not None:
            require("condition", condition, self.conditions)
        return condition or None
