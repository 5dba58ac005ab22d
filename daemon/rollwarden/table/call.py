"""A call is one occasion for rolling, and one chat card. It holds facts; its state is derived from them.

These models are also the database's format: a field may be added with a default, but not renamed or narrowed.
"""

from collections.abc import Container
from itertools import zip_longest
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from rollwarden_rules import Aid, Cost, Formula, Percentile, SoloOutcome, SoloTest, Throw, winners
from rollwarden_rules.names import fold
from rollwarden_rules.terms import Modifiers
from rollwarden_rules.values import Flag, Number, Text, Value

Key = Annotated[str, StringConstraints(min_length=1, max_length=200)]
Result = Literal["success", "failure", "success_at_cost", "partial_success", "partial_failure"]
Visibility = Literal["public", "private", "blind", "gm"]
Share = Literal["full", "half", "none"]

SUCCESSES = ("success", "success_at_cost", "partial_success")

DAY = 24 * 60 * 60
"""How long unfinished business waits, if nobody touches it."""


def as_list(value: object) -> object:
    """Where several may be given, one may be given bare."""
    return () if value is None else value if isinstance(value, list | tuple) else (value,)


class Actor(Value):
    uuid: Key
    name: Text
    player_owned: Flag = False


class Look(Value):
    """How an actor appears on a card."""

    real_name: str = ""
    """For the GM, where players know it by another."""
    img: str = ""
    token: str | None = None
    hidden: bool = False
    """Its token is hidden from players."""


class Item(Value):
    """The spell or weapon whose card a call was made from."""

    uuid: str
    name: str


class Thrown(Throw):
    row: int | None = None
    """Null for dice that belong to the whole call."""
    user: str | None = None
    """Whose dice they are, where they fall in 3D."""


class Skill(Value):
    """A skill that may be rolled instead of the attribute."""

    label: Key
    title: Text = ""
    skill: Number | None
    """Null while the actor lacks it."""
    modifiers: Modifiers = ()


Skills = Annotated[
    tuple[Skill, ...],
    Field(max_length=50, fail_fast=True),
    BeforeValidator(as_list, json_schema_input_type=Skill | list[Skill] | None),
]


class Damage(Value):
    """What a save is against. It is rolled once for the whole call."""

    formula: Formula
    on_success: Literal["half", "none"] = "half"


class Proposal(Value):
    """A plan or an offer of help, which counts for nothing until the GM prices it."""

    key: int
    kind: Literal["plan", "help"]
    text: str
    bonus: int = 0
    """What the player suggests."""
    helper: Actor | None = None
    score: int | None = None
    private: bool = False
    """Its words and its helper are for the GM alone."""

    @property
    def line(self) -> str:
        """How it reads in the arithmetic."""
        return ": ".join(filter(None, [self.helper.name if self.helper else "", self.text]))[:1000]


