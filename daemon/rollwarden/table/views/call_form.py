"""The call window, as a form. A term that has no field in it is dropped, so what is shown is what happens."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError
from typing_extensions import TypedDict

from rollwarden_rules import Rulebook, RulesError

from ..call import Damage
from ..calling import called_actors, opening_for, spelt_out, visibility_by_mode
from ..context import Context
from ..facts import ActorFacts
from ..needs import NUMBERS
from ..opening import open_call
from ..refusals import Refusal, as_refusal
from ..subjects import Subject, subjects
from ..terms import CallTerms, Side, Situation
from ..words import Words, percent, say, term
from .call_controls import on_success_field
from .drawing import FormField, Option
from .lines import target_words, test_name
from .names import names
from .secrecy import both_views
from .shapes import RowView


class MenuGroup(TypedDict):
    label: Words
    options: list[Option]


class SideLine(TypedDict):
    actor: str
    name: str
    img: str
    token: str | None
    odds: Words
    fields: list[FormField]


class WayButton(TypedDict):
    label: Words
    icon: str | None
    main: bool
    terms: dict[str, Any]
    roll: bool | None
    """Null copies the terms as a link instead."""


class Way(TypedDict):
    """Where the GM has still to choose a difficulty or the like, each choice has its own buttons."""

    label: Words
    buttons: list[WayButton]


class CallForm(TypedDict):
    picked: dict[str, Any]
    """The terms that have no field, to be sent back with those that have."""
    title: Words
    menu: list[MenuGroup]
    sides: list[SideLine]
    lines: list[list[FormField]]
    folded: list[list[FormField]]
    folded_label: Words
    ways: list[Way]
    problem: Words | None


class _Choice(NamedTuple):
    label: Words
    terms: CallTerms
    rows: dict[str, RowView]


def call_form(who: Sequence[str], sent: CallTerms, pick: str | None, context: Context) -> CallForm:
    book, among = context.book, subjects(context.book, context.sheet)
    terms = _applicable(_picking(spelt_out(sent, book), pick, book), book)
    actors, problem = called_actors(who, context), None
    try:
        choices = _choices(who, terms, context)
    except (Refusal, RulesError, ValidationError) as error:
        choices, problem = [], as_refusal(error, Damage).words(gm=True)
    if not among:
        problem = say("Roller.Unmapped")
    first = next(iter(choices[0].rows.values())) if choices else None
    sides = _sides(actors, terms, choices, among)
    return {
        "picked": terms.model_dump(include={"test", "key", "traits", "against", "difficulty"}),
        "title": test_name(first["kind"], first["title"]) if first else say("Call.Pick"),
        "menu": _menu(terms, among, book),
        "sides": sides,
        "lines": _lines(terms, among, book),
        "folded": _secrecy_fields(terms),
        "folded_label": _secrecy_words(terms, context),
        "ways": [_way(choice, terms, actors, lone=len(choices) == 1) for choice in choices],
        "problem": problem,
    }


def _picking(terms: CallTerms, pick: str | None, book: Rulebook) -> CallTerms:
    """A category replaces traits, and a trait a category. A side's own key and number were for the old test."""
    if pick is None:
        return terms
    kind, _, key = pick.partition(":")
    afresh = terms.but(against=None, sides=tuple(Side(actor=side.actor, bonus=side.bonus) for side in terms.sides))
    if kind != "trait":
        return afresh.but(test=kind, key=key, traits=())
    chosen = {*terms.traits} ^ {key} if key else set()
    return afresh.but(test="save", key=None, traits=tuple(one for one in _traits(book) if one in chosen))


def _applicable(terms: CallTerms, book: Rulebook) -> CallTerms:
    if terms.test != "save":
        terms = terms.but(traits=(), against=None)
    if terms.test not in ("percentile", None):
        terms = terms.but(difficulty=None, skill=())
    if not _may_be_opposed(terms, book):
        terms = terms.but(opposed=False)
    return terms if terms.opposed else terms.but(sides=tuple(side.but(key=None) for side in terms.sides))


def _may_be_opposed(terms: CallTerms, book: Rulebook) -> bool:
    sections = {"check": book.checks, "percentile": book.percentile, "skill": book.percentile}
    return any(rules and rules.opposed for test, rules in sections.items() if terms.test in (test, None))


