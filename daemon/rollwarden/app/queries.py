"""What a GM's browser or a script may ask without changing anything."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence

from ..store import history
from ..store.search import as_indexed, codes_with, plain, words_in
from ..table.policy.secrecy import ANYONE, THE_GM
from ..table.reports.dice_statistics import Luck, Tally, judge_luck
from ..table.reports.recap import DatedCall
from ..table.views.shapes import View
from .cards import read_at

LONGEST_EVENING = 2000


def words_sought(
    db: sqlite3.Connection, world: str, text: str, names: Mapping[str, str], language: str
) -> list[history.Word]:
    words = words_in(text)
    known = [(key, plain(name)) for key, name in (*history.names(db, world), *names.items())] if words else []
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
        if (secrets or dated.public) and (view := read_at(db, world, dated.seq, THE_GM if secrets else ANYONE)):
            yield dated.call, view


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
