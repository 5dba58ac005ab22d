"""What a row still lacks before its die can fall, and filling in a missing number."""

from typing import Literal

from rollwarden_rules import Check, Percentile, Roll, Rulebook, Save, SoloTest
from rollwarden_rules.names import fold
from rollwarden_rules.section import CheckRules

from ..context import Context
from ..model.log import Deed
from ..model.row import Row
from ..refusals import Refusal
from ..words import phrase

Need = Literal["score", "save", "attribute", "skill", "difficulty", "price", "traits"]
NUMBERS = ("score", "save", "attribute", "skill")


def needs(row: Row, book: Rulebook) -> list[Need]:
    lacking = own_needs(row, book)
    if row.proposals:
        lacking.append("price")
    if row.ask_traits and isinstance(row.test, Save) and _traits_matter(row.test, row.label, book):
        lacking.append("traits")
    return lacking


def own_needs(row: Row, book: Rulebook) -> list[Need]:
    """What its test lacks before it has a target."""
    lacking: list[Need] = [*row.test.needs(book)]
    return ["skill"] if lacking and row.is_skill else lacking


def lacks_number(row: Row, book: Rulebook) -> bool:
    return any(need in NUMBERS for need in own_needs(row, book))


def takes_aid(row: Row, book: Rulebook) -> bool:
    return isinstance(rules := row.test.rules(book), CheckRules) and rules.aid


def memory_key(row: Row, book: Rulebook) -> str | None:
    """What a number that the GM gives is remembered under. One that no sheet could hold is new each time."""
    if isinstance(row.test, Roll) and row.is_skill:
        return ":".join(row.rolls)
    if isinstance(row.test, Roll) and not row.test.rules(book).sheet:
        return None
    return f"{row.kind}:{fold(row.label)}"


def with_remembered(row: Row, context: Context) -> Row:
    number = context.recall(row.actor.uuid, memory_key(row, context.book))
    return row if number is None else row.with_test(_with_number(row, number), remembered=number)


def give_number(row: Row, number: int, context: Context) -> Row:
    """The store remembers the number when it saves this entry."""
    entry = context.entry(Deed.NUMBERED, actor=row.actor.uuid, number=number, key=memory_key(row, context.book) or "")
    return row.noting(entry, test_or_debt=_with_number(row, number), remembered=number)


def _with_number(row: Row, number: int) -> SoloTest:
    match row.test:
        case Percentile() if row.rolls_a_skill:
            return row.test.but(skill=number)
        case Percentile():
            return row.test.but(attribute=number)
        case _ if number == 0:
            raise Refusal("invalid", "a score or save of 0 means blank; give the real number", phrase("Refusal.Zero"))
        case Check() | Roll():
            return row.test.but(score=number)
        case Save():
            return row.test.but(saves={**row.test.saves, row.label: number})


def _traits_matter(save: Save, category: str, book: Rulebook) -> bool:
    # Any number will do, since only the bonuses differ, and the real one may still be missing.
    numbered = save.but(saves={category: 10})
    answers = book.section("save", book.saves).questions.values()
    return len({numbered.but(traits=(*save.traits, *traits)).terms(book).target() for traits in answers}) > 1
