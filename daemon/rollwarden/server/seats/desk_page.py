"""The desk's page of seats. A code is shown only when asked for, since the GM's screen may be the table's."""

import json
import sqlite3
import time
from collections.abc import Container, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from ...store import pairing, seats
from ...store.facts import Known
from ...table.model.roster import RosterUser
from ...table.refusals import Refusal
from ...table.views.drawing import Option
from ...table.words import Words, dotted, phrase
from ..home_network import HomeNetwork
from ..settings import Settings
from ..wire.incoming import Seats
from .addresses import addresses, is_this_computer


class Invitation(TypedDict):
    link: str
    qr: str
    """A picture of it, as a data URL."""
    advice: Words


class ListedUser(TypedDict):
    id: str
    name: Words
    button: Option | None
    """Pressing this shows a code, or hides it."""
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
    door: Option | None
    """The button that lets phones in, or shuts them out. There is none where they can reach the daemon anyway."""
    users: list[ListedUser]
    elsewhere: list[Option]
    """The seats of the other records that this pairing opens. They play on there, even if this is no copy after all."""


class Door(NamedTuple):
    """How the home network stands for one world."""

    is_open: bool
    hosts: list[str]
    fault: str


def door(home: HomeNetwork, world: str) -> Door | None:
    is_open = world in home.worlds
    return Door(is_open, home.hosts if is_open else [], home.fault) if home.listen else None


def invite(db: sqlite3.Connection, world: str, user: str, browser: int) -> str:
    if (found := next((one for one in _users(db, world) if one.id == user), None)) is None:
        raise Refusal("invalid", f"this world has no user {user!r}", phrase("Seats.NoUser"))
    return seats.invite(db, world, user, browser, time.time(), found.name)


def revoke(db: sqlite3.Connection, browser: int, seat: int) -> list[bytes]:
    return [link for record in pairing.records_opened(db, browser) for link in seats.revoke(db, record, seat)]


def page(
    db: sqlite3.Connection,
    world: str,
    browser: int,
    settings: Settings,
    request: Seats,
    online: Container[int],
    door: Door | None,
) -> SeatsPage:
    now, found = time.time(), addresses(request.address, settings, door.hosts if door else ())
    via = request.via if request.via and request.via in found else found[0]
    invited = seats.invited(db, request.code, now) if request.code else None
    # In the fragment, the code is in no request line, and a chat program's preview cannot spend it.
    links = {invited.user: f"{via}/seat/#{request.code}"} if invited and invited.world == world else {}
    listed, users = seats.of_world(db, world, now), {user.id: user for user in _users(db, world)}
    gone = {one.user: one.name for one in listed if one.user not in users}
    others = [record for record in pairing.records_opened(db, browser) if record != world]
    local = is_this_computer(via)

    def seats_of(user: str) -> list[Option]:
        return [_listed(one, online, found) for one in listed if one.user == user]

    shown = [
        _user(one, seats_of(one.id), links.get(one.id)) for one in sorted(users.values(), key=lambda user: user.gm)
    ]
    return {
        "code": request.code if links else None,
        "via": via,
        "link": next(iter(links.values()), None),
        "addresses": [
            {"value": json.dumps({"via": one}), "label": one, "chosen": one == via} for one in found if not local
        ],
        "warning": _unreachable(door) if local else phrase("Seats.Plain") if via.startswith("http:") else None,
        "door": _door_button(door) if door and (local or door.is_open) else None,
        "users": shown + [_former_user(id_, name, seats_of(id_)) for id_, name in gone.items()],
        "elsewhere": [one for record in others for one in _elsewhere(db, record, online)],
    }


def _unreachable(door: Door | None) -> Words:
    if door and door.is_open and door.fault:
        return phrase("Seats.Blocked", why=door.fault)
    return phrase("Seats.Local" if door and not door.is_open else "Seats.NoNetwork")


def _door_button(door: Door) -> Option:
    label = phrase("Seats.ShutOut" if door.is_open else "Seats.LetIn")
    return {"value": json.dumps({"let_in": not door.is_open}), "label": label, "chosen": door.is_open}


def _former_user(id_: str, name: str, listed: list[Option]) -> ListedUser:
    """They were deleted, or have no role now, so their seats show nothing and can only be revoked."""
    words = phrase("Seats.Former", name=name or phrase("Card.Someone"))
    return {"id": id_, "name": words, "button": None, "seats": listed, "invitation": None}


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


def _listed(seat: seats.Seat, online: Container[int], known: Sequence[str] = ()) -> Option:
    """`known` are the addresses at which a phone could find the daemon now."""
    is_lost = seat.origin.startswith("http:") and known and not any(one.startswith(seat.origin) for one in known)
    taken = "Lost" if is_lost and not any(map(is_this_computer, [seat.origin, *known])) else "Taken"
    state = "Open" if seat.id in online else taken if seat.taken else "Unused"
    return {"value": json.dumps({"revoke": seat.id}), "label": phrase(f"Seats.{state}", when={"time": seat.since})}


def _elsewhere(db: sqlite3.Connection, record: str, online: Container[int]) -> list[Option]:
    names = {user.id: user.name for user in _users(db, record)}
    listed = [
        (names.get(seat.user, seat.name or seat.user), _listed(seat, online))
        for seat in seats.of_world(db, record, time.time())
    ]
    return [{**option, "label": dotted([record, name, option["label"]])} for name, option in listed]


def _invitation(link: str, user: RosterUser) -> Invitation:
    import segno  # here, so that a table with no phones does not pay for it

    picture = segno.make_qr(link).svg_data_uri(scale=6, light="white")
    return {"link": link, "qr": picture, "advice": phrase("Seats.ForAGM" if user.gm else "Seats.Scan", name=user.name)}
