"""Closing what waits, and leaving every result and sheet as it is."""

from collections.abc import Container

from ..model.call import Call
from ..model.commands import Cancel, Dismiss
from ..model.log import Deed
from ..policy import gates
from ..policy.waiting import For, expects_a_reveal, waits
from ..sheets.context import Context
from .damage import waived
from .dice import let_dice_fall
from .registry import on_call
from .rulings import standing
from .taking_back import with_words_noted


@on_call(Cancel, gates.run_the_call)
def cancel(call: Call, command: Cancel, context: Context) -> Call:
    return _skipping(call, context)


@on_call(Dismiss, gates.keep_the_record)
def dismiss(call: Call, command: Dismiss, context: Context) -> Call:
    """The call stays secret, so the offers and the damage that waited for a reveal wait no longer."""
    return _closing(call, [For.REVEAL], context)


def closed(call: Call, context: Context) -> Call:
    """Skipping a side may decide a contest, and so leave damage to be waived."""
    after = _closing(let_dice_fall(_skipping(call, context), context), list(For), context)
    return with_words_noted(call, after, context)


def _skipping(call: Call, context: Context) -> Call:
    skipped = context.entry(Deed.SKIPPED)
    return call.but(rows=tuple(row.noting(skipped, roll_requested=False) if row.waiting else row for row in call.rows))


def _closing(call: Call, kinds: Container[For], context: Context) -> Call:
    found = [wait for wait in waits(call, context.book) if wait.what in kinds]
    for index in dict.fromkeys(wait.row for wait in found):
        row = call.rows[index]
        if (index, For.RULING) in found or (row.question and row.question.deed == Deed.OFFERED):
            row = standing(row, context)
        call = call.with_row(index, waived(call, row, context))
    if any(wait.what == For.REVEAL for wait in found) or expects_a_reveal(call):
        return call.noting(context.entry(Deed.DISMISSED), reveal_not_expected=True)
    return call
