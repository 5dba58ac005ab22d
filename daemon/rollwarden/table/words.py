"""What is to be said, as keys of the module's language file, since each player has their own language."""

from collections.abc import Iterable, Sequence
from typing import NotRequired, Union

from typing_extensions import TypeAliasType, TypedDict

from rollwarden_rules import Cost


class Phrase(TypedDict):
    key: str
    args: NotRequired[dict[str, "Words"]]
    english: NotRequired[str]
    """What a reader of English is shown in its place: a message that names a file, a key or the system's error."""


class Term(TypedDict):
    """A name from a rulebook. A language file may translate it, and otherwise it shows as written."""

    term: str
    item: NotRequired[str]
    """The name that takes the place of `{item}`."""


class Listing(TypedDict):
    all_of: list["Words"]


class User(TypedDict):
    """A Foundry user's name, by id."""

    user: str


class Named(TypedDict):
    """An actor's name as Foundry has it now, or if it has gone, as it was."""

    actor: str
    was: str


class Condition(TypedDict):
    """The name of one of Foundry's conditions, by id."""

    condition: str


class Time(TypedDict):
    """In seconds since 1970, to be shown in its reader's time zone."""

    time: float


Words = TypeAliasType("Words", Union[str, int, Phrase, Term, Listing, User, Named, Condition, Time])  # noqa: UP007 - `|` cannot recur
"""Bare text is a user's own, and is shown as typed."""


def phrase(key: str, /, **args: Words) -> Words:
    return {"key": key, "args": args} if args else {"key": key}


def detailed(english: str, key: str, /, **args: Words) -> Words:
    return {"key": key, "args": args, "english": english}


def term(name: str) -> Words:
    return {"term": name}


def all_of(parts: Iterable[Words]) -> Words:
    listed = list(parts)
    return listed[0] if len(listed) == 1 else {"all_of": listed}


def pair(name: Words, text: Words) -> Words:
    return phrase("Card.Pair", name=name, text=text)


def dotted(parts: Iterable[Words]) -> Words:
    """Things that stand side by side, rather than in a list."""
    first, *rest = [*parts] or [""]
    return phrase("Card.Dotted", first=first, rest=dotted(rest)) if rest else first


def in_turn(sentences: Iterable[Words]) -> Words:
    first, *rest = [*filter(None, sentences)] or [""]
    return phrase("Card.InTurn", first=first, rest=in_turn(rest)) if rest else first


def signed(bonus: int) -> str:
    return f"\u2212{-bonus}" if bonus < 0 else f"+{bonus}"


def percent(odds: float) -> Words:
    """Neither a slim chance nor a slim risk may round to a certainty."""
    return phrase("Card.Percent", odds=int(odds * 100) if odds in (0, 1) else min(99, max(1, round(odds * 100))))


def dice_words(formula: str) -> Words:
    """A d6 is a W6 in German."""
    count, is_dice, sides = formula.partition("d")
    return phrase("Card.Dice", count=count, sides=sides) if is_dice else formula


def damage_words(damage: int | str) -> Words:
    return phrase("Card.CostDamageOne" if str(damage) == "1" else "Card.CostDamage", damage=dice_words(str(damage)))


def cost_words(cost: Cost, rolled: int | None = None) -> Words:
    """Its own words, and what it does. `rolled` is its damage."""
    said, effects = cost_text(cost), effect_words(cost, rolled)
    return phrase("Cost.Does", text=said, effects=all_of(effects)) if said and effects else said or all_of(effects)


def cost_text(cost: Cost) -> Words:
    """A debt that someone typed stays in their words, even if it reads like a preset."""
    if not cost.text.strip():
        return ""
    if cost.ready_made and cost.item:
        return {"term": cost.ready_made, "item": cost.item}
    return cost.text if cost.debt and not cost.ready_made else term(cost.text)


def either(costs: Sequence[Cost]) -> Words:
    """The one cost of an offer, or its two."""
    one, *other = map(cost_words, costs)
    return phrase("Card.Either", one=one, other=other[0]) if other else one


def effect_words(cost: Cost, rolled: int | None = None) -> list[Words]:
    parts: list[Words] = []
    if cost.damage and rolled is not None and str(rolled) != cost.damage:
        parts.append(
            phrase("Card.CostDamage", damage=phrase("Card.Equals", dice=dice_words(cost.damage), total=rolled))
        )
    elif cost.damage:
        parts.append(damage_words(cost.damage))
    parts += conditions([cost.condition] if cost.condition else [])
    if cost.next:
        parts.append(phrase(f"Next.{cost.next_on or 'system'}", bonus=signed(cost.next)))
    if cost.gear:
        parts.append(phrase("Cost.Gear", item=item_words(cost)))
    if cost.clock:
        parts.append(phrase("Cost.Tick", clock=term(cost.clock), ticks=signed(cost.ticks_made)))
    return parts


def item_words(cost: Cost) -> Words:
    return cost.item or phrase("Cost.SomeItem")


def conditions(ids: Iterable[str]) -> list[Words]:
    return [{"condition": id_} for id_ in ids]
