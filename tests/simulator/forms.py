"""Plausible answers to any form."""

import re

_WORDS = ("text", "note")


def filled(fields, chance, helpers=0):
    """`helpers` is how many helpers' dice are to be typed before the row's own."""
    return {field.name: _answer(field, chance, helpers) for field in fields}


def with_a_slip(answers, fields, chance):
    """One thing that is typed is mistyped, or left out."""
    typed = [field.name for field in fields if field.kind in ("text", "number")]
    slip = chance.choice(["", "0", "99999", "-1", "1d", "two", "3 3 3", "x" * 1001])
    return answers | {chance.choice(typed): slip} if typed else answers


def in_other_words(answers):
    return {name: f"not {one}" if one and _last(name) in _WORDS else one for name, one in answers.items()}


def for_the_window(chance, sides):
    """Most fields are left as they are."""
    answers = {
        "note": (2, f"the butler {chance.name}"),
        "damage": (2.5, chance.choice(["2d4", "5"])),
        "condition": (6, "prone"),
        "contest": (4 if sides > 1 else 1000, True),
        "visibility": (6, chance.choice(["public", "private", "private", "blind", "gm"])),
        "hideTarget": (15, True),
        "advantage": (12, chance.choice([-1, 1])),
        "modifiers.0.bonus": (6, chance.choice([-2, 2])),
        "skill": (1.2, ["stealth"]),
        "score": (1.2, 3),
        "costs.0.text": (5, f"a bribe {chance.name}"),
    } | {f"sides.{side}.typed": (2, chance.randint(3, 14)) for side in range(sides)}
    return {name: value for name, (odds, value) in answers.items() if chance.one_in(odds)}


def _answer(field, chance, helpers):
    name = _last(field.name)
    if field.kind == "tick":
        return chance.one_in(3)
    if field.kind == "ticks":
        return chance.sample(field.options, min(len(field.options), chance.randint(int(field.required), 2)))
    if name == "remember" and chance.one_in(2):
        return field.options[-1]  # a switch, which alone brings a control of its own
    if field.kind == "choice":
        seldom = name in ("condition", "visibility", "advantage") and "" in field.options and not chance.one_in(4)
        options = [
            one for one in field.options if (one != "" or not field.required) and (name, one) != ("hideTarget", False)
        ]
        return "" if seldom else chance.choice(options)
    if name == "faces":
        handfuls = [(int(count), int(sides)) for count, sides in re.findall(r"(\d+)d(\d+)", field.hint)]
        return " ".join(str(chance.randint(count, count * sides)) for count, sides in handfuls[:1] * helpers + handfuls)
    if name in ("name", "clock"):
        return chance.choice(["Alarm", "turns", "Flood"]) if field.required or chance.one_in(4) else ""
    if name == "title":
        return "A leap"
    if name in ("size", "ticks"):
        return chance.randint(1, 4) if field.required else ""
    if name in ("number", "score", "typed"):
        return chance.randint(3, 14)
    if name in _WORDS:
        return f"{chance.choice(['a rope', 'some gold', 'a favour'])} {chance.name}"
    if name == "dice" or not (field.required or name == "label" or chance.one_in(2)):
        return ""
    if field.kind == "number":
        return chance.choice([-5, -2, 1, 2, 5])
    return chance.choice(["1d4", "3"] if name in ("damage", "formula") else ["Ring", "Cloak"])


def _last(name):
    return name.rpartition(".")[2]
