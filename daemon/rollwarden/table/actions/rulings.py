"""After the die, or instead of it: the GM's rulings, and the bargain over a cost."""

from rollwarden_rules import Cost, roll_damage
from rollwarden_rules.names import fold

from ..model.call import Call, Decision
from ..model.commands import Answer, Ask, Decide, Pay, Rule
from ..model.log import DICE, Deed, Entry, Role
from ..model.row import Row
from ..policy import gates
from ..policy.audiences import is_aside
from ..refusals import Refusal
from ..sheets.context import Context
from ..words import phrase
from .registry import Passage, on_call, on_row, row_named
from .taking_back import back_to_before_the_ruling


@on_row(Ask, gates.ask)
def ask(call: Call, row: Row, command: Ask, context: Context) -> Row:
    if command.cost and not gates.sets_terms(context.by) and is_aside(call, context.mode):
        raise Refusal("invalid", "a cost on a shared card cannot be private", phrase("Refusal.CostIsPublic"))
    return row.noting(context.entry(Deed.ASKED, cost=_real(command.cost, context) if command.cost else None))


def _ruling(call: Call, command: Rule) -> list[Passage]:
    if _goes_back(row_named(call, command), command):
        return [Passage(gates.take_back, command.row)]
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
        return back_to_before_the_ruling(call, command.row, context)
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
        if bool(debt.payment) != command.paid:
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
    cost = _real(cost, context)
    if row.result == "success_at_cost" and _is_alike(cost, row.cost) and not row.question:
        return call  # a second GM has said the same, which must not roll its damage again
    if row.cost_is_an_offer and not _is_alike(cost, proposed):
        return call.with_row(command.row, row.noting(context.entry(Deed.OFFERED, cost=cost, text=command.text)))
    return charge(
        call, command.row, context.entry(Deed.RULED, result="success_at_cost", text=command.text), cost, context
    )


def charge(call: Call, index: int, entry: Entry, cost: Cost, context: Context) -> Call:
    """Log an entry with its cost. A preset is over at once, unless it says otherwise."""
    row, cost = call.rows[index], _real(cost, context)
    settled = bool(context.book.preset_for(cost)) if cost.debt is None else not cost.debt
    by_hand = bool(context.actors or context.roster) and not context.sheet.hit_points
    entry, earlier = entry.but(cost=cost, settled=settled, by_hand=by_hand), _earlier_charges(row, entry)
    # Damage that has been rolled for this die is not rolled again, however the cost is reworded.
    rolled = next((one.number for one in earlier if one.cost and one.cost.damage == cost.damage), None)
    damage, throw = roll_damage(cost.damage, context.dice) if cost.damage and rolled is None else (rolled, None)
    entry = entry.but(number=damage)
    same = next((row.id_of(one) for one in earlier if _is_the_same_cost(one, entry)), None)
    row = row.noting(entry.but(debt=same), roll_requested=False)
    return call.with_row(index, row).throwing(throw, index, context.by.user)


def _real(cost: Cost, context: Context) -> Cost:
    """No damage is no cost."""
    context.known_condition(cost.condition)
    return Cost(text=cost.text, condition=cost.condition, debt=cost.debt) if cost.damage == "0" else cost


def _earlier_charges(row: Row, new: Entry) -> list[Entry]:
    """The rulings with a cost that a new one may repeat, the latest first, even if they were taken back."""
    die = row.latest(DICE)
    since = row.log[row.index_of(die) if die else 0 :] if new.deed.role is Role.RULING else ()
    return [entry for entry in reversed(since) if entry.cost and entry.deed.role is Role.RULING]


def _is_the_same_cost(one: Entry, other: Entry) -> bool:
    """If so, it stays paid, and sets off no second roll."""
    if not (one.cost and other.cost and one.cost.text.strip()):
        return one.cost is not None and _is_alike(one.cost, other.cost)
    return fold(one.cost.text) == fold(other.cost.text) and one.damage_owed == other.damage_owed


def _is_alike(cost: Cost, other: Cost | None) -> bool:
    return other is not None and cost.but(debt=None) == other.but(debt=None)
