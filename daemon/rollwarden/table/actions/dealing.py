"""Dealing costs to a row, and picking two of them. No player learns of any of it."""

from ..model.call import Call
from ..model.commands import DealCosts, PickTwo
from ..model.deals import FirstOfTwo
from ..model.row import Row
from ..policy import gates
from ..policy.waiting import may_want_a_cost, weight_of_a_cost
from ..sheets.context import Context
from ..sheets.deck import deal
from .charging import in_full
from .registry import on_row


def with_deals(call: Call, context: Context) -> Call:
    """A hand stays until its row's die misses by another measure."""
    for index, row in enumerate(call.rows):
        if may_want_a_cost(call, row, context.book):
            weight = weight_of_a_cost(row, context.book)
            if row.deal is None or row.deal.weight != weight:
                call = call.with_row(index, row.but(deal=deal(call, index, weight, context)))
    return call


@on_row(DealCosts, gates.name_a_cost)
def deal_more(call: Call, row: Row, command: DealCosts, context: Context) -> Row:
    weight, shown = weight_of_a_cost(row, context.book), row.deal.shown if row.deal else ()
    return row.but(deal=deal(call, command.row, weight, context, shown))


@on_row(PickTwo, gates.offer_two)
def pick_two(call: Call, row: Row, command: PickTwo, context: Context) -> Row:
    first = in_full(command.cost, row, context) if command.cost else None
    return row.but(first_of_two=FirstOfTwo(seen=len(row.log), cost=first) if command.on else None)
