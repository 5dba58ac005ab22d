"""Saying no. The message is for scripts, and may name a secret; the words are for whoever clicked."""

from typing import Literal

from pydantic import ValidationError

from rollwarden_rules import RulebookError, RulesError
from rollwarden_rules.rulebook import MOST_CLOCKS
from rollwarden_rules.values import explain, first_fault

from .model.call import MOST_ROLLING_HELPERS, Call
from .model.row import NOBODY
from .words import Words, detailed, phrase

Code = Literal[
    # what was sent
    "invalid",
    "too_big",
    "rulebook",
    "no_such_test",
    # who sent it
    "not_yours",
    "gm_only",
    "blind",
    # when it was sent
    "unknown_call",
    "not_now",
    "moved",
    "stale",
    "frozen",
    # the daemon's own state
    "rate",
    "storage",
    "busy",
    "fault",
    # getting in
    "not_paired",
    "revoked",
    "wrong_origin",
    "bad_code",
    "world_known",
    "update_module",
    "update_daemon",
]


_FIELDS: dict[str | int, str] = {
    **dict.fromkeys(["bonus", "skillBonus"], "Bonus"),
    **dict.fromkeys(["damage", "formula"], "Damage"),
    **dict.fromkeys(["label", "text", "note", "title"], "Words"),
    **dict.fromkeys(["number", "score"], "Number"),
    "cost": "Cost",
    "next": "Next",
    "ticks": "Ticks",
    "size": "Size",
    **dict.fromkeys(["clock", "name"], "Clock"),
    "dice": "Dice",
    "faces": "Faces",
    "if_failed": "IfFailed",
}
_PROBLEMS = {
    "int_type": "Whole",
    "missing": "Missing",
    "less_than_equal": "Most",
    "greater_than_equal": "Least",
    "string_too_long": "Long",
}


class Refusal(Exception):
    def __init__(self, code: Code, message: str, words: Words | None = None, *, problem: Words | None = None) -> None:
        super().__init__(message)
        self.code: Code = code
        self._words, self._problem = words, problem

    def words(self, *, gm: bool) -> Words:
        if self._words is not None:
            return self._words
        if self._problem and self.code == "invalid":
            return phrase("Refusal.Because", why=self._problem)
        if not (gm and self.code in ("invalid", "too_big", "rulebook", "storage")):
            return phrase(f"Refusal.{self.code}")
        return detailed(
            f"Nothing was done: {self}", "Refusal.Faulty" if self.code == "invalid" else f"Refusal.{self.code}"
        )


def as_refusal(error: Refusal | RulesError | ValidationError, shape: object = None) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, ValidationError):
        cause = first_fault(error).get("ctx", {}).get("error")
        problem = _problem(cause) if isinstance(cause, RulesError) else None
        return Refusal("invalid", explain(error, shape), _field_words(error), problem=problem)
    return Refusal("rulebook" if isinstance(error, RulebookError) else "invalid", str(error), problem=_problem(error))


def in_field(field: str, error: RulesError) -> Words:
    """For a slip that names no secret, so that a player is told too."""
    return phrase("Refusal.Field", field=phrase(f"Field.{field}"), problem=_problem(error) or phrase("Problem.Other"))


def frozen() -> Refusal:
    return Refusal("frozen", "Foundry has a later state of this call than the record, so it stays as it is")


def require_no_harm_to_sides(call: Call) -> None:
    costs = (one.cost for row in call.rows if row.actor.uuid == NOBODY for one in row.charges if one.cost)
    if call.is_for_sides and (call.damage or call.condition or any(one.damage or one.condition for one in costs)):
        raise Refusal("invalid", "a side takes no damage or condition; call its members", phrase("Refusal.Side"))


def too_many(what: Literal["modifiers", "helpers", "proposals", "changes", "standing bonuses"], most: int) -> Refusal:
    return Refusal("too_big", f"a row can have at most {most} {what}", phrase(f"TooMany.{what.split()[0]}", most=most))


def too_many_own_costs(most: int) -> Refusal:
    return Refusal("too_big", f"a world can keep at most {most} costs of its own", phrase("TooMany.deck", most=most))


def too_many_clocks() -> Refusal:
    return Refusal(
        "too_big", f"a world can have at most {MOST_CLOCKS} clocks", phrase("TooMany.clocks", most=MOST_CLOCKS)
    )


def too_many_rolling_helpers() -> Refusal:
    return Refusal(
        "too_big",
        f"a call can have at most {MOST_ROLLING_HELPERS} helpers who roll",
        phrase("TooMany.rolling", most=MOST_ROLLING_HELPERS),
    )


def _problem(error: RulesError) -> Words | None:
    return phrase(f"Problem.{error.cause}", **error.details) if error.cause else None


def _field_words(error: ValidationError) -> Words | None:
    """For a slip in something that a person types. Any other fault is a script's, and its message serves."""
    for fault in error.errors(include_url=False, include_input=False):  # a field of two shapes has a fault for each
        field = next((_FIELDS[step] for step in reversed(fault["loc"]) if step in _FIELDS), None)
        details = fault.get("ctx", {})
        if field and isinstance(details.get("error"), RulesError):
            return in_field(field, details["error"])
        if field and (problem := _PROBLEMS.get(fault["type"])):
            said = phrase(f"Problem.{problem}", limit=next(iter(details.values()), ""))
            return phrase("Refusal.Field", field=phrase(f"Field.{field}"), problem=said)
    return None
