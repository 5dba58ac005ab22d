"""The numbers that a GM gives where a sheet is blank."""

from rollwarden_rules import Check, Percentile, Roll, Save, SoloTest

from ..model.log import Deed
from ..model.needs import memory_key
from ..model.row import Row
from ..refusals import Refusal
from ..words import phrase
from .context import Context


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
