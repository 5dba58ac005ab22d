"""What people have done to a row or a call. This is part of the database's format."""

from enum import Enum, StrEnum, auto
from typing import Literal, Self

from rollwarden_rules import Cost
from rollwarden_rules.values import Value

Result = Literal["success", "failure", "success_at_cost", "partial_success", "partial_failure"]
SUCCESSES = ("success", "success_at_cost", "partial_success")

Unrolled = Literal["skipped", "void", "owed"]


class Role(Enum):
    """What a deed means for the state of its row."""

    NOTE = auto()
    """Nothing: it is only part of the story."""
    TARGET = auto()
    """It changes or tells of the target, and is hidden with that."""
    DIE = auto()
    """A die fell. What was said of an earlier one lapses."""
    VERDICT = auto()
    """The same die has another result. What was said of the old one lapses, until that comes back."""
    QUESTION = auto()
    """The bargain waits for an answer."""
    NO_DEAL = auto()
    """The question is closed, and the result is as it was."""
    RULING = auto()
    """The latest of these is the row's result."""
    TAKE_BACK = auto()
    """The latest ruling no longer counts, and whatever it replaced does again."""
    APPLICATION = auto()
    """The latest of these is what the row has done to its actor's sheet."""


class Deed(StrEnum):
    """Each has its stored name and its role. Then come the state that it leaves a row in where that has no result,
    and whether it corrects a die. Its words are under `Deed` in the language file."""

    role: Role
    state: Unrolled | None
    corrects: bool

    def __new__(cls, name: str, role: Role = Role.NOTE, state: Unrolled | None = None, corrects: bool = False) -> Self:
        deed = str.__new__(cls, name)
        deed._value_, deed.role, deed.state, deed.corrects = name, role, state, corrects
        return deed

    # Before the die
    PROPOSED = "proposed"
    UNPROPOSED = "unproposed"
    PRICED = "priced", Role.TARGET
    NUMBERED = "numbered", Role.TARGET
    AMENDED = "amended", Role.TARGET
    ADVANTAGE = "advantage", Role.TARGET
    REMOVED = "removed", Role.TARGET
    REMEMBERED = "remembered", Role.TARGET
    FORGOT = "forgot", Role.TARGET
    SWITCHED = "switched", Role.TARGET
    SPOKE = "spoke", Role.TARGET
    # The die, and corrections to it
    ROLLED = "rolled", Role.DIE
    ENTERED = "entered", Role.DIE, None, True
    RETYPED = "retyped", Role.NOTE, None, True
    REROLLED = "rerolled", Role.NOTE, None, True
    REJUDGED = "rejudged", Role.NOTE, None, True
    OVERTURNED = "overturned", Role.VERDICT, None, True
    EDITED = "edited"
    # Words on the result
    ASKED = "asked", Role.QUESTION
    OFFERED = "offered", Role.QUESTION
    REFUSED = "refused", Role.NO_DEAL
    UNASKED = "unasked", Role.NO_DEAL
    LAPSED = "lapsed", Role.NO_DEAL
    DECLINED = "declined", Role.NO_DEAL
    ACCEPTED = "accepted", Role.RULING
    RULED = "ruled", Role.RULING
    STOOD = "stood", Role.RULING
    SKIPPED = "skipped", Role.RULING, "skipped"
    LACKING = "lacking", Role.RULING, "skipped"
    LEARNT = "learnt", Role.RULING
    VOIDED = "voided", Role.RULING, "void"
    REPLACED = "replaced", Role.RULING, "void"
    UNVOIDED = "unvoided", Role.TAKE_BACK
    RETRACTED = "retracted", Role.TAKE_BACK
    WITHDREW = "withdrew", Role.RULING, "skipped"
    OWED = "owed", Role.RULING, "owed"
    # Consequences
    PAID = "paid"
    UNPAID = "unpaid"
    APPLIED = "applied", Role.APPLICATION
    UNDONE = "undone", Role.APPLICATION
    LANDED = "landed", Role.APPLICATION
    WAIVED = "waived"
    PORTIONED = "portioned"
    # On a whole call
    DAMAGE = "damage"
    CONDITION = "condition"
    DECIDED = "decided"
    REVEALED = "revealed"
    CONCEALED = "concealed"
    DISMISSED = "dismissed"
    NOTED = "noted"
    RECOVERED = "recovered"  # only in what 0.2.0 stored


def deeds(*roles: Role) -> frozenset[Deed]:
    return frozenset(deed for deed in Deed if deed.role in roles)


DICE, RULINGS, APPLICATIONS = deeds(Role.DIE), deeds(Role.RULING), deeds(Role.APPLICATION)
WORDS_ON_A_RESULT = deeds(Role.QUESTION, Role.NO_DEAL, Role.RULING)


class Entry(Value):
    """One thing that someone did. Entries are only ever added."""

    at: float
    user: str
    deed: Deed
    result: Result | None = None
    cost: Cost | None = None
    text: str = ""
    number: int | None = None
    """A price, a score, a die, or damage as rolled or applied."""
    actor: str | None = None
    """Who offered help, or whose score was given."""
    key: str = ""
    """What a number or a bonus is remembered for; or what was due when it was undone or waived."""
    conditions: tuple[str, ...] = ()
    sequence: int | None = None
    """Set only on `LANDED`: the row's sequence at the time, so that this entry does not advance it."""
    private: bool = False
    """Its words are for the GM alone."""
    settled: bool = False
    """Its cost leaves nothing to pay later."""
    debt: int | None = None
    """The debt that it pays or rewords: the index of the entry that first charged it."""
    by_hand: bool = False
    """Rollwarden knows no hit points here, so its cost's damage is owed."""

    @property
    def words_owed(self) -> str:
        return self.cost.text.strip() if self.cost and not self.settled else ""

    @property
    def damage_owed(self) -> int | None:
        return self.number if self.by_hand else None

    @property
    def to_pay(self) -> str:
        return ", ".join(filter(None, [self.words_owed, f"{self.damage_owed} damage" if self.damage_owed else ""]))
