"""One actor's part in a call. It holds facts, and its state is derived from them.

These models are also the database's format: a field may be added with a default, but not renamed or narrowed.
"""

from collections.abc import Container, Iterator
from itertools import zip_longest
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import BeforeValidator, Field, StringConstraints

from rollwarden_rules import Aid, Check, Cost, Modifier, Percentile, Roll, Save, SoloOutcome, SoloTest
from rollwarden_rules.names import fold
from rollwarden_rules.section import Passes, Strength
from rollwarden_rules.terms import Modifiers
from rollwarden_rules.values import IF_SET, Flag, Number, Text, Value

from .deals import Deal, FirstOfTwo
from .log import APPLICATIONS, DICE, RULINGS, SUCCESSES, WORDS_ON_A_RESULT, Deed, Entry, Result, Role, Word, word_in
from .tolls import NO_TOLL, Toll, TollOrder

Key = Annotated[str, StringConstraints(min_length=1, max_length=200)]


def as_list(value: object) -> object:
    """Where several may be given, one may be given bare."""
    return () if value is None else value if isinstance(value, list | tuple) else (value,)


class Actor(Value):
    uuid: Key
    name: Text
    player_owned: Flag = False


NOBODY = "nobody"
"""In place of a uuid, for a roll that has no actor."""


class Member(Value):
    actor: str
    token: str | None


class Look(Value):
    """How an actor appears on a card."""

    real_name: str = ""
    """For the GM, where players know it by another."""
    img: str = ""
    token: str | None = None
    token_hidden: bool = False
    number: int = 0
    """What tells this token from others of that name on the scene."""
    number_is_known: bool = False
    """Players can see those others, and so are shown the number too."""
    members: tuple[Member, ...] = ()
    """Those who make up a side."""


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


class Proposal(Value):
    """A plan or an offer of help, which counts for nothing until the GM prices it."""

    key: int
    kind: Literal["plan", "help"]
    text: str
    bonus: int = 0
    """What the player suggests."""
    helper: Actor | None = None
    score: int | None = None
    abilities: dict[str, str] = Field(default_factory=dict)
    """What else the helper might roll, by key."""
    private: bool = False
    """Its words and its helper are for the GM alone."""

    @property
    def line(self) -> str:
        """How it reads in the arithmetic."""
        return ": ".join(filter(None, [self.helper.name if self.helper else "", self.text]))[:1000]


class Helper(Value):
    uuid: str
    ability: str | None = None
    """What they roll, where that is not what the row does."""


class Standing(Value):
    """A bonus that the GM has had remembered for one actor, or a penalty that a cost has put on their next roll."""

    label: str
    bonus: int
    scope: str
    """`always`, `switch`, a kind of test, or one test as `KIND:KEY`."""
    penalty: Annotated[str | None, IF_SET] = None
    """A penalty's id in the ledger."""


class Earlier(Value):
    """A die that was rerolled."""

    outcome: SoloOutcome
    odds: float | None
    real: bool = False


class Quote(Value):
    """The bargain that a debt came from."""

    charge: Entry
    kind: str
    title: str
    own_title: bool


class NoTest(Value):
    """A debt that was noted with no roll, or one that has been called in."""

    kind: Literal["debt"] = "debt"
    quote: Annotated[Quote | None, IF_SET] = None
    modifiers: ClassVar[tuple[Modifier, ...]] = ()
    aid: ClassVar[tuple[Aid, ...]] = ()


class Adopted(Value):
    """A roll that the game system made, or none at all. Its numbers, if it has any, are the system's word."""

    kind: Literal["adopted"] = "adopted"
    total: int | None = None
    target: int | None = None
    passes: Passes | None = None
    margin: int | None = None
    """Null also where something other than the total has decided."""
    success: bool | None = None
    is_near: bool = True
    """As far as its message tells."""
    tags: tuple[str, ...] = ()
    """What kind of roll it is, for the deck."""
    note: str = ""
    """What the system has already done about a failure."""
    checksum: int | None = None
    """Of all that its message says of it."""
    message_is_secret: bool = False
    message_is_gone: bool = False
    has_a_message: bool = True
    has_a_known_title: bool = False
    """The sheet file has named it, so its title is translated."""
    modifiers: ClassVar[tuple[Modifier, ...]] = ()
    aid: ClassVar[tuple[Aid, ...]] = ()


class SheetBefore(Value):
    """How a sheet stood when a row last told it to change."""

    damage: int
    """What the row had taken from it by then."""
    points: int | None
    """Its hit points before any of that, temporary ones included."""


