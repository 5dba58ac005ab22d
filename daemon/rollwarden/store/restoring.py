"""Putting a backup in place. Nothing that it replaces is deleted, and nobody who was shut out gets back in."""

import os
import re
import sqlite3
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from rollwarden_rules.loading import RULEBOOKS, SHEETS

from ..errors import HostError
from .backups import draft_of
from .inspection import FILE, PARTS, Damaged, inspect, read_only

SHUT_OUT = "revoked.txt"
"""The hashes of revoked tokens, kept outside the database so that they outlast it."""


def note_shut_out(folder: Path, hashes: list[bytes]) -> None:
    with (folder / SHUT_OUT).open("a", encoding="ascii") as file:
        file.writelines(f"{one.hex()}\n" for one in hashes)


def keep_shut_out(db: sqlite3.Connection, folder: Path) -> None:
    """The database may be an older copy, from before a browser or a seat was revoked."""
    listed = (folder / SHUT_OUT).read_text("ascii", "replace") if (folder / SHUT_OUT).exists() else ""
    hashes = re.findall("[0-9a-f]{64}", listed)
    db.executemany("UPDATE browsers SET revoked = 1 WHERE NOT revoked AND lower(hex(hash)) = ?", zip(hashes))
    if _has_table(db, "seats"):
        db.executemany("UPDATE seats SET revoked = 1 WHERE NOT revoked AND link = ?", zip(map(bytes.fromhex, hashes)))


def check_backup(backup: Path) -> None:
    if backup.is_dir():
        raise HostError(f"{backup} is a folder; name a file in it that ends in .sqlite3")
    try:
        inspect(backup, thorough=True)
    except Damaged as damage:
        raise HostError(f"{damage}; is it a backup? Try another") from None


def losses(folder: Path, backup: Path) -> list[str]:
    """A sentence for each thing that the folder has and the backup lacks."""
    said = [f"{path} is replaced by the backup's." for path in _files_that_differ(folder, backup) if path.exists()]
    if not (folder / FILE).exists():
        return said
    said.insert(0, "Every world goes back to the time of the backup, with its rulebook and standing bonuses.")
    try:
        inspect(folder / FILE, thorough=False)
        with closing(read_only(folder / FILE)) as db:
            db.execute("ATTACH ? AS backup", (f"{backup.resolve().as_uri()}?mode=ro",))
            calls = db.execute(
                """SELECT own.world, count(*) - count(old.id), total(own.body != old.body) FROM calls AS own
                LEFT JOIN backup.calls AS old USING (id) GROUP BY own.world"""
            ).fetchall()
            query = (
                "SELECT world, name FROM browsers WHERE NOT revoked AND hash NOT IN (SELECT hash FROM backup.browsers)"
            )
            browsers = db.execute(query).fetchall()
    except (HostError, sqlite3.DatabaseError):
        return [*said, "The present database cannot be read, so what was played since cannot be counted."]
    said += [
        f"World {world} loses newer calls ({new}), and later changes to older ones ({changed:.0f})."
        for world, new, changed in calls
        if new or changed
    ]
    return said + [
        f"In world {world}, the browser of {name or 'a script'} must pair again." for world, name in browsers
    ]


def restore(folder: Path, backup: Path) -> Path | None:
    """Call it while holding the folder. Returns where the things that it replaced went."""
    files = _files_that_differ(folder, backup)
    with draft_of(folder / FILE) as draft:
        with closing(read_only(backup)) as original, closing(sqlite3.connect(draft)) as copy:
            original.backup(copy)
            copy.execute("DROP TABLE IF EXISTS game_files")
            copy.execute("DELETE FROM codes")
            if _has_table(copy, "seats"):  # a link may have been spent since, and a GM made a player
                copy.execute("DELETE FROM seats WHERE hash IS NULL")
                copy.execute("DELETE FROM facts" if _has_table(copy, "facts") else "DELETE FROM rosters")
            if copy.execute("SELECT 1 FROM pragma_table_info('worlds') WHERE name = 'phones_let_in'").fetchall():
                copy.execute("UPDATE worlds SET phones_let_in = NULL")  # the GM may have shut them out since
            note_older_revocations(folder)
            keep_shut_out(copy, folder)
            copy.commit()
        # A log left behind would be replayed into the restored file, so it moves with its database.
        old = [path for path in (*(folder / part for part in PARTS), *files) if path.exists()]
        names = (folder / time.strftime(f"replaced-%Y-%m-%d-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        for path in old:
            (moved := aside / path.relative_to(folder)).parent.mkdir(parents=True, exist_ok=True)
            path.rename(moved)
        draft.rename(folder / FILE)
    for path, content in files.items():
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content)
    return aside if old else None


def note_older_revocations(folder: Path) -> None:
    """Schema 1 noted revocations in the database alone."""
    with suppress(HostError, sqlite3.DatabaseError):
        inspect(folder / FILE, thorough=False)
        with closing(read_only(folder / FILE)) as db:
            note_shut_out(folder, [one for (one,) in db.execute("SELECT hash FROM browsers WHERE revoked")])


def _files_that_differ(folder: Path, backup: Path) -> dict[Path, bytes]:
    with closing(read_only(backup)) as db:
        has_files = _has_table(db, "game_files")
        stored = db.execute("SELECT folder, name, content FROM game_files").fetchall() if has_files else []
    # A backup may have come from anywhere, and gets to write nowhere else.
    files = {
        folder / kind / Path(os.fsdecode(name)).name: content
        for kind, name, content in stored
        if kind in (RULEBOOKS.folder, SHEETS.folder) and os.fsdecode(name).lower().endswith(".toml")
    }
    return {path: content for path, content in files.items() if not path.is_file() or path.read_bytes() != content}


def _has_table(db: sqlite3.Connection, name: str) -> bool:
    """A backup may be of any release."""
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchall())
