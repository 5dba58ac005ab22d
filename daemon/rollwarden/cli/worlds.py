from contextlib import closing
from typing import Annotated

import typer

from ..store import worlds as stored
from ..store.backups import FOLDER
from ..store.database import open_database, transaction
from ..store.restoring import note_shut_out
from .options import DEFAULT_DATA_DIR, DataDir, known_world, option
from .terminal import local_time, printable, say, show_table


def worlds(
    forget: Annotated[str | None, option("forget", "Delete this world's whole record and its pairings.")] = None,
    yes: Annotated[bool, option("yes", "Forget it without asking.")] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """List the worlds, or forget one."""
    with closing(open_database(data_dir)) as db:
        if forget is None:
            found = stored.worlds(db)
            rows = [(one.id, one.rulebook or "(not chosen)", one.calls, local_time(one.last_call)) for one in found]
            show_table(["World", "Rulebook", "Calls", "Last call"], rows)
            return
        world = known_world(db, forget)
        if not yes:
            typer.confirm(printable(f"Delete every roll, cost and pairing of {world!r} for good?"), abort=True)
        with transaction(db):
            note_shut_out(data_dir, stored.forget(db, world))
        say(f"Forgot {world!r}. The backups in {data_dir / FOLDER} still hold it, until they are deleted.")
