"""Rulebooks as they were when a call opened, which is what judges that call for good."""

import sqlite3

from rollwarden_rules import Rulebook

# A digest names its content, so an entry is right for any database.
_parsed: dict[str, Rulebook] = {}


class Pins:
    """Stores each rulebook once, not with every roll."""

    def __init__(self) -> None:
        self._stored: set[str] = set()

    def pin(self, db: sqlite3.Connection, book: Rulebook) -> None:
        if book.digest not in self._stored:
            db.execute("INSERT OR IGNORE INTO rulebooks VALUES (?, ?)", (book.digest, book.content))
            self._stored.add(book.digest)

    def forget(self) -> None:
        """After a rollback, which may have taken one with it."""
        self._stored.clear()


def pinned(db: sqlite3.Connection, digest: str) -> Rulebook:
    """Raises `ValueError` for one that is missing or cannot be read."""
    if digest not in _parsed:
        [(content,)] = db.execute("SELECT CAST(content AS BLOB) FROM rulebooks WHERE digest = ?", (digest,))
        _parsed[digest] = Rulebook.model_validate_json(content)
    return _parsed[digest]
