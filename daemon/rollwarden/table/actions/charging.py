"""Naming a cost, and charging it. What the cost then does is derived from the entry that charged it."""

from rollwarden_rules import Cost, roll_damage
from rollwarden_rules.costs import Preset
from rollwarden_rules.names import fold

from ..model.call import Call
from ..model.commands import NamedCost
from ..model.log import DICE, Deed, Entry, Role
from ..model.row import NOBODY, Row
from ..policy import gates
from ..refusals import Refusal
from ..sheets.context import Context
from ..sheets.deck import on_this_row
from ..words import phrase


def in_full(named: NamedCost, row: Row, context: Context) -> Cost:
    """A cost as it would fall on this row. It refuses one that could not."""
    cost = Cost.model_construct(**{name: getattr(named, name) for name in Cost.model_fields})
    if cost.damage == "0":  # no damage is no cost
        cost = Cost.model_validate(cost.but(damage=None).model_dump())
    if named.typed:
        cost = cost.but(debt=not cost.does_something, ready_made=None)
    elif preset := context.book.preset_for(cost):
        cost = _as_the_preset(preset, cost, row, context)
    else:
        cost = cost.but(ready_made=None)
    context.known_condition(cost.condition)
    if row.actor.uuid == NOBODY and (cost.next or cost.gear):
        raise Refusal("invalid", "this roll has no character to take a penalty or lose gear", phrase("Refusal.NoPack"))
    cost = cost.but(clock=cost.clock and context.book.clock_name(cost.clock))
    if cost.clock and gates.sets_terms(context.by):  # a player must not learn what clocks there are
        context.require_room_for_a_clock(cost.clock)
    cost = on_this_row(cost.but(next=cost.next or None, next_on=None), row, context.book)
    return cost.but(item=_name_of_its_gear(cost, row, context)) if cost.gear else cost


def charge(call: Call, index: int, entry: Entry, cost: Cost, context: Context) -> Call:
    """Log an entry with a cost that is named in full."""
    row = call.rows[index]
    entry, earlier = _with_its_ways(entry.but(cost=cost), cost, row, context), _earlier_charges(row, entry)
    # Damage that has been rolled for this die is not rolled again, however the cost is reworded.
    rolled = next((one.number for one in earlier if one.cost and one.cost.damage == cost.damage), None)
    damage, throw = roll_damage(cost.damage, context.dice) if cost.damage and rolled is None else (rolled, None)
    entry = entry.but(number=damage)
    same = next((row.id_of(one) for one in earlier if _is_the_same_cost(one, entry)), None)
    row = row.noting(entry.but(debt=same), roll_requested=False)
    return call.with_row(index, row).throwing(throw, index, context.by.user)


def is_alike(cost: Cost, other: Cost | None) -> bool:
    return other is not None and cost.but(debt=None) == other.but(debt=None)


def _as_the_preset(preset: Preset, cost: Cost, row: Row, context: Context) -> Cost:
    item = _name_of_its_gear(cost, row, context) if cost.gear else cost.item
    return preset.as_a_cost(item, cost.gear).but(next=cost.next or preset.next, ticks=cost.ticks or preset.ticks)


def _name_of_its_gear(cost: Cost, row: Row, context: Context) -> str | None:
    """An item that was on offer stays so, even if it has left the sheet since."""
    gear = context.gear(row.actor.uuid)
    offered = [one.cost for one in row.deal.hand] if row.deal else []
    offered += [row.first_of_two.cost] if row.first_of_two and row.first_of_two.cost else []
    known = {one.gear: one.item for one in offered} | {one.uuid: one.name for one in gear or ()}
    if cost.gear in known:
        return known[cost.gear]
    if gear is None and str(cost.gear).startswith(f"{row.actor.uuid}.Item."):
        return cost.item
    raise Refusal("invalid", f"gear: this character does not carry {cost.gear!r:.200}", phrase("Refusal.NotCarried"))


def _with_its_ways(entry: Entry, cost: Cost, row: Row, context: Context) -> Entry:
    """How each part of a cost is to be paid is settled as it is charged, by what the sheet then has."""
    has_foundry = bool(context.actors or context.roster)
    is_plain = not (cost.next or cost.gear or cost.clock or context.book.preset_for(cost))
    return entry.but(
        settled=not (is_plain if cost.debt is None else cost.debt),
        at_once=entry.deed != Deed.OWED,
        by_hand=has_foundry and not context.sheet.hit_points,
        gear_is_owed=bool(cost.gear) and not _has_one_to_lose(str(cost.gear), row, context),
        by_effect=cost.next_on == "system" and has_foundry and context.sheet.next_roll is not None,
        rank=context.next_clock_rank(cost.clock) if cost.clock else 0,
    )


def _has_one_to_lose(uuid: str, row: Row, context: Context) -> bool:
    """The last of an item may be gone for this very row, whose cost is now being named afresh."""
    return uuid in row.toll.gear or any(one.uuid == uuid and one.quantity for one in context.gear(row.actor.uuid) or ())


def _earlier_charges(row: Row, new: Entry) -> list[Entry]:
    """The rulings with a cost that a new one may repeat, the latest first, even if they were taken back."""
    die = row.latest(DICE)
    since = row.log[row.index_of(die) if die else 0 :] if new.deed.role is Role.RULING else ()
    return [entry for entry in reversed(since) if entry.cost and entry.deed.role is Role.RULING]


def _is_the_same_cost(one: Entry, other: Entry) -> bool:
    """If so, it stays paid or spent, and sets off no second roll."""
    if not (one.cost and other.cost and one.cost.text.strip()):
        return one.cost is not None and is_alike(one.cost, other.cost)
    ours, theirs = ((fold(cost.text), cost.gear, cost.next) for cost in (one.cost, other.cost))
    return ours == theirs and one.damage_owed == other.damage_owed
