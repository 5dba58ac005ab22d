"""Getting in: pairing and saying hello. Until then a connection is a stranger, and learns nothing."""

import asyncio
import sqlite3
import time

from .. import __version__
from ..store import pairing
from ..table.refusals import Refusal
from .frames import BadFrame, read
from .house import House
from .link import Link
from .logs import log
from .room import Room
from .settings import LARGEST_GREETING, MOST_PAIRED, MOST_STRANGERS
from .wire import PROTOCOL, Hello, Pair, Paired, Rules, Welcome


async def let_in(house: House, link: Link) -> Room | None:
    """The room that a new connection has joined, or None if it did not say hello in time."""
    house.strangers.append(link)
    # The oldest goes, not the newest, so that idle strangers cannot keep a GM out.
    if len(house.strangers) > MOST_STRANGERS:
        house.strangers.pop(0).dismiss(Refusal("busy", "too many connections are waiting to say hello"))
    try:
        async with asyncio.timeout(house.settings.patience):
            while (room := await _hear(house, link, await link.connection.recv(decode=False))) is None:
                pass
            return room
    except TimeoutError:
        link.refuse(Refusal("not_paired", f"say hello within {house.settings.patience:g} seconds"))
        await link.close(1008)
        return None
    finally:
        if link in house.strangers:
            house.strangers.remove(link)


async def _hear(house: House, link: Link, frame: bytes) -> Room | None:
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
            return await _welcome(house, link, message)
        await _pair(house, link, message)
    except BadFrame as fault:
        link.refuse(fault, fault.id)
    except Refusal as refusal:
        if isinstance(message, Pair | Hello) and house.complaints.take():
            log.warning("turned away", world=message.world, origin=link.origin, why=refusal.code)
        link.refuse(refusal, getattr(message, "id", None))
    await asyncio.sleep(0)  # a stranger's queued frames must not keep the loop to themselves
    return None


async def _pair(house: House, link: Link, pair: Pair) -> None:
    # Taken before the attempt and given back on success, so that guessing in parallel gains nothing.
    if not house.pairings.take():
        raise Refusal("rate", "too many failed pairings; wait a minute")
    origin = link.origin
    token = await house.write(lambda db: pairing.redeem_code(db, pair.code, pair.world, origin, pair.name, time.time()))
    house.pairings.give_back()
    log.info("paired", world=pair.world, origin=origin)
    link.send(Paired(token=token))


async def _welcome(house: House, link: Link, hello: Hello) -> Room:
    origin = link.origin

    def admit(db: sqlite3.Connection) -> tuple[int, Rules]:
        return pairing.admit(db, hello.token, hello.world, origin), house.rules(db, hello.world)

    browser, rules = await house.write(admit)
    if sum(len(room.browsers) for room in house.rooms.values()) >= MOST_PAIRED:
        raise Refusal("busy", f"the daemon takes at most {MOST_PAIRED} connections")
    if hello.world not in house.rooms:
        house.rooms[hello.world] = Room(hello.world, house.writer)
    link.send(Welcome(version=__version__, now=time.time(), origin=origin, rules=rules))
    house.rooms[hello.world].join(link, browser)
    log.info("connected", world=hello.world, browser=browser)
    return house.rooms[hello.world]
