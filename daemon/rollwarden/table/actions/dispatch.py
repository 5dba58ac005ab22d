"""Who may do what to a call, and what comes of it."""

from ..context import Context
from ..model import commands
from ..model.call import MOST_ROLLING_HELPERS, Call
from ..model.commands import CallCommand, OnRow
from ..model.row import Row
from ..refusals import Refusal, too_many, too_many_rolling_helpers
from ..sheets.fresh_numbers import reread
from .corrections import enter, rejudge, reroll, void
from .damage import apply_harm, set_condition, set_damage, with_marks
from .dice import let_dice_fall, request_dice, row_at, rows_requested
from .plans import amend, offer_help, propose_plan, turn_switch
from .rulings import answer, ask, cancel, decide_contest, pay, reveal, rule

LONGEST_LOG = 200

_FOR_PLAYERS = (commands.RollDice, commands.Propose, commands.Help, commands.Switch, commands.Ask, commands.Answer)


def decide(call: Call, command: CallCommand, context: Context) -> Call:
    """The call after a command. Raises `Refusal`, or `RulesError` for a name that the rulebook lacks."""
    _check_rights(call, command, context)
    fresh = reread(with_marks(call, context), context)
    after = _carry_out(fresh, command, context)
    if after.rolling_helpers > max(MOST_ROLLING_HELPERS, call.rolling_helpers):
        raise too_many_rolling_helpers()
    after = let_dice_fall(after, context)
    if call.decision and _standings(after) != _standings(call):
        after = after.but(decision=None)  # it was the GM's word on results that have now changed
    logs = zip(_log_lengths(fresh), _log_lengths(after), strict=True)
    if not is_closing(command) and any(new > max(LONGEST_LOG, old) for old, new in logs):
        raise too_many("changes", LONGEST_LOG)
    return after


def is_closing(command: commands.Command) -> bool:
    """What finishes a call is never refused for its size. None of these does anything the second time."""
    match command:
        case commands.Pay():
            return command.paid
        case commands.Apply():
            return not command.undo
        case _:
            return isinstance(command, commands.Void | commands.Cancel | commands.Reveal | commands.Reread)


def _log_lengths(call: Call) -> list[int]:
    return [len(call.log), *(len(row.log) for row in call.rows)]


def _standings(call: Call) -> list[object]:
    return [(row.result, row.outcome and row.outcome.margin) for row in call.rows]


def _check_rights(call: Call, command: CallCommand, context: Context) -> None:
    if not command.by.gm:
        # One refusal for all, before any other, so that trying commands tells a player nothing.
        rolling = (
            call.visibility == "blind" and isinstance(command, commands.RollDice) and rows_requested(call, command)
        )
        if call.secret and not rolling:
            raise Refusal("blind", "that roll is blind")
        if not isinstance(command, _FOR_PLAYERS):
            raise Refusal("gm_only", f"only a GM can send {command.type!r}")
    if isinstance(command, OnRow):
        row = row_at(call, command.row, context)
        if not isinstance(command, commands.Help) and not command.by.speaks_for(row.actor.uuid):
            raise Refusal("not_yours", f"{row.actor.name!r} is not this player's to speak for")
        if command.seen not in (None, len(row.log)):
            raise Refusal("moved", "that row has changed since it was drawn; look again")
        unvoiding = row.void and isinstance(command, commands.Rule) and command.result == "stand"
        if row.kind == "debt" and not (unvoiding or isinstance(command, commands.Pay | commands.Void)):
            raise Refusal("not_now", "a debt with no roll can only be paid or voided")
    if call.secret and isinstance(command, commands.Answer):
        raise Refusal("blind", "an offer waits until the roll is revealed")


def _carry_out(call: Call, command: CallCommand, context: Context) -> Call:
    match command:
        case commands.RollDice():
            return request_dice(call, command, context)
        case commands.Reread():
            return call
        case commands.Rule():
            return rule(call, command, context)
        case commands.Answer():
            return answer(call, command, context)
        case commands.Reroll():
            return reroll(call, command, context)
        case commands.Cancel():
            return cancel(call, context)
        case commands.Decide():
            return decide_contest(call, command, context)
        case commands.SetDamage():
            return set_damage(call, command, context)
        case commands.SetCondition():
            return set_condition(call, command, context)
        case commands.Apply():
            return apply_harm(call, command, context)
        case commands.Reveal():
            return reveal(call, context)
        case _:
            return call.with_row(command.row, _on_row(call, call.rows[command.row], command, context))


def _on_row(call: Call, row: Row, command: commands.RowCommand, context: Context) -> Row:
    match command:
        case commands.Propose():
            return propose_plan(call, row, command, context)
        case commands.Help():
            return offer_help(call, row, command, context)
        case commands.Switch():
            return turn_switch(row, command, context)
        case commands.Amend():
            return rejudge(row, command, context) if row.outcome else amend(row, command, context)
        case commands.Ask():
            return ask(call, row, command, context)
        case commands.Pay():
            return pay(row, command, context)
        case commands.Enter():
            return enter(row, command, context)
        case commands.Void():
            return void(row, context)
