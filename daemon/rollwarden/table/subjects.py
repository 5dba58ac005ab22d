"""What can be rolled, given a rulebook and a sheet; and reading the test for it off an actor."""

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from rollwarden_rules import Check, Percentile, Rulebook, RulesError, Save, SoloTest
from rollwarden_rules.names import fold, require
from rollwarden_rules.sheet import Group, Sheet

from .call import Row
from .facts import ActorFacts

LARGEST_NUMBER = 10_000

SubjectKind = Literal["check", "save", "percentile", "skill"]


class Subject(NamedTuple):
    """One thing to roll, such as a Strength check."""

    kind: SubjectKind
    key: str
    name: str
    group: Group
    sheet_key: str


def subjects(book: Rulebook, sheet: Sheet) -> list[Subject]:
    found = _abilities(book) if book.checks else []
    found += _categories(book)
    if book.percentile:
        found += [Subject("percentile", key, one.name or key, "score", key) for key, one in sheet.scores.items()]
        found += [Subject("skill", key, one.name or key, "skill", key) for key, one in sheet.skills.items()]
    return found


def named(kind: str, key: str, among: list[Subject]) -> Subject:
    """Refuses a key that there is not, with the nearest one."""
    known = {subject.key: subject for subject in among if subject.kind == kind}
    what = {"check": "ability", "save": "category", "percentile": "attribute"}.get(kind, kind)
    return known[require(what, key, known)]


def clicked(group: Group, sheet_key: str, among: list[Subject]) -> Subject | None:
    return next((one for one in among if (one.group, one.sheet_key) == (group, fold(sheet_key))), None)


def subject_of(row: Row, among: list[Subject]) -> Subject | None:
    kind, key = "skill" if row.rolls_a_skill else row.test.kind, fold(row.label)
    return next((one for one in among if (one.kind, one.key) == (kind, key)), None)


def number_of(subject: Subject, actor: ActorFacts, sheet: Sheet) -> int | None:
    """Null where the sheet is blank."""
    place = sheet.groups[subject.group].get(subject.sheet_key)
    number = whole_number(actor.values, place.path if place else None)
    if number is None or (number <= 0 and sheet.zero_is_blank):
        return None
    return max(0, number)


def read_test(subject: Subject, actor: ActorFacts, book: Rulebook, sheet: Sheet) -> SoloTest:
    """The sheet's part of a test. The call's terms are laid over it."""
    match subject.kind:
        case "check":
            return Check(score=number_of(subject, actor, sheet))
        case "percentile":
            return Percentile(attribute=number_of(subject, actor, sheet))
        case "skill":
            return Percentile(skill=number_of(subject, actor, sheet))
        case "save":
            return _read_save(subject, actor, book, sheet)


def whole_number(values: Mapping[str, Any], path: str | None) -> int | None:
    """Sheets are not validated, and some keep their numbers as text."""
    value = values.get(path or "")
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            number = math.floor(float(value))
            return number if abs(number) <= LARGEST_NUMBER else None
    return None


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
