"""Serving a paired connection, one frame at a time."""

import asyncio
import sqlite3
import time

from ..store import calls, record
from ..store.ledger import Settled
from ..store.pairing import require_paired
from ..store.worlds import choose_rulebook
from ..store.writer import Job, T
from ..table.commands import Signed
from ..table.refusals import Refusal
from .frames import BadFrame, read
from .house import House
from .link import Link
from .logs import log
from .room import Room, as_card
from .wire import (
    AnyRequest,
    Choose,
    Counted,
    Done,
    Fetch,
    Found,
    Hello,
    History,
    Pair,
    Posted,
    Preview,
    Previewed,
    Recap,
    Recapped,
    Reply,
    Repost,
    Stats,
)


class Session:
    def __init__(self, house: House, room: Room, link: Link) -> None:
        self._house, self._room, self._link = house, room, link
        self._world, self._browser = room.world, room.browsers[link]

    async def serve(self) -> None:
        while True:
            frame = await self._link.connection.recv(decode=False)
            if self._link not in self._room.browsers:
                return
            await self._hear(frame)

    async def _hear(self, frame: bytes) -> None:
        try:
            message = read(frame)
        except BadFrame as fault:
            await self._turn_down(fault)
            return
        if isinstance(message, Posted):
            self._room.acknowledge(self._link, message)
        elif isinstance(message, Pair | Hello):
            self._link.refuse(Refusal("not_now", "this connection has already said hello"))
        elif isinstance(message, Signed):
            ledger, command = self._house.ledger, message
            await self._settle(command, lambda db: ledger.carry_out(db, self._world, command, time.time()))
        else:
            try:
                self._link.send(await self._answer(message))
            except Refusal as refusal:
                self._link.refuse(refusal, message.id)

    async def _turn_down(self, fault: BadFrame) -> None:
        if signed := fault.signed:
            await self._settle(signed, lambda db: self._house.ledger.turn_down(db, self._world, signed, fault))
        else:
            self._link.refuse(fault, fault.id)
            await asyncio.sleep(0)  # queued frames must not keep the loop to themselves

    async def _settle(self, command: Signed, job: Job[Settled]) -> None:
        """Nothing is awaited between the commit and the card, so every connection sees changes in order."""
        if self._house.closing:
            return  # unanswered, it is sent again to the next daemon
        try:
            reply, card = await self._write(job)
        except Refusal as refusal:
            reply, card = refusal, None
        if isinstance(reply, Refusal):
            self._link.refuse(reply, command.id)
            if self._house.complaints.take():
                # Other messages may quote what was sent, which may be a GM's secret.
                why = str(reply) if reply.code == "rulebook" else reply.code
                log.info("refused", world=self._world, user=command.by.user, why=why)
            return
        self._link.send(Done(id=command.id, call=reply))
        if card:
            self._room.deliver(card)
            log.info("done", command=type(command).__name__, world=self._world, user=command.by.user, call=reply)

    async def _answer(self, request: AnyRequest) -> Reply:
        house, world = self._house, self._world
        match request:
            case Fetch(calls=ids):
                found = await self._write(
                    lambda db: [calls.draw(db, kept) for call in ids if (kept := calls.find(db, world, call))]
                )
                return Found(id=request.id, cards=[as_card(drawn) for drawn in found])
            case History(actor=actor, before=before, after_call=after_call):
                page, more = await self._write(
                    lambda db: record.history(db, world, actor=actor, before=before, after_call=after_call)
                )
                return Found(id=request.id, cards=[as_card(drawn) for drawn in page], more=more)
            case Repost(call=call, restore=restore):
                self._room.deliver(await self._write(lambda db: calls.repost(db, world, call, restore=restore)))
                return Done(id=request.id, call=call)
            case Preview(open=draft):
                view = await self._write(lambda db: house.ledger.preview(db, world, draft, time.time()))
                return Previewed(id=request.id, gm=view)
            case Choose(rulebook=name):
                await self._write(lambda db: choose_rulebook(db, world, house.shelf.book(name).name))
                await house.announce_rules(self._room)
                return Done(id=request.id)
            case Recap():
                lines = await house.read_aside(self._if_paired(lambda db: record.last_evening(db, world)))
                return Recapped(id=request.id, lines=lines)
            case Stats(public=public):
                luck = await house.read_aside(self._if_paired(lambda db: record.luck(db, world, public=public)))
                return Counted(id=request.id, luck=luck)

    async def _write(self, job: Job[T]) -> T:
        return await self._house.write(self._if_paired(job))

    def _if_paired(self, job: Job[T]) -> Job[T]:
        def guarded(db: sqlite3.Connection) -> T:
            require_paired(db, self._browser)
            return job(db)

        return guarded
