"""Writing to a terminal, on which users' text stays text."""

import re
import sys
import time
from collections.abc import Iterable, Sequence

# Control characters, and the marks that reorder a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(text: str = "") -> None:
    print(printable(text))


def tell(text: str) -> None:
    """For the person at the keyboard, and not part of the command's output."""
    print(printable(text), file=sys.stderr)


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(
        *(Column(printable(name), overflow="fold") for name in headings), box=box.SIMPLE_HEAD, show_edge=False
    )
    for row in rows:
        table.add_row(*(printable(str(cell)) for cell in row))
    # Piped output is not wrapped, so that a line can be searched for.
    Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 400).print(table)


def local_time(seconds: float | None) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds)) if seconds else "never"
