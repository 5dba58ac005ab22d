"""The guard must not take SQLite's own writing to the file for someone else's."""

from contextlib import closing

import pytest

from rollwarden.store.database import checkpoint, open_database
from rollwarden.store.guard import Guard


@pytest.mark.parametrize("pages", range(1, 8))
def test_play_goes_on_whichever_write_fills_the_log(tmp_path, pages):
    with closing(open_database(tmp_path, create=True)) as db:
        checkpoint(db)
        db.execute(f"PRAGMA wal_autocheckpoint = {pages}")
        guard = Guard(db, tmp_path)
        for _ in range(12):
            with guard.watching():
                db.execute("REPLACE INTO probe VALUES (1, randomblob(16))")
        assert guard.fault is None
