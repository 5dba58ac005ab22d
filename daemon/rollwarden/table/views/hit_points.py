"""Hit points on a seat, which has no sheet to open."""

from collections.abc import Callable

from typing_extensions import TypedDict

from ..model.call import Call
from ..model.row import Row
from ..sheets.hit_points import Points
from ..words import Words, phrase


class Health(TypedDict):
    actor: str
    words: Words
    is_down: bool


def health(actor: str, name: str, points: Points) -> Health:
    count = f"{points.value}{f'+{points.temp}' * bool(points.temp)}{f'/{points.most}' * bool(points.most)}"
    is_down = points.value == 0
    words = phrase("Seat.Down", name=name) if is_down else phrase("Seat.Points", name=name, points=count)
    return {"actor": actor, "words": words, "is_down": is_down}


def before_and_after(call: Call, points: Callable[[str], Points | None]) -> dict[int, Words]:
    """For the GM, by row: what its damage has done, or would do."""
    changes = {index: _change(call, row, points) for index, row in enumerate(call.rows)}
    return {index: words for index, words in changes.items() if words}


def _change(call: Call, row: Row, points: Callable[[str], Points | None]) -> Words | None:
    to_come = 0 if call.last_word_on_harm(row) else call.due(row).damage - row.applied.damage
    if not (damage := row.damage_ordered + to_come):
        return None
    if row.damage_ordered:
        before = row.sheet_before.points if row.sheet_before else None
    else:
        before = now.in_all if (now := points(row.actor.uuid)) else None
    key = "Seat.WouldLose" if to_come else "Toll.Points"
    return None if before is None else phrase(key, before=before, after=max(0, before - damage))
