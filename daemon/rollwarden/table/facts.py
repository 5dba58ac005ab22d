"""What a bridge reports from Foundry. It reads what the sheet file asks for, and understands none of it."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from rollwarden_rules.values import Flag, Value

from .call import Actor, Key, Look

MOST_ACTORS = 400

Mode = Literal["public", "gm", "blind", "self"]
"""The roll mode under a user's chat box."""

# Foundry sets no limit, and a long name must not stop a roll.
Label = Annotated[str, AfterValidator(lambda text: text[:200])]
Image = Annotated[str, AfterValidator(lambda path: path if len(path) <= 500 else "")]


class ItemFacts(Value):
    uuid: Key
    name: Label
    type: Label
    values: dict[str, Any] = Field(default_factory=dict)


class TokenFacts(Value):
    uuid: Key | None = None
    """Null for an actor's prototype token."""
    name: Label = ""
    img: Image = ""
    hidden: Flag = False


class ActorFacts(Value):
    uuid: Key
    name: Label
    player_owned: Flag = False
    img: Image = ""
    prototype: TokenFacts = Field(default_factory=TokenFacts)
    token: TokenFacts | None = None
    """The one that it has on a scene."""
    values: dict[str, Any] = Field(default_factory=dict)
    """Whatever is at each path that was asked for."""

    @property
    def actor(self) -> Actor:
        """Players know a GM's actor by its token, which may be a disguise."""
        by_token = not self.player_owned or (self.token and self.uuid.startswith(f"{self.token.uuid}."))
        name = (self.token or self.prototype).name if by_token else ""
        return Actor(uuid=self.uuid, name=name or self.name, player_owned=self.player_owned)

    @property
    def look(self) -> Look:
        token = self.token or self.prototype
        if self.player_owned:
            return Look(img=self.img or token.img, token=token.uuid)
        # A token that was given a name of its own keeps it, beside the actor's.
        own_name = token.name if token.name != self.prototype.name else ""
        real_name = own_name if self.name in own_name else f"{own_name} ({self.name})" if own_name else self.name
        return Look(real_name=real_name, img=token.img, token=token.uuid, hidden=token.hidden)


class Facts(Value):
    """The sheets as they are at this moment. An actor or item that no longer exists is left out."""

    actors: Annotated[tuple[ActorFacts, ...], Field(max_length=MOST_ACTORS, fail_fast=True)] = ()
    item: ItemFacts | None = None
