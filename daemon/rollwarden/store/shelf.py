"""The rulebooks: as their files are now, for new calls, and as they were, for calls already made."""

import sqlite3
from pathlib import Path

from rollwarden_rules import Rulebook, RulebookError, load_rulebook, rulebook_files

FOLDER = "rulebooks"

# A digest names its content, so an entry is right for any database.
_pinned: dict[str, Rulebook] = {}


def pin(db: sqlite3.Connection, book: Rulebook) -> None:
    if not db.execute("SELECT 1 FROM rulebooks WHERE digest = ?", (book.digest,)).fetchone():
        db.execute("INSERT INTO rulebooks VALUES (?, ?)", (book.digest, book.content))


def pinned(db: sqlite3.Connection, digest: str) -> Rulebook:
    if digest not in _pinned:
        (content,) = db.execute("SELECT content FROM rulebooks WHERE digest = ?", (digest,)).fetchone()
        _pinned[digest] = Rulebook.model_validate_json(content)
    return _pinned[digest]


class Shelf:
    """Reads the files again whenever one has changed. A broken one stays an error: no older copy stands in."""

    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / FOLDER
        self._seen: dict[Path, object] = {}
        self._books: dict[str, Rulebook | str] = {}

    def books(self) -> dict[str, Rulebook | str]:
        """Each rulebook by name, or what is wrong with it. The same object comes back until a file changes."""
        if not self._seen or any(_stamp(path) != stamp for path, stamp in self._seen.items()):
            # Each is stamped before it is read, so that an edit made meanwhile is noticed next time.
            self._seen = {self.folder: _stamp(self.folder)}
            files = rulebook_files(self.folder)
            self._seen |= {path: _stamp(path) for path in files.values() if path.parent == self.folder}
            self._books = {name: self._load(name) for name in files}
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


def _stamp(path: Path) -> object:
    """It changes when a file is saved, or when a folder gains or loses one."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
