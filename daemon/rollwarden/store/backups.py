"""Backups. Each is one SQLite file: the database, and a table of the GM's rulebooks and sheet files."""

import filecmp
import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from rollwarden_rules.loading import LARGEST_FILE, RULEBOOKS, SHEETS

from ..errors import HostError, command_line
from .inspection import FILE, Damaged, inspect, is_whole_alone, read_only, without_its_log

FOLDER = "backups"
KEPT_LATEST, KEPT_DAYS = 5, 14
"""Of the dated backups, the latest few are kept, and the last of each of the latest days that have one."""


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """A private file beside `target`. It is gone afterwards, unless it has been moved into place."""
    draft = target.with_name(f".draft-{secrets.token_hex(6)}")
    draft.touch(mode=0o600, exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def write_backup(db: sqlite3.Connection, folder: Path, target: Path) -> None:
    """The copy is consistent even during play, and replaces `target` only once it has been found whole."""
    with draft_of(target) as draft:
        with closing(sqlite3.connect(draft)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            copy.execute("DROP TABLE IF EXISTS game_files")  # the database may itself have been a backup
            copy.execute("CREATE TABLE game_files (folder TEXT, name BLOB, content BLOB)")
            copy.executemany("INSERT INTO game_files VALUES (?, ?, ?)", _game_files(folder))
            copy.commit()
        inspect(draft, thorough=True)
        draft.replace(target)


def back_up(folder: Path, target: Path) -> None:
    with naming_a_backup(folder):
        inspect(folder / FILE, thorough=True)
    with closing(read_only(folder / FILE)) as db:
        write_backup(db, folder, target)


def require_a_folder(folder: Path) -> None:
    if (folder / FOLDER).is_file():
        raise HostError(f"{folder / FOLDER} is a file, where the folder of backups belongs; move it away")


def dated(folder: Path, occasion: str = "daily") -> Path:
    require_a_folder(folder)
    (folder / FOLDER).mkdir(exist_ok=True)
    return folder / FOLDER / time.strftime(f"%Y-%m-%d-%H%M%S-{occasion}.sqlite3")


def keep_a_dated_backup(folder: Path) -> Path | None:
    """Unless there is one of the folder as it is. That is judged by content, since a file's time may be wrong."""
    with draft_of(target := dated(folder)) as draft:
        back_up(folder, draft)
        if any(filecmp.cmp(draft, path, shallow=False) for path in _backups(folder, "*-daily")[:1]):
            return None
        draft.replace(target)
    newest_first = _backups(folder, "*-daily")
    last_of_each_day = {path.name[:10]: path for path in reversed(newest_first)}
    for old in set(newest_first) - {target, *newest_first[:KEPT_LATEST], *list(last_of_each_day.values())[-KEPT_DAYS:]}:
        old.unlink(missing_ok=True)
    return target


def has_backups(folder: Path) -> bool:
    return bool(_backups(folder))


def is_of_another_campaign(backup: Path, db: sqlite3.Connection) -> bool:
    """Whether a file is a backup with calls, none of which are in this database."""
    with suppress(sqlite3.Error), closing(read_only(backup)) as other:
        theirs = set(other.execute("SELECT id FROM calls"))
        return bool(theirs) and theirs.isdisjoint(db.execute("SELECT id FROM calls"))
    return False


def lacks_nothing(folder: Path) -> bool:
    """Whether the database is whole, and has all the play that the newest backup has."""
    with suppress(sqlite3.Error):
        ours, newest = _revisions(folder / FILE), [_revisions(path) for path in _backups(folder)[:1]]
        ahead = all(ours.get(call, 0) >= revision for backup in newest for call, revision in backup.items())
        return ahead and is_whole_alone(folder / FILE)
    return False


def _revisions(path: Path) -> dict[str, int]:
    with without_its_log(path) as db:
        return dict(db.execute("SELECT id, revision FROM calls"))


def advice(folder: Path) -> str:
    for path in _backups(folder):
        with suppress(HostError):
            inspect(path, thorough=True)
            command = command_line("rollwarden", "restore", path, "--data-dir", folder)
            return f"with the daemon stopped, put the newest good backup in its place: {command}"
    return f"{folder / FOLDER} has no good backup, so put one of your own in its place with `rollwarden restore`"


@contextmanager
def naming_a_backup(folder: Path) -> Iterator[None]:
    try:
        yield
    except Damaged as damage:
        raise Damaged(f"{damage}; {advice(folder)}") from None


def _backups(folder: Path, pattern: str = "*") -> list[Path]:
    """Newest first. One that is dated in the future was made under a wrong clock, so it comes last."""
    soon = time.strftime("%Y-%m-%d", time.localtime(time.time() + 2 * 24 * 60 * 60))
    found = (folder / FOLDER).glob(f"[0-9]{pattern}.sqlite3")
    return sorted(found, key=lambda path: (path.name < soon, path.name), reverse=True)


def _game_files(folder: Path) -> Iterator[tuple[str, bytes, bytes]]:
    """One that cannot be read cannot be played either, and must not keep the rest from being backed up."""
    for kind in RULEBOOKS, SHEETS:
        for path in sorted((folder / kind.folder).glob("*.[tT][oO][mM][lL]")):
            with suppress(OSError):
                if path.is_file() and path.stat().st_size <= LARGEST_FILE:
                    yield kind.folder, os.fsencode(path.name), path.read_bytes()
