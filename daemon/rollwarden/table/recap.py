"""The evening in brief. It is made from table views alone, so it holds only what the whole table may know."""

from collections.abc import Iterable

from rollwarden_rules import Cost, Kind
from rollwarden_rules.values import Value

from .call import Result
from .views.shapes import View

EVENING_GAP = 6 * 60 * 60
"""An evening is a run of calls with no longer pause than this, so it may go past midnight."""


class RecapLine(Value):
    at: float
    name: str
    kind: Kind
    title: str
    die: int | None
    result: Result
    won: bool
    cost: Cost | None
    owed: bool
    tick: bool


def recap_lines(table_views: Iterable[View]) -> list[RecapLine]:
    return [
        RecapLine(
            at=view["opened"],
            name=row["actor"].name,
            kind=row["kind"],
            title=row["title"],
            die=row["outcome"]["die"] if row["outcome"] else None,
            result=row["result"],
            won=row["index"] in view.get("winners", ()),
            cost=row.get("cost"),
            owed=row.get("owed", False),
            tick=row.get("tick", False),
        )
        for view in table_views
        if view["visibility"] == "public"
        for row in view["rows"]
        if row["result"]
    ]
