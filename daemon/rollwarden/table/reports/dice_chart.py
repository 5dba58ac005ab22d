"""One report of the dice statistics, ready to draw."""

from typing_extensions import TypedDict

from ..model.row import NOBODY
from ..words import Words, all_of, phrase, term
from .dice_statistics import Luck

TALLEST = 48
MOST_FEET = 12


class Column(TypedDict):
    faces: str
    count: int
    label: Words
    height: int
    foot: str


class Chart(TypedDict):
    key: str
    whose: Words
    columns: list[Column]
    description: Words
    counts: Words
    verdict: Words


def chart(luck: Luck) -> Chart:
    columns: list[Column] = [
        {
            "faces": faces,
            "count": count,
            "label": phrase("Luck.Bar", faces=faces, count=count),
            "height": round(TALLEST * count / max(1, *luck.bars)),
            # Twenty numbers would not fit in a chat card at a size that can be read.
            "foot": faces.rpartition("-")[2] if place % 2 or len(luck.bars) <= MOST_FEET else "",
        }
        for place, (faces, count) in enumerate(zip(luck.labels, luck.bars, strict=True))
    ]
    name: Words = {"actor": luck.actor, "was": luck.name} if luck.actor else phrase("Luck.Table")
    name = term(luck.name) if luck.actor == NOBODY else name
    whole, tenths = f"{luck.expected:.1f}".split(".")
    expected = phrase("Luck.Decimal", whole=whole, tenths=tenths)
    return {
        "key": f"{luck.actor} {luck.sides}",
        "whose": phrase("Luck.Whose", name=name, sides=luck.sides),
        "columns": columns,
        "description": all_of(column["label"] for column in columns),
        "counts": phrase("Luck.Counts", rolls=luck.rolls, successes=luck.successes, expected=expected),
        "verdict": phrase(f"Luck.{luck.verdict}"),
    }
