"""After the die, or instead of it: the GM's rulings, and the bargain over a cost."""

from ..model.call import Call, Decision
from ..model.commands import AnswerOffer, Ask, Decide, NamedCost, Rule
from ..model.log import Deed
from ..model.row import Row
from ..policy import gates
from ..policy.audiences import is_aside
from ..refusals import Refusal
from ..sheets.context import Context
from ..words import phrase
from .charging import charge, in_full, is_alike
from .registry import Passage, on_call, on_row, row_named
from .taking_back import back_to_before_the_ruling


@on_row(Ask, gates.ask)
def ask(call: Call, row: Row, command: Ask, context: Context) -> Row:
    return asking(call, row, command.cost, context)


def asking(call: Call, row: Row, cost: NamedCost | None, context: Context) -> Row:
    if cost and not gates.sets_terms(context.by) and is_aside(call, context.mode):
        raise Refusal("invalid", "a cost on a shared card cannot be private", phrase("Refusal.CostIsPublic"))
    return row.noting(context.entry(Deed.ASKED, cost=in_full(cost, row, context) if cost else None))


def _ruling(call: Call, command: Rule) -> list[Passage]:
    if _goes_back(row_named(call, command), command):
        return [Passage(gates.take_back, command.row)]
    if len(_named(command)) > 1:
        return [Passage(gates.offer_two, command.row)]
    if _named(command) or command.result == "success_at_cost":
        return [Passage(gates.name_a_cost, command.row)]
    return [Passage({"skipped": gates.skip, "stand": gates.let_stand}.get(command.result, gates.rule), command.row)]


def _named(command: Rule) -> list[NamedCost]:
    return [*command.costs, *filter(None, [command.cost])]


def _goes_back(row: Row, command: Rule) -> bool:
    return command.result == "back" or (command.result == "stand" and row.void)


@on_call(Rule, _ruling)
def rule(call: Call, command: Rule, context: Context) -> Call:
    row = call.rows[command.row]
    if command.result == "success_at_cost":
        return _grant(call, command, context)
    if named := _named(command):
        if named[1:] or not command.result.startswith("partial"):
            raise Refusal("invalid", "a cost goes with the result success_at_cost, or one alone with a partial one")
        entry = context.entry(Deed.RULED, result=command.result, text=command.text)
        return charge(call, command.row, entry, in_full(named[0], row, context), context)
    if _goes_back(row, command):
        return back_to_before_the_ruling(call, command.row, context)
    if command.result == "stand":
        return call.with_row(command.row, standing(row, context))
    ruled = context.entry(Deed.RULED, result=command.result, text=command.text) if command.result != "skipped" else None
    return call.with_row(command.row, row.noting(ruled or context.entry(Deed.SKIPPED), roll_requested=False))


def standing(row: Row, context: Context) -> Row:
    """An open question is closed, and the result is as it was. Otherwise earlier rulings give way to the die."""
    return row.noting(context.entry(Deed.REFUSED if row.question else Deed.STOOD), roll_requested=False)


@on_call(AnswerOffer, gates.accept_offer)
def accept_offer(call: Call, command: AnswerOffer, context: Context) -> Call:
    row = call.rows[command.row]
    offer = row.question
    assert offer, "its gate has seen to that"
    if command.accept is False:
        return call.with_row(command.row, row.noting(context.entry(Deed.DECLINED, cost=offer.cost, other=offer.other)))
    costs = offer.costs
    if (command.choice is None and costs[1:]) or (command.choice or 0) >= len(costs):
        raise Refusal("invalid", f"choice: this offer has the costs {[*range(len(costs))]}; name one")
    entry = context.entry(Deed.ACCEPTED, result="success_at_cost", text=offer.text)
    return charge(call, command.row, entry, costs[command.choice or 0], context)


@on_call(Decide, gates.decide_contest)
def decide_contest(call: Call, command: Decide, context: Context) -> Call:
    if any(index >= len(call.rows) for index in command.winners):
        raise Refusal("invalid", f"winners: this call has rows 0 to {len(call.rows) - 1}")
    if any(call.rows[index].result is None for index in command.winners):
        raise Refusal("invalid", "winners: a side that was skipped or voided cannot win")
    decision = Decision(winners=tuple(sorted(set(command.winners))), partial=command.partial, standings=call.standings)
    result = "partial_success" if command.partial else "success"
    names = ", ".join(call.rows[index].actor.name for index in decision.winners)
    return call.noting(context.entry(Deed.DECIDED, result=result, text=names), decision=decision)


def _grant(call: Call, command: Rule, context: Context) -> Call:
    """A cost that was the player's own idea needs no offer."""
    row = call.rows[command.row]
    proposed = row.question.cost if row.question and row.question.deed == Deed.ASKED else None
    costs = [in_full(one, row, context) for one in _named(command)] or [*filter(None, [proposed])]
    if not costs:
        raise Refusal("invalid", "success at a cost needs a cost", phrase("Refusal.NeedsCost"))
    cost, *others = costs
    if others[1:] or (others and is_alike(cost, others[0])):
        raise Refusal("invalid", "costs: offer two, which must differ", phrase("Refusal.TwoCosts"))
    if others:
        offer = context.entry(Deed.OFFERED, cost=cost, other=others[0], text=command.text)
        return call.with_row(command.row, row.noting(offer))
    if cost.clock:
        context.require_room_for_a_clock(cost.clock)
    if row.result == "success_at_cost" and is_alike(cost, row.cost) and not row.question:
        return call  # a second GM has said the same, which must not roll its damage again
    if row.cost_is_an_offer and not is_alike(cost, proposed):
        return call.with_row(command.row, row.noting(context.entry(Deed.OFFERED, cost=cost, text=command.text)))
    return charge(
        call, command.row, context.entry(Deed.RULED, result="success_at_cost", text=command.text), cost, context
    )
