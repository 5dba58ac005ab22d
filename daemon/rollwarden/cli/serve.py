import asyncio
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from pydantic import ValidationError

from rollwarden_rules.values import explain

from ..errors import HostError
from ..server.settings import Settings
from ..store.database import open_database, transaction
from ..store.pairing import issue_code
from ..store.worlds import world_ids
from .options import DEFAULT_DATA_DIR, DEFAULT_HOST, DEFAULT_PORT, DataDir, Host, Port
from .terminal import tell


def serve(host: Host = DEFAULT_HOST, port: Port = DEFAULT_PORT, data_dir: DataDir = DEFAULT_DATA_DIR) -> None:
    """Run the daemon until Ctrl+C."""
    # Imported here, so that the other commands start without the server's libraries.
    from ..server.daemon import run_daemon
    from ..server.logs import start_logging

    try:
        settings = Settings(data_dir=data_dir, host=host, port=port)
    except ValidationError as error:
        raise HostError(explain(error, Settings)) from None
    start_logging()
    # Only a person is shown a code. In a service's log it would be there for anyone to read.
    asyncio.run(run_daemon(settings, ready=partial(_greet, data_dir) if sys.stderr.isatty() else None))


def _greet(data_dir: Path, port: int) -> None:
    with closing(open_database(data_dir)) as db, transaction(db):
        code = None if world_ids(db) else issue_code(db, None, time.time())
    if code:
        tell("")
        tell(f"If Foundry lacks the module, install it from the manifest http://localhost:{port}/module.json")
        tell("In your world, click the Rollwarden light over the list of players, and enter:")
        tell(f"  Address  ws://localhost:{port}")
        tell(f"  Code     {code}   (good once, for ten minutes; `rollwarden pair` gives another)")
        tell("")
