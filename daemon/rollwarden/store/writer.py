"""The one thread that touches the database while the daemon runs.

It commits whatever has queued as one transaction, so a slow disk costs one sync for many rolls. Jobs run and
finish in the order given, and none is reported finished before it is on disk.
"""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any, TypeVar

from .database import transaction

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]
_Task = tuple[Job[Any], asyncio.Future[Any] | None]

LONGEST_WAIT = 0.05


class Writer:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[list[_Task] | None] = SimpleQueue()
        self._riders: list[_Task] = []
        self._timer: asyncio.TimerHandle | None = None
        self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
        self._thread.start()

    def run(self, job: Job[T]) -> asyncio.Future[T]:
        future: asyncio.Future[T] = self._loop.create_future()
        self._riders.append((job, future))
        self._depart()
        return future

    def run_soon(self, job: Job[object]) -> None:
        """For a write that is safe to lose. It rides with the next job, and so costs no sync of its own."""
        self._riders.append((job, None))
        self._timer = self._timer or self._loop.call_later(LONGEST_WAIT, self._stop_waiting)

    async def close(self) -> None:
        self._depart()
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join)

    def _stop_waiting(self) -> None:
        self._timer = None
        self._depart()

    def _depart(self) -> None:
        if self._riders:
            self._queue.put(self._riders)
            self._riders = []

    def _work(self) -> None:
        while (batch := self._queue.get()) is not None:
            while not self._queue.empty():
                if (more := self._queue.get()) is None:
                    self._queue.put(None)
                    break
                batch += more
            self._loop.call_soon_threadsafe(_report, batch, self._commit(batch))

    def _commit(self, batch: list[_Task]) -> list[Any]:
        try:
            with transaction(self._db):
                return [job(self._db) for job, _ in batch]
        except Exception as error:
            locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            if len(batch) == 1 or locked:
                return [error] * len(batch)
        # One failure must not take the others with it. Nobody has seen the dice that were rolled back.
        return [self._commit([task])[0] for task in batch]


def _report(batch: list[_Task], results: list[Any]) -> None:
    for (_, future), result in zip(batch, results, strict=True):
        if future is None or future.cancelled():
            continue
        if isinstance(result, Exception):
            future.set_exception(result)
        else:
            future.set_result(result)
