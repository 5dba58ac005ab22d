"""After a backup is restored, chat is ahead of the record. What the table has seen then stands."""

from contextlib import suppress

from rollwarden_rules import GivenDice, Modifier, RulesError

from .actions.dice import choose_skill, judged
from .actions.plans import with_modifiers
from .context import Context
from .model.call import Call, Decision
from .model.chat import ChatCard, ChatOutcome, ChatRow, ChatTerms
from .model.log import SUCCESSES, Deed
from .model.row import Row
from .refusals import Refusal

_WITHOUT_RESULT: dict[str, Deed] = {Deed.SKIPPED: Deed.SKIPPED, "void": Deed.VOIDED}


def catch_up(call: Call, chat: ChatCard, context: Context) -> Call:
    results = {row.result for row in chat.rows} - {None}
    # A card shows its damage from the first result on, and its condition from the first failure.
    if results:
        call = call.but(damage=chat.damage, damage_total=chat.damage_total)
    if results.difference(SUCCESSES):
        call = call.but(condition=chat.condition)
    call = call.noting(
        context.entry(Deed.RECOVERED), visibility="public" if chat.visibility == "public" else call.visibility
    )
    for place, seen in enumerate(chat.rows):
        if (index := place if seen.index is None else seen.index) < len(call.rows):
            row = call.rows[index]
            row = _waiting_row(row, seen, context) if seen.state == "waiting" else _row(call, row, seen, context)
            call = call.with_row(index, row)
    if chat.verdict and (call.verdict, call.winners) != (chat.verdict, chat.winners):
        call = call.but(decision=Decision(winners=chat.winners, partial=chat.verdict == "partial"))
    return call


def _waiting_row(row: Row, seen: ChatRow, context: Context) -> Row:
    if row.ruling and not row.outcome and row.kind != "debt":
        row = row.noting(context.entry(Deed.STOOD))
    with suppress(RulesError, Refusal):
        row = _with_terms(row, seen.terms, context) if row.waiting and seen.terms else row
    return row


def _row(call: Call, row: Row, seen: ChatRow, context: Context) -> Row:
    if seen.outcome and row.kind != "debt":
        with suppress(RulesError, Refusal):  # its terms were settled since, so only its result can be kept
            row = _with_die(row, seen, seen.outcome, context)
    if deed := _WITHOUT_RESULT.get(seen.state):
        return row if row.ruling and row.ruling.deed == deed else row.noting(context.entry(deed), roll_requested=False)
    if seen.result is None and row.waiting:
        # A blind result was never in Foundry. It is lost, and must not be rolled again unasked.
        return row.noting(context.entry(Deed.SKIPPED), roll_requested=False)
    due = seen.harm.due if seen.harm else 0
    if seen.result and (seen.result, seen.cost) != (row.result, row.cost):
        row = row.noting(context.entry(Deed.RULED, result=seen.result, text=seen.words), roll_requested=False)
        if seen.cost:
            rolled = max(0, due - call.due(row).damage) if seen.cost.damage else None
            word = row.log[-1].but(cost=seen.cost, number=rolled, settled=not (seen.owed or seen.paid))
            row = row.but(log=(*row.log[:-1], word))
    if call.damage and call.damage.each and (share := call.share(row)) in ("full", "half"):
        row = row.but(damage_total=due * 2 if share == "half" else due)
    if row.debts and not call.secret and bool(row.owed) != seen.owed:
        row = row.noting(context.entry(Deed.UNPAID if seen.owed else Deed.PAID))
    if seen.question and not row.question:
        row = row.noting(context.entry(Deed.OFFERED if seen.question.offer else Deed.ASKED, cost=seen.question.cost))
    return row


def _with_die(row: Row, seen: ChatRow, outcome: ChatOutcome, context: Context) -> Row:
    ours = row.outcome
    if (
        ours
        and ours.die == outcome.die
        and outcome.target in (None, ours.target)
        and outcome.degree in (None, ours.degree)
    ):
        return row
    if seen.label != row.label and row.skills_instead:
        row = choose_skill(row, seen.label)
    test = row.test.but(advantage=seen.advantage, **({"aid": ()} if row.test.aid else {}))
    row = _with_terms(row.with_test(test, helpers=(), proposals=(), ask_traits=False), outcome, context)
    return judged(row, GivenDice(outcome.faces or [outcome.die]), context.entry(Deed.ROLLED), context)


def _with_terms(row: Row, seen: ChatTerms, context: Context) -> Row:
    """Whatever was given since the backup comes back as one bonus, so that the target is as chat has it."""
    terms = row.test.terms(context.book)
    certain = sum(aid.bonus for aid in terms.aid if aid.score is None)
    if seen.target is not None:
        bonus = (seen.target - terms.target(certain)) * (-1 if terms.rules.passes == ">=" else 1)
    else:
        bonus = 0 if seen.modifiers is None else sum(one.bonus for one in seen.modifiers) - terms.bonus()
    return with_modifiers(row, Modifier(label="From chat", bonus=bonus)) if bonus else row
