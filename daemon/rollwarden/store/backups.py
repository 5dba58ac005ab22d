"""Copying the database out, and back."""

import os
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path

from ..errors import HostError
from .database import FILE, PARTS, inspect, read_only, sole_use


def copy_database(source: Path, target: Path) -> None:
    """A consistent copy in one file, even during play. `target` appears only once it is whole."""
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    os.close(handle)
    draft = Path(name)
    try:
        with closing(read_only(source)) as original, closing(sqlite3.connect(draft)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def restore(folder: Path, backup: Path) -> Path | None:
    """Put a backup in place. Returns where the old database went: it may hold what the backup lacks."""
    if not backup.is_file() or not inspect(backup, thorough=True, if_damaged="is it a backup? Try another"):
        raise HostError(f"{backup} is not a Rollwarden backup")
    with sole_use(folder):
        incoming = folder / f"{FILE}.restored"
        copy_database(backup, incoming)
        # A log left behind would be replayed into the restored file, so it moves with its database.
        aside = None
        if old := [folder / part for part in PARTS if (folder / part).exists()]:
            aside = Path(tempfile.mkdtemp(dir=folder, prefix=time.strftime("replaced-%Y%m%d-")))
            for path in old:
                path.rename(aside / path.name)
        incoming.rename(folder / FILE)
    return aside
