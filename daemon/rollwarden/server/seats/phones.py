"""The phones that are connected to one world, and keeping what each shows up to date."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from ... import __version__
from ...app.cards import DrawnCard
from ...app.seating import Screen, Seating, as_drawn
from ...app.service import Service
from ...store import seats
from ...store.seats import Seat
from ...store.writer import Writer
from ...table.refusals import Refusal
from ...table.seats.calls import seat_call
from ...table.seats.viewer import Viewer
from ..client import Client
from ..logs import log
from ..wire.seat import Answered, Beat, CallShown, ScreenShown


@dataclass(eq=False)
class Phone:
    client: Client
    seat: Seat
    viewer: Viewer | None = None
    """None while it may be out of date. The phone is then sent nothing until its next screen."""
    shown: dict[str, int] = field(default_factory=dict)
    """A hash of each call as it was sent. A change that this user cannot see must not even stir the socket."""
    stale: bool = True

    def beat(self) -> None:
        self.client.send(Beat(now=time.time()))

    def revoke(self) -> None:
        self.viewer = None
        turn_away(self.client, seats.revoked())


class WorldPhones:
    def __init__(self, world: str, writer: Writer, service: Service, is_bridged: Callable[[], bool]) -> None:
        self.phones: list[Phone] = []
        self._world, self._writer, self._service, self._is_bridged = world, writer, service, is_bridged
        self._refreshing: asyncio.Task[None] | None = None

    def seating(self, db: sqlite3.Connection) -> Seating:
        return Seating(db, self._service, self._world, time.time(), self._is_bridged())

    def join(self, phone: Phone) -> None:
        self.phones.append(phone)
        self._refresh_the_stale()

    def deliver(self, card: DrawnCard) -> None:
        for phone in self.phones:
            if phone.viewer:
                self._show(phone, CallShown(call=card.call, shown=seat_call(phone.viewer, as_drawn(card))))

    def refresh(self) -> None:
        """Call it straight after a commit that may change who sees what, with nothing awaited between."""
        for phone in self.phones:
            phone.viewer, phone.stale = None, True
        self._refresh_the_stale()

    async def refreshed(self) -> None:
        """Wait until every phone has been sent its screen."""
        if self._refreshing:
            await asyncio.shield(self._refreshing)

    def _show(self, phone: Phone, frame: CallShown) -> None:
        text = frame.model_dump_json()
        if phone.shown.get(frame.call) != (digest := hash(text) if frame.shown else None):
            phone.client.send(text.encode())
        phone.shown.pop(frame.call, None)
        if digest is not None:
            phone.shown[frame.call] = digest

    def _refresh_the_stale(self) -> None:
        if self.phones and (self._refreshing is None or self._refreshing.done()):
            self._refreshing = asyncio.create_task(self._send_screens())

    async def _send_screens(self) -> None:
        """One job at a time, so that a burst of changes, or of phones, costs the other worlds little."""
        while stale := [phone for phone in self.phones if phone.stale]:
            for phone in stale:
                phone.stale = False
            try:
                screens = await self._writer.read(partial(self._screens, of=[phone.seat for phone in stale]))
            except Exception:
                log.exception("the seats could not be drawn", world=self._world)
                for phone in stale:
                    phone.client.cut("it could not be brought up to date")
                continue
            for phone, found in zip(stale, screens, strict=True):
                if found is None:
                    phone.revoke()
                elif not phone.stale:
                    phone.viewer, screen = found
                    sent = (CallShown(call=call["call"], shown=call) for call in screen.calls)
                    phone.shown = {frame.call: hash(frame.model_dump_json()) for frame in sent}
                    phone.client.send(ScreenShown(version=__version__, now=time.time(), screen=screen))

    def _screens(self, db: sqlite3.Connection, of: list[Seat]) -> list[tuple[Viewer | None, Screen] | None]:
        seating = self.seating(db)
        return [seating.screen(seat.user) if seats.is_open(db, seat) else None for seat in of]


def turn_away(client: Client, refusal: Refusal) -> None:
    client.send(Answered(id=None, code=refusal.code, words=refusal.words(gm=False)))
    client.hang_up()
