"""Opening a call: from explicit tests, from a GM's options, for a debt, or because a cost has set off a roll."""

from dataclasses import replace

from rollwarden_rules.costs import Preset
from rollwarden_rules.names import fold

from ..create.from_options import opening_for, rolling_for
from ..create.new_call import bare_call, new_call
from ..model.call import Call, Cause, Lap
from ..model.call_options import CallOptions, Floor
from ..model.clocks import Clock
from ..model.commands import CallIn, MakeCall, NewRow, Opening, Owe
from ..model.log import Deed
from ..model.needs import title
from ..model.row import Actor, Debt, Look, NoTest, Quote, Row
from ..policy import audiences, gates
from ..refusals import Refusal
from ..sheets.context import Context
from ..words import phrase
from .charging import charge, in_full
from .dice import let_dice_fall
from .plans import propose_terms
from .taking_back import with_words_noted


def open_call(call_id: str, opening: Opening, context: Context) -> Call:
    """An explicit call never answers or joins one that is waiting."""
    gates.require_an_opening(context.by, opening)
    if gates.sets_terms(context.by):
        return let_dice_fall(_called(call_id, opening, context), context)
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
    return charge(
        call, 0, context.entry(Deed.OWED), in_full(command.cost.but(debt=True, typed=False), row, context), context
    )


def open_called_in(call_id: str, by: Call, cause: Cause, debt: Debt, command: CallIn, context: Context) -> Call:
    """The card that quotes a bargain."""
    source = by.rows[cause.row]
    kind = "debt" if source.adopted and not (source.adopted.has_a_message or source.title) else source.kind
    quote = Quote(charge=debt.charge, kind=kind, title=title(source, context.book), own_title=source.has_its_own_title)
    # Its token may have been hidden or renamed since.
    row = audiences.as_it_looks(source.but(outcome=None, held_die=()), context.actors)
    row = Row(actor=row.actor, look=row.look, label="debt", test_or_debt=NoTest(quote=quote))
    floor = audiences.of_its_debts(by, source)
    secrecy = audiences.for_a_debt(context.by, context.mode, command.visibility, row.actor, floor)
    row = row.noting(context.entry(Deed.CALLED_IN, text=command.text))
    call = bare_call(call_id, (row,), secrecy, context, source=by.id, cause=cause)
    return call if command.visibility else audiences.no_wider_than(call, source)


def open_lap(call_id: str, clock: Clock, context: Context) -> Call:
    """When it comes would tell of secret ticks, so a clock's roll is the GM's alone."""
    return _made_by_itself(call_id, clock.roll, clock.name, "gm", context).but(lap=Lap(clock=fold(clock.name)))


def open_roll_set_off(call_id: str, by: Call, cause: Cause, preset: Preset, context: Context) -> Call:
    floor = audiences.set_off_by(by, by.rows[cause.row])
    return _made_by_itself(call_id, preset.roll, preset.text, floor, context).but(source=by.id, cause=cause)


def _made_by_itself(call_id: str, roll: str | None, note: str, floor: Floor, context: Context) -> Call:
    gms = as_the_gms(context)
    options = CallOptions(test="roll", key=roll, note=note, at_least=(floor,))
    return open_call(call_id, opening_for(options, (), gms, roll=True), gms)


def as_the_gms(context: Context) -> Context:
    """For what follows from a GM's offer, whoever's press it was that took it."""
    return replace(context, by=context.by.but(gm=True), mode="public")


def _called(call_id: str, opening: Opening, context: Context) -> Call:
    """A number that comes with a call is a word on its row, like one that is given later."""
    call = new_call(call_id, opening, context, called=True)
    if all(row.number is None for row in opening.rows):
        return call
    blank = new_call(
        call_id, opening.but(rows=tuple(row.but(number=None) for row in opening.rows)), context, called=True
    )
    return with_words_noted(blank.but(rows=tuple(row.but(log=()) for row in blank.rows)), call, context)


def _without_terms(row: NewRow) -> NewRow:
    unset = {"modifiers": (), "aid": (), "difficulty": None}
    return row.but(test=row.test.but(**{term: blank for term, blank in unset.items() if getattr(row.test, term)}))
