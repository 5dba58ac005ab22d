"""The rulebooks: as their files are now, for new calls, and as they were, for calls already made."""

import os
import sqlite3
from pathlib import Path

from rollwarden_rules import Rulebook, RulebookError, load_rulebook, rulebook_files

FOLDER = "rulebooks"

# A digest names its content, so an entry is right for any database.
_pinned: dict[str, Rulebook] = {}


def pin(db: sqlite3.Connection, book: Rulebook) -> None:
    db.execute("INSERT OR IGNORE INTO rulebooks VALUES (?, ?)", (book.digest, book.content))


def pinned(db: sqlite3.Connection, digest: str) -> Rulebook:
    if digest not in _pinned:
        (content,) = db.execute("SELECT content FROM rulebooks WHERE digest = ?", (digest,)).fetchone()
        _pinned[digest] = Rulebook.model_validate_json(content)
    return _pinned[digest]


class Shelf:
    """Reads the files again whenever one has changed. A broken one stays an error: no older copy stands in."""

    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / FOLDER
        self._seen: object = None
        self._books: dict[str, Rulebook | str] = {}

    def books(self) -> dict[str, Rulebook | str]:
        """Each rulebook by name, or what is wrong with it. The same object comes back until a file changes."""
        if (state := self._state()) != self._seen:
            self._seen = state
            self._books = {name: self._load(name) for name in rulebook_files(self.folder)}
        return self._books

    def book(self, name: str) -> Rulebook:
        found = self.books().get(name) or self._load(name)
        if isinstance(found, str):
            raise RulebookError(found)
        return found

    def _load(self, name: str) -> Rulebook | str:
        try:
            return load_rulebook(name, self.folder)
        except RulebookError as error:
            return str(error)

    def _state(self) -> object:
        try:
            with os.scandir(self.folder) as files:
                stats = [(file.name, file.stat()) for file in files if file.is_file()]
        except OSError:  # no folder, or an editor has just replaced a file
            return []
        return [(name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for name, stat in stats]
