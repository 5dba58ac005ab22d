"""All that a decision needs from the world outside."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rollwarden_rules import Dice, Rulebook
from rollwarden_rules.costs import Preset
from rollwarden_rules.names import fold, require
from rollwarden_rules.rulebook import MOST_CLOCKS
from rollwarden_rules.sheet import Sheet

from ..model.call import Scene
from ..model.clocks import ClockEvent, clocks
from ..model.commands import By
from ..model.facts import ActorFacts, ItemFacts, MessageFacts, Mode
from ..model.log import Deed, Entry
from ..model.roster import Roster
from ..model.row import Standing
from ..refusals import too_many_clocks
from .gear import Carried, carried
from .subjects import Subject, find, subjects


@dataclass(frozen=True)
class Context:
    by: By
    mode: Mode
    now: float
    book: Rulebook
    read_sheet: Callable[[], Sheet]
    actors: Mapping[str, ActorFacts]
    """Those that the command and its call name, as the store of facts has them. It may lack any."""
    item: ItemFacts | None
    message: MessageFacts | None
    scene: Scene | None
    roster: Roster | None
    sheets_as_of: float | None
    """When the facts were last known to be Foundry's, if that is not now."""
    real_dice: bool
    """Whether the GM lets players enter their own."""
    dice: Dice
    recall: Callable[[str, str | None], int | None]
    """The number that the GM once gave for an actor's uuid and a row's `memory_key`."""
    standing: Callable[[str], list[Standing]]
    highest_rank: Callable[[str], float]
    """Among an actor's numbers and standing bonuses."""
    penalties: Callable[[str], list[Standing]]
    """Those that wait for an actor's next roll."""
    items_carried: Callable[[str], Sequence[ItemFacts] | None]
    """None where no bridge has reported an actor's."""
    clock_events: Callable[[], list[ClockEvent]]
    own_costs: Callable[[], list[Preset]]
    """Those that a GM has kept in this world's deck. Each is `for` the kind of roll on which it was typed."""
    taken_this_evening: Callable[[], set[str]]
    """Costs, by their names in the deck."""

    @cached_property
    def sheet(self) -> Sheet:
        """The file is read when first needed, so that a broken sheet file stops only what would read a sheet."""
        return self.read_sheet()

    @cached_property
    def subjects(self) -> list[Subject]:
        return subjects(self.book, self.sheet, self.actors.values())

    @cached_property
    def _without_items(self) -> list[Subject]:
        return subjects(self.book, self.sheet)

    def subjects_like(self, kind: str) -> list[Subject]:
        """Among which those of one kind are. Only a skill can be an item, and those may be many."""
        return self.subjects if kind == "skill" else self._without_items

    def find(self, kind: str, key: str) -> Subject | None:
        return find(kind, key, self.subjects_like(kind))

    def gear(self, actor: str) -> list[Carried] | None:
        items = self.items_carried(actor)
        return None if items is None else carried(items, self.sheet.gear)

    def next_clock_rank(self, name: str) -> float:
        """For what is to be done to a clock now."""
        events = self.clock_events()
        return max([self.now, *(event.rank + 0.001 for event in events if fold(event.name) == fold(name))])

    def require_room_for_a_clock(self, name: str) -> None:
        known = [key for key, clock in clocks(self.clock_events(), self.book).items() if not clock.removed]
        if fold(name) not in known and len(known) >= MOST_CLOCKS:
            raise too_many_clocks()

    def entry(self, deed: Deed, **details: Any) -> Entry:
        return Entry(at=self.now, user=self.by.user, deed=deed, **details)

    def lasting(self, deed: Deed, whose: str, **details: Any) -> Entry:
        """An entry for a number or a bonus that is to replace any other of its name."""
        return self.entry(deed, rank=max(self.now, self.highest_rank(whose) + 0.001), **details)

    def known_condition(self, condition: str | None) -> str | None:
        if condition and self.roster:
            require("condition", condition, self.roster.conditions)
        return condition or None