def _traits(book: Rulebook) -> list[str]:
    return book.saves.traits if book.saves else []


def _choices(who: Sequence[str], terms: CallTerms, context: Context) -> list[_Choice]:
    """The call as it would open, once for each answer to whatever the GM has yet to say."""

    def choice(label: Words, **changes: object) -> _Choice:
        opening = opening_for(terms.but(**changes), who, context, roll=False).but(roll_mine=False)
        rows = both_views(open_call("", opening, context), context.book)[1]["rows"]
        return _Choice(label, terms.but(**changes), {row["actor"].uuid: row for row in rows})

    book, plain = context.book, choice("", against=None)
    if terms.test == "percentile" and book.percentile:
        return [choice(term(name), difficulty=name) for name in book.percentile.difficulties]
    if book.saves and any("traits" in row["needs"] for row in plain.rows.values()):
        return [choice(term(name), against=name) for name in book.saves.questions]
    return [choice("")] if terms.against else [plain]


def _menu(terms: CallTerms, among: list[Subject], book: Rulebook) -> list[MenuGroup]:
    groups: dict[str, list[Option]] = {}
    for one in among:
        chosen = (terms.test, terms.key) == (one.kind, one.key)
        option: Option = {"value": f"{one.kind}:{one.key}", "label": term(one.name), "chosen": chosen}
        groups.setdefault(one.kind, []).append(option)
    if book.saves:
        unnamed = terms.test == "save" and not terms.key and not terms.traits
        groups["trait"] = [
            {"value": f"trait:{trait}", "label": term(trait), "chosen": trait in terms.traits}
            for trait in _traits(book)
        ]
        groups["trait"].append({"value": "trait:", "label": say("Call.NoTrait"), "chosen": unnamed})
    return [{"label": say(f"Menu.{kind}"), "options": options} for kind, options in groups.items()]


def _sides(actors: list[ActorFacts], terms: CallTerms, choices: list[_Choice], among: list[Subject]) -> list[SideLine]:
    lines: list[SideLine] = []
    edition = f"{terms.test} {terms.key} {terms.traits}"
    for index, (actor, name) in enumerate(zip(actors, names(actors)[1], strict=True)):
        side, rows, at = terms.side(actor.uuid), [choice.rows[actor.uuid] for choice in choices], f"sides.{index}"
        fields: list[FormField] = [{"name": f"{at}.actor", "kind": "fixed", "label": "", "value": actor.uuid}]
        if terms.opposed and terms.key:
            keys = _options([one for one in among if one.kind == terms.test], [side.key or terms.key])
            label = say("Call.SideRolls")
            fields.append({"name": f"{at}.key", "kind": "choice", "label": label, "options": keys, "edition": edition})
        blank = bool(rows) and any(need in NUMBERS for need in rows[0]["needs"])
        if blank or (rows and "remembered" in rows[0]) or (not rows and side.number is not None):
            number: FormField = {"name": f"{at}.number", "kind": "number", "label": say("Field.Number")}
            hint = rows[0].get("remembered", say("Call.Blank")) if rows else ""
            fields.append({**number, "value": side.number, "hint": hint, "wanted": blank, "edition": edition})
        fields.append(
            {"name": f"{at}.bonus", "kind": "number", "label": say("Field.Bonus"), "value": side.bonus or None}
        )
        look = actor.look
        lines.append(
            {
                "actor": actor.uuid,
                "name": name,
                "img": look.img,
                "token": look.token,
                "odds": _odds(rows),
                "fields": fields,
            }
        )
    return lines


def _odds(rows: list[RowView]) -> Words:
    """One row under each choice: its odds if they are the same under all, and otherwise its targets."""
    targets = [row["terms"]["target"] for row in rows if "terms" in row]
    if not targets:
        return ""
    row = rows[0]
    if len(set(targets)) > 1:
        return target_words(row["passes"], " / ".join(map(str, targets)))
    odds = percent(row["terms"]["odds"])
    if "odds_of_winning" in row:
        odds = say("Card.OddsToWin", odds=percent(row["odds_of_winning"]))
    return say("Call.Odds", target=target_words(row["passes"], targets[0]), odds=odds)


