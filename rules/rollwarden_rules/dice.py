"""Where faces come from, and damage written as dice."""

import re
import secrets
from collections.abc import Callable, Iterable
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, StringConstraints

from .errors import RulesError
from .values import Value

Dice = Callable[[int], int]
"""Takes a number of sides and returns one face. The rules never roll any other way."""

MOST_DICE = 100
MOST_SIDES = 1000


def fair_dice(sides: int) -> int:
    """One face from the operating system's random source. `randbelow` redraws, so there is no modulo bias."""
    return secrets.randbelow(sides) + 1


class GivenDice:
    """Faces that were rolled elsewhere, used in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = list(faces)
        self._used = 0

    def __call__(self, sides: int) -> int:
        if self._used == len(self._faces):
            raise RulesError(f"too few dice: the test needs more than the {self._used} given")
        face = self._faces[self._used]
        if not 1 <= face <= sides:
            raise RulesError(f"a d{sides} has no face {face}; use 1 to {sides}")
        self._used += 1
        return face

    def finish(self) -> None:
        """Refuse dice that are left over: they mean that the test was not the one intended."""
        if self._used < len(self._faces):
            raise RulesError(f"too many dice: the test needs {self._used}, and {len(self._faces)} were given")


class Throw(Value):
    """Dice of one size that fell together."""

    sides: int
    faces: tuple[int, ...]


_FORMULA = re.compile(r"(?:(\d{0,6})d(\d{1,6})(?:\s*([+-])\s*(\d{1,4}))?|(\d{1,4}))", re.ASCII | re.IGNORECASE)


def _parse(formula: str) -> tuple[int, int, int]:
    """The count of dice, their sides and the number added."""
    parts = _FORMULA.fullmatch(formula)
    if not parts:
        raise RulesError(f"{formula!r} is not damage; write a number up to 9999, or dice such as 2d6+1")
    count, sides, sign, added, plain = parts.groups()
    if plain:
        return 0, 0, int(plain)
    if not (1 <= int(count or 1) <= MOST_DICE and 2 <= int(sides) <= MOST_SIDES):
        raise RulesError(f"{formula!r} is out of range; use 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides")
    return int(count or 1), int(sides), int(sign + added) if added else 0


def _checked(formula: str) -> str:
    _parse(formula)
    return "".join(formula.lower().split())


Formula = Annotated[
    str,
    StringConstraints(strip_whitespace=True, max_length=40),
    AfterValidator(_checked),
    BeforeValidator(lambda value: str(value) if type(value) is int else value, json_schema_input_type=str | int),
]
"""Damage: a number, or dice such as `2d6+1`."""


def roll_damage(formula: str, dice: Dice) -> tuple[int, Throw | None]:
    """The total, never below 0, and the dice that it took."""
    count, sides, added = _parse(formula)
    faces = tuple(dice(sides) for _ in range(count))
    return max(0, sum(faces) + added), Throw(sides=sides, faces=faces) if faces else None
