"""The phones that are connected to one world, and keeping what each shows up to date."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from pydantic_core import to_json

from ... import __version__
from ...app.screens import Parts, Screen, SeatTrip
from ...app.trip import News, Sender, Service
from ...store import seats
from ...store.seats import Seat
from ...store.writer import Writer
from ...table.refusals import Refusal
from ..client import Client
from ..logs import log
from ..wire.seat import Beat, Replied


@dataclass(eq=False)
class Phone:
    client: Client
    seat: Seat
    screen: Screen
    by_home_network: bool
    unheard: News | None = field(default_factory=lambda: News(for_every_seat=True))
    """What has happened since its screen was last drawn."""

    def beat(self) -> None:
        self.client.send(Beat(now=time.time()))

    def revoke(self) -> None:
        turn_away(self.client, seats.revoked())


class WorldPhones:
    def __init__(self, world: str, writer: Writer, service: Service, is_bridged: Callable[[], bool]) -> None:
        self.phones: list[Phone] = []
        self._world, self._writer, self._service, self._is_bridged = world, writer, service, is_bridged
        self._refreshing: asyncio.Task[None] | None = None

    def trip(self, db: sqlite3.Connection) -> SeatTrip:
        return SeatTrip(db, self._service, Sender(self._world), time.time()).seated(bridged=self._is_bridged())

    def tell(self, news: News, phones: list[Phone] | None = None) -> None:
        """By default, every phone."""
        for phone in self.phones if phones is None else phones:
            phone.unheard = (phone.unheard or News()).with_more(news)
        if self.phones and (self._refreshing is None or self._refreshing.done()):
            self._refreshing = asyncio.create_task(self._send_screens())

    async def refreshed(self) -> None:
        """Wait until every phone has been sent its screen."""
        if self._refreshing:
            await asyncio.shield(self._refreshing)

    async def _send_screens(self) -> None:
        """One job at a time, so that a burst of changes, or of phones, costs the other worlds little."""
        while stale := [(phone, phone.unheard) for phone in self.phones if phone.unheard]:
            for phone, _ in stale:
                phone.unheard = None
            try:
                screens = await self._writer.read(partial(self._screens, stale=stale))
            except Exception:
                log.exception("the seats could not be drawn", world=self._world)
                for phone, _ in stale:
                    phone.client.cut("it could not be brought up to date")
                continue
            for (phone, _), parts in zip(stale, screens, strict=True):
                if parts is None:
                    phone.revoke()
                elif parts and not phone.client.dismissed:
                    frame = {"type": "screen", "version": __version__, "now": time.time(), "parts": parts}
                    phone.client.send(to_json(frame))

    def _screens(self, db: sqlite3.Connection, stale: list[tuple[Phone, News]]) -> list[Parts | None]:
        trip = self.trip(db)
        return [phone.screen.update(trip, news) if seats.is_open(db, phone.seat) else None for phone, news in stale]


def turn_away(client: Client, refusal: Refusal) -> None:
    client.send(Replied(id=None, code=refusal.code, words=refusal.words(gm=False)))
    client.hang_up()
