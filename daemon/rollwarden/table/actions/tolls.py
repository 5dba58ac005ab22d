"""Carrying out costs. Whenever a row's toll has changed, for whatever reason, its sheet is ordered to follow."""

from ..model.call import Call
from ..model.log import Deed, Entry
from ..model.row import Row
from ..model.tolls import NO_TOLL, Toll, TollMark, TollOrder
from ..policy.secrecy import costs_are_carried_out


def with_tolls_ordered(call: Call) -> Call:
    for index, row in enumerate(call.rows):
        order, toll = row.toll_order, row.toll
        if toll != (order.toll if order else NO_TOLL) and costs_are_carried_out(call, row):
            call = call.with_row(index, _ordering(row, toll))
    return call


def ordered_again(row: Row) -> Row:
    return _ordering(row, row.toll) if row.toll_order and row.toll_order.found else row


def toll_waived(row: Row) -> Row:
    order = row.toll_order
    return row.but(toll_order=order.but(waived=True)) if order and order.found else row


def with_its_toll_mark(row: Row, mark: TollMark | None, now: float) -> Row:
    """The sheet has the last word on what it has paid. Gear that it had run out of is owed instead."""
    if (order := row.toll_order) is None:
        return row
    ran_out = list(mark.ran_out if mark and mark.sequence == order.sequence else ())
    for charge in reversed(row.charges):
        uuid = charge.cost.gear if charge.cost else None
        if mark and uuid in ran_out and row.toll.gear.count(uuid) > mark.gear.count(uuid):
            row = row.noting(Entry(at=now, user="", deed=Deed.RAN_OUT, debt=row.id_of(charge)))
    found = Toll(**mark.model_dump(include={*Toll.model_fields})) if mark else NO_TOLL
    return row.but(toll_order=order.but(toll=row.toll, found=None if found == row.toll else found))


def _ordering(row: Row, toll: Toll) -> Row:
    return row.but(toll_order=TollOrder(sequence=row.toll_sequence + 1, toll=toll))
