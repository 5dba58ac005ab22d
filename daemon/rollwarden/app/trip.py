"""One trip to the database for one world: what it can read there, and the news that it leaves for the connections."""

import secrets
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial

from rollwarden_rules import DEFAULT_RULEBOOK, Dice, Rulebook, RulesError
from rollwarden_rules.sheet import Sheet

from ..store import calls, clocks, facts, ledger, lists, own_costs
from ..store.calls import StoredCall
from ..store.facts import Foundry, Known
from ..store.files import GameFiles
from ..store.rulebooks import Pins, pinned
from ..store.worlds import allows_costs_on_saves, allows_real_dice, chosen_rulebook
from ..table.actions.dispatch import up_to_date
from ..table.actions.tolls import with_tolls_ordered
from ..table.model.call import Call
from ..table.model.clocks import ClockEvent
from ..table.model.commands import By, Signed
from ..table.model.facts import Facts, ItemFacts
from ..table.policy import gates
from ..table.policy.secrecy import THE_GM
from ..table.policy.waiting import EVENING_GAP
from ..table.refusals import Refusal
from ..table.sheets.context import Context
from ..table.sheets.hit_points import Points, points_of
from . import cards
from .cards import Change, DrawnCard
from .hit_points import damage_on_its_way, with_sheets_noted

BARGAINS = "bargains"


@dataclass(frozen=True)
class Service:
    """What all trips share."""

    files: GameFiles
    dice: Dice
    within_rate: Callable[[tuple[str, str]], bool]
    pins: Pins = field(default_factory=Pins)

    def sheet(self, foundry: Foundry) -> Sheet:
        """The game system's sheet file, or where that has no numbers, the GM's mapping."""
        sheet = self.files.sheet(foundry.system)
        return sheet if sheet.has_numbers or foundry.system is None else foundry.mapping.laid_over(sheet)

    def chosen(self, db: sqlite3.Connection, world: str, foundry: Foundry | None) -> str | None:
        """A world's rulebook. Where no sheet gives a number there is only one to choose, so the GM is not asked."""
        name = chosen_rulebook(db, world)
        return BARGAINS if name is None and foundry and not self.sheet(foundry).has_numbers else name


@dataclass
class Sender:
    """A connection, as a trip knows it."""

    world: str
    foundry: Foundry | None = None
    """What a bridge has said that it runs. A script says nothing."""
    version: str = ""
    claimed: float = 0
    """When a GM last said that this Foundry is the record's."""
    sheets_as_of: float | None = None
    """For a seat with no bridge behind it, when its sheets were last synced."""


@dataclass
class News:
    cards: dict[str, DrawnCard] = field(default_factory=dict)
    """For the bridges, by call."""
    calls: set[str] = field(default_factory=set)
    actors: set[str] = field(default_factory=set)
    """These two are what a seat may be showing as it no longer is."""
    for_every_seat: bool = False
    desk: bool = False
    """The ledger or a clock has changed."""
    hurt: set[str] = field(default_factory=set)
    """The actors whose sheets have been told to change."""

    def with_more(self, later: "News") -> "News":
        """For a seat that has yet to hear either."""
        everything = self.for_every_seat or later.for_every_seat
        calls_, actors, desk = self.calls | later.calls, self.actors | later.actors, self.desk or later.desk
        return News({}, calls_, actors, everything, desk, self.hurt | later.hurt)


