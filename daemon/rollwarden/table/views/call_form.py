"""The call window, as a form. An option that has no field in it is dropped, so what is shown is what happens."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, NotRequired

from pydantic import ValidationError
from typing_extensions import TypedDict

from rollwarden_rules import Rulebook, RulesError
from rollwarden_rules.rulebook import OTHER

from ..create.from_options import called_actors, in_full, opening_for, rolling_for
from ..create.links import write_link
from ..create.new_call import new_call, secrecy_of
from ..model.call import Damage, Secrecy
from ..model.call_options import CallOptions, Side
from ..model.facts import ActorFacts
from ..model.needs import is_a_blank
from ..model.row import NOBODY
from ..policy import audiences
from ..policy.secrecy import THE_GM
from ..refusals import Refusal, as_refusal
from ..sheets.context import Context
from ..sheets.subjects import Subject, find
from ..words import Words, all_of, percent, phrase, term
from .call_fields import applicable, is_for_sides, option_fields, secrecy_fields, subject_options
from .drawing import FieldKind, FormField, Option
from .forms import with_conditions
from .names import names
from .notes import test_name
from .redaction import views_for
from .shapes import RowView, View
from .wording import target_words, tests_words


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
    roll: bool
    link: NotRequired[str]
    """The button makes no call, and copies this."""
    notice: NotRequired[Words]


class ButtonRow(TypedDict):
    """Where the GM has still to choose a difficulty, each has its own buttons."""

    label: Words
    buttons: list[CallButton]


class CallForm(TypedDict):
    picked: dict[str, Any]
    """The options that have no field, to be sent back with those that have."""
    kinds: dict[str, FieldKind]
    """Those of its fields, to be sent back with their values."""
    title: Words
    odds: Words
    """Of a roll that has no actor."""
    menu: list[MenuGroup]
    sides: list[SideLine]
    lines: list[list[FormField]]
    folded: list[list[FormField]]
    folded_label: Words
    question: MenuGroup | None
    """What a save is against, where that changes a target."""
    button_rows: list[ButtonRow]
    unmapped: bool
    problem: Words | None
    hint: Words | None


class _Choice(NamedTuple):
    label: Words
    options: CallOptions
    view: View
    seen: tuple[Secrecy, Secrecy]
    """If it is called, and if it is rolled now."""


def call_form(who: Sequence[str], sent: CallOptions, pick: str | None, context: Context, *, party: bool) -> CallForm:
    book, among = context.book, context.subjects
    options = applicable(_picking(in_full(sent, book), pick, book), context)
    who = rolling_for(options, who, book, party=party)
    actors, problem, question = called_actors(who, context), None, None
    try:
        shown = choices = _choices(who, options, context)
        if book.saves and options.test == "save" and _asks(_choice(who, options.but(against=None), context)):
            question = _question(options, book.saves.questions)
            # Until it is answered, each row shows its target under every answer.
            unanswered = [] if options.against else book.saves.questions
            shown = [_choice(who, options.but(against=name), context) for name in unanswered] or choices
    except (Refusal, RulesError, ValidationError) as error:
        shown, choices, problem = [], [], as_refusal(error, Damage).words(gm=True)
    unmapped = book.reads_sheets and not (context.sheet.has_numbers or options.test == "roll")
    sides = _sides(actors, options, [] if is_for_sides(options, context) else shown, among)
    lines = [with_conditions(line, context.roster) for line in option_fields(options, context)]
    folded = secrecy_fields(options)
    fields = [field for line in (*(side["fields"] for side in sides), *lines, *folded) for field in line]
    return {
        "picked": options.model_dump(include={"test", "key", "traits", "against", "difficulty", "at_least"})
        | {"costs": [cost.but(text="").model_dump(exclude_defaults=True) for cost in options.costs]},
        "kinds": {field["name"]: field["kind"] for field in fields},
        "title": tests_words(choices[0].view) if choices else _picked(options, among),
        "odds": phrase("Call.Count", count=len(actors)) if actors else _odds(shown[0].view["rows"] if shown else []),
        "menu": _menu(options, among, book),
        "sides": sides,
        "lines": lines,
        "folded": folded,
        "folded_label": _secrecy_words(options, choices),
        "question": question,
        "button_rows": [
            _button_row(choice, sides, context, main=len(choices) == 1 or _is_usual(choice, options, book))
            for choice in choices
        ],
        "unmapped": unmapped,
        "problem": phrase("Call.Unmapped") if unmapped else problem,
        "hint": phrase("Call.ChooseADifficulty") if len(choices) > 1 else None,
    }


def _picked(options: CallOptions, among: list[Subject]) -> Words:
    """The title of a call that cannot be made as it stands."""
    subject = find(options.test or "", options.key or OTHER, among)
    if subject is None:
        return phrase("Link.save" if options.test == "save" else "Call.Pick")
    return test_name(subject.kind, subject.words)


def _picking(options: CallOptions, pick: str | None, book: Rulebook) -> CallOptions:
    """A category replaces traits, and a trait a category. A side's own key and number were for the old test."""
    if pick is None:
        return options
    kind, _, key = pick.partition(":")
    if kind == "against":
        return options.but(against=None if key == options.against else key)
    afresh = (audiences.for_another_test(options) if options.test else options).but(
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
    """The call as it would open, once for each difficulty that the GM may choose."""
    rules = context.book.percentile
    if options.test == "percentile" and rules and len(rules.difficulties) > 1:
        return [_choice(who, options.but(difficulty=name), context, term(name)) for name in rules.difficulties]
    return [_choice(who, options, context)]


def _choice(who: Sequence[str], options: CallOptions, context: Context, label: Words = "") -> _Choice:
    opening = opening_for(options, who, context, roll=False).but(roll=False, roll_mine=False)
    view = views_for(new_call("", opening, context, called=True), context.book, (), [THE_GM])[0]
    seen = secrecy_of(opening, context, at_once=False), secrecy_of(opening, context, at_once=True)
    return _Choice(label, options, view, seen)


def _question(options: CallOptions, answers: Iterable[str]) -> MenuGroup:
    listed: list[Option] = [
        {"value": f"against:{name}", "label": term(name), "chosen": name == options.against} for name in answers
    ]
    return {"label": phrase("Card.Against"), "options": listed}


def _asks(choice: _Choice) -> bool:
    return any("traits" in row["needs"] for row in choice.view["rows"])


def _menu(options: CallOptions, among: list[Subject], book: Rulebook) -> list[MenuGroup]:
    groups: dict[str, list[Option]] = {}
    for one in among:
        chosen = (options.test, options.key or OTHER) == (one.kind, one.key)
        option: Option = {"value": one.id, "label": one.words, "chosen": chosen}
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
    for index, (actor, name) in enumerate(zip(actors, names(actors, for_gm=True), strict=True)):
        side, rows, at = options.side(actor.uuid), [choice.view["rows"][index] for choice in choices], f"sides.{index}"
        fields: list[FormField] = [{"name": f"{at}.actor", "kind": "fixed", "label": "", "value": actor.uuid}]
        if options.opposed and options.key:
            keys = subject_options([one for one in among if one.kind == options.test], [side.key or options.key])
            label = phrase("Call.SideRolls")
            fields.append({"name": f"{at}.key", "kind": "choice", "label": label, "options": keys, "edition": edition})
        blank = bool(rows) and is_a_blank(rows[0]["needs"]) and (options.test, options.key or OTHER) != ("roll", OTHER)
        # A link's number is filled in only where it counts, since it would otherwise be sent back as the GM's own.
        counts = not rows or rows[0].get("remembered") == side.number
        given = side.typed if side.typed is not None or not counts else side.number
        if blank or (rows and ("remembered" in rows[0] or "lacks" in rows[0])) or (not rows and given is not None):
            number: FormField = {"name": f"{at}.typed", "kind": "number", "label": phrase("Field.Number")}
            hint = rows[0].get("remembered", phrase("Call.Blank")) if rows else ""
            fields.append({**number, "value": given, "hint": hint, "wanted": blank, "edition": edition})
        fields.append(
            {"name": f"{at}.bonus", "kind": "number", "label": phrase("Field.Bonus"), "value": side.bonus or None}
        )
        look = actor.look
        lines.append(
            {
                "actor": actor.uuid,
                "name": str(name),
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
    usual = book.percentile.usual_difficulty if book.percentile else None
    return choice.options.difficulty == (asked.difficulty or usual)


def _button_row(choice: _Choice, lines: list[SideLine], context: Context, *, main: bool) -> ButtonRow:
    options, (called, _) = choice.options, choice.seen
    sides = tuple(options.side(line["actor"]) for line in lines)
    sides = tuple(side.but(key=None) if side.key == options.key else side for side in sides)
    options = options.but(
        modifiers=tuple(one for one in options.modifiers if one.bonus),
        costs=tuple(one for one in options.costs if not one.is_blank),
        sides=sides
        if any(side.key or side.bonus or side.number is not None or side.typed is not None for side in sides)
        else (),
        damage=str(options.damage or "").strip() or None,
    )
    plain = options.model_dump(mode="json", exclude_defaults=True)
    # Where no player could press Roll, there is nothing to call.
    for_players = called != "gm" and any(row["actor"].uuid != NOBODY for row in choice.view["rows"])
    blind = plain | {"visibility": "blind"}
    # In a link, a number is only for a blank.
    linked = tuple(
        side.but(number=side.number if side.typed is None else side.typed, typed=None) for side in options.sides
    )
    link = write_link(
        audiences.as_copied(options.but(sides=linked), context.mode).model_dump(mode="json", exclude_defaults=True)
    )
    named = all_of(line["name"] for line in lines)
    notice = phrase("Call.CopiedWith", names=named) if options.sides else phrase("Call.CopiedWithout")

    def button(label: str, terms: dict[str, Any], icon: str | None, *, main: bool = False, roll: bool) -> CallButton:
        return {"label": phrase(label), "icon": icon, "main": main, "terms": terms, "roll": roll}

    call = button("Call.Call", plain, None, main=main, roll=False)
    roll_now = button("Call.RollNow", plain, None, main=main and not for_players, roll=True)
    roll_blind = button("Call.RollBlind", blind, "eye-slash", roll=True)
    copy = button("Call.CopyLink", plain, "link", roll=False)
    copy["link"], copy["notice"] = link, notice
    return {"label": choice.label, "buttons": [call, roll_now, roll_blind, copy] if for_players else [roll_now, copy]}
