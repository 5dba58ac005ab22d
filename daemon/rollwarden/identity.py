"""Which record a connection plays in. `store/seals.py` says how worlds of one id are told apart."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from pydantic import ValidationError

from . import cards
from .store import calls, pairing, seals, worlds
from .store.rulebooks import pinned
from .store.seals import Seal
from .table.call import Call
from .table.refusals import Refusal


class Credentials(IntEnum):
    """How surely a connection is a Foundry. Only the surest kind that a record has may post its cards."""

    SCRIPT = 0
    BROWSER = 1
    FOUNDRY = 2


class Witness(NamedTuple):
    """A connected Foundry: its own seal, and the traces that its world holds."""

    seal: str
    traces: Sequence[str]


def pair(
    db: sqlite3.Connection, code: str, world: str, origin: str | None, name: str, traces: Sequence[str], now: float
) -> str:
    """Spend a code on a token. Players can read a world's traces, so only a code made for it opens a known record."""
    made_for, related = pairing.spend_code(db, code, world, now), seals.related(db, world, traces)
    if origin is None and made_for not in (None, world):
        raise Refusal("bad_code", f"that code is for another world; give {made_for!r} as the world")
    known = world in worlds.world_ids(db)
    if made_for is None and (related or (known and origin is None)):
        message = f"this very world is already known; make a code with: rollwarden pair --world {world}"
        raise Refusal("world_known", message)
    # A script has no seal, and names its record as its world.
    record = world if origin is None else related[0] if related else made_for or worlds.new_record(db, world)
    worlds.add(db, record)
    browser, token = pairing.add_browser(db, world, origin, name, now)
    if origin is not None:
        seals.issue(db, browser, record)
    return token


def usual_record(db: sqlite3.Connection, browser: int, world: str) -> str:
    """For a connection that shows no traces."""
    own = seals.of_browser(db, browser)
    return own[-1].world if own else world


def seal_for(db: sqlite3.Connection, browser: int, world: str, traces: Sequence[str]) -> str:
    """The browser's seal for the world that holds these traces, which may not hold that one yet."""
    own, related = seals.of_browser(db, browser), seals.related(db, world, traces)
    fitting = [one for one in own if one.seal in traces] or [one for one in own if one.world in related]
    fitting = fitting or [one for one in own if one.since is None]
    return fitting[-1].seal if fitting else seals.issue(db, browser, worlds.new_record(db, world))


def arrive(db: sqlite3.Connection, world: str, newcomer: Witness, others: Sequence[Witness]) -> str:
    """The record for a Foundry that holds its own seal, having heard the others of its id that are connected."""
    if (seal := _seal(db, newcomer)).since is None:
        elders = [one for one in _shown(db, seal.world) if one.id < seal.id and not one.revoked]
        if elders and seal.world not in seals.related(db, world, newcomer.traces):
            seals.confirm(db, seal, worlds.new_record(db, world))
        else:
            seals.confirm(db, seal, seal.world)
            if elders:
                seals.lend(db, seal, hold_back=all(one.origin != seal.origin for one in elders))
    for witness in newcomer, *others:
        hear(db, world, witness)
    return _seal(db, newcomer).world


def hear(db: sqlite3.Connection, world: str, witness: Witness) -> bool:
    """Take a Foundry's word for which younger seals its world holds. Returns whether anything came of it."""
    if (own := seals.named(db, witness.seal)) is None:
        return False  # its record has been forgotten
    changed = seals.rejoin(db, own.world, witness.traces)
    shown = _shown(db, own.world)
    oldest = min(one.id for one in (own, *shown) if one is own or one.seal in witness.traces)
    for one in shown:
        if one.seal in witness.traces and one.id > own.id and not one.proven:
            changed |= bool(seals.end_loan(db, one, proven=True))
    missing = [one for one in shown if one.id > oldest and one.seal not in witness.traces and one.id != own.id]
    # One that was proven is missing only because Foundry was restored from a backup of its own.
    if first := next((one for one in missing if not one.proven), None):
        leaving = [one for one in missing if one.id >= first.id]
        for one in reversed(leaving):
            _take_back(db, one)
        seals.split_off(db, world, leaving)
    return changed or first is not None


def credentials_to_post(db: sqlite3.Connection, record: str) -> Credentials:
    paired = [one for one in seals.of_record(db, record) if not one.revoked]
    return max(
        (Credentials.BROWSER if one.since is None else Credentials.FOUNDRY for one in paired),
        default=Credentials.SCRIPT,
    )


def _seal(db: sqlite3.Connection, witness: Witness) -> Seal:
    if (seal := seals.named(db, witness.seal)) is None:
        raise pairing.revoked()
    return seal


def _shown(db: sqlite3.Connection, record: str) -> list[Seal]:
    return [one for one in seals.of_record(db, record) if one.since is not None]


def _take_back(db: sqlite3.Connection, seal: Seal) -> None:
    """Undo whatever a copy did to the original's calls."""
    for seq, body in seals.end_loan(db, seal, proven=False):
        with suppress(ValidationError):  # one that cannot be read was not changed either
            if stored := calls.at(db, seal.world, seq):
                cards.save(db, seal.world, Call.model_validate_json(body), pinned(db, stored.call.digest), stored)
