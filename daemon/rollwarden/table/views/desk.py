"""The controls of the GM's desk, which belong to no call."""

from collections.abc import Iterable

from rollwarden_rules import Rulebook

from ..model.commands import TYPED_COST
from ..model.row import Standing
from ..sheets.subjects import Subject, find
from ..words import Words, phrase, signed, term
from .drawing import ALWAYS, Action, action, grouped, keyed, with_form
from .forms import actor_field
from .ruling_controls import COST_FIELDS
from .wording import test_name


def desk_controls(
    book: Rulebook | None, bonuses: Iterable[tuple[str, str, Standing]], among: list[Subject]
) -> dict[str, list[Action]]:
    """By where each stands."""
    return {
        "rolls": keyed(_quick_rolls(book) if book else []),
        "older": keyed([action("clear_older", phrase("Do.ClearOlder"), {"type": "clear_older"}, "chip", ALWAYS)]),
        "debts": keyed([_note_a_debt()]),
        "bonuses": keyed(_standing_bonuses(bonuses, among)),
    }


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


def _standing_bonuses(bonuses: Iterable[tuple[str, str, Standing]], among: list[Subject]) -> list[Action]:
    """A control to remove each, from its actor's uuid and name and itself."""
    controls = []
    for actor, name, one in bonuses:
        label = phrase("Do.Forget", label=one.label, bonus=signed(one.bonus), scope=_scope(one.scope, among))
        forget = {"type": "forget", "actor": actor, "label": one.label}
        controls += grouped(actor, {"actor": actor, "was": name}, [action("forget", label, forget, "plain", ALWAYS)])
        if ".Token." in actor:
            controls[-1]["group"]["token"] = actor.partition(".Actor.")[0]
    return controls


def _scope(scope: str, among: list[Subject]) -> Words:
    kind, _, key = scope.partition(":")
    subject = find(kind, key, among)
    name = subject.words if subject else key
    return phrase("Remember.test", test=test_name(kind, name)) if key else phrase(f"Remember.{kind}")
