"""Adopting a chat message: the system has rolled, and only the bargain is ours. One message is one call."""

from ..create.new_call import bare_call
from ..model.call import Call
from ..model.commands import Adopt, Bargain, Rename
from ..model.facts import ActorFacts, MessageFacts
from ..model.log import Deed
from ..model.row import Adopted, Row
from ..policy import audiences, gates
from ..policy.secrecy import has_no_card, visibility
from ..refusals import Refusal
from ..sheets.context import Context
from ..sheets.messages import roll_in, title_of
from ..words import phrase
from .dealing import with_deals
from .registry import on_row
from .rulings import asking


def adopt(call_id: str, before: Call | None, command: Adopt, context: Context) -> Call:
    """`before` is the call that the message already has. A player's adoption also asks for a cost."""
    message = context.message
    if message is None or message.deleted:
        raise Refusal("unknown_call", "there is no such chat message", phrase("Adopt.Gone"))
    gates.require_genuine(message)
    if (speaker := context.actors.get(message.speaker or "")) is None:
        raise Refusal("invalid", "that message's speaker no longer exists", phrase("Adopt.NoSpeaker"))
    gates.require_the_speaker(context.by, speaker.uuid, before)
    if before and not has_no_card(before):
        call = following_its_message(before, context)
    else:
        call = following_its_message(_afresh(call_id, before, message, speaker, context), context)
    if not gates.adoption_asks(gates.Attempt(call.but(held=False), context.book, context.by, 0)):
        return call
    return audiences.released(call.with_row(0, asking(call, call.rows[0], command.cost, context)), context.now)


def _afresh(call_id: str, held: Call | None, message: MessageFacts, speaker: ActorFacts, context: Context) -> Call:
    """Of a call that a GM has only looked at, nothing is kept but its costs and its name."""
    kept = context.sheet.messages
    row = Row(
        actor=speaker.actor.but(name=message.alias or speaker.actor.name),
        look=speaker.look.but(number_is_known=False),
        label="adopted",
        title=title_of(message, kept),
        test_or_debt=roll_in(message, kept, context.book),
        target_hidden=True,
    )
    if held:
        seen = held.rows[0]
        row = row.but(deal=seen.deal, title=seen.title if seen.own_title else row.title, own_title=seen.own_title)
    secrecy = audiences.for_an_adopted_roll(row.actor)
    call = bare_call(held.id if held else call_id, (row,), secrecy, context, source=message.id, held=True)
    return call.but(marker=held.marker) if held else call


def open_bargain(call_id: str, command: Bargain, context: Context) -> Call:
    gates.require_gm(context.by, "offer a cost")
    if (facts := context.actors.get(command.actor)) is None:
        raise Refusal("invalid", f"actor: there is no {command.actor!r}", phrase("Refusal.Nobody"))
    roll = Adopted(has_a_message=False, tags=("bargain",))
    row = Row(actor=facts.actor, look=facts.look, label="adopted", test_or_debt=roll, target_hidden=True)
    secrecy = audiences.for_a_bargain(context.mode, facts.actor)
    return with_deals(bare_call(call_id, (row,), secrecy, context, held=True), context)


@on_row(Rename, gates.rename)
def rename(call: Call, row: Row, command: Rename, context: Context) -> Row:
    named = row.but(title=command.title, own_title=True)
    return named if has_no_card(call) else named.noting(context.entry(Deed.RENAMED, text=command.title))


def following_its_message(call: Call, context: Context) -> Call:
    """An adopted roll takes its message's secrecy, and until it is ruled on, its numbers."""
    row, message = call.rows[0], context.message
    if not (row.adopted and message):
        return call
    if message.deleted:
        return call if row.adopted.message_is_gone else call.with_row(0, _orphaned(row, row.adopted, context))
    roll = roll_in(message, context.sheet.messages, context.book)
    call = with_deals(call.with_row(0, _as_edited(call, row.adopted, roll, context)), context)
    after = audiences.like_its_message(call, message)
    is_news = visibility(after) != visibility(call) and not has_no_card(call)
    return after.noting(context.entry(Deed.CONCEALED)) if is_news else after


def _orphaned(row: Row, roll: Adopted, context: Context) -> Row:
    """There is no roll left to bargain over, and nothing for a reveal to give away. A cost that was taken stays."""
    row = row.but(test_or_debt=roll.but(message_is_secret=False, message_is_gone=True))
    return row.noting(context.entry(Deed.LAPSED)) if row.question else row


def _as_edited(call: Call, was: Adopted, now: Adopted, context: Context) -> Row:
    """An offer was for the roll as it then stood, so any change to the message ends it."""
    row, now = call.rows[0], now.but(message_is_secret=was.message_is_secret)
    has_other_numbers = (now.total, now.target, now.success) != (was.total, was.target, was.success)
    is_changed = has_other_numbers or was.checksum not in (None, now.checksum)
    lapses = is_changed and row.question is not None and row.question.deed == Deed.OFFERED
    if row.ruling:
        row = row.but(test_or_debt=was.but(checksum=now.checksum, message_is_gone=False))
    elif (has_other_numbers or lapses) and not has_no_card(call):
        row = row.noting(context.entry(Deed.EDITED), test_or_debt=now)
    else:
        row = row.but(test_or_debt=now)
    return row.noting(context.entry(Deed.LAPSED)) if lapses else row
