"""Which of a call's terms apply to its test, and the call window's fields for those."""

from collections.abc import Sequence

from rollwarden_rules.rulebook import OTHER, OtherRollRules
from rollwarden_rules.section import CheckRules, RollRules

from ..context import Context
from ..create.from_options import skills_instead
from ..model.call_options import CallTerms, Situation
from ..sheets.subjects import Subject
from ..words import say, term
from .call_controls import condition_field, on_success_field
from .drawing import FormField, Option
from .target_controls import advantage_field


def applicable(terms: CallTerms, context: Context) -> CallTerms:
    if terms.test != "save":
        terms = terms.but(traits=(), against=None)
    if terms.test not in ("percentile", None):
        terms = terms.but(difficulty=None, skill=())
    if not any(rules.advantage for rules in _sections(terms, context)):
        terms = terms.but(advantage=0)
    if not _may_be_opposed(terms, context):
        terms = terms.but(opposed=False)
    return terms if terms.opposed else terms.but(sides=tuple(side.but(key=None) for side in terms.sides))


def term_fields(terms: CallTerms, context: Context) -> list[list[FormField]]:
    lines: list[list[FormField]] = []
    if _may_be_opposed(terms, context):
        lines.append([{"name": "contest", "kind": "tick", "label": say("Call.Opposed"), "value": terms.opposed}])
    if terms.test == "roll" and (usual := context.book.rolls.get(terms.key or OTHER)):
        open_ended = terms.key in (None, OTHER) or (usual.passes and not (usual.score or usual.sheet))
        lines += [_chance_fields(terms, usual)] if open_ended or terms.score or terms.dice or terms.passes else []
    if terms.test == "percentile" and (listed := options(skills_instead(context), terms.skill)):
        lines.append([{"name": "skill", "kind": "ticks", "label": say("Call.Instead"), "options": listed}])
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
    if any(rules.advantage for rules in _sections(terms, context)):
        lines.append([advantage_field(terms.advantage)])
    share = on_success_field("onSuccess", terms.on_success)
    lines.append([{**damage, "wanted": terms.test == "save"}, share, condition_field(terms.condition)])
    each: FormField = {"name": "damageEach", "kind": "tick", "label": say("Field.Each"), "value": terms.damage_each}
    return [*lines, [each]] if terms.damage else lines


def secrecy_fields(terms: CallTerms) -> list[list[FormField]]:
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


def options(among: list[Subject], chosen: Sequence[str]) -> list[Option]:
    """A key that no longer exists is listed too, so that it can be taken out."""
    known = {one.key: one.name for one in among}
    return [
        {"value": key, "label": term(known.get(key, key)), "chosen": key in chosen}
        for key in known | dict.fromkeys(chosen)
    ]


def _sections(terms: CallTerms, context: Context) -> list[RollRules]:
    """Those that the call may come under. A skill may be a percentile roll or an item's own."""
    book, skills = (
        context.book,
        [one for one in context.subjects if one.kind == "skill" and terms.key in (None, one.key)],
    )
    sections: dict[str, list[RollRules | None]] = {
        "check": [book.checks],
        "save": [book.saves],
        "percentile": [book.percentile],
        "roll": [book.rolls.get(terms.key or OTHER)],
        "skill": [book.rolls[one.item.roll] if one.item and one.item.roll else book.percentile for one in skills],
    }
    return [rules for test, listed in sections.items() if terms.test in (test, None) for rules in listed if rules]


def _may_be_opposed(terms: CallTerms, context: Context) -> bool:
    return any(isinstance(rules, CheckRules) and rules.opposed for rules in _sections(terms, context))


def _chance_fields(terms: CallTerms, usual: OtherRollRules) -> list[FormField]:
    names: dict[str | None, str] = {"<=": "Under", "<": "Below", ">=": "Over"}
    passes, edition = terms.passes or usual.passes, str(terms.key or OTHER)
    ways: list[Option] = [
        {"value": "" if sign == usual.passes else sign, "label": say(f"Passes.{name}"), "chosen": sign == passes}
        for sign, name in (names if usual.passes else {None: "Nothing", **names}).items()
    ]
    fields: list[FormField] = [
        {"name": "score", "kind": "number", "label": say("Field.Number"), "value": terms.score, "wanted": True},
        {"name": "passes", "kind": "choice", "label": say("Field.Passes"), "options": ways},
        {
            "name": "dice",
            "kind": "text",
            "label": say("Field.Dice"),
            "value": terms.dice,
            "hint": usual.dice,
        },
    ]
    return [{**field, "edition": edition} for field in fields if passes or field["name"] != "score"]