def _options(among: list[Subject], chosen: Sequence[str]) -> list[Option]:
    """A key that no longer exists is listed too, so that it can be taken out."""
    known = {one.key: one.name for one in among}
    return [
        {"value": key, "label": term(known.get(key, key)), "chosen": key in chosen}
        for key in known | dict.fromkeys(chosen)
    ]


def _lines(terms: CallTerms, among: list[Subject], book: Rulebook) -> list[list[FormField]]:
    lines: list[list[FormField]] = []
    if _may_be_opposed(terms, book):
        lines.append([{"name": "contest", "kind": "tick", "label": say("Call.Opposed"), "value": terms.opposed}])
    skills = _options([one for one in among if one.kind == "skill"], terms.skill)
    if terms.test == "percentile" and skills:
        lines.append([{"name": "skill", "kind": "ticks", "label": say("Call.Instead"), "options": skills}])
    if terms.test == "percentile" and terms.skill:
        label = say("Call.SkillBonus")
        lines.append([{"name": "skillBonus", "kind": "number", "label": label, "value": terms.skill_bonus or None}])
    lines.append([{"name": "note", "kind": "text", "label": say("Call.Note"), "value": terms.note}])
    # There is always one blank line, for the next.
    spare = () if terms.modifiers and not terms.modifiers[-1].bonus else (Situation(),)
    for index, one in enumerate((*terms.modifiers, *spare)):
        at, label = f"modifiers.{index}", say("Call.Modifier")
        bonus: FormField = {"name": f"{at}.bonus", "kind": "number", "label": label, "value": one.bonus or None}
        lines.append([bonus, {"name": f"{at}.label", "kind": "text", "label": say("Field.Why"), "value": one.label}])
    damage: FormField = {"name": "damage", "kind": "text", "label": say("Field.Damage"), "value": terms.damage}
    return [*lines, [{**damage, "wanted": terms.test == "save"}, on_success_field("onSuccess", terms.on_success)]]


def _secrecy_fields(terms: CallTerms) -> list[list[FormField]]:
    who: list[Option] = [
        {"value": name, "label": say(f"Visibility.{name or 'mode'}"), "chosen": name == (terms.visibility or "")}
        for name in ("", "public", "private", "blind", "gm")
    ]
    targets: list[Option] = [
        {"value": hide, "label": say(f"HideTarget.{hide}"), "chosen": hide == terms.hide_target}
        for hide in (None, True, False)
    ]
    return [
        [{"name": "visibility", "kind": "choice", "label": say("Call.Who"), "options": who}],
        [{"name": "hideTarget", "kind": "choice", "label": say("Call.Targets"), "options": targets}],
    ]


def _secrecy_words(terms: CallTerms, context: Context) -> Words:
    called, rolled = (terms.visibility or visibility_by_mode(context, roll=roll) for roll in (False, True))
    who = say(f"Visibility.{called}") if called == rolled else say("Call.PrivateOrUnseen")
    return say("Call.Secrecy", who=who, targets=say(f"HideTarget.{terms.hide_target}"))


def _way(choice: _Choice, asked: CallTerms, actors: list[ActorFacts], *, lone: bool) -> Way:
    terms = choice.terms
    sides = tuple(terms.side(actor.uuid) for actor in actors)
    sides = tuple(side.but(key=None) if side.key == terms.key else side for side in sides)
    terms = terms.but(
        modifiers=tuple(one for one in terms.modifiers if one.bonus),
        sides=sides if any(side.key or side.bonus or side.number is not None for side in sides) else (),
        damage=str(terms.damage or "").strip() or None,
    )
    plain = terms.model_dump(mode="json", exclude_defaults=True)
    main = lone or (terms.difficulty, terms.against) == (asked.difficulty, asked.against)
    blind = plain | {"visibility": "blind"}
    return {
        "label": choice.label,
        "buttons": [
            {"label": say("Call.Call"), "icon": None, "main": main, "terms": plain, "roll": False},
            {"label": say("Call.RollNow"), "icon": None, "main": False, "terms": plain, "roll": True},
            {"label": say("Call.RollBlind"), "icon": "eye-slash", "main": False, "terms": blind, "roll": True},
            {"label": say("Call.CopyLink"), "icon": "link", "main": False, "terms": plain, "roll": None},
        ],
    }
