"""Finding the calls that a click belongs to."""

from collections.abc import Iterator

from ..store import calls, lists
from ..store.calls import StoredCall
from ..table.actions import clicks
from ..table.actions.dice import let_dice_fall
from ..table.model.commands import CallCommand, Click, SetCondition, SetDamage
from ..table.policy import gates
from ..table.policy.audiences import by_audience
from ..table.sheets.context import Context
from ..table.sheets.subjects import Subject
from .cards import Change
from .trip import Trip, new_id


def click_changes(trip: Trip, click: Click) -> list[Change]:
    """Each actor answers the call that waits for just this roll. Those who have none share one."""
    context = trip.context(click, trip.book(), click.who, item=click.item)
    subject = clicks.subject_clicked(click, context)
    effects = _made_from(trip, click.message) if click.message else []
    changes: dict[str, Change] = {}
    uncalled = []
    for actor in dict.fromkeys(click.who):
        found = _against_the_message(effects, actor, subject) or _waiting_row(trip, actor, click, subject, context)
        if found is None:
            uncalled.append(actor)
            continue
        stored, index = found
        call = changes[stored.call.id].call if stored.call.id in changes else stored.call
        own = trip.context_of(call, click, item=click.item)
        if clicks.awaits_a_click(call, index, own):
            changes[call.id] = Change(clicks.on_its_matching_row(call, index, click, subject, own), own.book, stored)
        elif replaced := clicks.giving_way(call, index, own):
            changes[call.id] = Change(replaced, own.book, stored)
            uncalled.append(actor)
    made = {one.call.id: changes.get(one.call.id, Change(one.call, context.book, one)) for one in effects}
    groups = by_audience(uncalled, context.actors) if click.message else [uncalled]
    opened: dict[str, Change] = {}
    for newcomers in groups if uncalled or not click.who else ():
        change = _for_the_uncalled(newcomers, [*made.values()], click, subject, context)
        opened[change.call.id] = made[change.call.id] = change
    gates.require_someone_yet_to_roll(changes | opened)
    # The reply names the first, which must not be a secret one that has given way.
    return sorted((changes | opened).values(), key=lambda change: not clicks.knows_of(change.call, context))


def against_the_same(trip: Trip, change: Change, command: CallCommand) -> Iterator[Change]:
    """A word on the damage or condition of a card is one on all that were made from its message."""
    call = change.call
    if not (call.source and isinstance(command, SetDamage | SetCondition)):
        return
    for stored in _made_from(trip, call.source):
        if stored.call.id != call.id and stored.call.rows[0].rolls == call.rows[0].rolls:
            context = trip.context_of(stored.call, command)
            told = clicks.with_the_effect_of(call, stored.call).noting(call.log[-1])
            yield Change(let_dice_fall(told, context), context.book, stored)


def require_one_roll_each(trip: Trip, change: Change) -> None:
    """Whoever's row was voided or skipped may have rolled against the same message since."""
    call, before = change.call, change.before
    if before and call.source and not (call.adopted_message or call.cause):
        others = (one.call for one in _made_from(trip, call.source) if one.call.id != call.id)
        gates.require_one_live_row(before.call, call, others)


def _made_from(trip: Trip, message: str) -> list[StoredCall]:
    return [
        one
        for one in calls.made_from(trip.db, trip.world, message)
        if not (one.frozen or one.call.adopted_message or one.call.cause)
    ]


def _against_the_message(effects: list[StoredCall], actor: str, subject: Subject) -> tuple[StoredCall, int] | None:
    found = ((stored, clicks.live_row(stored.call, actor, subject)) for stored in effects)
    return next(((stored, index) for stored, index in found if index is not None), None)


def _waiting_row(
    trip: Trip, actor: str, click: Click, subject: Subject, context: Context
) -> tuple[StoredCall, int] | None:
    for seq in lists.waiting_for_a_click(trip.db, trip.world, actor, click.by):
        stored = calls.at(trip.db, trip.world, seq)
        if stored is None or stored.frozen or (call := stored.call).rulebook != context.book.name:
            continue
        # A roll that a player left waiting, and has since gone on from, is answered only on its card.
        if call.called or call.item or not lists.has_gone_on(trip.db, trip.world, actor, seq):
            index = clicks.matching_row(call, actor, click, subject, trip.context_of(call, click))
            if index is not None:
                return stored, index
    return None


def _for_the_uncalled(
    who: list[str], effects: list[Change], click: Click, subject: Subject, context: Context
) -> Change:
    """`effects` are the calls already made from the message that was clicked."""
    call = clicks.call_for_click(new_id(), who, click, subject, context)
    for effect in effects:
        if both := clicks.joined(effect.call, call):
            return effect.of(let_dice_fall(both, context))
    # It needs a card of its own, being more secret or less, but it is against the same damage.
    if same := next((one.call for one in effects if one.call.rows[0].rolls == call.rows[0].rolls), None):
        call = clicks.with_the_effect_of(same, call)
    return Change(let_dice_fall(call, context), context.book)
