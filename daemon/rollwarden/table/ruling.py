"""After the die, or instead of it: the GM's rulings, and the bargain over a cost."""

from rollwarden_rules import Cost, Rulebook, roll_damage

from .call import Call, Decision, Deed, Row
from .commands import Answer, Ask, Decide, Pay, Rule
from .moment import Moment
from .refusals import Refusal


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
    return failed and row.question is None and row.latest(["asked"]) is None


def ask(row: Row, command: Ask, moment: Moment) -> Row:
    _require_costs(row, moment.book)
    if not may_ask(row, moment.book):
        raise Refusal("not_now", "a cost can be asked for once, on a player's failure")
    return row.noting(moment.entry("asked", cost=command.cost))


def rule(call: Call, command: Rule, moment: Moment) -> Call:
    row = call.rows[command.row]
    _require_seen(row, command.seen)
    if command.result == "success_at_cost":
        return _grant(call, command, moment)
    if command.cost:
        raise Refusal("invalid", "a cost goes with the result success_at_cost")
    if command.result == "skipped":
        if row.outcome:
            raise Refusal("not_now", "that row is already rolled; rule a result instead")
        entry = moment.entry("skipped")
    elif command.result == "stand":
        if row.waiting:
            raise Refusal("not_now", "nothing has been rolled or ruled that could stand")
        # An open question is closed, and the result is as it was. Otherwise earlier rulings give way to the die.
        entry = moment.entry("refused" if row.question else "stood")
    else:
        entry = moment.entry("ruled", result=command.result)
    return call.with_row(command.row, row.noting(entry, eager=False))


def answer(call: Call, command: Answer, moment: Moment) -> Call:
    row = call.rows[command.row]
    _require_seen(row, command.seen)
    offer = row.question
    if not (offer and offer.deed == "offered" and offer.cost):
        raise Refusal("not_now", "there is no offer to answer")
    if command.accept:
        return _charge(call, command.row, "accepted", offer.cost, moment)
    return call.with_row(command.row, row.noting(moment.entry("declined", cost=offer.cost)))


def pay(row: Row, command: Pay, moment: Moment) -> Row:
    if not row.cost:
        raise Refusal("not_now", "that row has no agreed cost")
    if row.owed != command.paid:
        return row
    return row.noting(moment.entry("paid" if command.paid else "unpaid"))


def cancel(call: Call, moment: Moment) -> Call:
    skipped = moment.entry("skipped")
    return call.but(rows=tuple(row.noting(skipped, eager=False) if row.waiting else row for row in call.rows))


def decide_contest(call: Call, command: Decide, moment: Moment) -> Call:
    if call.winners is None:
        raise Refusal("not_now", "only an opposed call, with two or more sides and all of them in, can be decided")
    if any(index >= len(call.rows) for index in command.winners):
        raise Refusal("invalid", f"winners: this call has rows 0 to {len(call.rows) - 1}")
    decision = Decision(winners=tuple(sorted(set(command.winners))), partial=command.partial)
    result = "partial_success" if command.partial else "success"
    names = ", ".join(call.rows[index].actor.name for index in decision.winners)
    return call.but(decision=decision, log=(*call.log, moment.entry("decided", result=result, text=names)))


def _grant(call: Call, command: Rule, moment: Moment) -> Call:
    """A player may refuse to pay for a failure, so there a cost is only an offer, unless it is their own idea."""
    row = call.rows[command.row]
    _require_costs(row, moment.book)
    proposed = row.question.cost if row.question and row.question.deed == "asked" else None
    cost = command.cost or proposed
    if cost is None:
        raise Refusal("invalid", "success at a cost needs a cost")
    if cost == row.cost and not row.question:
        return call  # a second GM has said the same, which must not roll its damage again
    failed_die = row.outcome is not None and not row.outcome.success and row.result != "success"
    if (failed_die or row.result == "failure") and row.actor.player_owned and cost != proposed:
        return call.with_row(command.row, row.noting(moment.entry("offered", cost=cost)))
    return _charge(call, command.row, "ruled", cost, moment)


def _charge(call: Call, index: int, deed: Deed, cost: Cost, moment: Moment) -> Call:
    damage, throw = roll_damage(cost.damage, moment.dice) if cost.damage else (None, None)
    entry = moment.entry(deed, result="success_at_cost", cost=cost, number=damage)
    call = call.with_row(index, call.rows[index].noting(entry, eager=False))
    return call.but(throws=(*call.throws, throw)) if throw else call


def _require_costs(row: Row, book: Rulebook) -> None:
    if not takes_costs(row, book):
        raise Refusal("invalid", f"the rulebook {book.name!r} has no costs on {row.test.kind} tests")


def _require_seen(row: Row, seen: int | None) -> None:
    if seen is not None and seen != len(row.log):
        raise Refusal("moved", "that row has changed since it was drawn; look again")
