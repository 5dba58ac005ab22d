"""The call window, as a form. A term that has no field in it is dropped, so what is shown is what happens."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError
from typing_extensions import TypedDict

from rollwarden_rules import Rulebook, RulesError
from rollwarden_rules.rulebook import OTHER, Visibility

from ..context import Context
from ..create.from_options import called_actors, opening_for, rolling_for, spelt_out
from ..create.new_call import open_call, visibility_of
from ..model.call import Damage
from ..model.call_options import CallTerms, Side
from ..model.facts import ActorFacts
from ..refusals import Refusal, as_refusal
from ..sheets.needs import NUMBERS
from ..sheets.subjects import Subject
from ..words import Words, percent, say, term
from .call_fields import applicable, options, secrecy_fields, term_fields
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
    odds: Words
    """Of a roll that has no actor."""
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
    seen: tuple[Visibility, Visibility]
    """If it is called, and if it is rolled now."""


def call_form(who: Sequence[str], sent: CallTerms, pick: str | None, context: Context, *, party: bool) -> CallForm:
    book, among = context.book, context.subjects
    terms = applicable(_picking(spelt_out(sent, book), pick, book), context)
    who = rolling_for(terms, who, book, party=party)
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
        "odds": "" if actors else _odds([first] if first else []),
        "menu": _menu(terms, among, book),
        "sides": sides,
        "lines": term_fields(terms, context),
        "folded": secrecy_fields(terms),
        "folded_label": _secrecy_words(terms, choices),
        "ways": [_way(choice, actors, main=len(choices) == 1 or _is_usual(choice, terms, book)) for choice in choices],
        "problem": problem,
    }


def _picking(terms: CallTerms, pick: str | None, book: Rulebook) -> CallTerms:
    """A category replaces traits, and a trait a category. A side's own key and number were for the old test."""
    if pick is None:
        return terms
    kind, _, key = pick.partition(":")
    afresh = terms.but(
        against=None,
        score=None,
        dice=None,
        passes=None,
        sides=tuple(Side(actor=side.actor, bonus=side.bonus) for side in terms.sides),
    )
    if kind != "trait":
        return afresh.but(test=kind, key=key, traits=())
    chosen = {*terms.traits} ^ {key} if key else set()
    return afresh.but(test="save", key=None, traits=tuple(one for one in _traits(book) if one in chosen))


def _traits(book: Rulebook) -> list[str]:
    return book.saves.traits if book.saves else []


def _choices(who: Sequence[str], terms: CallTerms, context: Context) -> list[_Choice]:
    """The call as it would open, once for each answer to whatever the GM has yet to say."""

    def choice(label: Words, **changes: object) -> _Choice:
        opening = opening_for(terms.but(**changes), who, context, roll=False).but(roll_mine=False)
        rows = both_views(open_call("", opening, context), context.book)[1]["rows"]
        seen = visibility_of(opening, context, at_once=False), visibility_of(opening, context, at_once=True)
        return _Choice(label, terms.but(**changes), {row["actor"].uuid: row for row in rows}, seen)

    book, plain = context.book, choice("", against=None)
    if terms.test == "percentile" and book.percentile and len(book.percentile.difficulties) > 1:
        return [choice(term(name), difficulty=name) for name in book.percentile.difficulties]
    if book.saves and any("traits" in row["needs"] for row in plain.rows.values()):
        return [choice(term(name), against=name) for name in book.saves.questions]
    return [choice("")] if terms.against else [plain]


def _menu(terms: CallTerms, among: list[Subject], book: Rulebook) -> list[MenuGroup]:
    groups: dict[str, list[Option]] = {}
    for one in among:
        chosen = (terms.test, terms.key or OTHER) == (one.kind, one.key)
        option: Option = {"value": f"{one.kind}:{one.key}", "label": term(one.name), "chosen": chosen}
        groups.setdefault(one.kind, []).append(option)
    if book.saves:
        unnamed = terms.test == "save" and not terms.key and not terms.traits
        groups["trait"] = [
            {"value": f"trait:{trait}", "label": term(trait), "chosen": trait in terms.traits}
            for trait in _traits(book)
        ]
        groups["trait"].append({"value": "trait:", "label": say("Call.NoTrait"), "chosen": unnamed})
    return [{"label": say(f"Menu.{kind}"), "options": listed} for kind, listed in groups.items()]


