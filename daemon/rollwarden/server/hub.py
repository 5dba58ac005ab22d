"""What all connections share: the store, each world's clients, and the daemon's idea of its own health."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable
from contextlib import closing
from typing import TYPE_CHECKING

from rollwarden_rules import Dice, RulesError

from .. import __version__
from ..app import identity
from ..app.identity import Credentials
from ..app.reports import take_new_rules
from ..app.trip import News, Sender, Service, Trip
from ..store import backups, lists, pairing, seats, stamps
from ..store.database import probe
from ..store.files import GameFiles
from ..store.guard import Guard
from ..store.inspection import FILE, Damaged, read_only
from ..store.worlds import letting_phones_in
from ..store.writer import Job, T, Writer
from ..table.refusals import Refusal, as_refusal
from . import alerts
from .client import Client
from .delivery import WorldClients
from .home_network import HomeNetwork
from .logs import log
from .rates import Rate
from .rules import desk_for, rules_for
from .settings import (
    CLICKS_A_SECOND,
    CLICKS_AT_ONCE,
    FAILED_PAIRINGS_A_MINUTE,
    SEAT_FRAMES_A_SECOND,
    SEAT_FRAMES_AT_ONCE,
    Settings,
)
from .wire.outgoing import Heartbeat, RulesChanged, Trouble, Welcome

if TYPE_CHECKING:
    from .seats.phones import Phone

HEALTH_LASTS = 1


class Hub:
    def __init__(self, settings: Settings, db: sqlite3.Connection, dice: Dice) -> None:
        self.settings = settings
        self.service = Service(GameFiles(settings.data_dir), dice, Rate(CLICKS_A_SECOND, CLICKS_AT_ONCE).take)
        self.guard = Guard(db, settings.data_dir)
        self.writer = Writer(self.guard.watching, on_rollback=self.service.pins.forget)
        self.downloads = Rate(1, 10)
        self.pairings = Rate(FAILED_PAIRINGS_A_MINUTE / 60, FAILED_PAIRINGS_A_MINUTE)
        self.seat_frames = Rate(SEAT_FRAMES_A_SECOND, SEAT_FRAMES_AT_ONCE)
        self.complaints = Rate(1, 20)
        """A flood of refusals must not fill the log."""
        self.strangers: list[Client] = []
        self.paired: list[Client] = []
        """Those that have shown a token, whether or not they are in a record yet."""
        self.worlds: dict[str, WorldClients] = {}
        self.played = time.monotonic()
        """When something was last written for a client."""
        self.home = HomeNetwork()
        self.closing = False
        self._healthy_until = 0.0
        self._storage_fault: str | None = None
        """Why the database could not be used when it was last tried. Unlike the guard's, this may pass."""
        self.backup_fault: str | None = None

    @property
    def trouble(self) -> Trouble | None:
        if cause := self.guard.fault or self._storage_fault:
            return alerts.trouble("play", cause)
        return alerts.trouble("backups", self.backup_fault) if self.backup_fault else None

    @property
    def phones(self) -> "list[Phone]":
        return [phone for world in self.worlds.values() for phone in world.phones]

    def world(self, record: str) -> WorldClients:
        if record not in self.worlds:
            self.worlds[record] = WorldClients(record, self.writer)
        return self.worlds[record]

    def trip(self, db: sqlite3.Connection, sender: Sender) -> Trip:
        return Trip(db, self.service, sender, time.time())

    async def enter(self, client: Client, record: str) -> None:
        """Welcome a paired connection to a record, and start sending it the cards."""
        foundry, origin = client.credentials == Credentials.FOUNDRY, client.origin

        def arrive(db: sqlite3.Connection) -> tuple[Sender, Welcome, Credentials]:
            if foundry:
                stamps.note_arrival(db, record, origin or "", time.time())
            welcome = Welcome(
                version=__version__,
                now=time.time(),
                origin=origin,
                pair_command=self.settings.command("pair", "--world", record),
                rules=rules_for(self.trip(db, Sender(record))),
                campaigns=identity.campaigns(db, client.browser, record) if foundry else [],
                trouble=self.trouble,
            )
            sender = Sender(record, claimed=stamps.of_record(db, record).claimed)
            return sender, welcome, identity.credentials_to_post(db, record)

        client.sender, welcome, to_post = await (self.write if foundry else self.read)(arrive)
        if client.dismissed:
            return
        client.send(welcome)
        self.world(record).require(to_post)
        self.worlds[record].join(client)
        log.info("connected", world=record, browser=client.browser)

    def leave(self, client: Client) -> None:
        if client in self.paired:
            self.paired.remove(client)
        if (world := self.worlds.get(client.sender.world)) and client in world.clients:
            world.leave(client)
            log.info("disconnected", world=world.id)

    def cut(self, client: Client, why: str) -> None:
        self.leave(client)
        client.cut(why)

    def dismiss(self, client: Client, refusal: Refusal) -> None:
        self.leave(client)
        client.dismiss(refusal)

    async def write(self, job: Job[T]) -> T:
        """Whatever goes wrong comes back as a refusal."""
        self.played = time.monotonic()
        return await self._refusing(self.writer.write(job))

    async def read(self, job: Job[T]) -> T:
        """A short read, in its turn among the writes."""
        return await self._refusing(self.writer.read(job))

    async def read_aside(self, job: Job[T]) -> T:
        """A long read, on a connection of its own, so that play does not wait for it."""

        def read() -> T:
            with closing(read_only(self.settings.data_dir / FILE)) as db:
                return job(db)

        return await self._refusing(asyncio.to_thread(read))

    async def check_health(self) -> None:
        """Raises a refusal unless a commit works."""
        if time.monotonic() > self._healthy_until:
            await self._refusing(self.writer.write(probe))
            self._healthy_until, self._storage_fault = time.monotonic() + HEALTH_LASTS, None

    async def send_rules(self, client: Client) -> None:
        client.send(RulesChanged(rules=await self.read(lambda db: rules_for(self.trip(db, client.sender)))))
        await self.send_the_desk(client.sender.world, [client])

    async def send_the_desk(self, record: str, clients: list[Client] | None = None) -> None:
        """A script has no desk."""
        if bridges := [one for one in clients or self.world(record).clients if one.sender.foundry]:
            frame = await self.read(lambda db: desk_for(self.trip(db, bridges[0].sender)))
            for client in bridges:
                client.send(frame)

    async def spread(self, record: str, news: News) -> None:
        """Call it straight after the commit."""
        self.world(record).spread(news)
        if news.desk:
            await self.send_the_desk(record)

    async def follow_the_rules(self, record: str) -> None:
        """After a file, or a choice of the GM's, has changed."""

        def reread(db: sqlite3.Connection) -> News:
            take_new_rules(trip := self.trip(db, Sender(record)))
            return trip.news

        self.world(record).spread(await self._refusing(self.writer.write(reread)))
        for client in list(self.world(record).clients):
            await self.send_rules(client)

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(self.settings.heartbeat)
            for client in self.paired:
                world = self.worlds.get(client.sender.world)
                seated = sorted({phone.seat.user for phone in world.phones}) if world else []
                older = world.older_until if world else 0
                client.send(Heartbeat(now=time.time(), trouble=self.trouble, seated=seated, older_until=older))
            for phone in self.phones:
                phone.beat()
            for world in self.worlds.values():
                world.cut_the_stuck(self.settings.patience)

    async def watch_the_folder(self) -> None:
        """Notice what other programs have done: a browser revoked, or a rulebook or a sheet file edited."""
        files, known = self.service.files, None
        while True:
            await asyncio.sleep(self.settings.heartbeat)
            try:
                if self._storage_fault:
                    await self.check_health()
                await self.review_pairings()
                now = await self.read(
                    lambda _: [*files.rulebooks.contents().values(), *files.sheets.contents().values()]
                )
                if now != known:
                    known = now
                    for problem in (content for content in now if isinstance(content, str)):
                        log.error("a file is broken", problem=problem)
                    for record in list(self.worlds):
                        await self.follow_the_rules(record)
                await self._review_evenings()
            except Refusal:
                continue  # logged where it arose; the next round tries again

    async def review_pairings(self) -> None:
        asked = list(self.paired)
        gone = await self.read(
            lambda db: [one for one in asked if not pairing.is_paired(db, one.browser, one.sender.world)]
        )
        for client in gone:
            self.dismiss(client, pairing.revoked())
        await self.review_seats()
        busy = [world for world in self.worlds.values() if world.clients]
        required = await self.read(lambda db: [identity.credentials_to_post(db, world.id) for world in busy])
        for world, to_post in zip(busy, required, strict=True):
            world.require(to_post)

    async def review_seats(self) -> None:
        phones = self.phones
        for phone in await self.read(lambda db: [one for one in phones if not seats.is_open(db, one.seat)]):
            phone.revoke()
        await self.home.follow(await self.read(letting_phones_in))
        for phone in (one for one in phones if one.by_home_network and one.seat.world not in self.home.worlds):
            phone.client.cut("its world no longer lets phones in")

    async def _review_evenings(self) -> None:
        busy = [world for world in self.worlds.values() if world.clients or world.phones]
        found = await self.read(lambda db: [lists.older(db, world.id, time.time()).until for world in busy])
        for world, until in zip(busy, found, strict=True):
            if until != world.older_until:
                world.older_until = until
                world.refresh_seats()

    async def _refusing(self, work: Awaitable[T]) -> T:
        try:
            return await work
        except (Refusal, RulesError) as error:
            raise as_refusal(error) from None
        except (sqlite3.Error, Damaged) as error:
            self._healthy_until = 0
            if type(error) is sqlite3.DatabaseError:  # as against a full disk or a lock, which may pass
                advice = await asyncio.to_thread(backups.advice, self.settings.data_dir)
                self.guard.fault = f"the database is damaged ({error}); {advice}"
            message = self.guard.fault or f"the daemon cannot use its database ({error}); check the disk that holds it"
            if message != self._storage_fault:
                log.error("the database cannot be used", error=message)
            self._storage_fault = message
            raise Refusal("storage", message) from None
        except Exception:
            log.exception("a fault in the daemon")
            message = "the daemon met a fault of its own, and changed nothing; its log has the details"
            raise Refusal("fault", message) from None
