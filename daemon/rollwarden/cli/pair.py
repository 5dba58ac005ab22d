import sys
import time
from contextlib import closing
from typing import Annotated

from ..errors import HostError
from ..store.database import open_database, transaction
from ..store.pairing import issue_code
from ..store.worlds import world_ids
from .options import DEFAULT_DATA_DIR, DataDir, option
from .terminal import say, tell


def pair(
    world: Annotated[str | None, option("world", "The world to pair. Without it, only a new world can.")] = None,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Print a code that pairs one GM's browser. It works once, for ten minutes."""
    if world is not None and not (world and world.isprintable()):
        raise HostError(f"{world!r} is not a world's id; the module's Connection window shows the command to run")
    with closing(open_database(data_dir, create=True)) as db, transaction(db):
        code = issue_code(db, world, time.time())
        known = world_ids(db)
    say(code)
    if world and known and world not in known:
        tell(f"That code is for a new world, {world!r}. The ones already known are: {', '.join(known)}")
    if sys.stdout.isatty():
        tell(f"Enter it in Foundry within ten minutes. It is for the daemon whose data is in {data_dir}")
