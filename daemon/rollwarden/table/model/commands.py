"""What players and GMs can ask of a call. Only `enter` takes dice: otherwise the daemon rolls."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, StringConstraints, ValidationInfo, field_validator, model_validator

from rollwarden_rules import Cost, RulesError, SoloTest
from rollwarden_rules.costs import ClockName, ClockSize, Step
from rollwarden_rules.names import Name
from rollwarden_rules.rulebook import Visibility
from rollwarden_rules.section import Advantage
from rollwarden_rules.sheet import Group
from rollwarden_rules.terms import AidBonus, Modifiers
from rollwarden_rules.values import Flag, Number, Text, Value

from .call import Damage
from .call_options import MOST_ROWS, CallOptions, Floor, PreparedCosts
from .facts import Facts, Mode
from .log import Result
from .row import NOBODY, Actor, Key, Look, Portion, Skills

Index = Annotated[int, Field(strict=True, ge=0, le=1_000_000)]
Indexes = Annotated[tuple[Index, ...], Field(max_length=MOST_ROWS, fail_fast=True)]
Who = Annotated[tuple[Key, ...], Field(max_length=MOST_ROWS, fail_fast=True)]
"""Actors, by uuid."""
Remember = Literal["always", "kind", "test", "switch"]


class By(Value):
    """The bridge's word: who clicked, and which of the call's actors that user owns now."""

    user: Key
    gm: Flag
    owns: Annotated[tuple[Key, ...], Field(max_length=1000, fail_fast=True)] = ()


class Signed(Value):
    id: Key
    """Made where the click was. The same id from the same user always gets the same reply."""
    by: By
    clicked_at: Annotated[float | None, Field(strict=True, allow_inf_nan=False, alias="stamp")] = None
    """The daemon's time when the click was made, from a heartbeat."""
    mode: Mode = "public"
    facts: Facts | None = None
    """A bridge adds these to whatever it forwards."""

    @property
    def exempt_from_limits(self) -> bool:
        """The command helps to close a call and is safe to repeat, so the limits on a call's size do not apply."""
        return False

    @property
    def brings_numbers(self) -> bool:
        return False

    @property
    def named_actors(self) -> list[str]:
        """The uuids of any helper, speaker or debtor that it names."""
        named = (getattr(self, field, None) for field in ("helper", "actor"))
        return [one if isinstance(one, str) else one.uuid for one in named if one]

    @model_validator(mode="after")
    def _numbers_are_the_sheets(self) -> Self:
        # A bridge forwards what a player's browser sent, which must not get to say what is on a sheet.
        if self.facts is not None and self.brings_numbers:
            raise RulesError("a command with `facts` takes its actors and numbers from those alone")
        return self


class OnCall(Signed):
    call: Key


class OnRow(OnCall):
    row: Index
    seen: Index | None = None
    """The row's `seen` when the sender looked. If it has moved on, the command is refused."""


class NamedCost(Cost):
    typed: Flag = False
    """A cost from a form is no preset, whatever it reads like, and is owed unless it does something."""
    keep: Flag = False
    """The GM wants it in the world's deck."""


TYPED_COST = {"typed": True}
"""What a form's fields are laid over."""

CostIfAny = Annotated[NamedCost | None, BeforeValidator(lambda cost: None if cost == TYPED_COST else cost)]


class NewRow(Value):
    actor: Actor = Field(default_factory=lambda: Actor(uuid=NOBODY, name=""))
    label: Key | None = None
    title: Text = ""
    own_title: Flag = False
    """Its title is never translated."""
    test: SoloTest
    instead: Skills = ()
    is_skill: Flag = False
    """The row rolls a skill, which a test with no number cannot say."""
    item: Key | None = None
    secret: Flag = False
    """The skill's item says that it is rolled blind."""
    fixed: Flag = False
    """Its number is not to be read off a sheet."""
    number: Number | None = None
    """The GM's number for a blank on the sheet. It is remembered, in place of any other."""
    from_sheet: Flag = False
    """A save's class and level are a sheet's free text: if they give no number, the GM is asked for one."""
    ask_traits: Flag = False
    """Nobody has said what the save is against: ask, if the answer changes the target."""


class NewSide(NewRow):
    look: Look
    speaker: Actor | None


