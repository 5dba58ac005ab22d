"""Serving a paired connection, one frame at a time."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ..app import commands, presses, queries, reports
from ..app.replies import refused
from ..app.trip import News, Sender, Trip
from ..language import best_language
from ..store import calls
from ..store.facts import Foundry
from ..store.pairing import is_paired, revoked
from ..store.replies import Reply
from ..store.restoring import note_shut_out
from ..store.worlds import choose, let_phones_in, note_language
from ..store.writer import Job, T
from ..table.create.links import read_link
from ..table.model.commands import Signed
from ..table.model.presses import OpenForm
from ..table.refusals import Refusal
from ..table.reports.dice_chart import chart
from ..table.sheets.mapping import mapping_from, mapping_lines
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
        elif isinstance(message, OpenForm):
            await self._show_form(message)
        elif isinstance(message, Signed):
            await self._carry_out(message, partial(commands.carry_out, sent=message))
        else:
            try:
                self._client.send(await self._reply_to(message))
            except Refusal as refusal:
                self._client.refuse(refusal, message.id)
                if refusal.code == "storage" and isinstance(message, incoming.Report):
                    self._client.hang_up()  # so that it arrives afresh, and reports everything again

    async def _turn_down(self, fault: BadFrame) -> None:
        if (signed := fault.signed) and self._sender.world:
            await self._carry_out(signed, partial(commands.turn_down, signed=signed, refusal=fault.refusal))
        else:
            self._client.refuse(fault.refusal, fault.id)
            await asyncio.sleep(0)  # queued frames must not keep the loop to themselves

    async def _carry_out(self, command: Signed, job: Callable[[Trip], Reply]) -> None:
        if self._hub.closing:
            return  # unanswered, it is sent again to the next daemon
        try:
            reply, news = await self._hub.write(self._on_a_trip(job))
        except Refusal as refusal:
            reply, news = refused(refusal, command.by), News()
        self._send_reply(command, reply)
        for call in news.cards:
            log.info("done", command=type(command).__name__, world=self._sender.world, user=command.by.user, call=call)
        await self._hub.spread(self._sender.world, news)

    async def _show_form(self, asked: OpenForm) -> None:
        try:
            form = await self._change(partial(presses.form_of, asked=asked))
            self._client.send(outgoing.FormShown(id=asked.id, form=form))
        except Refusal as refusal:
            self._send_reply(asked, refused(refusal, asked.by))

    def _send_reply(self, command: Signed, reply: Reply) -> None:
        if reply.code is None:
            self._client.send(
                outgoing.Done(id=command.id, call=reply.call, words=reply.words, thrown=reply.thrown, clock=reply.clock)
            )
            return
        self._client.send(
            outgoing.Refused(id=command.id, code=reply.code, message=reply.message or "", words=reply.words)
        )
        if self._hub.complaints.take():
            # Other messages may quote what was sent, which may be a GM's secret.
            why = reply.message if reply.code == "rulebook" else reply.code
            log.info("refused", world=self._sender.world, user=command.by.user, why=why)

    async def _reply_to(self, request: incoming.AnyRequest) -> outgoing.Reply | bytes:
        hub, service, sender, world = self._hub, self._service, self._sender, self._sender.world
        foundry = sender.foundry or Foundry()
        match request:
            case incoming.Describe(language=language):
                sender.foundry, sender.version = (
                    Foundry(system=request.system, mapping=request.mapping),
                    request.version,
                )
                await self._change(partial(reports.take_foundry, foundry=sender.foundry))
                if language:
                    await hub.write(self._if_paired(lambda db: note_language(db, world, best_language(language))))
                await hub.send_rules(self._client)
                return outgoing.Done(id=request.id)
            case incoming.Compare(revisions=revisions, whispers=whispers):
                newer, changed = await hub.write(self._if_paired(lambda db: calls.compare(db, world, revisions)))
                if changed:
                    self._world.send_again()
                await self._change(partial(reports.take_whispers, whispers=whispers))
                return outgoing.Compared(id=request.id, frozen=newer)
            case incoming.Watch():
                actors, messages, cards = await self._change(reports.what_to_watch)
                return outgoing.Watched(id=request.id, actors=actors, messages=messages, cards=cards)
            case incoming.Presence(in_chat=in_chat):
                await self._change(partial(reports.take_presence, in_chat=in_chat))
                return outgoing.Done(id=request.id)
            case incoming.SyncSheet(facts=facts):
                await self._change(partial(reports.take_facts, said=facts))
                return outgoing.Done(id=request.id)
            case incoming.Rolled(facts=facts):
                await self._change(partial(reports.take_a_systems_roll, said=facts))
                return outgoing.Done(id=request.id)
            case incoming.SyncRoster(roster=roster):
                await self._change(partial(reports.take_roster, roster=roster))
                was_synced, self._client.syncs = self._world.is_synced, True
                if not was_synced:
                    self._world.refresh_seats()
                return outgoing.Done(id=request.id)
            case incoming.Fetch():
                # In its turn among the writes, so that it cannot overtake a newer card.
                return await self._read(partial(lookups.fetch, world=world, request=request))
            case incoming.History():
                return await self._read(partial(lookups.search, world=world, request=request))
            case incoming.Repost(call=call, restore=restore):
                await self._change(
                    lambda trip: trip.deliver(trip.draw(calls.post_again(trip.db, world, call, restore=restore)))
                )
                return outgoing.Done(id=request.id, call=call)
            case incoming.Draft():
                return await self._change(partial(lookups.drafted, draft=request))
            case incoming.ReadLink(text=text):
                return outgoing.Prepared(id=request.id, terms=read_link(text))
            case incoming.LastCall():
                return await self._read(partial(lookups.last_call, world=world, request=request))
            case incoming.Survey(numbers=numbers):
                sheet = await self._read(lambda _: service.sheet(foundry))
                lines = mapping_lines(numbers, foundry.mapping, sheet.preset)
                return outgoing.Surveyed(
                    id=request.id, lines=lines, uses=USES, preset=sheet.title if sheet.preset else None
                )
            case incoming.Map():
                return outgoing.Mapped(id=request.id, mapping=mapping_from(request.lines, foundry.mapping))
            case incoming.Spot():
                return await self._read(lambda db: lookups.spotted(hub.trip(db, sender), request))
            case incoming.Choose(rulebook=name, real_dice=real_dice):
                await hub.write(
                    self._if_paired(lambda db: choose(db, world, name and service.files.book(name).name, real_dice))
                )
                await hub.follow_the_rules(world)
                return outgoing.Done(id=request.id)
            case incoming.Seats():
                return outgoing.SeatsShown(id=request.id, page=await self._seats(request))
            case incoming.Recap():
                return await hub.read_aside(self._if_paired(lambda db: lookups.recapped(hub.trip(db, sender), request)))
            case incoming.Stats(public=public):
                luck = await hub.read_aside(self._if_paired(lambda db: queries.luck(db, world, public=public)))
                return outgoing.Counted(id=request.id, public=public, luck=luck, charts=[*map(chart, luck)])

    async def _acknowledge(self, posted: incoming.Posted) -> None:
        """If this is lost, the card is delivered again, and the scribe finds it already there."""
        if not self._world.counts_as_posted(self._client, posted):
            return
        world, call, revision, marks = self._sender.world, posted.call, posted.revision, posted.marks
        if marks is None:
            self._hub.writer.write_soon(
                lambda db: calls.acknowledge(db, world, call, revision, post_failed=posted.post_failed)
            )
            return
        with suppress(Refusal):
            await self._change(
                partial(reports.take_marks, call=call, revision=revision, marks=marks, post_failed=posted.post_failed)
            )

    async def _seats(self, request: incoming.Seats) -> SeatsPage:
        settings, world, code = self._hub.settings, self._sender.world, request.code

        def change(db: sqlite3.Connection) -> str | None:
            if request.revoke:
                note_shut_out(settings.data_dir, desk_page.revoke(db, self._client.browser, request.revoke))
            if request.let_in is not None:
                let_phones_in(db, world, on=request.let_in)
            return request.invite and desk_page.invite(db, world, request.invite, self._client.browser)

        if request.revoke or request.invite or request.let_in is not None:
            code = await self._hub.write(self._if_paired(change)) or code
            await self._hub.review_seats()
        listening = settings.but(port=self._client.connection.local_address[1])
        online = {phone.seat.id for phone in self._hub.phones}
        job = partial(
            desk_page.page,
            world=world,
            browser=self._client.browser,
            settings=listening,
            request=request.but(code=code),
            online=online,
            door=desk_page.door(self._hub.home, world),
        )
        return await self._hub.read_aside(self._if_paired(job))

    async def _change(self, job: Callable[[Trip], T]) -> T:
        found, news = await self._hub.write(self._on_a_trip(job))
        await self._hub.spread(self._sender.world, news)
        return found

    def _on_a_trip(self, job: Callable[[Trip], T]) -> Job[tuple[T, News]]:
        def travel(db: sqlite3.Connection) -> tuple[T, News]:
            return job(trip := self._hub.trip(db, self._sender)), trip.news

        return self._if_paired(travel)

    async def _read(self, job: Job[T]) -> T:
        return await self._hub.read(self._if_paired(job))

    def _if_paired(self, job: Job[T]) -> Job[T]:
        def guarded(db: sqlite3.Connection) -> T:
            if not is_paired(db, self._client.browser, self._sender.world):
                raise revoked()
            return job(db)

        return guarded
