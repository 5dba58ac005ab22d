"""Serving one phone. Who it is comes from its token, and from nothing else that it sends."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from functools import cache, partial

from pydantic import TypeAdapter, ValidationError

from ...app.screens import Screen, SeatTrip
from ...app.trip import News
from ...store import seats
from ...store.seats import Seat
from ...store.writer import Job, T
from ...table.refusals import Refusal
from ..client import Client
from ..handshake import as_a_stranger
from ..hub import Hub
from ..logs import log
from ..settings import LARGEST_SEAT_FRAME, MOST_PHONES, MOST_PHONES_A_SEAT, SEAT_FRAMES_A_SECOND
from ..wire.seat import FromSeat, LookAt, OpenFormOnSeat, Replied, Sit, Tap, Turn
from .phones import Phone, WorldPhones, turn_away


async def attend_seat(hub: Hub, client: Client, *, by_home_network: bool) -> None:
    try:
        async with as_a_stranger(hub, client):
            if not isinstance(first := await _next_frame(client), Sit):
                raise Refusal("invalid", "a seat must first show its token")
            seat = await _sit(hub, first, client.origin or "")
            if by_home_network and seat.world not in hub.home.worlds:
                raise Refusal("busy", "this world does not let phones in")
        world = hub.world(seat.world)
        phones = world.seats = world.seats or WorldPhones(world.id, hub.writer, hub.service, lambda: world.is_synced)
        _make_room(hub, seat, phones.phones)
        phones.phones.append(phone := Phone(client, seat, Screen(seat.user, first.turned), by_home_network))
        phones.tell(News(), [phone])
        try:
            while True:
                await _reply_to(hub, phones, phone, await _next_frame(client))
        finally:
            phones.phones.remove(phone)
    except TimeoutError:
        await client.close(1008)
    except Refusal as refusal:
        turn_away(client, refusal)
        await client.connection.wait_closed()


async def _next_frame(client: Client) -> FromSeat:
    """The page never sends a malformed frame, so a client that does is disconnected."""
    frame = await client.connection.recv(decode=False)
    if client.dismissed:
        raise Refusal("not_now", "this connection is being closed")
    if len(frame) > LARGEST_SEAT_FRAME:
        raise Refusal("too_big", f"a seat's frame may hold at most {LARGEST_SEAT_FRAME // 1024} KiB")
    try:
        return _from_seat().validate_json(frame)
    except ValidationError:
        raise Refusal("invalid", "that is not one of a seat's frames") from None


async def _sit(hub: Hub, frame: Sit, origin: str) -> Seat:
    if (seat := await hub.read(partial(seats.held_by, token=frame.token))) is None:
        seat = await hub.write(lambda db: seats.take(db, frame.code, frame.token, origin[:300], time.time()))
        log.info("seat taken", world=seat.world, user=seat.user, seat=seat.id)
    if not hub.seat_frames.take(seat.id):
        raise _too_fast()
    return seat


def _make_room(hub: Hub, seat: Seat, phones: list[Phone]) -> None:
    """A phone that has changed network leaves a dead connection behind, so the oldest goes."""
    own = [phone for phone in phones if phone.seat.id == seat.id and not phone.client.dismissed]
    if len(own) >= MOST_PHONES_A_SEAT:
        own[0].client.cut("its seat has too many connections")
    elif len(hub.phones) >= MOST_PHONES:
        raise Refusal("busy", f"the daemon takes at most {MOST_PHONES} phones")


async def _reply_to(hub: Hub, phones: WorldPhones, phone: Phone, frame: FromSeat) -> None:
    if isinstance(frame, Sit):
        raise Refusal("invalid", "this connection already has its seat")
    seat = phone.seat

    def as_its_user(job: Callable[[SeatTrip], T]) -> Job[tuple[T, News]]:
        def guarded(db: sqlite3.Connection) -> tuple[T, News]:
            if not seats.is_open(db, seat):
                raise seats.revoked()
            return job(trip := phones.trip(db)), trip.news

        return guarded

    try:
        if not hub.seat_frames.take(seat.id):
            await asyncio.sleep(1 / SEAT_FRAMES_A_SECOND)  # a flood waits in its own socket
            raise _too_fast()
        match frame:
            case LookAt(at=at):
                panel, _ = await hub.read(as_its_user(lambda trip: trip.look(seat.user, at)))
                phone.client.send(Replied(id=frame.id, panel=panel))
            case OpenFormOnSeat():
                form, _ = await hub.read(as_its_user(partial(SeatTrip.form, user=seat.user, named=frame)))
                phone.client.send(Replied(id=frame.id, form=form))
            case Turn():
                phone.screen.turned = frame.turned
                phones.tell(News(for_every_seat=True), [phone])
                await phones.refreshed()
                phone.client.send(Replied(id=frame.id))
            case Tap():
                if hub.closing:
                    return  # unanswered, it is sent again to the next daemon
                job = partial(SeatTrip.press, user=seat.user, pressing=frame, id_=frame.id, tapped_at=frame.clicked_at)
                reply, news = await hub.write(as_its_user(job))
                await hub.spread(seat.world, news)
                for call in news.cards:
                    log.info("done", seat=seat.id, world=seat.world, user=seat.user, call=call)
                await phones.refreshed()  # the answer names a card, which the phone must have first
                shown = reply.call if reply.call and phone.screen.shows(reply.call) else None
                phone.client.send(Replied(id=frame.id, code=reply.code, words=reply.words, call=shown))
    except Refusal as refusal:
        phone.client.send(Replied(id=frame.id, code=refusal.code, words=refusal.words(gm=False)))


def _too_fast() -> Refusal:
    return Refusal("rate", "this seat is sending too fast")


@cache
def _from_seat() -> TypeAdapter[FromSeat]:
    return TypeAdapter(FromSeat)
