"""Changing who may see a call. Only `reveal` makes anything more open."""

from ..context import Context
from ..model.call import Call
from ..model.commands import Conceal, Dismiss, Reveal
from ..model.log import Deed
from ..model.row import Row
from .registry import on_call


@on_call(Reveal)
def reveal(call: Call, command: Reveal, context: Context) -> Call:
    """It shows those whose tokens are not hidden now, whatever they were when the dice fell."""

    def as_it_is(row: Row) -> Row:
        actor = context.actors.get(row.actor.uuid)
        moved = actor and actor.token and actor.look.hidden != row.look.hidden
        already_seen = call.visibility == "public" and call.shows(row)
        return row.but(look=row.look.but(hidden=not row.look.hidden)) if moved and not already_seen else row

    shown = call.but(visibility="public", rows=tuple(map(as_it_is, call.rows)))
    return call if shown == call else shown.noting(context.entry(Deed.REVEALED))


@on_call(Conceal)
def conceal(call: Call, command: Conceal, context: Context) -> Call:
    closer = {"public": "private", "blind": "gm"}.get(call.visibility)
    return call.noting(context.entry(Deed.CONCEALED), visibility=closer) if closer else call


@on_call(Dismiss)
def dismiss(call: Call, command: Dismiss, context: Context) -> Call:
    waits = call.visibility == "blind" and not call.routine
    return call.noting(context.entry(Deed.DISMISSED), routine=True) if waits else call
