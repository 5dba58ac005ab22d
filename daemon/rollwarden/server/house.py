"""What all connections share: the store, the rooms, and the daemon's idea of its own health."""

import asyncio
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing

from rollwarden_rules import DEFAULT_RULEBOOK, Dice, Rulebook, RulesError

from ..store import pairing
from ..store.database import FILE, probe, read_only
from ..store.ledger import Ledger, as_refusal
from ..store.shelf import Shelf
from ..store.worlds import chosen_rulebook
from ..store.writer import Job, T, Writer
from ..table.refusals import Refusal
from .link import Link
from .logs import log
from .rates import Rate
from .room import Room
from .settings import CLICKS_A_SECOND, CLICKS_AT_ONCE, FAILED_PAIRINGS_A_MINUTE, Settings
from .wire import Heartbeat, Rules, RulesChanged, Shelved

HEALTH_LASTS = 1


class House:
    def __init__(self, settings: Settings, writer: Writer, dice: Dice) -> None:
        self.settings = settings
        self.writer = writer
        self.shelf = Shelf(settings.data_dir)
        self.ledger = Ledger(self.shelf, dice, Rate(CLICKS_A_SECOND, CLICKS_AT_ONCE).take)
        self.pairings = Rate(FAILED_PAIRINGS_A_MINUTE / 60, FAILED_PAIRINGS_A_MINUTE)
        self.complaints = Rate(1, 20)
        """A flood of refusals must not fill the log."""
        self.strangers: list[Link] = []
        self.rooms: dict[str, Room] = {}
        self.closing = False
        self._healthy_until = 0.0

    def seated(self) -> Iterator[tuple[Room, Link, int]]:
        for room in list(self.rooms.values()):
            for link, browser in list(room.browsers.items()):
                yield room, link, browser

    async def write(self, job: Job[T]) -> T:
        """Run a job on the writer thread. Whatever goes wrong comes back as a refusal."""
        try:
            return await self.writer.run(job)
        except Exception as error:
            raise self._refusal_for(error) from None

    async def read_aside(self, job: Job[T]) -> T:
        """Run a long read on a connection of its own, so that play does not wait for it."""

        def read() -> T:
            with closing(read_only(self.settings.data_dir / FILE)) as db:
                return job(db)

        try:
            return await asyncio.to_thread(read)
        except Exception as error:
            raise self._refusal_for(error) from None

    async def check_health(self) -> None:
        """Raises a refusal unless a commit works."""
        if time.monotonic() > self._healthy_until:
            await self.write(probe)
            self._healthy_until = time.monotonic() + HEALTH_LASTS

    def rules(self, db: sqlite3.Connection, world: str) -> Rules:
        chosen = chosen_rulebook(db, world)
        shelf = [_shelved(name, book) for name, book in self.shelf.books().items()]
        try:
            return Rules(chosen=chosen, book=self.shelf.book(chosen or DEFAULT_RULEBOOK), problem=None, shelf=shelf)
        except RulesError as error:
            return Rules(chosen=chosen, book=None, problem=str(error), shelf=shelf)

    async def announce_rules(self, room: Room) -> None:
        room.announce(RulesChanged(rules=await self.write(lambda db: self.rules(db, room.world))))

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(self.settings.heartbeat)
            for room in self.rooms.values():
                room.announce(Heartbeat(now=time.time()))
                room.cut_the_stuck(self.settings.patience)

    async def watch_the_folder(self) -> None:
        """Notice what other programs have done: a browser revoked, or a rulebook edited."""
        known: object = None
        while True:
            await asyncio.sleep(self.settings.heartbeat)
            try:
                await self._dismiss_the_revoked()
                if (books := await self.write(lambda _: self.shelf.books())) != known:
                    known = books
                    await self._take_up(books)
            except Refusal:
                continue  # logged where it arose; the next round tries again

    async def _dismiss_the_revoked(self) -> None:
        seated = list(self.seated())
        gone = await self.write(lambda db: pairing.no_longer_paired(db, (browser for _, _, browser in seated)))
        for room, link, browser in seated:
            if browser in gone:
                room.leave(link)
                link.dismiss(pairing.revoked())

    async def _take_up(self, books: dict[str, Rulebook | str]) -> None:
        for name, book in books.items():
            if isinstance(book, str):
                log.error("rulebook is broken", rulebook=name, problem=book)
        for room in list(self.rooms.values()):
            await self.announce_rules(room)

    def _refusal_for(self, error: Exception) -> Refusal:
        if isinstance(error, Refusal | RulesError):
            return as_refusal(error)
        if isinstance(error, sqlite3.Error):
            self._healthy_until = 0
            log.error("the database cannot be used", error=str(error))
            return Refusal("storage", f"the daemon cannot use its database ({error}); check the disk that holds it")
        log.error("a fault in the daemon", exc_info=error)
        return Refusal("fault", "the daemon met a fault of its own, and changed nothing; its log has the details")


def _shelved(name: str, book: Rulebook | str) -> Shelved:
    if isinstance(book, str):
        return Shelved(name=name, title=name, summary="", problem=book)
    return Shelved(name=name, title=book.title, summary=book.summary, problem=None)
