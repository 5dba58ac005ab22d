"""The controls for a row's result: the bargain, the GM's rulings, and paying what was agreed."""

from typing import Any

from ..model.commands import TYPED_COST
from ..model.log import Deed, Result
from ..model.row import Row
from ..policy import gates
from ..words import Words, cost_words, pair, phrase, term
from .drawing import ALWAYS, FOLDED, ROOMY, Action, FormField, Option, Rank, Style, action, grouped, with_form
from .notes import debt_words
from .numbers import degree_for
from .place import Place
from .shapes import RowView

COST_FIELDS: list[FormField] = [
    {"name": "cost.text", "kind": "text", "label": phrase("Field.OwnCost"), "wanted": True},
    {"name": "cost.damage", "kind": "text", "label": phrase("Field.Damage")},
    {"name": "cost.condition", "kind": "choice", "source": "conditions", "label": phrase("Field.Condition")},
]
_RULINGS: tuple[Result, ...] = ("success", "failure", "partial_success", "partial_failure")


def bargain(place: Place, seen: int) -> list[Action]:
    if place.allows(gates.accept_offer):
        return [
            action("answer", phrase("Do.Accept"), {"type": "answer", "accept": True}, "main", ALWAYS, seen),
            action("answer", _keep(place.row), {"type": "answer", "accept": False}, "plain", ALWAYS, seen),
        ]
    if place.allows(gates.withdraw_request):
        return [action("withdraw", phrase("Do.WithdrawRequest"), {"type": "withdraw"}, "plain", FOLDED, seen)]
    if not place.allows(gates.ask):
        return []
    ask = action("ask", phrase("Do.Ask"), {"type": "ask", "cost": TYPED_COST}, "plain", ROOMY)
    cost: FormField = {"name": "cost.text", "kind": "text", "label": phrase("Ask.Cost")}
    return [with_form(ask, phrase("Ask.Title"), phrase("Ask.Send"), cost)]


def rulings(place: Place, view: RowView) -> list[Action]:
    def rule(do: str, label: Words, result: str, rank: Rank, style: Style = "plain") -> Action:
        return action(do, label, {"type": "rule", "result": result}, style, rank, view["seen"])

    row, waiting, controls = place.row, "waits" in view, []
    question, costs = row.question, place.allows(gates.name_a_cost)
    asked: Rank = (ALWAYS if question else ROOMY) if view["prompt"] else FOLDED
    if costs and question and question.deed == Deed.ASKED and question.cost:
        controls.append(rule("approve", phrase("Do.Approve"), "success_at_cost", asked, "main"))
    if (label := _stand_label(row, view)) and place.allows(gates.let_stand):
        controls.append({**rule("stand", label, "stand", asked), "dismisses": view["prompt"]})
    skip = [rule("skip", phrase("Do.Skip"), "skipped", ROOMY)] if waiting and place.allows(gates.skip) else []
    if not place.allows(gates.rule):
        return controls + skip + payment(place)
    planning = waiting and any(proposal.kind == "plan" for proposal in row.proposals)
    for result in (one for one in _RULINGS if one != view["result"]):
        is_partial = result.startswith("partial")
        named = None if is_partial else degree_for(result == "success", row, place.book)
        label = phrase("Rule.Named", name=term(named.name)) if named else phrase(f"Rule.{result}")
        controls.append(rule("rule", label, result, ROOMY if planning and not is_partial else FOLDED))
    controls += [*skip, _partial(row, view, with_a_cost=costs), *payment(place)]
    return controls + (_costs(place, view) if costs else [])


def taking_back(place: Place, view: RowView) -> list[Action]:
    if not (place.row.words and place.allows(gates.take_back)):
        return []
    row = place.row
    label = phrase("Do.TakeBack", word=phrase(f"Word.{row.latest_word}"))
    control = action("take_back", label, {"type": "take_back"}, "plain", FOLDED, view["seen"])
    if row.latest_word == "payment" and (debt := row.log[row.words[-1].start].debt) is not None:
        control["debt"] = debt
    return [control]


def _partial(row: Row, view: RowView, *, with_a_cost: bool) -> Action:
    """It opens with the partial ruling that stands, so that mending a word changes nothing else."""
    now = row.ruling if row.result in _RULINGS[2:] else None
    options: list[Option] = [
        {"value": result, "label": phrase(f"Result.{result}"), "chosen": result == row.result}
        for result in _RULINGS[2:]
    ]
    cost = {f"cost.{name}": value for name, value in now.cost} if now and now.cost else {}
    cost_fields: list[FormField] = [{**field, "value": cost.get(field["name"])} for field in COST_FIELDS]
    return with_form(
        action("partial", phrase("Do.Partial"), {"type": "rule", "cost": TYPED_COST}, "plain", FOLDED, view["seen"]),
        phrase("Partial.Title"),
        phrase("Partial.Send"),
        {"name": "result", "kind": "choice", "label": phrase("Partial.Result"), "options": options},
        {
            "name": "text",
            "kind": "text",
            "label": phrase("Partial.Words"),
            "value": now.text if now else None,
            "wanted": True,
        },
        *(cost_fields if with_a_cost else ()),
    )


def payment(place: Place) -> list[Action]:
    controls, debts = [], place.row.debts
    for debt in (one for one in debts if not one.payment and place.allows(gates.pay)):
        label = pair(phrase("Do.Pay"), debt_words(debt.charge)) if debts[1:] else phrase("Do.Pay")
        controls.append(action("pay", label, {"type": "pay", "debt": debt.id}, "plain", FOLDED))
        controls[-1]["debt"], controls[-1]["brief"] = debt.id, phrase("Do.Pay")
    return controls


def _keep(row: Row) -> Words:
    return phrase("Keep.unsaid" if row.adopted and not row.ruling else f"Keep.{row.result}")


def _stand_label(row: Row, view: RowView) -> Words | None:
    """It closes what waits. Whatever the GM has just said is undone by Take back instead."""
    if (question := row.question) and question.deed == Deed.OFFERED:
        return None if row.latest_word == "offer" else phrase("Do.Withdraw")
    if question:
        return phrase("Do.Refuse")
    if view["prompt"]:
        return phrase(f"Keep.{row.result}") if row.result else _keep(row)
    return phrase("Do.LetThemRoll") if view["state"] == "skipped" and row.latest_word != "skip" else None


def _costs(place: Place, view: RowView) -> list[Action]:
    def control(label: Words, cost: Any, style: Style) -> Action:
        send = {"type": "rule", "result": "success_at_cost", "cost": cost}
        return action("cost", label, send, style, ROOMY if view["prompt"] else FOLDED, view["seen"])

    way = "Offer" if place.row.cost_is_an_offer else "Charge"
    style: Style = "chip" if way == "Offer" else "charge"
    controls = [control(cost_words(preset.cost), preset.cost, style) for preset in place.book.cost_presets]
    own = control(phrase("Do.OtherCost"), TYPED_COST, "entry")
    controls.append(with_form(own, phrase("Result.success_at_cost"), phrase(f"Do.{way}"), *COST_FIELDS))
    return grouped("cost", phrase(f"Cost.{way}"), controls)