class Opening(Value):
    rows: Annotated[tuple[NewRow, ...], Field(min_length=1, max_length=MOST_ROWS, fail_fast=True)]
    visibility: Visibility | None = None
    """By default it is public, unless the roll mode or the roll's own nature says otherwise."""
    at_least: Annotated[tuple[Floor, ...], Field(max_length=10, fail_fast=True)] = ()
    hide_target: Flag | None = None
    """Null hides it for rows that no player owns, and for secret percentile rolls."""
    roll: Flag = True
    roll_mine: Flag = False
    """Roll the rows that no player owns at once, and leave the rest waiting."""
    opposed: Flag = False
    note: Text = ""
    damage: Damage | None = None
    condition: Key | None = None
    costs: PreparedCosts = ()


class Open(Signed, Opening):
    """Make a call from explicit tests, as a script without Foundry does."""

    type: Literal["open"]
    rulebook: Name | None = None
    """By default, the world's."""

    @property
    def brings_numbers(self) -> bool:
        return True


class MakeCall(Signed):
    """The GM's call, with its numbers read off the sheets."""

    type: Literal["call"]
    who: Who = ()
    party: Flag = False
    """Nobody was selected, so `who` is only the party."""
    terms: CallOptions
    roll: Flag = False


class SheetKey(Value):
    kind: Group
    key: Key


class Plan(Value):
    skill: Text = ""
    text: Text = ""
    bonus: AidBonus = 0
    switches: Annotated[tuple[Text, ...], Field(max_length=50, fail_fast=True)] = ()
    """Standing bonuses to turn on, by their labels."""

    @property
    def words(self) -> str:
        return ": ".join(filter(None, [self.skill.strip(), self.text.strip()]))[:1000]


class PlanWithClick(Plan):
    wait: Flag = False
    """Put the roll on the table, and do not ask for its die yet."""


class Click(Signed):
    """A press of a sheet's button, or of the one on an item's card. Nothing else answers a waiting call."""

    type: Literal["click"]
    who: Who
    subject: SheetKey
    item: Key | None = None
    message: Key | None = None
    """The chat message that the item's card is in. Everyone who presses its button joins one call."""
    plan: PlanWithClick | None = None
    """The clicker asks first."""
    faces: Text | None = None
    """A real die, in place of the daemon's."""
    shown: Annotated[int | None, Field(strict=True, ge=-(2**53), le=2**53)] = None
    """The number as the clicker's browser had it. It counts for nothing, but the GM is told if it differs."""


class RollDice(OnCall):
    """Ask for dice. Rows that are settled are skipped; a row with needs rolls once they are met."""

    type: Literal["roll"]
    rows: Indexes | None = None
    """By default, every row that the sender speaks for."""
    skill: Flag | Key = False
    """Roll a skill that is allowed instead: the one with this label, or if true the first."""
    against: Name | None = None
    """The answer to "plain, magic or poison?". It holds for every row that the sender speaks for."""


class Reread(OnCall):
    """Bring a call up to date with the facts, as every command does, and do nothing else."""

    type: Literal["reread"]

    @property
    def exempt_from_limits(self) -> bool:
        return True


class Propose(OnRow, Plan):
    """Name a skill or a plan before the die falls."""

    type: Literal["propose"]


class Help(OnRow):
    """Offer help before the die falls."""

    type: Literal["help"]
    helper: Actor | Key
    """With `facts`, a uuid."""
    text: Text = ""
    score: Number | None = None

    @property
    def brings_numbers(self) -> bool:
        return self.score is not None or isinstance(self.helper, Actor)


class Switch(OnRow):
    """Turn a standing bonus on or off, for this roll."""

    type: Literal["switch"]
    label: Text
    on: Flag = True


class Price(Value):
    proposal: Index
    bonus: AidBonus
    label: Text = ""
    """What to call it, in place of the player's words."""
    check: Flag = False
    """The helper must pass a check of their own first."""
    ability: Name | None = None
    """What the helper rolls, in place of the row's own test."""
    if_failed: AidBonus = 0
    score: Number | None = None
    """The helper's score, where their sheet has none. It is remembered."""


