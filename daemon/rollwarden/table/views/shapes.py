"""The shape of a card's two views: facts for scripts and hooks, and beside them the lines and controls to draw."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from rollwarden_rules import AidOutcome, Cost, Kind, Modifier
from rollwarden_rules.saves import Reason

from ..call import Actor, Damage, Entry, Proposal, Result, Share, Thrown, Visibility
from ..needs import Need
from .drawing import Action, CardFrame, Line

ContestVerdict = Literal["win", "tie", "nobody", "shared", "partial"]


class OutcomeView(TypedDict):
    kind: Kind
    die: int
    success: bool
    category: NotRequired[str]
    reason: NotRequired[Reason]
    trait: NotRequired[str | None]
    # The rest goes with the target.
    target: NotRequired[int]
    margin: NotRequired[int]
    marginal: NotRequired[bool]
    natural: NotRequired[bool]
    base: NotRequired[int]
    modifiers: NotRequired[tuple[Modifier, ...]]
    aid: NotRequired[tuple[AidOutcome, ...]]
    attribute: NotRequired[int | None]
    difficulty: NotRequired[str | None]
    tick: NotRequired[bool]


class TermsView(TypedDict):
    """What a waiting row is up against. The target leaves out helpers who have yet to roll."""

    base: int
    target: int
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
    seen: int
    until: float


class WaitView(TypedDict):
    requested: bool
    called: bool
    until: float


class HarmView(TypedDict):
    due: int
    share: Share | None
    applied: int
    sequence: int


class RowView(TypedDict):
    index: int
    """Its place in the call, which commands name it by. The table's view may lack some rows."""
    line: NotRequired[Line]
    actor: Actor
    kind: Kind
    label: str
    title: str
    state: Literal["waiting", "rolled", "ruled", "skipped"]
    result: Result | None
    outcome: OutcomeView | None
    actions: list[Action]
    needs: list[Need]
    waits: NotRequired[WaitView]
    passes: NotRequired[str]
    answers: NotRequired[list[str]]
    instead: NotRequired[str]
    terms: NotRequired[TermsView]
    proposals: NotRequired[list[Proposal]]
    question: NotRequired[QuestionView]
    closed: NotRequired[Literal["refused", "declined"]]
    """How the last question ended, if nothing came of it."""
    cost: NotRequired[Cost]
    owed: NotRequired[bool]
    tick: NotRequired[bool]
    harm: NotRequired[HarmView]
    # The rest is for the GM alone.
    hidden: NotRequired[bool]
    unseen: NotRequired[bool]
    prompt: NotRequired[bool]
    seen: NotRequired[int]
    log: NotRequired[tuple[Entry, ...]]
    remembered: NotRequired[int]
    suggested_difficulty: NotRequired[str]
    odds_by_difficulty: NotRequired[dict[str, float]]
    odds_of_winning: NotRequired[float]


class RulebookView(TypedDict):
    name: str
    title: str
    digest: str


class View(TypedDict):
    frame: NotRequired[CardFrame]
    opened: float
    rulebook: RulebookView
    visibility: Visibility
    whisper: bool
    """Whether chat should show the card only to its owners and the GMs."""
    note: str
    item: NotRequired[str]
    opposed: bool
    rows: list[RowView]
    dice: tuple[Thrown, ...]
    actions: list[Action]
    winners: NotRequired[tuple[int, ...]]
    verdict: NotRequired[ContestVerdict]
    damage: NotRequired[Damage]
    damage_total: NotRequired[int]
    # The rest is for the GM alone.
    reads: NotRequired[list[str]]
    """The actors whose sheets a command on this call must bring."""
    desk_until: NotRequired[float | None]
    log: NotRequired[tuple[Entry, ...]]
    cost_presets: NotRequired[tuple[Cost, ...]]
    bonus_steps: NotRequired[tuple[int, ...]]
    difficulties: NotRequired[list[str]]
