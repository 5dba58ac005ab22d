"""The two views of a call. The table's is the only thing that enters Foundry, where every player can read it."""

from typing import NamedTuple, cast

from rollwarden_rules import AidOutcome, Modifier, Opposed, Percentile, Rulebook, Save, SoloOutcome

from .actions import desk_until, gm_actions, gm_call_actions, player_actions, player_call_actions
from .call import Actor, Call, Entry, Row
from .needs import Need, needs
from .ruling import prompts
from .shapes import ContestVerdict, OutcomeView, RowView, TermsView, View

# Exact odds for a larger contest would keep the other worlds waiting.
MOST_SIDES_WITH_ODDS = 24

# A list of what may be shown, so that a new field of an outcome is secret until someone says otherwise.
_SHOWN_WITHOUT_TARGET = ("kind", "die", "success", "category", "reason", "trait")
_SOMEONE = Actor(uuid="secret", name="?")


class Views(NamedTuple):
    table: View
    gm: View


def views(call: Call, book: Rulebook) -> Views:
    shared = _shared(call, book)
    return Views(_for_table(shared, call, book), _for_gm(shared, call, book))


def table_view(call: Call, book: Rulebook) -> View:
    return _for_table(_shared(call, book), call, book)


def _for_table(shared: View, call: Call, book: Rulebook) -> View:
    if call.blind:
        return _blind(call, book)
    view = shared.copy()
    view["rows"] = [_table_row(drawn.copy(), row, book) for drawn, row in zip(shared["rows"], call.rows, strict=True)]
    # What a trap does is not shown until it has done it.
    if call.damage and call.damage_total is not None:
        view["damage"] = call.damage
    return view


def _for_gm(shared: View, call: Call, book: Rulebook) -> View:
    view = shared.copy()
    view["rows"] = [
        _gm_row(drawn.copy(), call, row, book) for drawn, row in zip(shared["rows"], call.rows, strict=True)
    ]
    view["actions"] = shared["actions"] + gm_call_actions(call)
    view["desk_until"] = desk_until(call, book)
    view["log"] = call.log
    view["cost_presets"] = book.cost_presets
    view["bonus_steps"] = book.bonus_steps
    if book.percentile:
        view["difficulties"] = list(book.percentile.difficulties)
    if call.damage:
        view["damage"] = call.damage
    if (
        call.opposed
        and len(call.rows) <= MOST_SIDES_WITH_ODDS
        and all(row.waiting and not row.test.needs(book) for row in call.rows)
    ):
        contest = Opposed(sides=tuple(row.test for row in call.rows if not isinstance(row.test, Save)))
        for row_view, odds in zip(view["rows"], contest.odds(book).wins, strict=True):
            row_view["odds_of_winning"] = float(odds)
    return view


def title(row: Row, book: Rulebook) -> str:
    if isinstance(row.test, Save):
        return book.section("save", book.saves).categories[row.label].name
    return row.title or book.ability_names.get(row.label, row.label)


def _frame(call: Call, book: Rulebook, rows: list[RowView]) -> View:
    return {
        "opened": call.opened,
        "rulebook": {"name": call.rulebook, "title": book.title, "digest": call.digest},
        "visibility": call.visibility,
        "whisper": call.visibility == "private",
        "note": call.note,
        "opposed": call.opposed,
        "rows": rows,
        "dice": (),
        "actions": player_call_actions(call),
    }


def _shared(call: Call, book: Rulebook) -> View:
    """What both views say of a call that is not blind: how it came out, without the numbers."""
    view = _frame(call, book, [_shared_row(call, row, book) for row in call.rows])
    view["dice"] = call.throws
    if (winners := call.winners) is not None:
        view["winners"] = winners
        view["verdict"] = _verdict(call, len(winners))
    if call.damage_total is not None:
        view["damage_total"] = call.damage_total
    return view


def _verdict(call: Call, winners: int) -> ContestVerdict:
    if winners == 0:
        return "nobody"
    if call.decision and call.decision.partial:
        return "partial"
    if winners == 1:
        return "win"
    return "shared" if call.decision else "tie"


def _bare_row(call: Call, row: Row, book: Rulebook) -> RowView:
    """Who is rolling what, and what is wanted of them: nothing here depends on how it came out."""
    waiting = row.waiting
    lacking: list[Need] = needs(row, book) if waiting else []
    view: RowView = {
        "actor": row.actor,
        "kind": row.test.kind,
        "label": row.label,
        "title": title(row, book),
        "state": "waiting" if waiting else "rolled",
        "result": None,
        "outcome": None,
        "actions": player_actions(call, row, lacking, book),
        "needs": lacking,
    }
    if "traits" in lacking:
        view["answers"] = list(book.section("save", book.saves).questions)
    if waiting and row.instead:
        view["instead"] = row.instead.title or row.instead.label
    return view


def _blind(call: Call, book: Rulebook) -> View:
    view = _frame(call, book, [_bare_row(call, row, book) for row in call.rows])
    # Players need not learn that the GM has rolled for a monster that they have yet to meet, or which.
    unmet = not any(row.actor.player_owned for row in call.rows)
    if unmet:
        view["whisper"], view["note"] = True, ""
    for row in view["rows"]:
        if unmet or row["kind"] == "save":  # a save's category would say what the trap is
            row["label"], row["title"] = row["kind"], ""
        if unmet:
            row["actor"] = _SOMEONE
            row.pop("instead", None)
    return view


def _shared_row(call: Call, row: Row, book: Rulebook) -> RowView:
    view = _bare_row(call, row, book)
    view["result"] = row.result
    if row.tick:
        view["tick"] = True
    if word := row.last_word:
        _add_bargain(view, row, word)
    if word or call.damage:
        due, share, sequence = call.due(row), call.share(row), row.applications
        if due or share or sequence:
            view["harm"] = {"due": due, "share": share, "applied": row.applied, "sequence": sequence}
    return view


def _add_bargain(view: RowView, row: Row, word: Entry) -> None:
    if ruling := row.ruling:
        view["state"] = "skipped" if ruling.deed == "skipped" else "ruled"
    if word.deed in ("asked", "offered"):
        view["question"] = {"offer": word.deed == "offered", "cost": word.cost, "seen": len(row.log)}
    elif word.deed in ("refused", "declined"):
        view["closed"] = word.deed
    if cost := row.cost:
        view["cost"], view["owed"] = cost, row.owed


def _table_row(view: RowView, row: Row, book: Rulebook) -> RowView:
    if row.waiting and row.proposals:
        view["proposals"] = [proposal.but(score=None) for proposal in row.proposals]  # a helper may be a monster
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
    view["actions"] = view["actions"] + gm_actions(call, row, view["needs"], book)
    view["hidden"] = row.hidden
    view["prompt"] = prompts(call, row, book)
    view["seen"] = len(row.log)
    view["log"] = row.log
    if row.waiting and row.proposals:
        view["proposals"] = list(row.proposals)
    if row.remembered is not None:
        view["remembered"] = row.remembered
    if row.suggested_difficulty:
        view["suggested_difficulty"] = row.suggested_difficulty
    if row.waiting and isinstance(row.test, Percentile) and row.test.needs(book) == ["difficulty"]:
        names = book.section("percentile", book.percentile).difficulties
        view["odds_by_difficulty"] = {name: float(row.test.but(difficulty=name).odds(book)) for name in names}
    return view


def _add_numbers(view: RowView, row: Row, book: Rulebook) -> None:
    if row.outcome:
        view["outcome"] = _outcome(row.outcome)
    elif row.waiting and not row.test.needs(book):
        view["terms"] = _terms(row, book)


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
