import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ..errors import HostError
from ..store import worlds as stored
from ..store.backups import FOLDER, back_up, dated
from ..store.database import open_database, sole_use, transaction
from ..store.restoring import note_shut_out
from ..store.stamps import addresses
from .options import DEFAULT_DATA_DIR, DataDir, known_world, option
from .terminal import local_time, printable, say, show_table


def worlds(
    forget: Annotated[str | None, option("forget", "Delete this world's whole record and its pairings.")] = None,
    join: Annotated[tuple[str, str] | None, option("join", "Move all of record B into A.", metavar="A B")] = None,
    yes: Annotated[bool, option("yes", "Forget it without asking.")] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """List the worlds, forget one, or join two records of one campaign."""
    if forget is not None and join:
        raise HostError("give --forget or --join, not both")
    with closing(open_database(data_dir)) as db:
        if join:
            _join(db, data_dir, *(known_world(db, record) for record in join))
        elif forget is not None:
            _forget(db, data_dir, known_world(db, forget), yes=yes)
        else:
            rows = [
                (one.id, one.rulebook or "(not chosen)", one.calls, local_time(one.last_call), _address(db, one.id))
                for one in stored.worlds(db)
            ]
            show_table(["World", "Rulebook", "Calls", "Last call", "Played at"], rows)


def _address(db: sqlite3.Connection, record: str) -> str:
    return next(iter(addresses(db, record)), "")


def _join(db: sqlite3.Connection, data_dir: Path, kept: str, other: str) -> None:
    if kept == other or stored.foundry_id(kept) != stored.foundry_id(other):
        raise HostError("name two records of one Foundry world, such as keep and keep~2")
    with sole_use(data_dir):
        back_up(data_dir, backup := dated(data_dir, "before-join"))
        with transaction(db):
            moved = stored.summary(db, other).calls
            stored.join(db, kept, other)
    say(f"Moved all of {other!r} into {kept!r} (calls: {moved}). The backup {backup} has the two apart.")


def _forget(db: sqlite3.Connection, data_dir: Path, world: str, *, yes: bool) -> None:
    if not yes:
        typer.confirm(printable(f"Delete every roll, cost and pairing of {world!r} for good?"), abort=True)
    with transaction(db):
        note_shut_out(data_dir, stored.forget(db, world))
    say(f"Forgot {world!r}. The backups in {data_dir / FOLDER} still hold it, until they are deleted.")
