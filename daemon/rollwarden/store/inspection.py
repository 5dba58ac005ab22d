"""Looking at a database or a backup without changing it."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from ..errors import HostError
from .schema import APPLICATION_ID, VERSION

FILE = "rollwarden.sqlite3"
PARTS = (FILE, f"{FILE}-wal", f"{FILE}-shm")

# Reading every page of a larger file would slow each start. The daemon does that once it is listening.
CHECKED_AT_ONCE = 8 * 1024 * 1024


class Damaged(HostError):
    """The message says what is wrong, and leaves what to do to whoever knows what the file is for."""


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, isolation_level=None)


def without_its_log(path: Path) -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&immutable=1", uri=True))


def is_whole_alone(path: Path) -> bool:
    with suppress(sqlite3.Error, OSError), without_its_log(path) as db:
        return bool(path.stat().st_size) and db.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    return False


def inspect(path: Path, *, thorough: bool) -> int:
    """The schema version of a database that this release can use."""
    # SQLite would take an empty file for a new database, and delete its log. Rollwarden never leaves one.
    if not path.is_file() or not (size := path.stat().st_size):
        raise Damaged(f"{path} is {'empty' if path.is_file() else 'missing'}")
    try:
        with closing(read_only(path)) as db:
            application, version, tables = db.execute(
                "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
                " FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if not tables:
                raise Damaged(f"{path} is empty")
            if application != APPLICATION_ID:
                raise HostError(f"{path} is not a Rollwarden database; move it away, or use another --data-dir")
            if version > VERSION:
                raise HostError(f"{path} was written by a newer Rollwarden (schema {version}); update Rollwarden")
            check = "integrity_check" if thorough else "quick_check"
            if (thorough or size <= CHECKED_AT_ONCE) and db.execute(f"PRAGMA {check}(1)").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("its pages do not add up")
    except sqlite3.OperationalError as error:
        raise HostError(f"{path} cannot be opened ({error}); check its owner and the free space") from None
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        raise Damaged(f"{path} is damaged ({error})") from None
    return int(version)
