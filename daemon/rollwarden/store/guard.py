"""Noticing that the database was replaced, removed or damaged under a running daemon, which SQLite would not.

The latest rolls are in SQLite's log, which fits only the file that it was written beside. So each state of the file
has a random mark in it. A file that was touched, or copied over itself, still has the mark, and play goes on.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import HostError
from . import backups
from .database import checkpoint, connect
from .inspection import FILE, Damaged, inspect, is_whole_alone, without_its_log

TIME_TO_SETTLE = 0.2
"""Seconds for which a file must stay as it is, before it is taken to have been written whole."""


class _Status(NamedTuple):
    inode: int = 0
    size: int = 0
    changed: int = 0


class Guard:
    def __init__(self, db: sqlite3.Connection, folder: Path) -> None:
        self.db = db
        self.fault: str | None = None
        """Once there is one, nothing more is done until the daemon is restarted."""
        self._unfinished: _Status | None = None
        """The file when it was last found half written, as it is during a slow copy."""
        self._folder, self._file, self._log = folder, str(folder / FILE), f"{folder / FILE}-wal"
        db.execute("SELECT 1 FROM worlds").fetchall()  # which opens the log
        self._log_inode = _status(self._log).inode
        self._next_is_marked = False
        self._learn_the_file()

    @contextmanager
    def watching(self) -> Iterator[sqlite3.Connection]:
        """Around each use of the connection. In between, nothing else writes to the file: others write to its log."""
        if not self.fault and (_status(self._file), _status(self._log).inode) != (self._known, self._log_inode):
            self._examine()
        if self.fault:
            raise Damaged(self.fault)
        if self._unfinished:
            raise Damaged(f"{self._file} is half written; unless it is being copied, {backups.advice(self._folder)}")
        yield self.db
        if not self._next_is_marked and _status(self._log) != self._log_was and _status(self._file) == self._known:
            with suppress(sqlite3.OperationalError):  # the job is committed, so a full disk must not fail it
                self.db.execute("REPLACE INTO probe VALUES (2, randomblob(16))")
                self._next_is_marked = True
        if (now := _status(self._file)) != self._known and now.inode == self._known.inode:
            self._learn_the_file()  # SQLite has moved the log into it, after the job's write or after the mark's

    def close(self) -> None:
        if self._unfinished:
            self._let_go()
        self.db.close()

    def _learn_the_file(self) -> None:
        self._known, self._mark = _status(self._file), _mark_in(self._file)
        self._log_was, self._next_is_marked = _status(self._log), False

    def _examine(self) -> None:
        earlier, now = self._unfinished, _status(self._file)
        while now != earlier:
            time.sleep(TIME_TO_SETTLE)
            earlier, now = now, _status(self._file)
        self._unfinished = now if now.inode == self._known.inode and not is_whole_alone(Path(self._file)) else None
        if self._unfinished:
            return
        with suppress(HostError, OSError, sqlite3.Error):
            if _status(self._log).inode == self._log_inode and _mark_in(self._file) == self._mark:
                if now.inode != self._known.inode:
                    self.db.close()  # SQLite leaves the log alone when its file has gone
                    self.db = connect(Path(self._file))
                    self.db.execute("SELECT 1 FROM worlds").fetchall()
                inspect(Path(self._file), thorough=True)
                self._known, self._log_inode = now, _status(self._log).inode
                return
        self._let_go()
        cure = "restart the daemon" if backups.lacks_nothing(self._folder) else backups.advice(self._folder)
        self.fault = f"{self._file} was overwritten, replaced or removed in play, and may lack the latest rolls; {cure}"

    def _let_go(self) -> None:
        """Save what can still be read. The log must then not be played into a file that it does not belong to."""
        with suppress(HostError, OSError, sqlite3.Error):
            if _status(self._file).inode != self._known.inode or _status(self._log).inode != self._log_inode:
                backups.write_backup(self.db, self._folder, backups.dated(self._folder, "rescued"))
                checkpoint(self.db)  # into the file that was opened, wherever that is now
        with suppress(OSError):
            if _status(self._log).inode == self._log_inode:
                os.truncate(self._log, 0)


def _mark_in(file: str) -> object:
    """One that cannot be read equals no other."""
    with suppress(sqlite3.Error), without_its_log(Path(file)) as db:
        # A backup has the mark too, but other pages, and one more table.
        return db.execute("SELECT (SELECT ballast FROM probe WHERE id = 2), count(*) FROM sqlite_master").fetchall()
    return object()


def _status(path: str) -> _Status:
    try:
        stat = os.stat(path)  # noqa: PTH116 - this runs for every roll, and a Path costs as much as the call
    except OSError:
        return _Status()
    return _Status(stat.st_ino, stat.st_size, stat.st_mtime_ns)
