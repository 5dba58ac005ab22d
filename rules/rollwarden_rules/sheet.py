"""What a sheet file says: where a game system keeps its numbers, and which of its rolls to take over."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, StringConstraints, model_validator

from .errors import RulesError
from .names import Name, fold, unknown
from .rulebook import Rulebook
from .section import Passes
from .values import Bonus, Flag, Text, Value

DataPath = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200)]
"""A path into an actor or an item, such as `system.hp.value`."""

Group = Literal["score", "save", "skill", "roll", "item"]
"""The lists that a sheet's numbers fall into. A key is known only within its list. An item's key is its id."""


class Place(Value):
    """One number on the sheet."""

    path: DataPath
    name: Text = ""
    items: tuple[Name, ...] = ()
    """The names of skills that hold the same number. The best that an actor has counts."""
    blank_with: Name | None = None
    """The score that the system works it out from."""


class ItemSkills(Value):
    """Skills that are kept as items. Each goes by its item's name."""

    type: Text
    path: DataPath
    roll: Name | None = None
    """The rulebook's roll that they make. By default they are percentile skills."""
    dice: DataPath | None = None
    passes: DataPath | None = None
    directions: dict[Name, Passes] = Field(default_factory=dict)
    """What each value at `passes` means. An item with any other is left to the system."""
    blind: DataPath | None = None
    save: DataPath | None = None
    """Where it keeps the key of a save against it, which its card then has a button for."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.dice or self.passes) and not self.roll:
            raise RulesError('an item with its own dice or direction makes a roll; add roll = "other"')
        if bool(self.passes) != bool(self.directions):
            raise RulesError("`passes` and `directions` go together; give both")
        return self


class HitPoints(Value):
    path: DataPath
    max: DataPath | None = None
    temp: DataPath | None = None
    """Temporary hit points, which damage takes first."""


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
    key: Text | None = None
    key_from: Text | None = None
    """The attribute that holds the number's key, where that is not fixed."""
    on: tuple[Text, ...] = ()
    """The types of actor whose sheets always have it. The GM is told of one that does not."""
    card: ItemCard | None = None
    """For a button on an item's card in chat. It rolls for the selected tokens, or an item for its owner."""

    @model_validator(mode="after")
    def _has_one_key(self) -> Self:
        if bool(self.key) == bool(self.key_from):
            raise RulesError("a button needs `key` or `key_from`, and not both")
        return self


class Method(Value):
    """One of the system's, by which its sheets, the hotbar and macros all roll."""

    name: Annotated[str, StringConstraints(max_length=100, pattern="^[A-Za-z0-9_$]+$")]
    rolls: Group
    """`item` is a method of items, and any other one of actors."""
    key: Text | None = None
    """By default, the first argument is the key."""
    on: tuple[Text, ...] = ()
    """The types of actor or item that it is taken over for. By default, all."""
    chat_option: Text | None = None
    """The option that a caller sets to false for no chat message, which leaves the roll to the system."""


class Condition(Value):
    """A condition holds if the value at `path`, or one in the list there, is among `any_of`."""

    path: DataPath | Annotated[tuple[DataPath, ...], Field(min_length=1)]
    """With several, as where a system has moved a value between its versions, any one will do."""
    any_of: tuple[str | int | bool, ...] | None = None
    """By default, anything but false, 0 or nothing."""
    none_of: tuple[str | int | bool, ...] | None = None
    """With this in its place, it holds unless a value is among these."""

    @property
    def paths(self) -> tuple[str, ...]:
        return (self.path,) if isinstance(self.path, str) else self.path

    def holds(self, values: Mapping[str, object]) -> bool:
        found = [one for path in self.paths for one in _listed(values.get(path))]
        if self.none_of is not None:
            return not any(one in self.none_of for one in found)
        return any(found) if self.any_of is None else any(one in self.any_of for one in found)


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def paths_of(conditions: Iterable[Condition]) -> list[str]:
    return [path for one in conditions for path in one.paths]


class Gear(Value):
    """What a character carries. Each list of conditions is met by an item for which any one holds."""

    types: Annotated[tuple[Text, ...], Field(min_length=1)]
    quantity: DataPath
    uncounted: tuple[Condition, ...] = ()
    """Its quantity means nothing, so that 0 is not "none left"."""
    not_carried: tuple[Condition, ...] = ()
    spared: tuple[Condition, ...] = ()
    """Items that are never suggested, though the GM may pick them."""
    kinds: dict[Name, tuple[Condition, ...]] = Field(default_factory=dict)

    @property
    def paths(self) -> list[str]:
        lists = (self.uncounted, self.not_carried, self.spared, *self.kinds.values())
        return list(dict.fromkeys([self.quantity, *(path for one in lists for path in paths_of(one))]))


class NextRoll(Value):
    """How a penalty gets into the system's own roll."""

    keys: Annotated[tuple[DataPath, ...], Field(min_length=1)]
    """Those to which an effect adds it."""
    also_spent_by: tuple[Condition, ...] = ()
    """Messages that are no test, though the effect counts in their rolls."""


class Decider(Value):
    """Whatever the total, a message for which all of `when` holds has passed, or failed."""

    when: Annotated[tuple[Condition, ...], Field(min_length=1)]
    success: Flag


class KindOfRoll(Value):
    """A message for which all of `when` holds is a test of this kind."""

    tags: Annotated[tuple[Name, ...], Field(min_length=1)]
    when: Annotated[tuple[Condition, ...], Field(min_length=1)]
    note: Text = ""
    """What the GM must know, where the system acts on such a failure by itself."""


