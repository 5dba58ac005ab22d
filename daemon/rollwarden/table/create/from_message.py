"""Adopting a chat message: the system has rolled, and only the bargain is ours. One message is one call."""

from ..actions.adopted import following_its_message
from ..actions.rulings import may_ask
from ..model.call import Call
from ..model.log import Deed
from ..model.row import Row
from ..refusals import Refusal
from ..sheets.context import Context
from ..sheets.messages import readers_of, require_genuine, roll_in, title_of
from ..words import phrase
from .new_call import bare_call


def adopt(call_id: str, message_id: str, before: Call | None, context: Context) -> Call:
    """`before` is the call that the message already has."""
    message, by = context.facts.message, context.by
    if message is None or message.id != message_id:
        raise Refusal("unknown_call", "there is no such chat message", phrase("Adopt.Gone"))
    require_genuine(message)
    visibility, readers = readers_of(message)
    if (speaker := context.actors.get(message.speaker or "")) is None:
        raise Refusal("invalid", "that message's speaker no longer exists", phrase("Adopt.NoSpeaker"))
    if not by.speaks_for(speaker.uuid) or (before and before.rows[0].actor.uuid != speaker.uuid):
        raise Refusal("not_yours", "that roll is not this player's to speak for")
    roll, title = roll_in(message, context.sheet.messages), title_of(message, context.sheet.messages)
    row = Row(actor=speaker.actor, look=speaker.look, label="adopted", title=title, test_or_debt=roll, hidden=True)
    call = before or bare_call(call_id, (row,), visibility, "", context).but(source=message.id, readers=readers)
    call = following_its_message(call, context)
    if by.gm:
        return call
    if call.secret or by.user not in (call.readers or [by.user]):
        raise Refusal("blind", "that roll is blind")
    row = call.rows[0]
    return call.with_row(0, row.noting(context.entry(Deed.ASKED))) if may_ask(row, context.book) else call
