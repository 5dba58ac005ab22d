"""Getting in: pairing and saying hello. Until then a connection is a stranger, and learns nothing."""

import asyncio
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import cast

from ..app import identity
from ..app.identity import Credentials
from ..store import pairing
from ..store.stamps import record_named
from ..table.refusals import Refusal
from .client import Client
from .doorway import Caller
from .frames import BadFrame, read
from .hub import Hub
from .logs import log
from .settings import LARGEST_GREETING, MOST_PAIRED, MOST_STRANGERS
from .wire.incoming import PROTOCOL, Hello, Pair
from .wire.outgoing import Paired


@asynccontextmanager
async def as_a_stranger(hub: Hub, client: Client) -> AsyncIterator[None]:
    """For as long as a connection has yet to show a token. Raises `TimeoutError` if that is too long.

    To leave the block without an exception is to say that it has shown one.
    """
    hub.strangers.append(client)
    # The oldest goes, not the newest, so that idle strangers cannot keep a GM out.
    if len(hub.strangers) > MOST_STRANGERS:
        hub.strangers.pop(0).dismiss(Refusal("busy", "too many connections are waiting to say hello"))
    try:
        async with asyncio.timeout(hub.settings.patience):
            yield
        cast(Caller, client.connection).trust()
    finally:
        if client in hub.strangers:
            hub.strangers.remove(client)


async def greet(hub: Hub, client: Client) -> Hello | None:
    """The hello with which a new connection has shown its token, or None if it did not say one in time."""
    try:
        async with as_a_stranger(hub, client):
            while (hello := await _hear(hub, client, await client.connection.recv(decode=False))) is None:
                if client.connection.transport.is_closing():  # the rest of its queue is not worth refusing
                    await client.connection.wait_closed()
                    raise client.connection.protocol.close_exc
            return hello
    except TimeoutError:
        client.refuse(Refusal("not_paired", f"say hello within {hub.settings.patience:g} seconds"))
        await client.close(1008)
        return None


async def _hear(hub: Hub, client: Client, frame: bytes) -> Hello | None:
    message = None
    try:
        message = read(frame) if len(frame) <= LARGEST_GREETING else None
        if not isinstance(message, Pair | Hello):
            raise Refusal("not_paired", f"say hello first, in at most {LARGEST_GREETING // 1024} KiB")
        if message.protocol < PROTOCOL:
            raise Refusal("update_module", f"the daemon speaks protocol {PROTOCOL}; update the Foundry module")
        if message.protocol > PROTOCOL:
            raise Refusal("update_daemon", f"the daemon speaks only protocol {PROTOCOL}; update the daemon")
        if message.traces is not None and message.stamp is None:
            raise Refusal("update_module", "this module is older than the daemon; update the Foundry module")
        if isinstance(message, Hello):
            await _admit(hub, client, message)
            return message
        await _pair(hub, client, message)
    except BadFrame as fault:
        client.refuse(fault.refusal, fault.id)
    except Refusal as refusal:
        if isinstance(message, Pair | Hello) and hub.complaints.take():
            origin = client.origin and client.origin[:200]  # it can be as long as a whole request
            log.warning("turned away", world=message.world, origin=origin, why=refusal.code)
        client.refuse(refusal, getattr(message, "id", None))
    await asyncio.sleep(0)  # a stranger's queued frames must not keep the loop to themselves
    return None


async def _pair(hub: Hub, client: Client, pair: Pair) -> None:
    # Taken before the attempt and given back on success, so that guessing in parallel gains nothing.
    if not hub.pairings.take():
        raise Refusal("rate", "too many failed pairings; wait a minute")
    origin = client.origin

    def spend(db: sqlite3.Connection) -> str:
        shown = record_named(db, pair.stamp or "", pair.traces or ())
        return identity.pair(db, pair.code, pair.world, origin, pair.name, time.time(), shown)

    token = await hub.write(spend)
    hub.pairings.give_back()
    log.info("paired", world=pair.world, origin=origin)
    await hub.review_pairings()
    client.send(Paired(token=token))


async def _admit(hub: Hub, client: Client, hello: Hello) -> None:
    origin = client.origin
    client.browser = await hub.read(lambda db: pairing.admit(db, hello.token, hello.world, origin))
    if len(hub.paired) >= MOST_PAIRED:
        raise Refusal("busy", f"the daemon takes at most {MOST_PAIRED} connections")
    if origin is not None:
        client.credentials = Credentials.BROWSER if hello.stamp is None else Credentials.FOUNDRY
    if client.credentials != Credentials.FOUNDRY:  # a script has no world that could be a copy
        await hub.enter(client, await hub.read(lambda db: pairing.records_opened(db, client.browser)[0]))
    hub.paired.append(client)
