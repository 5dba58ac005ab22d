"""The shape of a card's two views: facts for scripts and hooks, and beside them the lines and controls to draw."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from rollwarden_rules import AidOutcome, Cost, Kind, Modifier
from rollwarden_rules.rulebook import Visibility
from rollwarden_rules.saves import Reason

from ..model.call import ContestVerdict, Damage, Share, Thrown
from ..model.log import Deed, Entry, Result, Unrolled
from ..model.needs import Need
from ..model.row import Actor, Adopted, Portion, Proposal
from ..model.tolls import Toll
from ..words import Words
from .drawing import Action, CardFrame, RowWording, Waiting

Audience = Literal["table", "gm"]


class OutcomeView(TypedDict):
    kind: Kind
    die: int
    success: bool | None
    key: NotRequired[str]
    faces: NotRequired[tuple[int, ...]]
    category: NotRequired[str]
    reason: NotRequired[Reason]
    trait: NotRequired[str | None]
    # The rest goes with the target.
    target: NotRequired[int | None]
    margin: NotRequired[int | None]
    degree: NotRequired[str | None]
    marginal: NotRequired[bool]
    natural: NotRequired[bool]
    base: NotRequired[int | None]
    modifiers: NotRequired[tuple[Modifier, ...]]
    aid: NotRequired[tuple[AidOutcome, ...]]
    attribute: NotRequired[int | None]
    difficulty: NotRequired[str | None]
    tick: NotRequired[bool]


class TermsView(TypedDict):
    """What a waiting row is up against. The target leaves out helpers who have yet to roll."""

    base: int | None
    target: int | None
    odds: NotRequired[float]
    modifiers: tuple[Modifier, ...]
    aid: list[AidOutcome]
    to_roll: list[Modifier]
    attribute: int | None
    difficulty: str | None


class QuestionView(TypedDict):
    """A player's request for a cost, or the GM's offer of one."""

    offer: bool
    cost: Cost | None
    costs: list[Cost]
    """Two, where the player is to choose. `cost` is the first."""


class WaitView(TypedDict):
    requested: bool
    called: bool
    on_the_gm: bool


class HarmView(TypedDict):
    due: int
    from_costs: int
    """The part of that which is not its share."""
    share: Share | None
    applied: int
    conditions: tuple[str, ...]
    applied_conditions: tuple[str, ...]
    sequence: int
    waived: NotRequired[bool]
    undone: NotRequired[bool]
    awaiting_sheet_update: NotRequired[bool]
    """For the scribe: the GM has applied or undone this, and the sheet is now to be changed."""


class TollView(TypedDict):
    """What a row's costs take from its sheet, with no Apply."""

    sequence: int
    on_the_sheet: Toll
    """As far as the daemon knows. Once it is `awaiting_sheet_update`, the scribe is to make it so."""
    awaiting_sheet_update: bool
    missed: bool
    """The sheet has not taken all that it was told to."""
    waived: bool


class QuoteView(TypedDict):
    words: Words
    why: Words


class DebtView(TypedDict):
    id: int
    words: Words
    paid: float | None
    """When."""


class DegreeView(TypedDict):
    name: str
    tone: Literal["good", "bad"] | None
    alone: bool
    """Every result of its roll has a name, so that says it all."""


