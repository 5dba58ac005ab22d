"""What a sheet file says: where one game system keeps its numbers, and which of its buttons to take over."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from .names import Name, fold, unknown
from .rulebook import Rulebook
from .values import Flag, Text, Value

DataPath = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
"""A path into an actor or an item, such as `system.hp.value`."""

Group = Literal["score", "save", "skill"]
"""The lists that a sheet's numbers fall into. A key is known only within its list."""


class Place(Value):
    """One number on the sheet."""

    path: DataPath
    name: Text = ""


class HitPoints(Value):
    path: DataPath
    max: DataPath | None = None


class Training(Value):
    """What gives a save its number where the sheet has none, and the sheet's own bonus to saves."""

    class_: DataPath | None = Field(default=None, validation_alias="class", serialization_alias="class")
    level: DataPath | None = None
    save_bonus: DataPath | None = None


class Party(Value):
    """Who is called when no token is selected: those marked at one of `marks`, or else all that players own."""

    types: tuple[Text, ...] = ()
    marks: tuple[DataPath, ...] = ()


class ItemCard(Value):
    """The attributes with which a chat card names its item. `token` holds `SCENE.TOKEN`."""

    item: Text
    actor: Text
    token: Text | None = None


class Button(Value):
    """Attributes are looked for on the button, and then on the elements around it."""

    selector: Text
    rolls: Group
    key_from: Text
    """The attribute that holds the number's key."""
    on: tuple[Text, ...] = ()
    """The types of actor whose sheets always have it. The GM is told of one that does not."""
    card: ItemCard | None = None
    """For a button on an item's card in chat. It rolls for the selected tokens."""


class Preset(Value):
    """What the mapping window suggests, as patterns in which `*` is any text."""

    attributes: DataPath
    skills: DataPath
    hit_points: DataPath


class Sheet(Value):
    name: str
    title: Text
    systems: tuple[Name, ...] = ()
    """Other ids of the game system, besides the file's own name."""
    zero_is_blank: Flag = False
    hit_points: HitPoints | None = None
    party: Party = Field(default_factory=Party)
    scores: dict[Name, Place] = Field(default_factory=dict)
    saves: dict[Name, Place] = Field(default_factory=dict)
    skills: dict[Name, Place] = Field(default_factory=dict)
    training: Training = Field(default_factory=Training)
    talents: tuple[Text, ...] = ()
    """The types of item that a player may name in a plan."""
    item_traits: DataPath | None = None
    """Where an item lists what a save against it is against. `*` stands for each entry of a list."""
    buttons: tuple[Button, ...] = ()
    preset: Preset | None = None

    @property
    def groups(self) -> dict[Group, dict[str, Place]]:
        return {"score": self.scores, "save": self.saves, "skill": self.skills}

    @property
    def has_numbers(self) -> bool:
        return any(self.groups.values())

    def lacks(self, book: Rulebook) -> list[str]:
        """A sentence for each sheet key that a rulebook names and this sheet does not have."""
        return [
            f"{where}: the sheet of {self.title} has an {unknown(group, key, self.groups[group])}"
            for where, group, key in named_sheet_keys(book)
            if fold(key) not in self.groups[group]
        ]


def named_sheet_keys(book: Rulebook) -> list[tuple[str, Group, str]]:
    """Each `sheet` key that a rulebook spells out, and where. A key without one may be meant to have no number."""
    named: list[tuple[str, Group, str | None]] = [
        (f"abilities[{index}].sheet", "score", ability.sheet) for index, ability in enumerate(book.abilities)
    ]
    if chart := book.saves:
        named += [(f"saves.categories.{key}.sheet", "save", chart.categories[key].sheet) for key in chart.order]
    return [(where, group, key) for where, group, key in named if key]
