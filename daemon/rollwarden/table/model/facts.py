"""What a bridge reports from Foundry. It reads what the sheet file asks for, and understands none of it."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from rollwarden_rules.values import Flag, Number, Value

from .call import Scene
from .row import Actor, Key, Look, Member
from .tolls import TollMark

MOST_ACTORS = 400
MOST_ITEMS = 1000
LARGEST_NUMBER = 10_000

Mode = Literal["public", "gm", "blind", "self"]
"""The roll mode under a user's chat box."""

# Foundry sets no limit, and a long name must not stop a roll.
Label = Annotated[str, AfterValidator(lambda text: text[:200])]
_NO_PICTURE = re.compile(r"[*{]|\.(webm|mp4|m4v|ogv)($|\?)", re.IGNORECASE)
Image = Annotated[str, AfterValidator(lambda path: "" if len(path) > 500 or _NO_PICTURE.search(path) else path)]
"""Blank for a video or a wildcard, which a portrait cannot show."""


class ItemFacts(Value):
    uuid: Key
    name: Label
    type: Label
    values: dict[str, Any] = Field(default_factory=dict)


Items = Annotated[tuple[ItemFacts, ...], Field(max_length=MOST_ITEMS, fail_fast=True)]


class TokenFacts(Value):
    uuid: Key | None = None
    """Null for an actor's prototype token."""
    name: Label = ""
    img: Image = ""
    hidden: Flag = False
    number: Number = 0
    number_is_known: Flag = False
    """The daemon fills these two in, from the token's namesakes."""


class ActorFacts(Value):
    uuid: Key
    name: Label
    player_owned: Flag = False
    img: Image = ""
    prototype: TokenFacts = Field(default_factory=TokenFacts)
    token: TokenFacts | None = None
    """The one that is selected, or else on the scene that a message names, the active one or the one in view."""
    other_tokens: Annotated[tuple[TokenFacts, ...], Field(max_length=MOST_ITEMS, fail_fast=True)] = ()
    """A GM's linked actor may have more, on any scene, each with a name of its own."""
    values: dict[str, Any] = Field(default_factory=dict)
    """Whatever is at each path that was asked for."""
    items: Items = ()
    """Left out, they are as they were last said to be."""

    def on_token(self, uuid: str | None) -> "ActorFacts | None":
        """The actor as one of its tokens shows it. None if that token is gone."""
        if uuid is None or self.player_owned or (self.token and self.token.uuid == uuid):
            return self
        return next((self.but(token=token) for token in self.other_tokens if token.uuid == uuid), None)

    @property
    def actor(self) -> Actor:
        """Players know a GM's actor by its token, which may be a disguise."""
        by_token = not self.player_owned or (self.token and self.uuid.startswith(f"{self.token.uuid}."))
        name = (self.token or self.prototype).name if by_token else ""
        return Actor(uuid=self.uuid, name=name or self.name, player_owned=self.player_owned)

    @property
    def member(self) -> Member:
        return Member(actor=self.uuid, token=self.token.uuid if self.token else None)

    @property
    def look(self) -> Look:
        token = self.token or self.prototype
        look = Look(token=token.uuid, number=token.number, number_is_known=token.number_is_known)
        if self.player_owned:
            return look.but(img=self.img or token.img)
        # A token that was given a name of its own keeps it, beside the actor's.
        own_name = token.name if token.name != self.prototype.name else ""
        real_name = own_name if self.name in own_name else f"{own_name} ({self.name})" if own_name else self.name
        return look.but(real_name=real_name, img=token.img, token_hidden=token.hidden)


class Mark(Value):
    """What a row's marker says that its actor has suffered."""

    row: Number
    sequence: Number
    damage: Annotated[int, Field(strict=True, ge=0, le=10**8)]
    conditions: Annotated[tuple[Label, ...], Field(max_length=250, fail_fast=True)] = ()
    revision: Number = 0
    """The card's, when this row last changed what its actor owes."""
    toll: TollMark | None = None


class SceneFacts(Scene):
    name: Label
    known_as: Label = ""


Users = Annotated[tuple[Key, ...], Field(max_length=1000, fail_fast=True)]
Html = Annotated[str, Field(max_length=10_000)]


class MessageFacts(Value):
    """A chat message. Its author can write anything in it but their own name."""

    id: Key
    deleted: Flag = False
    author: Key | None = None
    speaker: Key | None = None
    """The uuid of its actor."""
    alias: Label = ""
    """The name that it shows."""
    owners: Users = ()
    """The players who own that actor."""
    gms: Users = ()
    whisper: Users = ()
    blind: Flag = False
    is_a_card: Flag = False
    only_words: Flag = False
    """The message has no roll, and none of the markup of a system's card."""
    flavor: Html = ""
    content: Html = ""
    values: dict[str, Any] = Field(default_factory=dict)


class Facts(Value):
    """Some part of Foundry, as it is at this moment."""

    actors: Annotated[tuple[ActorFacts, ...], Field(max_length=MOST_ACTORS, fail_fast=True)] = ()
    namesakes: Annotated[tuple[TokenFacts, ...], Field(max_length=MOST_ITEMS, fail_fast=True)] = ()
    """The tokens on those actors' scenes that go by the same names, their own among them."""
    gone: Annotated[tuple[Key, ...], Field(max_length=5000, fail_fast=True)] = ()
    """The actors that were looked for, and no longer exist."""
    gear: Annotated[dict[Key, Items], Field(max_length=MOST_ACTORS)] = Field(default_factory=dict)
    """What players' characters carry, by their uuids. It is reported when it changes, and comes with no command."""
    item: ItemFacts | None = None
    message: MessageFacts | None = None
    scene: SceneFacts | None = None
    """The active one."""


def side_name(members: Iterable[ActorFacts]) -> str:
    counts = Counter(one.actor.name for one in members)
    return ", ".join(name if count == 1 else f"{name} \u00d7{count}" for name, count in counts.items())[:200]


def whole_number(values: Mapping[str, Any], path: str | None) -> int | None:
    """Sheets are not validated, and some keep their numbers as text."""
    value = values.get(path or "")
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            number = math.floor(float(value))
            return number if abs(number) <= LARGEST_NUMBER else None
    return None
