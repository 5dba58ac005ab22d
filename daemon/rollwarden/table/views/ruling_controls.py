"""The controls for a row's result: the bargain, the GM's rulings, and paying what was agreed."""

from ..model.commands import TYPED_COST
from ..model.log import Deed, Result
from ..model.row import Row
from ..policy import gates
from ..words import Words, cost_text, cost_words, phrase, term
from .cost_controls import after_a_cost, cost_fields, costs
from .drawing import ALWAYS, FOLDED, ROOMY, Action, FormField, Option, Rank, Style, action, with_form
from .numbers import degree_for
from .place import Place
from .shapes import RowView

_RULINGS: tuple[Result, ...] = ("success", "failure", "partial_success", "partial_failure")


def bargain(place: Place, seen: int) -> list[Action]:
    if place.allows(gates.accept_offer):
        keep = action("answer", _keep(place.row), {"type": "answer", "accept": False}, "plain", ALWAYS, seen)
        return [*_taking(place.row, seen), keep]
    if place.allows(gates.withdraw_request):
        return [action("withdraw", phrase("Do.WithdrawRequest"), {"type": "withdraw"}, "plain", FOLDED, seen)]
    if not place.allows(gates.ask):
        return []
    return [_with_a_price(action("ask", phrase("Do.Ask"), {"type": "ask", "cost": TYPED_COST}, "plain", ROOMY))]


def asking_on_a_message(message: str) -> Action:
    """The control is named by what it does alone, since it is in the message's menu and on no card."""
    ask = action("ask", phrase("Do.Ask"), {"type": "adopt", "message": message, "cost": TYPED_COST}, "plain", ALWAYS)
    return {**_with_a_price(ask), "key": "ask"}


def _with_a_price(ask: Action) -> Action:
    cost: FormField = {"name": "cost.text", "kind": "text", "label": phrase("Ask.Cost")}
    return with_form(ask, phrase("Ask.Title"), phrase("Ask.Send"), cost)


def _taking(row: Row, seen: int) -> list[Action]:
    accept, costs = {"type": "answer", "accept": True}, row.question.costs if row.question else []
    if len(costs) == 1:
        return [action("answer", phrase("Do.Accept"), accept, "main", ALWAYS, seen)]
    labels = (phrase("Deal.Take", cost=cost_text(cost) or cost_words(cost)) for cost in costs)
    return [action("answer", label, {**accept, "choice": at}, "main", ALWAYS, seen) for at, label in enumerate(labels)]


def rulings(place: Place, view: RowView) -> list[Action]:
    def rule(do: str, label: Words, result: str, rank: Rank, style: Style = "plain") -> Action:
        return action(do, label, {"type": "rule", "result": result}, style, rank, view["seen"])

    row, waiting, controls = place.row, "waits" in view, []
    question, takes_costs = row.question, place.allows(gates.name_a_cost)
    asked: Rank = (ALWAYS if question else ROOMY) if view["prompt"] else FOLDED
    if takes_costs and question and question.deed == Deed.ASKED and question.cost:
        controls.append(rule("approve", phrase("Do.Approve"), "success_at_cost", asked, "main"))
    if (label := _stand_label(row, view)) and place.allows(gates.let_stand):
        controls.append({**rule("stand", label, "stand", asked), "dismisses": view["prompt"]})
    skip = [rule("skip", phrase("Do.Skip"), "skipped", ROOMY)] if waiting and place.allows(gates.skip) else []
    if not place.allows(gates.rule):
        return controls + skip + after_a_cost(place)
    planning = waiting and any(proposal.kind == "plan" for proposal in row.proposals)
    for result in (one for one in _RULINGS if one != view["result"]):
        is_partial = result.startswith("partial")
        named = None if is_partial else degree_for(result == "success", row, place.book)
        label = phrase("Rule.Named", name=term(named.name)) if named else phrase(f"Rule.{result}")
        controls.append(rule("rule", label, result, ROOMY if planning and not is_partial else FOLDED))
    controls += [*skip, _partial(row, view, with_a_cost=takes_costs), *after_a_cost(place)]
    return controls + (costs(place, view) if takes_costs else [])


def taking_back(place: Place, view: RowView) -> list[Action]:
    if not (place.row.words and place.allows(gates.take_back)):
        return []
    row = place.row
    label = phrase("Do.TakeBack", word=phrase(f"Word.{row.latest_word}"))
    control = action("take_back", label, {"type": "take_back"}, "plain", FOLDED, view["seen"])
    if row.latest_word in ("payment", "calling_in") and (debt := row.log[row.words[-1].start].debt) is not None:
        control["debt"] = debt
    return [control]


def _partial(row: Row, view: RowView, *, with_a_cost: bool) -> Action:
    """The form opens with the partial ruling that stands, so that mending a word changes nothing else."""
    now = row.ruling if row.result in _RULINGS[2:] else None
    options: list[Option] = [
        {"value": result, "label": phrase(f"Result.{result}"), "chosen": result == row.result}
        for result in _RULINGS[2:]
    ]
    cost = {f"cost.{name}": value for name, value in now.cost} if now and now.cost else {}
    fields: list[FormField] = [{**field, "value": cost.get(field["name"])} for field in cost_fields(row)]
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
        *(fields if with_a_cost else ()),
    )


def _keep(row: Row) -> Words:
    if row.adopted and not (row.ruling or row.adopted.has_a_message):
        return phrase("Deal.Decline" if row.question else "Deal.NeverMind")
    return phrase("Keep.unsaid" if row.adopted and not row.ruling else f"Keep.{row.result}")


def _stand_label(row: Row, view: RowView) -> Words | None:
    """The control closes what waits. Whatever the GM has just said is undone by Take back instead."""
    if (question := row.question) and question.deed == Deed.OFFERED:
        return None if row.latest_word == "offer" else phrase("Do.Withdraw")
    if question:
        return phrase("Do.Refuse")
    if view["prompt"]:
        return phrase(f"Keep.{row.result}") if row.result else _keep(row)
    return phrase("Do.LetThemRoll") if view["state"] == "skipped" and row.latest_word != "skip" else None
