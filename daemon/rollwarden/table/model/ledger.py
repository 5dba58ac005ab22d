"""What outlives a card. It is all derived from the words that still count, so nothing has code to reverse it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rollwarden_rules import Rulebook
from rollwarden_rules.names import fold
from rollwarden_rules.rulebook import Preset

from .call import Call, Cause
from .log import Deed, Entry
from .row import Row

PAID_LATELY = 60 * 60
"""For so many seconds a paid debt stays on the GM's list, in case that was a slip."""


class Consequence(NamedTuple):
    kind: Literal["debt", "bonus", "number"]
    position: int
    """Of its row."""
    id: int
    """Within that row."""
    actor: str
    key: str
    """Of an actor's bonuses or numbers with one key, only the one of highest rank counts."""
    entry: Entry
    paid: float | None = None


def consequences(call: Call) -> Iterator[Consequence]:
    for position, row in enumerate(call.rows):
        for debt in row.debts:
            paid = debt.payment.at if debt.payment else None
            yield Consequence("debt", position, debt.id, row.actor.uuid, "", debt.charge, paid)
        for index, entry in _remembered(row):
            yield Consequence("bonus", position, index, row.actor.uuid, fold(entry.text), entry)
        # A monster's Strength is what it is, even if the roll that asked for it never happened.
        for index, entry in row.latest_first():
            if entry.deed == Deed.NUMBERED and entry.key and entry.actor:
                yield Consequence("number", position, index, entry.actor, entry.key, entry)


def rolls_set_off(call: Call, book: Rulebook) -> dict[Cause, Preset]:
    """An offer sets off none, and nor does the price of a reroll."""
    taken = ((position, row, ruling) for position, row in enumerate(call.rows) if (ruling := row.ruling))
    return {
        Cause(row=position, cost=row.id_of(ruling)): preset
        for position, row, ruling in taken
        if ruling.cost and (preset := book.preset_for(ruling.cost)) and preset.roll and book.needs_no_input(preset.roll)
    }


def _remembered(row: Row) -> Iterator[tuple[int, Entry]]:
    forgotten = set()
    for index, entry in row.latest_first():
        if entry.deed == Deed.FORGOT:
            forgotten.add(fold(entry.text))
        elif entry.deed == Deed.REMEMBERED and fold(entry.text) not in forgotten and not row.void:
            yield index, entry
