"""Damage and conditions. The call says what each actor should have suffered; the scribe makes Foundry agree."""

from collections.abc import Sequence

from ..model.call import Call, Damage
from ..model.commands import Apply, SetCondition, SetDamage, SetPortion
from ..model.facts import Mark
from ..model.log import Deed, Entry
from ..model.row import Harm, Row
from ..policy import gates
from ..policy.secrecy import may_be_hurt
from ..policy.waiting import due_is_pending
from ..sheets.context import Context
from .registry import Passage, on_call, on_row
from .tolls import ordered_again, toll_waived, with_its_toll_mark


@on_call(SetDamage, gates.run_the_call)
def set_damage(call: Call, command: SetDamage, context: Context) -> Call:
    entry = context.entry(Deed.DAMAGE, text=command.damage.formula if command.damage else "0")
    return with_damage(call.noting(entry), command.damage)


def with_damage(call: Call, new: Damage | None) -> Call:
    """Changing only what a success takes keeps the dice that fell."""
    if (old := call.damage) == new or (old and new and (old.formula, old.each) == (new.formula, new.each)):
        return call.but(damage=new)
    return call.but(damage=new, damage_total=None, rows=tuple(row.but(damage_total=None) for row in call.rows))


@on_call(SetCondition, gates.run_the_call)
def set_condition(call: Call, command: SetCondition, context: Context) -> Call:
    condition = context.known_condition(command.condition)
    return call.noting(context.entry(Deed.CONDITION, conditions=(condition,) if condition else ()), condition=condition)


@on_row(SetPortion, gates.run_the_call)
def set_portion(call: Call, row: Row, command: SetPortion, context: Context) -> Row:
    entry = context.entry(Deed.PORTIONED, key=command.portion)
    return row if row.portion == command.portion else row.noting(entry, portion=command.portion)


def waived(call: Call, row: Row, context: Context) -> Row:
    return due_waived(call, toll_waived(row), context)


def due_waived(call: Call, row: Row, context: Context) -> Row:
    return row.noting(context.entry(Deed.WAIVED, key=call.due(row).key)) if due_is_pending(call, row) else row


@on_call(Apply, lambda call, command: [Passage(gates.keep_the_record if command.waive else gates.apply, None)])
def apply_harm(call: Call, command: Apply, context: Context) -> Call:
    def applied(row: Row) -> Row:
        due = call.due(row)
        if command.waive:
            return waived(call, row, context)
        if not may_be_hurt(call, row):
            return row
        row = row if command.undo else ordered_again(row)
        if command.undo and not any(row.applied):  # or it would be left due, and its Apply would hurt everyone again
            return due_waived(call, row, context)
        if not command.undo and due == row.applied:
            return row
        if command.undo:
            return row.noting(context.entry(Deed.UNDONE, number=0, key=due.key))
        return row.noting(context.entry(Deed.APPLIED, number=due.damage, conditions=due.conditions))

    return call.but(rows=tuple(map(applied, call.rows)))


def is_behind(call: Call, marks: Sequence[Mark]) -> bool:
    """Whether a sheet has had more done to it than the call knows of, as after the daemon was restored."""
    return any(mark.row >= len(call.rows) or _is_ahead_of(call.rows[mark.row], mark) for mark in marks)


def _is_ahead_of(row: Row, mark: Mark) -> bool:
    return mark.sequence > row.sequence or (mark.toll is not None and mark.toll.sequence > row.toll_sequence)


def with_marks(call: Call, marks: Sequence[Mark], now: float) -> Call:
    """The sheet has the last word on what has landed: an update may have been refused, or Foundry restored."""
    for mark in marks:
        row = with_its_toll_mark(call.rows[mark.row], mark.toll, now)
        if (found := Harm(mark.damage, tuple(sorted(mark.conditions)))) != row.applied:
            entry = Entry(at=now, user="", deed=Deed.LANDED, number=found.damage, conditions=found.conditions)
            row = row.noting(entry.but(sequence=row.sequence))
        if row != call.rows[mark.row]:
            call = call.with_row(mark.row, row).but(touched=now)
    return call
