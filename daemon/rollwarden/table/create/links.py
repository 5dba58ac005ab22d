"""A call's options written as text, for `@Rollwarden[...]` links. This is syntax alone.

@Rollwarden[save traits=poison damage=1d6 success=none modifier="Old venom:+2"]{Poison needle}
"""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..refusals import Refusal
from ..words import phrase

# An editor may curl the quotes as they are typed.
_WORD = re.compile(r"""\s*+(?:([\w-]++)=)?(?:["“]((?:[^"”\\]|\\.)*+)["”]|([<>]=|[^\s"“”=]++))(?=\s|$)""")
_TESTS = ("check", "opposed", "save", "percentile", "skill", "roll")


class _Form(NamedTuple):
    read: Callable[[str], Any]
    write: Callable[[Any], str] = str
    repeats: bool = False


def read_link(text: str) -> dict[str, Any]:
    """From what stands between the brackets to a macro's options. A refusal names the word to blame."""
    options: dict[str, Any] = {}
    at, text = 0, text.strip()
    while at < len(text) or not options:
        word = _WORD.match(text, at)
        try:
            _take(word, options)
        except (ValueError, LookupError):
            blamed = (word[0] if word else text[at:]).strip()[:200]
            raise Refusal("invalid", f"cannot read {blamed!r}", phrase("Notice.BrokenLink", word=blamed)) from None
        at = word.end() if word else at
    return options


def write_link(options: dict[str, Any]) -> str:
    words = [options["test"], *([_quoted(options["key"])] if "key" in options else [])]
    for name, (option, form) in _OPTIONS.items():
        values = () if option not in options else options[option] if form.repeats else [options[option]]
        words += [f"{name}={_quoted(form.write(value))}" for value in values]
    return f"@Rollwarden[{' '.join(words)}]"


def _take(word: re.Match[str] | None, options: dict[str, Any]) -> None:
    if word is None:
        raise ValueError
    name, quoted, bare = word.groups()
    value = bare or json.loads(f'"{quoted}"')
    if name and options:
        option, form = _OPTIONS[name.lower()]
        options[option] = [*options.get(option, ()), form.read(value)] if form.repeats else form.read(value)
    elif not (name or options) and value.lower() in _TESTS:
        options["test"] = value.lower()
    elif not name and options.keys() == {"test"}:
        options["key"] = value
    else:
        raise ValueError


def _quoted(value: str) -> str:
    """Brackets and the like are escaped, so that neither the link's end nor Foundry's enrichers are found inside it."""
    if re.fullmatch(r"[\w,.:+-]+", value):
        return value
    return re.sub(r"[\[\]@<>&“”/]", lambda mark: f"\\u{ord(mark[0]):04x}", json.dumps(value, ensure_ascii=False))


def _joined(parts: Iterable[object]) -> str:
    return ",".join(re.sub(r"[\\,]", r"\\\g<0>", str(part)) for part in parts)


def _split(text: str) -> list[str]:
    parts = re.findall(r"((?:\\[\\,]|[^,])*+),", f"{text} ,", re.DOTALL)
    return [re.sub(r"\\([\\,])", r"\1", part).strip() for part in parts]


def _whole(text: str) -> int:
    return int(text.replace("\u2212", "-"))


def _read_modifier(text: str) -> dict[str, Any]:
    label, _, bonus = text.rpartition(":")
    return {"label": label, "bonus": _whole(bonus)}


def _write_modifier(modifier: dict[str, Any]) -> str:
    return f"{modifier['label']}:{modifier['bonus']}" if modifier.get("label") else str(modifier["bonus"])


def _read_side(text: str) -> dict[str, Any]:
    parts = _split(text)
    if not parts[0] or len(parts) > len(_SIDE):
        raise ValueError
    return {name: read(part) for (name, read), part in zip(_SIDE.items(), parts, strict=False) if part}


def _write_side(side: dict[str, Any]) -> str:
    parts = [side.get(name, "") for name in _SIDE]
    return _joined(parts[: max(place for place, part in enumerate(parts, start=1) if part != "")])


def _one_of(**meanings: object) -> _Form:
    words = {word.replace("_", "-"): meaning for word, meaning in meanings.items()}
    return _Form(
        lambda text: text if text in words.values() else words[text.lower()],
        lambda value: next(word for word, meaning in words.items() if meaning == value),
    )


_SIDE: dict[str, Callable[[str], object]] = {"actor": str, "key": str, "bonus": _whole, "number": _whole}
_TEXT, _NUMBER, _YES_OR_NO = _Form(str), _Form(_whole), _one_of(yes=True, no=False)
_LIST = _Form(lambda text: [name for name in _split(text) if name], _joined)
_OPTIONS = {
    "traits": ("traits", _LIST),
    "against": ("against", _TEXT),
    "difficulty": ("difficulty", _TEXT),
    "skill": ("skill", _LIST),
    "skill-bonus": ("skillBonus", _NUMBER),
    "dice": ("dice", _TEXT),
    "score": ("score", _NUMBER),
    "passes": ("passes", _one_of(or_under="<=", under="<", or_over=">=")),
    "advantage": ("advantage", _NUMBER),
    "contest": ("contest", _YES_OR_NO),
    "modifier": ("modifiers", _Form(_read_modifier, _write_modifier, repeats=True)),
    "damage": ("damage", _TEXT),
    "success": ("onSuccess", _one_of(half="half", none="none")),
    "each": ("damageEach", _YES_OR_NO),
    "condition": ("condition", _TEXT),
    "visibility": ("visibility", _one_of(public="public", private="private", blind="blind", gm="gm")),
    "at-least": ("atLeast", _LIST),
    "target": ("hideTarget", _one_of(hidden=True, shown=False)),
    "note": ("note", _TEXT),
    "cost": ("costs", _Form(lambda text: {"text": text}, lambda cost: cost.get("text", ""), repeats=True)),
    "side": ("sides", _Form(_read_side, _write_side, repeats=True)),
}
"""By the word in a link: the macro's name for it, and how its value is written."""
