"""The rulebooks and sheet files, as they are now. A broken one stays an error: no older copy stands in."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Generic

from rollwarden_rules import Rulebook, RulebookError, load_rulebook
from rollwarden_rules.loading import RULEBOOKS, SHEETS, Content, FileKind
from rollwarden_rules.sheet import Sheet


class Folder(Generic[Content]):
    """Reads its files again whenever one has changed."""

    def __init__(self, data_dir: Path, kind: FileKind[Content], load: Callable[[str, Path], Content]) -> None:
        self.path = data_dir / kind.folder
        self._kind: FileKind[Content] = kind
        self._load: Callable[[str, Path], Content] = load
        self._seen: dict[Path, object] = {}
        self._contents: dict[str, Content | str] = {}

    def contents(self) -> dict[str, Content | str]:
        """Each file's content by name, or what is wrong with it. The same object comes back until one changes."""
        if not self._seen or any(_file_state(path) != state for path, state in self._seen.items()):
            # Its state is noted before each is read, so that an edit made meanwhile is noticed next time.
            self._seen = {self.path: _file_state(self.path)}
            files = self._kind.files(self.path)
            self._seen |= {path: _file_state(path) for path in files.values() if path.parent == self.path}
            self._contents = {name: self._content_or_fault(name) for name in files}
        return self._contents

    def get(self, name: str) -> Content:
        found = self.contents().get(name) or self._content_or_fault(name)
        if isinstance(found, str):
            raise RulebookError(found)
        return found

    def _content_or_fault(self, name: str) -> Content | str:
        try:
            return self._load(name, self.path)
        except RulebookError as error:
            return str(error)


class GameFiles:
    def __init__(self, data_dir: Path) -> None:
        self.rulebooks = Folder(data_dir, RULEBOOKS, load_rulebook)
        self.sheets = Folder(data_dir, SHEETS, lambda name, folder: SHEETS.read(SHEETS.files(folder)[name]))

    def book(self, name: str) -> Rulebook:
        return self.rulebooks.get(name)

    def sheet(self, system: str | None) -> Sheet:
        """A sheet file is named for its game system, and a GM's own comes before a shipped one."""
        if system is None:
            return _blank_sheet()
        sheets = self.sheets.contents()
        if system in sheets:
            return self.sheets.get(system)
        listing = [sheet for sheet in sheets.values() if isinstance(sheet, Sheet) and system in sheet.systems]
        return listing[-1] if listing else _blank_sheet()


@cache
def _blank_sheet() -> Sheet:
    return Sheet(name="", title="this system")


def _file_state(path: Path) -> object:
    """The state changes when a file is saved, or when a folder gains or loses one."""
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
