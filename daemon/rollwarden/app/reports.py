"""What a bridge reports of its Foundry, other than with a command."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..store import calls, facts, ledger, lists, replies
from ..store.facts import Foundry
from ..store.replies import Reply
from ..store.rulebooks import pinned
from ..table.actions.damage import is_behind, with_marks
from ..table.actions.debts import after_a_systems_roll
from ..table.model.facts import Facts, Mark
from ..table.model.roster import Roster
from ..table.policy.audiences import narrowed
from ..table.sheets.messages import spends_a_penalty
from .cards import Change
from .trip import Trip

_ANY_BRIDGE = "#bridge"
"""In place of a user, among the replies."""


class Watched(NamedTuple):
    actors: list[str]
    messages: list[str]
    cards: list[str]


def take_foundry(trip: Trip, foundry: Foundry) -> None:
    if facts.keep_foundry(trip.db, trip.world, foundry):
        take_new_rules(trip)


def take_new_rules(trip: Trip) -> None:
    """A file, the mapping, the roster or a choice of the GM's has changed, so anything may read otherwise."""
    trip.forget_what_was_read()
    trip.reread(None)
    trip.news.for_every_seat = trip.news.desk = True


def take_roster(trip: Trip, roster: Roster) -> None:
    facts.note_synced(trip.db, trip.world, trip.now)
    if facts.keep_roster(trip.db, trip.world, roster):
        take_new_rules(trip)


def take_facts(trip: Trip, said: Facts) -> None:
    trip.learn(said)
    facts.note_synced(trip.db, trip.world, trip.now)


def take_a_systems_roll(trip: Trip, said: Facts) -> None:
    """A bridge has seen the system make a roll. Every bridge says so, and the first is believed."""
    db, world, message = trip.db, trip.world, said.message
    if message is None or not message.speaker or replies.find(db, world, _ANY_BRIDGE, message.id):
        return
    if not spends_a_penalty(message, trip.service.sheet(trip.known.foundry)):
        return  # a module may yet add a roll to it
    replies.keep(db, world, _ANY_BRIDGE, message.id, Reply())
    for (seq, position, id_), _, _, penalty in ledger.penalties(db, world, message.speaker):
        stored = calls.at(db, world, seq)
        if penalty.scope == "system" and stored and not stored.frozen and stored.call.source != message.id:
            row = after_a_systems_roll(stored.call.rows[position], id_, message, trip.now)
            trip.save(Change(stored.call.with_row(position, row), pinned(db, stored.call.digest), stored))


def take_presence(trip: Trip, in_chat: Mapping[str, bool]) -> None:
    trip.news.calls.update(calls.note_presence(trip.db, trip.world, in_chat))


def take_whispers(trip: Trip, whispers: Mapping[str, Sequence[str]]) -> None:
    """A private card has no reader that its message in chat lacks."""
    found = (calls.at(trip.db, trip.world, seq) for seq in calls.seqs_of(trip.db, trip.world, [*whispers]))
    pairs = ((stored, narrowed(stored.call, whispers[stored.call.id])) for stored in found if stored)
    for stored, call in pairs:
        if call != stored.call:
            trip.save(Change(call, pinned(trip.db, call.digest), stored))


def what_to_watch(trip: Trip) -> Watched:
    """All that a seat's decisions may rest on. An arriving bridge reports it afresh, and the rest is dropped."""
    db, world, roster = trip.db, trip.world, trip.known.roster
    found = [stored.call for seq in lists.on_seats(db, world) if (stored := calls.at(db, world, seq))]
    actors = {actor for call in found for actor in call.actors}
    actors.update(one.actor for one in (roster.characters if roster else ()))
    messages = {message for call in found if (message := call.adopted_message)}
    facts.keep_only(db, world, actors, messages)
    return Watched(sorted(actors), sorted(messages), lists.posted_lately(db, world))


def take_marks(trip: Trip, call: str, revision: int, marks: Sequence[Mark], *, post_failed: bool) -> None:
    """Acknowledge a card, with what the sheets say of it."""
    db, world = trip.db, trip.world
    before = calls.load(db, world, call)
    calls.acknowledge(db, world, call, revision, post_failed=post_failed)
    if revision != before.revision or before.frozen:
        return
    if is_behind(before.call, marks) or any(mark.revision > revision for mark in marks):
        calls.freeze(db, before.seq)
        trip.deliver(trip.draw(calls.load(db, world, call)))
    elif (marked := with_marks(before.call, marks, trip.now)) is not before.call or before.awaiting_sheet_update:
        trip.save(Change(marked, pinned(db, marked.digest), calls.load(db, world, call)))
