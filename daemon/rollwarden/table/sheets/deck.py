"""Dealing: which costs fit a roll, and which four of them come first."""

import zlib
from collections.abc import Iterator
from typing import NamedTuple

from rollwarden_rules import Cost, Rulebook
from rollwarden_rules.costs import Preset, Weight
from rollwarden_rules.names import fold

from ..model.call import Call
from ..model.deals import Deal, Dealt
from ..model.ledger import card_of
from ..model.needs import kind_of_next_roll, title
from ..model.row import NOBODY, Row
from .context import Context
from .gear import Carried, suggestible

HAND, DOING_SOMETHING = 4, 2
"""A hand has four costs, of which at least two act on a sheet or a clock."""


class _Card(NamedTuple):
    dealt: Dealt
    id: int
    is_prepared: bool = False
    was_taken: bool = False
    is_off_the_mark: bool = False
    """The cost is too light or too heavy for this miss, or a GM wrote it for another kind of roll."""
    fits_any_roll: bool = False
    order: int = 0

    @property
    def effects(self) -> set[str]:
        return {part for part in ("damage", "condition", "next", "item", "clock", "debt") if getattr(self.cost, part)}

    @property
    def cost(self) -> Cost:
        return self.dealt.cost


def tags_of(row: Row, book: Rulebook) -> frozenset[str]:
    """What a cost may be `for`: a roll's kind, its key and its theme."""
    if row.adopted:
        return frozenset(row.adopted.tags)
    theme = None if row.kind == "save" else book.theme_of(f"{row.label} {title(row, book)}")
    return frozenset(filter(None, [row.kind, fold(row.label), theme]))


def deal(call: Call, index: int, weight: Weight, context: Context, shown: tuple[int, ...] = ()) -> Deal:
    """The best hand that has none of the cards already `shown`. After the last, it begins again."""
    cards = [*_cards(call, index, weight, context)]
    if not context.book.has_a_deck:
        return Deal(weight=weight, hand=tuple(card.dealt for card in cards))
    unseen, hand = [card for card in cards if card.id not in shown], list[_Card]()
    if not unseen:
        unseen, shown = [*cards], ()
    while unseen and len(hand) < HAND:
        hand.append(_best(unseen, hand))
        unseen.remove(hand[-1])
    shown = (*shown, *(card.id for card in hand)) if len(cards) > HAND else ()
    return Deal(weight=weight, hand=tuple(card.dealt for card in hand), shown=shown)


def on_this_row(cost: Cost, row: Row, book: Rulebook) -> Cost:
    return cost.but(next_on=kind_of_next_roll(row, book)) if cost.next else cost


def _best(cards: list[_Card], hand: list[_Card]) -> _Card:
    """A hand opens with something from the pack, and each card after that should hurt in a new way."""
    covered = {effect for card in hand for effect in card.effects}
    must_act = DOING_SOMETHING - sum(card.cost.does_something for card in hand) >= HAND - len(hand)
    wants_an_item = "item" not in covered

    def flaws(card: _Card) -> tuple[int, ...]:
        return (
            must_act and not card.cost.does_something,
            card.was_taken,
            card.is_off_the_mark,
            ("item" in card.effects) != wants_an_item,
            not card.effects.isdisjoint(covered),
            card.fits_any_roll,
            card.order,
        )

    return min(cards, key=lambda card: (-1, card.order) if card.is_prepared else flaws(card))


def _cards(call: Call, index: int, weight: Weight, context: Context) -> Iterator[_Card]:
    row, book = call.rows[index], context.book
    tags, taken, seen = tags_of(row, book), context.taken_this_evening(), set[str]()
    gear, luck = context.gear(row.actor.uuid) or [], zlib.crc32(f"{call.opened} {index}".encode())
    for place, cost in enumerate(call.prepared):
        seen.add(name := card_of(cost))
        if _can_fall_on(row, cost, context):
            yield _Card(Dealt(cost=on_this_row(cost, row, book)), _checksum(name), is_prepared=True, order=place)
    shipped = [(preset, False) for preset in book.cost_presets if preset.fits(tags)]
    for preset, is_own in [*shipped, *((preset, True) for preset in context.own_costs())]:
        order = _checksum(f"{_checksum(preset.text, luck)}")
        dealt = _dealt(preset, row, gear, order, tags, context, is_own=is_own)
        if dealt is None or ((name := card_of(dealt.cost)) in seen and book.has_a_deck):
            continue
        seen.add(name)
        off_the_mark = preset.weight not in (None, weight) or not preset.fits(tags)
        yield _Card(
            dealt, _checksum(name), False, name in taken, off_the_mark, not preset.for_, -1 if is_own else order
        )


def _dealt(
    preset: Preset, row: Row, gear: list[Carried], turn: int, tags: frozenset[str], context: Context, *, is_own: bool
) -> Dealt | None:
    """None if it cannot be carried out. A plain list is shown whole, so its gear is then left to the words."""
    book, cost, left = context.book, preset.as_a_cost(), None
    if kind := preset.kind_of_gear:
        if item := _item(suggestible(gear, kind, book), row, turn):
            cost = preset.as_a_cost(item.name, item.uuid if preset.gear else None)
            left = item.quantity if preset.gear else None
        elif book.has_a_deck or cost.text != preset.text or not cost.text:
            return None
    if is_own:
        cost = cost.but(ready_made=None)
    elif cost.next and ("percentile" in tags or kind_of_next_roll(row, book) == "percentile"):
        cost = cost.but(next=max(-100, min(100, cost.next * (book.next_on_percentile or 1))))
    is_playable = _can_fall_on(row, cost, context) and (not preset.roll or book.needs_no_input(preset.roll))
    return Dealt(cost=on_this_row(cost, row, book), left=left) if is_playable or not book.has_a_deck else None


def _item(items: list[Carried], row: Row, turn: int) -> Carried | None:
    """An attack's own weapon comes before any other."""
    likeliest = [one for one in items if fold(one.name) in fold(row.title)] or items
    return likeliest[turn % len(likeliest)] if likeliest else None


def _can_fall_on(row: Row, cost: Cost, context: Context) -> bool:
    if row.actor.uuid == NOBODY and (cost.next or cost.damage or cost.condition):
        return False
    return not (cost.condition and context.roster and cost.condition not in context.roster.conditions)


def _checksum(text: str, start: int = 0) -> int:
    return zlib.crc32(text.encode(), start)
