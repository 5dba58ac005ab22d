"""What people have done to a row or a call. This is part of the database's format."""

from collections.abc import Sequence
from enum import Enum, StrEnum, auto
from typing import Annotated, Literal, Self

from pydantic import JsonValue

from rollwarden_rules import Cost
from rollwarden_rules.values import IF_SET, Value

Result = Literal["success", "failure", "success_at_cost", "partial_success", "partial_failure"]
SUCCESSES = ("success", "success_at_cost", "partial_success")

IF_THEY_PASS = "if_they_pass"
"""The `key` of a price that a helper must roll for."""

BY_CALLING_IN = "called_in"
"""The `key` of a payment that has a card of its own."""
COST_IS_GONE = "lapsed "
"""With a penalty's id, the `key` of the entry that took it off a die, because its cost had been taken back."""
Unrolled = Literal["skipped", "void", "owed", "called_in"]


class Role(Enum):
    """What a deed means for the state of its row."""

    NOTE = auto()
    """Nothing: it is only part of the story."""
    TARGET = auto()
    """The deed changes or tells of the target, and is hidden with that."""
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
    RENAMED = "renamed"
    # Words on the result
    ASKED = "asked", Role.QUESTION
    OFFERED = "offered", Role.QUESTION
    REFUSED = "refused", Role.NO_DEAL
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
    WITHDREW = "withdrew", Role.RULING, "skipped"
    OWED = "owed", Role.RULING, "owed"
    CALLED_IN = "called_in", Role.RULING, "called_in"
    # Each of these strikes out earlier entries
    UNASKED = "unasked"
    RETRACTED = "retracted"
    # Consequences
    PAID = "paid"
    UNPAID = "unpaid"
    KEPT = "kept"
    RAN_OUT = "ran_out"
    SPENT = "spent"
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
    other: Annotated[Cost | None, IF_SET] = None
    """In an offer of two, the second."""
    text: str = ""
    number: int | None = None
    """A price, a score, a die, or damage as rolled or applied."""
    actor: str | None = None
    """Who offered help, or whose score was given."""
    key: str = ""
    """What a number or a bonus is remembered for; what was due when it was undone or waived; or what was taken back."""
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
    at_once: bool = False
    """Its cost's damage and condition need no Apply."""
    gear_is_owed: bool = False
    """Its cost's gear has no count on the sheet, or none is left."""
    by_effect: bool = False
    """Its cost's penalty is put on the sheet, for the system to roll with."""
    strikes: tuple[int, ...] = ()
    """The indexes of the entries that no longer count because of this one. They stay in the story."""
    rank: float = 0
    """The order among numbers, bonuses or ticks of one name: the time, unless the computer's has gone back."""

    @property
    def costs(self) -> list[Cost]:
        return [*filter(None, [self.cost, self.other])]

    @property
    def words_owed(self) -> str:
        return self.cost.text.strip() if self.cost and not self.settled else ""

    @property
    def damage_owed(self) -> int | None:
        return self.number if self.by_hand else None

    @property
    def gear_owed(self) -> str:
        return self.cost.item or self.cost.gear or "" if self.cost and self.gear_is_owed else ""

    @property
    def to_pay(self) -> str:
        damage = f"{self.damage_owed} damage" if self.damage_owed else ""
        return ", ".join(filter(None, [self.words_owed, damage, self.gear_owed]))


class FieldChange(Value):
    """What one field of a row, or of its test, held before a word, and after. Of a list, only the part that changed."""

    name: str
    was: JsonValue
    now: JsonValue
    start: int | None = None


class Word(Value):
    """One thing that the GM has said on a row, and can take back: a stretch of its log, and what that changed."""

    start: int
    end: int
    changes: tuple[FieldChange, ...] = ()


_WORDS = {
    Deed.PRICED: "price",
    Deed.NUMBERED: "number",
    Deed.AMENDED: "bonus",
    Deed.REMOVED: "removal",
    Deed.ADVANTAGE: "terms",
    Deed.SPOKE: "terms",
    Deed.ENTERED: "real_die",
    Deed.RETYPED: "real_die",
    Deed.REROLLED: "reroll",
    Deed.OFFERED: "offer",
    Deed.REFUSED: "ruling",
    Deed.RULED: "ruling",
    Deed.STOOD: "ruling",
    Deed.SKIPPED: "skip",
    Deed.VOIDED: "void",
    Deed.PAID: "payment",
    Deed.UNPAID: "ruling",
    Deed.KEPT: "keeping",
    Deed.SPENT: "spending",
    Deed.PORTIONED: "portion",
}


def word_in(entries: Sequence[Entry]) -> str | None:
    """The name of the GM's word that left these entries, if one did. It is under `Word` in the language file."""
    first = next((entry for entry in entries if entry.deed in _WORDS), None)
    if first is None:
        return None
    if first.deed == Deed.AMENDED and first.number is None:  # a difficulty, or what a save is against
        return "terms"
    if first.key.startswith(COST_IS_GONE):
        return "lapse"
    if first.key == BY_CALLING_IN:
        return "calling_in"
    if first.result == "success_at_cost":
        return "cost"
    return "real_die" if entries[-1].deed == Deed.ENTERED else _WORDS[first.deed]
