"""Damage. The call says what each actor should have lost; the scribe makes Foundry agree."""

from .call import Call, Row
from .commands import Apply, SetDamage
from .moment import Moment
from .refusals import Refusal


def set_damage(call: Call, command: SetDamage, moment: Moment) -> Call:
    # Changing only what a success takes keeps the dice that fell.
    same_dice = call.damage is not None and call.damage.formula == command.damage.formula
    return call.but(
        damage=command.damage,
        damage_total=call.damage_total if same_dice else None,
        log=(*call.log, moment.entry("damage", text=command.damage.formula)),
    )


def apply_damage(call: Call, command: Apply, moment: Moment) -> Call:
    if call.blind:
        raise Refusal("blind", "lost hit points would give a blind roll away; reveal it first")

    def settled(row: Row) -> Row:
        amount = 0 if command.undo else call.due(row)
        if amount == row.applied:
            return row
        return row.noting(moment.entry("undone" if command.undo else "applied", number=amount))

    return call.but(rows=tuple(map(settled, call.rows)))
