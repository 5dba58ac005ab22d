"""What the GM's desk has besides cards, read from the ledger. Of that, players get the open clocks."""

from collections.abc import Iterator
from contextlib import suppress

from rollwarden_rules import Rulebook, RulesError

from ..store import calls, ledger, own_costs
from ..table.model.commands import By
from ..table.model.facts import ActorFacts
from ..table.policy import gates
from ..table.policy.secrecy import ANYONE, THE_GM, known_clocks
from ..table.sheets.subjects import Subject, subjects
from ..table.views import clocks
from ..table.views import desk as drawing
from ..table.views.clocks import ClockView
from ..table.views.desk import Desk, Owing
from ..table.views.drawing import Action
from .trip import Trip

DEBTS_BROUGHT_BACK = 2


def desk(trip: Trip) -> Desk:
    """With a broken file it has what does not rest on that."""
    book: Rulebook | None = None
    among: list[Subject] = []
    with suppress(RulesError):
        book = trip.book()
        among = subjects(book, trip.service.sheet(trip.known.foundry))
    bonuses = drawing.standing_bonuses(ledger.all_standing(trip.db, trip.world), among)
    owing = dict(_owing(trip))
    controls, known = drawing.desk_controls(book, [*bonuses, *_penalties(trip)]), clocks_for(trip, THE_GM)
    if book:
        controls |= drawing.deck_controls(trip.book_as_written(), book, own_costs.kept(trip.db, trip.world))
        controls["bargains"] = drawing.bargains(characters(trip, THE_GM))
    return {
        "controls": controls,
        "makes_rolls": makes_rolls(trip),
        "suggestions": {"costs": own_costs.words(trip.db, trip.world), "clocks": [one["key"] for one in known]},
        "clocks": known,
        "owing": owing,
        "debts": sum(one["count"] for one in owing.values()),
    }


def makes_rolls(trip: Trip) -> bool:
    """As against only bargaining over the system's own."""
    with suppress(RulesError):
        book, sheet = trip.book(), trip.service.sheet(trip.known.foundry)
        return book.reads_sheets or bool(sheet.items) or any(map(book.needs_no_input, book.rolls))
    return True


def characters(trip: Trip, by: By) -> list[ActorFacts]:
    """Those that a user rolls for, without their items. A GM has all the players'."""
    roster = trip.known.roster
    if roster is None:
        return []
    played = [one.actor for one in roster.characters if one.played and gates.speaks_for(by, one.actor)]
    if (user := roster.user(by.user)) and (own := user.character):  # it comes first, even if it is played as its token
        played.sort(key=lambda uuid: not uuid.endswith(own))
    return gates.known_characters([*trip.known.actors(played, with_items=False).values()], by)


def clocks_for(trip: Trip, viewer: By) -> list[ClockView]:
    with suppress(RulesError):
        book, events = trip.book(), trip.clock_events()
        return clocks.drawn(known_clocks(events, book, viewer), known_clocks(events, book, ANYONE), book, viewer)
    return []


def _penalties(trip: Trip) -> Iterator[Action]:
    for (seq, position, id_), actor, name, _ in ledger.penalties(trip.db, trip.world):
        if (stored := calls.at(trip.db, trip.world, seq)) and not stored.frozen:
            yield drawing.letting_off(stored.call, position, id_, actor, name)


def _owing(trip: Trip) -> Iterator[tuple[str, Owing]]:
    for actor, count in ledger.debtors(trip.db, trip.world).items():
        places = ledger.oldest_debts(trip.db, trip.world, actor, DEBTS_BROUGHT_BACK)
        found = ((calls.at(trip.db, trip.world, seq), at) for seq, *at in places)
        oldest = [drawing.brought_back(stored.call, *at) for stored, at in found if stored and not stored.frozen]
        yield actor, {"oldest": oldest, "count": count}
