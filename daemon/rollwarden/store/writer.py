"""The one thread that touches the database while the daemon runs.

It commits whatever has queued as one transaction, so a slow disk costs one sync for many rolls. Jobs run and
finish in the order given, and none is reported finished before it is on disk.
"""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import groupby
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from .database import transaction

T = TypeVar("T")
Job = Callable[[sqlite3.Connection], T]

LONGEST_WAIT = 0.05


class _Task(NamedTuple):
    job: Job[Any]
    writes: bool
    future: asyncio.Future[Any] | None


class Writer:
    def __init__(
        self, connection: Callable[[], AbstractContextManager[sqlite3.Connection]], on_rollback: Callable[[], object]
    ) -> None:
        self._connection, self._on_rollback = connection, on_rollback
        self._loop = asyncio.get_running_loop()
        self._queue: SimpleQueue[list[_Task] | None] = SimpleQueue()
        self._held: list[_Task] = []
        self._timer: asyncio.TimerHandle | None = None
        self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
        self._thread.start()

    def write(self, job: Job[T]) -> asyncio.Future[T]:
        return self._run(job, writes=True)

    def read(self, job: Job[T]) -> asyncio.Future[T]:
        """A read sees every write that was queued before it, and takes no lock."""
        return self._run(job, writes=False)

    def write_soon(self, job: Job[object]) -> None:
        """For a write that is safe to lose. It goes with the next job, and so seldom costs a sync of its own."""
        self._held.append(_Task(job, True, None))
        self._timer = self._timer or self._loop.call_later(LONGEST_WAIT, self._stop_waiting)

    async def close(self) -> None:
        self._release()
        self._queue.put(None)
        await asyncio.to_thread(self._thread.join)

    def _run(self, job: Job[T], *, writes: bool) -> asyncio.Future[T]:
        future: asyncio.Future[T] = self._loop.create_future()
        self._held.append(_Task(job, writes, future))
        self._release()
        return future

    def _stop_waiting(self) -> None:
        self._timer = None
        self._release()

    def _release(self) -> None:
        if self._held:
            self._queue.put(self._held)
            self._held = []

    def _work(self) -> None:
        while (queued := self._queue.get()) is not None:
            while not self._queue.empty():
                if (more := self._queue.get()) is None:
                    self._queue.put(None)
                    break
                queued += more
            for writes, tasks in groupby(queued, key=lambda task: task.writes):
                batch = list(tasks)
                results = self._commit(batch) if writes else [self._attempt(task) for task in batch]
                self._loop.call_soon_threadsafe(_report, batch, results)

    def _attempt(self, task: _Task) -> Any:
        try:
            with self._connection() as db:
                return task.job(db)
        except Exception as error:
            return error

    def _commit(self, batch: list[_Task]) -> list[Any]:
        try:
            with self._connection() as db, transaction(db):
                return [task.job(db) for task in batch]
        except Exception as error:
            self._on_rollback()
            locked = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
            if len(batch) == 1 or locked:
                return [error] * len(batch)
        # One failure must not take the others with it. Nobody has seen the dice that were rolled back.
        return [self._commit([task])[0] for task in batch]


def _report(batch: list[_Task], results: list[Any]) -> None:
    for task, result in zip(batch, results, strict=True):
        if task.future is None or task.future.cancelled():
            continue
        if isinstance(result, Exception):
            task.future.set_exception(result)
        else:
            task.future.set_result(result)
