"""What all connections share: the store, each world's clients, and the daemon's idea of its own health."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Iterator
from contextlib import closing
from functools import partial

from rollwarden_rules import Dice, RulesError

from .. import identity
from ..service import Service
from ..store import backups, pairing, seals
from ..store.database import probe
from ..store.files import GameFiles
from ..store.guard import Guard
from ..store.inspection import FILE, Damaged, read_only
from ..store.writer import Job, T, Writer
from ..table.refusals import Refusal, as_refusal
from .client import Client
from .delivery import WorldClients
from .logs import log
from .rates import Rate
from .rules import rules_for
from .settings import CLICKS_A_SECOND, CLICKS_AT_ONCE, FAILED_PAIRINGS_A_MINUTE, Settings
from .wire import Heartbeat, RulesChanged

HEALTH_LASTS = 1


class Hub:
    def __init__(self, settings: Settings, db: sqlite3.Connection, dice: Dice) -> None:
        self.settings = settings
        self.service = Service(GameFiles(settings.data_dir), dice, Rate(CLICKS_A_SECOND, CLICKS_AT_ONCE).take)
        self.guard = Guard(db, settings.data_dir)
        self.writer = Writer(db, on_rollback=self.service.pins.forget, around=self.guard.watching)
        self.downloads = Rate(1, 10)
        self.pairings = Rate(FAILED_PAIRINGS_A_MINUTE / 60, FAILED_PAIRINGS_A_MINUTE)
        self.complaints = Rate(1, 20)
        """A flood of refusals must not fill the log."""
        self.strangers: list[Client] = []
        self.worlds: dict[str, WorldClients] = {}
        self.admitting = asyncio.Lock()
        self.played = time.monotonic()
        """When something was last written for a client."""
        self.closing = False
        self._healthy_until = 0.0
        self._last_complaint: str | None = None

    def paired_clients(self) -> Iterator[tuple[WorldClients, Client]]:
        for world in list(self.worlds.values()):
            for client in list(world.clients):
                yield world, client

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
            self._healthy_until = time.monotonic() + HEALTH_LASTS

    async def send_rules(self, client: Client) -> None:
        client.send(RulesChanged(rules=await self.read(lambda db: rules_for(db, self.service, client.sender))))

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(self.settings.heartbeat)
            for world in self.worlds.values():
                world.announce(Heartbeat(now=time.time()))
                world.cut_the_stuck(self.settings.patience)

    async def watch_the_folder(self) -> None:
        """Notice what other programs have done: a browser revoked, or a rulebook or a sheet file edited."""
        files, known = self.service.files, None
        while True:
            await asyncio.sleep(self.settings.heartbeat)
            try:
                await self.review_pairings()
                now = await self.read(
                    lambda _: [*files.rulebooks.contents().values(), *files.sheets.contents().values()]
                )
                if now != known:
                    known = now
                    for problem in (content for content in now if isinstance(content, str)):
                        log.error("a file is broken", problem=problem)
                    for _, client in self.paired_clients():
                        await self.send_rules(client)
            except Refusal:
                continue  # logged where it arose; the next round tries again

    async def regroup(self, foundry_id: str) -> None:
        """Hang up on each Foundry of this id whose record has just changed. It reconnects into the right one."""
        for world, client in self.paired_clients():
            if client.witness and client.foundry_id == foundry_id:
                seal = await self.read(partial(seals.named, seal=client.witness.seal))
                if not seal or seal.world != world.id:
                    world.leave(client)
                    client.cut("its world has turned out to be another record's")

    async def review_pairings(self) -> None:
        clients = list(self.paired_clients())
        gone = await self.read(lambda db: pairing.no_longer_paired(db, (client.browser for _, client in clients)))
        for world, client in clients:
            if client.browser in gone:
                world.leave(client)
                client.dismiss(pairing.revoked())
        busy = [world for world in self.worlds.values() if world.clients]
        required = await self.read(lambda db: [identity.credentials_to_post(db, world.id) for world in busy])
        for world, to_post in zip(busy, required, strict=True):
            world.require(to_post)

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
            if message != self._last_complaint:
                log.error("the database cannot be used", error=message)
            self._last_complaint = self.guard.fault
            raise Refusal("storage", message) from None
        except Exception:
            log.exception("a fault in the daemon")
            message = "the daemon met a fault of its own, and changed nothing; its log has the details"
            raise Refusal("fault", message) from None
