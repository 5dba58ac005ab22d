"""Standing bonuses: those that the GM has had remembered, and the switches among them that a player turns on."""

from collections.abc import Iterable, Sequence

from rollwarden_rules import Modifier
from rollwarden_rules.terms import MOST_MODIFIERS

from .commands import Remember
from .context import Context
from .refusals import Refusal, too_many
from .row import NOBODY, Row, Standing

MOST_STANDING = 20


def with_standing(row: Row, context: Context) -> Row:
    """A bonus that was given or removed on this very row is not added to it again."""
    remembered = context.standing(row.actor.uuid)
    if not (remembered or row.standing):
        return row
    settled = {entry.text for entry in row.log if entry.deed in ("remembered", "removed")}
    scopes = ("always", "switch", row.kind, ":".join(row.rolls))
    return _carrying(row, [one for one in remembered if one.scope in scopes and one.label not in settled], row.switched)


def counting(row: Row) -> list[Standing]:
    return [one for one in row.standing if one.scope != "switch" or one.label in row.switched]


def switches(row: Row) -> list[Standing]:
    return [one for one in row.standing if one.scope == "switch"]


def switch(row: Row, label: str, context: Context, *, on: bool) -> Row:
    found = next((one for one in switches(row) if one.label == label), None)
    if found is None:
        raise Refusal("moved", f"this actor has no switch {label!r}")
    if on == (label in row.switched):
        return row
    row = _carrying(row, row.standing, {*row.switched} ^ {label})
    return row.noting(context.entry("switched", text=label, number=found.bonus if on else 0))


def without_standing(row: Row, gone: Standing) -> Row:
    return _carrying(row, [one for one in row.standing if one is not gone], row.switched)


def remember(row: Row, modifier: Modifier, how: Remember, context: Context) -> Row:
    """The entry is how it comes to be remembered. It replaces one of the same name."""
    if row.actor.uuid == NOBODY:
        raise Refusal("invalid", "this roll has no actor to remember a bonus for")
    if sum(one.label != modifier.label for one in context.standing(row.actor.uuid)) >= MOST_STANDING:
        raise too_many("standing bonuses", MOST_STANDING)
    scope = {"kind": row.kind, "test": ":".join(row.rolls)}.get(how, how)
    row = _carrying(row, [one for one in row.standing if one.label != modifier.label], row.switched)
    return row.noting(context.entry("remembered", text=modifier.label, number=modifier.bonus, key=scope))


def _carrying(row: Row, standing: Sequence[Standing], switched: Iterable[str]) -> Row:
    own = row.test.modifiers[len(counting(row)) :]
    row = row.but(standing=tuple(standing[: MOST_MODIFIERS - len(own)]), switched=tuple(sorted(switched)))
    carried = [Modifier(label=one.label, bonus=one.bonus) for one in counting(row)]
    return row.with_test(row.test.but(modifiers=(*carried, *own)))
