"""The numbers that a GM gives where a sheet is blank."""

from rollwarden_rules import Check, Percentile, Roll, Save, SoloTest

from ..model.log import Deed
from ..model.needs import memory_key
from ..model.row import Row
from ..refusals import Refusal
from ..words import phrase
from .context import Context


def with_remembered(row: Row, context: Context) -> Row:
    """A number that has been taken back, on whichever card, leaves the blank that it had filled."""
    key = memory_key(row, context.book)
    number = context.recall(row.actor.uuid, key)
    if key is None or (number is None and row.remembered is None):
        return row
    return row.with_test(_with_number(row, number), remembered=number)


def give_number(row: Row, number: int, context: Context) -> Row:
    """The ledger has it from this entry."""
    uuid, key = row.actor.uuid, memory_key(row, context.book) or ""
    entry = context.lasting(Deed.NUMBERED, uuid, actor=uuid, number=number, key=key)
    return row.noting(entry, test_or_debt=_with_number(row, number), remembered=number)


def _with_number(row: Row, number: int | None) -> SoloTest:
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
            others = {category: one for category, one in row.test.saves.items() if category != row.label}
            return row.test.but(saves=others if number is None else {**others, row.label: number})
