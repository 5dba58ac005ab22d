"""The costs that a row has been dealt, kept so that they hold still. This is part of the database's format."""

from rollwarden_rules import Cost
from rollwarden_rules.costs import Weight
from rollwarden_rules.values import Value


class Dealt(Value):
    cost: Cost
    left: int | None = None
    """How many of its gear the character had."""


class Deal(Value):
    weight: Weight
    hand: tuple[Dealt, ...]
    shown: tuple[int, ...] = ()
    """A checksum of each card that has been dealt since the deck was last whole. It is empty if there are no more."""


class FirstOfTwo(Value):
    """The GM has begun to offer two costs."""

    seen: int
    """The length of the row's log. Whatever is said next ends it."""
    cost: Cost | None = None