class Amend(OnRow):
    """The GM meets a waiting row's needs, or changes its modifiers. On a rolled row, the same die is judged again."""

    type: Literal["amend"]
    number: Number | None = None
    difficulty: Name | None = None
    against: Name | None = None
    """Another answer to "plain, magic or poison?"."""
    advantage: Advantage | None = None
    price: Price | None = None
    modifiers: Modifiers = ()
    remove: Index | None = None
    """One to take away, counting the row's modifiers and then its aid."""
    remember: Remember | None = None
    """Have the modifiers, or the plan's price, stand for this actor from now on."""


class Enter(OnRow):
    """Real dice from the table, in place of the daemon's. A GM gives its helpers' first, and then its own."""

    type: Literal["enter"]
    faces: Annotated[tuple[Number, ...], Field(max_length=250, fail_fast=True)] | Text


class Speak(OnRow):
    """Say who speaks for the players, in a roll for the side that they have met."""

    type: Literal["speak"]
    actor: Key


class Adopt(Signed):
    """Bargain over a roll that the game system made. A player's asks for a cost, and a GM's deals some to offer."""

    type: Literal["adopt"]
    message: Key
    cost: CostIfAny = None
    """What a player would pay."""


class Bargain(Signed):
    """Deal some costs to offer a character, with no roll at all."""

    type: Literal["bargain"]
    actor: Key


class Rename(OnRow):
    """Say what an adopted roll was."""

    type: Literal["rename"]
    title: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] = ""


class Reroll(OnRow):
    """A new die, perhaps at a price."""

    type: Literal["reroll"]
    cost: NamedCost | None = None


class Void(OnRow):
    """Say that a roll never happened."""

    type: Literal["void"]

    @property
    def exempt_from_limits(self) -> bool:
        return True


class TakeBack(OnRow):
    """All is to be as if the GM's latest word on the row had never been said."""

    type: Literal["take_back"]

    @property
    def exempt_from_limits(self) -> bool:
        return True


class Owe(Signed):
    """A debt with no roll."""

    type: Literal["owe"]
    actor: Actor | Key
    """With `facts`, a uuid."""
    cost: NamedCost
    note: Text = ""
    visibility: Literal["public", "private", "gm"] | None = None
    """By default, it follows the roll mode."""


class Forget(Signed):
    """Remove a standing bonus."""

    type: Literal["forget"]
    actor: Key
    label: Text


class Discard(Signed):
    """Take one of the GM's own costs out of the world's deck."""

    type: Literal["discard"]
    key: Text


class AllowCosts(Signed):
    """On saves and d% rolls, whatever the rulebook says."""

    type: Literal["allow_costs"]
    on: Flag


class TickClock(Signed):
    """Tick a clock by hand, or change it. A name that no clock has makes one."""

    type: Literal["clock"]
    name: ClockName
    ticks: Step = 0
    size: ClockSize | None = None
    open: Flag | None = None
    reset: Flag = False
    remove: Flag = False


class Withdraw(OnRow):
    """Withdraw a plan or an offer of help; or else a request for a cost; or else a roll that nobody called for."""

    type: Literal["withdraw"]
    proposal: Index | None = None


class Ask(OnRow):
    """After a failure, ask to succeed at a cost."""

    type: Literal["ask"]
    cost: CostIfAny = None


class Rule(OnRow):
    """The GM's word on a row. It needs no die."""

    type: Literal["rule"]
    result: Literal[Result, "stand", "skipped", "back"]
    cost: NamedCost | None = None
    costs: Annotated[tuple[NamedCost, ...], Field(max_length=2, fail_fast=True)] = ()
    """Two to choose from. A `cost` counts as the last of these."""
    text: Text = ""
    """What comes of it, in the GM's words."""

    @field_validator("cost", mode="before")
    @classmethod
    def _only_a_success_at_a_cost_needs_one(cls, cost: object, sent: ValidationInfo) -> object:
        return None if cost == TYPED_COST and sent.data.get("result") != "success_at_cost" else cost


class AnswerOffer(OnRow):
    """Take the GM's offer, or keep the failure."""

    type: Literal["answer"]
    accept: Flag | None = None
    choice: Index | None = None
    """Which of two costs is taken. With this, `accept` need not be said."""

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if (self.accept is None and self.choice is None) or (self.accept is False and self.choice is not None):
            raise RulesError("give `accept`, or the `choice` that is taken")
        return self


class DealCosts(OnRow):
    """Deal the next costs."""

    type: Literal["deal"]


