"""After the die, or instead of it: the GM's rulings, and the bargain over a cost."""

from rollwarden_rules import Cost, Rulebook, roll_damage
from rollwarden_rules.names import fold

from ..model.call import Call, Decision
from ..model.commands import Answer, Ask, Cancel, Decide, Pay, Rule
from ..model.log import RULINGS, Deed, Entry, Role
from ..model.row import Row
from ..refusals import Refusal
from ..sheets.context import Context
from ..sheets.standing_bonuses import remembering_again
from ..words import phrase
from .plans import is_aside
from .registry import on_call, on_row


def takes_costs(row: Row, book: Rulebook) -> bool:
    return bool(row.adopted) or row.test.rules(book).costs


def has_something_to_pass(row: Row, book: Rulebook) -> bool:
    return bool(row.adopted) or row.test.rules(book).passes is not None


def ruling_before(row: Row) -> Entry | None:
    """The ruling that would count again if the latest word were taken back."""
    before = row.noting(Entry(at=0, user="", deed=Deed.RETRACTED)).ruling if row.since_the_die(RULINGS) else None
    return before if before and before.result and not row.question else None


def prompts(call: Call, row: Row, book: Rulebook) -> bool:
    """Whether the row wants a word from the GM: a player has asked, or has rolled a marginal check."""
    if word := row.last_word:
        return word.deed in (Deed.ASKED, Deed.LAPSED)
    if row.adopted:
        return True  # the GM has opened it for that
    marginal = row.outcome is not None and row.outcome.marginal
    return marginal and row.actor.player_owned and not call.opposed and takes_costs(row, book)


def may_ask(row: Row, book: Rulebook) -> bool:
    """Once for each failure, so that a refusal is the end of it."""
    # The system may be hiding how its roll went, and a refusal must not tell.
    failed = row.result == "failure" or bool(row.adopted and not row.ruling)
    allowed = row.actor.player_owned and takes_costs(row, book)
    return failed and allowed and row.question is None and row.since_the_die([Deed.ASKED]) is None


def cost_is_an_offer(row: Row) -> bool:
    """A player may refuse to pay for a failure, but not a cost that is laid on a success."""
    failed_die = (row.passed is False or (row.passed is None and bool(row.adopted))) and row.result != "success"
    return (failed_die or row.result == "failure") and row.actor.player_owned


@on_row(Ask)
def ask(call: Call, row: Row, command: Ask, context: Context) -> Row:
    _require_costs(row, context.book)
    if not may_ask(row, context.book):
        raise Refusal("not_now", "a cost can be asked for once, on a player's failure", phrase("Refusal.AskOnce"))
    if command.cost and not context.by.gm and is_aside(call, context):
        raise Refusal("invalid", "a cost on a shared card cannot be private", phrase("Refusal.CostIsPublic"))
    context.known_condition(command.cost.condition if command.cost else None)
    return row.noting(context.entry(Deed.ASKED, cost=command.cost))


@on_call(Rule)
def rule(call: Call, command: Rule, context: Context) -> Call:
    row = call.rows[command.row]
    if command.result == "success_at_cost":
        return _grant(call, command, context)
    if command.cost:
        if not command.result.startswith("partial"):
            raise Refusal("invalid", "a cost goes with the result success_at_cost, or with a partial one")
        _require_costs(row, context.book)
        entry = context.entry(Deed.RULED, result=command.result, text=command.text)
        return charge(call, command.row, entry, command.cost, context)
    if command.result == "back" or (command.result == "stand" and row.void):
        return call.with_row(command.row, _taken_back(row, context))
    if command.result == "skipped":
        if row.outcome or row.adopted:
            raise Refusal("not_now", "that row is already rolled; rule a result instead", phrase("Refusal.TooLate"))
        entry = context.entry(Deed.SKIPPED)
    elif command.result == "stand":
        if row.waiting:
            raise Refusal("not_now", "nothing has been rolled or ruled that could stand", phrase("Refusal.NotRolled"))
        # An open question is closed, and the result is as it was. Otherwise earlier rulings give way to the die.
        entry = context.entry(Deed.REFUSED if row.question else Deed.STOOD)
    elif not has_something_to_pass(row, context.book):
        raise Refusal("invalid", "that roll has nothing to pass, so it is no success or failure")
    else:
        entry = context.entry(Deed.RULED, result=command.result, text=command.text)
    return call.with_row(command.row, row.noting(entry, roll_requested=False))


