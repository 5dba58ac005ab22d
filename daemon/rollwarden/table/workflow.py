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
    Reveal,
    Roll,
    Rule,
    SetDamage,
)
from .damage import apply_damage, set_damage
from .moment import Moment
from .preparing import amend, offer_help, propose
from .refusals import Refusal
from .rolling import ask_for_dice, let_dice_fall, row_at, rows_asked_for
from .ruling import answer, ask, cancel, decide_contest, pay, rule

LONGEST_LOG = 200


def decide(call: Call, command: CallCommand, moment: Moment) -> Call:
    """The call after a command. Raises `Refusal`, or `RulesError` for a name that the rulebook lacks."""
    _check_rights(call, command)
    after = let_dice_fall(_carry_out(call, command, moment), moment)
    if call.decision and [row.result for row in after.rows] != [row.result for row in call.rows]:
        after = after.but(decision=None)  # it was the GM's word on results that have now changed
    if max(len(after.log), *(len(row.log) for row in after.rows)) > LONGEST_LOG:
        raise Refusal("too_big", f"a row or a call can be changed at most {LONGEST_LOG} times; open a new call")
    return after


def _check_rights(call: Call, command: CallCommand) -> None:
    if not command.by.gm:
        # One refusal for all, before any other, so that trying commands tells a player nothing.
        if call.blind and not (isinstance(command, Roll) and rows_asked_for(call, command)):
            raise Refusal("blind", "that roll is blind")
        if not isinstance(command, Roll | Propose | Help | Ask | Answer):
            raise Refusal("gm_only", f"only a GM can send {command.type!r}")
    if isinstance(command, OnRow):
        actor = row_at(call, command.row).actor
        if not isinstance(command, Help) and not command.by.speaks_for(actor):
            raise Refusal("not_yours", f"{actor.name!r} is not this player's to speak for")
    if call.blind and isinstance(command, Answer):
        raise Refusal("blind", "an offer waits until the roll is revealed")


def _carry_out(call: Call, command: CallCommand, moment: Moment) -> Call:
    match command:
        case Roll():
            return ask_for_dice(call, command, moment)
        case Propose(row=index):
            row = propose(call.rows[index], moment, kind="plan", text=command.text, bonus=command.bonus)
            return call.with_row(index, row)
        case Help(row=index):
            return call.with_row(index, offer_help(call.rows[index], command, moment))
        case Amend(row=index):
            return call.with_row(index, amend(call.rows[index], command, moment))
        case Ask(row=index):
            return call.with_row(index, ask(call.rows[index], command, moment))
        case Pay(row=index):
            return call.with_row(index, pay(call.rows[index], command, moment))
        case Rule():
            return rule(call, command, moment)
        case Answer():
            return answer(call, command, moment)
        case Cancel():
            return cancel(call, moment)
        case Decide():
            return decide_contest(call, command, moment)
        case SetDamage():
            return set_damage(call, command, moment)
        case Apply():
            return apply_damage(call, command, moment)
        case Reveal() if call.visibility == "public":
            return call
        case Reveal():
            return call.but(visibility="public", log=(*call.log, moment.entry("revealed")))
