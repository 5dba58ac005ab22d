"""Skills that an actor keeps as items. An item that is not wholly understood is no skill, and stays the system's."""

from collections.abc import Callable
from typing import NamedTuple

from rollwarden_rules import Percentile, Roll, Rulebook, RulesError
from rollwarden_rules.dice import as_pool
from rollwarden_rules.names import LONGEST_NAME, fold
from rollwarden_rules.section import Passes
from rollwarden_rules.sheet import ItemSkills, Sheet

from ..model.facts import ActorFacts, ItemFacts, whole_number


class ItemSkill(NamedTuple):
    uuid: str
    name: str
    key: str
    number: int | None
    roll: str | None
    dice: str | None
    passes: Passes | None
    blind: bool
    save: str | None

    @property
    def test(self) -> Roll | Percentile:
        if self.roll is None:
            return Percentile(skill=self.number)
        return Roll(key=self.roll, score=self.number, dice=self.dice, passes=self.passes)

    def is_in(self, book: Rulebook) -> bool:
        return self.roll in book.rolls if self.roll else book.percentile is not None


def item_skills(actor: ActorFacts, sheet: Sheet, only: Callable[[ItemFacts], bool] = bool) -> list[ItemSkill]:
    """An actor may have hundreds of items, so `only` picks those that are worth reading."""
    items = filter(only, actor.items)
    found = (_read(item, kept, sheet) for item in items for kept in sheet.items if item.type == kept.type)
    return [skill for skill in found if skill]


def key_of(item: ItemFacts) -> str:
    return fold(fold(item.name)[:LONGEST_NAME])


def _read(item: ItemFacts, kept: ItemSkills, sheet: Sheet) -> ItemSkill | None:
    number, key = whole_number(item.values, kept.path), key_of(item)
    if not key or (number is None and not kept.passes):
        return None  # with no number, it is a skill only if the item says how it passes
    if number is not None and number <= 0 and (kept.roll or sheet.zero_is_blank):
        return None  # it is usually a damage roll, so the system keeps it
    passes = kept.directions.get(fold(str(item.values.get(kept.passes or ""))))
    if kept.passes and not passes:
        return None
    try:
        dice = as_pool(str(item.values.get(kept.dice))) if kept.dice else None
    except RulesError:
        return None
    blind = item.values.get(kept.blind or "") in (True, "true")  # some systems keep everything as text
    save = fold(said)[:LONGEST_NAME] if isinstance(said := item.values.get(kept.save or ""), str) else None
    return ItemSkill(item.uuid, item.name, key, number and max(0, number), kept.roll, dice, passes, blind, save)
