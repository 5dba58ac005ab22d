"""Names as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Annotated

from pydantic import AfterValidator

from .errors import RulesError

LONGEST_NAME = 200


def fold(name: str) -> str:
    """The form in which names are compared: no case, no surrounding spaces, one spelling of each accent."""
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold()).strip()


def _as_name(text: str) -> str:
    # Measured after folding, which can lengthen it: what is stored must pass again when it is loaded.
    name = fold(text)
    if not 0 < len(name) <= LONGEST_NAME:
        raise RulesError(f"a name must have 1 to {LONGEST_NAME} characters")
    return name


Name = Annotated[str, AfterValidator(_as_name)]


def unknown(what: str, name: str, known: Collection[str]) -> str:
    """A sentence that refuses `name` and points to the nearest known one."""
    refusal = f"unknown {what} {name[:60]!r}"
    if not known:
        return f"{refusal}; there are none"
    if near := _nearest(name, known):
        return f"{refusal}; did you mean {near!r}?"
    return f"{refusal}; use one of: {', '.join(known)}"


def require(what: str, name: str, known: Collection[str]) -> str:
    """Return `name` if it is known. A near miss is refused, so that a typing slip never changes a roll."""
    if not known:
        raise RulesError(unknown(what, name, known), "NoneKnown", name=name[:60])
    if name in known:
        return name
    if near := _nearest(name, known):
        raise RulesError(unknown(what, name, known), "Misspelt", name=name[:60], near=near)
    raise RulesError(unknown(what, name, known), "Unknown", name=name[:60])


def _nearest(name: str, known: Collection[str]) -> str | None:
    return next(iter(difflib.get_close_matches(fold(name[:60]), known, n=1, cutoff=0.5)), None)


def has_a_word(name: str, words: Iterable[str]) -> bool:
    """Whether a word of the name begins with one of these, so that "Torches" has "torch"."""
    return any(re.search(rf"\b{re.escape(word)}", fold(name)) for word in words)
