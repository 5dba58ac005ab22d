"""What a character carries, as the sheet file has it read."""

from collections.abc import Iterable
from typing import NamedTuple

from rollwarden_rules import Rulebook
from rollwarden_rules.names import fold, has_a_word
from rollwarden_rules.sheet import Condition, Gear

from ..model.facts import ItemFacts, whole_number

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


def suggestible(gear: list[Carried], kind: str, book: Rulebook) -> list[Carried]:
    """The items that a cost for this kind of gear may name unasked."""
    spare = [one for one in gear if not one.spared and one.quantity != 0]
    if kind == ANY and (plain := [one for one in spare if not one.kinds and one.quantity]):
        return plain
    words = book.gear.get(kind, ()) if kind == ANY else (kind, *book.gear.get(kind, ()))
    return [one for one in spare if any(word in one.kinds for word in words) or has_a_word(one.name, words)]


def _read(item: ItemFacts, kept: Gear) -> Carried:
    count = None if _meets(item, kept.uncounted) else whole_number(item.values, kept.quantity)
    kinds = [kind for kind, conditions in kept.kinds.items() if _meets(item, conditions)]
    return Carried(item.uuid, item.name, count and max(0, count), kinds, _meets(item, kept.spared))


def _meets(item: ItemFacts, conditions: Iterable[Condition]) -> bool:
    return any(one.holds(item.values) for one in conditions)
