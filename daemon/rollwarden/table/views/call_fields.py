"""Which of a call's options apply to its test, and the call window's fields for those."""

from collections.abc import Sequence

from rollwarden_rules.rulebook import OTHER, OtherRollRules
from rollwarden_rules.section import CheckRules, RollRules

from ..create.from_options import skills_instead
from ..model.call_options import MOST_PREPARED, CallOptions, Situation
from ..sheets.context import Context
from ..sheets.subjects import Subject
from ..words import dice_words, phrase
from .call_controls import condition_field, on_success_field
from .drawing import FormField, Option
from .target_controls import advantage_field
from .wording import DIRECTIONS


def applicable(options: CallOptions, context: Context) -> CallOptions:
    if options.test != "save":
        options = options.but(traits=(), against=None)
    if options.test not in ("percentile", None):
        options = options.but(difficulty=None, skill=())
    if not any(rules.advantage for rules in _sections(options, context)):
        options = options.but(advantage=0)
    if is_for_sides(options, context):
        options = options.but(damage=None, condition=None)
    if not _may_be_opposed(options, context):
        options = options.but(opposed=False)
    return options if options.opposed else options.but(sides=tuple(side.but(key=None) for side in options.sides))


def option_fields(options: CallOptions, context: Context) -> list[list[FormField]]:
    lines: list[list[FormField]] = []
    if _may_be_opposed(options, context):
        lines.append([{"name": "contest", "kind": "tick", "label": phrase("Call.Opposed"), "value": options.opposed}])
    if options.test == "roll" and (usual := context.book.rolls.get(options.key or OTHER)):
        open_ended = options.key in (None, OTHER) or (usual.passes and not (usual.score or usual.sheet))
        lines += (
            [_chance_fields(options, usual)] if open_ended or options.score or options.dice or options.passes else []
        )
    if options.test == "percentile" and (listed := subject_options(skills_instead(context), options.skill)):
        lines.append([{"name": "skill", "kind": "ticks", "label": phrase("Call.Instead"), "options": listed}])
    if options.test == "percentile" and options.skill:
        label = phrase("Call.SkillBonus")
        lines.append([{"name": "skillBonus", "kind": "number", "label": label, "value": options.skill_bonus or None}])
    lines.append([{"name": "note", "kind": "text", "label": phrase("Call.Note"), "value": options.note}])
    # There is always one blank line, for the next.
    spare = () if options.modifiers and not options.modifiers[-1].bonus else (Situation(),)
    for index, one in enumerate((*options.modifiers, *spare)):
        at, label = f"modifiers.{index}", phrase("Call.Modifier")
        bonus: FormField = {"name": f"{at}.bonus", "kind": "number", "label": label, "value": one.bonus or None}
        lines.append([bonus, {"name": f"{at}.label", "kind": "text", "label": phrase("Field.Why"), "value": one.label}])
    lines += _cost_lines(options, context)
    damage: FormField = {"name": "damage", "kind": "text", "label": phrase("Field.Damage"), "value": options.damage}
    if any(rules.advantage for rules in _sections(options, context)):
        lines.append([advantage_field(options.advantage)])
    share = on_success_field("onSuccess", options.on_success)
    damage["wanted"] = options.test == "save"
    if is_for_sides(options, context):
        return lines
    hurts = [damage, share] if context.sheet.hit_points or options.damage else []
    lines.append([*hurts, condition_field(options.condition)])
    each: FormField = {
        "name": "damageEach",
        "kind": "tick",
        "label": phrase("Field.Each"),
        "value": options.damage_each,
    }
    return [*lines, [each]] if options.damage else lines


def secrecy_fields(options: CallOptions) -> list[list[FormField]]:
    who: list[Option] = [
        {"value": name, "label": phrase(f"Visibility.{name or 'mode'}"), "chosen": name == (options.visibility or "")}
        for name in ("", "public", "private", "blind", "gm")
    ]
    targets: list[Option] = [
        {"value": hide, "label": phrase(f"HideTarget.{hide}"), "chosen": hide == options.hide_target}
        for hide in (None, True, False)
    ]
    edition = f"{options.test} {options.key} {options.traits} {options.at_least}" if options.at_least else ""
    return [
        [{"name": "visibility", "kind": "choice", "label": phrase("Call.Who"), "options": who, "edition": edition}],
        [{"name": "hideTarget", "kind": "choice", "label": phrase("Call.Targets"), "options": targets}],
    ]


def subject_options(among: list[Subject], chosen: Sequence[str]) -> list[Option]:
    """A key that no longer exists is listed too, so that it can be taken out."""
    known = {one.key: one.words for one in among}
    return [
        {"value": key, "label": known.get(key, key), "chosen": key in chosen} for key in known | dict.fromkeys(chosen)
    ]


def _cost_lines(options: CallOptions, context: Context) -> list[list[FormField]]:
    """There is always one blank line, for the next."""
    if not (options.costs or any(rules.costs for rules in _sections(options, context))):
        return []
    texts = [cost.text for cost in options.costs]
    is_full = len(texts) >= MOST_PREPARED or (texts and not texts[-1])
    field: FormField = {"name": "", "kind": "text", "label": phrase("Deal.Prepared"), "suggests": "costs"}
    return [
        [{**field, "name": f"costs.{at}.text", "value": text}]
        for at, text in enumerate(texts if is_full else [*texts, ""])
    ]


def _sections(options: CallOptions, context: Context) -> list[RollRules]:
    """Those that the call may come under. A skill may be a percentile roll or an item's own."""
    book, skills = (
        context.book,
        [one for one in context.subjects if one.kind == "skill" and options.key in (None, one.key)],
    )
    sections: dict[str, list[RollRules | None]] = {
        "check": [book.checks],
        "save": [book.saves],
        "percentile": [book.percentile],
        "roll": [book.rolls.get(options.key or OTHER)],
        "skill": [book.rolls[one.item.roll] if one.item and one.item.roll else book.percentile for one in skills],
    }
    return [rules for test, listed in sections.items() if options.test in (test, None) for rules in listed if rules]


def is_for_sides(options: CallOptions, context: Context) -> bool:
    rules = context.book.rolls.get(options.key or OTHER)
    return options.test == "roll" and rules is not None and rules.is_for_sides


def _may_be_opposed(options: CallOptions, context: Context) -> bool:
    return any(isinstance(rules, CheckRules) and rules.opposed for rules in _sections(options, context))


def _chance_fields(options: CallOptions, usual: OtherRollRules) -> list[FormField]:
    passes, edition = options.passes or usual.passes, str(options.key or OTHER)
    ways: list[Option] = [
        {"value": "" if sign == usual.passes else sign, "label": phrase(f"Passes.{name}"), "chosen": sign == passes}
        for sign, name in [*([] if usual.passes else [(None, "Nothing")]), *DIRECTIONS.items()]
    ]
    fields: list[FormField] = [
        {"name": "score", "kind": "number", "label": phrase("Field.Number"), "value": options.score, "wanted": True},
        {"name": "passes", "kind": "choice", "label": phrase("Field.Passes"), "options": ways},
        {
            "name": "dice",
            "kind": "text",
            "label": phrase("Field.Dice"),
            "value": options.dice,
            "hint": dice_words(usual.dice),
        },
    ]
    return [{**field, "edition": edition} for field in fields if passes or field["name"] != "score"]
