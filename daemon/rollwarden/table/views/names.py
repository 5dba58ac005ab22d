"""Telling apart the rows of one call, where Foundry has given several tokens one name."""

from collections.abc import Sequence

from ..model.facts import ActorFacts
from ..model.row import Row


def names(rows: Sequence[Row | ActorFacts]) -> tuple[list[str], list[str]]:
    """Each row's name as players know it, and as the GM does."""
    known_as = [row.actor.name for row in rows]
    really = [row.look.real_name or row.actor.name for row in rows]
    if len(rows) == 1:
        return known_as, really
    numbers = _numbers(rows, known_as)
    gm_numbers = [number or own for number, own in zip(numbers, _numbers(rows, really), strict=True)]
    return _numbered(known_as, numbers), _numbered(really, gm_numbers)


def _numbers(rows: Sequence[Row | ActorFacts], plain: list[str]) -> list[int]:
    """A row is numbered only against those that are at least as well known, so a number betrays no unseen twin."""
    twins: dict[str, list[tuple[int, int]]] = {}
    for index, (row, name) in enumerate(zip(rows, plain, strict=True)):
        twins.setdefault(name, []).append((0 if row.actor.player_owned else 1 + row.look.hidden, index))
    numbers = [0] * len(rows)
    for group in map(sorted, twins.values()):
        for place, (obscurity, index) in enumerate(group, start=1):
            if len(group) > 1 and group[1][0] <= obscurity:
                numbers[index] = place
    return numbers


def _numbered(plain: list[str], numbers: list[int]) -> list[str]:
    return [f"{name} {number}" if number else name for name, number in zip(plain, numbers, strict=True)]
