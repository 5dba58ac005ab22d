"""Which function carries out each command. An action enters itself here, with one of the two decorators."""

from collections.abc import Callable
from typing import Any, TypeVar

from ..model.call import Call
from ..model.commands import OnCall, OnRow
from ..model.row import Row
from ..sheets.context import Context

ToCall = TypeVar("ToCall", bound=OnCall)
ToRow = TypeVar("ToRow", bound=OnRow)
CallAction = Callable[[Call, ToCall, Context], Call]
RowAction = Callable[[Call, Row, ToRow, Context], Row]

ACTIONS: dict[type[OnCall], CallAction[Any]] = {}


def on_call(kind: type[ToCall]) -> Callable[[CallAction[ToCall]], CallAction[ToCall]]:
    return lambda action: ACTIONS.setdefault(kind, action)


def on_row(kind: type[ToRow]) -> Callable[[RowAction[ToRow]], RowAction[ToRow]]:
    """For an action that changes only the row that its command names."""

    def enter(action: RowAction[ToRow]) -> RowAction[ToRow]:
        ACTIONS[kind] = lambda call, command, context: call.with_row(
            command.row, action(call, call.rows[command.row], command, context)
        )
        return action

    return enter
