"""Who sees what: the facts that each view of a call may hold. What it may not is left out, not blanked."""

from typing import cast

from rollwarden_rules import AidOutcome, Modifier, Opposed, Percentile, Rulebook, Save, SoloOutcome

from ..call import DAY, Call, Entry, Row
from ..needs import Need, needs, own_needs
from ..ruling import prompts
from .shapes import ContestVerdict, OutcomeView, RowView, TermsView, View

# Exact odds for a larger contest would keep the other worlds waiting.
MOST_SIDES_WITH_ODDS = 24

# A list of what may be shown, so that a new field of an outcome is secret until someone says otherwise.
_SHOWN_WITHOUT_TARGET = ("kind", "die", "success", "category", "reason", "trait")


def both_views(call: Call, book: Rulebook) -> tuple[View, View]:
    """The table's and the GM's, with nothing drawn yet."""
    table_rows, gm_rows = [], []
    for index, row in enumerate(call.rows):
        bare = _bare_row(call, index, row, book)
        told = _with_result(bare.copy(), call, row)
        if call.shows(row):
            table_rows.append(_blind_row(bare, call) if call.secret else _table_row(told.copy(), row, book))
        gm_rows.append(_gm_row(told, call, row, book))
    return _for_table(call, book, table_rows), _for_gm(call, book, gm_rows)


def title(row: Row, book: Rulebook) -> str:
    if isinstance(row.test, Save):
        return book.section("save", book.saves).categories[row.label].name
    return row.title or book.ability_names.get(row.label, row.label)


def _view(call: Call, book: Rulebook, rows: list[RowView], *, occasion: bool) -> View:
    view: View = {
        "opened": call.opened,
        "rulebook": {"name": call.rulebook, "title": book.title, "digest": call.digest},
        "visibility": call.visibility,
        "whisper": call.visibility == "private" or not any(map(call.shows, call.rows)),
        "note": call.note if occasion else "",
        "opposed": call.opposed and len(rows) > 1,
        "rows": rows,
        "dice": (),
        "actions": [],
    }
    if occasion and call.item and call.item.name:
        view["item"] = call.item.name
    return view


def _for_table(call: Call, book: Rulebook, rows: list[RowView]) -> View:
    # What a call is for is as secret as what is rolled.
    view = _view(call, book, rows, occasion=any(row["title"] for row in rows))
    if call.secret:
        return view
    shown, whole = {row["index"] for row in rows}, len(rows) == len(call.rows)
    # What a trap does is not shown until it has done it, to someone whom the table can see.
    harmed = call.damage and call.damage_total is not None and any(row["result"] for row in rows)
    if harmed:
        _add_damage(view, call)
    view["dice"] = tuple(throw for throw in call.throws if throw.row in shown or (throw.row is None and whole))
    if whole:
        _add_verdict(view, call)
    return view


def _for_gm(call: Call, book: Rulebook, rows: list[RowView]) -> View:
    view = _view(call, book, rows, occasion=True)
    view["dice"] = call.throws
    _add_damage(view, call)
    _add_verdict(view, call)
    view["log"] = call.log
    view["cost_presets"] = book.cost_presets
    view["bonus_steps"] = book.bonus_steps
    if book.percentile:
        view["difficulties"] = list(book.percentile.difficulties)
    if call.opposed and len(rows) <= MOST_SIDES_WITH_ODDS and all("terms" in row for row in rows):
        contest = Opposed(sides=tuple(row.test for row in call.rows if not isinstance(row.test, Save)))
        for row, odds in zip(rows, contest.odds(book).wins, strict=True):
            row["odds_of_winning"] = float(odds)
    return view


def _add_damage(view: View, call: Call) -> None:
    if call.damage:
        view["damage"] = call.damage
    if call.damage_total is not None:
        view["damage_total"] = call.damage_total


def _add_verdict(view: View, call: Call) -> None:
    if (winners := call.winners) is not None:
        view["winners"], view["verdict"] = winners, _verdict(call, len(winners))


def _verdict(call: Call, winners: int) -> ContestVerdict:
    if winners == 0:
        return "nobody"
    if call.decision and call.decision.partial:
        return "partial"
    if winners == 1:
        return "win"
    return "shared" if call.decision else "tie"


