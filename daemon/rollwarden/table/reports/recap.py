"""The evening as a story. It is made from views alone, so the table's holds only what the whole table may know."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from ..policy.waiting import EVENING_GAP
from ..views.drawing import ROOMY, Note
from ..views.shapes import RowView, View
from ..views.wording import harm_words, is_applied, title_words, upshot
from ..words import Words, all_of, dotted, in_turn, pair, phrase

A_FEW = 2
"""A run of no more calls than this is taken for a stray, where there is a real evening to take instead."""


class DatedCall(NamedTuple):
    seq: int
    call: str
    opened: float
    public: bool


class CallAccount(TypedDict):
    """One call. Each row is a few sentences."""

    call: str
    at: float
    title: Words
    occasion: Words
    scene: str
    """Only where it has changed."""
    rows: list[list[Words]]
    upshot: list[Words]
    is_a_bargain: bool
    left_out: bool
    chosen: bool
    """The GM has said whether it is to be left out."""


class Account(TypedDict):
    calls: list[CallAccount]
    costs: list[Words]
    clocks: list[Words]
    waiting: list[Words]
    """What has yet to happen, which is no part of the story."""
    ticks: list[Words]
    some_kept: bool
    some_left_out: bool


class JournalEntry(TypedDict):
    """What an account is called when it is written, and what is kept beside it for the next time."""

    name: Words
    evening: list[str]
    """The ids of all the evening's calls. An entry that has told any one of them is this evening's."""
    told: list[str]
    choices: list[tuple[str, bool]]


def evenings(dated_calls: Iterable[DatedCall]) -> list[list[DatedCall]]:
    """From calls in the order that they were made. A few under a wrong clock do not cut an evening in two."""
    runs: list[list[DatedCall]] = []
    for dated in dated_calls:
        if runs and abs(dated.opened - runs[-1][-1].opened) <= EVENING_GAP:
            runs[-1].append(dated)
        elif len(runs) > 1 and len(runs[-1]) <= A_FEW and abs(dated.opened - runs[-2][-1].opened) <= EVENING_GAP:
            strays = runs.pop()
            runs[-1] += [*strays, dated]
        else:
            runs.append([dated])
    return runs


def latest(runs: Sequence[list[DatedCall]]) -> list[DatedCall]:
    """A roll the next morning, in secret, or under a wrong clock, must not hide the evening before it."""
    recent = [run for run in runs if any(dated.public for dated in run)][-1 - A_FEW :] or runs[-1:]
    real = [run for run in recent if sum(dated.public for dated in run) > A_FEW]
    return (real or recent or [[]])[-1]


def account(
    views: Iterable[tuple[str, View]],
    choices: Mapping[str, bool] | None = None,
    in_chat: Container[str] | None = None,
    *,
    plain_rolls: bool = True,
) -> Account:
    """A call whose card was deleted is left out, unless the GM chooses otherwise."""
    story: Account = {
        "calls": [],
        "costs": [],
        "clocks": [],
        "waiting": [],
        "ticks": [],
        "some_kept": False,
        "some_left_out": False,
    }
    choices = choices or {}
    ticks: dict[str, tuple[str, dict[str, Words]]] = {}
    scenes: dict[bool, str] = {}  # bargains and plain rolls are told apart
    for call, view in views:
        if not (rows := [row for row in view["rows"] if row.get("happened")]):
            continue
        frame, kept = view["frame"], choices.get(call, in_chat is None or call in in_chat)
        is_a_bargain = any(map(_is_a_bargain, rows))
        story["some_kept"] |= kept
        if is_a_bargain or plain_rolls:
            story["some_left_out"] |= not kept
            moved = view.get("scene", "") if kept and view.get("scene") != scenes.get(is_a_bargain) else ""
            scenes[is_a_bargain] = moved or scenes.get(is_a_bargain, "")
            story["calls"].append(
                {
                    "call": call,
                    "at": view["opened"],
                    "title": frame["title"],
                    "occasion": frame.get("occasion", ""),
                    "scene": moved,
                    "rows": [_sentences(row) for row in rows],
                    "upshot": upshot(frame),
                    "is_a_bargain": is_a_bargain,
                    "left_out": not kept,
                    "chosen": call in choices,
                }
            )
        story["costs"] += owed_on(view) if kept else []
        for row in rows if kept else ():
            if pending := _pending(row):
                story["waiting"].append(pair(dotted([row["line"]["name"], frame["title"]]), in_turn(pending)))
            if row.get("tick"):
                ticks.setdefault(row["actor"].uuid, (row["actor"].name, {}))[1][row["title"]] = title_words(row)
    story["ticks"] = [pair(name, all_of(titles.values())) for name, titles in ticks.values()]
    return story


def owed_on(view: View) -> list[Words]:
    return [
        phrase("Recap.Owes", name=row["line"]["name"], cost=debt["words"], why=debt["why"])
        for row in view["rows"]
        for debt in row["line"].get("debts", ())
        if "until" not in debt
    ]


def journal_entry(
    story: Account, run: Sequence[DatedCall], choices: Mapping[str, bool], *, secrets: bool
) -> JournalEntry | None:
    """There is one even if nothing is kept, since an earlier writing may have to be taken back."""
    if not run:
        return None
    began = next((one["at"] for one in story["calls"] if not one["left_out"]), run[0].opened)
    return {
        "name": phrase("Recap.SecretTitle" if secrets else "Recap.Title", when={"time": began}),
        "evening": [one.call for one in run],
        "told": [one.call for one in run if secrets or one.public],
        "choices": [(one.call, choices[one.call]) for one in run if one.call in choices and (secrets or one.public)],
    }


def _is_a_bargain(row: RowView) -> bool:
    """A cost was taken, offered, asked for or called in, or the GM gave a partial result."""
    return any(part in row for part in ("costs", "question", "closed", "quote")) or "partial" in (row["result"] or "")


def _sentences(row: RowView) -> list[Words]:
    line, outcome = row["line"], row["outcome"]
    said = {"name": line["name"], "status": line["status"], "die": outcome["die"] if outcome else row.get("total", "")}
    how = "Ruled" if not outcome else "Needed" if "need" in line else "Rolled"
    how = "Added" if "total" in line else how
    if "total" in row:
        how = "Needed" if "need" in line else "Rolled" if row["result"] else "Adopted"
    how = "CalledIn" if "quote" in row else "Debt" if row["kind"] == "debt" else how
    sentences = [phrase(f"Recap.{how}", **said, need=line.get("target", ""), total=line.get("total", ""))]
    sentences += [_told(note) for note in line["notes"] if note["rank"] <= ROOMY and "pending" not in note]
    if (harm := row.get("harm")) and not _harm_waits(row):
        of_costs = [cost.condition for cost in row.get("costs", ())]
        sentences += filter(None, [harm_words(harm, row.get("portion"), of_costs=of_costs), line.get("harm_state")])
    return sentences


def _pending(row: RowView) -> list[Words]:
    line = row["line"]
    harm = [line["harm"], line["harm_state"]] if _harm_waits(row) else []
    return [*(_told(note) for note in line["notes"] if "pending" in note), *harm]


def _harm_waits(row: RowView) -> bool:
    harm = row.get("harm")
    return harm is not None and not (is_applied(harm) or "waived" in harm or "undone" in harm)


def _told(note: Note) -> Words:
    words = phrase("Recap.Quoted", words=note["words"]) if isinstance(note["words"], str) else note["words"]
    told = phrase("Recap.Note", words=note["words"] and words, strong=note["strong"]) if "strong" in note else words
    return in_turn([told, note.get("aside", "")])
