"""A command on a call: the call is brought up to date, the command passes its gate, and then the dice fall."""

from ..model import commands
from ..model.call import MOST_ROLLING_HELPERS, Call
from ..model.commands import CallCommand, OnRow
from ..policy import gates
from ..policy.audiences import released
from ..refusals import require_no_harm_to_sides, too_many, too_many_rolling_helpers
from ..sheets.context import Context
from ..sheets.fresh_numbers import reread
from . import closing, corrections, damage, debts, plans, rulings, secrecy  # noqa: F401 - they enter their actions
from .adopted import following_its_message
from .dice import let_dice_fall
from .registry import ACTIONS, on_call
from .taking_back import with_words_noted

LONGEST_LOG = 200


def up_to_date(call: Call, context: Context) -> Call:
    return following_its_message(reread(call, context), context)


def decide(call: Call, command: CallCommand, context: Context) -> Call:
    """The call after a command. Raises `Refusal`, or `RulesError` for a name that the rulebook lacks."""
    fresh, action = up_to_date(call, context), ACTIONS[type(command)]
    for gate, index, actor in action.passages(fresh, command):
        if refusal := gates.refusal(gate, gates.Attempt(fresh, context.book, command.by, index, actor), _seen(command)):
            raise refusal
    after = with_words_noted(fresh, action.effect(fresh, command, context), context)
    require_no_harm_to_sides(after)
    if after.rolling_helpers > max(MOST_ROLLING_HELPERS, call.rolling_helpers):
        raise too_many_rolling_helpers()
    after = released(let_dice_fall(after, context), context.now)
    logs = zip(_log_lengths(fresh), _log_lengths(after), strict=True)
    if not command.exempt_from_limits and any(new > max(LONGEST_LOG, old) for old, new in logs):
        raise too_many("changes", LONGEST_LOG)
    return after


@on_call(commands.Reread, gates.keep_the_record)
def _only_reread(call: Call, command: commands.Reread, context: Context) -> Call:
    return call


def _seen(command: CallCommand) -> int | None:
    return command.seen if isinstance(command, OnRow) else None


def _log_lengths(call: Call) -> list[int]:
    return [len(call.log), *(len(row.log) for row in call.rows)]
