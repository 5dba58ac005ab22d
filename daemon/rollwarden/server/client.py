"""Sending to one client without ever waiting for it."""

import asyncio
import time
from contextlib import suppress

from pydantic import BaseModel
from websockets.asyncio.server import ServerConnection, broadcast

from ..app.identity import Credentials
from ..app.trip import Sender
from ..table.refusals import Refusal
from .alerts import kept_out
from .logs import log
from .settings import LARGEST_BACKLOG
from .wire.outgoing import Refused

TIME_TO_CLOSE = 1


class Client:
    def __init__(self, connection: ServerConnection) -> None:
        self.connection = connection
        self.browser = 0
        """The id of its pairing, once it has said hello."""
        self.sender = Sender("")
        """Its `world` is blank until it has got in."""
        self.credentials = Credentials.SCRIPT
        self.syncs = False
        """This bridge keeps the seats' sheets up to date."""
        self.dismissed = False
        """Nothing more that it has sent is heard."""
        self._backlog = 0
        self._moved = time.monotonic()
        self._closing: asyncio.Task[None] | None = None

    @property
    def origin(self) -> str | None:
        request = self.connection.request
        return ", ".join(request.headers.get_all("Origin")) or None if request else None

    def send(self, message: BaseModel | bytes) -> None:
        # Unlike `send`, `broadcast` writes at once, so frames leave in the order of their commits.
        broadcast([self.connection], message if isinstance(message, bytes) else message.model_dump_json(), text=True)
        if self.connection.transport.get_write_buffer_size() > LARGEST_BACKLOG:
            self.cut("it is not reading")

    def refuse(self, refusal: Refusal, id_: str | None = None) -> None:
        words, alert = refusal.words(gm=True), kept_out(refusal)
        self.send(Refused(id=id_, code=refusal.code, message=str(refusal), words=words, alert=alert))

    def dismiss(self, refusal: Refusal) -> None:
        self.refuse(refusal)
        self.hang_up()

    def hang_up(self) -> None:
        self.dismissed = True
        self._closing = self._closing or asyncio.create_task(self.close(1008))

    async def close(self, code: int) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(TIME_TO_CLOSE):
                await self.connection.close(code)
        self.connection.transport.abort()

    def cut(self, why: str) -> None:
        """A polite close would wait behind whatever the client has not read."""
        if not self.connection.transport.is_closing():
            log.warning("connection cut", why=why)
        self.dismissed = True
        self.connection.transport.abort()

    def cut_if_stuck(self, patience: float) -> None:
        """The keepalive cannot notice this: its ping waits behind the full buffer too."""
        backlog, now = self.connection.transport.get_write_buffer_size(), time.monotonic()
        if backlog == 0 or backlog < self._backlog:
            self._moved = now
        self._backlog = backlog
        if now - self._moved > patience:
            self.cut("it is not reading")

    async def caught_up(self) -> None:
        """Wait until the client has received all that was sent."""
        await (await self.connection.ping())
