"""The desk's page of seats. A code is shown only when asked for, since the GM's screen may be the table's."""

import json
import sqlite3
import time
from collections.abc import Container

from typing_extensions import TypedDict

from ...store import pairing, seats
from ...store.facts import Known
from ...table.model.roster import RosterUser
from ...table.refusals import Refusal
from ...table.views.drawing import Option
from ...table.words import Words, dotted, phrase
from ..settings import DEFAULT_PORT, Settings
from ..wire.incoming import Seats
from .addresses import addresses, is_this_computer


class Invitation(TypedDict):
    link: str
    qr: str
    """A picture of it, as a data URL."""
    advice: Words


class ListedUser(TypedDict):
    id: str
    name: str
    button: Option
    """It shows a code, or hides it."""
    seats: list[Option]
    invitation: Invitation | None


class SeatsPage(TypedDict):
    """Each option's value is the fields of the request that pressing it makes, as JSON."""

    code: str | None
    via: str
    """These two are to be sent back with the next request."""
    link: str | None
    addresses: list[Option]
    warning: Words | None
    command: str | None
    """What opens the daemon to the home network, if no phone can reach it."""
    users: list[ListedUser]
    elsewhere: list[Option]
    """The seats of the other records that this pairing opens. They play on there, even if this is no copy after all."""


def invite(db: sqlite3.Connection, world: str, user: str, browser: int) -> str:
    if all(one.id != user for one in _users(db, world)):
        raise Refusal("invalid", f"this world has no user {user!r}", phrase("Seats.NoUser"))
    return seats.invite(db, world, user, browser, time.time())


def revoke(db: sqlite3.Connection, browser: int, seat: int) -> list[bytes]:
    return [link for record in pairing.records_opened(db, browser) for link in seats.revoke(db, record, seat)]


def page(
    db: sqlite3.Connection, world: str, browser: int, settings: Settings, request: Seats, online: Container[int]
) -> SeatsPage:
    now, found = time.time(), addresses(request.address, settings)
    via = request.via if request.via and request.via in found else found[0]
    invited = seats.invited(db, request.code, now) if request.code else None
    # In the fragment, the code is in no request line, and a chat program's preview cannot spend it.
    links = {invited.user: f"{via}/seat/#{request.code}"} if invited and invited.world == world else {}
    listed, users = seats.of_world(db, world, now), {user.id: user for user in _users(db, world)}
    gone = {one.user: RosterUser(id=one.user, name="?", gm=False) for one in listed if one.user not in users}
    others = [record for record in pairing.records_opened(db, browser) if record != world]
    local, port = is_this_computer(via), [] if settings.port == DEFAULT_PORT else ["--port", str(settings.port)]
    return {
        "code": request.code if links else None,
        "via": via,
        "link": next(iter(links.values()), None),
        "addresses": [{"value": json.dumps({"via": one}), "label": one, "chosen": one == via} for one in found],
        "warning": phrase("Seats.Local") if local else phrase("Seats.Plain") if via.startswith("http:") else None,
        "command": settings.command("serve", "--host", "0.0.0.0", *port) if local else None,
        "users": [
            _user(user, [_listed(one, online) for one in listed if one.user == user.id], links.get(user.id))
            for user in sorted((users | gone).values(), key=lambda user: user.gm)
        ],
        "elsewhere": [one for record in others for one in _elsewhere(db, record, online)],
    }


def _user(user: RosterUser, listed: list[Option], link: str | None) -> ListedUser:
    show: Option = {"value": json.dumps({"invite": user.id}), "label": phrase("Seats.Show")}
    hide: Option = {"value": json.dumps({"code": None}), "label": phrase("Seats.Hide")}
    invitation = _invitation(link, user) if link else None
    return {
        "id": user.id,
        "name": user.name,
        "button": hide if link else show,
        "seats": listed,
        "invitation": invitation,
    }


def _users(db: sqlite3.Connection, world: str) -> tuple[RosterUser, ...]:
    roster = Known(db, world).roster
    return roster.users if roster else ()


def _listed(seat: seats.Seat, online: Container[int]) -> Option:
    state = "Open" if seat.id in online else "Taken" if seat.taken else "Unused"
    return {"value": json.dumps({"revoke": seat.id}), "label": phrase(f"Seats.{state}", when={"time": seat.since})}


def _elsewhere(db: sqlite3.Connection, record: str, online: Container[int]) -> list[Option]:
    names = {user.id: user.name for user in _users(db, record)}
    listed = [
        (names.get(seat.user, seat.user), _listed(seat, online)) for seat in seats.of_world(db, record, time.time())
    ]
    return [{**option, "label": dotted([record, name, option["label"]])} for name, option in listed]


def _invitation(link: str, user: RosterUser) -> Invitation:
    import segno  # here, so that a table with no phones does not pay for it

    picture = segno.make_qr(link).svg_data_uri(scale=6, light="white")
    return {"link": link, "qr": picture, "advice": phrase("Seats.ForAGM" if user.gm else "Seats.Scan", name=user.name)}
