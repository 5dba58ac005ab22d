"""The penalties that costs have put on a character's next roll. They ride on a row among its standing bonuses."""

from ..model.call import Call
from ..model.log import Deed
from ..model.needs import kind_for_penalties
from ..model.row import Row
from ..policy.secrecy import is_told_of_the_roll
from .context import Context
from .standing_bonuses import with_bonuses

AN_EARLIER_COST = "An earlier cost"
"""The label of a penalty whose cost has no words, or none that the whole table may know."""


def with_penalties(call: Call, row: Row, context: Context) -> Row:
    """A row follows the ledger until its die falls, and then keeps what it has."""
    if row.outcome or row.held_die:
        return row
    pending, bonuses = context.penalties(row.actor.uuid), [one for one in row.standing if not one.penalty]
    if not pending and len(bonuses) == len(row.standing):
        return row
    kind = kind_for_penalties(row, context.book) if is_told_of_the_roll(call, row) else None
    removed = {entry.key for _, entry in row.counting if entry.deed == Deed.REMOVED}
    due = [one for one in pending if one.scope == kind and one.penalty not in removed]
    return with_bonuses(row, [*bonuses, *(one.but(label=one.label or AN_EARLIER_COST) for one in due)], row.switched)
