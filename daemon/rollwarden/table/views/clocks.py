"""Clocks, ready to draw, with the GM's controls for each."""

from typing_extensions import TypedDict

from rollwarden_rules import Rulebook

from ..model.clocks import Clock
from ..model.commands import By
from ..policy.secrecy import sees_behind_the_screen
from ..policy.waiting import is_full
from ..words import Words, dotted, phrase, term
from .drawing import ALWAYS, FOLDED, Action, FormField, Rank, action, keyed, with_form

MOST_PIPS = 12


class ClockView(TypedDict):
    key: str
    name: Words
    note: Words
    count: Words
    pips: list[bool]
    """Empty for a clock that is too large to be read by them."""
    waits: bool
    actions: list[Action]


def drawn(known: list[Clock], as_players_have_them: list[Clock], book: Rulebook, viewer: By) -> list[ClockView]:
    for_gm, theirs = sees_behind_the_screen(viewer), {one.name: one.value for one in as_players_have_them}
    return [
        {
            "key": clock.name,
            "name": term(clock.name),
            "note": _note(clock, theirs.get(clock.name, 0), book) if for_gm else "",
            "count": phrase("Clock.Count", value=clock.value, size=clock.size),
            "pips": [pip < clock.value for pip in range(clock.size if clock.size <= MOST_PIPS else 0)],
            "waits": for_gm and is_full(clock),
            "actions": keyed(_controls(clock)) if for_gm else [],
        }
        for clock in known
    ]


def new_clock() -> Action:
    name: FormField = {"name": "name", "kind": "text", "label": phrase("Clock.Name"), "required": True, "wanted": True}
    control = action("new_clock", phrase("Clock.New"), {"type": "clock"}, "plain", ALWAYS)
    return with_form(control, phrase("Clock.Title"), phrase("Clock.Make"), name, *_settings(Clock("")))


def _note(clock: Clock, players_count: int, book: Rulebook) -> Words:
    parts = [phrase("Clock.Full")] if is_full(clock) else []
    if not clock.open:
        parts.append(phrase("Clock.Hidden"))
    elif players_count != clock.value:
        parts.append(phrase("Clock.PlayersSee", value=players_count))
    return dotted([*parts, *([term(book.rolls[clock.roll].name)] if clock.roll else [])])


def _controls(clock: Clock) -> list[Action]:
    """Minus and plus are always there, so that neither moves under the pointer."""

    def control(do: str, label: str, rank: Rank, **send: object) -> Action:
        return action(do, phrase(f"Clock.{label}"), {"type": "clock", "name": clock.name, **send}, "chip", rank)

    ending = ALWAYS if is_full(clock) else FOLDED
    return [
        {**control("tick", "Minus", ALWAYS, ticks=-1), "sign": "\u2212", "repeats": True},
        {**control("tick", "Plus", ALWAYS, ticks=1), "sign": "+", "repeats": True},
        control("reset_clock", "Reset", ending, reset=True),
        control("remove_clock", "Remove", ending, remove=True),
        with_form(control("change_clock", "Change", FOLDED), term(clock.name), phrase("Do.Set"), *_settings(clock)),
    ]


def _settings(clock: Clock) -> list[FormField]:
    return [
        {"name": "size", "kind": "number", "label": phrase("Field.Size"), "value": clock.size, "required": True},
        {"name": "open", "kind": "tick", "label": phrase("Clock.Open"), "value": clock.open},
    ]
