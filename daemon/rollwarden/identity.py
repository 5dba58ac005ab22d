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
from .table.model.call import Call
from .table.refusals import Refusal
from .table.words import phrase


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
    """Spend a code on a token. Players can read a world's traces, so only a code made for a record opens it."""
    made_for = pairing.spend_code(db, code, world, now)
    if origin is None:  # a script has no seal, and names its record as its world
        own = world if made_for or world in worlds.world_ids(db) else None
    else:
        own = next(iter(seals.related(db, world, traces)), None)
    # A record whose browsers have all been revoked goes to whoever the host says.
    reassigned = origin and made_for and all(one.revoked for one in seals.of_record(db, made_for))
    if own and own != made_for and not reassigned:
        message = f"this very world is already known; make a code with: rollwarden pair --world {own}"
        raise Refusal("world_known", message, phrase("Refusal.KnownAs", record=own))
    record = made_for or worlds.new_record(db, world)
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
    seal = _seal(db, newcomer)
    elders = [one for one in _by_seniority(db, seal.world, before=seal) if not one.revoked]
    if seal.since is None and _is_a_stranger(db, world, seal, elders, newcomer.traces):
        seals.confirm(db, seal, worlds.new_record(db, world))
    elif seal.since is None:
        seals.confirm(db, seal, seal.world)
        if elders:
            seals.lend(db, seal, hold_back=all(one.origin != seal.origin for one in elders))
    elif not (elders or seal.proven):
        seals.end_loan(db, seal, proven=True)  # nobody is left to say otherwise
    for witness in newcomer, *others:
        hear(db, world, witness)
    return _seal(db, newcomer).world


def hear(db: sqlite3.Connection, world: str, witness: Witness) -> bool:
    """Take a Foundry's word for which junior seals its world holds. Returns whether anything came of it."""
    if (own := seals.named(db, witness.seal)) is None or own.revoked:
        return False
    changed = seals.rejoin(db, own.world, witness.traces)
    everyone = _by_seniority(db, own.world)
    juniors = [one for one in everyone[everyone.index(own) + 1 :] if one.since is not None]
    for one in juniors:
        if one.seal in witness.traces and not one.proven:
            changed |= bool(seals.end_loan(db, one, proven=True))
    missing = [one for one in juniors if one.seal not in witness.traces]
    # One that was proven is missing only because Foundry was restored from a backup of its own.
    if first := next((one for one in missing if not one.proven), None):
        leaving = [one for one in missing if one.id >= first.id]
        seals.split_off(db, world, leaving)
        for one in reversed(leaving):
            _take_back(db, one)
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


def _by_seniority(db: sqlite3.Connection, record: str, before: Seal | None = None) -> list[Seal]:
    """The address that was paired first is the original's, whichever browser uses it now."""
    everyone = seals.of_record(db, record)
    origins = [one.origin for one in everyone]
    everyone.sort(key=lambda one: origins.index(one.origin))
    return everyone[: everyone.index(before)] if before else everyone


def _is_a_stranger(db: sqlite3.Connection, world: str, seal: Seal, elders: list[Seal], traces: Sequence[str]) -> bool:
    """Whether a browser's first showing is plainly another world than its elders'."""
    related = seal.world in seals.related(db, world, traces)
    at_a_known_address = any(one.origin == seal.origin for one in elders)
    if shown := [one for one in elders if one.since is not None]:
        return not related or not (at_a_known_address or all(one.seal in traces for one in shown))
    # Pairings of schema 1 have yet to leave a seal, so only cards tell. One of those itself always keeps its record.
    return bool(elders) and not (related or at_a_known_address or seal.migrated) and seals.has_calls(db, seal.world)


def _take_back(db: sqlite3.Connection, seal: Seal) -> None:
    """Undo whatever a copy did to the original's calls."""
    for seq, body in seals.end_loan(db, seal, proven=False):
        with suppress(ValidationError):  # one that cannot be read was not changed either
            if stored := calls.at(db, seal.world, seq):
                cards.save(db, seal.world, Call.model_validate_json(body), pinned(db, stored.call.digest), stored)
