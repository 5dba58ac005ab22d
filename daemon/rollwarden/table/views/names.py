"""Telling apart rows of one name."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model.facts import ActorFacts
from ..model.row import Row
from ..policy.audiences import obscurity


class Name(NamedTuple):
    stem: str
    number: int

    def __str__(self) -> str:
        return f"{self.stem} {self.number}" if self.number else self.stem


def names(rows: Sequence[Row | ActorFacts], *, for_gm: bool) -> list[Name]:
    """Each row's name as players know it, or as the GM does."""
    known_as = [Name(row.actor.name, row.look.number * row.look.number_is_known) for row in rows]
    really = [Name(row.look.real_name or row.actor.name, row.look.number) for row in rows] if for_gm else known_as
    if len(rows) < 2:
        return really
    numbers = zip(_within_the_call(rows, known_as), _within_the_call(rows, really), strict=True)
    return [Name(name.stem, name.number or known or own) for name, (known, own) in zip(really, numbers, strict=True)]


def _within_the_call(rows: Sequence[Row | ActorFacts], plain: list[Name]) -> list[int]:
    """For namesakes that have no token on a scene to keep a number.

    A row is numbered only against those that are at least as well known, so a number betrays no unseen twin.
    """
    twins: dict[Name, list[tuple[int, int]]] = {}
    for index, (row, name) in enumerate(zip(rows, plain, strict=True)):
        twins.setdefault(name, []).append((obscurity(row), index))
    numbers = [0] * len(rows)
    for group in map(sorted, twins.values()):
        for place, (how_obscure, index) in enumerate(group, start=1):
            if len(group) > 1 and group[1][0] <= how_obscure:
                numbers[index] = place
    return numbers
