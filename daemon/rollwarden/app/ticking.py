"""What a GM does to a clock by hand."""

from rollwarden_rules.names import fold

from ..store import clocks as store
from ..store.replies import ClockCount
from ..table.model.clocks import ClockEvent, clocks
from ..table.model.commands import TickClock
from ..table.policy import gates
from .cards import Change
from .consequences import laps_following
from .trip import Trip


def by_hand(trip: Trip, command: TickClock) -> list[Change]:
    """Returns the rolls that it makes."""
    gates.require_gm(command.by, "change a clock")
    context, before = trip.context(command, trip.book()), trip.clock_events()
    name = context.book.clock_name(command.name)
    if not command.remove:
        context.require_room_for_a_clock(name)
    said = (command.ticks, True, command.size, command.open, command.reset, command.remove)
    event = ClockEvent(context.next_clock_rank(name), name, *said)
    after = [*before, event]
    rolls = [*laps_following(trip, context.book, before, after, command)]
    if clocks(after, context.book) != clocks(before, context.book):  # a macro may only be reading it
        store.note(trip.db, trip.world, event)
        trip.news.desk = True
    return rolls


def count(trip: Trip, command: TickClock) -> ClockCount:
    clock = clocks(trip.clock_events(), trip.book())[fold(trip.book().clock_name(command.name))]
    return {"name": clock.name, "size": clock.size, "value": clock.value}
