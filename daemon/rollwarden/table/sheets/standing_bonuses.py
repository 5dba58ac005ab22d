"""Standing bonuses: those that the GM has had remembered, and the switches among them that a player turns on."""

from collections.abc import Iterable, Sequence

from rollwarden_rules import Modifier, Roll
from rollwarden_rules.names import fold
from rollwarden_rules.rulebook import OTHER
from rollwarden_rules.terms import MOST_MODIFIERS

from ..model.call_options import UNNAMED
from ..model.commands import Remember
from ..model.log import Deed
from ..model.row import NOBODY, Row, Standing
from ..refusals import Refusal, too_many
from ..words import phrase
from .context import Context

MOST_STANDING = 20
_SETTLING = (Deed.REMEMBERED, Deed.REMOVED)


def with_standing(row: Row, context: Context) -> Row:
    """A bonus that was removed from this very row, or that it has been given by name, is not added to it again."""
    remembered = context.standing(row.actor.uuid)
    if not (remembered or row.standing):
        return row
    settled = {fold(entry.text) for _, entry in row.counting if entry.deed in _SETTLING and entry.key}
    settled |= {fold(one.label) for one in _own_modifiers(row)}
    scopes = {*_scopes(row), "switch", *(f"skill:{fold(skill.label)}" for skill in row.instead)}
    if _is_impersonal(row, context):
        scopes -= {row.kind, "always"}
    bonuses = [one for one in remembered if one.scope in scopes and fold(one.label) not in settled]
    return with_bonuses(row, [*bonuses, *(one for one in row.standing if one.penalty)], row.switched)


def counting(row: Row) -> list[Standing]:
    """A row also carries those for a skill that it may yet roll instead."""
    return [one for one in row.standing if one.penalty or one.scope in _scopes(row) or one.label in row.switched]


def _own_modifiers(row: Row) -> tuple[Modifier, ...]:
    return row.test.modifiers[len(counting(row)) :]


def _scopes(row: Row) -> tuple[str, ...]:
    return ":".join(row.rolls), row.kind, "always"


def _is_impersonal(row: Row, context: Context) -> bool:
    """A chance that is not the actor's own, such as that of surprise, takes only a bonus that was given for it."""
    own = row.is_skill or row.rolls == ("roll", OTHER)
    return isinstance(row.test, Roll) and not (own or row.test.rules(context.book).sheet)


def switches(row: Row) -> list[Standing]:
    return [one for one in row.standing if one.scope == "switch"]


def switch(row: Row, label: str, context: Context, *, on: bool) -> Row:
    found = next((one for one in switches(row) if one.label == label), None)
    if found is None and on and any(fold(one.label) == fold(label) for one in _own_modifiers(row)):
        return row  # the GM has given it already
    if found is None:
        raise Refusal("moved", f"this actor has no switch {label!r}")
    if on == (label in row.switched):
        return row
    row = with_bonuses(row, row.standing, {*row.switched} ^ {label})
    return row.noting(context.entry(Deed.SWITCHED, text=label, number=found.bonus if on else 0))


def without_standing(row: Row, label: str) -> Row:
    return with_bonuses(
        row, [one for one in row.standing if one.penalty or fold(one.label) != fold(label)], row.switched
    )


def without(row: Row, gone: Standing) -> Row:
    return with_bonuses(row, [one for one in row.standing if one is not gone], row.switched)


def remember(row: Row, modifier: Modifier, how: Remember, context: Context) -> Row:
    """The ledger has it from this entry, in place of any bonus with the same name."""
    if row.actor.uuid == NOBODY:
        raise Refusal("invalid", "this roll has no actor to remember a bonus for")
    if modifier.label.strip() in ("", UNNAMED):
        raise Refusal("invalid", "a bonus is remembered by its label; give it one", phrase("Refusal.NameIt"))
    if sum(fold(one.label) != fold(modifier.label) for one in context.standing(row.actor.uuid)) >= MOST_STANDING:
        raise too_many("standing bonuses", MOST_STANDING)
    scope = {"kind": row.kind, "test": ":".join(row.rolls)}.get(how, how)
    others = tuple(one for one in row.test.modifiers if fold(one.label) != fold(modifier.label))
    row = row.with_test(row.test.but(modifiers=others))
    return row.noting(
        context.lasting(Deed.REMEMBERED, row.actor.uuid, text=modifier.label, number=modifier.bonus, key=scope)
    )


def with_bonuses(row: Row, standing: Sequence[Standing], switched: Iterable[str]) -> Row:
    """The row with these standing bonuses in place of those that it had."""
    own = _own_modifiers(row)
    row = row.but(standing=tuple(standing[: MOST_MODIFIERS - len(own)]), switched=tuple(sorted(switched)))
    carried = [Modifier(label=one.label, bonus=one.bonus) for one in counting(row)]
    return row.with_test(row.test.but(modifiers=(*carried, *own)))
