"""What people have done to a row or a call. This is part of the database's format."""

from typing import Literal

from rollwarden_rules import Cost
from rollwarden_rules.values import Value

Result = Literal["success", "failure", "success_at_cost", "partial_success", "partial_failure"]
SUCCESSES = ("success", "success_at_cost", "partial_success")

Deed = Literal[
    # before the die
    "proposed",
    "priced",
    "numbered",
    "amended",
    "advantage",
    "removed",
    "remembered",
    "switched",
    # the die, and mending it
    "rolled",
    "entered",
    "rerolled",
    "rejudged",
    "overturned",
    # words on the result
    "asked",
    "refused",
    "offered",
    "accepted",
    "declined",
    "ruled",
    "stood",
    "skipped",
    "lacking",
    "voided",
    "unvoided",
    "owed",
    # consequences
    "paid",
    "unpaid",
    "applied",
    "undone",
    "landed",
    "waived",
    # on a whole call
    "damage",
    "condition",
    "decided",
    "revealed",
    "recovered",
]


class Entry(Value):
    """One thing that someone did. Entries are only ever added."""

    at: float
    user: str
    deed: Deed
    result: Result | None = None
    cost: Cost | None = None
    text: str = ""
    number: int | None = None
    """A price, a score, or damage as rolled or applied."""
    actor: str | None = None
    """Who offered help, or whose score was given."""
    key: str = ""
    """What a number or a bonus is remembered for; or what was due when it was undone or waived."""
    conditions: tuple[str, ...] = ()
    sequence: int | None = None
    """That of the marker on the actor, where the sheet was found not to be as the card said."""
    private: bool = False
    """Its words are for the GM alone."""
    settled: bool = False
    """Its cost was over at once."""
