"""The facts that a view of a call holds, at the level that `policy` gives its viewer. The rest is left out."""

from collections.abc import Container, Sequence
from itertools import groupby

from rollwarden_rules import Opposed, Percentile, Rulebook, Save

from ..model.call import MOST_ROLLING_HELPERS, Call
from ..model.commands import By
from ..model.log import SUCCESSES, Deed, Entry, Role
from ..model.needs import Need, needs, own_needs, title
from ..model.row import NOBODY, Row
from ..policy import secrecy
from ..policy.secrecy import Level
from ..policy.waiting import For, Wait, costs_await_a_reveal, is_known
from .notes import debt_words, quote_words
from .numbers import add_die_alone, add_numbers
from .shapes import RowView, View

# Exact odds for a larger contest would keep the other worlds waiting.
MOST_SIDES_WITH_ODDS = 24
MOST_HELPERS_WITH_ODDS = 6


def views_for(
    call: Call, book: Rulebook, waits: Sequence[Wait], viewers: Sequence[By], awaiting_sheet_update: Container[int] = ()
) -> list[View]:
    """One for each viewer, with nothing drawn yet."""
    rows: list[list[RowView]] = [[] for _ in viewers]
    affordable = call.rolling_helpers <= MOST_ROLLING_HELPERS
    awaited = {index: [*found] for index, found in groupby(waits, key=lambda wait: wait.row)}
    for index, row in enumerate(call.rows):
        bare = _bare_row(call, index, row, book)
        full = _with_result(bare.copy(), call, row)
        odds, its_waits = None, awaited.get(index, ())
        for viewer, shown in zip(viewers, rows, strict=True):
            if not (known := secrecy.level(call, row, viewer)):
                continue
            view = (
                _rolled(bare.copy(), call, row, viewer)
                if known == Level.ROLLED
                else _known(full.copy(), row, known, viewer, book)
            )
            if secrecy.sees_behind_the_screen(viewer):
                prompt = any(wait.what == For.RULING for wait in its_waits)
                _add_the_gms(view, call, row, book, prompt=prompt, awaiting_sheet_update=index in awaiting_sheet_update)
            if row.waiting:
                on = {wait.what for wait in its_waits if is_known(call, wait, viewer)}
                view["waits"] = {"requested": row.roll_requested, "called": call.called, "on_the_gm": on != {For.DIE}}
            if affordable and "terms" in view and view["passes"] and secrecy.knows_the_odds(call, row, viewer):
                view["terms"]["odds"] = odds = odds or float(row.test.odds(book))
            shown.append(view)
    return [_view(call, book, viewer, shown) for viewer, shown in zip(viewers, rows, strict=True)]


def _view(call: Call, book: Rulebook, viewer: By, rows: list[RowView]) -> View:
    for_gm = secrecy.sees_behind_the_screen(viewer)
    view: View = {
        "audience": "gm" if for_gm else "table",
        "opened": call.opened,
        "rulebook": {"name": call.rulebook, "title": book.title, "digest": call.digest},
        "visibility": secrecy.visibility(call),
        "whisper": secrecy.is_for_some(call),
        "note": "",
        "opposed": call.opposed and len(rows) > 1,
        "rows": rows,
        "dice": (),
        "actions": [],
        "waiting": [],
    }
    if view["whisper"] and (readers := secrecy.whispered_to(call)):
        view["readers"] = readers
    if secrecy.knows_the_occasion(call, viewer):
        _add_the_occasion(view, call, book)
        _add_the_upshot(view, call, viewer)
    if for_gm:
        view["log"] = call.log
        if secrecy.has_no_card(call):
            view["held"] = True
        _add_odds_of_winning(rows, call, book)
    return view


def _add_the_occasion(view: View, call: Call, book: Rulebook) -> None:
    view["note"] = call.note
    if message := call.adopted_message:
        view["message"] = message
    if call.note and call.options is None and (call.cause or call.lap):
        view["set_off"] = True
    if call.item and call.item.name:
        view["item"] = call.item.name
    if call.scene and (scene := call.scene.name if view["audience"] == "gm" else call.scene.known_as):
        view["scene"] = scene


