"""The connections of one world. The Foundry that has been here longest is the scribe, and posts the cards."""

import asyncio
import time
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pydantic import BaseModel
from websockets.exceptions import ConnectionClosed

from ..app import cards
from ..app.cards import DrawnCard
from ..app.identity import Credentials
from ..app.trip import News
from ..store import calls, facts, lists
from ..store.writer import Writer
from ..table.words import phrase
from .client import Client
from .logs import log
from .wire.incoming import Posted
from .wire.outgoing import Notice

if TYPE_CHECKING:
    from .seats.phones import Phone, WorldPhones

CALLS_A_PAGE = 50
BYTES_A_PAGE = 512 * 1024


class WorldClients:
    def __init__(self, world: str, writer: Writer) -> None:
        self.id = world
        self.clients: list[Client] = []
        self.seats: WorldPhones | None = None
        """None until the first phone comes."""
        self.older_until = 0.0
        """What was last touched by then has waited since before this evening."""
        self._writer = writer
        self._to_post = Credentials.SCRIPT
        self._awaited: dict[str, int] = {}
        self._progress = 0.0
        self._behind: dict[Client, set[int]] = {}
        """The calls that each has yet to be sent, by `seq`."""
        self._catching_up: dict[Client, asyncio.Task[None]] = {}

    @property
    def scribe(self) -> Client | None:
        return next((client for client in self.clients if client.credentials >= self._to_post), None)

    @property
    def phones(self) -> "list[Phone]":
        return self.seats.phones if self.seats else []

    @property
    def is_synced(self) -> bool:
        """Whether the seats' sheets are Foundry's own, since a bridge would report any change."""
        return any(client.syncs for client in self.clients)

    def require(self, to_post: Credentials) -> None:
        """Where a world has a Foundry, a script must not swallow its cards."""
        scribe, self._to_post = self.scribe, to_post
        if scribe is not self.scribe:
            self._change_scribe()

    def _change_scribe(self) -> None:
        self._awaited.clear()
        if self.scribe:
            self._start_catching_up(self.scribe)

    def join(self, client: Client) -> None:
        self.clients.append(client)
        self._start_catching_up(client)

    def leave(self, client: Client) -> None:
        if client not in self.clients:
            return
        was_scribe = client is self.scribe
        self.clients.remove(client)
        self._catching_up.pop(client).cancel()
        del self._behind[client]
        if was_scribe:
            self._change_scribe()
        if client.syncs and not self.is_synced:
            self._writer.write_soon(partial(facts.note_synced, world=self.id, now=time.time()))
            self.refresh_seats()

    def announce(self, message: BaseModel) -> None:
        for client in self.clients:
            client.send(message)

    def spread(self, news: News) -> None:
        """Call it straight after the commit, with nothing awaited between, so that everyone sees changes in order."""
        if len(news.cards) > CALLS_A_PAGE:
            self.send_again([card.stored.seq for card in news.cards.values()])
        else:
            for card in news.cards.values():
                for client in self.clients:
                    self._send_card(client, card)
        if self.seats and (news.calls or news.actors or news.desk or news.for_every_seat):
            self.seats.tell(news)

    def refresh_seats(self) -> None:
        self.spread(News(for_every_seat=True))

    def counts_as_posted(self, client: Client, posted: Posted) -> bool:
        """Whether an acknowledgement counts, since it comes from one who may post."""
        if client.credentials < self._to_post:
            return False
        if client is self.scribe and posted.call in self._awaited:
            self._progress = time.monotonic()
        if self._awaited.get(posted.call) == posted.revision:
            del self._awaited[posted.call]
        if posted.post_failed:
            log.warning("Foundry would not take a card", world=self.id, call=posted.call)
        return True

    def send_again(self, also: Sequence[int] = ()) -> None:
        """Calls have changed in the store, so every connection is brought up to date as if it had just come.

        They go page by page, so this also serves for a change to many, which are `also`.
        """
        self._awaited.clear()
        self.refresh_seats()
        for client in self.clients:
            self._start_catching_up(client, also)

    def cut_the_stuck(self, patience: float) -> None:
        if self.scribe and self._awaited and time.monotonic() - self._progress > patience:
            self.scribe.cut("the scribe has stopped acknowledging cards")
        for client in self.clients:
            client.cut_if_stuck(patience)
        for phone in self.phones:
            phone.client.cut_if_stuck(patience)

    def _send_card(self, client: Client, card: DrawnCard) -> None:
        post = card.unposted and client is self.scribe
        if post:
            if not self._awaited:
                self._progress = time.monotonic()
            self._awaited[card.call] = card.revision
        elif client is self.scribe:
            self._awaited.pop(card.call, None)
        client.send(card.frame(post=post))

    def _start_catching_up(self, client: Client, also: Sequence[int] = ()) -> None:
        if earlier := self._catching_up.get(client):
            earlier.cancel()
        self._behind.setdefault(client, set()).update(also)
        self._catching_up[client] = asyncio.create_task(self._catch_up(client, self._behind[client]))

    async def _set_aside(self, seq: int) -> None:
        call = await self._writer.write(partial(calls.set_aside, world=self.id, seq=seq))
        message = f"the call {call} cannot be read, or is too large to send, and has been set aside"
        log.error(message, world=self.id)
        self.announce(Notice(message=message, words=phrase("Notice.SetAside", call=call)))

    async def _catch_up(self, client: Client, behind: set[int]) -> None:
        """Each page is sent as soon as it is read, so it cannot overtake a newer card, or pile up in memory."""
        try:
            waiting = sorted({*behind, *await self._writer.read(lambda db: lists.pending(db, self.id, time.time()))})
            while waiting:
                page, taken, bad = await self._writer.read(
                    partial(cards.page, world=self.id, seqs=waiting[:CALLS_A_PAGE], most_bytes=BYTES_A_PAGE)
                )
                for card in page:
                    self._send_card(client, card)
                    # The scribe could not post it, and tries again for each newcomer.
                    if card.unposted and self.scribe and card.call not in self._awaited:
                        self._send_card(self.scribe, card)
                for seq in bad:
                    await self._set_aside(seq)
                behind.difference_update(waiting[:taken])
                del waiting[:taken], page
                if waiting:
                    await client.caught_up()
        except ConnectionClosed:
            pass
        except Exception:
            log.exception("stored cards could not be read", world=self.id)
            client.cut("it could not be brought up to date")