class Messages(Value):
    """Where the system's own chat messages keep a roll."""

    total: DataPath = "rolls.0.total"
    target: DataPath | None = None
    passes: Passes = ">="
    marginal: tuple[Bonus, Bonus] = (-2, 0)
    titles: tuple[DataPath, ...] = ()
    """Where a message with no flavor says what was rolled."""
    title_class: Text = ""
    """That of an element which holds the title, and is no heading."""
    icon_classes: tuple[Text, ...] = ()
    """Those of elements whose letters are drawn as icons, and are no part of a title."""
    about: tuple[DataPath, ...] = ()
    """Where a message has the key of its skill or ability. The first that it has gives its theme."""
    names: dict[Name, Text] = Field(default_factory=dict)
    """What each key at `titles` or `about` stands for."""
    when: tuple[Condition, ...] = ()
    """A message for which one of these does not hold is no test."""
    deciders: tuple[Decider, ...] = ()
    verdict: Condition | None = None
    """What holds for a success, where the system keeps its own word on that."""
    kinds: tuple[KindOfRoll, ...] = ()
    """The first that fits counts."""
    watch: tuple[DataPath, ...] = ()
    """Anything else whose change makes it another roll."""

    @property
    def vouches_for_a_total(self) -> bool:
        """Some systems store a sum that is not the result, so no total is shown unless a file speaks of it."""
        return self.target is not None or "total" in self.model_fields_set

    @property
    def paths(self) -> list[str]:
        lists = [self.when, *(one.when for one in self.deciders), *(one.when for one in self.kinds)]
        tested = paths_of([*(one for conditions in lists for one in conditions), *filter(None, [self.verdict])])
        paths = [self.total, self.target, *self.titles, *self.about, *self.watch, *tested]
        return list(dict.fromkeys(filter(None, paths)))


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
    rolls: dict[Name, Place] = Field(default_factory=dict)
    items: tuple[ItemSkills, ...] = ()
    training: Training = Field(default_factory=Training)
    talents: tuple[Text, ...] = ()
    """The types of item that a player may name in a plan."""
    item_traits: DataPath | None = None
    """Where an item lists what a save against it is against. `*` stands for each entry of a list."""
    item_damage: DataPath | None = None
    """Where an item keeps the dice that a save from its card may be against."""
    gear: Gear | None = None
    next_roll: NextRoll | None = None
    buttons: tuple[Button, ...] = ()
    methods: tuple[Method, ...] = ()
    messages: Messages = Field(default_factory=Messages)
    preset: Preset | None = None

    @model_validator(mode="after")
    def _buttons_roll_something(self) -> Self:
        lists: dict[str, tuple[Button | Method, ...]] = {"buttons": self.buttons, "methods": self.methods}
        for where, button in ((f"{name}[{at}]", one) for name, all_ in lists.items() for at, one in enumerate(all_)):
            if button.rolls == "item" and not self.items:
                raise RulesError(f"{where}: it rolls an item, but there is no [[items]]; add one")
            # A roll may have no number, so only a rulebook can say whether its key is right.
            places = self.groups[button.rolls] if button.rolls in ("score", "save", "skill") else None
            if button.key and places is not None and fold(button.key) not in places:
                raise RulesError(f"{where}.key: {unknown(button.rolls, button.key, places)}")
        return self

    @property
    def groups(self) -> dict[Group, dict[str, Place]]:
        return {"score": self.scores, "save": self.saves, "skill": self.skills, "roll": self.rolls}

    @property
    def has_numbers(self) -> bool:
        return any(self.groups.values()) or bool(self.items)

    @property
    def is_empty(self) -> bool:
        return not self.model_fields_set - {"name", "title", "systems"}

    def group_of_roll(self, key: str) -> Group:
        """A rulebook's roll may read any of a sheet's numbers, since a mapping has only scores and skills."""
        among: tuple[Group, ...] = ("roll", "score", "skill", "save")
        return next((group for group in among if fold(key) in self.groups[group]), "roll")

    def lacks(self, book: Rulebook) -> list[str]:
        """A sentence for each sheet key that a rulebook means to read and this sheet does not have."""
        keys, lacking = sheet_keys(book), []
        for where, group, key, spelt_out in keys:
            places = self.groups[self.group_of_roll(key) if group == "roll" else group]
            unread = places.keys() - {fold(one.key) for one in keys}
            # A defaulted key may be absent on purpose, so it is reported only if it looks like a misspelling.
            if fold(key) not in places and (spelt_out or get_close_matches(key, unread, cutoff=0.8)):
                lacking.append(f"{where}: the sheet of {self.title} has an {unknown(group, key, self.groups[group])}")
        return lacking


class KeyRead(NamedTuple):
    where: str
    group: Group
    key: str
    spelt_out: bool


def sheet_keys(book: Rulebook) -> list[KeyRead]:
    """Each number that a rulebook reads. An ability or a category with no `sheet` reads its own key."""
    keys = [
        KeyRead(f"abilities[{index}].sheet", "score", one.sheet or one.key, bool(one.sheet))
        for index, one in enumerate(book.abilities)
    ]
    chart = {key: book.saves.categories[key].sheet for key in book.saves.order} if book.saves else {}
    keys += [KeyRead(f"saves.categories.{key}.sheet", "save", own or key, bool(own)) for key, own in chart.items()]
    bonuses = {key: one.bonus.sheet for key, one in book.rolls.items() if one.bonus}
    keys += [KeyRead(f"rolls.{key}.bonus.sheet", "roll", own, spelt_out=False) for key, own in bonuses.items()]
    return keys + [
        KeyRead(f"rolls.{key}.sheet", "roll", one.sheet, spelt_out=True) for key, one in book.rolls.items() if one.sheet
    ]
