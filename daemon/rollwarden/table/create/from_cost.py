"""A preset cost may set off one of the rulebook's rolls, as noise brings wandering monsters."""

from collections.abc import Callable
from dataclasses import replace

from ..model.call import Call
from ..model.call_options import CallOptions
from ..model.commands import By
from ..model.facts import Mode
from ..model.log import Role
from ..sheets.context import Context
from .from_options import opening_for
from .new_call import open_call


def rolls_set_off(before: Call, after: Call, new_id: Callable[[], str], context: Context) -> list[Call]:
    """Each is made once: not for an offer, and not when a ruling names the same cost again."""
    calls, book = [], context.book
    for old, row in zip(before.rows, after.rows, strict=True):
        for entry in row.log[len(old.log) :]:
            taken = entry.cost if entry.deed.role is Role.RULING and entry.debt is None else None
            preset = book.preset_for(taken) if taken else None
            if preset and preset.roll and book.needs_no_input(preset.roll):
                mode: Mode = "public" if after.visibility == "public" else "gm"
                as_the_gm = replace(context, by=By(user=context.by.user, gm=True), mode=mode)
                options = CallOptions(test="roll", key=preset.roll, note=preset.text)
                calls.append(open_call(new_id(), opening_for(options, (), as_the_gm, roll=True), as_the_gm))
    return calls
