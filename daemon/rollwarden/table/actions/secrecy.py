"""Changing who may see a call. Only `reveal` makes anything more open."""

from ..model.call import Call
from ..model.commands import Conceal, Dismiss, Reveal
from ..model.facts import side_name
from ..model.log import Deed
from ..model.row import Row
from ..refusals import Refusal
from ..sheets.context import Context
from ..sheets.messages import readers_of
from ..words import phrase
from .registry import on_call


@on_call(Reveal)
def reveal(call: Call, command: Reveal, context: Context) -> Call:
    """It shows those whose tokens are not hidden now, whatever they were when the dice fell."""

    if call.rows[0].adopted and (message := context.facts.message) and readers_of(message).visibility != "public":
        raise Refusal("not_now", "the roll's own message is still secret", phrase("Adopt.RevealItFirst"))

    def as_it_is(row: Row) -> Row:
        members = [context.actors[one.actor] for one in row.look.members if one.actor in context.actors]
        actor = context.actors.get(row.actor.uuid)
        if call.visibility == "public" and call.shows(row):
            return row
        if members and not row.actor.player_owned:
            look = row.look.but(hidden=all(one.look.hidden for one in members))
            return row.but(actor=row.actor.but(name=side_name(members)), look=look)
        return row.but(look=row.look.but(hidden=actor.look.hidden)) if actor and actor.token else row

    shown = call.but(visibility="public", readers=None, rows=tuple(map(as_it_is, call.rows)))
    return call if shown == call else shown.noting(context.entry(Deed.REVEALED))


@on_call(Conceal)
def conceal(call: Call, command: Conceal, context: Context) -> Call:
    closer = {"public": "private", "blind": "gm"}.get(call.visibility)
    return call.noting(context.entry(Deed.CONCEALED), visibility=closer) if closer else call


@on_call(Dismiss)
def dismiss(call: Call, command: Dismiss, context: Context) -> Call:
    return call.noting(context.entry(Deed.DISMISSED), routine=True) if call.awaits_reveal else call
