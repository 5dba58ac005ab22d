"""Letting a Foundry into its record, or else asking the GM which campaign it is.

A world that shows a record's latest stamp is its Foundry, or a copy made since that stamp. So where another bridge is
in, that one writes the next stamp, and the newcomer is let in only if it sees the change.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ..app import identity
from ..app.identity import Visitor
from ..store import stamps
from ..table.refusals import Refusal
from .client import Client
from .hub import Hub
from .logs import log
from .wire.incoming import Claim, Hello, Stamped
from .wire.outgoing import NextStamp, Question


@dataclass
class _Foundry:
    client: Client
    hello: Hello
    world_stamp: str
    can_stamp: bool
    claim: Claim | None = None

    @property
    def visitor(self) -> Visitor:
        return Visitor(self.client.browser, self.client.origin or "", self.world_stamp, self.hello.traces or ())


class Arrivals:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._foundries: dict[Client, _Foundry] = {}
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._news = asyncio.Event()

    def hear(self, client: Client, frame: Stamped | Claim) -> None:
        if (foundry := self._foundries.get(client)) is None:
            client.refuse(Refusal("not_now", "only a Foundry has a stamp"))
        elif isinstance(frame, Claim):
            foundry.claim = frame
        else:
            foundry.world_stamp, foundry.can_stamp = frame.stamp, frame.can_stamp
        self._wake()

    def follow(self, client: Client, hello: Hello) -> asyncio.Task[None]:
        """Judge a Foundry now, and whenever its stamp changes or its GM answers. Cancel the task when it leaves."""
        self._foundries[client] = foundry = _Foundry(client, hello, hello.stamp or "", hello.can_stamp)
        task = asyncio.create_task(self._follow(foundry))
        task.add_done_callback(lambda _: self._forget(client))
        return task

    def _forget(self, client: Client) -> None:
        del self._foundries[client]
        self._wake()

    async def _follow(self, foundry: _Foundry) -> None:
        try:
            while True:
                await self._judge(foundry)
        except Refusal as refusal:
            self._hub.dismiss(foundry.client, refusal)

    async def _judge(self, foundry: _Foundry) -> None:
        client = foundry.client
        async with self._turns[foundry.hello.world]:
            claim, foundry.claim = foundry.claim, None
            if claim and claim.stamp == foundry.world_stamp and foundry.can_stamp:
                await self._take(foundry, claim.record)
            shown = foundry.world_stamp
            record = await self._hub.read(partial(identity.likeliest_record, visitor=foundry.visitor))
            if client.sender.world:
                settled = await self._may_stay(foundry)
            elif settled := await self._may_enter(foundry, record):
                await self._hub.enter(client, record)

        def has_news() -> bool:
            return foundry.world_stamp != shown or foundry.claim is not None

        # A stamp that another bridge has just written may still be on its way to this one.
        if not (settled or (self._bridges(record) and await self._until(has_news, self._hub.settings.heartbeat))):
            await self._ask(foundry, record)
        await self._until(has_news)

    async def _may_enter(self, foundry: _Foundry, record: str) -> bool:
        visitor, bridges = foundry.visitor, self._bridges(record)
        if not await self._hub.read(lambda db: identity.shows_the_latest(db, visitor, record, in_play=bool(bridges))):
            return False
        if visitor.world_stamp != foundry.hello.stamp:
            await self._hub.write(lambda db: stamps.confirm(db, record, visitor.world_stamp))
            return True  # it has seen the stamp change, so it is the world that the stamp was written in
        while bridges := self._bridges(record):
            writer = next((one for one in (*bridges, foundry) if one.can_stamp), None)
            if writer is None:  # nobody here may write settings, which leaves only the address to go by
                return any(one.client.origin == visitor.origin for one in bridges)
            witness = bridges[0] if writer is foundry else writer
            if await self._restamp(record, writer, witness) or (writer is foundry and foundry.can_stamp):
                return False  # it is judged again if the new stamp reaches it
        if not await self._hub.read(lambda db: identity.knows_the_address(db, visitor, record)):
            return False
        await self._hub.write(lambda db: stamps.confirm(db, record, visitor.world_stamp))
        if foundry.can_stamp:
            await self._restamp(record, foundry, foundry)
        return not foundry.client.dismissed

    async def _may_stay(self, foundry: _Foundry) -> bool:
        """A bridge acts only while its world holds its record's latest stamp."""
        own, stamp = (
            await self._hub.read(partial(stamps.of_record, record=foundry.client.sender.world)),
            foundry.world_stamp,
        )
        if own.latest is None or stamp in (own.latest, own.offered):
            return True
        if not stamp.startswith(own.key):
            self._hub.cut(foundry.client, "its world has gone over to another record")
        return False

    async def _ask(self, foundry: _Foundry, record: str) -> None:
        client = foundry.client
        if client.sender.world:
            self._hub.cut(client, "its world no longer holds the latest stamp")  # it is asked when it reconnects
            return
        client.send(Question(campaigns=await self._hub.read(lambda db: identity.campaigns(db, client.browser, record))))
        log.info("asked which campaign this is", world=record, origin=client.origin)

    async def _take(self, foundry: _Foundry, claimed: str | None) -> None:
        visitor, world = foundry.visitor, foundry.hello.world
        record = await self._hub.write(lambda db: identity.record_claimed(db, visitor, claimed, world))
        # Whoever is in it is left behind. If that is this very world, it sees the new stamp and comes back.
        for bridge in self._bridges(record):
            if bridge is not foundry:
                self._hub.cut(bridge.client, "a GM has said that another world is this campaign")
        await self._hub.write(lambda db: identity.hand_over(db, visitor, record, time.time()))
        await self._restamp(record, foundry, foundry)
        log.info("claimed", world=record, origin=visitor.origin)

    async def _restamp(self, record: str, writer: _Foundry, witness: _Foundry) -> bool:
        """Whether the next stamp was written and seen. A bridge that does not answer is not connected."""
        settings = self._hub.settings
        stamp = await self._hub.write(lambda db: stamps.offer(db, record, time.time()))
        writer.client.send(NextStamp(stamp=stamp))

        def has_replied() -> bool:
            return writer.world_stamp == stamp or not writer.can_stamp or writer.client not in self._foundries

        if not await self._until(has_replied, settings.patience) or writer.client not in self._foundries:
            self._hub.cut(writer.client, "it did not write the next stamp")
        if seen := writer.world_stamp == stamp and await self._until(
            lambda: witness.world_stamp == stamp, settings.heartbeat
        ):
            await self._hub.write(lambda db: stamps.confirm(db, record, stamp))
        return seen

    def _bridges(self, record: str) -> list[_Foundry]:
        world = self._hub.worlds.get(record)
        return [self._foundries[client] for client in (world.clients if world else ()) if client in self._foundries]

    def _wake(self) -> None:
        self._news.set()
        self._news = asyncio.Event()

    async def _until(self, condition: Callable[[], bool], seconds: float | None = None) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._news.wait()
        return condition()
