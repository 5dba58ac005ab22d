"""Changing who may see a call."""

from ..model.call import Call
from ..model.commands import Conceal, Reveal
from ..model.log import Deed
from ..policy import audiences, gates
from ..sheets.context import Context
from .registry import on_call


@on_call(Reveal, gates.reveal)
def reveal(call: Call, command: Reveal, context: Context) -> Call:
    shown = audiences.revealed(call, context.actors)
    return call if shown == call else shown.noting(context.entry(Deed.REVEALED))


@on_call(Conceal, gates.keep_the_record)
def conceal(call: Call, command: Conceal, context: Context) -> Call:
    closer = audiences.concealed(call, context.by, context.roster)
    return call if closer == call else closer.noting(context.entry(Deed.CONCEALED))