def _add_the_upshot(view: View, call: Call, viewer: By) -> None:
    """What a trap does is not shown to a player until it has done it, to someone whose result they know."""
    for_gm, results = view["audience"] == "gm", [call.rows[row["index"]] for row in view["rows"] if row["result"]]
    if for_gm or results:
        if call.damage:
            view["damage"] = call.damage
        if call.damage_total is not None:
            view["damage_total"] = call.damage_total
        if call.condition and (for_gm or any(row.result_for_harm not in (None, *SUCCESSES) for row in results)):
            view["condition"] = call.condition
    thrown = {row["index"] for row in view["rows"] if secrecy.level(call, call.rows[row["index"]], viewer) >= Level.DIE}
    view["dice"] = tuple(one for one in call.throws if one.row in thrown or (one.row is None and "damage" in view))
    if view["opposed"] and secrecy.knows_every_side(call, viewer) and (verdict := call.verdict):
        view["winners"], view["verdict"] = call.winners or (), verdict


def _add_odds_of_winning(rows: list[RowView], call: Call, book: Rulebook) -> None:
    if call.opposed and _is_small(call) and all("terms" in row for row in rows):
        contest = Opposed(sides=tuple(row.test for row in call.rows if not isinstance(row.test, Save)))
        for row, odds in zip(rows, contest.odds(book).wins, strict=True):
            row["odds_of_winning"] = float(odds)


def _is_small(call: Call) -> bool:
    return len(call.rows) <= MOST_SIDES_WITH_ODDS and call.rolling_helpers <= MOST_HELPERS_WITH_ODDS


def _has_few_helpers(row: Row) -> bool:
    return sum(aid.score is not None for aid in row.test.aid) <= MOST_HELPERS_WITH_ODDS


def _bare_row(call: Call, index: int, row: Row, book: Rulebook) -> RowView:
    """Who is rolling what, and what is wanted of them: nothing here depends on how it came out."""
    waiting = row.waiting
    lacking: list[Need] = needs(row, book) if waiting else []
    view: RowView = {
        "index": index,
        "actor": row.actor,
        "kind": row.kind,
        "label": row.label,
        "title": title(row, book),
        "state": "waiting" if waiting else "rolled",
        "result": None,
        "outcome": None,
        "actions": [],
        "needs": lacking,
    }
    if row.has_its_own_title:
        view["own_title"] = True
    if row.adopted and not row.adopted.has_a_message:
        view["unrolled"] = True
    if row.is_skill:
        view["skill"] = True
    if row.actor.uuid == NOBODY:
        view["dice"] = row.test.rules(book).dice
    if row.is_skill and (ruling := row.ruling) and ruling.deed == Deed.LACKING:
        view["state"], view["lacks"] = "skipped", True
    elif not waiting and row.outcome is None and (ruling := row.ruling) and ruling.deed == Deed.WITHDREW:
        view["state"], view["withdrawn"] = "skipped", True
    return view


def _rolled(view: RowView, call: Call, row: Row, viewer: By) -> RowView:
    if view["kind"] == "save":  # its category would say what the trap is
        view["label"], view["title"] = "save", ""
    if not secrecy.knows_the_terms(call, row, viewer):
        view["needs"] = []
    return view


def _with_result(view: RowView, call: Call, row: Row) -> RowView:
    view["result"] = row.result
    if row.adopted and row.adopted.total is not None and row.actor.player_owned and not row.void:
        view["total"] = row.adopted.total
    if row.speaker:
        view["speaker"] = row.speaker.name
    if row.sheet_as_of and not row.void:
        view["sheet_as_of"] = row.sheet_as_of
    if row.held_die and row.waiting:
        view["holds_a_real_die" if row.has_a_real_die else "holds_a_fallen_die"] = True
    if row.happened:
        view["happened"] = True
    if row.tick:
        view["tick"] = True
    if row.quote and not row.void:
        view["quote"] = {"words": debt_words(row.quote.charge), "why": quote_words(row.quote)}
    if word := row.last_word:
        _add_bargain(view, row, word)
    if not (call.damage or call.condition or word or len(row.log) > 1 or row.entered):
        return view  # most rows have only been rolled
    _add_costs(view, row)
    judged_again = row.since_the_die((Deed.REJUDGED, Deed.OVERTURNED))
    deeds = {Deed.ENTERED: row.entered, Deed.REROLLED: row.latest([Deed.REROLLED]), Deed.OVERTURNED: judged_again}
    if mended := [deed for deed, done in deeds.items() if done and not row.void]:
        view["mended"] = mended
    if row.portion != "usual" and call.damage and row.result:
        view["portion"] = row.portion
    due, applied, share, sequence = call.due(row), row.applied, call.share(row), row.sequence
    if any(due) or share or sequence:
        view["harm"] = {
            "due": due.damage,
            "from_costs": row.damage_of_costs,
            "conditions": due.conditions,
            "share": share,
            "applied": applied.damage,
            "applied_conditions": applied.conditions,
            "sequence": sequence,
        }
        if (said := call.last_word_on_harm(row)) == Deed.WAIVED:
            view["harm"]["waived"] = True
        elif said == Deed.UNDONE:
            view["harm"]["undone"] = True
    return view


