"""The campaign as one page that needs no network. It is worded from the module's own language files."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta, timezone
from html import escape
from typing import NamedTuple

from ..app import queries
from ..language import Reader, words_of
from ..store import history
from ..store.facts import Known
from ..table.reports import recap
from ..table.reports.dice_chart import chart
from ..table.reports.dice_statistics import Luck
from ..table.words import Words, phrase

_STYLE = """
:root { color-scheme: light dark; --soft: light-dark(#55524a, #b9b2a6); }
body { max-width: 44em; margin: 2em auto; padding: 0 1em; font: 17px/1.45 Georgia, serif; overflow-wrap: anywhere;
  background: light-dark(#f6f2e7, #16141d); color: light-dark(#191813, #efe6d8); }
h2 { margin-top: 2em; border-bottom: 1px solid var(--soft); }
h4 { margin: 1em 0 0; } h4 span, .soft { color: var(--soft); font-weight: normal; }
p, ul { margin: .2em 0; } a { color: inherit; }
.bars { display: flex; align-items: end; gap: 2px; font: 12px sans-serif; text-align: center; }
.bars div { flex: 1; white-space: nowrap; } .bars b { display: block; background: #6d4fb0; }
"""


def campaign_page(db: sqlite3.Connection, world: str, language: str, *, secrets: bool) -> Iterator[str]:
    page = _Page(Reader(language, _condition_names(db, world, language)))
    runs = recap.evenings(history.dated_calls(db, world, secrets=secrets))
    accounts = [recap.account(queries.evening(db, world, run, secrets=secrets)) for run in runs]
    story = [(page.dated(run[0].opened), one) for run, one in zip(runs, accounts, strict=True) if one["calls"]]
    title = page.text(phrase("Page.Secrets" if secrets else "Page.Title", world=world))
    yield f'<!doctype html><html lang="{language}"><meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width">'
    yield """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
    yield f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1><ul>"
    yield from (f'<li><a href="#evening{index}">{day}</a></li>' for index, (day, _) in enumerate(story))
    yield f"</ul><h2>{page.text(phrase('Owed.Title'))}</h2>"
    yield page.listing([cost for _, account in story for cost in account["costs"]] or [phrase("Owed.None")])
    for index, (day, account) in enumerate(story):
        yield f'<h2 id="evening{index}">{day}</h2>'
        yield from map(page.call, account["calls"])
        for heading, listed in ("Recap.Waiting", account["waiting"]), ("Recap.Ticks", account["ticks"]):
            if listed:
                yield f"<h3>{page.text(phrase(heading))}</h3>{page.listing(listed)}"
    yield f"<h2>{page.text(phrase('Luck.Title'))}</h2>"
    yield from map(page.dice, queries.luck(db, world, public=not secrets))
    yield "</html>\n"


def _condition_names(db: sqlite3.Connection, world: str, language: str) -> dict[str, str]:
    """A GM's Foundry names them best, but only in that GM's language."""
    common = words_of(language)["Condition"]
    if (roster := Known(db, world).roster) is None:
        return common
    return common | roster.conditions if roster.language == language else roster.conditions | common


class _Page(NamedTuple):
    """Each method gives HTML."""

    reader: Reader

    def text(self, *words: Words) -> str:
        return escape(" ".join(map(self.reader.text, words)))

    def dated(self, seconds: float) -> str:
        """Whoever reads it may be in another time zone than the daemon."""
        zone = timezone(timedelta(seconds=time.localtime(seconds).tm_gmtoff))
        return self.text({"time": seconds}, str(zone))

    def listing(self, items: Iterable[Words]) -> str:
        return f"<ul>{''.join(f'<li>{self.text(item)}</li>' for item in items)}</ul>"

    def call(self, story: recap.CallAccount) -> str:
        scene = f"<h3>{self.text(story['scene'])}</h3>" if story["scene"] else ""
        rows = "".join(f"<li>{self.text(*sentences)}</li>" for sentences in story["rows"])
        upshot = " · ".join(map(self.text, story["upshot"]))
        heading = f"<h4>{self.text(story['title'])} <span>{self.text(story['occasion'])}</span></h4>"
        return f'{scene}{heading}<ul>{rows}</ul><p class="soft">{upshot}</p>\n'

    def dice(self, luck: Luck) -> str:
        drawn = chart(luck)
        bars = "".join(
            f'<div>{one["count"]}<b style="height: {one["height"]}px"></b>{one["faces"]}</div>'
            for one in drawn["columns"]
        )
        whose, verdict = self.text(drawn["whose"]), self.text(drawn["counts"], drawn["verdict"])
        return f'<h3>{whose}</h3><div class="bars">{bars}</div><p>{verdict}</p>\n'
