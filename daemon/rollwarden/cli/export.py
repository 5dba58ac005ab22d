import csv
import io
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple, TextIO

from rollwarden_rules import AidOutcome, Modifier, Rulebook

from ..store.database import open_database
from ..store.record import every_call
from ..store.worlds import worlds
from ..table.call import Call
from ..table.views.secrecy import title
from .options import DEFAULT_DATA_DIR, DataDir, Force, World, known_world, option, require_free
from .terminal import printable


class Format(StrEnum):
    CSV = "csv"
    JSONL = "jsonl"


class Line(NamedTuple):
    time: str
    call: str
    row: int
    actor: str
    actor_uuid: str
    kind: str
    label: str
    title: str
    die: int | None
    target: int | None
    margin: int | None
    odds: float | None
    modifiers: str
    result: str | None
    won: bool | None
    cost: str | None
    cost_damage: str | None
    cost_owed: bool
    damage_applied: int
    tick: bool
    visibility: str
    note: str
    rulebook: str
    rulebook_digest: str


def export(
    world: World = None,
    format_: Annotated[Format, option("format", "CSV for a spreadsheet, or JSON Lines.")] = Format.CSV,
    output: Annotated[Path | None, option("output", "Write to this file, not to standard output.")] = None,
    force: Force = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Print a world's whole record, one line a row. It includes the GM's secrets."""
    with closing(open_database(data_dir)) as db:
        world = known_world(db, world)
        if output:
            require_free(output, force=force)
        calls: Iterable[tuple[Call, Rulebook]] = every_call(db, world)
        if sys.stderr.isatty() and (output or not sys.stdout.isatty()):
            calls = _with_progress(calls, next(known.calls for known in worlds(db) if known.id == world))
        lines = (line for call, book in calls for line in _lines(call, book))
        # Without the byte-order mark, Excel reads accents in the local code page.
        encoding, write = ("utf-8-sig", _write_csv) if format_ is Format.CSV else ("utf-8", _write_jsonl)
        with io.TextIOWrapper(output.open("wb") if output else sys.stdout.buffer, encoding, newline="") as stream:
            write(lines, stream)


def _lines(call: Call, book: Rulebook) -> Iterator[Line]:
    winners = call.winners
    for index, row in enumerate(call.rows):
        outcome, cost, ruling = row.outcome, row.cost, row.ruling
        bonuses: tuple[Modifier | AidOutcome, ...] = (*outcome.modifiers, *outcome.aid) if outcome else ()
        yield Line(
            time=datetime.fromtimestamp(call.opened, UTC).isoformat(timespec="seconds"),
            call=call.id,
            row=index,
            actor=row.actor.name,
            actor_uuid=row.actor.uuid,
            kind=row.test.kind,
            label=row.label,
            title=title(row, book),
            die=outcome.die if outcome else None,
            target=outcome.target if outcome else None,
            margin=outcome.margin if outcome else None,
            odds=row.odds,
            modifiers=", ".join(f"{bonus.label} {bonus.bonus:+}" for bonus in bonuses),
            result="skipped" if ruling and ruling.deed == "skipped" else row.result,
            won=None if winners is None else index in winners,
            cost=cost.text if cost else None,
            cost_damage=cost.damage if cost else None,
            cost_owed=row.owed,
            damage_applied=row.applied,
            tick=row.tick,
            visibility=call.visibility,
            note=call.note,
            rulebook=call.rulebook,
            rulebook_digest=call.digest,
        )


def _write_jsonl(lines: Iterable[Line], stream: TextIO) -> None:
    stream.writelines(json.dumps(line._asdict()) + "\n" for line in lines)


def _write_csv(lines: Iterable[Line], stream: TextIO) -> None:
    # All text is quoted, so that a spreadsheet which splits on semicolons finds no new cell inside it.
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(Line._fields)
    writer.writerows([_inert(cell) if isinstance(cell, str) else cell for cell in line] for line in lines)


def _inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = "\n".join(map(printable, text.replace("\r\n", "\n").split("\n")))
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")) else text


def _with_progress(calls: Iterable[tuple[Call, Rulebook]], total: int) -> Iterator[tuple[Call, Rulebook]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), redirect_stdout=False) as progress:
        yield from progress.track(calls, total=total, description="Exporting")
