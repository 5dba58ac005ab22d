"""Who may do what to a call, and what comes of it."""

from .call import Call
from .commands import (
    Amend,
    Answer,
    Apply,
    Ask,
    CallCommand,
    Cancel,
    Decide,
    Help,
    OnRow,
    Pay,
    Propose,
    Reread,
    Reveal,
    Roll,
    Rule,
    SetDamage,
)
from .context import Context
from .damage import apply_damage, set_damage
from .preparing import amend, offer_help, propose_plan
from .refusals import Refusal, too_many
from .rereading import reread
from .rolling import let_dice_fall, request_dice, row_at, rows_requested
from .ruling import answer, ask, cancel, decide_contest, pay, rule

LONGEST_LOG = 200


def decide(call: Call, command: CallCommand, context: Context) -> Call:
    """The call after a command. Raises `Refusal`, or `RulesError` for a name that the rulebook lacks."""
    _check_rights(call, command, context)
    after = let_dice_fall(_carry_out(reread(call, context), command, context), context)
    if call.decision and [row.result for row in after.rows] != [row.result for row in call.rows]:
        after = after.but(decision=None)  # it was the GM's word on results that have now changed
    if max(len(after.log), *(len(row.log) for row in after.rows)) > LONGEST_LOG:
        raise too_many("changes", LONGEST_LOG)
    return after


def _check_rights(call: Call, command: CallCommand, context: Context) -> None:
    if not command.by.gm:
        # One refusal for all, before any other, so that trying commands tells a player nothing.
        rolling = call.visibility == "blind" and isinstance(command, Roll) and rows_requested(call, command)
        if call.secret and not rolling:
            raise Refusal("blind", "that roll is blind")
        if not isinstance(command, Roll | Propose | Help | Ask | Answer):
            raise Refusal("gm_only", f"only a GM can send {command.type!r}")
    if isinstance(command, OnRow):
        row = row_at(call, command.row, context)
        if not isinstance(command, Help) and not command.by.speaks_for(row.actor.uuid):
            raise Refusal("not_yours", f"{row.actor.name!r} is not this player's to speak for")
        if command.seen not in (None, len(row.log)):
            raise Refusal("moved", "that row has changed since it was drawn; look again")
    if call.secret and isinstance(command, Answer):
        raise Refusal("blind", "an offer waits until the roll is revealed")


def _carry_out(call: Call, command: CallCommand, context: Context) -> Call:
    match command:
        case Roll():
            return request_dice(call, command, context)
        case Reread():
            return call
        case Propose(row=index):
            return call.with_row(index, propose_plan(call, call.rows[index], command, context))
        case Help(row=index):
            return call.with_row(index, offer_help(call, call.rows[index], command, context))
        case Amend(row=index):
            return call.with_row(index, amend(call.rows[index], command, context))
        case Ask(row=index):
            return call.with_row(index, ask(call.rows[index], command, context))
        case Pay(row=index):
            return call.with_row(index, pay(call.rows[index], command, context))
        case Rule():
            return rule(call, command, context)
        case Answer():
            return answer(call, command, context)
        case Cancel():
            return cancel(call, context)
        case Decide():
            return decide_contest(call, command, context)
        case SetDamage():
            return set_damage(call, command, context)
        case Apply():
            return apply_damage(call, command, context)
        case Reveal() if call.visibility == "public":
            return call
        case Reveal():
            return call.but(visibility="public", log=(*call.log, context.entry("revealed")))
