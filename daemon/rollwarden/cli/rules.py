import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from rollwarden_rules import (
    DEFAULT_RULEBOOK,
    SHIPPED,
    Rulebook,
    fair_dice,
    load_rulebook,
    read_rulebook,
    rulebook_files,
)
from rollwarden_rules.loading import RULEBOOKS, SHEETS, is_sheet_file
from rollwarden_rules.names import fold, unknown
from rollwarden_rules.sheet import Sheet, sheet_keys

from ..app.trip import Service
from ..errors import HostError
from ..store.database import make_folder, open_database
from ..store.facts import Foundry, Known
from ..store.files import GameFiles
from ..store.inspection import FILE
from ..store.worlds import world_ids
from .describe import describe
from .options import DEFAULT_DATA_DIR, DataDir, World, known_world, option
from .terminal import say, show_table

FOLDER = RULEBOOKS.folder

app = typer.Typer(no_args_is_help=True, help="List, read, check and start rulebooks.")


def find_rulebook(name_or_file: str, data_dir: Path) -> Rulebook:
    path = Path(name_or_file)
    known = fold(name_or_file) in rulebook_files(data_dir / FOLDER)
    if not known and (path.suffix.lower() == ".toml" or len(path.parts) > 1 or path.is_file()):
        return read_rulebook(path)
    return load_rulebook(name_or_file, data_dir / FOLDER)


@app.command("list")
def list_rulebooks(data_dir: DataDir = DEFAULT_DATA_DIR) -> None:
    """List the shipped rulebooks and yours."""
    rows = [
        (name, "BROKEN", book) if isinstance(book, str) else (name, book.title, book.summary)
        for name, book in GameFiles(data_dir).rulebooks.contents().items()
    ]
    show_table(["Name", "Title", "In a line"], rows)
    say(f"Your own go in {data_dir / FOLDER}")


