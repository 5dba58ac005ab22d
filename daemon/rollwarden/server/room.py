"""The connections of one world. The one that has been here longest is the scribe, and posts the cards."""

import asyncio
import sqlite3
import time
from functools import partial

from pydantic import BaseModel
from websockets.exceptions import ConnectionClosed

from ..store import calls
from ..store.calls import Drawn
from ..store.writer import Writer
from .link import Link
from .logs import log
from .wire import Card, Posted

ROWS_A_PAGE = 50


def as_card(drawn: Drawn, *, post: bool = False) -> Card:
    # The views are type-checked where they are built. Validating them would copy them for every connection.
    return Card.model_construct(
        type="card",
        call=drawn.call,
        revision=drawn.revision,
        post=post,
        create=drawn.create,
        table=drawn.table,
        gm=drawn.gm,
    )


class Room:
    def __init__(self, world: str, writer: Writer) -> None:
        self.world = world
        self.browsers: dict[Link, int] = {}
        self._writer = writer
        self._awaited: dict[str, int] = {}
        self._progress = 0.0
        self._catching_up: dict[Link, asyncio.Task[None]] = {}

    @property
    def scribe(self) -> Link | None:
        return next(iter(self.browsers), None)

    def join(self, link: Link, browser: int) -> None:
        self.browsers[link] = browser
        self._start_catching_up(link)

    def leave(self, link: Link) -> None:
        if link not in self.browsers:
            return
        was_scribe = link is self.scribe
        del self.browsers[link]
        self._catching_up.pop(link).cancel()
        if was_scribe:
            self._awaited.clear()
            if self.scribe:
                self._start_catching_up(self.scribe)

    def announce(self, message: BaseModel) -> None:
        for link in self.browsers:
            link.send(message)

    def deliver(self, drawn: Drawn) -> None:
        for link in self.browsers:
            self._send_card(link, drawn)

    def acknowledge(self, link: Link, posted: Posted) -> None:
        if link is self.scribe and posted.call in self._awaited:
            self._progress = time.monotonic()
        if self._awaited.get(posted.call) == posted.revision:
            del self._awaited[posted.call]
        # If this is lost, the card is delivered again, and the scribe finds it already there.
        self._writer.run_soon(lambda db: calls.acknowledge(db, self.world, posted.call, posted.revision))

    def cut_the_stuck(self, patience: float) -> None:
        if self.scribe and self._awaited and time.monotonic() - self._progress > patience:
            self.scribe.cut("the scribe has stopped acknowledging cards")
        for link in self.browsers:
            link.cut_if_stuck(patience)

    def _send_card(self, link: Link, drawn: Drawn) -> None:
        post = drawn.unposted and link is self.scribe
        if post:
            if not self._awaited:
                self._progress = time.monotonic()
            self._awaited[drawn.call] = drawn.revision
        link.send(as_card(drawn, post=post))

    def _start_catching_up(self, link: Link) -> None:
        if earlier := self._catching_up.get(link):
            earlier.cancel()
        self._catching_up[link] = asyncio.create_task(self._catch_up(link))

    async def _catch_up(self, link: Link) -> None:
        """Each page is sent as soon as it is read, so it cannot overtake a newer card, or pile up in memory."""
        try:
            waiting = await self._writer.run(lambda db: calls.pending(db, self.world, time.time()))
            while waiting:
                page, taken = await self._writer.run(partial(self._page, seqs=waiting[:ROWS_A_PAGE]))
                for drawn in page:
                    self._send_card(link, drawn)
                del waiting[:taken], page
                if waiting:
                    await link.caught_up()
        except ConnectionClosed:
            pass
        except Exception:
            log.exception("stored cards could not be read", world=self.world)
            link.cut("it could not be brought up to date")

    def _page(self, db: sqlite3.Connection, seqs: list[int]) -> tuple[list[Drawn], int]:
        page, rows = [], 0
        for taken, seq in enumerate(seqs, start=1):
            if kept := calls.at(db, self.world, seq):
                page.append(calls.draw(db, kept))
                rows += len(kept.call.rows)
            if rows >= ROWS_A_PAGE:
                return page, taken
        return page, len(seqs)
