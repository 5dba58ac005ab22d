"""Finding a call by the words that its card shows, in whichever language it is read.

A call is stored with what people wrote on it, and with a short code for each phrase and term of its card. A word that
is sought stands for itself, and for the code of each phrase that has it in the reader's language.
"""

import re
import unicodedata
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any

from rollwarden_rules.names import fold

from ..language import PLACEHOLDER, english, words_of
from ..table.model.call import Call
from ..table.views.shapes import View

_ACCENT = re.compile("[\u0300-\u036f]")


def searchable(call: Call, gm: View) -> str:
    """Its controls and its story are left out, since they are alike on every card."""
    frame = gm["frame"]
    shown = [frame.get(part) for part in ("title", "secrecy", "tally", "damage", "condition")] + [*frame["notes"]]
    for line in (row["line"] for row in gm["rows"]):
        shown += [line.get(part) for part in ("name", "status", "remark", "need", "margin", "harm", "harm_state")]
        shown += [part["label"] for part in line["sum"]]
        shown += [words for note in line["notes"] for words in (note["words"], note.get("strong"))]
    shown += [row["line"].get("total") or (row["outcome"] and row["outcome"]["die"]) for row in gm["rows"]]
    return plain(f"{call.words} {' '.join(dict.fromkeys(_parts(shown)))}")


def plain(text: str) -> str:
    """With no case and no accents, as a hurried GM types it."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text.casefold())))


def words_in(text: str) -> list[str]:
    """A card's punctuation is in no index, so it is sought only where there is nothing else."""
    return re.findall(r"\w+", plain(text)) or plain(text).split()


def as_indexed(word: str, language: str) -> str:
    """Dice are stored as English writes them."""
    letter = re.escape(fold(PLACEHOLDER.sub("", words_of(language)["Card"]["Dice"])))
    return re.sub(rf"^(\d*){letter}(\d+)$", r"\1d\2", word)


def codes_with(word: str, language: str) -> str:
    """An SQL GLOB pattern for the calls that show a word by way of the language file. It is blank if none could."""
    codes = [code for code, text in _phrases(language) if word in text]
    return f"*[{''.join(one[0] for one in codes)}][{''.join(one[1] for one in codes)}]*" if codes else ""


def _parts(words: Any) -> Iterator[str]:
    match words:
        case list():
            for part in words:
                yield from _parts(part)
        case {"all_of": parts}:
            yield _code("Language.And")
            yield from _parts(parts)
        case {"key": "Card.Dice"}:  # its parts make one word
            yield english(words)
        case {"key": key}:
            yield _code(key)
            yield from _parts([*words.get("args", {}).values()])
        case {"term": name}:
            yield from (name, _code(f"Term.{name}"))
        case {"condition": text} | {"was": text}:
            yield text
        case _:
            yield str(words) if isinstance(words, str | int) else ""


@cache
def _phrases(language: str) -> list[tuple[str, str]]:
    return [
        (_code(f"{section}.{key}"), plain(PLACEHOLDER.sub(" ", text)))
        for section, entries in words_of(language).items()
        for key, text in entries.items()
    ]


def _code(key: str) -> str:
    """Two characters that nobody types, one from each of Unicode's private planes."""
    first, second = divmod(zlib.crc32(key.encode()) % 65_000**2, 65_000)
    return chr(0xF0000 + first) + chr(0x100000 + second)
