"""What the daemon does for its data while nobody plays: making the file whole, checking it, and backing it up."""

import asyncio
import sqlite3
import time
from contextlib import suppress

from ..errors import HostError
from ..store.backups import keep_a_dated_backup
from ..store.database import checkpoint
from ..store.inspection import Damaged
from ..table.refusals import Refusal
from .hub import Hub
from .logs import log


async def look_after_the_data(hub: Hub) -> None:
    settings, backed_up = hub.settings, None
    while True:
        await asyncio.sleep(settings.heartbeat)
        played, quiet = hub.played, time.monotonic() - hub.played
        if quiet < settings.heartbeat:
            continue
        if backed_up is None or (backed_up != played and quiet > settings.pause):
            await back_up(hub)
            backed_up = played
        else:
            with suppress(Refusal):  # logged where it arose
                await hub.read(checkpoint)


async def back_up(hub: Hub) -> None:
    try:
        await hub.read(checkpoint)
        if backup := await asyncio.to_thread(keep_a_dated_backup, hub.settings.data_dir):
            log.info("backed up", file=str(backup))
    except Refusal:
        pass
    except Damaged as damage:
        hub.guard.fault = str(damage)
        log.error("the database cannot be used", error=str(damage))
    except (HostError, OSError, sqlite3.Error) as error:
        log.error("no backup could be made", error=str(error))
