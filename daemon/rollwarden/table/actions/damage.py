"""Damage and conditions. The call says what each actor should have suffered; the scribe makes Foundry agree."""

from collections.abc import Sequence

from ..model.call import Call
from ..model.commands import Apply, SetCondition, SetDamage, SetPortion
from ..model.facts import Mark
from ..model.log import Deed, Entry
from ..model.row import Harm, Row
from ..refusals import Refusal
from ..sheets.context import Context
from ..words import phrase
from .registry import on_call, on_row

_GMS_WORDS = (Deed.APPLIED, Deed.UNDONE, Deed.WAIVED)


@on_call(SetDamage)
def set_damage(call: Call, command: SetDamage, context: Context) -> Call:
    old, new = call.damage, command.damage
    call = call.noting(context.entry(Deed.DAMAGE, text=new.formula if new else "0"), damage=new)
    # Changing only what a success takes keeps the dice that fell.
    if old and new and (old.formula, old.each) == (new.formula, new.each):
        return call
    return call.but(damage_total=None, rows=tuple(row.but(damage_total=None) for row in call.rows))


@on_call(SetCondition)
def set_condition(call: Call, command: SetCondition, context: Context) -> Call:
    condition = context.known_condition(command.condition)
    return call.noting(context.entry(Deed.CONDITION, conditions=(condition,) if condition else ()), condition=condition)


@on_row(SetPortion)
def set_portion(call: Call, row: Row, command: SetPortion, context: Context) -> Row:
    entry = context.entry(Deed.PORTIONED, key=command.portion)
    return row if row.portion == command.portion else row.noting(entry, portion=command.portion)


def may_be_hurt(call: Call, row: Row) -> bool:
    """A player's lost hit points would give a secret roll away. The GM's own actors need no reveal."""
    return not (call.secret and row.actor.player_owned)


def unapplied(call: Call) -> list[Row]:
    return [row for row in call.rows if call.due(row) != row.applied]


def last_word_on_harm(call: Call, row: Row) -> Deed | None:
    """Whether the GM has undone or waived just what is due now."""
    word = row.latest(_GMS_WORDS)
    return word.deed if word and word.key == _key(call.due(row)) else None


def is_pending(call: Call, row: Row) -> bool:
    return call.due(row) != row.applied and last_word_on_harm(call, row) is None


@on_call(Apply)
def apply_harm(call: Call, command: Apply, context: Context) -> Call:
    if not (command.waive or any(may_be_hurt(call, row) for row in call.rows)):
        message = "lost hit points would give a blind roll away; reveal it first"
        raise Refusal("blind", message, phrase("Refusal.RevealFirst"))

    def applied(row: Row) -> Row:
        due = call.due(row)
        if command.waive:
            return row.noting(context.entry(Deed.WAIVED, key=_key(due))) if is_pending(call, row) else row
        if (Harm(0, ()) if command.undo else due) == row.applied or not may_be_hurt(call, row):
            return row
        if command.undo:
            return row.noting(context.entry(Deed.UNDONE, number=0, key=_key(due)))
        return row.noting(context.entry(Deed.APPLIED, number=due.damage, conditions=due.conditions))

    return call.but(rows=tuple(map(applied, call.rows)))


def is_behind(call: Call, marks: Sequence[Mark]) -> bool:
    """Whether a sheet has had more done to it than the call knows of, as after the daemon was restored."""
    return any(mark.row >= len(call.rows) or mark.sequence > call.rows[mark.row].sequence for mark in marks)


def with_marks(call: Call, marks: Sequence[Mark], now: float) -> Call:
    """The sheet has the last word on what has landed: an update may have been refused, or Foundry restored."""
    for mark in marks:
        row, found = call.rows[mark.row], Harm(mark.damage, tuple(sorted(mark.conditions)))
        if found != row.applied:
            entry = Entry(at=now, user="", deed=Deed.LANDED, number=found.damage, conditions=found.conditions)
            call = call.with_row(mark.row, row.noting(entry.but(sequence=row.sequence))).but(touched=now)
    return call


def _key(harm: Harm) -> str:
    return " ".join([str(harm.damage), *harm.conditions])
