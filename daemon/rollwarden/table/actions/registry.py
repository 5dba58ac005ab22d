"""Each command on a call, with its gate and its effect. An action enters itself with one of the two decorators."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from ..model.call import Call
from ..model.commands import OnCall, OnRow
from ..model.row import Row
from ..policy.gates import Gate
from ..sheets.context import Context

ToCall = TypeVar("ToCall", bound=OnCall)
ToRow = TypeVar("ToRow", bound=OnRow)
CallEffect = Callable[[Call, ToCall, Context], Call]
RowEffect = Callable[[Call, Row, ToRow, Context], Row]


class Passage(NamedTuple):
    """A gate that a command must pass, with the row and the actor that it is passed for."""

    gate: Gate
    row: int | None
    actor: str | None = None


Passages = Callable[[Call, ToCall], Sequence[Passage]]
"""For a command that does one of several things, by what it holds."""


class Action(NamedTuple):
    passages: Passages[Any]
    effect: CallEffect[Any]


ACTIONS: dict[type[OnCall], Action] = {}


def on_call(kind: type[ToCall], gate: Gate | Passages[ToCall]) -> Callable[[CallEffect[ToCall]], CallEffect[ToCall]]:
    def passages(call: Call, command: ToCall) -> Sequence[Passage]:
        return [Passage(gate, getattr(command, "row", None))] if isinstance(gate, Gate) else gate(call, command)

    def enter(effect: CallEffect[ToCall]) -> CallEffect[ToCall]:
        ACTIONS[kind] = Action(passages, effect)
        return effect

    return enter


def on_row(kind: type[ToRow], gate: Gate | Passages[ToRow]) -> Callable[[RowEffect[ToRow]], RowEffect[ToRow]]:
    """For an action that changes only the row that its command names."""

    def enter(effect: RowEffect[ToRow]) -> RowEffect[ToRow]:
        on_call(kind, gate)(
            lambda call, command, context: call.with_row(
                command.row, effect(call, call.rows[command.row], command, context)
            )
        )
        return effect

    return enter


def row_named(call: Call, command: OnRow) -> Row:
    """For choosing a gate. If there is no such row any will do, since every gate refuses that."""
    return call.rows[min(command.row, len(call.rows) - 1)]
