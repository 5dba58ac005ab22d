"""The mapping window's side of things. A mapping is a sheet that a GM has made by pointing at an actor's numbers."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Annotated, Literal

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from rollwarden_rules.names import LONGEST_NAME, fold
from rollwarden_rules.sheet import HitPoints, ItemSkills, Place, Preset, Sheet
from rollwarden_rules.values import Flag, Value

from ..model.facts import Label
from ..model.row import Key
from ..refusals import Refusal
from ..words import phrase

MOST_NUMBERS = 1500
ITEMS = "items:"
"""A line for all the items of one type has the path `items:TYPE:PATH`."""

Use = Literal["unused", "attribute", "skill", "hit_points", "most_hit_points", "temp_hit_points"]
_POINTS: tuple[Use, ...] = ("hit_points", "most_hit_points", "temp_hit_points")


class MappedNumber(Value):
    key: Label
    name: Label
    path: Key
    skill: Flag


class Mapping(Value):
    """A mapping is kept in a world setting, so its keys stay as they are."""

    model_config = ConfigDict(alias_generator=to_camel)

    paths: Annotated[tuple[MappedNumber, ...], Field(max_length=MOST_NUMBERS, fail_fast=True)] = ()
    hit_points: Label = ""
    most_hit_points: Label = ""
    """By default it is `max`, beside the hit points."""
    temp_hit_points: Label = ""

    def laid_over(self, sheet: Sheet) -> Sheet:
        def places(*, skill: bool) -> dict[str, Place]:
            return {_key(one.key): Place(path=one.path, name=one.name) for one in own if one.skill == skill}

        own = [one for one in self.paths if not one.path.startswith(ITEMS)]
        kept = [one.path.removeprefix(ITEMS).partition(":") for one in self.paths if one.path.startswith(ITEMS)]
        items = tuple(ItemSkills(type=type_, path=path) for type_, _, path in kept if path)
        # It has no name, as no file holds it.
        return sheet.but(
            name="", scores=places(skill=False), skills=places(skill=True), items=items, hit_points=self._points(sheet)
        )

    def _points(self, sheet: Sheet) -> HitPoints | None:
        """The sheet file's, as far as the GM has not said otherwise."""
        own = sheet.hit_points
        if self.hit_points and not (own and own.path == self.hit_points):
            own = HitPoints(path=self.hit_points, max=f"{self.hit_points.rpartition('.')[0]}.max")
        return own and own.but(max=self.most_hit_points or own.max, temp=self.temp_hit_points or own.temp)


class FoundNumber(Value):
    """A number that some actor has."""

    path: Key
    value: Label = ""
    label: Label = ""
    """The text that stands beside it, if any."""


class MappingLine(Value):
    path: Key
    value: Label = ""
    name: Label
    use: Use
    preset: Use = "unused"
    sought: str = ""
    """What the window's search looks through. It stays the same while the line is renamed."""


def mapping_lines(found: Sequence[FoundNumber], mapping: Mapping, preset: Preset | None) -> list[MappingLine]:
    """A line for each number, and for each mapped one that no actor has now."""
    mapped = {one.path: one for one in mapping.paths}
    points: dict[str, Use] = {getattr(mapping, use): use for use in _POINTS}
    elsewhere = [path for path in (*mapped, *points) if path and all(one.path != path for one in found)]
    lines = []
    for number in (*found, *(FoundNumber(path=path) for path in elsewhere)):
        use = points.get(number.path, "unused")
        word = _last_word(number.path)
        name = number.label.strip() or word[:1].upper() + word[1:]
        if known := mapped.get(number.path):
            use, name = "skill" if known.skill else "attribute", known.name
        line = MappingLine(path=number.path, value=number.value, name=name, use=use, preset=_use(number, preset))
        lines.append(line.but(sought=f"{number.path} {name}".lower()))
    return lines


def mapping_from(lines: Sequence[MappingLine], before: Mapping) -> Mapping:
    """Links name a number by its key, so a number keeps the one that it has."""
    rolled = [line for line in lines if line.use in ("attribute", "skill")]
    points, most, temp = ([line.path for line in lines if line.use == use] for use in _POINTS)
    if max(len(points), len(most), len(temp)) > 1:
        raise Refusal(
            "invalid",
            "only one number can be the hit points, their maximum, or the temporary ones",
            phrase("Mapping.TwoHitPoints"),
        )
    if any(line.path.startswith(ITEMS) and line.use not in ("unused", "skill") for line in lines):
        raise Refusal("invalid", "a number on items can only be a skill", phrase("Mapping.ItemsAreSkills"))
    keys = {one.path: one.key for one in before.paths if any(line.path == one.path for line in rolled)}
    names: set[str] = set()
    for line in rolled:
        if not fold(line.name):
            raise Refusal("invalid", f"{line.path} needs a name", phrase("Mapping.NoName", path=line.path))
        if fold(line.name) in names:
            raise Refusal("invalid", f"two numbers are named {line.name!r}", phrase("Mapping.SameName", name=line.name))
        names.add(fold(line.name))
        key = _key(_last_word(line.path))
        keys.setdefault(line.path, _key(line.path) if key in map(_key, keys.values()) else key)
    paths = [
        MappedNumber(key=keys[line.path], name=line.name.strip(), path=line.path, skill=line.use == "skill")
        for line in rolled
    ]
    return Mapping(
        paths=tuple(paths), hit_points="".join(points), most_hit_points="".join(most), temp_hit_points="".join(temp)
    )


def _key(text: str) -> str:
    return fold(text)[:LONGEST_NAME]


def _last_word(path: str) -> str:
    return path.removesuffix(".value").rpartition(".")[2]


def _use(number: FoundNumber, preset: Preset | None) -> Use:
    patterns: dict[Use, str] = (
        {"hit_points": preset.hit_points, "skill": preset.skills, "attribute": preset.attributes} if preset else {}
    )
    return next((use for use, pattern in patterns.items() if fnmatchcase(fold(number.path), fold(pattern))), "unused")
