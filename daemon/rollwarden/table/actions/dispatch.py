"""Who may do what to a call, and what comes of it."""

from ..model import commands
from ..model.call import MOST_ROLLING_HELPERS, Call
from ..model.commands import CallCommand, OnRow
from ..refusals import Refusal, require_no_harm_to_sides, too_many, too_many_rolling_helpers
from ..sheets.context import Context
from ..sheets.fresh_numbers import reread, reread_row
from ..words import phrase
from . import corrections, damage, plans, rulings, secrecy  # noqa: F401 - they enter their actions in the registry
from .adopted import following_its_message
from .dice import let_dice_fall, row_at, rows_requested
from .registry import ACTIONS, on_call

LONGEST_LOG = 200

_OVER_AN_ADOPTED_ROLL = commands.Bargaining | commands.Keeping | commands.Reread | commands.Withdraw | commands.Apply


def decide(call: Call, command: CallCommand, context: Context) -> Call:
    """The call after a command. Raises `Refusal`, or `RulesError` for a name that the rulebook lacks."""
    _check_rights(call, command, context)
    fresh = following_its_message(reread(call, context), context)
    if call.decision and not call.decision.standings:  # 0.2.0 did not keep them
        fresh = fresh.but(decision=call.decision.but(standings=call.standings))
    after = ACTIONS[type(command)](fresh, command, context)
    require_no_harm_to_sides(after)
    if after.rolling_helpers > max(MOST_ROLLING_HELPERS, call.rolling_helpers):
        raise too_many_rolling_helpers()
    # A row that waits again, as when a skip is taken back, was left out of the first reading.
    pairs = zip(fresh.rows, after.rows, strict=True)
    rows = (reread_row(new, context) if new.waiting and not old.waiting else new for old, new in pairs)
    after = let_dice_fall(after.but(rows=tuple(rows)), context)
    logs = zip(_log_lengths(fresh), _log_lengths(after), strict=True)
    if not command.finishes and any(new > max(LONGEST_LOG, old) for old, new in logs):
        raise too_many("changes", LONGEST_LOG)
    return after


@on_call(commands.Reread)
def _only_reread(call: Call, command: commands.Reread, context: Context) -> Call:
    return call


def _log_lengths(call: Call) -> list[int]:
    return [len(call.log), *(len(row.log) for row in call.rows)]


def _is_about_their_own_die(call: Call, command: CallCommand) -> bool:
    if isinstance(command, commands.Withdraw):
        own = [row for row in call.rows[command.row : command.row + 1] if command.by.speaks_for(row.actor.uuid)]
        return any(row.waiting for row in own) and command.proposal is None and not call.called
    return isinstance(command, commands.RollDice) and bool(rows_requested(call, command))


def _check_rights(call: Call, command: CallCommand, context: Context) -> None:
    if not command.by.gm:
        # One refusal for all, before any other, so that trying commands tells a player nothing.
        if call.secret and not (call.visibility == "blind" and _is_about_their_own_die(call, command)):
            raise Refusal("blind", "that roll is blind")
        if not command.for_players or (isinstance(command, commands.Enter) and not context.real_dice):
            raise Refusal("gm_only", f"only a GM can send {command.type!r}")
        if call.readers and command.by.user not in call.readers:
            raise Refusal("blind", "that roll is blind")
    if call.rows[0].adopted and not isinstance(command, _OVER_AN_ADOPTED_ROLL):
        raise Refusal("not_now", "the system made that roll, so it can only be bargained over", phrase("Adopt.Only"))
    if isinstance(command, OnRow):
        row = row_at(call, command.row, context)
        if not isinstance(command, commands.Help | commands.Withdraw) and not command.by.speaks_for(row.actor.uuid):
            raise Refusal("not_yours", f"{row.actor.name!r} is not this player's to speak for")
        if command.seen not in (None, len(row.log)):
            raise Refusal("moved", "that row has changed since it was drawn; look again")
        unvoiding = row.void and isinstance(command, commands.Rule) and command.result in ("stand", "back")
        if row.kind == "debt" and not (unvoiding or isinstance(command, commands.Pay | commands.Void)):
            raise Refusal("not_now", "a debt with no roll can only be paid or voided")
    if call.secret and isinstance(command, commands.Answer):
        raise Refusal("blind", "an offer waits until the roll is revealed")