def _bare_row(call: Call, index: int, row: Row, book: Rulebook) -> RowView:
    """Who is rolling what, and what is wanted of them: nothing here depends on how it came out."""
    waiting = row.waiting
    lacking: list[Need] = needs(row, book) if waiting else []
    view: RowView = {
        "index": index,
        "actor": row.actor,
        "kind": row.test.kind,
        "label": row.label,
        "title": title(row, book),
        "state": "waiting" if waiting else "rolled",
        "result": None,
        "outcome": None,
        "actions": [],
        "needs": lacking,
    }
    if waiting:
        view["waits"] = {"requested": row.roll_requested, "called": call.called, "until": call.opened + DAY}
        if "traits" in lacking:
            view["answers"] = list(book.section("save", book.saves).questions)
        if skills := row.skills_instead:
            view["instead"] = skills[0].title or skills[0].label
    return view


def _blind_row(view: RowView, call: Call) -> RowView:
    if view["kind"] == "save":  # its category would say what the trap is
        view["label"], view["title"] = "save", ""
        if call.called:
            view["needs"] = []
            view.pop("answers", None)
    return view


def _with_result(view: RowView, call: Call, row: Row) -> RowView:
    view["result"] = row.result
    if row.tick:
        view["tick"] = True
    if word := row.last_word:
        _add_bargain(view, row, word)
    if call.damage or len(row.log) > 1 or word:
        due, share, sequence = call.due(row), call.share(row), row.applications
        if due or share or sequence:
            view["harm"] = {"due": due, "share": share, "applied": row.applied, "sequence": sequence}
    return view


def _add_bargain(view: RowView, row: Row, word: Entry) -> None:
    if ruling := row.ruling:
        view["state"] = "skipped" if ruling.deed == "skipped" else "ruled"
    if word.deed in ("asked", "offered"):
        offer, seen = word.deed == "offered", len(row.log)
        view["question"] = {"offer": offer, "cost": word.cost, "seen": seen, "until": word.at + DAY}
    elif word.deed in ("refused", "declined"):
        view["closed"] = word.deed
    if cost := row.cost:
        view["cost"], view["owed"] = cost, row.owed


def _table_row(view: RowView, row: Row, book: Rulebook) -> RowView:
    if row.waiting and row.proposals:
        # A helper may be a monster, whose score is not for players.
        unsaid = {"text": "", "bonus": 0, "helper": None}
        view["proposals"] = [one.but(score=None, **(unsaid if one.private else {})) for one in row.proposals]
    if not row.hidden:
        _add_numbers(view, row, book)
        if "terms" in view and not row.odds_are_public:
            del view["terms"]["odds"]
    elif row.outcome and row.outcome.kind != "percentile":
        shown = _outcome(row.outcome).items()
        view["outcome"] = cast(OutcomeView, {key: value for key, value in shown if key in _SHOWN_WITHOUT_TARGET})
    return view


def _gm_row(view: RowView, call: Call, row: Row, book: Rulebook) -> RowView:
    _add_numbers(view, row, book)
    view["hidden"] = row.hidden
    view["prompt"] = prompts(call, row, book)
    view["seen"] = len(row.log)
    view["log"] = row.log
    if not call.shows(row):
        view["unseen"] = True
    if row.waiting and row.proposals:
        view["proposals"] = list(row.proposals)
    if row.remembered is not None:
        view["remembered"] = row.remembered
    if row.suggested_difficulty:
        view["suggested_difficulty"] = row.suggested_difficulty
    if row.waiting and isinstance(row.test, Percentile) and own_needs(row, book) == ["difficulty"]:
        names = book.section("percentile", book.percentile).difficulties
        view["odds_by_difficulty"] = {name: float(row.test.but(difficulty=name).odds(book)) for name in names}
    return view


def _add_numbers(view: RowView, row: Row, book: Rulebook) -> None:
    if row.outcome:
        view["outcome"] = _outcome(row.outcome)
    elif row.waiting and not own_needs(row, book):
        view["terms"] = _terms(row, book)
    else:
        return
    view["passes"] = ">=" if book.rules_for(row.test.kind).roll_over else "<="


def _outcome(outcome: SoloOutcome) -> OutcomeView:
    return cast(OutcomeView, vars(outcome))


def _terms(row: Row, book: Rulebook) -> TermsView:
    terms = row.test.terms(book)
    certain = [AidOutcome(label=aid.label, bonus=aid.bonus) for aid in terms.aid if aid.score is None]
    return {
        "base": terms.base,
        "target": terms.target(sum(aid.bonus for aid in certain)),
        "odds": float(terms.odds()),
        "modifiers": terms.modifiers,
        "aid": certain,
        "to_roll": [Modifier(label=aid.label, bonus=aid.bonus) for aid in terms.aid if aid.score is not None],
        "attribute": getattr(row.test, "attribute", None),
        "difficulty": row.test.difficulty,
    }
