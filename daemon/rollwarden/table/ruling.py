"""After the die, or instead of it: the GM's rulings, and the bargain over a cost."""

from rollwarden_rules import Cost, Rulebook, roll_damage

from .call import Call, Decision, Deed, Row, Thrown
from .commands import Answer, Ask, Decide, Pay, Rule
from .context import Context
from .refusals import Refusal
from .words import say


def takes_costs(row: Row, book: Rulebook) -> bool:
    return book.rules_for(row.test.kind).costs


def prompts(call: Call, row: Row, book: Rulebook) -> bool:
    """Whether the row wants a word from the GM: a player has asked, or has rolled a marginal check."""
    if word := row.last_word:
        return word.deed == "asked"
    marginal = row.outcome is not None and row.outcome.marginal
    return marginal and row.actor.player_owned and not call.opposed and takes_costs(row, book)


def may_ask(row: Row, book: Rulebook) -> bool:
    """Once for each failure, so that a refusal is the end of it."""
    failed = row.result == "failure" and row.actor.player_owned and takes_costs(row, book)
    return failed and row.question is None and row.since_the_die(["asked"]) is None


def cost_is_an_offer(row: Row) -> bool:
    """A player may refuse to pay for a failure, but not a cost that is laid on a success."""
    failed_die = row.outcome is not None and not row.outcome.success and row.result != "success"
    return (failed_die or row.result == "failure") and row.actor.player_owned


def ask(row: Row, command: Ask, context: Context) -> Row:
    _require_costs(row, context.book)
    if not may_ask(row, context.book):
        raise Refusal("not_now", "a cost can be asked for once, on a player's failure", say("Refusal.AskOnce"))
    return row.noting(context.entry("asked", cost=command.cost))


def rule(call: Call, command: Rule, context: Context) -> Call:
    row = call.rows[command.row]
    if command.result == "success_at_cost":
        return _grant(call, command, context)
    if command.cost:
        raise Refusal("invalid", "a cost goes with the result success_at_cost")
    if command.result == "skipped":
        if row.outcome:
            raise Refusal("not_now", "that row is already rolled; rule a result instead", say("Refusal.TooLate"))
        entry = context.entry("skipped")
    elif command.result == "stand":
        if row.waiting:
            raise Refusal("not_now", "nothing has been rolled or ruled that could stand", say("Refusal.NotRolled"))
        # An open question is closed, and the result is as it was. Otherwise earlier rulings give way to the die.
        entry = context.entry("refused" if row.question else "stood")
    else:
        entry = context.entry("ruled", result=command.result)
    return call.with_row(command.row, row.noting(entry, roll_requested=False))


def answer(call: Call, command: Answer, context: Context) -> Call:
    row = call.rows[command.row]
    offer = row.question
    if not (offer and offer.deed == "offered" and offer.cost):
        raise Refusal("not_now", "there is no offer to answer", say("Refusal.NoOffer"))
    if command.accept:
        return _charge(call, command.row, "accepted", offer.cost, context)
    return call.with_row(command.row, row.noting(context.entry("declined", cost=offer.cost)))


def pay(row: Row, command: Pay, context: Context) -> Row:
    if not row.cost:
        raise Refusal("not_now", "that row has no agreed cost", say("Refusal.NoDebt"))
    if row.owed != command.paid:
        return row
    return row.noting(context.entry("paid" if command.paid else "unpaid"))


def cancel(call: Call, context: Context) -> Call:
    skipped = context.entry("skipped")
    return call.but(rows=tuple(row.noting(skipped, roll_requested=False) if row.waiting else row for row in call.rows))


def decide_contest(call: Call, command: Decide, context: Context) -> Call:
    if call.winners is None:
        message = "only an opposed call, with two or more sides and all of them in, can be decided"
        raise Refusal("not_now", message, say("Refusal.ContestOpen"))
    if any(index >= len(call.rows) for index in command.winners):
        raise Refusal("invalid", f"winners: this call has rows 0 to {len(call.rows) - 1}")
    decision = Decision(winners=tuple(sorted(set(command.winners))), partial=command.partial)
    result = "partial_success" if command.partial else "success"
    names = ", ".join(call.rows[index].actor.name for index in decision.winners)
    return call.but(decision=decision, log=(*call.log, context.entry("decided", result=result, text=names)))


def _grant(call: Call, command: Rule, context: Context) -> Call:
    """A cost that was the player's own idea needs no offer."""
    row = call.rows[command.row]
    _require_costs(row, context.book)
    proposed = row.question.cost if row.question and row.question.deed == "asked" else None
    cost = command.cost or proposed
    if cost is None:
        raise Refusal("invalid", "success at a cost needs a cost", say("Refusal.NeedsCost"))
    if cost == row.cost and not row.question:
        return call  # a second GM has said the same, which must not roll its damage again
    if cost_is_an_offer(row) and cost != proposed:
        return call.with_row(command.row, row.noting(context.entry("offered", cost=cost)))
    return _charge(call, command.row, "ruled", cost, context)


def _charge(call: Call, index: int, deed: Deed, cost: Cost, context: Context) -> Call:
    damage, throw = roll_damage(cost.damage, context.dice) if cost.damage else (None, None)
    entry = context.entry(deed, result="success_at_cost", cost=cost, number=damage)
    call = call.with_row(index, call.rows[index].noting(entry, roll_requested=False))
    if throw is None:
        return call
    return call.but(
        throws=(*call.throws, Thrown(sides=throw.sides, faces=throw.faces, row=index, user=context.by.user))
    )


def _require_costs(row: Row, book: Rulebook) -> None:
    if not takes_costs(row, book):
        message = f"the rulebook {book.name!r} has no costs on {row.test.kind} tests"
        raise Refusal("invalid", message, say("Refusal.NoCosts"))
