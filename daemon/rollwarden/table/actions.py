"""What may be done next, and by whom. The module draws one control for each, and decides nothing."""

from typing import Literal

from typing_extensions import TypedDict

from rollwarden_rules import Rulebook

from .call import Call, Row
from .needs import NUMBERS, Need, takes_aid
from .ruling import may_ask, prompts, takes_costs

DAY = 24 * 60 * 60

Verb = Literal[
    # on a waiting row
    "roll",
    "skill",
    "against",
    "propose",
    "help",
    "number",
    "difficulty",
    "price",
    "modify",
    "skip",
    # on a settled row
    "ask",
    "answer",
    "approve",
    "stand",
    "cost",
    "rule",
    "pay",
    "unpay",
    # on a call
    "roll_all",
    "cancel",
    "reveal",
    "decide",
    "damage",
    "apply",
    "undo",
]
Who = Literal["owner", "gm", "anyone"]


class Action(TypedDict):
    do: Verb
    by: Who


def _listed(by: Who, verbs: dict[Verb, object]) -> list[Action]:
    return [{"do": verb, "by": by} for verb, possible in verbs.items() if possible]


def player_actions(call: Call, row: Row, lacking: list[Need], book: Rulebook) -> list[Action]:
    if row.waiting:
        dice: dict[Verb, object] = {
            "roll": not row.eager and "traits" not in lacking,
            "skill": row.instead,
            "against": "traits" in lacking,
            "propose": not call.blind,
        }
        return _listed("owner", dice) + _listed("anyone", {"help": not call.blind and takes_aid(row, book)})
    if call.blind:
        return []
    return _listed("owner", {"ask": may_ask(row, book), "answer": row.question and row.question.deed == "offered"})


def gm_actions(call: Call, row: Row, lacking: list[Need], book: Rulebook) -> list[Action]:
    if row.waiting:
        number = any(need in NUMBERS for need in lacking)
        before: dict[Verb, object] = {
            "number": number,
            "difficulty": "difficulty" in lacking,
            "price": "price" in lacking,
        }
        return _listed("gm", before | {"modify": True, "skip": True, "cost": takes_costs(row, book), "rule": True})
    question, cost = row.question, row.cost
    verbs: dict[Verb, object] = {
        "approve": question and question.deed == "asked" and question.cost,
        "stand": question or row.ruling or prompts(call, row, book),
        "cost": takes_costs(row, book),
        "rule": True,
        "pay": cost and row.owed,
        "unpay": cost and cost.text and not row.owed,
    }
    return _listed("gm", verbs)


def player_call_actions(call: Call) -> list[Action]:
    unasked = len(call.rows) > 1 and any(row.waiting and not row.eager for row in call.rows)
    return _listed("owner", {"roll_all": unasked})


def gm_call_actions(call: Call) -> list[Action]:
    verbs: dict[Verb, object] = {
        "cancel": any(row.waiting for row in call.rows),
        "reveal": call.visibility != "public",
        "decide": call.winners is not None,
        "damage": call.damage or any(row.test.kind != "check" for row in call.rows),
        "apply": not call.blind and _unapplied(call),
        "undo": any(row.applied for row in call.rows),
    }
    return _listed("gm", verbs)


def desk_until(call: Call, book: Rulebook) -> float | None:
    """When unfinished business leaves the desk if nobody touches it. Costs owed stay regardless."""
    unfinished = _unapplied(call) or any(
        row.waiting or row.question or prompts(call, row, book) or (call.blind and row.actor.player_owned)
        for row in call.rows
    )
    return call.touched + DAY if unfinished else None


def _unapplied(call: Call) -> bool:
    return any(call.due(row) != row.applied for row in call.rows if call.damage or row.last_word)
