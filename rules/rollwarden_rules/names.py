"""Names as people type them."""

import difflib
import unicodedata
from collections.abc import Collection
from typing import Annotated

from pydantic import AfterValidator, StringConstraints

from .errors import RulesError


def fold(name: str) -> str:
    """The form in which names are compared: no case, no surrounding spaces, one spelling of each accent."""
    return unicodedata.normalize("NFC", name.strip().casefold())


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=200), AfterValidator(fold)]


def unknown(what: str, name: str, known: Collection[str]) -> str:
    """A sentence that refuses `name` and points to the nearest known one."""
    refusal = f"unknown {what} {name[:60]!r}"
    if not known:
        return f"{refusal}; there are none"
    if near := difflib.get_close_matches(fold(name[:60]), known, n=1, cutoff=0.5):
        return f"{refusal}; did you mean {near[0]!r}?"
    return f"{refusal}; use one of: {', '.join(known)}"


def require(what: str, name: str, known: Collection[str]) -> str:
    """Return `name` if it is known. A near miss is refused, so that a typing slip never changes a roll."""
    if name not in known:
        raise RulesError(unknown(what, name, known))
    return name
