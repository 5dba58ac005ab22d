"""What the daemon does for its data while nobody plays: making the file whole, checking it, and backing it up."""

import asyncio
import sqlite3
import time
from contextlib import suppress

from ..errors import HostError
from ..store.backups import FOLDER, keep_a_dated_backup
from ..store.database import checkpoint
from ..store.inspection import Damaged
from ..table.refusals import Refusal
from .hub import Hub
from .logs import log

BEATS_BETWEEN_TRIES = 15
"""A backup that failed is tried again, so that the light clears once the host has put it right."""


async def look_after_the_data(hub: Hub) -> None:
    settings, backed_up, tried = hub.settings, None, 0.0
    while True:
        await asyncio.sleep(settings.heartbeat)
        played, quiet = hub.played, time.monotonic() - hub.played
        if quiet < settings.heartbeat:
            continue
        retry = hub.backup_fault and time.monotonic() - tried > BEATS_BETWEEN_TRIES * settings.heartbeat
        if backed_up is None or retry or (backed_up != played and quiet > settings.pause):
            await back_up(hub)
            backed_up, tried = played, time.monotonic()
        else:
            with suppress(Refusal):  # logged where it arose
                await hub.read(checkpoint)


async def back_up(hub: Hub) -> None:
    try:
        await hub.read(checkpoint)
        if backup := await asyncio.to_thread(keep_a_dated_backup, hub.settings.data_dir):
            log.info("backed up", file=str(backup))
        hub.backup_fault = None
    except Refusal:
        pass
    except Damaged as damage:
        hub.guard.fault = str(damage)
        log.error("the database cannot be used", error=str(damage))
    except (HostError, OSError, sqlite3.Error) as error:
        fault = f"no backup can be written to {hub.settings.data_dir / FOLDER} ({getattr(error, 'strerror', error)})"
        if fault != hub.backup_fault:
            log.error("no backup could be made", error=fault)
        hub.backup_fault = fault
