"""Taking a word back gives the evening in which it was never said, whatever its player has done in between."""

import re
from contextlib import closing
from itertools import islice

from . import forms
from .acts import dice
from .costs import holds_a_die
from .shapes import Broken
from .world import GM

TAKE_BACK = "taking back gives the evening without the word"
WORDS = ("price", "number", "modify", "difficulty", "advantage", "speak", "enter", "reroll", "cost", "approve", "rule")
WORDS += ("partial", "stand", "skip", "void", "pay", "portion", "keep", "call_in", "spend")
"""The controls by which a GM says something on a row."""

_OF_ANY_ROW = ("state", "result", "die", "target", "needs", "question", "costs", "owed", "paid", "applied")
_OF_ITS_OWN = (*_OF_ANY_ROW, "prompts", "unasked", "helpers_to_roll")


def against_never_said(step, driver, never_said, chance):
    """`never_said` is a copy of the table from before the word."""
    call, index = step.act.call, step.act.row
    if not step.said(call, index) or step.after[call].held:  # a bargain that was never offered leaves no card
        return None
    with closing(driver.copy()) as said:
        # Once a skipped row has been let roll, what its player does has no counterpart.
        moves = 0 if step.before[call].rows[index].state == "skipped" else chance.randint(0, 2)
        between = [*islice(_a_players_moves(step, said, never_said, chance), moves)]
        said.begin(f"{chance.name} back", dice(chance.name))
        controls = [one for one in said.controls(GM, call, "click", [index]) if one.do == "take_back"]
        if not controls or said.press(GM, controls[0], {}, "click").refusal:
            return Broken(TAKE_BACK, f"{step.pressed} cannot be taken back", f"after {between}", call)
        if _has_run_out(said, call, index) or _has_run_out(never_said, call, index):
            return None  # a player has used up or thrown away the item meanwhile, at one table alone
        if difference := _difference(said, never_said, call, index):
            return Broken(TAKE_BACK, f"{step.pressed}: {difference[0]}", f"after {between}: {difference[1]}", call)
    return None


def _a_players_moves(step, said, never_said, chance):
    """Each is made at the other table too, unless it answers the word. One that is not made there is the last."""
    call, index = step.act.call, step.act.row
    while drawn := [(user, one) for user in said.world.players for one in said.controls(user, call, "click", [index])]:
        user, control = chance.choice(drawn)
        answers, seed = forms.filled(control.fields(), chance), f"{chance.name} {chance.random()}"
        answers_the_word = control.do == "answer" and step.pressed == "cost"
        same = [one for one in never_said.controls(user, call, "click", [index]) if _name(one) == _name(control)]
        for one in same[:1] if not answers_the_word else ():
            never_said.begin(seed, dice(seed))
            if never_said.press(user, one, answers, "click").refusal:
                return  # it has no counterpart there, as two dice for advantage have none
        said.begin(seed, dice(seed))
        said.press(user, control, answers, "click")
        yield control.label
        if not same or answers_the_word:
            return


def _has_run_out(table, call, index):
    return any(one["deed"] == "ran_out" for one in table.records()[call].rows[index].log)


def _name(control):
    """Less any target in its label, which the word may have moved."""
    return re.sub(r"[≤<]\d+|\d+\+", "", control.label)


def _difference(said, never_said, call, index):
    ours, theirs = said.records(), never_said.records()
    ledgers, own = [said.ledger(), never_said.ledger()], ours[call].rows[index]
    if own.state == "waiting" and holds_a_die(own):  # it fell at this table alone, and keeps the penalty that it met
        ledgers = [one._replace(penalties=None) for one in ledgers]
    if ledgers[0] != ledgers[1]:
        return "the ledger", f"{ledgers[0]} against {ledgers[1]}"
    for name, record in theirs.items():
        for place, (one, other) in enumerate(zip(ours[name].rows, record.rows, strict=True)):
            parts = _OF_ITS_OWN if (name, place) == (call, index) else _OF_ANY_ROW
            if record.held:  # its card has been posted at this table alone, and so waits on the desk
                parts = _OF_ANY_ROW
            if other.lacks_the_skill and one.log[-1]["deed"] == "learnt":
                continue  # it has joined in while the word kept its call open
            for part in (part for part in parts if getattr(one, part) != getattr(other, part)):
                return part, f"call {name} has {getattr(one, part)} against {getattr(other, part)}"
    ours, theirs = (
        [
            (one.values[table.world.hit_points], one.supplies, sum(one.effects.values()))
            for one in table.world.actors.values()
        ]
        for table in (said, never_said)
    )
    return None if ours == theirs else ("the sheets", f"{ours} against {theirs}")
