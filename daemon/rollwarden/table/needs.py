"""What a row still lacks before its die can fall, and filling in a missing number."""

from typing import Literal

from rollwarden_rules import Check, Percentile, Rulebook, RulesError, Save, SoloTest
from rollwarden_rules.names import fold

from .call import Row
from .moment import Moment
from .refusals import Refusal

Need = Literal["score", "save", "attribute", "difficulty", "price", "traits"]
NUMBERS = ("score", "save", "attribute")

_ON_THE_SHEET = {
    "check": ("score",),
    "percentile": ("attribute", "skill"),
    "save": ("saves", "class_", "level", "scores", "sheet_bonus"),
}


def needs(row: Row, book: Rulebook) -> list[Need]:
    lacking: list[Need] = [*row.test.needs(book)]
    if row.proposals:
        lacking.append("price")
    if row.ask_traits and isinstance(row.test, Save) and _traits_matter(row.test, row.label, book):
        lacking.append("traits")
    return lacking


def lacks_number(row: Row, book: Rulebook) -> bool:
    return any(need in NUMBERS for need in row.test.needs(book))


def takes_aid(row: Row, book: Rulebook) -> bool:
    rules = {"check": book.checks, "percentile": book.percentile}.get(row.test.kind)
    return rules is not None and rules.aid


def memory_key(row: Row) -> str:
    return f"{row.test.kind}:{fold(row.label)}"


def with_number(row: Row, number: int) -> SoloTest:
    match row.test:
        case Percentile(skill=None):
            return row.test.but(attribute=number)
        case Percentile():
            return row.test.but(skill=number)
        case _ if number == 0:
            raise Refusal("invalid", "a score or save of 0 means blank; give the real number")
        case Check():
            return row.test.but(score=number)
        case Save():
            return row.test.but(saves={**row.test.saves, row.label: number})


def with_traits(row: Row, traits: tuple[str, ...]) -> Row:
    return row.but(test=row.test.but(traits=traits), ask_traits=False)


def reread(row: Row, sheet: SoloTest, book: Rulebook) -> Row:
    """The row with its sheet's numbers as they are now, unless the sheet has none to give."""
    if sheet.kind != row.test.kind:
        return row
    fresh = row.but(test=row.test.but(**{name: getattr(sheet, name) for name in _ON_THE_SHEET[sheet.kind]}))
    try:
        return row if lacks_number(fresh, book) else fresh.but(remembered=None)
    except RulesError:  # its class is free text, or it was read by a later edition of the rulebook
        return row


def give_number(row: Row, number: int, moment: Moment) -> Row:
    """The entry is how the number comes to be remembered."""
    entry = moment.entry("numbered", actor=row.actor.uuid, number=number)
    return row.noting(entry, test=with_number(row, number))


def _traits_matter(save: Save, category: str, book: Rulebook) -> bool:
    # Any number will do, since only the bonuses differ, and the real one may still be missing.
    numbered = save.but(saves={category: 10})
    answers = book.section("save", book.saves).questions.values()
    return len({numbered.but(traits=traits).terms(book).target() for traits in answers}) > 1