class PickTwo(OnRow):
    """Begin an offer of two costs, name its first, or go back to offering one. No player learns of it."""

    type: Literal["pick_two"]
    on: Flag = True
    cost: NamedCost | None = None


class Pay(OnRow):
    """Mark a cost as paid, or as owed after all."""

    type: Literal["pay"]
    paid: Flag = True
    debt: Index | None = None
    """By default, all of the row's."""

    @property
    def exempt_from_limits(self) -> bool:
        return self.paid


class Keep(OnRow):
    """Keep a cost that was taken as a debt, to be called in later."""

    type: Literal["keep"]
    debt: Index | None = None
    """By default, the row's last cost."""


class CallIn(OnRow):
    """Mark a debt as paid, and post a card that quotes its bargain."""

    type: Literal["call_in"]
    debt: Index | None = None
    """By default, the row's oldest."""
    text: Text = ""
    visibility: Literal["public", "private", "gm"] | None = None
    """By default, it is as secret as the debt and the roll mode."""

    @property
    def exempt_from_limits(self) -> bool:
        return True


class Spend(OnRow):
    """A cost's penalty has been suffered, or is let off."""

    type: Literal["spend"]
    debt: Index | None = None
    """By default, all of the row's."""

    @property
    def exempt_from_limits(self) -> bool:
        return True


class Reveal(OnCall):
    """Make a blind or private call public. Hidden targets stay hidden."""

    type: Literal["reveal"]

    @property
    def exempt_from_limits(self) -> bool:
        return True


class Conceal(OnCall):
    """Make a public call private, or a blind one the GM's alone."""

    type: Literal["conceal"]

    @property
    def exempt_from_limits(self) -> bool:
        return True


class Dismiss(OnCall):
    """A blind call is to stay so, and need not wait on the desk."""

    type: Literal["dismiss"]

    @property
    def exempt_from_limits(self) -> bool:
        return True


class SetNote(OnCall):
    type: Literal["note"]
    note: Text = ""


class Cancel(OnCall):
    """Skip every row that is still waiting."""

    type: Literal["cancel"]

    @property
    def exempt_from_limits(self) -> bool:
        return True


class ClearOlder(Signed):
    """Close whatever has waited since before this evening, and leave every result and sheet as it is."""

    type: Literal["clear_older"]

    @property
    def exempt_from_limits(self) -> bool:
        return True


class Decide(OnCall):
    """Rule a contest shared, partial, or otherwise than the margins say."""

    type: Literal["decide"]
    winners: Indexes
    partial: Flag = False


class SetDamage(OnCall):
    """Give the call damage, replace what it has, or with none take it away."""

    type: Literal["damage"]
    damage: Damage | None


class SetCondition(OnCall):
    """Name one of Foundry's conditions for those who fail, or none."""

    type: Literal["condition"]
    condition: Key | None = None


class SetPortion(OnRow):
    """Give one target half, double or none of the damage that its result gives it."""

    type: Literal["portion"]
    portion: Portion


class Apply(OnCall):
    """Bring every actor's hit points and conditions in line with what is due, or take it all back."""

    type: Literal["apply"]
    undo: Flag = False
    waive: Flag = False
    """Leave the sheets as they are, and take what is due off the desk."""

    @property
    def exempt_from_limits(self) -> bool:
        return not self.undo


BeforeTheDie = Propose | Help | Switch | Amend | RollDice | Enter | Reread | Cancel | Withdraw
Bargaining = DealCosts | PickTwo | Rename | Ask | Rule | AnswerOffer | Pay | Keep | CallIn | Spend | TakeBack
Keeping = Void | Reveal | Conceal | Dismiss | SetNote
Consequence = SetDamage | SetCondition | SetPortion | Apply
CallCommand = BeforeTheDie | Decide | Speak | Reroll | Bargaining | Keeping | Consequence
OnTheDesk = Forget | TickClock | ClearOlder | Discard | AllowCosts
Command = Open | MakeCall | Click | Adopt | Bargain | Owe | OnTheDesk | CallCommand


def by_type(union: object) -> dict[str, Any]:
    """The models of a union, by the `type` that each has on the wire."""
    return {get_args(model.model_fields["type"].annotation)[0]: model for model in get_args(union)}
