"""Rolls that have no card yet: a character's tiles with the controls under them, and the tests that a GM can call."""

from typing import NamedTuple

from typing_extensions import TypedDict

from rollwarden_rules import Rulebook, SoloTest
from rollwarden_rules.rulebook import OTHER

from ..model.call_options import CallOptions
from ..model.commands import SheetKey
from ..model.facts import ActorFacts
from ..model.presses import Where
from ..sheets.context import Context
from ..sheets.item_skills import item_skills
from ..sheets.subjects import Subject, clicked, number_of
from ..words import Words, dotted, phrase, term
from .call_fields import option_fields, secrecy_fields
from .drawing import ALWAYS, Action, FormField, Option, action, keyed, with_form
from .forms import seen_by
from .handout import rollables
from .notes import test_name
from .row_controls import PLAN_FORM, entering

_OFTEN_SET = ("difficulty", "score", "skill", "note", "damage", "visibility")


class Tile(TypedDict):
    at: dict[str, object]
    """A `Where`."""
    name: Words
    heading: Words
    number: int | None


class Preview(NamedTuple):
    """What a click would roll."""

    title: Words
    audience: Words
    odds: Words = ""
    call: Words | None = None
    """What to say of the waiting call that it would answer."""
    real_die: tuple[SoloTest, Rulebook] | None = None
    """What a real die would be for, if one may be entered."""


def call_tiles(context: Context) -> list[Tile]:
    return [
        {"at": {"test": key}, "name": one.words, "heading": phrase(f"Menu.{one.kind}"), "number": None}
        for key, one in callable_tests(context).items()
    ]


def sheet_tiles(actor: ActorFacts, context: Context) -> list[Tile]:
    """As the Roll window in a sheet's header lists them."""

    def tile(subject: SheetKey, name: Words, heading: Words, number: int | None) -> Tile:
        return {"at": {"who": [actor.uuid], "subject": subject}, "name": name, "heading": heading, "number": number}

    tiles = []
    for one in rollables(context.book, context.sheet):
        subject = clicked(one.kind, one.key, context.subjects)
        number = number_of(subject, actor, context.sheet) if subject else None
        if number is not None or not one.optional:
            tiles.append(tile(SheetKey(kind=one.kind, key=one.key), one.name, one.heading, number))
    for item in sorted(item_skills(actor, context.sheet), key=lambda item: item.key):
        if item.is_in(context.book):
            key = SheetKey(kind="item", key=item.uuid.rpartition(".")[2])
            tiles.append(tile(key, item.name, phrase("Menu.skill"), item.number))
    return tiles


def roll_controls(at: Where, preview: Preview) -> list[Action]:
    """Each is named by what it does alone, so that a sheet in Foundry can ask first with no tile to look at."""
    click = {"type": "click", "who": at.who, "subject": at.subject, "item": at.item, "message": at.message}
    fields: list[FormField] = [
        {"name": "switches", "kind": "ticks", "source": "switches", "label": phrase("Plan.Switches")},
        *PLAN_FORM["fields"],
        {"name": "wait", "kind": "tick", "label": phrase("Plan.Wait")},
    ]
    ask = action("ask_first", phrase("Roller.AskFirst"), {**click, "plan": {}}, "plain", ALWAYS)
    hint = dotted([seen_by(preview.audience), PLAN_FORM["hint"]])
    ask["form"] = {
        **PLAN_FORM,
        "fields": [{**field, "name": f"plan.{field['name']}"} for field in fields],
        "hint": hint,
    }
    controls = [action("roll", phrase("Do.Roll"), click, "main", ALWAYS), ask]
    if not preview.call:  # a waiting call has already settled who sees the die
        controls.append(action("in_private", phrase("Seat.InPrivate"), {**click, "mode": "gm"}, "plain", ALWAYS))
    if preview.real_die:
        controls.append(entering(action("real_die", phrase("Do.RealDie"), click, "plain", ALWAYS), *preview.real_die))
    return [{**control, "key": control["do"]} for control in controls]


def callable_tests(context: Context) -> dict[str, Subject]:
    """A roll that needs no input is left out, since it has a quick button of its own."""
    return {
        one.id: one for one in context.subjects if not (one.kind == "roll" and context.book.needs_no_input(one.key))
    }


def call_control(subject: Subject, context: Context) -> Action:
    """The call window, for the players' characters. Whatever it leaves open is asked on the card."""
    who: FormField = {"name": "who", "kind": "ticks", "source": "actors", "label": phrase("Seat.Who")}
    who["required"] = (subject.kind, subject.key) != ("roll", OTHER)
    terms: list[FormField] = [
        {
            **field,
            "name": f"terms.{field['name']}",
            "folded": field["name"] not in _OFTEN_SET,
            "required": field["name"] in ("score", "difficulty"),
        }
        for field in _term_fields(subject, context)
    ]
    at_once: FormField = {"name": "roll", "kind": "tick", "label": phrase("Seat.RollNow")}
    send = {"type": "call", "terms": {"test": subject.kind, "key": subject.key, "modifiers": [{}]}}
    title = test_name(subject.kind, subject.words)
    control = action("call", title, send, "entry", ALWAYS)
    return keyed([with_form(control, title, phrase("Call.Call"), who, *terms, at_once)])[0]


def _term_fields(subject: Subject, context: Context) -> list[FormField]:
    options, book = CallOptions(test=subject.kind, key=subject.key), context.book
    [audience], [targets] = secrecy_fields(options)
    # A seat has no roll mode, so the choice that follows one is named for what it comes to.
    usual = book.rolls[subject.key].visibility if subject.kind == "roll" else None
    usual = usual or ("blind" if subject.item and subject.item.blind else "public")
    others = [one for one in audience["options"] if one["value"] not in ("", usual)]
    audience["options"] = [{"value": "", "label": phrase(f"Visibility.{usual}")}, *others]
    fields = [*(field for line in option_fields(options, context) for field in line), audience, targets]
    if not (subject.kind == "percentile" and book.percentile):
        return fields
    names = book.percentile.difficulties
    listed: list[Option] = [
        {"value": name, "label": term(name), "chosen": name == book.percentile.usual_difficulty}
        for name in (names if book.percentile.usual_difficulty else ["", *names])
    ]
    return [{"name": "difficulty", "kind": "choice", "label": phrase("Do.Difficulty"), "options": listed}, *fields]
