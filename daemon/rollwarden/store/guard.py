"""Noticing that the database was replaced, removed or damaged under a running daemon, which SQLite would not."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import HostError
from . import backups
from .database import checkpoint
from .inspection import FILE, Damaged, inspect


class Guard:
    def __init__(self, db: sqlite3.Connection, folder: Path) -> None:
        self.fault: str | None = None
        """Once there is one, nothing more is done until the daemon is restarted."""
        self._db, self._folder = db, folder
        self._file, self._log = str(folder / FILE), f"{folder / FILE}-wal"
        db.execute("SELECT 1 FROM worlds").fetchall()  # which opens the log
        self._known, self._log_inode = _stamp(self._file), _stamp(self._log)[0]

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Around each use of the connection. In between, nothing else writes to the file: others write to its log."""
        self._check(_stamp(self._file) == self._known and _stamp(self._log)[0] == self._log_inode)
        try:
            yield
        finally:
            inode, self._known = self._known[0], (now := _stamp(self._file))
        self._check(now[0] == inode)

    def _check(self, untouched: bool) -> None:
        if not (untouched or self.fault):
            self._let_go()
            self.fault = (
                f"{self._file} was changed, replaced or removed while the daemon ran; restart the daemon to use "
                f"the file that is there, or else, {backups.advice(self._folder)}"
            )
        if self.fault:
            raise Damaged(self.fault)

    def _let_go(self) -> None:
        """Save what can still be read. The log must then not be played into a file that it does not belong to."""
        with suppress(HostError, OSError, sqlite3.Error):
            if _stamp(self._file)[0] == self._known[0] and _stamp(self._log)[0] == self._log_inode:
                inspect(Path(self._file), thorough=True)
                return  # it was only touched, or the log fits it still
            backups.write_backup(self._db, self._folder, backups.dated(self._folder, "rescued"))
            checkpoint(self._db)  # into the file that was opened, wherever that is now
        with suppress(OSError):
            if _stamp(self._log)[0] == self._log_inode:
                os.truncate(self._log, 0)


def _stamp(path: str) -> tuple[int, int, int]:
    try:
        stat = os.stat(path)  # noqa: PTH116 - this runs for every roll, and a Path costs as much as the call
    except OSError:
        return 0, 0, 0
    return stat.st_ino, stat.st_size, stat.st_mtime_ns
