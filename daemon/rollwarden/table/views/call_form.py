"""The call window, as a form. An option that has no field in it is dropped, so what is shown is what happens."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError
from typing_extensions import TypedDict

from rollwarden_rules import Rulebook, RulesError
from rollwarden_rules.rulebook import OTHER, Visibility

from ..context import Context
from ..create.from_options import called_actors, in_full, opening_for, rolling_for
from ..create.new_call import open_call, visibility_of
from ..model.call import Damage
from ..model.call_options import CallOptions, Side
from ..model.facts import ActorFacts
from ..refusals import Refusal, as_refusal
from ..sheets.needs import NUMBERS
from ..sheets.subjects import Subject
from ..words import Words, percent, phrase, term
from .call_fields import applicable, option_fields, secrecy_fields, subject_options
from .drawing import FormField, Option
from .names import names
from .redaction import both_views
from .shapes import RowView
from .wording import target_words, test_name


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


class CallButton(TypedDict):
    label: Words
    icon: str | None
    main: bool
    terms: dict[str, Any]
    roll: bool | None
    """Null copies the options as a link instead."""


class ButtonRow(TypedDict):
    """Where the GM has still to choose a difficulty or the like, each choice has its own buttons."""

    label: Words
    buttons: list[CallButton]


class CallForm(TypedDict):
    picked: dict[str, Any]
    """The options that have no field, to be sent back with those that have."""
    title: Words
    odds: Words
    """Of a roll that has no actor."""
    menu: list[MenuGroup]
    sides: list[SideLine]
    lines: list[list[FormField]]
    folded: list[list[FormField]]
    folded_label: Words
    ways: list[ButtonRow]
    problem: Words | None


class _Choice(NamedTuple):
    label: Words
    options: CallOptions
    rows: dict[str, RowView]
    seen: tuple[Visibility, Visibility]
    """If it is called, and if it is rolled now."""


def call_form(who: Sequence[str], sent: CallOptions, pick: str | None, context: Context, *, party: bool) -> CallForm:
    book, among = context.book, context.subjects
    options = applicable(_picking(in_full(sent, book), pick, book), context)
    who = rolling_for(options, who, book, party=party)
    actors, problem = called_actors(who, context), None
    try:
        choices = _choices(who, options, context)
    except (Refusal, RulesError, ValidationError) as error:
        choices, problem = [], as_refusal(error, Damage).words(gm=True)
    if not among:
        problem = phrase("Roller.Unmapped")
    first = next(iter(choices[0].rows.values())) if choices else None
    sides = _sides(actors, options, choices, among)
    return {
        "picked": options.model_dump(include={"test", "key", "traits", "against", "difficulty"}),
        "title": test_name(first["kind"], first["title"]) if first else phrase("Call.Pick"),
        "odds": "" if actors else _odds([first] if first else []),
        "menu": _menu(options, among, book),
        "sides": sides,
        "lines": option_fields(options, context),
        "folded": secrecy_fields(options),
        "folded_label": _secrecy_words(options, choices),
        "ways": [
            _button_row(choice, actors, main=len(choices) == 1 or _is_usual(choice, options, book))
            for choice in choices
        ],
        "problem": problem,
    }


def _picking(options: CallOptions, pick: str | None, book: Rulebook) -> CallOptions:
    """A category replaces traits, and a trait a category. A side's own key and number were for the old test."""
    if pick is None:
        return options
    kind, _, key = pick.partition(":")
    afresh = options.but(
        against=None,
        score=None,
        dice=None,
        passes=None,
        sides=tuple(Side(actor=side.actor, bonus=side.bonus) for side in options.sides),
    )
    if kind != "trait":
        return afresh.but(test=kind, key=key, traits=())
    chosen = {*options.traits} ^ {key} if key else set()
    return afresh.but(test="save", key=None, traits=tuple(one for one in _traits(book) if one in chosen))


def _traits(book: Rulebook) -> list[str]:
    return book.saves.traits if book.saves else []


def _choices(who: Sequence[str], options: CallOptions, context: Context) -> list[_Choice]:
    """The call as it would open, once for each answer to whatever the GM has yet to say."""

    def choice(label: Words, **changes: object) -> _Choice:
        opening = opening_for(options.but(**changes), who, context, roll=False).but(roll_mine=False)
        rows = both_views(open_call("", opening, context), context.book)[1]["rows"]
        seen = visibility_of(opening, context, at_once=False), visibility_of(opening, context, at_once=True)
        return _Choice(label, options.but(**changes), {row["actor"].uuid: row for row in rows}, seen)

    book, plain = context.book, choice("", against=None)
    if options.test == "percentile" and book.percentile and len(book.percentile.difficulties) > 1:
        return [choice(term(name), difficulty=name) for name in book.percentile.difficulties]
    if book.saves and any("traits" in row["needs"] for row in plain.rows.values()):
        return [choice(term(name), against=name) for name in book.saves.questions]
    return [choice("")] if options.against else [plain]


