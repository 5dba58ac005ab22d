"""A command's one trip to the database: deduplicate, load, decide, save and draw, in one transaction.

Since a single thread makes every trip, no update can be lost; since the reply is saved with the effect, no click
can count twice.
"""

import secrets
import sqlite3
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import NamedTuple

from pydantic import ValidationError

from rollwarden_rules import DEFAULT_RULEBOOK, Dice, Rulebook, RulesError
from rollwarden_rules.sheet import Sheet

from ..store import bonuses, calls, replies, tokens
from ..store.calls import InChat
from ..store.files import GameFiles
from ..store.replies import Reply
from ..store.rulebooks import Pins, pinned
from ..store.worlds import allows_real_dice, chosen_rulebook
from ..table.actions.dispatch import decide
from ..table.create.from_cost import rolls_set_off
from ..table.create.from_message import adopt
from ..table.create.from_options import opening_for, rolling_for
from ..table.create.new_call import open_call, open_debt
from ..table.model.call import Damage
from ..table.model.commands import (
    Adopt,
    Click,
    Command,
    Conceal,
    Forget,
    MakeCall,
    OnCall,
    Open,
    Owe,
    Pay,
    Reveal,
    Signed,
)
from ..table.model.facts import Facts
from ..table.model.log import Deed, Entry
from ..table.model.row import Row
from ..table.refusals import Refusal, as_refusal, frozen
from ..table.sheets.context import Context
from ..table.sheets.fresh_numbers import reread
from ..table.sheets.mapping import Mapping
from . import cards
from .cards import Change, DrawnCard
from .clicks import click_changes
from .replies import done, refused

BARGAINS = "bargains"
STALE_AFTER = 20
"""Seconds. The module gives up on a click a little later than this, so that nothing rolls after it has."""


@dataclass
class Sender:
    """A connection's world, and what its bridge has said of that Foundry. A script says nothing."""

    world: str
    system: str | None = None
    mapping: Mapping = field(default_factory=Mapping)
    conditions: frozenset[str] | None = None
    version: str = ""
    claimed: float = 0
    """When a GM last said that this Foundry is the record's."""
    sheets_as_of: float | None = None
    """For a seat with no bridge behind it, when its sheets were last synced."""
    is_a_seat: bool = False


class Handled(NamedTuple):
    reply: Reply
    cards: tuple[DrawnCard, ...] = ()
    memory_changed: bool = False


