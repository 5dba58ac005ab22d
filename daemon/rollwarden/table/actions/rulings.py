"""After the die, or instead of it: the GM's rulings, and the bargain over a cost."""

from rollwarden_rules import Cost, roll_damage
from rollwarden_rules.names import fold

from ..model.call import Call, Decision
from ..model.commands import Answer, Ask, Decide, Pay, Rule
from ..model.log import Deed, Entry, Role
from ..model.row import Row
from ..policy import gates
from ..policy.audiences import is_aside
from ..refusals import Refusal
from ..sheets.context import Context
from ..sheets.standing_bonuses import remembering_again
from ..words import phrase
from .registry import Passage, on_call, on_row, row_named


@on_row(Ask, gates.ask)
def ask(call: Call, row: Row, command: Ask, context: Context) -> Row:
    if command.cost and not gates.sets_terms(context.by) and is_aside(call, context.mode):
        raise Refusal("invalid", "a cost on a shared card cannot be private", phrase("Refusal.CostIsPublic"))
    context.known_condition(command.cost.condition if command.cost else None)
    return row.noting(context.entry(Deed.ASKED, cost=command.cost))


def _ruling(call: Call, command: Rule) -> list[Passage]:
    if _goes_back(row_named(call, command), command):
        return [Passage(gates.go_back, command.row)]
    if command.cost or command.result == "success_at_cost":
        return [Passage(gates.name_a_cost, command.row)]
    return [Passage({"skipped": gates.skip, "stand": gates.let_stand}.get(command.result, gates.rule), command.row)]


def _goes_back(row: Row, command: Rule) -> bool:
    return command.result == "back" or (command.result == "stand" and row.void)


@on_call(Rule, _ruling)
def rule(call: Call, command: Rule, context: Context) -> Call:
    row = call.rows[command.row]
    if command.result == "success_at_cost":
        return _grant(call, command, context)
    if command.cost:
        if not command.result.startswith("partial"):
            raise Refusal("invalid", "a cost goes with the result success_at_cost, or with a partial one")
        entry = context.entry(Deed.RULED, result=command.result, text=command.text)
        return charge(call, command.row, entry, command.cost, context)
    if _goes_back(row, command):
        unvoided = remembering_again(row.noting(context.entry(Deed.UNVOIDED)), context) if row.void else None
        return call.with_row(command.row, unvoided or row.noting(context.entry(Deed.RETRACTED)))
    if command.result == "stand":
        return call.with_row(command.row, standing(row, context))
    ruled = context.entry(Deed.RULED, result=command.result, text=command.text) if command.result != "skipped" else None
    return call.with_row(command.row, row.noting(ruled or context.entry(Deed.SKIPPED), roll_requested=False))


def standing(row: Row, context: Context) -> Row:
    """An open question is closed, and the result is as it was. Otherwise earlier rulings give way to the die."""
    return row.noting(context.entry(Deed.REFUSED if row.question else Deed.STOOD), roll_requested=False)


@on_call(Answer, gates.accept_offer)
def accept_offer(call: Call, command: Answer, context: Context) -> Call:
    row = call.rows[command.row]
    offer = row.question
    assert offer, "its gate has seen to that"
    assert offer.cost, "every offer has one"
    if command.accept:
        entry = context.entry(Deed.ACCEPTED, result="success_at_cost", text=offer.text)
        return charge(call, command.row, entry, offer.cost, context)
    return call.with_row(command.row, row.noting(context.entry(Deed.DECLINED, cost=offer.cost)))


@on_row(Pay, gates.pay)
def pay(call: Call, row: Row, command: Pay, context: Context) -> Row:
    debts = [debt for debt in row.debts if command.debt in (None, debt.id)]
    if command.debt is not None and not debts:
        raise Refusal("moved", "that debt is no longer on the row")
    for debt in debts:
        if debt.paid != command.paid:
            owed, deed = debt.charge, Deed.PAID if command.paid else Deed.UNPAID
            row = row.noting(context.entry(deed, text=owed.words_owed, number=owed.damage_owed, debt=debt.id))
    return row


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
    cost = command.cost or proposed
    if cost is None:
        raise Refusal("invalid", "success at a cost needs a cost", phrase("Refusal.NeedsCost"))
    context.known_condition(cost.condition)
    if row.result == "success_at_cost" and _is_alike(cost, row.cost) and not row.question:
        return call  # a second GM has said the same, which must not roll its damage again
    if row.cost_is_an_offer and not _is_alike(cost, proposed):
        return call.with_row(command.row, row.noting(context.entry(Deed.OFFERED, cost=cost, text=command.text)))
    return charge(
        call, command.row, context.entry(Deed.RULED, result="success_at_cost", text=command.text), cost, context
    )


def charge(call: Call, index: int, entry: Entry, cost: Cost, context: Context) -> Call:
    """Log an entry with its cost. A preset is over at once, unless it says otherwise."""
    context.known_condition(cost.condition)
    row = call.rows[index]
    settled = bool(context.book.preset_for(cost)) if cost.debt is None else not cost.debt
    by_hand = bool(context.actors or context.roster) and not context.sheet.hit_points
    debt, earlier = _same_cost(row, entry, cost)
    if earlier and earlier.cost and earlier.cost.damage == cost.damage:
        damage, throw = earlier.number, None
    else:
        damage, throw = roll_damage(cost.damage, context.dice) if cost.damage else (None, None)
    entry = entry.but(cost=cost, number=damage, settled=settled, debt=debt, by_hand=by_hand)
    row = row.noting(entry, roll_requested=False)
    return call.with_row(index, row).throwing(throw, index, context.by.user)


def _same_cost(row: Row, new: Entry, cost: Cost) -> tuple[int | None, Entry | None]:
    """A ruling that names an earlier cost of this die again, or mends a partial one, keeps its debt and its damage."""
    for place, entry in reversed([*enumerate(row.log)]):
        if entry.deed.role is Role.DIE or new.deed.role is not Role.RULING:
            break
        if entry.deed.role is not Role.RULING or not entry.cost:
            continue
        mended = entry is row.ruling and entry.result == new.result and str(new.result).startswith("partial")
        named = fold(entry.cost.text) == fold(cost.text) if cost.text.strip() else _is_alike(cost, entry.cost)
        if mended or named:
            return place if entry.debt is None else entry.debt, entry
    return None, None


def _is_alike(cost: Cost, other: Cost | None) -> bool:
    return other is not None and cost.but(debt=None) == other.but(debt=None)