Deed = Literal[
    "proposed",
    "priced",
    "numbered",
    "amended",
    "removed",
    "rolled",
    "asked",
    "refused",
    "offered",
    "accepted",
    "declined",
    "ruled",
    "stood",
    "skipped",
    "paid",
    "unpaid",
    "applied",
    "undone",
    "damage",
    "decided",
    "revealed",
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


_RULINGS: tuple[Deed, ...] = ("ruled", "accepted", "stood", "skipped")
_QUESTIONS: tuple[Deed, ...] = ("asked", "offered")
_WORDS = frozenset[Deed]((*_RULINGS, *_QUESTIONS, "refused", "declined"))
_APPLICATIONS: tuple[Deed, ...] = ("applied", "undone")


class Row(Value):
    actor: Actor
    look: Look = Field(default_factory=Look)
    label: str
    """The same in every language: an ability's or attribute's key, or a save's category."""
    title: str = ""
    test: SoloTest
    from_sheet: bool = False
    """Its number is the sheet's, blank or not, rather than a script's."""
    is_skill: bool = False
    """It rolls a skill, even while that has no number."""
    helpers: tuple[str | None, ...] = ()
    """The uuid of whoever gives each of the test's aids."""
    hidden: bool = False
    """Players are not shown its target."""
    remembered: int | None = None
    """The number that the GM once gave, where it stands in for a blank."""
    instead: Skills = ()
    suggested_difficulty: str | None = None
    ask_traits: bool = False
    proposals: tuple[Proposal, ...] = ()
    roll_requested: bool = Field(default=False, validation_alias="eager", serialization_alias="eager")
    """Someone has asked for the die, so it falls as soon as nothing is needed."""
    roller: str | None = None
    """The user who asked."""
    outcome: SoloOutcome | None = None
    odds: float | None = None
    log: tuple[Entry, ...] = ()

    def latest(self, deeds: Container[Deed]) -> Entry | None:
        for entry in reversed(self.log):
            if entry.deed in deeds:
                return entry
        return None

    def since_the_die(self, deeds: Container[Deed]) -> Entry | None:
        """What was said before a die fell is no word on that die."""
        for entry in reversed(self.log):
            if entry.deed in deeds:
                return entry
            if entry.deed == "rolled":
                break
        return None

    def requested_by(self, user: str) -> "Row":
        return self if self.roll_requested else self.but(roll_requested=True, roller=user)

    def noting(self, entry: Entry, **changes: object) -> "Row":
        return self.but(log=(*self.log, entry), **changes)

    @property
    def memory_key(self) -> str:
        """What a number that the GM gives for this row is remembered under."""
        return f"{self.test.kind}:{fold(self.label)}"

    @property
    def rolls_a_skill(self) -> bool:
        return self.is_skill or (isinstance(self.test, Percentile) and self.test.skill is not None)

    @property
    def skills_instead(self) -> list[Skill]:
        return [skill for skill in self.instead if skill.skill is not None]

    @property
    def aid_with_helpers(self) -> list[tuple[Aid, str | None]]:
        return list(zip_longest(self.test.aid, self.helpers))

    @property
    def ruling(self) -> Entry | None:
        """The word that counts, unless that is to let the die stand."""
        entry = self.since_the_die(_RULINGS)
        return entry if entry and entry.deed != "stood" else None

    @property
    def question(self) -> Entry | None:
        """The player's request or the GM's offer, while it has no answer."""
        entry = self.last_word
        return entry if entry and entry.deed in _QUESTIONS else None

    @property
    def last_word(self) -> Entry | None:
        """The last thing that the player or the GM has said about the result."""
        return self.since_the_die(_WORDS)

    @property
    def waiting(self) -> bool:
        return self.outcome is None and self.ruling is None

    @property
    def result(self) -> Result | None:
        if ruling := self.ruling:
            return ruling.result
        if self.outcome is None:
            return None
        return "success" if self.outcome.success else "failure"

    @property
    def odds_are_public(self) -> bool:
        """Odds would give away a hidden target, or the score of a helper who rolls, who may be a monster."""
        return not self.hidden and all(helper.score is None for helper in self.test.aid)

    @property
    def cost(self) -> Cost | None:
        return ruling.cost if (ruling := self.ruling) else None

    @property
    def owed(self) -> bool:
        """Damage is paid by applying it. Whatever else a cost says is owed until the GM marks it paid."""
        entry = self.latest((*_RULINGS, "paid", "unpaid"))
        return bool(self.cost and self.cost.text.strip() and entry and entry.deed != "paid")

    @property
    def tick(self) -> bool:
        earned = self.outcome is not None and self.outcome.kind == "percentile" and self.outcome.tick
        return earned and self.result in SUCCESSES

    @property
    def applied(self) -> int:
        """The damage that the actor should have lost to this row so far."""
        entry = self.latest(_APPLICATIONS)
        return (entry.number or 0) if entry else 0

    @property
    def applications(self) -> int:
        """The sequence number of the marker that Foundry keeps beside the hit points."""
        return sum(entry.deed in _APPLICATIONS for entry in self.log)


class Decision(Value):
    """The GM's word on a contest."""

    winners: tuple[int, ...]
    partial: bool = False


class Call(Value):
    id: str
    opened: float
    touched: float
    rulebook: str
    digest: str
    """The rulebook's content when the call opened, which judges every row of it."""
    visibility: Visibility
    called: bool = False
    """A GM asked for it, as against a click on a sheet."""
    note: str = ""
    item: Item | None = None
    rows: tuple[Row, ...]
    opposed: bool = False
    decision: Decision | None = None
    damage: Damage | None = None
    damage_total: int | None = None
    throws: tuple[Thrown, ...] = ()
    """The dice that whoever sees their row may see, in the order thrown."""
    log: tuple[Entry, ...] = ()

    def with_row(self, index: int, row: Row) -> "Call":
        return self.but(rows=(*self.rows[:index], row, *self.rows[index + 1 :]))

    @property
    def secret(self) -> bool:
        """Players may not know how it came out."""
        return self.visibility in ("blind", "gm")

    def shows(self, row: Row) -> bool:
        """A row is shown only to those who could know of it."""
        if self.visibility == "public":
            return not row.look.hidden
        return self.visibility != "gm" and row.actor.player_owned

    @property
    def winners(self) -> tuple[int, ...] | None:
        """Known once every side is in. A success ruled with no die counts as just made."""
        if self.decision:
            return self.decision.winners
        if not self.opposed or any(row.waiting for row in self.rows):
            return None
        if sum(row.result is not None for row in self.rows) < 2:
            return None  # the rest were skipped, so there was no contest
        margins = [row.outcome.margin if row.outcome else 0 for row in self.rows]
        return winners([m if row.result in SUCCESSES else None for m, row in zip(margins, self.rows, strict=True)])

    def share(self, row: Row) -> Share | None:
        if self.damage is None or row.result is None:
            return None
        if row.result == "partial_success":
            return "half"
        return self.damage.on_success if row.result in SUCCESSES else "full"

    def due(self, row: Row) -> int:
        """The damage that a row has coming: its share, halves rounded down, and that of its cost."""
        total = self.damage_total or 0
        share = {"full": total, "half": total // 2, "none": 0, None: 0}[self.share(row)]
        return share + ((ruling.number or 0) if (ruling := row.ruling) else 0)
