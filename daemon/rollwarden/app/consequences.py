"""What a change to one call means for others. It is all worked out from how the call's part of the ledger differs."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from rollwarden_rules import Rulebook, RulesError
from rollwarden_rules.costs import Preset

from ..store import calls, ledger
from ..store.calls import StoredCall
from ..store.rulebooks import pinned
from ..table.actions import opening
from ..table.actions.corrections import following_a_penalty
from ..table.model.call import Lap
from ..table.model.clocks import ClockEvent, clocks
from ..table.model.commands import CallIn, Forget, Signed
from ..table.model.ledger import Consequence, calls_set_off
from ..table.model.log import Deed, Entry
from .cards import Change
from .trip import Trip, new_id


def following(trip: Trip, change: Change, command: Signed) -> Iterator[Change]:
    """Call it once the change is saved, and save each of these before taking the next."""
    yield from _calls_set_off(trip, change, command)
    gone, come = change.in_the_ledger
    if not (gone or come):
        return
    yield from _dice_following_penalties(trip, _of_kind("penalty", gone + come) + _of_kind("spent", come), command)
    lost, gained = (
        [ClockEvent(one.rank, one.label, one.number or 0) for one in _of_kind("tick", some)] for some in (gone, come)
    )
    if lost != gained:
        others = [one._replace(is_public=True) for one in trip.clock_events()]
        for tick in gained:
            others.remove(tick)
        book = change.book
        with suppress(RulesError):  # a broken file must not stop a bargain that is under way
            book = trip.book()
        yield from laps_following(trip, book, others + lost, others + gained, command, change.call.id)


def laps_following(
    trip: Trip,
    book: Rulebook,
    before: list[ClockEvent],
    after: list[ClockEvent],
    command: Signed,
    call: str = "by hand",
) -> Iterator[Change]:
    """A clock has as many rolls that count as it has had laps. `call` is the one whose ticks have changed."""
    earlier = clocks(before, book)
    for key, clock in ((key, one) for key, one in clocks(after, book).items() if one.roll):
        more = clock.laps - earlier[key].laps
        # A die that fell is not thrown again, so the rolls that this very call had undone come back first.
        found = ledger.laps(trip.db, trip.world, key, call if more > 0 else "", abs(more)) if more else []
        for stored in _unfrozen(calls.at(trip.db, trip.world, seq) for seq in found):
            rows = tuple(row.but(uncaused=more < 0) for row in stored.call.rows)
            lap = Lap(clock=key, undone_by=call if more < 0 else None)
            yield Change(stored.call.but(rows=rows, lap=lap), pinned(trip.db, stored.call.digest), stored)
        for _ in range(more - len(found)):
            yield Change(opening.open_lap(new_id(), clock, trip.context(command, book)), book)


def forgetting(trip: Trip, command: Forget) -> Iterator[Change]:
    """This is said on each row that has had the bonus remembered, so that no earlier one of that name comes back."""
    said = Entry(at=trip.now, user=command.by.user, deed=Deed.FORGOT, text=command.label)
    for seq, positions in ledger.rows_that_remember(trip.db, trip.world, command.actor, command.label).items():
        if stored := calls.at(trip.db, trip.world, seq):
            rows = tuple(row.noting(said) if at in positions else row for at, row in enumerate(stored.call.rows))
            yield Change(stored.call.but(rows=rows), pinned(trip.db, stored.call.digest), stored)


def actors_to_reread(change: Change) -> set[str]:
    """Those whose numbers, bonuses or penalties have changed, and those whose rows wait again."""
    gone, come = change.in_the_ledger
    pairs = zip(change.before.call.rows if change.before else (), change.call.rows, strict=False)
    waiting_again = {new.actor.uuid for old, new in pairs if new.waiting and not old.waiting}
    return waiting_again | {one.actor for one, *_ in gone + come if one.kind in ("bonus", "number", "penalty", "spent")}


def _calls_set_off(trip: Trip, change: Change, command: Signed) -> Iterator[Change]:
    """Each is made once, and counts for as long as its cause does."""
    call, book, before = change.call, change.book, change.before
    due, was_due = calls_set_off(call, book), calls_set_off(before.call, book) if before else {}
    if due.keys() == was_due.keys():
        return
    made = {stored.call.cause: stored for stored in calls.made_from(trip.db, trip.world, call.id) if stored.call.cause}
    context = trip.context_of(call, command)
    for cause, what in due.items():
        if cause in made or cause in was_due:
            continue
        if isinstance(what, Preset):
            yield Change(opening.open_roll_set_off(new_id(), call, cause, what, context), book)
        elif isinstance(command, CallIn):
            yield Change(opening.open_called_in(new_id(), call, cause, what, command, context), book)
    for stored in _unfrozen(made.values()):
        rows = tuple(row.but(uncaused=stored.call.cause not in due) for row in stored.call.rows)
        yield Change(stored.call.but(rows=rows), book, stored)


def _dice_following_penalties(trip: Trip, changed: list[Consequence], command: Signed) -> Iterator[Change]:
    """A die keeps a penalty only while its cost counts, whichever of the two has just come or gone."""
    for key, penalty in sorted({one.key: one for one in changed}.items()):
        counts = ledger.has_penalty(trip.db, trip.world, penalty)
        for place in ledger.dice_that_met(trip.db, trip.world, penalty):
            for stored in _unfrozen([calls.at(trip.db, trip.world, place.seq)]):
                context = opening.as_the_gms(trip.context_of(stored.call, command))
                call = following_a_penalty(stored.call, place.position, key, context, counts=counts)
                if call is not stored.call:
                    yield Change(call, context.book, stored)


def _of_kind(kind: str, lines: list[ledger.Line]) -> list[Consequence]:
    return [line.what for line in lines if line.what.kind == kind]


def _unfrozen(found: Iterable[StoredCall | None]) -> list[StoredCall]:
    return [stored for stored in found if stored and not stored.frozen]
