"""Opening the database, and refusing one that cannot be trusted before anything is written to it."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from ..errors import HostError
from . import backups
from .inspection import FILE, inspect
from .restoring import note_older_revocations
from .schema import APPLICATION_ID, MIGRATIONS, VERSION


def open_database(folder: Path, *, create: bool = False, sole: bool = False) -> sqlite3.Connection:
    """A connection that commits only when told to, on a schema that is up to date. `sole` is the daemon's own."""
    path = folder / FILE
    # A database that has backups was there once, and starting afresh would in time replace them.
    if create and not (path.exists() or backups.has_backups(folder)):
        _create(path)
    require_database(folder)
    # SQLite would quietly open it for reading, and stay that way after the disk was mended.
    if create and path.exists() and not os.access(path, os.W_OK):
        raise HostError(f"{path} cannot be written; check its owner, and that its disk is not read-only")
    with backups.naming_a_backup(folder):
        version = inspect(path, thorough=False)
    if version < VERSION:
        with nullcontext() if sole else sole_use(folder), closing(sqlite3.connect(path, isolation_level=None)) as old:
            backups.back_up(folder, backups.dated(folder, f"schema-{version}"))
            note_older_revocations(folder)
            _migrate(old)
    db = connect(path)
    if not sole:
        db.execute("PRAGMA wal_autocheckpoint = 0")  # a running daemon takes a change to the file itself for damage
    return db


def connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    return db


def require_database(folder: Path) -> None:
    if not ((folder / FILE).exists() or backups.has_backups(folder)):
        raise HostError(f"there is no database in {folder}; is that the daemon's data folder? See --data-dir")


def checkpoint(db: sqlite3.Connection) -> None:
    """Move the log into the file, so that a plain copy of the file is whole. It waits for no reader."""
    [(patience,)] = db.execute("PRAGMA busy_timeout")
    db.execute("PRAGMA busy_timeout = 0")
    try:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
    finally:
        db.execute(f"PRAGMA busy_timeout = {patience}")


def make_folder(folder: Path) -> None:
    """Create the data folder, private to its owner. Root must not leave files in a service's folder."""
    if sys.platform != "win32" and os.geteuid() == 0 and folder.exists() and folder.stat().st_uid != 0:
        raise HostError(f"{folder} belongs to another user; run this as that user, with `sudo -u`")
    # On Windows that mode would lock the ordinary user out of a folder made from an Administrator's terminal.
    folder.mkdir(mode=0o777 if sys.platform == "win32" else 0o700, parents=True, exist_ok=True)


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    db.execute("BEGIN IMMEDIATE")
    try:
        yield db
        db.commit()
    except BaseException:
        db.rollback()
        raise


class AlreadyRunning(HostError):
    """Another daemon holds the data folder."""


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Hold the folder against a second daemon. SQLite's lock works on every platform and dies with the process."""
    make_folder(folder)
    with closing(sqlite3.connect(folder / "daemon.lock", isolation_level=None, timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise AlreadyRunning(f"a Rollwarden daemon is already running on {folder}; stop it first") from None
        yield


def probe(db: sqlite3.Connection) -> None:
    """Write more than a roll does, so that a disk with room for this has room for play."""
    db.execute("REPLACE INTO probe VALUES (1, randomblob(65536))")


def _create(path: Path) -> None:
    """The file appears whole, so an empty file always means damage."""
    make_folder(path.parent)
    with backups.draft_of(path) as draft:
        with closing(sqlite3.connect(draft, isolation_level=None)) as db:
            _migrate(db)
            db.execute("PRAGMA journal_mode = WAL")
        if not path.exists():  # `serve` and `pair` may both be starting on a new folder
            draft.rename(path)


def _migrate(db: sqlite3.Connection) -> None:
    with transaction(db):
        for step in MIGRATIONS[db.execute("PRAGMA user_version").fetchone()[0] :]:
            for statement in step:
                db.execute(statement) if isinstance(statement, str) else statement(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {VERSION}")
