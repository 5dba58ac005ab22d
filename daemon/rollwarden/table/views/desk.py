"""What the Referee's desk holds."""

from ..call import DAY, Call
from ..damage import unapplied
from .shapes import View


def desk_until(call: Call, gm: View) -> float | None:
    """When unfinished business leaves the desk if nobody touches it. Costs owed stay regardless."""
    unfinished = unapplied(call) or any(
        row["state"] == "waiting"
        or "question" in row
        or row["prompt"]
        or (call.visibility == "blind" and row["actor"].player_owned)
        for row in gm["rows"]
    )
    return call.touched + DAY if unfinished else None