@app.command()
def show(
    name: Annotated[str, typer.Argument(help="A rulebook's name, or its file.")] = DEFAULT_RULEBOOK,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Show a rulebook's chart and odds."""
    describe(find_rulebook(name, data_dir))


@app.command()
def check(
    file: Annotated[str, typer.Argument(help="A rulebook's or a sheet's file, or its name.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Say whether a rulebook or a sheet file is sound, and if not, what to mend."""
    own = (
        None
        if fold(file) in rulebook_files(data_dir / FOLDER)
        else SHEETS.files(data_dir / SHEETS.folder).get(fold(file))
    )
    if is_sheet_file(path := own or Path(file)):
        _check_sheet(file, SHEETS.read(path), [data_dir, path.resolve().parent.parent])
        return
    book = find_rulebook(file, data_dir)
    _check_sheet_keys(file, book, data_dir)
    say(f"{file} is sound: {book.title} (content {book.digest})")
    if book.name in SHIPPED and fold(file) != book.name:
        say("A shipped rulebook has this name, so rename the file before the daemon can use it.")
    shipped = load_rulebook("bargains").cost_presets  # such a card is not dealt where its roll is lacking
    for cost in (one for one in book.cost_presets if one not in shipped):
        if cost.roll and not book.needs_no_input(cost.roll):
            why = "it needs an actor or a number" if cost.roll in book.rolls else "this rulebook has no such roll"
            say(f"The cost {cost.text!r} will not roll {cost.roll!r}, because {why}.")
    if book.saves and (unused := [key for key in book.saves.categories if key not in book.saves.order]):
        say(f"Not in play, since saves.order leaves them out: {', '.join(unused)}")


def _check_sheet(file: str, sheet: Sheet, folders: list[Path]) -> None:
    if not (sheet.has_numbers or sheet.preset or sheet.messages.model_fields_set or sheet.gear):
        raise HostError(f"{file}: it has no numbers; add [messages], [scores], [saves], [skills], [rolls] or [[items]]")
    books = [one for folder in folders for one in GameFiles(folder).rulebooks.contents().values()]
    rolls = {key for book in books if isinstance(book, Rulebook) for key in book.rolls}
    for index, kept in enumerate(sheet.items):
        if kept.roll and kept.roll not in rolls:
            raise HostError(
                f"{file}: items[{index}].roll: in every rulebook it is an {unknown('roll', kept.roll, rolls)}"
            )
    numbers = sum(map(len, sheet.groups.values()))
    say(f"{file} is sound: the sheet of {sheet.title} (numbers: {numbers}, buttons: {len(sheet.buttons)})")
    say(f"It is used where the game system's id is {' or '.join([sheet.name, *sheet.systems])}.")


def _check_sheet_keys(file: str, book: Rulebook, data_dir: Path) -> None:
    """A rulebook does not name its game system, so it is held against the sheet file that has most of its keys."""
    keys = {fold(one.key) for one in sheet_keys(book)}

    def shared(sheet: Sheet) -> int:
        return len(keys & {key for places in sheet.groups.values() for key in places})

    folders = [data_dir, Path(file).resolve().parent.parent]
    sheets = [one for folder in folders for one in GameFiles(folder).sheets.contents().values()]
    for problem in dict.fromkeys(one for one in sheets if isinstance(one, str)):
        say(f"A sheet file is broken, so its keys were not compared: {problem}")
    sheet = max((one for one in sheets if isinstance(one, Sheet)), key=shared)
    if not shared(sheet):
        if keys:
            say("No sheet file has its keys. Map them in Foundry, where the GM is told of any that is missing.")
        return
    if lacking := sheet.lacks(book):
        raise HostError(f"{file}: {lacking[0]}")
    if blank := [one.key for one in book.abilities if fold(one.sheet or one.key) not in sheet.scores]:
        say(f"The sheet of {sheet.title} has no number for these, so the GM is asked for one: {', '.join(blank)}")


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="Letters, digits and dashes.")],
    extends: Annotated[str | None, option("extends", "The rulebook to start from. By default, the world's.")] = None,
    world: World = None,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Write a commented starting file in the data folder."""
    folder, name = data_dir / FOLDER, fold(name).removesuffix(".toml")
    if not re.fullmatch(r"\w[\w -]{0,60}", name):
        raise HostError(f"{name!r} cannot be a file's name; use letters, digits and dashes")
    if taken := rulebook_files(folder).get(name):
        raise HostError(
            f"{name!r} is a shipped rulebook; choose another name" if name in SHIPPED else f"{taken} exists"
        )
    parent = load_rulebook(extends or _worlds_rulebook(world, data_dir), folder)
    make_folder(data_dir)
    folder.mkdir(exist_ok=True)
    path = folder / f"{name}.toml"
    path.write_text(_starter(name, parent), encoding="utf-8")
    say(str(path))


def _worlds_rulebook(world: str | None, data_dir: Path) -> str:
    """Where all the worlds play by one, none need be named."""
    if not (world or (data_dir / FILE).exists()):
        return DEFAULT_RULEBOOK
    with closing(open_database(data_dir)) as db:
        service = Service(GameFiles(data_dir), fair_dice, lambda _: True)
        records = [known_world(db, world)] if world else world_ids(db)
        played = {one: service.chosen(db, one, _foundry(db, one)) or DEFAULT_RULEBOOK for one in records}
    if len({*played.values()}) > 1:
        listed = ", ".join(f"{one} plays {name}" for one, name in played.items())
        raise HostError(f"{listed}; choose one with --world, or a rulebook with --extends")
    return next(iter(played.values()), DEFAULT_RULEBOOK)


def _foundry(db: sqlite3.Connection, world: str) -> Foundry | None:
    foundry = Known(db, world).foundry
    return foundry if foundry.system else None


def _starter(name: str, parent: Rulebook) -> str:
    """The file offers settings only for the kinds of test that the parent has."""
    lacking = [f"# {section}." for section in ("checks", "saves", "percentile") if not getattr(parent, section)]
    paragraphs = Path(__file__).with_name("starter.toml").read_text(encoding="utf-8").split("\n\n")
    text = "\n\n".join(part for part in paragraphs if not any(mark in part for mark in lacking))
    order = json.dumps(parent.saves and parent.saves.order, ensure_ascii=False)
    return text.replace("NAME", name).replace("PARENT", parent.name).replace("ORDER", order)