@dataclass(frozen=True)
class Service:
    files: GameFiles
    dice: Dice
    within_rate: Callable[[tuple[str, str]], bool]
    pins: Pins = field(default_factory=Pins)

    def carry_out(self, db: sqlite3.Connection, sender: Sender, command: Command, now: float) -> Handled:
        return self._once(db, sender.world, command, lambda: self._decide_and_save(db, sender, command, now))

    def turn_down(self, db: sqlite3.Connection, world: str, signed: Signed, refusal: Refusal) -> Handled:
        """For a command with a faulty body. Its id may have had a reply already, and keeps the one it gets."""
        return self._once(db, world, signed, lambda: Handled(refused(refusal, gm=signed.by.gm)))

    def book(self, db: sqlite3.Connection, sender: Sender, name: str | None = None) -> Rulebook:
        return self.files.book(name or self.chosen(db, sender) or DEFAULT_RULEBOOK)

    def chosen(self, db: sqlite3.Connection, sender: Sender) -> str | None:
        """Where no sheet gives a number there is only one thing to choose, so the GM is not asked."""
        name = chosen_rulebook(db, sender.world)
        return BARGAINS if name is None and sender.system and not self.sheet(sender).has_numbers else name

    def sheet(self, sender: Sender) -> Sheet:
        """The game system's sheet file, or where that has no numbers, the GM's mapping."""
        sheet = self.files.sheet(sender.system)
        return sheet if sheet.has_numbers or sender.system is None else sender.mapping.laid_over(sheet)

    def context(self, db: sqlite3.Connection, sender: Sender, signed: Signed, book: Rulebook, now: float) -> Context:
        facts = tokens.with_numbers(db, sender.world, signed.facts) if signed.facts else _no_facts()
        return Context(
            by=signed.by,
            mode=signed.mode,
            now=now,
            book=book,
            # A broken sheet file stops only what would read a sheet.
            sheet=self.sheet(sender if facts.actors else Sender(sender.world, None, sender.mapping)),
            facts=facts,
            sheets_as_of=sender.sheets_as_of,
            on_a_seat=sender.is_a_seat,
            conditions=sender.conditions,
            real_dice=allows_real_dice(db, sender.world),
            dice=self.dice,
            recall=partial(bonuses.recall, db, sender.world),
            standing=partial(bonuses.standing, db, sender.world),
        )

    def _once(self, db: sqlite3.Connection, world: str, signed: Signed, attempt: Callable[[], Handled]) -> Handled:
        if reply := replies.find(db, world, signed.by.user, signed.id):
            return Handled(reply)
        if not signed.by.gm and not self.within_rate((world, signed.by.user)):
            return Handled(refused(Refusal("rate", "this player is clicking too fast; wait a moment"), gm=False))
        result = attempt()
        replies.keep(db, world, signed.by.user, signed.id, result.reply)
        return result

    def _decide_and_save(self, db: sqlite3.Connection, sender: Sender, command: Command, now: float) -> Handled:
        try:
            changes = self._decide(db, sender, command, now)
        except (Refusal, RulesError, ValidationError) as error:
            return Handled(refused(as_refusal(error, Damage), gm=command.by.gm))
        drawn = [card for change in changes if (card := self._save(db, sender, command, change, now))]
        if any(card.size > cards.LARGEST_CARD for card in drawn) and not command.finishes:
            # Raised, so that the transaction takes back what has just been saved.
            raise Refusal("too_big", f"a call's card may take at most {cards.LARGEST_CARD >> 20} MiB; make a new call")
        if command.facts:
            tokens.keep(db, sender.world, command.facts)
        if isinstance(command, MakeCall):
            calls.note_last_call(db, sender.world, command.by.user, changes[0].call.id)
        if isinstance(command, Forget):
            bonuses.forget(db, sender.world, command.actor, command.label)
            reply, actors = Reply(), {command.actor}
        else:
            reply = done(command, changes)
            actors = {actor for change in changes for actor in _remembered_for(change)}
        drawn += self._redraw_waiting(db, sender, command, actors, now) if actors else []
        return Handled(reply, tuple(drawn), memory_changed=bool(actors))

    def _redraw_waiting(
        self, db: sqlite3.Connection, sender: Sender, command: Command, actors: set[str], now: float
    ) -> list[DrawnCard]:
        """What is remembered for these actors has changed, and their waiting cards must show what a die would meet."""
        drawn = []
        for stored in calls.all_waiting(db, sender.world, actors):
            book = pinned(db, stored.call.digest)
            if (call := reread(stored.call, self.context(db, sender, command, book, now))) != stored.call:
                drawn.append(cards.save(db, sender.world, call, book, stored))
        return drawn

    def _decide(self, db: sqlite3.Connection, sender: Sender, command: Command, now: float) -> list[Change]:
        """It writes nothing, so a refusal leaves nothing behind."""
        if command.clicked_at is not None and now - command.clicked_at > STALE_AFTER:
            raise Refusal("stale", f"that click is over {STALE_AFTER} seconds old, and nothing rolls late")
        if command.clicked_at is not None and command.clicked_at < sender.claimed:
            raise Refusal("stale", "that click is from before its world took this record, so another may have it")
        context_for = partial(self.context, db, sender, command, now=now)
        if not (command.by.gm or command.for_players or isinstance(command, OnCall)):
            raise Refusal("gm_only", f"only a GM can send {command.type!r}")
        if isinstance(command, Forget):
            return []
        if not isinstance(command, Open | MakeCall | Click | Adopt | Owe):
            stored = calls.load(db, sender.world, command.call)
            if stored.frozen and not isinstance(command, Pay):
                raise frozen()
            context = context_for(pinned(db, stored.call.digest))
            change = Change(decide(stored.call, command, context), context.book, stored)
            return [change, *_set_off(change, context)]
        book = self.book(db, sender, command.rulebook if isinstance(command, Open) else None)
        context = context_for(book)
        if isinstance(command, Click):
            return click_changes(db, sender.world, command, _new_id(), context, context_for)
        if isinstance(command, Adopt):
            return [_adoption(db, sender.world, command, context, context_for)]
        if isinstance(command, Open):
            return [Change(open_call(_new_id(), command, context), book)]
        if isinstance(command, Owe):
            return [Change(open_debt(_new_id(), command, context), book)]
        who = rolling_for(command.terms, command.who, book, party=command.party)
        opening = opening_for(command.terms, who, context, roll=command.roll)
        return [Change(open_call(_new_id(), opening, context).but(options=command.terms, party=command.party), book)]

    def _save(
        self, db: sqlite3.Connection, sender: Sender, command: Command, change: Change, now: float
    ) -> DrawnCard | None:
        (call, book, before), world, unwatched = change, sender.world, sender.sheets_as_of is not None
        if before is None:
            self.pins.pin(db, book)
            return cards.save(db, world, call.but(marker=_new_id(), unwatched=unwatched), book, None)
        # Neither a click nor an offer may vanish into a call whose card was deleted.
        if isinstance(command, Click | Adopt) or (before.in_chat == InChat.DELETED and _has_a_new_offer(change)):
            before = calls.post_again(db, world, call.id, restore=True)
        elif isinstance(command, Reveal | Conceal):  # its message may have been changed in Foundry, to no effect
            before = calls.post_again(db, world, call.id, restore=False)
        elif call == before.call:
            return None
        elif before.frozen:  # its revision stays, but the debt must leave its player's list
            before = calls.post_again(db, world, call.id, restore=False)
        touched = call if command.type == "reread" else call.but(touched=now, unwatched=unwatched)
        return cards.save(db, world, touched, book, before)


