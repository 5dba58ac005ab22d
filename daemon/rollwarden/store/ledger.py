"""A command's one trip to the database: deduplicate, load, decide and save, in one transaction.

Since a single thread makes every trip, no update can be lost; since the reply is saved with the effect, no click
can count twice.
"""

import secrets
import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from rollwarden_rules import DEFAULT_RULEBOOK, Dice, Rulebook, RulebookError, RulesError

from ..table.answering import answer_with_click, answered_by, is_click
from ..table.call import Call
from ..table.commands import By, Command, Open, Signed
from ..table.moment import Moment
from ..table.opening import open_call
from ..table.refusals import Refusal
from ..table.shapes import View
from ..table.views import views
from ..table.workflow import decide
from . import calls
from .calls import Drawn
from .shelf import Shelf, pinned
from .worlds import chosen_rulebook

STALE_AFTER = 20
"""Seconds. The module gives up on a click a little later than this, so that nothing rolls after it has."""


class Settled(NamedTuple):
    reply: str | Refusal
    """The call's id, or why not."""
    card: Drawn | None = None


@dataclass(frozen=True)
class Ledger:
    shelf: Shelf
    dice: Dice
    within_rate: Callable[[tuple[str, str]], bool]

    def carry_out(self, db: sqlite3.Connection, world: str, command: Command, now: float) -> Settled:
        return self._once(db, world, command, lambda: self._decide(db, world, command, now))

    def turn_down(self, db: sqlite3.Connection, world: str, signed: Signed, refusal: Refusal) -> Settled:
        """For a command with a faulty body. Its id may have had a reply already, and keeps the one it gets."""
        return self._once(db, world, signed, lambda: Settled(refusal))

    def preview(self, db: sqlite3.Connection, world: str, command: Open, now: float) -> View:
        """The call that `command` would open, with no die rolled and nothing kept."""
        book = self._book(db, world, command)
        moment = self._moment(db, world, command.by, book, now)
        return views(open_call("", command.but(roll=False, roll_mine=False), moment), book).gm

    def _once(self, db: sqlite3.Connection, world: str, signed: Signed, settle: Callable[[], Settled]) -> Settled:
        key = (world, signed.by.user, signed.id)
        kept = db.execute("SELECT call, code, message FROM replies WHERE world = ? AND user = ? AND id = ?", key)
        for call, code, message in kept.fetchall():
            return Settled(call or Refusal(code, message))
        if not signed.by.gm and not self.within_rate(key[:2]):
            return Settled(Refusal("rate", "this player is clicking too fast; wait a moment"))
        try:
            settled = settle()
        except (Refusal, RulesError) as error:
            settled = Settled(as_refusal(error))
        reply = settled.reply
        values = (reply, None, None) if isinstance(reply, str) else (None, reply.code, str(reply))
        db.execute("INSERT INTO replies VALUES (?, ?, ?, ?, ?, ?)", key + values)
        return settled

    def _decide(self, db: sqlite3.Connection, world: str, command: Command, now: float) -> Settled:
        """Every refusal is raised before the first write."""
        if command.stamp is not None and now - command.stamp > STALE_AFTER:
            raise Refusal("stale", f"that click is over {STALE_AFTER} seconds old, and nothing rolls late")
        if isinstance(command, Open):
            return self._open(db, world, command, now)
        kept = calls.load(db, world, command.call)
        moment = self._moment(db, world, command.by, pinned(db, kept.call.digest), now)
        return _save(db, world, kept, decide(kept.call, command, moment), moment)

    def _open(self, db: sqlite3.Connection, world: str, command: Open, now: float) -> Settled:
        book = self._book(db, world, command)
        moment = self._moment(db, world, command.by, book, now)
        if is_click(command):
            for kept in calls.waiting_for(db, world, command.rows[0].actor.uuid, now):
                if (index := answered_by(command, kept.call, moment)) is not None:
                    then = self._moment(db, world, command.by, pinned(db, kept.call.digest), now)
                    return _save(db, world, kept, answer_with_click(kept.call, index, command, then), then)
        call = open_call(_new_id(), command, moment)
        return Settled(call.id, calls.insert(db, world, call, book))

    def _book(self, db: sqlite3.Connection, world: str, command: Open) -> Rulebook:
        return self.shelf.book(command.rulebook or chosen_rulebook(db, world) or DEFAULT_RULEBOOK)

    def _moment(self, db: sqlite3.Connection, world: str, by: By, book: Rulebook, now: float) -> Moment:
        return Moment(by, now, book, self.dice, partial(calls.recall, db, world))


def as_refusal(error: Refusal | RulesError) -> Refusal:
    if isinstance(error, Refusal):
        return error
    return Refusal("rulebook" if isinstance(error, RulebookError) else "invalid", str(error))


def _save(db: sqlite3.Connection, world: str, kept: calls.Kept, after: Call, moment: Moment) -> Settled:
    if after == kept.call:
        return Settled(after.id)
    return Settled(after.id, calls.update(db, world, kept, after.but(touched=moment.now), moment.book))


def _new_id() -> str:
    """It is also the chat message's id, so it has Foundry's form, and a player cannot guess it to take it first."""
    while not (letters := secrets.token_urlsafe(12)).isalnum():
        pass
    return letters
