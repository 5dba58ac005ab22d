"""Opening the database, and refusing one that cannot be trusted before anything is written to it."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import HostError
from .schema import APPLICATION_ID, MIGRATIONS, VERSION

FILE = "rollwarden.sqlite3"
PARTS = (FILE, f"{FILE}-wal", f"{FILE}-shm")

# Reading every page of a larger file would slow each start. `rollwarden doctor` reads them at any size.
CHECKED_AT_START = 8 * 1024 * 1024


def open_database(folder: Path, *, create: bool = False) -> sqlite3.Connection:
    """A connection that commits only when told to, on a schema that is up to date."""
    path = folder / FILE
    if not path.exists():
        if not create:
            raise HostError(f"there is no database in {folder}; is that the daemon's data folder? See --data-dir")
        make_folder(folder)
        path.touch(mode=0o600)
    # SQLite would quietly open it for reading, and stay that way after the disk was mended.
    if create and not os.access(path, os.W_OK):
        raise HostError(f"{path} cannot be written; check its owner, and that its disk is not read-only")
    version = inspect(path, thorough=False)
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = FULL")
    if version < VERSION:
        _migrate(db)
    return db


def inspect(
    path: Path, *, thorough: bool, if_damaged: str = "put a backup in its place with `rollwarden restore`"
) -> int:
    """The schema version of a database that this release can use; 0 for an empty one."""
    try:
        with closing(read_only(path)) as db:
            application, version, tables = db.execute(
                "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if version > VERSION:
                raise HostError(f"{path} was written by a newer Rollwarden (schema {version}); update Rollwarden")
            if application != APPLICATION_ID and tables:
                raise HostError(f"{path} is not a Rollwarden database; move it away, or use another --data-dir")
            if thorough or path.stat().st_size <= CHECKED_AT_START:
                check = "integrity_check" if thorough else "quick_check"
                if db.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
                    raise sqlite3.DatabaseError("its pages do not add up")
    except sqlite3.OperationalError as error:
        raise HostError(f"{path} cannot be opened ({error}); check its owner and the free space") from None
    except sqlite3.DatabaseError as error:
        raise HostError(f"{path} is damaged ({error}); {if_damaged}") from None
    return int(version)


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


def make_folder(folder: Path) -> None:
    """Create the data folder, private to its owner. Root must not leave files in a service's folder."""
    if sys.platform != "win32" and os.geteuid() == 0 and folder.exists() and folder.stat().st_uid != 0:
        raise HostError(f"{folder} belongs to another user; run this as that user, with `sudo -u`")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    db.execute("BEGIN IMMEDIATE")
    try:
        yield db
        db.commit()
    except BaseException:
        db.rollback()
        raise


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
            raise HostError(f"another Rollwarden daemon is already running on {folder}; stop it first") from None
        yield


def probe(db: sqlite3.Connection) -> None:
    """Write more than a roll does, so that a disk with room for this has room for play."""
    db.execute("REPLACE INTO probe VALUES (1, randomblob(65536))")


def _migrate(db: sqlite3.Connection) -> None:
    with transaction(db):
        # Read again under the lock: `serve` and `pair` may both be starting on a new folder.
        for step in MIGRATIONS[db.execute("PRAGMA user_version").fetchone()[0] :]:
            for statement in step:
                db.execute(statement) if isinstance(statement, str) else statement(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {VERSION}")
