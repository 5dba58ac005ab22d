"""What a GM's browser or a script may ask without changing anything."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence

from rollwarden_rules.names import fold

from ..store import history
from ..store.search import as_indexed, codes_with, words_in
from ..table.create.new_call import open_call
from ..table.model.commands import Open
from ..table.reports.dice_statistics import Luck, Tally, judge_luck
from ..table.reports.recap import DatedCall
from ..table.views import views
from ..table.views.shapes import View
from .cards import read_at
from .service import Sender, Service

LONGEST_EVENING = 2000


def preview(db: sqlite3.Connection, service: Service, sender: Sender, command: Open, now: float) -> View:
    """The call that `command` would open, with no die rolled and nothing kept."""
    book = service.book(db, sender, command.rulebook)
    context = service.context(db, sender, command, book, now)
    return views(open_call("", command.but(roll=False, roll_mine=False), context), book).gm


def words_sought(
    db: sqlite3.Connection, world: str, text: str, names: Mapping[str, str], language: str
) -> list[history.Word]:
    words = words_in(text)
    known = [(key, fold(name)) for key, name in (*history.names(db, world), *names.items())] if words else []
    return [
        history.Word(
            word,
            codes_with(word, language),
            [as_indexed(word, language), *(key for key, name in known if word in name)],
        )
        for word in words
    ]


def evening(
    db: sqlite3.Connection, world: str, run: Sequence[DatedCall], *, secrets: bool
) -> Iterable[tuple[str, View]]:
    """The GM's view of each call, or the table's view of each public one."""
    for dated in run[-LONGEST_EVENING:]:
        if (secrets or dated.public) and (found := read_at(db, world, dated.seq)):
            yield dated.call, found.gm if secrets else found.table


def luck(db: sqlite3.Connection, world: str, *, public: bool) -> list[Luck]:
    """The table's dice, then each player character's, under their latest name."""
    tallies: dict[tuple[str | None, int], Tally] = {}
    for actor, name, player_owned, sides, *counts in history.dice_counts(db, world, public=public):
        tallies.setdefault((None, sides), Tally(None, "", sides)).add(*counts)
        if player_owned:
            tally = tallies.setdefault((actor, sides), Tally(actor, name, sides))
            tally.name = name
            tally.add(*counts)
    return judge_luck(sorted(tallies.values(), key=lambda tally: (tally.actor is not None, tally.name, -tally.rolls)))