@dataclass
class Trip:
    db: sqlite3.Connection
    service: Service
    sender: Sender
    now: float
    news: News = field(default_factory=News)

    @property
    def world(self) -> str:
        return self.sender.world

    @cached_property
    def known(self) -> Known:
        return Known(self.db, self.world)

    def is_within_rate(self, by: By) -> bool:
        return gates.has_no_rate(by) or self.service.within_rate((self.world, by.user))

    def book(self, name: str | None = None) -> Rulebook:
        book = self.book_as_written(name)
        return book.with_costs_on_saves if allows_costs_on_saves(self.db, self.world) else book

    def book_as_written(self, name: str | None = None) -> Rulebook:
        return self.service.files.book(name or self.chosen() or DEFAULT_RULEBOOK)

    def chosen(self) -> str | None:
        return self.service.chosen(self.db, self.world, self.sender.foundry)

    def context(
        self,
        signed: Signed,
        book: Rulebook,
        actors: Iterable[str] = (),
        message: str | None = None,
        item: str | None = None,
    ) -> Context:
        """For a decision about these actors, and perhaps this chat message or item."""
        db, world, known = self.db, self.world, self.known
        said = known.message(message) if message else None
        return Context(
            by=signed.by,
            mode=signed.mode,
            now=self.now,
            book=book,
            read_sheet=lambda: self.service.sheet(known.foundry),
            actors=known.actors([*actors, *([said.speaker] if said and said.speaker else [])]),
            item=self._item(item, signed.facts) if item else None,
            message=said,
            scene=known.scene,
            roster=known.roster,
            sheets_as_of=self.sender.sheets_as_of,
            real_dice=allows_real_dice(db, world),
            dice=self.service.dice,
            recall=partial(ledger.recall, db, world),
            standing=partial(ledger.standing, db, world),
            highest_rank=partial(ledger.highest_rank, db, world),
            penalties=lambda actor: [one.standing for one in ledger.penalties(db, world, actor)],
            items_carried=known.gear,
            clock_events=self.clock_events,
            own_costs=lambda: [*own_costs.kept(db, world).values()],
            taken_this_evening=partial(ledger.taken_since, db, world, self.now - EVENING_GAP),
        )

    def context_of(self, call: Call, signed: Signed, actors: Iterable[str] = (), item: str | None = None) -> Context:
        """Under the rulebook that the call was opened with."""
        return self.context(signed, pinned(self.db, call.digest), [*call.actors, *actors], call.adopted_message, item)

    def clock_events(self) -> list[ClockEvent]:
        return clocks.events(self.db, self.world)

    def learn(self, said: Facts) -> None:
        """Keep what a bridge has read off Foundry, and have each call that it touches read again."""
        if said.actors:
            # While the sheet file is broken, a bridge is not told what to read. The last whole sheets stay.
            self.service.sheet(self.known.foundry)
        changed = facts.keep(self.db, self.world, said)
        self.forget_what_was_read()
        self.news.actors |= changed
        self.reread(changed)

    def forget_what_was_read(self) -> None:
        vars(self).pop("known", None)

    def reread(self, keys: set[str] | None) -> None:
        """Have the calls that wait on these show what a die would meet. With None, all that wait are drawn afresh."""
        for seq in lists.awaiting(self.db, self.world, keys) if keys != set() else ():
            stored = calls.at(self.db, self.world, seq)
            if stored is None or stored.frozen:
                continue
            with suppress(Refusal, RulesError, *calls.UNREADABLE):  # one bad call must not hold up the news
                context = self.context_of(stored.call, _BY_THE_DAEMON)
                call = up_to_date(stored.call, context)
                if call != stored.call or (keys is None and self._is_drawn_otherwise(stored)):
                    self.save(Change(call, context.book, stored))

    def save(self, change: Change) -> DrawnCard:
        if change.before is None:
            self.service.pins.pin(self.db, change.book)
        self.news.desk |= any(change.in_the_ledger)
        call = with_sheets_noted(with_tolls_ordered(change.call), change.before, self.hit_points)
        card = cards.save(self.db, self.world, change.of(call), self.known.roster)
        vars(self).pop("_damage_on_its_way", None)
        self.news.hurt.update(call.rows[index].actor.uuid for index in card.stored.awaiting_sheet_update)
        return self.deliver(card)

    def hit_points(self, actor: str) -> Points | None:
        with suppress(RulesError):  # a broken sheet file has no hit points
            for found in self.known.actors([actor], with_items=False).values():
                points = points_of(found, self.service.sheet(self.known.foundry).hit_points)
                return points and points.after(self._damage_on_its_way[actor])
        return None

    @cached_property
    def _damage_on_its_way(self) -> Counter[str]:
        """With a bridge there it lands at once, and the sheet may say so before the scribe does."""
        return Counter() if self.sender.sheets_as_of is None else damage_on_its_way(self.db, self.world)

    def draw(self, stored: StoredCall) -> DrawnCard:
        return cards.draw(self.db, stored, self.known.roster)

    def deliver(self, card: DrawnCard) -> DrawnCard:
        self.news.cards[card.call] = card
        self.news.calls.add(card.call)
        return card

    def _is_drawn_otherwise(self, stored: StoredCall) -> bool:
        return cards.fingerprint(self.draw(stored).table) != stored.fingerprint

    def _item(self, uuid: str, brought: Facts | None) -> ItemFacts | None:
        """A spell or a weapon comes with the click, since the store has only the items that are rolled."""
        if brought and brought.item:
            return brought.item
        holders = self.known.actors([uuid.partition(".Item.")[0]]).values()
        return next((item for actor in holders for item in actor.items if item.uuid == uuid), None)


_BY_THE_DAEMON = Signed.model_construct(id="reread", by=THE_GM)


def new_id() -> str:
    """A call's id is also its message's, so it has Foundry's form, and a player cannot guess it to take it first."""
    while not (letters := secrets.token_urlsafe(12)).isalnum():
        pass
    return letters
