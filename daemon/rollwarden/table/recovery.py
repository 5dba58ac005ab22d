"""After a backup is restored, chat is ahead of the record. What the table has seen then stands."""

from contextlib import suppress

from rollwarden_rules import GivenDice, Modifier, RulesError

from .call import Call
from .context import Context
from .facts import ChatCard, ChatRow
from .log import Deed
from .preparing import with_modifiers
from .refusals import Refusal
from .rolling import choose_skill, judged
from .row import Row

_WITHOUT_RESULT: dict[str, Deed] = {"skipped": "skipped", "void": "voided"}


def catch_up(call: Call, chat: ChatCard, context: Context) -> Call:
    if chat.damage:
        call = call.but(damage=chat.damage, damage_total=chat.damage_total)
    if chat.visibility == "public":
        call = call.but(visibility="public")
    call = call.noting(context.entry("recovered"), condition=chat.condition or call.condition)
    for place, seen in enumerate(chat.rows):
        index = place if seen.index is None else seen.index
        if index < len(call.rows) and seen.state != "waiting":
            call = call.with_row(index, _row(call, call.rows[index], seen, context))
    return call


def _row(call: Call, row: Row, seen: ChatRow, context: Context) -> Row:
    if seen.outcome and row.kind != "debt":
        with suppress(RulesError, Refusal):  # its terms were settled since, so only its result can be kept
            row = _with_die(row, seen, context)
    if deed := _WITHOUT_RESULT.get(seen.state):
        return row if row.ruling and row.ruling.deed == deed else row.noting(context.entry(deed), roll_requested=False)
    if seen.result is None and row.waiting:
        # A blind result was never in Foundry. It is lost, and must not be rolled again unasked.
        return row.noting(context.entry("skipped"), roll_requested=False)
    due = seen.harm.due if seen.harm else 0
    if seen.result and (seen.result, seen.cost) != (row.result, row.cost):
        row = row.noting(context.entry("ruled", result=seen.result, text=seen.words), roll_requested=False)
        if seen.cost:
            rolled = max(0, due - call.due(row).damage) if seen.cost.damage else None
            word = row.log[-1].but(cost=seen.cost, number=rolled, settled=not (seen.owed or seen.paid))
            row = row.but(log=(*row.log[:-1], word))
    if call.damage and call.damage.each and (share := call.share(row)) in ("full", "half"):
        row = row.but(damage_total=due * 2 if share == "half" else due)
    if row.debts and not call.secret and bool(row.owed) != seen.owed:
        row = row.noting(context.entry("unpaid" if seen.owed else "paid"))
    if seen.question and not row.question:
        row = row.noting(context.entry("offered" if seen.question.offer else "asked", cost=seen.question.cost))
    return row


def _with_die(row: Row, seen: ChatRow, context: Context) -> Row:
    """Whatever was given since the backup comes back as one bonus, so that the target is as chat has it."""
    assert seen.outcome
    die, target = seen.outcome.die, seen.outcome.target
    if row.outcome and row.outcome.die == die and target in (None, row.outcome.target):
        return row
    if seen.label != row.label and row.skills_instead:
        row = choose_skill(row, seen.label)
    test = row.test.but(advantage=seen.advantage, **({"aid": ()} if row.test.aid else {}))
    row = row.with_test(test, helpers=(), proposals=(), ask_traits=False)
    terms = test.terms(context.book)
    if target is not None and (gap := target - terms.target()):
        row = with_modifiers(row, Modifier(label="From chat", bonus=-gap if terms.rules.passes == ">=" else gap))
    return judged(row, GivenDice(seen.outcome.faces or [die]), context.entry("rolled"), context)
