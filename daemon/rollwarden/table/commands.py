"""What players and GMs can ask of a call. None of these takes a die: only the daemon rolls."""

from typing import Annotated, Literal

from pydantic import Field

from rollwarden_rules import Cost, SoloTest
from rollwarden_rules.names import Name
from rollwarden_rules.terms import AidBonus, Modifiers
from rollwarden_rules.values import Flag, Number, Text, Value

from .call import Actor, Damage, Key, Result, Skill, Visibility

MOST_ROWS = 200

Index = Annotated[int, Field(strict=True, ge=0, le=1_000_000)]
Indexes = Annotated[tuple[Index, ...], Field(max_length=MOST_ROWS)]


class By(Value):
    """The bridge's word: who clicked, and which of the call's actors that user owns now."""

    user: Key
    gm: Flag
    owns: Annotated[tuple[Key, ...], Field(max_length=1000)] = ()

    def speaks_for(self, actor: Actor) -> bool:
        return self.gm or actor.uuid in self.owns


class Signed(Value):
    id: Key
    """Made where the click was. The same id from the same user always gets the same reply."""
    by: By
    stamp: Annotated[float, Field(strict=True, allow_inf_nan=False)] | None = None
    """The daemon's time when the click was made, from a heartbeat."""


class OnCall(Signed):
    call: Key


class OnRow(OnCall):
    row: Index


class NewRow(Value):
    actor: Actor
    label: Key | None = None
    title: Text = ""
    test: SoloTest
    instead: Skill | None = None
    number: Number | None = None
    """The GM's number for a blank on the sheet. It is remembered."""
    from_sheet: Flag = False
    """A save's class and level are a sheet's free text: if they give no number, the GM is asked for one."""
    ask_traits: Flag = False
    """Nobody has said what the save is against: ask, if the answer changes the target."""


class Open(Signed):
    """Start a call. A lone row that is rolled at once answers its actor's matching open call, if there is one."""

    type: Literal["open"]
    rows: Annotated[tuple[NewRow, ...], Field(min_length=1, max_length=MOST_ROWS)]
    rulebook: Name | None = None
    """By default, the world's."""
    visibility: Visibility = "public"
    hide_target: Flag | None = None
    """Null hides it for rows that no player owns."""
    roll: Flag = True
    roll_mine: Flag = False
    """Roll the rows that no player owns at once, and leave the rest waiting."""
    opposed: Flag = False
    note: Text = ""
    damage: Damage | None = None


class Sheet(Value):
    """A waiting row's test, as read off its actor's sheet just now. Only the sheet's own numbers are taken."""

    row: Index
    test: SoloTest


class Roll(OnCall):
    """Ask for dice. Rows that are settled are skipped; a row with needs rolls once they are met."""

    type: Literal["roll"]
    rows: Indexes | None = None
    """By default, every row that the sender speaks for."""
    sheets: Annotated[tuple[Sheet, ...], Field(max_length=MOST_ROWS)] = ()
    skill: Flag = False
    """Roll the skill that is allowed instead."""
    against: Name | None = None
    """The answer to "plain, magic or poison?"."""


class Propose(OnRow):
    """Name a skill or a plan before the die falls."""

    type: Literal["propose"]
    text: Text = ""
    bonus: AidBonus = 0


class Help(OnRow):
    """Offer help before the die falls."""

    type: Literal["help"]
    helper: Actor
    text: Text = ""
    score: Number | None = None


class Price(Value):
    proposal: Index
    bonus: AidBonus
    check: Flag = False
    """The helper must pass a check of their own first."""
    if_failed: AidBonus = 0
    score: Number | None = None
    """The helper's score, where their sheet has none. It is remembered."""


class Amend(OnRow):
    """The GM meets a waiting row's needs, or adds modifiers to it."""

    type: Literal["amend"]
    number: Number | None = None
    difficulty: Name | None = None
    price: Price | None = None
    modifiers: Modifiers = ()


class Ask(OnRow):
    """After a failure, ask to succeed at a cost."""

    type: Literal["ask"]
    cost: Cost | None = None


class Rule(OnRow):
    """The GM's word on a row. It needs no die."""

    type: Literal["rule"]
    result: Literal[Result, "stand", "skipped"]
    cost: Cost | None = None
    seen: Index | None = None
    """The row's `seen` when the GM looked. If it has moved on, the ruling is refused."""


class Answer(OnRow):
    """Take the GM's offer, or keep the failure."""

    type: Literal["answer"]
    accept: Flag
    seen: Index | None = None


class Pay(OnRow):
    """Mark a cost as paid, or as owed after all."""

    type: Literal["pay"]
    paid: Flag = True


class Reveal(OnCall):
    """Make a blind or private call public. Hidden targets stay hidden."""

    type: Literal["reveal"]


class Cancel(OnCall):
    """Skip every row that is still waiting."""

    type: Literal["cancel"]


class Decide(OnCall):
    """Rule a contest shared, partial, or otherwise than the margins say."""

    type: Literal["decide"]
    winners: Indexes
    partial: Flag = False


class SetDamage(OnCall):
    """Give the call damage, or replace what it has."""

    type: Literal["damage"]
    damage: Damage


class Apply(OnCall):
    """Bring every actor's hit points in line with the damage that is due, or take it all back."""

    type: Literal["apply"]
    undo: Flag = False


CallCommand = Roll | Propose | Help | Amend | Ask | Rule | Answer | Pay | Reveal | Cancel | Decide | SetDamage | Apply
Command = Open | CallCommand
