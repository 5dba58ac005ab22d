"""What a seat can start: a player's rolls, and a GM's calls."""

from typing import NamedTuple

from rollwarden_rules.rulebook import OTHER

from ..model.call_options import CallOptions
from ..model.commands import SheetKey
from ..model.facts import ActorFacts
from ..sheets.context import Context
from ..sheets.item_skills import item_skills
from ..sheets.subjects import Subject, clicked, number_of
from ..views.call_fields import option_fields, secrecy_fields
from ..views.drawing import ALWAYS, Action, FormField, Option, action, with_form
from ..views.handout import rollables
from ..views.row_controls import PLAN_FORM
from ..views.wording import test_name
from ..words import Words, phrase, signed, term
from .controls import who_rolls
from .shapes import Tile, TilePage
from .viewer import Viewer

_OFTEN_SET = ("difficulty", "score", "skill", "note", "damage", "visibility")


class Preview(NamedTuple):
    """What a tile would roll."""

    title: Words
    odds: Words = ""
    call: Words | None = None
    """What to say of the waiting call that it would answer."""
    real_die: bool = False


def tile_pages(viewer: Viewer, context: Context) -> list[TilePage]:
    if viewer.by.gm:
        tiles: list[Tile] = [
            {"key": key, "name": one.words, "heading": phrase(f"Menu.{one.kind}"), "number": None}
            for key, one in callable_tests(context).items()
        ]
        return [{"actor": None, "name": "", "tiles": tiles}]
    return [
        {"actor": uuid, "name": character.name, "tiles": sheet_tiles(context.actors[uuid], context)}
        for uuid, character in viewer.characters.items()
    ]


def sheet_tiles(actor: ActorFacts, context: Context) -> list[Tile]:
    """As the Roll window in a sheet's header lists them."""
    tiles: list[Tile] = []
    for one in rollables(context.book, context.sheet):
        subject = clicked(one.kind, one.key, context.subjects)
        number = number_of(subject, actor, context.sheet) if subject else None
        if number is not None or not one.optional:
            tiles.append({"key": f"{one.kind}:{one.key}", "name": one.name, "heading": one.heading, "number": number})
    for item in sorted(item_skills(actor, context.sheet), key=lambda item: item.key):
        if item.is_in(context.book):
            key = f"item:{item.uuid.rpartition('.')[2]}"
            tiles.append({"key": key, "name": item.name, "heading": phrase("Menu.skill"), "number": item.number})
    return tiles


def subject_of(tile: Tile) -> SheetKey:
    kind, _, key = tile["key"].partition(":")
    return SheetKey.model_validate({"kind": kind, "key": key})


def roll_controls(actor: str, tile: Tile, preview: Preview, context: Context) -> list[Action]:
    click = {"type": "click", "who": [actor], "subject": subject_of(tile)}
    switches: list[Option] = [
        {"value": one.label, "label": f"{one.label} {signed(one.bonus)}"}
        for one in context.standing(actor)
        if one.scope == "switch"
    ]
    fields: list[FormField] = [
        {**field, "kind": "ticks", "options": switches} if field["kind"] == "switches" else field
        for field in PLAN_FORM["fields"]
    ]
    # With no plan, asking first puts the roll on the table, where its card takes a real die.
    waiting = {**click, "plan": {}}
    ask = action("ask", "owner", phrase("Roller.AskFirst"), waiting, "plain", ALWAYS)
    ask["form"] = {**PLAN_FORM, "fields": [{**field, "name": f"plan.{field['name']}"} for field in fields]}
    roll = action("roll", "owner", phrase("Do.Roll"), click, "main", ALWAYS)
    private = action("roll", "owner", phrase("Seat.InPrivate"), {**click, "mode": "gm"}, "plain", ALWAYS)
    real = action("wait", "owner", phrase("Do.RealDie"), waiting, "plain", ALWAYS)
    real["then"] = "enter"
    # A waiting call has already settled who sees the die.
    return [roll, ask, *([] if preview.call else [private]), *([real] if preview.real_die else [])]


def callable_tests(context: Context) -> dict[str, Subject]:
    """A roll that needs no input is left out, since it has a quick button of its own."""
    return {
        one.id: one for one in context.subjects if not (one.kind == "roll" and context.book.needs_no_input(one.key))
    }


def call_control(viewer: Viewer, subject: Subject, context: Context) -> Action:
    """The call window, for the players' characters. Whatever it leaves open is asked on the card."""
    who = who_rolls(viewer)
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
    return with_form(
        action("call", "gm", title, send, "entry", ALWAYS), title, phrase("Call.Call"), who, *terms, at_once
    )


def _term_fields(subject: Subject, context: Context) -> list[FormField]:
    options, book = CallOptions(test=subject.kind, key=subject.key), context.book
    [seen_by], [targets] = secrecy_fields(options)
    # A seat has no roll mode, so the choice that follows one is named for what it comes to.
    usual = book.rolls[subject.key].visibility if subject.kind == "roll" else None
    usual = usual or ("blind" if subject.item and subject.item.blind else "public")
    others = [one for one in seen_by["options"] if one["value"] not in ("", usual)]
    seen_by["options"] = [{"value": "", "label": phrase(f"Visibility.{usual}")}, *others]
    fields = [*(field for line in option_fields(options, context) for field in line), seen_by, targets]
    if not (subject.kind == "percentile" and book.percentile):
        return fields
    names = book.percentile.difficulties
    listed: list[Option] = [
        {"value": name, "label": term(name), "chosen": name == book.percentile.usual_difficulty}
        for name in (names if book.percentile.usual_difficulty else ["", *names])
    ]
    return [{"name": "difficulty", "kind": "choice", "label": phrase("Do.Difficulty"), "options": listed}, *fields]