def _adoption(
    db: sqlite3.Connection, world: str, command: Adopt, context: Context, context_for: Callable[[Rulebook], Context]
) -> Change:
    before = calls.adopted_from(db, world, command.message)
    if before and before.frozen:
        raise frozen()
    context = context_for(pinned(db, before.call.digest)) if before else context
    return Change(adopt(_new_id(), command.message, before.call if before else None, context), context.book, before)


def _set_off(change: Change, context: Context) -> list[Change]:
    before = change.before.call if change.before else change.call
    return [Change(call, change.book) for call in rolls_set_off(before, change.call, _new_id, context)]


def _new_entries(change: Change) -> Iterator[tuple[Row, Entry]]:
    lengths = [len(row.log) for row in change.before.call.rows] if change.before else []
    for index, row in enumerate(change.call.rows):
        yield from ((row, entry) for entry in row.log[lengths[index] if index < len(lengths) else 0 :])


def _has_a_new_offer(change: Change) -> bool:
    return any(entry.deed == Deed.OFFERED for _, entry in _new_entries(change))


def _remembered_for(change: Change) -> set[str]:
    """The actors for whom a change has had a number or a bonus remembered, or forgotten."""
    deeds = (Deed.REMEMBERED, Deed.FORGOT, Deed.NUMBERED)
    return {entry.actor or row.actor.uuid for row, entry in _new_entries(change) if entry.deed in deeds}


@cache
def _no_facts() -> Facts:
    return Facts()


def _new_id() -> str:
    """It is also the chat message's id, so it has Foundry's form, and a player cannot guess it to take it first."""
    while not (letters := secrets.token_urlsafe(12)).isalnum():
        pass
    return letters
