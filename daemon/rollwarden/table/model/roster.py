"""Who is at the table, as a bridge last said. It is part of the database."""

from functools import cached_property
from typing import Annotated

from pydantic import Field

from rollwarden_rules.values import Flag, Value

from .facts import MOST_ACTORS, Label, Users
from .row import Key


class RosterUser(Value):
    id: Key
    name: Label
    gm: Flag
    character: Key | None = None
    """The uuid of the actor that Foundry has assigned to them."""


class Ownership(Value):
    actor: Key
    owners: Users
    played: Flag = True
    """False for a character whose unlinked token rolls in its place."""


class Roster(Value):
    users: Annotated[tuple[RosterUser, ...], Field(max_length=1000, fail_fast=True)]
    """Those who may log in."""
    characters: Annotated[tuple[Ownership, ...], Field(max_length=MOST_ACTORS, fail_fast=True)]
    """The actors that players own."""
    conditions: Annotated[dict[Key, Label], Field(max_length=5000)] = Field(default_factory=dict)
    """Foundry's name for each, by id."""
    language: Label = "en"
    """That of those names. Two GMs may differ."""

    def user(self, id_: str) -> RosterUser | None:
        return next((user for user in self.users if user.id == id_), None)

    def owners(self, actor: str) -> tuple[str, ...]:
        """A token that is not listed, being on another scene, belongs to whoever owns its kind."""
        return self._owners.get(actor, self._owners.get(f"Actor.{actor.rpartition('Actor.')[2]}", ()))

    def owned_by(self, user: str) -> tuple[str, ...]:
        return tuple(one.actor for one in self.characters if user in one.owners)

    @cached_property
    def _owners(self) -> dict[str, tuple[str, ...]]:
        return {one.actor: one.owners for one in self.characters}
