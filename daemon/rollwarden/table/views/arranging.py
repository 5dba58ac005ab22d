"""The order of a GM's controls on a row. Its costs come first, and what is seldom needed goes into a few drawers."""

from ..words import phrase
from .drawing import FOLDED, ROOMY, Action, Caption, action

MOST_BUTTONS = 8
"""On an opened row, besides its costs, or the prices that it waits for."""
_COSTS = ("cost", "deal", "pick_two")
_UNCOUNTED = (*_COSTS, "approve", "price")

_DRAWERS = {
    "rule": ("rule", "partial", "stand", "skip", *_COSTS),
    "target": ("modify", "number", "difficulty", "against", "advantage", "speak", "price"),
    "die": ("reroll", "enter"),
    "pay": ("call_in", "pay", "keep"),
    "more": ("portion", "rename"),
}
_DRAWER_OF = {do: drawer for drawer, dos in _DRAWERS.items() for do in dos}
_ORDER = ("take_back", "partial_success", "pay", "rule", "target", "die", "void", "more")
_GIVE_WAY = ("void", "die", "target", "partial_success", "pay", "rule", "take_back")
"""Where there are still too many, these go under More, in this order."""
_TOOLS: Caption = {"id": "tools", "label": ""}


def arranged(controls: list[Action], *, settled: bool) -> list[Action]:
    costs, in_view, tools = list[Action](), list[Action](), dict[str, list[Action]]()
    if sum(control["rank"] < FOLDED and control["do"] not in _UNCOUNTED for control in controls) >= MOST_BUTTONS:
        for control in (one for one in controls if one["rank"] == ROOMY and one["do"] not in _UNCOUNTED):
            control["rank"] = FOLDED
    for control in controls:
        if control["do"] == "approve" or (control["do"] in _COSTS and settled):
            costs.append(control)
        elif control["rank"] < FOLDED:
            in_view.append(control)
        else:
            tools.setdefault(_place_of(control, settled=settled), []).append(control)
    room = MOST_BUTTONS - sum(control["do"] not in _UNCOUNTED for control in in_view)
    for place in _GIVE_WAY:
        if len(tools) > room and place in tools:
            tools["more"] = tools.pop(place) + tools.get("more", [])
    buttons, folded = [], []
    for place in (one for one in _ORDER if one in tools):
        [button, *others] = members = tools[place]
        if others or button.get("group"):
            button = action("drawer", phrase(f"Drawer.{place}"), {"drawer": place}, "plain", FOLDED)
            button["opens"] = place
            folded += [_within(place, member) for member in members]
        button["group"] = _TOOLS
        buttons.append(button)
    return sorted(costs, key=lambda control: control["do"] != "approve") + in_view + buttons + folded


def _place_of(control: Action, *, settled: bool) -> str:
    if control.get("group", _TOOLS)["id"] == "player":
        return "more"
    if settled and control["send"].get("result") == "partial_success":
        return "partial_success"
    return _DRAWER_OF.get(control["do"], control["do"])


def _within(drawer: str, control: Action) -> Action:
    control["within"] = drawer
    control.setdefault("group", {"id": drawer, "label": ""})
    return control
