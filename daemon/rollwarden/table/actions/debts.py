"""What is said of a cost once it has been taken: that it is kept for later, paid, called in, or spent."""

from ..model.call import Call
from ..model.commands import CallIn, Keep, Pay, Spend
from ..model.facts import MessageFacts
from ..model.log import BY_CALLING_IN, Deed, Entry
from ..model.row import Debt, Row
from ..policy import gates
from ..policy.secrecy import is_told_of_the_message
from ..refusals import Refusal
from ..sheets.context import Context
from .registry import on_row


@on_row(Pay, gates.pay)
def pay(call: Call, row: Row, command: Pay, context: Context) -> Row:
    debts = [debt for debt in row.debts if command.debt in (None, debt.id)]
    if command.debt is not None and not debts:
        raise _gone()
    for debt in (one for one in debts if bool(one.payment) != command.paid):
        row = row.noting(_about(debt, Deed.PAID if command.paid else Deed.UNPAID, context))
    return row


@on_row(CallIn, gates.call_in)
def call_in(call: Call, row: Row, command: CallIn, context: Context) -> Row:
    """Its card follows from this entry."""
    if (debt := next((one for one in row.debts if not one.payment and command.debt in (None, one.id)), None)) is None:
        raise _gone()
    return row.noting(_about(debt, Deed.PAID, context).but(key=BY_CALLING_IN))


@on_row(Keep, gates.pay)
def keep(call: Call, row: Row, command: Keep, context: Context) -> Row:
    if not (ids := [id_ for id_ in map(row.id_of, row.charges) if command.debt in (None, id_)]):
        raise _gone()
    is_a_debt = any(debt.id == ids[-1] for debt in row.debts)
    return row if is_a_debt else row.noting(context.entry(Deed.KEPT, debt=ids[-1]))


@on_row(Spend, gates.spend)
def spend(call: Call, row: Row, command: Spend, context: Context) -> Row:
    if not (ids := [id_ for id_ in map(row.id_of, row.penalties) if command.debt in (None, id_)]):
        raise _gone()
    return row.but(log=(*row.log, *(context.entry(Deed.SPENT, debt=id_) for id_ in ids)))


def after_a_systems_roll(row: Row, id_: int, message: MessageFacts, now: float) -> Row:
    """A penalty that the sheet's effect has put into that roll is spent. Of any other, the roll brings a reminder."""
    charge, order = next(one for one in row.penalties if row.id_of(one) == id_), row.toll_order
    if charge.by_effect and order and order.on_the_sheet.next:
        return row.noting(Entry(at=now, user="", deed=Deed.SPENT, debt=id_))
    return row.but(reminder_on=message.id) if is_told_of_the_message(message) else row


def _about(debt: Debt, deed: Deed, context: Context) -> Entry:
    return context.entry(deed, text=debt.charge.words_owed, number=debt.charge.damage_owed, debt=debt.id)


def _gone() -> Refusal:
    return Refusal("moved", "that debt is no longer on the row")
