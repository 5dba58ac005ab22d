"""What can be rolled, given a rulebook, a sheet and some actors; and reading the test for it off an actor."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from rollwarden_rules import Check, Percentile, Roll, Rulebook, RulesError, Save, SoloTest
from rollwarden_rules.names import fold, require
from rollwarden_rules.sheet import Group, Sheet

from ..model.facts import ActorFacts, whole_number
from ..words import Words, term
from .item_skills import ItemSkill, item_skills, key_of

SubjectKind = Literal["check", "save", "percentile", "skill", "roll"]


class Subject(NamedTuple):
    """One thing to roll, such as a Strength check."""

    kind: SubjectKind
    key: str
    name: str
    group: Group
    sheet_key: str | None
    """Null for a roll that reads no sheet."""
    item: ItemSkill | None = None
    """For a skill that is kept as items, one of those."""
    mapped: bool = False

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.key}"

    @property
    def memory_key(self) -> str:
        """That of its rows, as `needs.memory_key` gives it."""
        return f"percentile:{self.key}" if self.kind == "skill" and not (self.item and self.item.roll) else self.id

    @property
    def has_own_name(self) -> bool:
        """Someone at this table named it, so it is never translated."""
        return self.mapped or self.kind == "skill"

    @property
    def words(self) -> Words:
        return self.name if self.has_own_name else term(self.name)


def subjects(book: Rulebook, sheet: Sheet, actors: Iterable[ActorFacts] = ()) -> list[Subject]:
    found = _abilities(book) if book.checks else []
    found += _categories(book)
    if book.percentile:
        found += [
            Subject("percentile", key, one.name or key, "score", key, mapped=not sheet.name)
            for key, one in sheet.scores.items()
        ]
    rolls = []
    for key, rules in book.rolls.items():
        group = sheet.group_of_roll(rules.sheet) if rules.sheet else "roll"
        rolls.append(Subject("roll", key, rules.name, group, rules.sheet and fold(rules.sheet)))
    places = sheet.skills if book.percentile else {}
    skills = {key: Subject("skill", key, one.name or key, "skill", key) for key, one in places.items()}
    items = [item for actor in actors for item in item_skills(actor, sheet) if item.is_in(book)]
    for item in sorted(items, key=lambda item: item.key):
        skills.setdefault(item.key, skill_subject(item))
    return [*found, *skills.values(), *rolls]


def skill_subject(item: ItemSkill) -> Subject:
    return Subject("skill", item.key, item.name, "skill", item.key, item)


def named(kind: str, key: str, among: list[Subject]) -> Subject:
    """Refuses a key that there is not, with the nearest one."""
    known = {subject.key: subject for subject in among if subject.kind == kind}
    what = {"check": "ability", "save": "category", "percentile": "attribute"}.get(kind, kind)
    return known[require(what, key, known)]


def find(kind: str, key: str, among: list[Subject]) -> Subject | None:
    return next((one for one in among if (one.kind, one.key) == (kind, key)), None)


def clicked(group: Group, sheet_key: str, among: list[Subject]) -> Subject | None:
    """A roll's button may also name it by the rulebook's key, since not every roll has a number."""
    found = next((one for one in among if (one.group, one.sheet_key) == (group, fold(sheet_key))), None)
    return found or (find("roll", fold(sheet_key), among) if group == "roll" else None)


def item_of(subject: Subject, actor: ActorFacts, sheet: Sheet) -> ItemSkill | None:
    """The actor's item of that name. Of two, it is the one that was clicked, or else the first."""
    if subject.item is None:
        return None
    own = item_skills(actor, sheet, lambda item: key_of(item) == subject.key)
    return next((item for item in own if item.uuid == subject.item.uuid), own[0] if own else None)


def number_of(subject: Subject, actor: ActorFacts, sheet: Sheet) -> int | None:
    """Null where the sheet is blank."""
    if subject.item:
        return item.number if (item := item_of(subject, actor, sheet)) else None
    if (place := sheet.groups[subject.group].get(subject.sheet_key or "")) is None:
        return None
    items = item_skills(actor, sheet, lambda item: key_of(item) in place.items) if place.items else []
    skills = [item.number for item in items]
    number = max((one for one in (whole_number(actor.values, place.path), *skills) if one is not None), default=None)
    if number is None or (number <= 0 and sheet.zero_is_blank):
        return None
    return max(0, number)


def bonus_of(roll: str, actor: ActorFacts, book: Rulebook, sheet: Sheet) -> int:
    """The number of the sheet that a roll takes as a bonus."""
    key = fold(bonus.sheet) if (bonus := book.roll(roll).bonus) else ""
    if (place := sheet.groups[sheet.group_of_roll(key)].get(key)) is None:
        return 0
    source = sheet.scores.get(place.blank_with or "")
    return 0 if source and not whole_number(actor.values, source.path) else whole_number(actor.values, place.path) or 0


def read_test(subject: Subject, actor: ActorFacts, book: Rulebook, sheet: Sheet) -> SoloTest:
    """The sheet's part of a test. The call's terms are laid over it."""
    if subject.item:
        own = item_of(subject, actor, sheet)
        return own.test if own else subject.item._replace(number=None).test
    match subject.kind:
        case "check":
            return Check(score=number_of(subject, actor, sheet))
        case "percentile":
            return Percentile(attribute=number_of(subject, actor, sheet))
        case "skill":
            return Percentile(skill=number_of(subject, actor, sheet))
        case "roll":
            bonus = bonus_of(subject.key, actor, book, sheet) if book.roll(subject.key).needs_an_actor else 0
            return Roll(key=subject.key, score=number_of(subject, actor, sheet), sheet_bonus=bonus)
        case "save":
            return _read_save(subject, actor, book, sheet)


def usable_class(save: Save, book: Rulebook) -> Save:
    """A sheet's class is free text. If it leads to no line of a table, it is as good as blank."""
    try:
        if save.class_:
            book.section("save", book.saves).levels(save.class_, save.level)
    except RulesError:
        return save.but(class_=None)
    return save


def _abilities(book: Rulebook) -> list[Subject]:
    return [Subject("check", one.key, one.name, "score", fold(one.sheet or one.key)) for one in book.abilities]


def _categories(book: Rulebook) -> list[Subject]:
    chart = {key: book.saves.categories[key] for key in book.saves.order} if book.saves else {}
    return [Subject("save", key, one.name, "save", fold(one.sheet or key)) for key, one in chart.items()]


def _read_save(subject: Subject, actor: ActorFacts, book: Rulebook, sheet: Sheet) -> Save:
    def filled(among: list[Subject]) -> dict[str, int]:
        return {one.key: number for one in among if (number := number_of(one, actor, sheet))}

    training = sheet.training
    class_, level = actor.values.get(training.class_ or ""), whole_number(actor.values, training.level)
    save = Save(
        category=subject.key,
        saves=filled([subject]),
        scores=filled(_abilities(book)),
        class_=(isinstance(class_, str) and class_[:60].strip()) or None,
        level=None if level is None or level < 0 or (level == 0 and sheet.zero_is_blank) else level,
        sheet_bonus=whole_number(actor.values, training.save_bonus) or 0,
    )
    return usable_class(save, book)
