"""What outlives a card. It is all derived from the words that still count, so nothing has code to reverse it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from rollwarden_rules import Cost, Rulebook
from rollwarden_rules.costs import Preset
from rollwarden_rules.names import fold

from .call import Call, Cause
from .log import BY_CALLING_IN, COST_IS_GONE, Deed, Entry
from .row import Debt, Row

PAID_LATELY = 60 * 60
"""For so many seconds a paid debt stays on the GM's list, in case that was a slip."""

Kind = Literal["debt", "bonus", "number", "tick", "penalty", "spent", "lap", "taken"]


class Consequence(NamedTuple):
    kind: Kind
    position: int
    """Of its row."""
    id: int
    """Within that row."""
    actor: str
    key: str = ""
    """A clock's folded name, or a penalty's id. Of an actor's bonuses or numbers with one key, the last counts."""
    rank: float = 0
    label: str = ""
    number: int | None = None
    scope: str = ""
    paid: float | None = None


def consequences(call: Call) -> Iterator[Consequence]:
    if call.lap:
        yield Consequence("lap", 0, 0, "", call.lap.clock, label=call.lap.undone_by or "")
    for position, row in enumerate(call.rows):
        yield from _of_its_costs(call, position, row)
        yield from _penalties_met(position, row)
        for index, one in _remembered(row):
            yield Consequence("bonus", position, index, row.actor.uuid, fold(one.text), one.rank, *_said(one))
        # A monster's Strength is what it is, even if the roll that asked for it never happened.
        for index, one in row.latest_first():
            if one.deed == Deed.NUMBERED and one.key and one.actor:
                yield Consequence("number", position, index, one.actor, one.key, one.rank, *_said(one))


def card_of(cost: Cost) -> str:
    """What it goes by in the deck, whichever item it names."""
    return fold(cost.ready_made or cost.text) or cost.model_dump_json(include={"damage", "condition", "next", "clock"})


def calls_set_off(call: Call, book: Rulebook) -> dict[Cause, Preset | Debt]:
    """The rolls that its costs have made, and the cards of the debts that have been called in."""
    called_in = {
        Cause(row=position, cost=row.index_of(debt.payment)): debt
        for position, row in enumerate(call.rows)
        for debt in row.debts
        if debt.payment and debt.payment.key == BY_CALLING_IN
    }
    return {**rolls_set_off(call, book), **called_in}


def rolls_set_off(call: Call, book: Rulebook) -> dict[Cause, Preset]:
    """An offer sets off none, and nor does the price of a reroll."""
    taken = ((position, row, ruling) for position, row in enumerate(call.rows) if (ruling := row.ruling))
    return {
        Cause(row=position, cost=row.id_of(ruling)): preset
        for position, row, ruling in taken
        if ruling.cost and (preset := book.preset_for(ruling.cost)) and preset.roll and book.needs_no_input(preset.roll)
    }


def _of_its_costs(call: Call, position: int, row: Row) -> Iterator[Consequence]:
    actor = row.actor.uuid
    for charge, cost in ((one, one.cost) for one in row.charges if one.cost):
        id_ = row.id_of(charge)
        if charge.result:
            yield Consequence("taken", position, id_, actor, rank=charge.at, label=card_of(cost))
        if cost.clock:
            yield Consequence("tick", position, id_, "", fold(cost.clock), charge.rank, cost.clock, cost.ticks_made)
        if cost.next and cost.next_on:
            key, spent = f"{call.id}-{position}-{id_}", row.said_of(charge, Deed.SPENT)
            terms = (cost.text.strip(), cost.next, cost.next_on, spent.at if spent else None)
            yield Consequence("penalty", position, id_, actor, key, charge.at, *terms)
    for debt in row.debts:
        yield Consequence("debt", position, debt.id, actor, paid=debt.payment.at if debt.payment else None)


def _penalties_met(position: int, row: Row) -> Iterator[Consequence]:
    """Those that its die has spent, and with no number, those that lapsed afterwards."""
    if not (row.standing or row.words) or not (row.outcome or row.held_die):
        return
    met = {one.penalty: one.bonus for one in row.standing if one.penalty and not row.void}
    met |= {one.key.removeprefix(COST_IS_GONE): 0 for _, one in row.latest_first() if one.key.startswith(COST_IS_GONE)}
    for index, (penalty, bonus) in enumerate(met.items()):
        yield Consequence("spent", position, index, row.actor.uuid, penalty, number=bonus or None)


def _said(entry: Entry) -> tuple[str, int | None, str]:
    return entry.text, entry.number, entry.key


def _remembered(row: Row) -> Iterator[tuple[int, Entry]]:
    forgotten = set()
    for index, entry in row.latest_first():
        if entry.deed == Deed.FORGOT:
            forgotten.add(fold(entry.text))
        elif entry.deed == Deed.REMEMBERED and fold(entry.text) not in forgotten and not row.void:
            yield index, entry
