"""The campaign as one page that needs no network. It is worded from the module's own language file."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from html import escape

from .. import queries
from ..language import english
from ..store import history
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
.bars { display: flex; align-items: end; gap: 2px; font: 11px sans-serif; text-align: center; }
.bars div { flex: 1; white-space: nowrap; } .bars b { display: block; background: #6d4fb0; }
"""


def campaign_page(db: sqlite3.Connection, world: str, *, secrets: bool) -> Iterator[str]:
    runs = recap.evenings(history.dated_calls(db, world))
    accounts = [recap.account(queries.evening(db, world, run, secrets=secrets)) for run in runs]
    story = [(_day(run[0].opened), account) for run, account in zip(runs, accounts, strict=True) if account["calls"]]
    title = _text(phrase("Page.Secrets" if secrets else "Page.Title", world=world))
    yield '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    yield """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
    yield f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1><ul>"
    yield from (f'<li><a href="#evening{index}">{day}</a></li>' for index, (day, _) in enumerate(story))
    yield f"</ul><h2>{_text(phrase('Owed.Title'))}</h2>"
    yield _list([cost for _, account in story for cost in account["costs"]] or [phrase("Owed.None")])
    for index, (day, account) in enumerate(story):
        yield f'<h2 id="evening{index}">{day}</h2>'
        yield from map(_call, account["calls"])
        yield f"<h3>{_text(phrase('Recap.Ticks'))}</h3>{_list(account['ticks'])}" if account["ticks"] else ""
    yield f"<h2>{_text(phrase('Luck.Title'))}</h2>"
    yield from map(_chart, queries.luck(db, world, public=not secrets))
    yield "</html>\n"


def _text(*words: Words) -> str:
    return escape(" ".join(map(english, words)))


def _list(items: Iterable[Words]) -> str:
    return f"<ul>{''.join(f'<li>{_text(item)}</li>' for item in items)}</ul>"


def _day(at: float) -> str:
    return time.strftime("%A %d %B %Y, %H:%M", time.localtime(at))


def _call(story: recap.CallAccount) -> str:
    scene = f"<h3>{_text(story['scene'])}</h3>" if story["scene"] else ""
    rows = "".join(f"<li>{_text(*sentences)}</li>" for sentences in story["rows"])
    upshot = " · ".join(map(_text, story["upshot"]))
    heading = f"<h4>{_text(story['title'])} <span>{_text(story['occasion'])}</span></h4>"
    return f'{scene}{heading}<ul>{rows}</ul><p class="soft">{upshot}</p>\n'


def _chart(luck: Luck) -> str:
    drawn = chart(luck)
    bars = "".join(
        f'<div>{one["count"]}<b style="height: {one["height"]}px"></b>{one["faces"]}</div>' for one in drawn["columns"]
    )
    whose, verdict = _text(drawn["whose"]), _text(drawn["counts"], drawn["verdict"])
    return f'<h3>{whose}</h3><div class="bars">{bars}</div><p>{verdict}</p>\n'
