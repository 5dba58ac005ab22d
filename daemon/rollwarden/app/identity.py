"""Which record a connection plays in. Where the facts do not settle that, nothing here decides it: the GM is asked."""

import sqlite3
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from rollwarden_rules.values import Value

from ..store import calls, pairing, stamps, worlds
from ..table.refusals import Refusal
from ..table.words import phrase


class Credentials(IntEnum):
    """How surely a connection is a Foundry. Only the surest kind that a record has may post its cards."""

    SCRIPT = 0
    BROWSER = 1
    FOUNDRY = 2


class Visitor(NamedTuple):
    """A paired browser, and what its world shows."""

    browser: int
    origin: str
    world_stamp: str
    seals: Sequence[str]


class Campaign(Value):
    """A record, as the GM is told of it."""

    record: str
    calls: int
    played: float | None
    address: str | None
    """Where it was last played."""


def pair(
    db: sqlite3.Connection, code: str, world: str, origin: str | None, name: str, now: float, shown: str | None = None
) -> str:
    """Spend a code on a token. `shown` is the record that the world's stamp names, which takes a code made for it."""
    made_for = pairing.spend_code(db, code, world, now)
    known = world if origin is None and world in worlds.world_ids(db) else shown
    if known and not made_for:
        raise _known_as(known)
    record = made_for or worlds.free_name(db, world)
    worlds.add(db, record)
    browser, token = pairing.add_browser(db, world, origin, name, now)
    pairing.grant(db, browser, record)
    return token


def _known_as(record: str) -> Refusal:
    message = f"this very world is already known; make a code with: rollwarden pair --world {record}"
    return Refusal("world_known", message, phrase("Refusal.KnownAs", record=record))


def likeliest_record(db: sqlite3.Connection, visitor: Visitor) -> str:
    """Of those that its pairing opens, the one that its world names, or else the one that it was paired with."""
    opened, named = (
        pairing.records_opened(db, visitor.browser),
        stamps.record_named(db, visitor.world_stamp, visitor.seals),
    )
    if named and named not in opened and visitor.world_stamp == stamps.of_record(db, named).latest:
        raise _known_as(named)  # this pairing cannot open that record, so asking the GM would not help
    return named if named and named in opened else opened[0]


def shows_the_latest(db: sqlite3.Connection, visitor: Visitor, record: str, *, in_play: bool) -> bool:
    """While a record is in play, only its own bridges can say that the stamp on offer has reached its world."""
    _, latest, offered, _ = stamps.of_record(db, record)
    if visitor.world_stamp == latest or (visitor.world_stamp == offered and not in_play):
        return True
    if latest is not None:
        return False
    if not stamps.addresses(db, record):  # no Foundry has played in it yet
        return stamps.record_named(db, visitor.world_stamp, visitor.seals) in (None, record)
    seals = stamps.seals(db, record)  # it was last played under an earlier release
    return not visitor.world_stamp and (not seals or not seals.isdisjoint(visitor.seals))


def knows_the_address(db: sqlite3.Connection, visitor: Visitor, record: str) -> bool:
    known = stamps.addresses(db, record)
    return not known or visitor.origin in known


def campaigns(db: sqlite3.Connection, browser: int, first: str) -> list[Campaign]:
    """Every record that a pairing opens."""
    found = []
    for record in dict.fromkeys([first, *pairing.records_opened(db, browser)]):
        summary = worlds.summary(db, record)
        address, arrived = next(iter(stamps.addresses(db, record).items()), (None, None))
        played = max(summary.last_call or 0, arrived or 0) or None
        found.append(Campaign(record=record, calls=summary.calls, played=played, address=address))
    return found


def record_claimed(db: sqlite3.Connection, visitor: Visitor, record: str | None, world: str) -> str:
    """The one that the GM has named, or for a copy a new one, which is empty but for its rulebook."""
    if record is None:
        worlds.add(db, record := worlds.free_name(db, world), copy_of=likeliest_record(db, visitor))
        pairing.grant(db, visitor.browser, record)
    if record not in pairing.records_opened(db, visitor.browser):
        raise Refusal("not_paired", "this browser's pairing does not open that record")
    return record


def hand_over(db: sqlite3.Connection, visitor: Visitor, record: str, now: float) -> None:
    """Its world may lack whatever was played since the stamp that it showed, so those cards are delivered again."""
    own = stamps.record_named(db, visitor.world_stamp) == record
    calls.post_again_since(db, record, stamps.issued(visitor.world_stamp) if own else 0)
    stamps.note_claim(db, record, now)
    stamps.note_arrival(db, record, visitor.origin, now)


def credentials_to_post(db: sqlite3.Connection, record: str) -> Credentials:
    if not pairing.has_a_browser(db, record):
        return Credentials.SCRIPT
    return Credentials.FOUNDRY if any(stamps.addresses(db, record).values()) else Credentials.BROWSER