class Debt(NamedTuple):
    id: int
    payment: Entry | None
    charge: Entry


Portion = Literal["usual", "none", "half", "double"]
"""What one target takes of the damage that its result gives it."""


class Harm(NamedTuple):
    damage: int
    conditions: tuple[str, ...]

    @property
    def key(self) -> str:
        return " ".join([str(self.damage), *self.conditions])


_BY_PLACE: dict[str, Result | None] = {
    "open": None,
    "won": "success",
    "won_in_part": "partial_success",
    "lost": "failure",
}
_UNCAUSED = Entry(at=0, user="", deed=Deed.VOIDED)


class Row(Value):
    actor: Actor
    look: Look = Field(default_factory=Look)
    label: str
    """The same in every language: the key of an ability, an attribute, a skill or a roll, or a save's category."""
    title: str = ""
    own_title: bool = False
    """Someone at this table named it, and no rulebook or sheet file."""
    test_or_debt: Annotated[
        Check | Save | Percentile | Roll | NoTest | Adopted, Field(discriminator="kind", alias="test")
    ]
    from_sheet: bool = False
    """Its number is the sheet's, blank or not, rather than a script's."""
    fixed: bool = False
    """Its number came with the call, so the sheet is not read."""
    is_skill: bool = False
    """The row rolls a skill, even while that has no number."""
    item: str | None = None
    """The uuid of the item that holds its skill, since two may have one name."""
    helpers: tuple[Helper | None, ...] = ()
    """Whoever gives each of the test's aids."""
    standing: tuple[Standing, ...] = ()
    """Those that count come first among the test's modifiers."""
    switched: tuple[str, ...] = ()
    target_hidden: bool = False
    readers: tuple[str, ...] | None = None
    """The only players who may see it. They are fixed when its call is made secret, if any bridge has named them."""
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
    held_die: tuple[int, ...] = ()
    """A die that counts once the row needs nothing: it was entered early, or what it fell under was taken back."""
    held_for_helpers: tuple[int, ...] = ()
    outcome: SoloOutcome | None = None
    odds: float | None = None
    sheet_as_of: float | None = None
    """How old its sheet was, if its die fell while no bridge could read that."""
    strength: Strength | None = None
    """In a contest, where its rulebook goes by something other than the margin."""
    speaker: Actor | None = None
    """Whose bonus counts, in a roll for the side that the players have met."""
    earlier: tuple[Earlier, ...] = ()
    damage_total: int | None = None
    """Its own, where a call's damage is rolled for each row."""
    portion: Portion = "usual"
    in_contest: Literal["open", "won", "won_in_part", "lost"] | None = None
    """Its damage and condition follow this, and not its own die."""
    uncaused: bool = False
    """The cost that set it off no longer counts, so it is void."""
    deal: Annotated[Deal | None, IF_SET] = None
    first_of_two: Annotated[FirstOfTwo | None, IF_SET] = None
    shown_as: Annotated[int | None, IF_SET] = None
    """The number in its clicker's browser, where that was not the sheet's."""
    toll_order: TollOrder | None = None
    sheet_before: Annotated[SheetBefore | None, IF_SET] = None
    reminder_on: str | None = None
    """The chat message of the latest roll that its cost's penalty was due on, where no effect could put it there."""
    log: tuple[Entry, ...] = ()
    words: tuple[Word, ...] = ()
    """The GM's that still count, the latest last."""

    @property
    def test(self) -> SoloTest:
        assert not isinstance(self.test_or_debt, NoTest | Adopted), "these are never waiting and have no die of ours"
        return self.test_or_debt

    @property
    def adopted(self) -> Adopted | None:
        return self.test_or_debt if isinstance(self.test_or_debt, Adopted) else None

    @property
    def quote(self) -> Quote | None:
        return self.test_or_debt.quote if isinstance(self.test_or_debt, NoTest) else None

    @property
    def has_its_own_title(self) -> bool:
        """Someone at this table or its game system named it, so it is never translated."""
        return self.own_title or self.is_skill or bool(self.adopted and not self.adopted.has_a_known_title)

    @property
    def picking_two(self) -> FirstOfTwo | None:
        return self.first_of_two if self.first_of_two and self.first_of_two.seen == len(self.log) else None

    def with_test(self, test: SoloTest, **changes: object) -> "Row":
        return self.but(test_or_debt=test, **changes)

    def latest_first(self) -> Iterator[tuple[int, Entry]]:
        """The entries that count, with their indexes. All of a row's state is derived from these."""
        struck: tuple[int, ...] = ()
        for index in range(len(self.log) - 1, -1, -1):
            entry = self.log[index]
            struck += entry.strikes
            if index not in struck:
                yield index, entry

    @property
    def counting(self) -> list[tuple[int, Entry]]:
        return [*self.latest_first()][::-1]

    def latest(self, deeds: Container[Deed]) -> Entry | None:
        for _, entry in self.latest_first():
            if entry.deed in deeds:
                return entry
        return None

    def since_the_die(self, deeds: Container[Deed]) -> Entry | None:
        """The latest such word on the die's result as it is now."""
        turned = False
        for _, entry in self.latest_first():
            role = entry.deed.role
            if role is Role.VERDICT and entry.deed not in deeds:
                turned = not turned
            elif entry.deed in deeds and not turned:
                return entry
            elif role is Role.DIE:
                break
        return None

    def index_of(self, entry: Entry) -> int:
        return next(index for index, one in enumerate(self.log) if one is entry)

    @property
    def latest_word(self) -> str | None:
        """What Take back would name."""
        return word_in(self.log[self.words[-1].start : self.words[-1].end]) if self.words else None

    @property
    def cost_is_an_offer(self) -> bool:
        """A player may refuse to pay for a failure, but not a cost that is laid on a success."""
        failed_die = (self.passed is False or (self.passed is None and bool(self.adopted))) and self.result != "success"
        return (failed_die or self.result == "failure") and self.actor.player_owned

    def requested_by(self, user: str) -> "Row":
        return self if self.roll_requested else self.but(roll_requested=True, roller=user)

    def noting(self, entry: Entry, **changes: object) -> "Row":
        return self.but(log=(*self.log, entry), **changes)

    @property
    def kind(self) -> Literal["check", "save", "percentile", "roll", "debt", "adopted"]:
        return self.test_or_debt.kind

    @property
    def rolls_a_skill(self) -> bool:
        return self.is_skill or (isinstance(self.test_or_debt, Percentile) and self.test_or_debt.skill is not None)

    @property
    def rolls(self) -> tuple[str, str]:
        """The kind and the key of what it rolls, as the call window lists it."""
        return "skill" if self.rolls_a_skill else self.kind, fold(self.label)

    @property
    def skills_instead(self) -> list[Skill]:
        return [skill for skill in self.instead if skill.skill is not None]

    @property
    def aid_with_helpers(self) -> list[tuple[Aid, Helper | None]]:
        return list(zip_longest(self.test_or_debt.aid, self.helpers))

    @property
    def ruling(self) -> Entry | None:
        """The word that counts, unless that is to let the die stand."""
        entry = _UNCAUSED if self.uncaused else self.since_the_die(RULINGS)
        return entry if entry and entry.deed not in (Deed.STOOD, Deed.LEARNT) else None

    @property
    def question(self) -> Entry | None:
        """The player's request or the GM's offer, while it has no answer."""
        entry = self.last_word
        return entry if entry and entry.deed.role is Role.QUESTION else None

    @property
    def last_word(self) -> Entry | None:
        """The last thing that the player or the GM has said about the result."""
        return _UNCAUSED if self.uncaused else self.since_the_die(WORDS_ON_A_RESULT)

    @property
    def waiting(self) -> bool:
        return self.outcome is None and self.ruling is None and not self.adopted

    @property
    def void(self) -> bool:
        return (ruling := self.ruling) is not None and ruling.deed.state == "void"

    @property
    def entered(self) -> bool:
        """Its die was a real one."""
        return self.outcome is not None and self.has_a_real_die

    @property
    def has_a_real_die(self) -> bool:
        """Fallen, or held."""
        return (entry := self.latest(DICE)) is not None and entry.deed == Deed.ENTERED

    @property
    def result(self) -> Result | None:
        if ruling := self.ruling:
            return ruling.result
        return None if self.passed is None else "success" if self.passed else "failure"

    @property
    def passed(self) -> bool | None:
        """What the die said, whatever has been ruled since."""
        rolled = self.outcome or self.adopted
        return rolled.success if rolled else None

    @property
    def result_for_harm(self) -> Result | None:
        """The result that damage and conditions follow."""
        if self.result is None or self.in_contest is None:
            return self.result
        return _BY_PLACE[self.in_contest]

    @property
    def happened(self) -> bool:
        """Whether the row belongs in the account of an evening."""
        stands = (self.outcome or (self.adopted and self.adopted.has_a_message)) and not self.ruling
        return bool(self.result or self.charges or stands or (self.quote and not self.void))

    @property
    def is_live(self) -> bool:
        """Whether the row is neither void nor skipped."""
        return self.waiting or self.happened

    @property
    def tick(self) -> bool:
        earned = self.outcome is not None and self.outcome.kind == "percentile" and self.outcome.tick
        return earned and self.result in SUCCESSES

    @property
    def proposed(self) -> list[Entry]:
        """The plans and offers of help that were not withdrawn."""
        withdrawn = {entry.number for entry in self.log if entry.deed == Deed.UNPROPOSED}
        return [entry for place, entry in enumerate(self.log) if entry.deed == Deed.PROPOSED and place not in withdrawn]

    @property
    def charges(self) -> list[Entry]:
        """The entries whose costs count: those of its rerolls, and that of its ruling."""
        if not any(entry.cost for entry in self.log) or self.void:
            return []
        ruling = self.ruling
        return [one for _, one in self.counting if one.cost and (one.deed == Deed.REROLLED or one is ruling)]

    @property
    def damage_of_costs(self) -> int:
        """That which waits for Apply."""
        return sum(entry.number or 0 for entry in self.charges if not (entry.by_hand or entry.at_once))

    @property
    def toll(self) -> Toll:
        if self.actor.uuid == NOBODY or not (charges := self.charges):
            return NO_TOLL
        costs = [(one, one.cost) for one in charges if one.cost]
        return Toll(
            damage=sum(one.number or 0 for one in charges if one.at_once and not one.by_hand),
            conditions=tuple(sorted({cost.condition for one, cost in costs if one.at_once and cost.condition})),
            gear=tuple(sorted(cost.gear for one, cost in costs if cost.gear and not self._as_owed(one).gear_is_owed)),
            next=sum(cost.next or 0 for one, cost in costs if one.by_effect and not self.said_of(one, Deed.SPENT)),
        )

    @property
    def cost(self) -> Cost | None:
        return charges[-1].cost if (charges := self.charges) else None

    @property
    def debts(self) -> list[Debt]:
        """Whatever of a cost no sheet can pay is owed, until the GM marks it paid."""
        debts = []
        for charge in self.charges:
            if (owed := self._as_owed(charge)).to_pay or self.said_of(charge, Deed.KEPT):
                word = self.said_of(charge, Deed.PAID, Deed.UNPAID)
                debts.append(Debt(self.id_of(charge), word if word and word.deed == Deed.PAID else None, owed))
        return debts

    def _as_owed(self, charge: Entry) -> Entry:
        charge_now = charge.but(settled=False) if self.said_of(charge, Deed.KEPT) else charge
        return charge_now.but(gear_is_owed=True) if self.said_of(charge, Deed.RAN_OUT) else charge_now

    def said_of(self, charge: Entry, *deeds: Deed) -> Entry | None:
        """The latest such word on one of its costs."""
        id_ = self.id_of(charge)
        return next((one for _, one in self.latest_first() if one.deed in deeds and one.debt == id_), None)

    @property
    def penalties(self) -> list[Entry]:
        """The charges whose penalties have not been called spent. The ledger knows if a die of ours has spent one."""
        return [one for one in self.charges if one.cost and one.cost.next and not self.said_of(one, Deed.SPENT)]

    def id_of(self, charge: Entry) -> int:
        """A cost that is named again is the same cost, so it is known by the entry that first charged it."""
        return self.index_of(charge) if charge.debt is None else charge.debt

    @property
    def owed(self) -> str:
        """The words of what is still to pay."""
        return "; ".join(debt.charge.to_pay for debt in self.debts if not debt.payment)

    @property
    def applied(self) -> Harm:
        """What its actor's sheet should show of this row so far."""
        entry = self.latest(APPLICATIONS)
        return Harm(entry.number or 0, entry.conditions) if entry else Harm(0, ())

    @property
    def damage_ordered(self) -> int:
        """By Apply and by its costs together."""
        return self.applied.damage + (self.toll_order.on_the_sheet.damage if self.toll_order else 0)

    @property
    def sequence(self) -> int:
        """That of the marker that Foundry keeps beside the hit points."""
        count = 0
        for entry in self.log:
            if entry.deed in APPLICATIONS:
                count = count + 1 if entry.sequence is None else entry.sequence
        return count

    @property
    def toll_sequence(self) -> int:
        return self.toll_order.sequence if self.toll_order else 0

    @property
    def orders(self) -> int:
        """How often its sheet has been told to change."""
        return self.sequence + self.toll_sequence
