"""Remembering the costs that a GM types."""

from typing import Any

from rollwarden_rules.costs import ITEM, Preset, Price

from ..store import own_costs
from ..table.actions.charging import in_full
from ..table.model.commands import Command, NamedCost, PickTwo, Reroll, Rule
from ..table.model.ledger import card_of
from ..table.refusals import too_many_own_costs
from ..table.sheets.deck import tags_of
from .cards import Change
from .trip import Trip


def remember(trip: Trip, command: Command, change: Change) -> None:
    """Call it once the command has been decided. It refuses before it writes."""
    if not (isinstance(command, Rule | PickTwo | Reroll) and (named := command.cost) and _is_own(named)):
        return
    row = change.call.rows[command.row]
    cost = in_full(named, row, trip.context_of(change.call, command))
    kept = own_costs.kept(trip.db, trip.world)
    if named.keep and card_of(cost) not in kept and len(kept) >= own_costs.MOST_KEPT:
        raise too_many_own_costs(own_costs.MOST_KEPT)
    # An item is one character's, so what is kept is its name, to be looked for in any pack.
    said: dict[str, Any] = {name: getattr(cost, name) for name in Price.model_fields} | {
        "gear": cost.item if cost.gear else None
    }
    said["text"] = cost.text.strip().replace(ITEM, "item")
    tags = tags_of(row, change.book)
    card = Preset.model_construct(**said, for_=tuple(sorted(tags - {"system", "check", "roll"})))
    own_costs.note(trip.db, trip.world, card_of(cost), card, trip.now, keep=named.keep)
    trip.news.desk = True


def _is_own(cost: NamedCost) -> bool:
    return cost.keep or (cost.typed and bool(cost.text.strip()))
