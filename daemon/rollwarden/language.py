"""The daemon's phrases as text, by the module's own language file."""

import json
import re
from functools import cache
from typing import cast

from rollwarden_rules.names import fold

from . import bundle
from .table.model.call import Call
from .table.views.shapes import View
from .table.words import Words


def english(words: Words) -> str:
    if not isinstance(words, dict):
        return str(words)
    match dict(words):
        case {"key": str(key)} as phrase:
            section, name = key.split(".")
            values: dict[str, Words] = phrase.get("args", {})  # type: ignore[assignment]
            return re.sub(r"\{(\w+)\}", lambda found: english(values[found[1]]), _language()[section][name]).strip()
        case {"all_of": list(parts)}:
            *others, last = [english(part) for part in parts] or [""]
            return f"{', '.join(others)} and {last}" if others else last
        case {"was": str(name)}:
            return name
        case {"condition": str(id_)}:
            return id_.capitalize()  # only Foundry knows its name
        case other:
            return str(*other.values())  # a term, or a user's id


@cache
def _language() -> dict[str, dict[str, str]]:
    words = (bundle.MODULE / "lang" / "en.json").read_text(encoding="utf-8")
    return dict(json.loads(words)["ROLLWARDEN"])


def searchable(call: Call, gm: View) -> str:
    """All that History finds a call by. Its controls and its story are left out, since they are alike on every card."""
    frame = gm["frame"]
    shown = [frame.get(part) for part in ("title", "secrecy", "tally", "damage", "condition")] + [*frame["notes"]]
    for line in (row["line"] for row in gm["rows"]):
        shown += [line.get(part) for part in ("name", "status", "remark", "need", "margin", "harm", "harm_state")]
        shown += [part["label"] for part in line["sum"]]
        shown += [words for note in line["notes"] for words in (note["words"], note.get("strong"))]
    texts = dict.fromkeys(english(words) for words in cast(list[Words], shown) if words)
    return f"{call.words} {fold(' '.join(texts))}"
