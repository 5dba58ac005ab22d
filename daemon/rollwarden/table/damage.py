"""Damage. The call says what each actor should have lost; the scribe makes Foundry agree."""

from .call import Call, Row
from .commands import Apply, SetDamage
from .context import Context
from .refusals import Refusal
from .words import say


def set_damage(call: Call, command: SetDamage, context: Context) -> Call:
    # Changing only what a success takes keeps the dice that fell.
    same_dice = call.damage is not None and call.damage.formula == command.damage.formula
    return call.but(
        damage=command.damage,
        damage_total=call.damage_total if same_dice else None,
        log=(*call.log, context.entry("damage", text=command.damage.formula)),
    )


def may_be_hurt(call: Call, row: Row) -> bool:
    """A player's lost hit points would give a secret roll away. The GM's own actors need no reveal."""
    return not (call.secret and row.actor.player_owned)


def unapplied(call: Call) -> list[Row]:
    return [row for row in call.rows if call.due(row) != row.applied]


def apply_damage(call: Call, command: Apply, context: Context) -> Call:
    if not any(may_be_hurt(call, row) for row in call.rows):
        message = "lost hit points would give a blind roll away; reveal it first"
        raise Refusal("blind", message, say("Refusal.RevealFirst"))

    def applied(row: Row) -> Row:
        amount = 0 if command.undo else call.due(row)
        if amount == row.applied or not may_be_hurt(call, row):
            return row
        return row.noting(context.entry("undone" if command.undo else "applied", number=amount))

    return call.but(rows=tuple(map(applied, call.rows)))
