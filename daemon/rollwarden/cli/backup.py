import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from ..app import cards
from ..errors import HostError
from ..store import backups, restoring
from ..store.database import require_database, sole_use
from ..store.inspection import FILE, read_only
from .options import DEFAULT_DATA_DIR, DataDir, Force, option, require_free
from .terminal import say


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    force: Force = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Write the database, your rulebooks and your sheet files as one file. It is safe during play."""
    require_database(data_dir)
    require_free(file, force=force)
    with backups.draft_of(file) as draft:
        backups.back_up(data_dir, draft)
        with closing(read_only(draft)) as db:
            if file.exists() and (lost := cards.unreadable(db)):
                raise HostError(
                    f"{data_dir / FILE} has calls that cannot be read ({', '.join(lost[:5])}), and {file} may "
                    "have them whole; back up under another name"
                )
            if backups.is_of_another_campaign(file, db):
                raise HostError(f"{data_dir / FILE} has none of the calls that {file} has; back up under another name")
        draft.replace(file)
    say(f"Backed up to {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="A backup: the daemon's own, or one that `rollwarden backup` wrote.")],
    yes: Annotated[bool, option("yes", "On a terminal, do not ask first.")] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Put a backup in place, keeping whatever it replaces. Stop the daemon first."""
    restoring.check_backup(file)
    with sole_use(data_dir):
        lost = restoring.losses(data_dir, file)
        for sentence in lost:
            say(sentence)
        if lost and sys.stdin.isatty() and not yes:
            typer.confirm("Restore it?", abort=True)
        aside = restoring.restore(data_dir, file)
    say(f"Restored {file}" + (f". What it replaced is in {aside}" if aside else ""))