def _menu(options: CallOptions, among: list[Subject], book: Rulebook) -> list[MenuGroup]:
    groups: dict[str, list[Option]] = {}
    for one in among:
        chosen = (options.test, options.key or OTHER) == (one.kind, one.key)
        option: Option = {"value": f"{one.kind}:{one.key}", "label": term(one.name), "chosen": chosen}
        groups.setdefault(one.kind, []).append(option)
    if book.saves:
        unnamed = options.test == "save" and not options.key and not options.traits
        groups["trait"] = [
            {"value": f"trait:{trait}", "label": term(trait), "chosen": trait in options.traits}
            for trait in _traits(book)
        ]
        groups["trait"].append({"value": "trait:", "label": phrase("Call.NoTrait"), "chosen": unnamed})
    return [{"label": phrase(f"Menu.{kind}"), "options": listed} for kind, listed in groups.items()]


def _sides(
    actors: list[ActorFacts], options: CallOptions, choices: list[_Choice], among: list[Subject]
) -> list[SideLine]:
    lines: list[SideLine] = []
    edition = f"{options.test} {options.key} {options.traits}"
    for index, (actor, name) in enumerate(zip(actors, names(actors)[1], strict=True)):
        side, rows, at = options.side(actor.uuid), [choice.rows[actor.uuid] for choice in choices], f"sides.{index}"
        fields: list[FormField] = [{"name": f"{at}.actor", "kind": "fixed", "label": "", "value": actor.uuid}]
        if options.opposed and options.key:
            keys = subject_options([one for one in among if one.kind == options.test], [side.key or options.key])
            label = phrase("Call.SideRolls")
            fields.append({"name": f"{at}.key", "kind": "choice", "label": label, "options": keys, "edition": edition})
        blank = (
            bool(rows)
            and any(need in NUMBERS for need in rows[0]["needs"])
            and (options.test, options.key or OTHER) != ("roll", OTHER)
        )
        if (
            blank
            or (rows and ("remembered" in rows[0] or "lacks" in rows[0]))
            or (not rows and side.number is not None)
        ):
            number: FormField = {"name": f"{at}.number", "kind": "number", "label": phrase("Field.Number")}
            hint = rows[0].get("remembered", phrase("Call.Blank")) if rows else ""
            fields.append({**number, "value": side.number, "hint": hint, "wanted": blank, "edition": edition})
        fields.append(
            {"name": f"{at}.bonus", "kind": "number", "label": phrase("Field.Bonus"), "value": side.bonus or None}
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
    targets = [target for row in rows if "terms" in row and (target := row["terms"]["target"]) is not None]
    if not (targets and (passes := rows[0]["passes"])):
        return phrase("State.lacking") if rows and "lacks" in rows[0] else ""
    row = rows[0]
    if len(set(targets)) > 1:
        return target_words(passes, " / ".join(map(str, targets)))
    odds = percent(row["terms"]["odds"])
    if "odds_of_winning" in row:
        odds = phrase("Card.OddsToWin", odds=percent(row["odds_of_winning"]))
    return phrase("Call.Odds", target=target_words(passes, targets[0]), odds=odds)


def _secrecy_words(options: CallOptions, choices: list[_Choice]) -> Words:
    called, rolled = choices[0].seen if choices else (options.visibility or "mode",) * 2
    who = phrase(f"Visibility.{called}")
    who = who if called == rolled else phrase("Call.CalledOrRolled", called=who, rolled=phrase(f"Visibility.{rolled}"))
    return phrase("Call.Secrecy", who=who, targets=phrase(f"HideTarget.{options.hide_target}"))


def _is_usual(choice: _Choice, asked: CallOptions, book: Rulebook) -> bool:
    difficulty = asked.difficulty or (book.percentile.usual_difficulty if book.percentile else None)
    return (
        choice.options.difficulty == difficulty
        if choice.options.difficulty
        else choice.options.against == asked.against
    )


def _button_row(choice: _Choice, actors: list[ActorFacts], *, main: bool) -> ButtonRow:
    options = choice.options
    sides = tuple(options.side(actor.uuid) for actor in actors)
    sides = tuple(side.but(key=None) if side.key == options.key else side for side in sides)
    options = options.but(
        modifiers=tuple(one for one in options.modifiers if one.bonus),
        sides=sides if any(side.key or side.bonus or side.number is not None for side in sides) else (),
        damage=str(options.damage or "").strip() or None,
    )
    plain = options.model_dump(mode="json", exclude_defaults=True)
    # Where no player could press Roll, there is nothing to call.
    for_players = bool(actors) and choice.seen[0] != "gm"
    blind = plain | {"visibility": "blind"}
    buttons: list[CallButton] = [
        {"label": phrase("Call.Call"), "icon": None, "main": main, "terms": plain, "roll": False},
        {"label": phrase("Call.RollNow"), "icon": None, "main": main and not for_players, "terms": plain, "roll": True},
        {"label": phrase("Call.RollBlind"), "icon": "eye-slash", "main": False, "terms": blind, "roll": True},
        {"label": phrase("Call.CopyLink"), "icon": "link", "main": False, "terms": plain, "roll": None},
    ]
    return {"label": choice.label, "buttons": buttons if for_players else buttons[1::2]}