@on_call(Answer)
def answer(call: Call, command: Answer, context: Context) -> Call:
    row = call.rows[command.row]
    offer = row.question
    if not (offer and offer.deed == Deed.OFFERED and offer.cost):
        raise Refusal("not_now", "there is no offer to answer", phrase("Refusal.NoOffer"))
    if command.accept:
        entry = context.entry(Deed.ACCEPTED, result="success_at_cost", text=offer.text)
        return charge(call, command.row, entry, offer.cost, context)
    return call.with_row(command.row, row.noting(context.entry(Deed.DECLINED, cost=offer.cost)))


@on_row(Pay)
def pay(call: Call, row: Row, command: Pay, context: Context) -> Row:
    if not row.cost:
        raise Refusal("not_now", "that row has no agreed cost", phrase("Refusal.NoDebt"))
    debts = [debt for debt in row.debts if command.debt in (None, debt.id)]
    if command.debt is not None and not debts:
        raise Refusal("moved", "that debt is no longer on the row")
    for debt in debts:
        if debt.paid != command.paid:
            owed, deed = debt.charge, Deed.PAID if command.paid else Deed.UNPAID
            row = row.noting(context.entry(deed, text=owed.words_owed, number=owed.damage_owed, debt=debt.id))
    return row


@on_call(Cancel)
def cancel(call: Call, command: Cancel, context: Context) -> Call:
    skipped = context.entry(Deed.SKIPPED)
    return call.but(rows=tuple(row.noting(skipped, roll_requested=False) if row.waiting else row for row in call.rows))


@on_call(Decide)
def decide_contest(call: Call, command: Decide, context: Context) -> Call:
    if call.winners is None:
        message = "only an opposed call, with two or more sides and all of them in, can be decided"
        raise Refusal("not_now", message, phrase("Refusal.ContestOpen"))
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
    _require_costs(row, context.book)
    proposed = row.question.cost if row.question and row.question.deed == Deed.ASKED else None
    cost = command.cost or proposed
    if cost is None:
        raise Refusal("invalid", "success at a cost needs a cost", phrase("Refusal.NeedsCost"))
    context.known_condition(cost.condition)
    if row.result == "success_at_cost" and _is_alike(cost, row.cost) and not row.question:
        return call  # a second GM has said the same, which must not roll its damage again
    if cost_is_an_offer(row) and not _is_alike(cost, proposed):
        return call.with_row(command.row, row.noting(context.entry(Deed.OFFERED, cost=cost, text=command.text)))
    return charge(
        call, command.row, context.entry(Deed.RULED, result="success_at_cost", text=command.text), cost, context
    )


def charge(call: Call, index: int, entry: Entry, cost: Cost, context: Context) -> Call:
    """Log an entry with its cost. A preset is over at once, unless it says otherwise."""
    context.known_condition(cost.condition)
    row = call.rows[index]
    settled = bool(context.book.preset_for(cost)) if cost.debt is None else not cost.debt
    by_hand = bool(context.facts.actors) and not context.sheet.hit_points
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


def _taken_back(row: Row, context: Context) -> Row:
    if row.void:
        return remembering_again(row.noting(context.entry(Deed.UNVOIDED)), context)
    if not ruling_before(row):
        raise Refusal("not_now", "there is no earlier ruling to go back to", phrase("Refusal.NotRolled"))
    return row.noting(context.entry(Deed.RETRACTED))


def _require_costs(row: Row, book: Rulebook) -> None:
    if not takes_costs(row, book):
        message = f"the rulebook {book.name!r} has no costs on {row.kind} tests"
        raise Refusal("invalid", message, phrase("Refusal.NoCosts"))
