"""Getting in: pairing and saying hello. Until then a connection is a stranger, and learns nothing."""

import asyncio
import sqlite3
import time

from .. import __version__
from ..service import Sender
from ..store import pairing
from ..table.refusals import Refusal
from .client import Client
from .delivery import WorldClients
from .frames import BadFrame, read
from .hub import Hub
from .logs import log
from .rules import rules_for
from .settings import LARGEST_GREETING, MOST_PAIRED, MOST_STRANGERS
from .wire import PROTOCOL, Hello, Pair, Paired, Rules, Welcome


async def let_in(hub: Hub, client: Client) -> WorldClients | None:
    """The world that a new connection has joined, or None if it did not say hello in time."""
    hub.strangers.append(client)
    # The oldest goes, not the newest, so that idle strangers cannot keep a GM out.
    if len(hub.strangers) > MOST_STRANGERS:
        hub.strangers.pop(0).dismiss(Refusal("busy", "too many connections are waiting to say hello"))
    try:
        async with asyncio.timeout(hub.settings.patience):
            while (world := await _hear(hub, client, await client.connection.recv(decode=False))) is None:
                pass
            return world
    except TimeoutError:
        client.refuse(Refusal("not_paired", f"say hello within {hub.settings.patience:g} seconds"))
        await client.close(1008)
        return None
    finally:
        if client in hub.strangers:
            hub.strangers.remove(client)


async def _hear(hub: Hub, client: Client, frame: bytes) -> WorldClients | None:
    message = None
    try:
        message = read(frame) if len(frame) <= LARGEST_GREETING else None
        if not isinstance(message, Pair | Hello):
            raise Refusal("not_paired", f"say hello first, in at most {LARGEST_GREETING // 1024} KiB")
        if message.protocol < PROTOCOL:
            raise Refusal("update_module", f"the daemon speaks protocol {PROTOCOL}; update the Foundry module")
        if message.protocol > PROTOCOL:
            raise Refusal("update_daemon", f"the daemon speaks only protocol {PROTOCOL}; update the daemon")
        if isinstance(message, Hello):
            return await _welcome(hub, client, message)
        await _pair(hub, client, message)
    except BadFrame as fault:
        client.refuse(fault.refusal, fault.id)
    except Refusal as refusal:
        if isinstance(message, Pair | Hello) and hub.complaints.take():
            log.warning("turned away", world=message.world, origin=client.origin, why=refusal.code)
        client.refuse(refusal, getattr(message, "id", None))
    await asyncio.sleep(0)  # a stranger's queued frames must not keep the loop to themselves
    return None


async def _pair(hub: Hub, client: Client, pair: Pair) -> None:
    # Taken before the attempt and given back on success, so that guessing in parallel gains nothing.
    if not hub.pairings.take():
        raise Refusal("rate", "too many failed pairings; wait a minute")
    origin = client.origin
    token = await hub.write(lambda db: pairing.redeem_code(db, pair.code, pair.world, origin, pair.name, time.time()))
    hub.pairings.give_back()
    log.info("paired", world=pair.world, origin=origin)
    client.send(Paired(token=token))


async def _welcome(hub: Hub, client: Client, hello: Hello) -> WorldClients:
    origin, sender = client.origin, Sender(hello.world)

    def admit(db: sqlite3.Connection) -> tuple[int, Rules]:
        return pairing.admit(db, hello.token, hello.world, origin), rules_for(db, hub.service, sender)

    browser, rules = await hub.read(admit)
    if sum(len(world.clients) for world in hub.worlds.values()) >= MOST_PAIRED:
        raise Refusal("busy", f"the daemon takes at most {MOST_PAIRED} connections")
    if hello.world not in hub.worlds:
        hub.worlds[hello.world] = WorldClients(hello.world, hub.writer)
    command = hub.settings.pair_command(hello.world)
    client.send(Welcome(version=__version__, now=time.time(), origin=origin, pair_command=command, rules=rules))
    client.browser, client.sender = browser, sender
    hub.worlds[hello.world].join(client)
    log.info("connected", world=hello.world, browser=browser)
    return hub.worlds[hello.world]
