"""The daemon's phrases as text, by the module's own language files."""

import json
import re
import time
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, cast

from . import bundle
from .table.words import Words, phrase

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Reader(NamedTuple):
    language: str
    conditions: Mapping[str, str] = {}
    """Foundry's names for them, if it has said."""

    def text(self, words: Words) -> str:
        sections = words_of(self.language)
        match cast(Any, words):
            case {"english": str(detail)} if self.language == "en":
                return detail
            case {"key": str(key)} as found:
                section, name = key.split(".")
                return PLACEHOLDER.sub(lambda one: self.text(found["args"][one[1]]), sections[section][name]).strip()
            case {"term": str(name), "item": str(item)}:
                return sections["Term"].get(name, name).replace("{item}", item)
            case {"term": str(name)}:
                return sections["Term"].get(name, name)
            case {"all_of": list(parts)}:
                *others, last = [self.text(part) for part in parts] or [""]
                return self.text(phrase("Language.And", others=", ".join(others), last=last)) if others else last
            case {"time": seconds}:
                at = time.localtime(seconds)
                month, clock = phrase(f"Month.{at.tm_mon}"), time.strftime("%H:%M", at)
                return self.text(phrase("Language.Date", day=at.tm_mday, month=month, year=at.tm_year, time=clock))
            case {"condition": str(id_)}:
                return self.conditions.get(id_, id_.capitalize())
            case {"was": str(name)} | {"user": str(name)}:
                return name
            case _:
                return str(words)


english = Reader("en").text


@cache
def languages() -> list[str]:
    """Those that have a file. Foundry takes only an exact tag, so the manifest lists some files under several."""
    return [*dict.fromkeys(Path(one["path"]).stem for one in json.loads(bundle.manifest())["languages"])]


def best_language(wanted: str) -> str:
    """From a browser's list, such as `pt-PT,pt;q=0.9,en;q=0.8`. One country's will do for another's."""
    by_tag = {tag.lower(): language for language in languages() for tag in (language.partition("-")[0], language)}
    tags = [part.partition(";")[0].strip().lower() for part in wanted.split(",")]
    return next((by_tag[one] for tag in tags for one in (tag, tag.partition("-")[0]) if one in by_tag), "en")


@cache
def words_of(language: str) -> dict[str, dict[str, str]]:
    """As in Foundry, English stands in for whatever a language's file lacks."""
    own = json.loads((bundle.MODULE / "lang" / f"{language}.json").read_bytes())["ROLLWARDEN"]
    fallback = own if language == "en" else words_of("en")
    return {section: entries | own.get(section, {}) for section, entries in fallback.items()}
