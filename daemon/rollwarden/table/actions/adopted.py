"""Keeping an adopted roll in step with the chat message that it came from."""

from ..model.call import OPENNESS, Call
from ..model.log import Deed
from ..sheets.context import Context
from ..sheets.messages import readers_of, roll_in


def following_its_message(call: Call, context: Context) -> Call:
    """An adopted roll is never more open than its message, and takes that message's numbers until it is ruled on."""
    row, message = call.rows[0], context.facts.message
    if not (row.adopted and message and message.id == call.source):
        return call
    if (roll := roll_in(message, context.sheet.messages)) != row.adopted and not row.ruling:
        row = row.noting(context.entry(Deed.EDITED), test_or_debt=roll)
        offered = row.question and row.question.deed == Deed.OFFERED  # for a roll that is no longer the one made
        call = call.with_row(0, row.noting(context.entry(Deed.LAPSED)) if offered else row)
    visibility, readers = readers_of(message)
    if readers and call.readers:
        readers = tuple(one for one in call.readers if one in readers)
        visibility = visibility if readers else "gm"
    if OPENNESS[visibility] > OPENNESS[call.visibility] or (visibility, readers) == (call.visibility, call.readers):
        return call
    return call.noting(context.entry(Deed.CONCEALED), visibility=visibility, readers=readers)
