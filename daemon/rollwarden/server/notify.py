"""Telling systemd how the daemon is doing (sd_notify). Without systemd, this does nothing."""

import asyncio
import os
import socket
import sys
from contextlib import suppress


def notify(state: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if address and sys.platform != "win32":
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as sender:
            sender.setblocking(False)
            sender.sendto(state.encode(), "\0" + address[1:] if address.startswith("@") else address)


async def feed_watchdog() -> None:
    """The feeding runs on the event loop, so that a stuck loop is noticed."""
    while interval := int(os.environ.get("WATCHDOG_USEC", 0)):
        notify("WATCHDOG=1")
        await asyncio.sleep(interval / 2_000_000)
