"""What a change to one call means for others."""

from collections.abc import Iterator

from ..store import calls, ledger
from ..store.rulebooks import pinned
from ..table.actions.opening import open_roll_set_off
from ..table.model.call import Call
from ..table.model.commands import Forget
from ..table.model.ledger import consequences, rolls_set_off
from ..table.model.log import Deed, Entry
from ..table.sheets.context import Context
from .cards import Change
from .trip import Trip, new_id


def rolls_following(trip: Trip, change: Change, context: Context) -> Iterator[Change]:
    """A roll that a cost has set off is made once, and counts for as long as that cost does."""
    call, book, before = change
    due, was_due = rolls_set_off(call, book), rolls_set_off(before.call, book) if before else {}
    if due == was_due:
        return
    made = {stored.call.cause: stored for stored in calls.made_from(trip.db, trip.world, call.id) if stored.call.cause}
    for cause in (one for one in due if one not in made and one not in was_due):
        yield Change(open_roll_set_off(new_id(), call, cause, due[cause], context), book)
    for stored in (one for one in made.values() if not one.frozen):
        rows = tuple(row.but(uncaused=stored.call.cause not in due) for row in stored.call.rows)
        yield Change(stored.call.but(rows=rows), book, stored)


def forgetting(trip: Trip, command: Forget) -> Iterator[Change]:
    """It is said on each row that has had the bonus remembered, so that no earlier one of that name comes back."""
    said = Entry(at=trip.now, user=command.by.user, deed=Deed.FORGOT, text=command.label)
    for seq, positions in ledger.rows_that_remember(trip.db, trip.world, command.actor, command.label).items():
        if stored := calls.at(trip.db, trip.world, seq):
            rows = tuple(row.noting(said) if at in positions else row for at, row in enumerate(stored.call.rows))
            yield Change(stored.call.but(rows=rows), pinned(trip.db, stored.call.digest), stored)


def actors_remembered_for(change: Change) -> set[str]:
    """Those whose numbers or standing bonuses a change has altered."""

    def remembered(call: Call | None) -> set[tuple[str, int, int]]:
        return {(one.actor, one.position, one.id) for one in (consequences(call) if call else ()) if one.kind != "debt"}

    return {actor for actor, *_ in remembered(change.before.call if change.before else None) ^ remembered(change.call)}


def actors_waiting_again(change: Change) -> set[str]:
    """Their sheets were not followed while their rows were settled."""
    pairs = zip(change.before.call.rows if change.before else (), change.call.rows, strict=False)
    return {new.actor.uuid for old, new in pairs if new.waiting and not old.waiting}