def _add_bargain(view: RowView, row: Row, word: Entry) -> None:
    if ruling := row.ruling:
        view["state"] = ruling.deed.state or "ruled"
        if ruling.text:
            view["words"] = ruling.text
    if word.deed.role is Role.QUESTION:
        view["question"] = {"offer": word.deed == Deed.OFFERED, "cost": word.cost, "costs": word.costs}
    elif word.deed.role is Role.NO_DEAL:
        view["closed"] = word.deed


def _add_costs(view: RowView, row: Row) -> None:
    if not (charges := row.charges):
        return
    view["costs"], view["cost_damage"] = [one.cost for one in charges if one.cost], [one.number for one in charges]
    view["cost"], view["owed"] = view["costs"][-1], bool(row.owed)
    view["debts"] = [
        {"id": id_, "words": debt_words(charge), "paid": payment.at if payment else None}
        for id_, payment, charge in row.debts
    ]
    if view["owed"]:
        view["debt"] = row.owed
    elif view["debts"]:
        view["paid"] = True


def _known(view: RowView, row: Row, known: Level, viewer: By, book: Rulebook) -> RowView:
    if row.proposals and row.waiting:
        view["proposals"] = secrecy.known_proposals(row, viewer)
    if plan := secrecy.known_plan(row, viewer):
        view["plan"] = plan
    if known == Level.ALL:
        add_numbers(view, row, book)
        if row.adopted and not row.void:
            view["adopted"] = row.adopted
    else:
        add_die_alone(view, row, book, with_the_die=known == Level.DIE)
        if row.adopted and not row.ruling:  # the system may be hiding even that
            view["result"] = None
    view["log"] = secrecy.known_log(row, known, viewer)
    return view


def _add_the_gms(
    view: RowView, call: Call, row: Row, book: Rulebook, *, prompt: bool, awaiting_sheet_update: bool
) -> None:
    theirs = secrecy.players_level(call, row)
    view["hidden"] = secrecy.hides_the_target(row)
    view["marker"] = f"{call.marker}-{view['index']}"
    view["debt_key"] = f"{call.id}-{view['index']}"
    view["prompt"] = prompt
    view["seen"] = len(row.log)
    if row.shown_as is not None:
        view["shown_as"] = row.shown_as
    if theirs == Level.NOTHING and not secrecy.has_no_card(call):
        view["unseen"] = True
    if theirs <= Level.ROLLED and "question" in view and view["question"]["offer"]:
        view["offer_is_held"] = True
    if awaiting_sheet_update and row.sequence:
        view["harm"] = {**view["harm"], "awaiting_sheet_update": True}
    if order := row.toll_order:
        view["toll"] = {
            "sequence": order.sequence,
            "on_the_sheet": order.on_the_sheet,
            "awaiting_sheet_update": awaiting_sheet_update,
            "missed": order.found is not None,
            "waived": order.waived,
        }
    elif row.charges and costs_await_a_reveal(call, row):
        view["costs_are_held"] = True
    if row.remembered is not None:
        view["remembered"] = row.remembered
    if row.suggested_difficulty:
        view["suggested_difficulty"] = row.suggested_difficulty
    if (
        row.waiting
        and isinstance(row.test, Percentile)
        and own_needs(row, book) == ["difficulty"]
        and _has_few_helpers(row)
    ):
        names = row.test.rules(book).difficulties
        view["odds_by_difficulty"] = {name: float(row.test.but(difficulty=name).odds(book)) for name in names}
