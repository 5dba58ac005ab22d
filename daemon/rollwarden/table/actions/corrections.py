"""After the die, the GM can mend a roll. Nothing is erased from its log."""

from collections.abc import Iterable

from rollwarden_rules import Dice, GivenDice, SoloOutcome

from ..context import Context
from ..model.call import Call
from ..model.commands import Amend, Enter, Reroll, Void
from ..model.log import Deed
from ..model.row import Earlier, Row
from ..refusals import Refusal
from ..sheets.fresh_numbers import reread_row
from ..sheets.needs import needs
from ..words import phrase
from .dice import dice_of, judged
from .plans import amend_waiting, change_modifiers
from .registry import on_call, on_row
from .rulings import charge


@on_row(Amend)
def amend(call: Call, row: Row, command: Amend, context: Context) -> Row:
    return _rejudge(row, command, context) if row.outcome else amend_waiting(row, command, context)


def _rejudge(row: Row, command: Amend, context: Context) -> Row:
    """The same die, with a forgotten bonus. If that turns its result, what was said of the old one lapses."""
    before, removes_aid = _rolled(row), command.remove is not None and command.remove >= len(row.test.modifiers)
    if removes_aid or command.price or command.difficulty or {command.number, command.advantage} != {None}:
        raise Refusal("not_now", "too late: that row is already settled", phrase("Refusal.TooLate"))
    changed = change_modifiers(row, command, context)
    if changed is row:
        return row
    faces = [*_helpers_faces(before), *(before.faces or [before.die])]
    turned = changed.test.outcome(context.book, GivenDice(faces)).success != before.success
    return judged(changed, GivenDice(faces), context.entry(Deed.OVERTURNED if turned else Deed.REJUDGED), context)


@on_call(Reroll)
def reroll(call: Call, command: Reroll, context: Context) -> Call:
    """Only its own die falls again, against the sheet as it is now."""
    index, row = command.row, call.rows[command.row]
    before, entry = _rolled(row), context.entry(Deed.REROLLED)
    call = (
        charge(call, index, entry, command.cost, context) if command.cost else call.with_row(index, row.noting(entry))
    )
    fresh = reread_row(call.rows[index], context)
    fresh = call.rows[index] if needs(fresh, context.book) else fresh
    if row.test.aid:  # help stays as it was settled
        fresh = fresh.with_test(fresh.test.but(aid=row.test.aid))
    earlier = row.earlier if row.entered else (*row.earlier, Earlier(outcome=before, odds=row.odds))
    dice = _then(_helpers_faces(before), context.dice)
    row = judged(fresh.but(earlier=earlier), dice, context.entry(Deed.ROLLED), context)
    throws = dice_of(row, index, context.by.user, context, helpers=False)
    return call.with_row(index, row).but(throws=(*call.throws, *throws))


@on_row(Enter)
def enter(call: Call, row: Row, command: Enter, context: Context) -> Row:
    if not row.waiting:
        raise Refusal("not_now", "too late: that row is already settled", phrase("Refusal.TooLate"))
    if lacking := needs(row, context.book):
        raise Refusal("not_now", f"that row still needs its {' and '.join(lacking)}", phrase("Refusal.NeedsFirst"))
    dice = GivenDice(command.faces)
    row = judged(row, dice, context.entry(Deed.ENTERED, text=", ".join(map(str, command.faces))), context)
    dice.finish()
    return row


@on_row(Void)
def void(call: Call, row: Row, command: Void, context: Context) -> Row:
    """It never happened, so what it has already taken from the sheet goes back."""
    if row.void:
        return row
    row = row.noting(context.entry(Deed.VOIDED), roll_requested=False)
    return row.noting(context.entry(Deed.UNDONE, number=0)) if any(row.applied) else row


def _rolled(row: Row) -> SoloOutcome:
    if row.outcome is None or row.void:
        raise Refusal("not_now", "that row has no die to mend", phrase("Refusal.NoDie"))
    return row.outcome


def _helpers_faces(outcome: SoloOutcome) -> list[int]:
    """An outcome of schema 1 has no faces, and only ever one die."""
    return [face for helper in outcome.aid if helper.die for face in helper.faces or [helper.die]]


def _then(faces: Iterable[int], dice: Dice) -> Dice:
    first = iter(faces)
    return lambda sides: next(first, None) or dice(sides)
