import csv
import io
import json
import sqlite3
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NamedTuple, TextIO

from rollwarden_rules import AidOutcome, Modifier, Rulebook
from rollwarden_rules.names import fold, require

from ..app.cards import unreadable
from ..language import best_language, languages
from ..store import calls
from ..store.database import open_database
from ..store.history import every_call
from ..store.rulebooks import pinned
from ..store.worlds import language_of
from ..table.model.call import Call
from ..table.model.needs import title
from ..table.model.row import NOBODY, Row
from ..table.model.tolls import NO_TOLL
from ..table.policy.secrecy import THE_GM, known_plan, visibility
from .options import DEFAULT_DATA_DIR, DataDir, Force, World, known_world, option, private_file, require_free
from .page import campaign_page
from .terminal import printable, tell


class Format(StrEnum):
    CSV = "csv"
    JSONL = "jsonl"
    HTML = "html"


class ExportedRow(NamedTuple):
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
    item: str
    plan: str
    scene: str
    degree: str | None
    faces: str
    mended: str
    words: str
    conditions_applied: str
    cost_next: int | None
    cost_gear: str | None
    cost_clock: str | None
    cost_ticks: int | None


def export(
    world: World = None,
    format_: Annotated[Format, option("format", "CSV for a spreadsheet, JSON Lines, or a page to read.")] = Format.CSV,
    secrets: Annotated[bool, option("secrets", "Put the GM's secrets on the page too.")] = False,
    language: Annotated[str | None, option("language", "The page's language. By default, the GM's.")] = None,
    output: Annotated[Path | None, option("output", "Write to this file, not to standard output.")] = None,
    force: Force = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Print a world's whole record, one line a row with the GM's secrets, or a page without them."""
    with closing(open_database(data_dir)) as db:
        world = known_world(db, world)
        if output:
            require_free(output, force=force)
        if format_ is Format.HTML:
            known = {fold(one): one for one in languages()}
            language = (
                known[require("language", fold(language), known)] if language else best_language(language_of(db, world))
            )
            with _opened(output, "utf-8") as stream:
                stream.writelines(campaign_page(db, world, language, secrets=secrets))
            for id_ in unreadable(db, world):
                _tell_of_loss(id_)
            return
        stored, watched = every_call(db, world), sys.stderr.isatty() and (output or not sys.stdout.isatty())
        lines = _record(db, world, _with_progress(stored) if watched else stored)
        # Without the byte-order mark, Excel reads accents in the local code page.
        encoding, write = ("utf-8-sig", _write_csv) if format_ is Format.CSV else ("utf-8", _write_jsonl)
        with _opened(output, encoding) as stream:
            write(lines, stream)


def _opened(output: Path | None, encoding: str) -> TextIO:
    return io.TextIOWrapper(private_file(output) if output else sys.stdout.buffer, encoding, newline="")


def _record(db: sqlite3.Connection, world: str, stored: Iterable[tuple[int, str]]) -> Iterator[ExportedRow]:
    for seq, id_ in stored:
        found, lines = calls.at(db, world, seq), []
        with suppress(*calls.UNREADABLE):
            lines = list(_lines(found.call, pinned(db, found.call.digest))) if found else []
        if not lines:
            _tell_of_loss(id_)
        yield from lines


def _tell_of_loss(call: str) -> None:
    tell(f"The call {call} cannot be read, and is left out. A backup may have it whole.")


def _lines(call: Call, book: Rulebook) -> Iterator[ExportedRow]:
    winners = () if call.verdict == "tie" else call.winners
    for index, row in enumerate(call.rows):
        outcome, ruling, costs = row.outcome, row.ruling, [entry.cost for entry in row.charges if entry.cost]
        numbers, paid = outcome or row.adopted, row.toll_order.on_the_sheet if row.toll_order else NO_TOLL
        bonuses: tuple[Modifier | AidOutcome, ...] = (*outcome.modifiers, *outcome.aid) if outcome else ()
        yield ExportedRow(
            time=datetime.fromtimestamp(call.opened, UTC).isoformat(timespec="seconds"),
            call=call.id,
            row=index,
            actor=row.actor.name,
            actor_uuid="" if row.actor.uuid == NOBODY else row.actor.uuid,
            kind=row.kind,
            label=row.label,
            title=title(row, book),
            die=outcome.die if outcome else row.adopted.total if row.adopted else None,
            target=numbers.target if numbers else None,
            margin=numbers.margin if numbers else None,
            odds=row.odds,
            modifiers=", ".join(f"{bonus.label} {bonus.bonus:+}" for bonus in bonuses),
            result=ruling.deed.state
            if ruling and ruling.deed.state in ("skipped", "void", "called_in")
            else row.result,
            won=None if winners is None else index in winners,
            cost="; ".join(cost.text for cost in costs if cost.text) if costs else _quoted(row),
            cost_damage=", ".join(cost.damage for cost in costs if cost.damage) or None,
            cost_owed=bool(row.owed),
            damage_applied=row.applied.damage + paid.damage,
            tick=row.tick,
            visibility=visibility(call),
            note=call.note,
            rulebook=call.rulebook,
            rulebook_digest=call.digest,
            item=call.item.name if call.item else "",
            plan=known_plan(row, THE_GM),
            scene=call.scene.name if call.scene else "",
            degree=outcome.degree if outcome and not ruling else None,
            faces=" ".join(map(str, outcome.faces)) if outcome else "",
            mended=", ".join(entry.deed for _, entry in row.counting if entry.deed.corrects),
            words=ruling.text if ruling else "",
            conditions_applied=", ".join(sorted({*row.applied.conditions, *paid.conditions})),
            cost_next=sum(cost.next or 0 for cost in costs) or None,
            cost_gear="; ".join(cost.item or cost.gear for cost in costs if cost.gear) or None,
            cost_clock="; ".join(cost.clock for cost in costs if cost.clock) or None,
            cost_ticks=sum(cost.ticks_made for cost in costs if cost.clock) or None,
        )


def _quoted(row: Row) -> str | None:
    return row.quote.charge.to_pay if row.quote else None


def _write_jsonl(lines: Iterable[ExportedRow], stream: TextIO) -> None:
    stream.writelines(json.dumps(line._asdict()) + "\n" for line in lines)


def _write_csv(lines: Iterable[ExportedRow], stream: TextIO) -> None:
    # All text is quoted, so that a spreadsheet which splits on semicolons finds no new cell inside it.
    writer = csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(ExportedRow._fields)
    writer.writerows([_inert(cell) if isinstance(cell, str) else cell for cell in line] for line in lines)


def _inert(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    text = "\n".join(map(printable, text.replace("\r\n", "\n").split("\n")))
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@\uff1d\uff0b\uff0d\uff20")) else text


def _with_progress(stored: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), redirect_stdout=False) as progress:
        yield from progress.track(stored, description="Exporting")
