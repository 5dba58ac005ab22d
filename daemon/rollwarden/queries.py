"""What a GM's browser or a script may ask without changing anything."""

import sqlite3

from . import cards
from .cards import DrawnCard
from .service import Sender, Service
from .store import record
from .store.rulebooks import pinned
from .table.call import Call
from .table.commands import Open
from .table.luck import Luck, Tally, judge_luck
from .table.opening import open_call
from .table.recap import EVENING_GAP, RecapLine, recap_lines
from .table.views import views
from .table.views.shapes import View

LONGEST_EVENING = 2000


def preview(db: sqlite3.Connection, service: Service, sender: Sender, command: Open, now: float) -> View:
    """The call that `command` would open, with no die rolled and nothing kept."""
    book = service.book(db, sender.world, command.rulebook)
    context = service.context(db, sender, command, book, now)
    return views(open_call("", command.but(roll=False, roll_mine=False), context), book).gm


def history(
    db: sqlite3.Connection, world: str, *, actor: str | None, before: float | None, after_call: str | None
) -> tuple[list[DrawnCard], bool]:
    page, more = record.page_of_calls(db, world, actor=actor, before=before, after_call=after_call)
    return [cards.draw(db, stored) for stored in page], more


def last_evening(db: sqlite3.Connection, world: str) -> list[RecapLine]:
    evening: list[Call] = []
    for call in record.latest_calls(db, world, LONGEST_EVENING):
        if evening and evening[-1].opened - call.opened > EVENING_GAP:
            # A secret roll while preparing the next game is not an evening.
            if any(later.visibility == "public" for later in evening):
                break
            evening.clear()
        evening.append(call)
    return recap_lines(views(call, pinned(db, call.digest)).table for call in reversed(evening))


def luck(db: sqlite3.Connection, world: str, *, public: bool) -> list[Luck]:
    """The table's dice, then each player character's, under their latest name."""
    tallies: dict[tuple[str | None, int], Tally] = {}
    for actor, name, player_owned, sides, *counts in record.dice_counts(db, world, public=public):
        tallies.setdefault((None, sides), Tally(None, "", sides)).add(*counts)
        if player_owned:
            tally = tallies.setdefault((actor, sides), Tally(actor, name, sides))
            tally.name = name
            tally.add(*counts)
    return judge_luck(sorted(tallies.values(), key=lambda tally: (tally.actor is not None, tally.name, tally.sides)))