def _sides(actors: list[ActorFacts], terms: CallTerms, choices: list[_Choice], among: list[Subject]) -> list[SideLine]:
    lines: list[SideLine] = []
    edition = f"{terms.test} {terms.key} {terms.traits}"
    for index, (actor, name) in enumerate(zip(actors, names(actors)[1], strict=True)):
        side, rows, at = terms.side(actor.uuid), [choice.rows[actor.uuid] for choice in choices], f"sides.{index}"
        fields: list[FormField] = [{"name": f"{at}.actor", "kind": "fixed", "label": "", "value": actor.uuid}]
        if terms.opposed and terms.key:
            keys = options([one for one in among if one.kind == terms.test], [side.key or terms.key])
            label = say("Call.SideRolls")
            fields.append({"name": f"{at}.key", "kind": "choice", "label": label, "options": keys, "edition": edition})
        blank = (
            bool(rows)
            and any(need in NUMBERS for need in rows[0]["needs"])
            and (terms.test, terms.key or OTHER) != ("roll", OTHER)
        )
        if (
            blank
            or (rows and ("remembered" in rows[0] or "lacks" in rows[0]))
            or (not rows and side.number is not None)
        ):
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
    targets = [target for row in rows if "terms" in row and (target := row["terms"]["target"]) is not None]
    if not (targets and (passes := rows[0]["passes"])):
        return say("State.lacking") if rows and "lacks" in rows[0] else ""
    row = rows[0]
    if len(set(targets)) > 1:
        return target_words(passes, " / ".join(map(str, targets)))
    odds = percent(row["terms"]["odds"])
    if "odds_of_winning" in row:
        odds = say("Card.OddsToWin", odds=percent(row["odds_of_winning"]))
    return say("Call.Odds", target=target_words(passes, targets[0]), odds=odds)


def _secrecy_words(terms: CallTerms, choices: list[_Choice]) -> Words:
    called, rolled = choices[0].seen if choices else (terms.visibility or "mode",) * 2
    who = say(f"Visibility.{called}")
    who = who if called == rolled else say("Call.CalledOrRolled", called=who, rolled=say(f"Visibility.{rolled}"))
    return say("Call.Secrecy", who=who, targets=say(f"HideTarget.{terms.hide_target}"))


def _is_usual(choice: _Choice, asked: CallTerms, book: Rulebook) -> bool:
    difficulty = asked.difficulty or (book.percentile.usual_difficulty if book.percentile else None)
    return choice.terms.difficulty == difficulty if choice.terms.difficulty else choice.terms.against == asked.against


def _way(choice: _Choice, actors: list[ActorFacts], *, main: bool) -> Way:
    terms = choice.terms
    sides = tuple(terms.side(actor.uuid) for actor in actors)
    sides = tuple(side.but(key=None) if side.key == terms.key else side for side in sides)
    terms = terms.but(
        modifiers=tuple(one for one in terms.modifiers if one.bonus),
        sides=sides if any(side.key or side.bonus or side.number is not None for side in sides) else (),
        damage=str(terms.damage or "").strip() or None,
    )
    plain = terms.model_dump(mode="json", exclude_defaults=True)
    # Where no player could press Roll, there is nothing to call.
    for_players = bool(actors) and choice.seen[0] != "gm"
    blind = plain | {"visibility": "blind"}
    buttons: list[WayButton] = [
        {"label": say("Call.Call"), "icon": None, "main": main, "terms": plain, "roll": False},
        {"label": say("Call.RollNow"), "icon": None, "main": main and not for_players, "terms": plain, "roll": True},
        {"label": say("Call.RollBlind"), "icon": "eye-slash", "main": False, "terms": blind, "roll": True},
        {"label": say("Call.CopyLink"), "icon": "link", "main": False, "terms": plain, "roll": None},
    ]
    return {"label": choice.label, "buttons": buttons if for_players else buttons[1::2]}
