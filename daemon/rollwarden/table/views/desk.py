"""What the GM's desk has that belongs to no call: its own controls, the clocks, and what each character owes."""

from collections.abc import Iterable, Mapping

from typing_extensions import TypedDict

from rollwarden_rules import Rulebook
from rollwarden_rules.costs import Preset

from ..model.call import Call
from ..model.commands import TYPED_COST
from ..model.facts import ActorFacts
from ..model.row import Standing
from ..sheets.subjects import Subject, find
from ..words import Words, cost_words, phrase, signed, term
from .clocks import ClockView, new_clock
from .cost_controls import COST_FIELDS, calling_in
from .drawing import ALWAYS, Action, action, grouped, keyed, with_form
from .forms import actor_field
from .names import names
from .notes import debt_words, test_name


class BroughtBack(TypedDict):
    words: Words
    sources: list[str]
    """The ids of its card and of any message that it adopted, neither of which is a later roll."""
    control: Action


class Owing(TypedDict):
    """What is drawn under a character's latest roll."""

    oldest: list[BroughtBack]
    count: int


class Desk(TypedDict):
    controls: dict[str, list[Action]]
    """By where each stands."""
    makes_rolls: bool
    """If not, the desk leaves out all that is for calls and dice."""
    suggestions: dict[str, list[str]]
    """What a field that `suggests` is likely to be."""
    clocks: list[ClockView]
    owing: dict[str, Owing]
    """By the actor's uuid."""
    debts: int


def bare_desk(clocks: list[ClockView]) -> Desk:
    return {"controls": {}, "makes_rolls": True, "suggestions": {}, "clocks": clocks, "owing": {}, "debts": 0}


def controls_of(desk: Desk) -> list[Action]:
    return [
        *(one for listed in desk["controls"].values() for one in listed),
        *(one for clock in desk["clocks"] for one in clock["actions"]),
        *(debt["control"] for owing in desk["owing"].values() for debt in owing["oldest"]),
    ]


def desk_controls(book: Rulebook | None, bonuses: list[Action]) -> dict[str, list[Action]]:
    return {
        "rolls": keyed(_quick_rolls(book) if book else []),
        "clocks": keyed([new_clock()] if book else []),
        "older": keyed([action("clear_older", phrase("Do.ClearOlder"), {"type": "clear_older"}, "chip", ALWAYS)]),
        "debts": keyed([_note_a_debt()]),
        "bonuses": keyed(bonuses),
    }


def bargains(characters: list[ActorFacts]) -> list[Action]:
    """A cost with no roll, for each of the players' characters."""
    named = zip(characters, names(characters, for_gm=True), strict=True)
    return keyed(
        [
            action(
                "bargain", {"actor": one.uuid, "was": str(name)}, {"type": "bargain", "actor": one.uuid}, "chip", ALWAYS
            )
            for one, name in named
        ]
    )


def deck_controls(as_written: Rulebook, book: Rulebook, own: Mapping[str, Preset]) -> dict[str, list[Action]]:
    is_on = not book.bars_costs_on_saves
    on_saves = action("allow_costs", phrase("Deal.OnSaves"), {"type": "allow_costs", "on": not is_on}, "link", ALWAYS)
    on_saves["ticked"] = is_on
    labels = {key: cost_words(card.as_a_cost(card.gear, card.gear).but(ready_made=None)) for key, card in own.items()}
    discards = [
        action("discard", phrase("Deal.Discard", cost=label), {"type": "discard", "key": key}, "plain", ALWAYS)
        for key, label in labels.items()
    ]
    return {"deck": keyed([on_saves] if as_written.bars_costs_on_saves else []), "own": keyed(discards)}


def brought_back(call: Call, position: int, id_: int) -> BroughtBack:
    row = call.rows[position]
    debt = next(one for one in row.debts if one.id == id_)
    [control] = keyed(calling_in(call, row, debt, call=call.id, row=position)[:1])
    sources = [call.id, *filter(None, [call.adopted_message])]
    return {"words": debt_words(debt.charge), "sources": sources, "control": {**control, "rank": ALWAYS}}


def letting_off(call: Call, position: int, id_: int, actor: str, name: str) -> Action:
    """For a penalty that waits for its roll."""
    row = call.rows[position]
    cost = next(one.cost for one in row.penalties if one.cost and row.id_of(one) == id_)
    spend = {"type": "spend", "call": call.id, "row": position, "debt": id_}
    return _for(actor, name, action("let_off", phrase("Next.LetOff", cost=cost_words(cost)), spend, "plain", ALWAYS))


def _quick_rolls(book: Rulebook) -> list[Action]:
    """Those that need no actor and no number."""
    controls = []
    for key, rules in book.rolls.items():
        if book.needs_no_input(key):
            call = {"type": "call", "terms": {"test": "roll", "key": key}, "roll": True}
            controls.append(action("call", term(rules.name), call, "chip", ALWAYS))
    return controls


def _note_a_debt() -> Action:
    return with_form(
        action("owe", phrase("Do.Owe"), {"type": "owe", "cost": TYPED_COST}, "plain", ALWAYS),
        phrase("Owe.Title"),
        phrase("Owe.Send"),
        actor_field("actor", phrase("Owe.Who")),
        *COST_FIELDS,
        {"name": "note", "kind": "text", "label": phrase("Call.Note")},
        {"name": "visibility", "kind": "choice", "source": "audiences", "label": phrase("Call.Who")},
    )


def standing_bonuses(bonuses: Iterable[tuple[str, str, Standing]], among: list[Subject]) -> list[Action]:
    """A control to remove each, from its actor's uuid and name and itself."""
    controls = []
    for actor, name, one in bonuses:
        label = phrase("Do.Forget", label=one.label, bonus=signed(one.bonus), scope=_scope(one.scope, among))
        forget = {"type": "forget", "actor": actor, "label": one.label}
        controls.append(_for(actor, name, action("forget", label, forget, "plain", ALWAYS)))
    return controls


def _for(actor: str, name: str, control: Action) -> Action:
    grouped(actor, {"actor": actor, "was": name}, [control])
    if ".Token." in actor:
        control["group"]["token"] = actor.partition(".Actor.")[0]
    return control


def _scope(scope: str, among: list[Subject]) -> Words:
    kind, _, key = scope.partition(":")
    subject = find(kind, key, among)
    name = subject.words if subject else key
    return phrase("Remember.test", test=test_name(kind, name)) if key else phrase(f"Remember.{kind}")
