"""A view, less whatever is not addressed to one user. Foundry is sent it whole, and a seat only this much."""

from collections.abc import Container, Mapping

from ..model.commands import By
from ..policy.gates import speaks_for
from ..policy.secrecy import is_addressed
from ..words import Words, phrase
from .drawing import ALWAYS, FOLDED, Action, Debt
from .shapes import RowView, View
from .wording import harm_state


class ListedDebt(Debt):
    call: str
    row: int
    name: Words
    actions: list[Action]


def listed_debt(call: str, view: View, index: int, id_: int) -> list[ListedDebt]:
    """None, if this view lacks it."""
    return [
        {
            "call": call,
            "row": index,
            "name": row["line"]["name"],
            **debt,
            "actions": [_beside_its_debt(one) for one in row["actions"] if one.get("debt") == id_],
        }
        for row in view["rows"]
        for debt in row["line"].get("debts", ())
        if (row["index"], debt["id"]) == (index, id_)
    ]


def _beside_its_debt(control: Action) -> Action:
    listed: Action = {**control, "label": control.get("brief", control["label"])}
    listed.pop("within", None)
    return listed


def controls_at(view: View, index: int | None, user: By) -> list[Action]:
    """All that a user may press on one row, or with no index, on the card as a whole."""
    holders: list[View | RowView] = [view] if index is None else [one for one in view["rows"] if one["index"] == index]
    return [control for holder in holders for control in holder["actions"] if is_addressed(control.get("to", ()), user)]


def on_a_seat(
    view: View,
    user: By,
    awaiting_sheet_update: Container[int],
    points: Mapping[int, Words],
    *,
    opened: bool = False,
    row: int | None = None,
) -> View:
    """What is folded away comes once the card is `opened`: the call's own, and that of one `row` or its only one.

    The user's own rows come first. `points` says what each row's damage does to its hit points.
    """
    lone, own_first = (
        len(view["rows"]) == 1,
        sorted(view["rows"], key=lambda one: not speaks_for(user, one["actor"].uuid)),
    )
    rows = [
        _row(one, user, awaiting_sheet_update, opened=opened and (lone or one["index"] == row)) for one in own_first
    ]
    for line, words in ((one["line"], points[one["index"]]) for one in rows if one["index"] in points):
        line["notes"] = [*line["notes"], {"words": words, "rank": ALWAYS}]
    waiting = [one for one in view["waiting"] if is_addressed(one["to"], user)]
    shown: View = {**view, "rows": rows, "actions": _in_view(view["actions"], user, opened=opened), "waiting": waiting}
    shown.pop("log", None)
    return shown


def _row(row: RowView, user: By, awaiting_sheet_update: Container[int], *, opened: bool) -> RowView:
    line = row["line"].copy()
    if not opened:
        line["sum"], line["story"] = [], []
    if row["index"] in awaiting_sheet_update:
        if "harm" in row and row["harm"]["sequence"]:
            line["harm_state"] = harm_state(row["harm"], awaiting_sheet_update=True)
        line["notes"] = [*line["notes"], {"words": phrase("Seat.Landing"), "rank": ALWAYS}]
    shown: RowView = {**row, "line": line, "actions": _in_view(row["actions"], user, opened=opened)}
    shown.pop("log", None)
    return shown


def _in_view(controls: list[Action], user: By, *, opened: bool) -> list[Action]:
    """A phone has no tokens to select."""
    pressable = [one for one in controls if "selects" not in one and is_addressed(one.get("to", ()), user)]
    return [one for one in pressable if opened or one["rank"] < FOLDED]
