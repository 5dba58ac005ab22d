"""What connections may cost before they show a token: from the moment they are accepted, whatever they speak."""

import asyncio
import gc
import socket
import sys
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import Server, ServerConnection
from websockets.protocol import Event

from .logs import log
from .rates import Rate
from .settings import LARGEST_REQUEST, MOST_BYTES_IN_THE_DOORWAY, MOST_IN_THE_DOORWAY

ACCEPTED_AT_ONCE = socket.SOMAXCONN if sys.platform == "win32" else 8
"""In one turn of the loop. Each holds a file for a few turns before it is counted. Windows takes them one by one."""

_FILES_WANTED = 4096
_FILES_KEPT = 96
"""For the database, its backups and the rulebooks, and for connections that are not yet counted."""
_SMALL_READ = 2048
_WEIGHT_OF_A_FRAME = 1024
"""An empty frame is six bytes on the wire, but an object in a queue, and then an answer that may never be read."""


class Doorway:
    """Holds each connection until it shows a token or closes, and drops some to keep all within the limits."""

    def __init__(self) -> None:
        files = _claim_files()
        self._most_open = max(files - _FILES_KEPT, files // 2)
        self._open: set[Caller] = set()
        self._waiting: dict[Caller, int] = {}
        """The weight of all that each has sent, oldest first."""
        self._weight = 0
        self._litter = 0
        """The weight of those that have gone since garbage was last collected."""
        self._warnings = Rate(1 / 60, 1)
        self.buffer = memoryview(bytearray(64 * 1024))
        """One serves for all, since each read is copied out before the next."""

    def __contains__(self, caller: "Caller") -> bool:
        return caller in self._waiting

    def arrive(self, caller: "Caller") -> None:
        """The oldest goes, not the newest, so that idle connections cannot keep a GM out."""
        self._open.add(caller)
        self._waiting[caller] = 0
        if len(self._open) > self._most_open:
            self._drop(next(iter(self._waiting)), "too few open files are allowed; raise `ulimit -n`")
        elif len(self._waiting) > MOST_IN_THE_DOORWAY:
            self._drop(next(iter(self._waiting)), "too many are waiting")

    def weigh(self, caller: "Caller", weight: int) -> None:
        """The heaviest goes, so that those who send a lot cannot push out those who send a little."""
        if caller not in self:
            return
        self._waiting[caller] += weight
        self._weight += weight
        if caller.request is None and self._waiting[caller] > LARGEST_REQUEST:
            self._drop(caller, f"a request may hold at most {LARGEST_REQUEST // 1024} KiB")
        while self._weight > MOST_BYTES_IN_THE_DOORWAY:
            self._drop(max(self._waiting, key=self._waiting.__getitem__), "they have sent too much")

    def let_through(self, caller: "Caller") -> None:
        self._weight -= self._waiting.pop(caller, 0)

    def forget(self, caller: "Caller") -> None:
        self._litter += self._waiting.get(caller, 0)
        self.let_through(caller)
        self._open.discard(caller)
        # What a closed connection sent is held in reference cycles, and Python collects by count, not by size.
        if self._litter > MOST_BYTES_IN_THE_DOORWAY:
            self._litter = 0
            gc.collect()

    def _drop(self, caller: "Caller", why: str) -> None:
        self.forget(caller)
        caller.transport.abort()
        if self._warnings.take(why):
            log.warning("dropping connections that have shown no token", why=why)


class Caller(ServerConnection, asyncio.BufferedProtocol):
    """A connection that reports to the doorway. It is a buffered protocol so as to choose how much is read."""

    def __init__(self, doorway: Doorway, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._doorway = doorway

    def trust(self) -> None:
        """The client has shown a token, so the limits of a bridge or a phone take over."""
        self._doorway.let_through(self)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._doorway.arrive(self)

    def get_buffer(self, sizehint: int) -> memoryview:
        # The library parses the whole of a read at once, and asyncio's usual read can hold 40,000 frames.
        return self._doorway.buffer[:_SMALL_READ] if self in self._doorway else self._doorway.buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._doorway.weigh(self, nbytes)
        if not self.transport.is_closing():
            self.data_received(bytes(self._doorway.buffer[:nbytes]))

    def process_event(self, event: Event) -> None:
        super().process_event(event)
        self._doorway.weigh(self, _WEIGHT_OF_A_FRAME)

    def connection_lost(self, exc: Exception | None) -> None:
        self._doorway.forget(self)
        super().connection_lost(exc)


def lengthen_the_queue(server: Server) -> None:
    """asyncio has one number for how many it accepts at once, and for how many the system may queue for it."""
    if sys.platform != "win32":
        for listener in server.sockets:
            with listener.dup() as same:
                same.listen(socket.SOMAXCONN)


def _claim_files() -> int:
    """How many files may be open. The usual 256 or 1,024 are too few for a full table, but can be raised."""
    now = _FILES_WANTED
    if sys.platform != "win32":
        import resource

        limits = resource.getrlimit(resource.RLIMIT_NOFILE)
        now, most = (_FILES_WANTED if one == resource.RLIM_INFINITY else min(one, _FILES_WANTED) for one in limits)
        if now < most:
            with suppress(OSError, ValueError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, limits[1]))
                now = most
    return now
