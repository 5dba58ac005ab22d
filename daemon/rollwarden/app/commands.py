"""A command's one trip to the database: deduplicate, learn its facts, decide, save and draw, in one transaction.

Since a single thread makes every trip, no update can be lost; since the reply is saved with the effect, no click
can count twice.
"""

from collections.abc import Callable, Iterator

from pydantic import ValidationError

from rollwarden_rules import RulesError

from ..store import calls, ledger, lists, own_costs, replies, worlds
from ..store.calls import InChat
from ..store.replies import Reply
from ..table.actions import opening
from ..table.actions.adopted import adopt, open_bargain
from ..table.actions.closing import closed
from ..table.actions.dispatch import decide
from ..table.model.call import Damage
from ..table.model.call_options import CallOptions
from ..table.model.commands import (
    Adopt,
    AllowCosts,
    Bargain,
    CallCommand,
    ClearOlder,
    Click,
    Command,
    Conceal,
    Discard,
    Enter,
    Forget,
    MakeCall,
    OnTheDesk,
    Open,
    Owe,
    Pay,
    Reread,
    Reveal,
    Signed,
    TickClock,
)
from ..table.model.log import Deed
from ..table.model.presses import Press
from ..table.policy import gates
from ..table.refusals import Refusal, as_refusal, frozen
from ..table.words import phrase
from . import cards, consequences, presses, ticking
from .cards import Change
from .clicks import against_the_same, click_changes, require_one_roll_each
from .own_costs import remember
from .replies import done, refused
from .trip import Trip, new_id

STALE_AFTER = 20
"""Seconds. The module gives up on a click a little later than this, so that nothing rolls after it has."""
MOST_UNPOSTED = 200
"""Of one character's cards, since a GM who returns must wait for them all to be posted."""
CLEARED_AT_ONCE = 100


def carry_out(trip: Trip, sent: Command | Press) -> Reply:
    return _once(trip, sent, lambda: _decide_and_save(trip, sent))


def turn_down(trip: Trip, signed: Signed, refusal: Refusal) -> Reply:
    """For a command with a faulty body. Its id may have had a reply already, and keeps the one it gets."""
    return _once(trip, signed, lambda: refused(refusal, signed.by))


def _once(trip: Trip, signed: Signed, attempt: Callable[[], Reply]) -> Reply:
    if reply := replies.find(trip.db, trip.world, signed.by.user, signed.id):
        return reply
    if not trip.is_within_rate(signed.by):
        return refused(Refusal("rate", "this player is clicking too fast; wait a moment"), signed.by)
    replies.keep(trip.db, trip.world, signed.by.user, signed.id, reply := attempt())
    return reply


def _decide_and_save(trip: Trip, sent: Command | Press) -> Reply:
    try:
        _require_it_in_time(trip, sent)
        if sent.facts:
            trip.learn(sent.facts)
        command = presses.command_of(trip, sent) if isinstance(sent, Press) else sent
        changes = _decide(trip, command)
    except (Refusal, RulesError, ValidationError) as error:
        return refused(as_refusal(error, Damage), sent.by)
    saved = [one for change in changes for one in _save_with_what_follows(trip, command, change)]
    if any(trip.news.cards[one.call.id].size > cards.LARGEST_CARD for one in saved) and not command.exempt_from_limits:
        # Raised, so that the transaction takes back what has just been saved.
        raise Refusal("too_big", f"a call's card may take at most {cards.LARGEST_CARD >> 20} MiB; make a new call")
    if isinstance(command, MakeCall) and not _is_a_quick_roll(command, changes[0]):
        calls.note_last_call(trip.db, trip.world, command.by.user, changes[0].call.id)
    actors = {actor for change in saved for actor in consequences.actors_to_reread(change)}
    if isinstance(command, Forget):
        ledger.drop_bonus(trip.db, trip.world, command.actor, command.label)
        actors.add(command.actor)
        trip.news.desk = True
    trip.reread(actors)
    if isinstance(command, TickClock):
        return Reply(clock=ticking.count(trip, command))
    return Reply() if isinstance(command, OnTheDesk) else done(command, changes, saved)


def _save_with_what_follows(trip: Trip, command: Command, change: Change) -> Iterator[Change]:
    """Yields the changes that came to anything."""
    if _save(trip, command, change):
        yield change
        for later in consequences.following(trip, change, command):
            yield from _save_with_what_follows(trip, command, later)


def _require_it_in_time(trip: Trip, sent: Signed) -> None:
    if sent.clicked_at is not None and trip.now - sent.clicked_at > STALE_AFTER:
        raise Refusal("stale", f"that click is over {STALE_AFTER} seconds old, and nothing rolls late")
    if sent.clicked_at is not None and sent.clicked_at < trip.sender.claimed:
        raise Refusal("stale", "that click is from before its world took this record, so another may have it")


