"""What a GM's browser or a script may ask without changing anything."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence

from ..store import calls, history, ledger
from ..store.search import as_indexed, codes_with, plain, words_in
from ..table.policy.secrecy import ANYONE, THE_GM
from ..table.reports.dice_statistics import Luck, Tally, judge_luck
from ..table.reports.recap import DatedCall, owed_on
from ..table.views.shapes import View
from ..table.words import Words
from .cards import read_at

LONGEST_EVENING, MOST_OLD_DEBTS = 2000, 200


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


def owed_from_before(
    db: sqlite3.Connection, world: str, seq: int, choices: Mapping[str, bool], *, secrets: bool
) -> list[Words]:
    """The debts of earlier evenings that are still open, less any whose call the GM has left out of a recap."""
    found = (calls.at(db, world, one) for one in ledger.calls_with_debts(db, world, seq, MOST_OLD_DEBTS))
    kept = (stored for stored in found if stored and choices.get(stored.call.id, True))
    views = (read_at(db, world, stored.seq, THE_GM if secrets else ANYONE) for stored in kept)
    return [words for view in views if view for words in owed_on(view)]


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
