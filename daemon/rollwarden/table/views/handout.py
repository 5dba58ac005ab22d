"""What the module is told of a sheet: what to read, and what players may press. It is kept in a world setting."""

from typing import get_args

from rollwarden_rules import Rulebook
from rollwarden_rules.sheet import Button, Group, HitPoints, ItemSkills, Method, Party, Sheet, paths_of
from rollwarden_rules.values import Value

from ..sheets.mapping import Use
from ..sheets.subjects import subjects
from ..words import Words, phrase
from .drawing import Option

USES: list[Option] = [{"value": use, "label": phrase(f"Use.{use}")} for use in get_args(Use)]
"""What the mapping window offers for each number."""


class Rollable(Value):
    kind: Group
    key: str
    name: Words
    heading: Words
    path: str | None
    optional: bool
    """The number is listed only for those who have it."""


class GearHandout(Value):
    types: tuple[str, ...]
    quantity: str
    paths: list[str]


class Handout(Value):
    paths: list[str]
    item_paths: list[str]
    items: tuple[ItemSkills, ...]
    blanks: list[int]
    hit_points: HitPoints | None
    gear: GearHandout | None
    next_roll_keys: tuple[str, ...]
    party: Party
    talents: tuple[str, ...]
    buttons: tuple[Button, ...]
    methods: tuple[Method, ...]
    message_paths: list[str]
    reads_sheets: bool
    """If not, there is nothing to roll from a sheet's header."""
    rolls: list[Rollable]
    mappable: bool


def handout(book: Rulebook | None, sheet: Sheet, *, mappable: bool) -> Handout:
    """With a broken rulebook the buttons are still taken over, since the system's own roll would be other rules."""
    places = [place.path for group in sheet.groups.values() for place in group.values()]
    on_items = [path for kept in sheet.items for path in (kept.path, kept.dice, kept.passes, kept.blind, kept.save)]
    points = vars(sheet.hit_points).values() if sheet.hit_points else ()
    gear, next_roll = sheet.gear, sheet.next_roll
    return Handout(
        paths=list(dict.fromkeys(filter(None, [*places, *vars(sheet.training).values(), *points]))),
        item_paths=list(filter(None, [sheet.item_traits, sheet.item_damage, *on_items])),
        items=tuple(
            kept for kept in sheet.items if book is None or (kept.roll in book.rolls if kept.roll else book.percentile)
        ),
        blanks=[0] if sheet.zero_is_blank else [],
        hit_points=sheet.hit_points,
        gear=GearHandout(types=gear.types, quantity=gear.quantity, paths=gear.paths) if gear else None,
        next_roll_keys=next_roll.keys if next_roll else (),
        party=sheet.party,
        talents=sheet.talents,
        buttons=tuple(one for one in sheet.buttons if one.rolls != "roll" or book is None or book.rolls),
        methods=tuple(one for one in sheet.methods if one.rolls != "roll" or book is None or book.rolls),
        message_paths=[*sheet.messages.paths, *paths_of(next_roll.also_spent_by if next_roll else ())],
        reads_sheets=book is None or book.reads_sheets or bool(sheet.items),
        rolls=rollables(book, sheet) if book else [],
        mappable=mappable,
    )


def rollables(book: Rulebook, sheet: Sheet) -> list[Rollable]:
    """What an owner may roll from a sheet, besides the skills that are kept as items."""
    rolls: dict[tuple[Group, str], Rollable] = {}
    for one in subjects(book, sheet):
        if one.sheet_key is None and not book.rolls[one.key].needs_an_actor:
            continue
        place = sheet.groups[one.group].get(one.sheet_key or "")
        # A roll that has no number of its own goes by the rulebook's key.
        by_sheet = one.sheet_key if one.kind != "roll" or (one.group, one.sheet_key) not in rolls else None
        rollable = Rollable(
            kind=one.group if by_sheet else "roll",
            key=by_sheet or one.key,
            name=one.words,
            heading=phrase(f"Menu.{one.kind}"),
            path=place.path if place else None,
            optional=one.kind in ("skill", "roll") and one.sheet_key is not None,
        )
        rolls.setdefault((rollable.kind, rollable.key), rollable)
    return list(rolls.values())