def _decide(trip: Trip, command: Command) -> list[Change]:
    """Nothing is written until it can no longer refuse, so a refusal leaves nothing behind."""
    match command:
        case Open():
            context = trip.context(command, trip.book(command.rulebook), [row.actor.uuid for row in command.rows])
            return [Change(opening.open_call(new_id(), command, context), context.book)]
        case MakeCall():
            context = trip.context(command, trip.book(), command.who)
            return [Change(opening.make_call(new_id(), command, context), context.book)]
        case Owe():
            context = trip.context(command, trip.book(), command.named_actors)
            return [Change(opening.open_debt(new_id(), command, context), context.book)]
        case Click():
            _require_room(trip, command)
            return [_with_a_real_die(trip, change, command) for change in click_changes(trip, command)]
        case Adopt():
            return [_adoption(trip, command)]
        case Bargain():
            context = trip.context(command, trip.book(), command.named_actors)
            return [Change(open_bargain(new_id(), command, context), context.book)]
        case Discard() | AllowCosts():
            _change_the_deck(trip, command)
            return []
        case Forget():
            gates.require_gm(command.by, "remove a standing bonus")
            return [*consequences.forgetting(trip, command)]
        case TickClock():
            return ticking.by_hand(trip, command)
        case ClearOlder():
            return _clearing(trip, command)
        case _:
            return _on_a_call(trip, command)


def _on_a_call(trip: Trip, command: CallCommand) -> list[Change]:
    stored = calls.load(trip.db, trip.world, command.call)
    if stored.frozen and not isinstance(command, Pay):
        raise frozen()
    context = trip.context_of(stored.call, command, command.named_actors)
    change = Change(decide(stored.call, command, context), context.book, stored)
    require_one_roll_each(trip, change)
    others = [*against_the_same(trip, change, command)]
    remember(trip, command, change)
    return [change, *others]


def _change_the_deck(trip: Trip, command: Discard | AllowCosts) -> None:
    gates.require_gm(command.by, "change the deck")
    if isinstance(command, Discard):
        own_costs.discard(trip.db, trip.world, command.key)
    else:
        worlds.allow_costs_on_saves(trip.db, trip.world, on=command.on)
    trip.news.desk = trip.news.for_every_seat = True


def _with_a_real_die(trip: Trip, change: Change, click: Click) -> Change:
    rows = (index for index, row in enumerate(change.call.rows) if row.waiting and row.actor.uuid in click.who)
    if click.faces is None or (index := next(rows, None)) is None:
        return change
    enter = Enter(type="enter", id=click.id, by=click.by, call=change.call.id, row=index, faces=click.faces)
    return change.of(decide(change.call, enter, trip.context(click, change.book, change.call.actors)))


def _adoption(trip: Trip, command: Adopt) -> Change:
    before = calls.adopted_from(trip.db, trip.world, command.message)
    if before and before.frozen:
        raise frozen()
    context = (
        trip.context_of(before.call, command) if before else trip.context(command, trip.book(), (), command.message)
    )
    return Change(adopt(new_id(), before.call if before else None, command, context), context.book, before)


def _clearing(trip: Trip, command: ClearOlder) -> list[Change]:
    """The line that offers this goes on counting whatever is left."""
    gates.require_gm(command.by, "clear what waits")
    found = (
        calls.at(trip.db, trip.world, seq)
        for seq in lists.oldest_waiting(trip.db, trip.world, trip.now, CLEARED_AT_ONCE)
    )
    pairs = ((stored, trip.context_of(stored.call, command)) for stored in found if stored)
    return [Change(closed(stored.call, context), context.book, stored) for stored, context in pairs]


def _require_room(trip: Trip, click: Click) -> None:
    unposted = (lists.count_unposted(trip.db, trip.world, actor, click.by) for actor in click.who)
    if trip.sender.sheets_as_of is not None and max(unposted, default=0) >= MOST_UNPOSTED:
        raise Refusal("too_big", "too many cards wait to be posted", phrase("TooMany.unposted", most=MOST_UNPOSTED))


def _save(trip: Trip, command: Command, change: Change) -> cards.DrawnCard | None:
    call, before, db, world = change.call, change.before, trip.db, trip.world
    stamped = call.but(touched=trip.now, played_offline=trip.sender.sheets_as_of is not None)
    if before is None:
        return trip.save(change.of(stamped.but(marker=new_id())))
    # Neither a click, a player's answer nor an offer may vanish into a call whose card was deleted.
    if isinstance(command, Click | Adopt) or (before.in_chat == InChat.DELETED and _concerns_a_player(command, change)):
        before = calls.post_again(db, world, call.id, restore=True)
    elif isinstance(command, Reveal | Conceal):  # its message may have been changed in Foundry, to no effect
        before = calls.post_again(db, world, call.id, restore=False)
    elif call == before.call:
        return None
    elif before.frozen:  # its revision stays, but the debt must leave its player's list
        before = calls.post_again(db, world, call.id, restore=False)
    return trip.save(Change(call if isinstance(command, Reread) else stamped, change.book, before))


def _is_a_quick_roll(command: MakeCall, change: Change) -> bool:
    """One of the desk's own buttons, which is nothing to repeat."""
    key = command.terms.key or ""
    is_bare = not command.who and command.terms == CallOptions(test="roll", key=command.terms.key)
    return is_bare and change.book.needs_no_input(key)


def _concerns_a_player(command: Command, change: Change) -> bool:
    return not gates.has_the_desk(command.by) or any(entry.deed == Deed.OFFERED for _, entry in change.new_entries)
