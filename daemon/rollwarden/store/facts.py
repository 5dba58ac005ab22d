"""All that bridges have said of a world. Every decision reads this, so that a tap and a click cannot differ.

An actor is kept under its uuid. Any other key begins with `#`, which no uuid does.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache
from typing import TypeVar, cast

from pydantic import Field
from pydantic_core import to_json

from rollwarden_rules.values import Value

from ..table.model.facts import ActorFacts, Facts, ItemFacts, Items, MessageFacts, SceneFacts
from ..table.model.roster import Roster
from ..table.sheets.mapping import Mapping
from . import tokens

FOUNDRY, ROSTER, SCENE = "#foundry", "#roster", "#scene"

Stored = TypeVar("Stored", bound=Value)


class Foundry(Value):
    """What a world runs."""

    system: str | None = None
    mapping: Mapping = Field(default_factory=Mapping)


class _Gear(Value):
    items: Items


class Known:
    """A world's facts, each read when it is first wanted."""

    def __init__(self, db: sqlite3.Connection, world: str) -> None:
        self._db, self._world = db, world

    @cached_property
    def foundry(self) -> Foundry:
        return self._one(Foundry, FOUNDRY) or Foundry()

    @cached_property
    def roster(self) -> Roster | None:
        return self._one(Roster, ROSTER)

    @cached_property
    def scene(self) -> SceneFacts | None:
        return self._one(SceneFacts, SCENE)

    def message(self, id_: str) -> MessageFacts | None:
        return self._one(MessageFacts, f"#message {id_}")

    def gear(self, actor: str) -> tuple[ItemFacts, ...] | None:
        return found.items if (found := self._one(_Gear, f"#gear {actor}")) else None

    def actors(self, uuids: Iterable[str], *, with_items: bool = True) -> dict[str, ActorFacts]:
        """In the order asked for. A list of names does without the items, which may be many."""
        query = f"""SELECT facts.key, body, {"items" if with_items else "NULL"} FROM json_each(?) AS asked
            CROSS JOIN facts ON world = ? AND facts.key = asked.value ORDER BY asked.key"""
        found = self._db.execute(query, (json.dumps([*filter(_is_a_uuid, uuids)]), self._world)).fetchall()
        read = _actor if with_items else _actor.__wrapped__
        return {
            uuid: tokens.with_numbers(self._db, self._world, read(body, items or "[]")) for uuid, body, items in found
        }

    def _one(self, kind: type[Stored], key: str) -> Stored | None:
        found = self._db.execute("SELECT body FROM facts WHERE world = ? AND key = ?", (self._world, key)).fetchone()
        return cast(Stored, _parsed(kind, found[0])) if found else None


def keep(db: sqlite3.Connection, world: str, facts: Facts) -> set[str]:
    """Returns the actors, tokens and messages that have changed."""
    changed = tokens.keep(db, world, facts.namesakes)
    for actor in (one for one in facts.actors if _is_a_uuid(one.uuid)):
        items = to_json(actor.items).decode() if "items" in actor.model_fields_set else None
        if _put(db, world, actor.uuid, actor.model_dump_json(exclude={"items"}), items):
            changed.add(actor.uuid)
    for uuid, carried in facts.gear.items():
        _put(db, world, f"#gear {uuid}", _Gear.model_construct(items=carried).model_dump_json())
    for uuid in filter(_is_a_uuid, facts.gone):
        if db.execute("DELETE FROM facts WHERE world = ? AND key = ?", (world, uuid)).rowcount:
            changed.add(uuid)
    if facts.message and _put(db, world, f"#message {facts.message.id}", facts.message.model_dump_json()):
        changed.add(facts.message.id)
    if facts.scene:
        _put(db, world, SCENE, facts.scene.model_dump_json())
    elif "scene" in facts.model_fields_set:
        db.execute("DELETE FROM facts WHERE world = ? AND key = ?", (world, SCENE))
    return changed


def keep_roster(db: sqlite3.Connection, world: str, roster: Roster) -> bool:
    """Returns whether it has changed, as the next does."""
    return _put(db, world, ROSTER, roster.model_dump_json())


def keep_foundry(db: sqlite3.Connection, world: str, foundry: Foundry) -> bool:
    return _put(db, world, FOUNDRY, foundry.model_dump_json())


def keep_only(db: sqlite3.Connection, world: str, actors: Collection[str], messages: Collection[str]) -> None:
    """What no bridge is watching would go out of date unnoticed."""
    keys = [
        FOUNDRY,
        ROSTER,
        SCENE,
        *actors,
        *(f"#gear {uuid}" for uuid in actors),
        *(f"#message {id_}" for id_ in messages),
    ]
    query = "DELETE FROM facts WHERE world = ? AND key NOT IN (SELECT value FROM json_each(?))"
    db.execute(query, (world, json.dumps(keys)))


def note_synced(db: sqlite3.Connection, world: str, now: float) -> None:
    db.execute("UPDATE worlds SET synced = ? WHERE id = ?", (now, world))


def synced(db: sqlite3.Connection, world: str) -> float:
    """When a bridge was last there to report a change."""
    return sum(at or 0 for (at,) in db.execute("SELECT synced FROM worlds WHERE id = ?", (world,)))


def _is_a_uuid(key: str) -> bool:
    """A player's command may name anything."""
    return not key.startswith("#")


def _put(db: sqlite3.Connection, world: str, key: str, body: str, items: str | None = None) -> bool:
    query = """INSERT INTO facts VALUES (?1, ?2, ?3, ?4)
        ON CONFLICT DO UPDATE SET body = ?3, items = coalesce(?4, items)
        WHERE body != ?3 OR coalesce(items, '') != ?4"""
    return db.execute(query, (world, key, body, items)).rowcount > 0


# Both are remembered by their text, so that neither can be out of date.
@lru_cache(maxsize=64)
def _actor(body: str, items: str) -> ActorFacts:
    return ActorFacts.model_validate_json(f'{body[:-1]},"items":{items}}}')


@lru_cache(maxsize=256)
def _parsed(kind: type[Value], body: str) -> Value:
    return kind.model_validate_json(body)
