"""Reading rulebooks and sheet files: the only I/O in this package."""

import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from .errors import RulebookError, RulesError
from .names import fold, unknown
from .rulebook import Rulebook
from .sheet import Sheet
from .values import Value, explain

DEFAULT_RULEBOOK = "ose-house"
LARGEST_FILE = 256 * 1024
DECK = Path(__file__).with_name("deck.toml")

Table = dict[str, Any]
Content = TypeVar("Content", Rulebook, Sheet)


class Lineage(Value):
    """The keys that say how a file is put together, rather than how the game is played."""

    extends: str | None = None
    drop: tuple[str, ...] = ()


@dataclass(frozen=True)
class FileKind(Generic[Content]):
    """Rulebooks and sheet files are found, named and extended alike."""

    what: str
    folder: str
    model: type[Content]

    @cached_property
    def shipped(self) -> dict[str, Path]:
        return {path.stem: path for path in sorted(Path(__file__).with_name(self.folder).glob("*.toml"))}

    def files(self, folder: Path | None = None) -> dict[str, Path]:
        """The shipped files and those in `folder`, by name. Hidden files and garbled names are passed over."""
        own = sorted(folder.glob("[!.~]*.[tT][oO][mM][lL]")) if folder else []
        return self.shipped | {fold(path.stem): path for path in own if path.stem.isprintable()}

    def read(self, path: Path) -> Content:
        """What a file says. It may extend a shipped one, or a file beside it."""
        return self._build(path, ())[0]

    def _build(self, path: Path, heirs: tuple[Path, ...]) -> tuple[Content, Table]:
        """Each ancestor is validated by itself, so that a fault is blamed on the file that holds it."""
        try:
            own = _read(path)
            lineage = Lineage.model_validate({key: own.pop(key) for key in Lineage.model_fields if key in own})
            if "name" in own:
                raise RulesError(f"name: a {self.what} is named by its file; use `title` for the name that people see")
            table = _with_the_deck(_merge(_without(self._inherit(lineage.extends, path, heirs), lineage.drop), own))
            return self.model.model_validate({"title": path.stem, **table, "name": fold(path.stem)}), table
        except RulebookError:
            raise
        except ValidationError as error:
            raise RulebookError(f"{path}: {explain(error, self.model | Lineage)}") from None
        except RulesError as error:
            raise RulebookError(f"{path}: {error}") from None
        except RecursionError:
            raise RulebookError(f"{path}: it is nested too deeply; no file needs more than five levels") from None

    def _inherit(self, extends: str | None, path: Path, heirs: tuple[Path, ...]) -> Table:
        if extends is None:
            return {}
        files = self.files(path.parent) | self.shipped
        parent = files.get(fold(extends))
        if parent is None:
            raise RulesError(f"extends: {unknown(self.what, extends, files)}")
        if parent in (path, *heirs):
            raise RulesError(f"extends: {extends!r} leads back to this file; extend a shipped {self.what}")
        table = self._build(parent, (*heirs, path))[1]
        # A card must not name the parent's rules while it plays the heir's.
        return {key: value for key, value in table.items() if key not in ("title", "summary", "systems")}


RULEBOOKS = FileKind("rulebook", "rulebooks", Rulebook)
SHEETS = FileKind("sheet", "sheets", Sheet)

SHIPPED = RULEBOOKS.shipped
rulebook_files = RULEBOOKS.files
read_rulebook = RULEBOOKS.read


def load_rulebook(name: str, folder: Path | None = None) -> Rulebook:
    """The rulebook called `name`: a shipped one, or one in `folder`."""
    files = rulebook_files(folder)
    if fold(name) not in files:
        raise RulebookError(unknown("rulebook", name, files))
    path = files[fold(name)]
    if SHIPPED.get(fold(name), path) != path:
        raise RulebookError(f"{path}: a shipped rulebook has this name; rename the file")
    return read_rulebook(path)


def is_sheet_file(path: Path) -> bool:
    """Going by its folder, or by a key that no rulebook has."""
    if not path.is_file():
        return False
    try:
        keys = _read(path).keys() & (Sheet.model_fields.keys() - Rulebook.model_fields.keys())
    except (RulesError, RecursionError):
        keys = set()
    return bool(keys) or path.resolve().parent.name == SHEETS.folder


def _read(path: Path) -> Table:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise RulesError(f"cannot be read: {error.strerror}") from None
    if len(content) > LARGEST_FILE:
        raise RulesError(f"the file is over {LARGEST_FILE // 1024} KiB; is it the right one?")
    try:
        table = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise RulesError("this is not UTF-8 text; save it again, choosing UTF-8 as the encoding") from None
    except ValueError as error:
        raise RulesError(
            f'{error}; look there for a repeated key, a missing bracket or "straight quotes", or True for true'
        ) from None
    folded: Table = _fold_keys(table)
    return folded


def _fold_keys(value: Any) -> Any:
    if isinstance(value, list):
        return [_fold_keys(item) for item in value]
    if not isinstance(value, dict):
        return value
    folded: Table = {}
    for key, item in value.items():
        if fold(key) in folded:
            raise RulesError(f"the key {key!r} is given twice, since names ignore case; remove one")
        folded[fold(key)] = _fold_keys(item)
    return folded


def _with_the_deck(table: Table) -> Table:
    """The word "deck" among a rulebook's presets stands for the shipped ones, which bring their gear and themes."""
    own = table.get("cost_presets")
    if not (isinstance(own, list) and "deck" in own):
        return table
    deck = _read(DECK)
    # They go last, so that a fault in one of the file's own is reported at its place in that file.
    cards = [card for card in own if card != "deck"] + deck["cost_presets"]
    return _merge(deck, table) | {"cost_presets": cards}


def _without(table: Table, drop: tuple[str, ...]) -> Table:
    for dotted in drop:
        holder, found = table, table
        for key in map(fold, dotted.split(".")):
            holder = found if isinstance(found, dict) else {}
            if key not in holder:
                raise RulesError(f"drop: {dotted!r} is not inherited: {unknown('key', key, holder)}")
            found = holder[key]
        del holder[key]
    return table


def _merge(parent: Table, own: Table) -> Table:
    """Tables merge key by key. Anything else, lists included, is replaced."""
    merged = dict(parent)
    for key, value in own.items():
        both_tables = isinstance(value, dict) and isinstance(parent.get(key), dict)
        merged[key] = _merge(parent[key], value) if both_tables else value
    return merged
