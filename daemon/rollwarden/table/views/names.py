"""Telling apart rows of one name."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model.facts import ActorFacts
from ..model.row import Row


class Name(NamedTuple):
    stem: str
    number: int

    def __str__(self) -> str:
        return f"{self.stem} {self.number}" if self.number else self.stem


def names(rows: Sequence[Row | ActorFacts]) -> tuple[list[Name], list[Name]]:
    """Each row's name as players know it, and as the GM does."""
    known_as = [Name(row.actor.name, row.look.number * row.look.number_is_known) for row in rows]
    really = [Name(row.look.real_name or row.actor.name, row.look.number) for row in rows]
    if len(rows) == 1:
        return known_as, really
    numbers = _within_the_call(rows, known_as)
    gm_numbers = [number or own for number, own in zip(numbers, _within_the_call(rows, really), strict=True)]
    return _numbered(known_as, numbers), _numbered(really, gm_numbers)


def _within_the_call(rows: Sequence[Row | ActorFacts], plain: list[Name]) -> list[int]:
    """For namesakes that have no token on a scene to keep a number.

    A row is numbered only against those that are at least as well known, so a number betrays no unseen twin.
    """
    twins: dict[Name, list[tuple[int, int]]] = {}
    for index, (row, name) in enumerate(zip(rows, plain, strict=True)):
        twins.setdefault(name, []).append((0 if row.actor.player_owned else 1 + row.look.hidden, index))
    numbers = [0] * len(rows)
    for group in map(sorted, twins.values()):
        for place, (obscurity, index) in enumerate(group, start=1):
            if len(group) > 1 and group[1][0] <= obscurity:
                numbers[index] = place
    return numbers


def _numbered(plain: list[Name], numbers: list[int]) -> list[Name]:
    return [Name(name.stem, name.number or number) for name, number in zip(plain, numbers, strict=True)]
