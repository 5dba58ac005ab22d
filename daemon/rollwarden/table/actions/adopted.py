"""Adopting a chat message: the system has rolled, and only the bargain is ours. One message is one call."""

from ..create.new_call import bare_call
from ..model.call import Call
from ..model.log import Deed
from ..model.row import Row
from ..policy import gates
from ..policy.audiences import like_its_message
from ..policy.secrecy import visibility
from ..refusals import Refusal
from ..sheets.context import Context
from ..sheets.messages import roll_in, title_of
from ..words import phrase
from .charging import with_packs


def adopt(call_id: str, before: Call | None, context: Context) -> Call:
    """`before` is the call that the message already has. A player's adoption also asks for a cost."""
    message, kept = context.message, context.sheet.messages
    if message is None or message.deleted:
        raise Refusal("unknown_call", "there is no such chat message", phrase("Adopt.Gone"))
    gates.require_genuine(message)
    if (speaker := context.actors.get(message.speaker or "")) is None:
        raise Refusal("invalid", "that message's speaker no longer exists", phrase("Adopt.NoSpeaker"))
    gates.require_the_speaker(context.by, speaker.uuid, before)
    row = Row(
        actor=speaker.actor,
        look=speaker.look,
        label="adopted",
        title=title_of(message, kept),
        test_or_debt=roll_in(message, kept),
        target_hidden=True,
    )
    call = following_its_message(before or bare_call(call_id, (row,), "public", context, source=message.id), context)
    call = with_packs(call, context)
    if not gates.adoption_asks(gates.Attempt(call, context.book, context.by, 0)):
        return call
    return call.with_row(0, call.rows[0].noting(context.entry(Deed.ASKED)))


def following_its_message(call: Call, context: Context) -> Call:
    """An adopted roll takes its message's secrecy, and until it is ruled on, its numbers."""
    row, message = call.rows[0], context.message
    if not (row.adopted and message):
        return call
    if message.deleted:  # there is nothing left for a reveal to give away
        return call.with_row(0, row.but(test_or_debt=row.adopted.but(message_is_secret=False)))
    roll = roll_in(message, context.sheet.messages).but(message_is_secret=row.adopted.message_is_secret)
    if roll != row.adopted and not row.ruling:
        row = row.noting(context.entry(Deed.EDITED), test_or_debt=roll)
        offered = row.question and row.question.deed == Deed.OFFERED  # for a roll that is no longer the one made
        call = call.with_row(0, row.noting(context.entry(Deed.LAPSED)) if offered else row)
    after = like_its_message(call, message)
    return after if visibility(after) == visibility(call) else after.noting(context.entry(Deed.CONCEALED))
