"""Getting in: pairing and saying hello. Until then a connection is a stranger, and learns nothing."""

import asyncio
import sqlite3
import time
from contextlib import nullcontext
from typing import NamedTuple

from .. import __version__, identity
from ..identity import Credentials, Witness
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
from .wire import PROTOCOL, Hello, Pair, Paired, Rules, Sealing, Welcome


class _Admission(NamedTuple):
    browser: int
    record: str
    witness: Witness | None
    rules: Rules
    to_post: Credentials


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
    token = await hub.write(
        lambda db: identity.pair(db, pair.code, pair.world, origin, pair.name, pair.traces or (), time.time())
    )
    hub.pairings.give_back()
    log.info("paired", world=pair.world, origin=origin)
    await hub.review_pairings()
    client.send(Paired(token=token))


async def _welcome(hub: Hub, client: Client, hello: Hello) -> WorldClients | None:
    origin, world, traces = client.origin, hello.world, hello.traces
    client.foundry_id = world
    if origin is not None:
        client.credentials = Credentials.BROWSER if traces is None else Credentials.FOUNDRY

    def admit(db: sqlite3.Connection) -> _Admission | Sealing:
        browser, witness = pairing.admit(db, hello.token, world, origin), None
        if traces is not None and sealing:
            witness = Witness(identity.seal_for(db, browser, world, traces), traces)
            if witness.seal not in traces:
                return Sealing(seal=witness.seal)
        record = identity.arrive(db, world, witness, others) if witness else identity.usual_record(db, browser, world)
        rules = rules_for(db, hub.service, Sender(record))
        return _Admission(browser, record, witness, rules, identity.credentials_to_post(db, record))

    sealing = client.credentials == Credentials.FOUNDRY and hello.can_seal
    # One at a time, so that each Foundry is compared with all that came before it.
    async with hub.admitting if sealing else nullcontext():
        others = [one.witness for _, one in hub.paired_clients() if one.witness and one.foundry_id == world]
        admission = await (hub.write if sealing else hub.read)(admit)
        if isinstance(admission, Sealing):
            client.send(admission)
            return None
        if sealing:
            await hub.regroup(world)
        return _join(hub, client, admission)


def _join(hub: Hub, client: Client, admission: _Admission) -> WorldClients:
    if sum(len(world.clients) for world in hub.worlds.values()) >= MOST_PAIRED:
        raise Refusal("busy", f"the daemon takes at most {MOST_PAIRED} connections")
    browser, record, client.witness, rules, to_post = admission
    if record not in hub.worlds:
        hub.worlds[record] = WorldClients(record, hub.writer)
    command, now = hub.settings.pair_command(record), time.time()
    client.send(Welcome(version=__version__, now=now, origin=client.origin, pair_command=command, rules=rules))
    client.browser, client.sender = browser, Sender(record)
    hub.worlds[record].require(to_post)
    hub.worlds[record].join(client)
    log.info("connected", world=record, browser=browser)
    return hub.worlds[record]
