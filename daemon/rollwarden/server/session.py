"""Serving a paired connection, one frame at a time."""

import asyncio
import sqlite3
import time
from contextlib import suppress
from functools import partial

from ..app import cards, queries
from ..app.replies import refused
from ..app.service import Handled, Sender
from ..language import best_language
from ..store import calls, rosters, seats
from ..store.pairing import is_paired, revoked
from ..store.restoring import note_shut_out
from ..store.worlds import choose, note_language
from ..store.writer import Job, T
from ..table.create.links import read_link
from ..table.model.commands import By, Signed
from ..table.refusals import Refusal
from ..table.reports.dice_chart import chart
from ..table.sheets.mapping import mapping_from, mapping_lines
from ..table.views.call_form import CallForm, call_form
from ..table.views.handout import USES
from . import lookups
from .arrivals import Arrivals
from .client import Client
from .delivery import WorldClients
from .frames import BadFrame, read
from .hub import Hub
from .logs import log
from .seats import desk_page
from .seats.desk_page import SeatsPage
from .wire import incoming, outgoing


class Session:
    def __init__(self, hub: Hub, arrivals: Arrivals, client: Client) -> None:
        self._hub, self._arrivals, self._client, self._service = hub, arrivals, client, hub.service

    @property
    def _sender(self) -> Sender:
        return self._client.sender

    @property
    def _world(self) -> WorldClients:
        return self._hub.worlds[self._sender.world]

    async def serve(self) -> None:
        while True:
            frame = await self._client.connection.recv(decode=False)
            if self._client.dismissed:
                return
            await self._hear(frame)

    async def _hear(self, frame: bytes) -> None:
        try:
            message = read(frame)
            if isinstance(message, incoming.Pair | incoming.Hello):
                raise BadFrame(Refusal("not_now", "this connection has already said hello"), frame)
        except BadFrame as fault:
            await self._turn_down(fault)
            return
        if isinstance(message, incoming.Stamped | incoming.Claim):
            self._arrivals.hear(self._client, message)
        elif not self._sender.world:
            self._client.refuse(Refusal("not_now", "wait for the welcome"), getattr(message, "id", None))
        elif isinstance(message, incoming.Posted):
            await self._acknowledge(message)
        elif isinstance(message, Signed):
            command = message
            await self._carry_out(command, lambda db: self._service.carry_out(db, self._sender, command, time.time()))
        else:
            try:
                self._client.send(await self._reply_to(message))
            except Refusal as refusal:
                self._client.refuse(refusal, message.id)
                if refusal.code == "storage" and isinstance(message, incoming.Report):
                    self._client.hang_up()  # so that it arrives afresh, and reports everything again

    async def _turn_down(self, fault: BadFrame) -> None:
        if (signed := fault.signed) and self._sender.world:
            world = self._sender.world
            await self._carry_out(signed, lambda db: self._service.turn_down(db, world, signed, fault.refusal))
        else:
            self._client.refuse(fault.refusal, fault.id)
            await asyncio.sleep(0)  # queued frames must not keep the loop to themselves

    async def _carry_out(self, command: Signed, job: Job[Handled]) -> None:
        """Nothing is awaited between the commit and the card, so every connection sees changes in order."""
        if self._hub.closing:
            return  # unanswered, it is sent again to the next daemon
        try:
            reply, drawn, memory_changed = await self._hub.write(self._if_paired(job))
        except Refusal as refusal:
            reply, drawn, memory_changed = Handled(refused(refusal, gm=command.by.gm))
        world, user = self._sender.world, command.by.user
        if reply.code:
            self._client.send(
                outgoing.Refused(id=command.id, code=reply.code, message=reply.message or "", words=reply.words)
            )
            if self._hub.complaints.take():
                # Other messages may quote what was sent, which may be a GM's secret.
                log.info(
                    "refused", world=world, user=user, why=reply.message if reply.code == "rulebook" else reply.code
                )
            return
        self._client.send(outgoing.Done(id=command.id, call=reply.call, words=reply.words, thrown=reply.thrown))
        for card in drawn:
            self._world.deliver(card)
            log.info("done", command=type(command).__name__, world=world, user=user, call=card.call)
        if memory_changed:
            await self._hub.send_rules_to_all(world)

    async def _reply_to(self, request: incoming.AnyRequest) -> outgoing.Reply | bytes:
        hub, service, sender, world = self._hub, self._service, self._sender, self._sender.world
        match request:
            case incoming.Describe(language=language):
                sender.system, sender.mapping, sender.version = request.system, request.mapping, request.version
                sender.conditions = sender.conditions if request.conditions is None else frozenset(request.conditions)
                if language:
                    await hub.write(self._if_paired(lambda db: note_language(db, world, best_language(language))))
                await hub.send_rules(self._client)
                return outgoing.Done(id=request.id)
            case incoming.Compare(revisions=revisions):
                newer, changed = await hub.write(self._if_paired(lambda db: calls.compare(db, world, revisions)))
                if changed:
                    self._world.send_again()
                on_seats = await self._read(lambda db: calls.posted_for_seats(db, world, time.time()))
                return outgoing.Compared(id=request.id, frozen=newer, on_seats=on_seats)
            case incoming.Presence(in_chat=in_chat):
                if await hub.write(self._if_paired(lambda db: calls.note_presence(db, world, in_chat))):
                    self._world.refresh_seats()
                return outgoing.Done(id=request.id)
            case incoming.Fetch():
                # In its turn among the writes, so that it cannot overtake a newer card.
                return await self._read(partial(lookups.fetch, world=world, request=request))
            case incoming.History():
                return await self._read(partial(lookups.search, world=world, request=request))
            case incoming.Cast():
                return await hub.read_aside(self._if_paired(partial(lookups.cast, world=world, request=request)))
            case incoming.Repost(call=call, restore=restore):
                job = self._if_paired(lambda db: cards.draw(db, calls.post_again(db, world, call, restore=restore)))
                self._world.deliver(await hub.write(job))
                return outgoing.Done(id=request.id, call=call)
            case incoming.Preview(open=command):
                view = await self._read(lambda db: queries.preview(db, service, sender, command, time.time()))
                return outgoing.Previewed(id=request.id, gm=view)
            case incoming.Draft():
                draft = request
                return outgoing.Drafted(id=request.id, form=await self._read(lambda db: self._call_form(db, draft)))
            case incoming.ReadLink(text=text):
                return outgoing.Prepared(id=request.id, terms=read_link(text))
            case incoming.LastCall():
                return await self._read(partial(lookups.last_call, world=world, request=request))
            case incoming.Survey(numbers=numbers):
                sheet = await self._read(lambda _: service.sheet(sender))
                lines = mapping_lines(numbers, sender.mapping, sheet.preset)
                return outgoing.Surveyed(
                    id=request.id, lines=lines, uses=USES, preset=sheet.title if sheet.preset else None
                )
            case incoming.Map():
                return outgoing.Mapped(id=request.id, mapping=mapping_from(request.lines, sender.mapping))
            case incoming.Spot():
                return await self._read(partial(lookups.near_misses, service=service, sender=sender, request=request))
            case incoming.Choose(rulebook=name, real_dice=real_dice):
                await hub.write(
                    self._if_paired(lambda db: choose(db, world, name and service.files.book(name).name, real_dice))
                )
                await self._hub.send_rules_to_all(world)
                return outgoing.Done(id=request.id)
            case incoming.SyncSheet() | incoming.SyncRoster():
                await self._sync(request)
                return outgoing.Done(id=request.id)
            case incoming.Seats():
                return outgoing.SeatsShown(id=request.id, page=await self._seats(request))
            case incoming.Recap():
                return await hub.read_aside(self._if_paired(partial(lookups.recapped, world=world, request=request)))
            case incoming.Stats(public=public):
                luck = await hub.read_aside(self._if_paired(lambda db: queries.luck(db, world, public=public)))
                return outgoing.Counted(id=request.id, public=public, luck=luck, charts=[*map(chart, luck)])

    async def _acknowledge(self, posted: incoming.Posted) -> None:
        """If this is lost, the card is delivered again, and the scribe finds it already there."""
        if not self._world.heed(self._client, posted):
            return
        world, call, revision, marks = self._sender.world, posted.call, posted.revision, posted.marks
        if marks is None:
            self._hub.writer.write_soon(lambda db: calls.acknowledge(db, world, call, revision, parked=posted.parked))
            return
        with suppress(Refusal):
            if card := await self._hub.write(
                lambda db: cards.take_marks(db, world, call, revision, marks, time.time(), parked=posted.parked)
            ):
                self._world.deliver(card)

    async def _sync(self, request: incoming.SyncSheet | incoming.SyncRoster) -> None:
        sender, world = self._sender, self._world

        def keep(db: sqlite3.Connection) -> bool:
            if isinstance(request, incoming.SyncSheet):
                # While a file is broken, a bridge is not told all that it should read. The last whole sheet stays.
                self._service.book(db, sender)
                self._service.sheet(sender)
                return rosters.keep_sheets(db, world.id, request.facts, time.time())
            foundry = rosters.Foundry(system=sender.system, mapping=sender.mapping, roster=request.roster)
            return rosters.keep(db, world.id, foundry, time.time())

        changed, was_synced = await self._hub.write(self._if_paired(keep)), world.is_synced
        if isinstance(request, incoming.SyncRoster):
            self._client.syncs, sender.conditions = True, frozenset(request.roster.conditions)
        if changed or world.is_synced != was_synced:
            world.refresh_seats()

    async def _seats(self, request: incoming.Seats) -> SeatsPage:
        settings, world, code = self._hub.settings, self._sender.world, request.code

        def change(db: sqlite3.Connection) -> str | None:
            if request.revoke:
                note_shut_out(settings.data_dir, seats.revoke(db, world, request.revoke))
            return request.invite and desk_page.invite(db, world, request.invite, self._client.browser)

        if request.revoke or request.invite:
            code = await self._hub.write(self._if_paired(change)) or code
            await self._hub.review_seats()
        listening = settings.but(port=self._client.connection.local_address[1])
        online = {phone.seat.id for phone in self._world.phones}
        job = partial(desk_page.page, world=world, settings=listening, request=request.but(code=code), online=online)
        return await self._hub.read_aside(self._if_paired(job))

    def _call_form(self, db: sqlite3.Connection, draft: incoming.Draft) -> CallForm:
        signed = Signed(id=draft.id, by=By(user="gm", gm=True), mode=draft.mode, facts=draft.facts)
        context = self._service.context(db, self._sender, signed, self._service.book(db, self._sender), time.time())
        return call_form(draft.who, draft.terms, draft.pick, context, party=draft.party)

    async def _read(self, job: Job[T]) -> T:
        return await self._hub.read(self._if_paired(job))

    def _if_paired(self, job: Job[T]) -> Job[T]:
        def guarded(db: sqlite3.Connection) -> T:
            if not is_paired(db, self._client.browser, self._sender.world):
                raise revoked()
            return job(db)

        return guarded
