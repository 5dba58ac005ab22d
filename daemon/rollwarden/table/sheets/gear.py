"""What a character carries, as the sheet file has it read."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rollwarden_rules import Rulebook
from rollwarden_rules.names import fold
from rollwarden_rules.sheet import Condition, Gear

from ..model.facts import ItemFacts, whole_number
from ..model.row import Packed

ANY = "any"
"""The kind of gear that is of no other kind in the sheet file, such as a rope or a flask."""


class Carried(NamedTuple):
    uuid: str
    name: str
    quantity: int | None
    """None for an item that has no count."""
    kinds: list[str]
    spared: bool


def carried(items: Iterable[ItemFacts], kept: Gear | None) -> list[Carried]:
    """By name."""
    if kept is None:
        return []
    found = (_read(item, kept) for item in items if item.type in kept.types and not _meets(item, kept.not_carried))
    return sorted(found, key=lambda item: (fold(item.name), item.uuid))


def pack(gear: list[Carried], book: Rulebook, turn: int) -> tuple[Packed, ...]:
    """One item for each kind that the rulebook's costs name. `turn` varies which, where several would do."""
    packed = []
    for kind in dict.fromkeys(fold(preset.gear) for preset in book.cost_presets if preset.gear):
        if fitting := [one for one in gear if not one.spared and one.quantity != 0 and _is_a(kind, one, book)]:
            item = fitting[turn % len(fitting)]
            packed.append(Packed(kind=kind, uuid=item.uuid, name=item.name, quantity=item.quantity))
    return tuple(packed)


def _is_a(kind: str, item: Carried, book: Rulebook) -> bool:
    if kind == ANY:
        return not item.kinds and item.quantity is not None
    words = book.gear.get(kind, ())
    return kind in item.kinds or any(re.search(rf"\b{re.escape(word)}", fold(item.name)) for word in words)


def _read(item: ItemFacts, kept: Gear) -> Carried:
    count = None if _meets(item, kept.uncounted) else whole_number(item.values, kept.quantity)
    kinds = [kind for kind, conditions in kept.kinds.items() if _meets(item, conditions)]
    return Carried(item.uuid, item.name, count and max(0, count), kinds, _meets(item, kept.spared))


def _meets(item: ItemFacts, conditions: Iterable[Condition]) -> bool:
    return any(one.holds(item.values) for one in conditions)