class RowView(TypedDict):
    index: int
    """Its place in the call, which commands name it by. The table's view may lack some rows."""
    line: NotRequired[RowWording]
    actor: Actor
    kind: Literal[Kind, "debt", "adopted"]
    label: str
    title: str
    own_title: NotRequired[bool]
    skill: NotRequired[bool]
    labels: NotRequired[dict[str, Words]]
    """How to read those of its bonuses' labels that have a rulebook's words in them."""
    state: Literal["waiting", "rolled", "ruled", Unrolled]
    result: Result | None
    outcome: OutcomeView | None
    actions: list[Action]
    needs: list[Need]
    waits: NotRequired[WaitView]
    total: NotRequired[int]
    """Of a roll that the system made for a player's character."""
    unrolled: NotRequired[bool]
    """The row is a bargain with no roll."""
    speaker: NotRequired[str]
    sheet_as_of: NotRequired[float]
    lacks: NotRequired[bool]
    happened: NotRequired[bool]
    dice: NotRequired[str]
    passes: NotRequired[str | None]
    advantage: NotRequired[int]
    degree: NotRequired[DegreeView]
    plan: NotRequired[str]
    mended: NotRequired[list[Deed]]
    earlier: NotRequired[list[int]]
    """The dice that were rerolled."""
    were_real: NotRequired[list[bool]]
    difficulty: NotRequired[str]
    """Where the rulebook has several."""
    granted: NotRequired[list[Modifier]]
    """The plans and help that have been priced, while the row waits."""
    holds_a_real_die: NotRequired[bool]
    holds_a_fallen_die: NotRequired[bool]
    withdrawn: NotRequired[bool]
    portion: NotRequired[Portion]
    words: NotRequired[str]
    """The GM's, with a ruling."""
    terms: NotRequired[TermsView]
    proposals: NotRequired[list[Proposal]]
    question: NotRequired[QuestionView]
    closed: NotRequired[Deed]
    """How the last question ended, if nothing came of it."""
    cost: NotRequired[Cost]
    costs: NotRequired[list[Cost]]
    """That of its ruling, and those of its rerolls. `cost` is the last."""
    cost_damage: NotRequired[list[int | None]]
    """As it was rolled for each."""
    owed: NotRequired[bool]
    debt: NotRequired[str]
    paid: NotRequired[bool]
    debts: NotRequired[list[DebtView]]
    tick: NotRequired[bool]
    harm: NotRequired[HarmView]
    quote: NotRequired[QuoteView]
    """The bargain whose debt has been called in."""
    penalties: NotRequired[list[Modifier]]
    """Those of earlier costs, among its modifiers."""
    # The rest is for the GM alone.
    adopted: NotRequired[Adopted]
    toll: NotRequired[TollView]
    costs_are_held: NotRequired[bool]
    """They are carried out when the call is revealed."""
    shown_as: NotRequired[int]
    marker: NotRequired[str]
    """The key of its markers on its actor."""
    debt_key: NotRequired[str]
    """That of its entry in its actor's list of debts."""
    hidden: NotRequired[bool]
    unseen: NotRequired[bool]
    offer_is_held: NotRequired[bool]
    """Its player is not shown the offer until the call is revealed."""
    prompt: NotRequired[bool]
    seen: NotRequired[int]
    log: NotRequired[tuple[Entry, ...]]
    """The table gets only the story that is made of it."""
    remembered: NotRequired[int]
    suggested_difficulty: NotRequired[str]
    odds_by_difficulty: NotRequired[dict[str, float]]
    odds_of_winning: NotRequired[float]


class RulebookView(TypedDict):
    name: str
    title: str
    digest: str


class View(TypedDict):
    audience: Audience
    frame: NotRequired[CardFrame]
    opened: float
    rulebook: RulebookView
    visibility: Visibility
    whisper: bool
    """Whether chat should show the card only to its readers and the GMs."""
    readers: NotRequired[tuple[str, ...]]
    to: NotRequired[list[str]]
    """Whom the table's view is for, as a control says it."""
    apart: NotRequired[list["View"]]
    """Where its readers may know different rows, what each is shown in its place."""
    message: NotRequired[str]
    """The id of the chat message whose roll it has adopted."""
    note: str
    set_off: NotRequired[bool]
    """Its note is the preset cost or the clock that set it off."""
    item: NotRequired[str]
    scene: NotRequired[str]
    opposed: bool
    rows: list[RowView]
    dice: tuple[Thrown, ...]
    actions: list[Action]
    waiting: list[Waiting]
    winners: NotRequired[tuple[int, ...]]
    verdict: NotRequired[ContestVerdict]
    damage: NotRequired[Damage]
    damage_total: NotRequired[int]
    condition: NotRequired[str]
    # The rest is for the GM alone.
    frozen: NotRequired[bool]
    held: NotRequired[bool]
    """The call has no card in chat, and wants none yet."""
    reads: NotRequired[list[str]]
    """The actors whose sheets a bridge must report on."""
    touched: NotRequired[float]
    log: NotRequired[tuple[Entry, ...]]
