from pathlib import Path
from typing import Annotated

import typer

from ..store import backups
from ..store.database import FILE, open_database
from .options import DEFAULT_DATA_DIR, DataDir, Force, require_free
from .terminal import say


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    force: Force = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Write a consistent copy of the database. It is safe during play."""
    open_database(data_dir).close()
    require_free(file, force=force)
    backups.copy_database(data_dir / FILE, file)
    say(f"Backed up to {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `rollwarden backup` wrote.")],
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Put a backup in place, keeping the database that it replaces. Stop the daemon first."""
    aside = backups.restore(data_dir, file)
    say(f"Restored {file}" + (f". The database that it replaced is in {aside}" if aside else ""))
