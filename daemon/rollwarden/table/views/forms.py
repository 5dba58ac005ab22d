"""A control's form: listing what one user may choose in it, and reading what they sent back."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from rollwarden_rules.sheet import Sheet

from ..model.facts import ActorFacts
from ..model.presses import Choice, FormValues
from ..model.roster import Roster
from ..policy.audiences import for_a_debt
from ..policy.secrecy import sees_behind_the_screen
from ..refusals import Refusal
from ..sheets.context import Context
from ..sheets.gear import Carried
from ..sheets.item_skills import item_skills
from ..sheets.subjects import Subject, number_of
from ..words import Words, pair, phrase, signed
from .drawing import FieldKind, Form, FormField, Option
from .names import names


class Chooser(NamedTuple):
    """Whoever has opened a form."""

    context: Context
    about: ActorFacts | None
    """The actor whose roll it is."""
    actors: Callable[[], Sequence[ActorFacts]]
    """Those that they may name in it."""


def actor_field(name: str, label: Words) -> FormField:
    return {"name": name, "kind": "choice", "source": "actors", "label": label, "required": True}


def seen_by(audience: Words) -> Words:
    return pair(phrase("Call.Who"), audience)


def with_choices(form: Form, chooser: Chooser) -> Form:
    """A field with nothing to choose is left out, unless the form cannot do without it."""
    fields = with_conditions(form["fields"], chooser.context.roster)
    fields = [_listing(field, _choices(field, chooser)) if "source" in field else field for field in fields]
    if any(field.get("required") and field.get("options") == [] for field in fields):
        raise Refusal("invalid", "there is nobody to choose", phrase("Refusal.NobodyToChoose"))
    return {**form, "fields": [field for field in fields if field.get("options") != []]}


def with_conditions(fields: Iterable[FormField], roster: Roster | None) -> list[FormField]:
    return [_listing(one, _conditions(one, roster)) if one.get("source") == "conditions" else one for one in fields]


def filled_in(send: Mapping[str, Any], fields: Iterable[FormField], values: FormValues) -> dict[str, Any]:
    """A control's own command, with the values of its own fields and nothing else."""
    kinds = {}
    for field in fields:
        value = values.get(field["name"], "")
        chosen = set(value if isinstance(value, tuple) else [value]) - {"", None}
        if "options" in field and not chosen <= {option["value"] for option in field["options"]}:
            raise Refusal("moved", f"that is no longer a choice for {field['name']}")
        if field.get("required") and _read(field["kind"], value) in ("", []):
            words = phrase("Refusal.Field", field=field["label"], problem=phrase("Problem.Missing"))
            raise Refusal("invalid", f"{field['name']} is blank", words)
        kinds[field["name"]] = field["kind"]
    return laid_over(send, kinds, values)


def laid_over(base: Mapping[str, Any], kinds: Mapping[str, FieldKind], values: FormValues) -> dict[str, Any]:
    """Each field's name is the path of its value, such as `cost.text`. A blank is left out."""
    whole: dict[str, Any] = to_jsonable_python(base)
    for name, kind in kinds.items():
        holder: Any = whole
        *path, last = name.split(".")
        value = _read(kind, values.get(name, ""))
        # An entry of a list is made even for a blank, so that the list has no hole.
        if value in ("", []) and not any(step.isdecimal() for step in path):
            continue
        for step, inner in zip(path, [*path, last][1:], strict=True):
            if isinstance(holder, list):
                holder.extend({} for _ in range(int(step) + 1 - len(holder)))
            holder = (
                holder[int(step)]
                if isinstance(holder, list)
                else holder.setdefault(step, [] if inner.isdecimal() else {})
            )
        if value not in ("", []):
            holder[last] = value
    return whole


def _read(kind: FieldKind, value: Choice | tuple[Choice, ...]) -> object:
    if kind == "ticks":
        return [one for one in (value if isinstance(value, tuple) else [value]) if one != ""]
    if kind == "choice" or not isinstance(value, str):
        return value
    # What is not a whole number goes as typed, to be refused by the field's name.
    plain = re.sub(
        r"^([+-])\s+", r"\1", re.sub("[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", value).strip())
    )
    return int(plain) if kind == "number" and re.fullmatch(r"[+-]?[0-9]{1,9}", plain) else value.strip()


def _listing(field: FormField, options: list[Option]) -> FormField:
    listed: FormField = {**field, "options": options}
    del listed["source"]
    return listed


def _conditions(field: FormField, roster: Roster | None) -> list[Option]:
    """One that a link names wrongly is listed too, so that it is refused rather than dropped."""
    known, chosen = roster.conditions if roster else {}, field.get("value")
    ids = dict.fromkeys([*sorted(known, key=known.__getitem__), *([str(chosen)] if chosen else [])])
    listed: list[Option] = [{"value": id_, "label": {"condition": id_}, "chosen": id_ == chosen} for id_ in ids]
    return [{"value": "", "label": phrase("Field.NoCondition")}, *listed]


def _choices(field: FormField, chooser: Chooser) -> list[Option]:
    context, about = chooser.context, chooser.about
    if field["source"] == "actors":
        actors = chooser.actors()
        named = names(actors, for_gm=sees_behind_the_screen(context.by))
        return [{"value": actor.uuid, "label": str(name)} for actor, name in zip(actors, named, strict=True)]
    if field["source"] == "audiences":
        usual = for_a_debt(context.by, context.mode, None)
        return [
            {"value": one, "label": phrase(f"Visibility.{one}"), "chosen": one == usual}
            for one in ("public", "private", "gm")
        ]
    if field["source"] == "gear":
        gear: list[Option] = [
            {"value": one.uuid, "label": _counted(one), "chosen": one.uuid == field.get("value")}
            for one in (context.gear(about.uuid) if about else None) or ()
        ]
        return [{"value": "", "label": phrase("Field.NoGear")}, *gear] if gear else []
    if field["source"] == "switches":
        switches = [one for one in context.standing(about.uuid) if one.scope == "switch"] if about else []
        return [{"value": one.label, "label": f"{one.label} {signed(one.bonus)}"} for one in switches]
    talents: list[Option] = [{"value": name, "label": name} for name in _talents(about, context.sheet)] if about else []
    return [{"value": "", "label": phrase("Plan.NoSkill")}, *talents] if talents else []


def _counted(item: Carried) -> Words:
    return item.name if item.quantity is None else phrase("Cost.Counted", item=item.name, count=item.quantity)


def _talents(actor: ActorFacts, sheet: Sheet) -> list[str]:
    """What a plan may name as its skill."""
    skills = [Subject("skill", key, place.name or key, "skill", key) for key, place in sheet.skills.items()]
    known = [item.name for item in actor.items if item.type in sheet.talents]
    known += [skill.name for skill in skills if number_of(skill, actor, sheet) is not None]
    return list(dict.fromkeys(known + [item.name for item in item_skills(actor, sheet)]))
