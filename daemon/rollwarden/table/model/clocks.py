"""Clocks. Only what has been done to one is kept, by hand or by a cost, and its count follows from that."""

from collections.abc import Iterable
from typing import NamedTuple

from rollwarden_rules import Rulebook
from rollwarden_rules.costs import USUAL_CLOCK_SIZE
from rollwarden_rules.names import fold


class ClockEvent(NamedTuple):
    rank: float
    """The time, unless the computer's clock has gone back."""
    name: str
    by: int = 0
    is_public: bool = True
    """False for the tick of a cost that the whole table may not know of."""
    size: int | None = None
    open: bool | None = None
    """These two are None where they stay as they were."""
    resets: bool = False
    removes: bool = False


class Clock(NamedTuple):
    name: str
    size: int = USUAL_CLOCK_SIZE
    roll: str | None = None
    open: bool = False
    value: int = 0
    laps: int = 0
    """How often it has filled, made its roll and started again."""
    removed: bool = False

    def after(self, event: ClockEvent) -> "Clock":
        size = event.size or self.size
        value = 0 if event.resets or event.removes else max(0, min(self.value, size) + event.by)
        laps, value = divmod(value, size) if self.roll else (0, min(value, size))
        is_open = self.open if event.open is None else event.open
        return Clock(self.name, size, self.roll, is_open, value, self.laps + laps, event.removes)


def clocks(events: Iterable[ClockEvent], book: Rulebook) -> dict[str, Clock]:
    """By their folded names: the rulebook's, and then the others in the order that they were made.

    Those that have been removed are among them, since their laps still count.
    """
    own = {
        fold(one.name): Clock(one.name, one.size, one.roll if book.needs_no_input(one.roll or "") else None, one.open)
        for one in book.clocks.values()
    }
    found = dict(own)
    for event in sorted(events, key=lambda event: event.rank):
        key = fold(event.name)
        if key not in found or found[key].removed:
            laps = found.pop(key).laps if key in found else 0
            found[key] = own.get(key, Clock(event.name))._replace(laps=laps)
        found[key] = found[key].after(event)
    return found
