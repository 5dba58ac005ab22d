"""After the die, the GM can mend a roll. Nothing is erased from its log."""

from collections.abc import Sequence
from dataclasses import replace

from rollwarden_rules import GivenDice, SoloOutcome
from rollwarden_rules.real_dice import as_faces

from ..model.call import Call
from ..model.commands import Amend, Enter, Reroll, SetNote, Speak, Void
from ..model.log import COST_IS_GONE, Deed
from ..model.needs import needs
from ..model.row import Earlier, Row
from ..policy import gates
from ..refusals import Refusal
from ..sheets.context import Context
from ..sheets.fresh_numbers import with_fresh_sheets
from ..sheets.standing_bonuses import with_standing, without
from ..sheets.subjects import bonus_of
from ..words import phrase
from .charging import charge, in_full
from .dice import (
    as_read,
    dice_after,
    dice_of,
    helpers_faces,
    judged,
    judged_as_read,
    let_dice_fall,
    own_faces,
    own_handfuls,
    with_real_dice,
)
from .plans import change_target, priced
from .registry import Passage, on_call, on_row, row_named
from .taking_back import with_words_noted, without_the_latest_word


def _amending(call: Call, command: Amend) -> list[Passage]:
    removes_aid = command.remove is not None and command.remove >= len(row_named(call, command).test_or_debt.modifiers)
    if removes_aid or command.price or command.advantage is not None:
        return [Passage(gates.set_terms, command.row)]
    return [Passage(gates.change_target if command.number is None else gates.give_number, command.row)]


@on_row(Amend, _amending)
def amend(call: Call, row: Row, command: Amend, context: Context) -> Row:
    """A die that has fallen is judged again, with a forgotten bonus or a number put right."""
    changed = change_target(row, command, context)
    if row.outcome and changed is not row:
        return _judged_again(changed, own_faces(row, context.book), context)
    return priced(changed, command.price, command.remember, context) if command.price else changed


@on_row(Speak, gates.speak)
def speak(call: Call, row: Row, command: Speak, context: Context) -> Row:
    if (speaker := context.actors.get(command.actor)) is None:
        raise Refusal("invalid", "actor: there is no such actor", phrase("Refusal.Nobody"))
    test = row.test.but(sheet_bonus=bonus_of(row.label, speaker, context.book, context.sheet))
    spoken = row.with_test(test, speaker=speaker.actor).noting(context.entry(Deed.SPOKE, text=speaker.actor.name))
    return spoken if row.waiting else _judged_again(spoken, own_faces(row, context.book), context)


def following_a_penalty(call: Call, index: int, penalty: str, context: Context, *, counts: bool) -> Call:
    """The cost whose penalty this die has met was taken back, or counts again. That is a word on this row too."""
    row, key = call.rows[index], f"{COST_IS_GONE}{penalty}"
    if counts:
        is_the_latest = row.words and row.log[row.words[-1].start].key == key
        return without_the_latest_word(call, index, context) if is_the_latest else call
    if (met := next((one for one in row.standing if one.penalty == penalty), None)) is None:
        return call
    spared = without(row, met).noting(context.entry(Deed.REMOVED, text=met.label, number=met.bonus, key=key))
    spared = _judged_again(spared, own_faces(row, context.book), context) if row.outcome else spared
    return let_dice_fall(with_words_noted(call, call.with_row(index, spared), context), context)


def _judged_again(row: Row, numbers: Sequence[int], context: Context) -> Row:
    """If that turns its result, what was said of the old one lapses."""
    before, handfuls = _rolled(row), own_handfuls(row, context.book)
    helpers = helpers_faces(before)
    turned = (
        row.test.outcome(context.book, GivenDice([*helpers, *as_faces(numbers, handfuls)])).success != before.success
    )
    entry = context.entry(Deed.OVERTURNED if turned else Deed.REJUDGED)
    return judged_as_read(row, helpers, numbers, handfuls, entry, context)


@on_call(Reroll, gates.reroll)
def reroll(call: Call, command: Reroll, context: Context) -> Call:
    """Only its own die falls again, against the sheet and the standing bonuses as they are now."""
    index, row = command.row, call.rows[command.row]
    before, entry = _rolled(row), context.entry(Deed.REROLLED)
    cost = command.cost and in_full(command.cost, row, context)
    call = charge(call, index, entry, cost, context) if cost else call.with_row(index, row.noting(entry))
    # A number that the GM gave stays as the card has it, unless the sheet now has one.
    fresh = with_fresh_sheets(
        with_standing(call.rows[index], context), replace(context, recall=lambda *_: row.remembered)
    )
    fresh = call.rows[index] if needs(fresh, context.book) else fresh
    if row.test.aid:  # help stays as it was settled
        fresh = fresh.with_test(fresh.test.but(aid=row.test.aid), helpers=row.helpers)
    dice = dice_after(helpers_faces(before), context.dice)
    row = judged(_setting_aside(fresh, before), dice, context.entry(Deed.ROLLED), context)
    throws = dice_of(row, index, context.by.user, context, helpers=False)
    return call.with_row(index, row).but(throws=(*call.throws, *throws))


@on_row(Enter, gates.real_die)
def enter(call: Call, row: Row, command: Enter, context: Context) -> Row:
    """Only a GM, on a row that needs nothing, also gives its helpers' faces."""
    by, book = context.by, context.book
    if row.entered:  # it was mistyped
        numbers, entry = as_read(command.faces, own_handfuls(row, book), Deed.RETYPED, context)
        return _judged_again(row.noting(entry), numbers, context)
    if not row.waiting:
        before = _rolled(row)
        row = _setting_aside(row.noting(context.entry(Deed.REROLLED)), before)
        return with_real_dice(row, command.faces, context, helpers=helpers_faces(before))
    if gates.enters_helpers_dice(by) and not needs(row, book):
        return with_real_dice(row, command.faces, context)
    numbers, entry = as_read(command.faces, own_handfuls(row, book), Deed.ENTERED, context)
    as_of = context.sheets_as_of if row.from_sheet else None
    return row.noting(entry, held_die=tuple(numbers), roll_requested=True, roller=by.user, sheet_as_of=as_of)


@on_row(Void, gates.keep_the_record)
def void(call: Call, row: Row, command: Void, context: Context) -> Row:
    """The roll never happened, so what it has taken from the sheet goes back."""
    if row.void:
        return row
    row = row.noting(context.entry(Deed.VOIDED), roll_requested=False)
    return row.noting(context.entry(Deed.UNDONE, number=0)) if any(row.applied) else row


@on_call(SetNote, gates.keep_the_record)
def set_note(call: Call, command: SetNote, context: Context) -> Call:
    entry = context.entry(Deed.NOTED, text=command.note)
    return call if command.note == call.note else call.noting(entry, note=command.note)


def _setting_aside(row: Row, outcome: SoloOutcome) -> Row:
    return row.but(earlier=(*row.earlier, Earlier(outcome=outcome, odds=row.odds, real=row.entered)))


def _rolled(row: Row) -> SoloOutcome:
    assert row.outcome, "its gate has seen to that"
    return row.outcome
