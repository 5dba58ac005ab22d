"""Opening a call: from explicit tests, from a GM's options, for a debt, or because a cost has set off a roll."""

from collections.abc import Callable
from dataclasses import replace

from ..create.from_options import opening_for, rolling_for
from ..create.new_call import bare_call, new_call
from ..model.call import Call
from ..model.call_options import CallOptions
from ..model.commands import MakeCall, NewRow, Opening, Owe
from ..model.log import Deed, Role
from ..model.row import Actor, Look, NoTest, Row
from ..policy import audiences, gates
from ..refusals import Refusal
from ..sheets.context import Context
from ..words import phrase
from .dice import let_dice_fall
from .plans import propose_terms
from .rulings import charge


def open_call(call_id: str, opening: Opening, context: Context) -> Call:
    """An explicit call never answers or joins one that is waiting."""
    gates.require_an_opening(context.by, opening)
    if gates.sets_terms(context.by):
        return let_dice_fall(new_call(call_id, opening, context, called=True), context)
    call = new_call(call_id, opening.but(rows=tuple(map(_without_terms, opening.rows))), context, called=False)
    rows = (propose_terms(row, sent.test, context) for row, sent in zip(call.rows, opening.rows, strict=True))
    return let_dice_fall(call.but(rows=tuple(rows)), context)


def make_call(call_id: str, command: MakeCall, context: Context) -> Call:
    gates.require_gm(context.by, "call for a roll")
    who = rolling_for(command.terms, command.who, context.book, party=command.party)
    call = open_call(call_id, opening_for(command.terms, who, context, roll=command.roll), context)
    # Its secrecy is kept as it is now, so that it repeats the same whether or not it is revealed.
    return call.but(options=audiences.as_repeated(command.terms, call), party=command.party)


def open_debt(call_id: str, command: Owe, context: Context) -> Call:
    gates.require_gm(context.by, "note a debt")
    facts = context.actors.get(command.actor) if isinstance(command.actor, str) else None
    actor = facts.actor if facts else command.actor
    if not isinstance(actor, Actor):
        raise Refusal("invalid", f"actor: there is no {actor!r}; give its uuid and name", phrase("Refusal.Nobody"))
    row = Row(actor=actor, look=facts.look if facts else Look(), label="debt", test_or_debt=NoTest())
    secrecy = audiences.for_a_debt(context.by, context.mode, command.visibility, actor)
    call = bare_call(call_id, (row,), secrecy, context, note=command.note)
    return charge(call, 0, context.entry(Deed.OWED), command.cost.but(debt=True), context)


def rolls_set_off(before: Call, after: Call, new_id: Callable[[], str], context: Context) -> list[Call]:
    """Each is made once: not for an offer, and not when a ruling names the same cost again."""
    calls, book = [], context.book
    for old, row in zip(before.rows, after.rows, strict=True):
        for entry in row.log[len(old.log) :]:
            taken = entry.cost if entry.deed.role is Role.RULING and entry.debt is None else None
            preset = book.preset_for(taken) if taken else None
            if preset and preset.roll and book.needs_no_input(preset.roll):
                as_the_gm = replace(context, by=context.by.but(gm=True), mode="public")
                floor = audiences.set_off_by(after, row)
                options = CallOptions(test="roll", key=preset.roll, note=preset.text, at_least=(floor,))
                calls.append(open_call(new_id(), opening_for(options, (), as_the_gm, roll=True), as_the_gm))
    return calls


def _without_terms(row: NewRow) -> NewRow:
    unset = {"modifiers": (), "aid": (), "difficulty": None}
    return row.but(test=row.test.but(**{term: blank for term, blank in unset.items() if getattr(row.test, term)}))
