"""The numbers in a view of a row: its terms before the roll, and its outcome and degree after."""

from collections.abc import Iterable
from typing import cast

from rollwarden_rules import AidOutcome, Modifier, Percentile, Rulebook, SoloOutcome
from rollwarden_rules.section import Degree

from ..model.log import Deed
from ..model.needs import own_needs
from ..model.row import Row
from ..words import Words, phrase, term
from .shapes import OutcomeView, RowView, TermsView

# A list of what may be shown, so that a new field of an outcome is secret until someone says otherwise.
_SHOWN_WITHOUT_TARGET = ("kind", "key", "die", "faces", "success", "category", "reason", "trait")


def add_numbers(view: RowView, row: Row, book: Rulebook) -> None:
    if row.outcome and not row.void:
        view["outcome"] = _outcome(row.outcome)
        _add_degree(view, row, book, without_target=False)
    elif row.waiting and not own_needs(row, book):
        view["terms"] = _terms(row, book)
        planned = any(entry.deed == Deed.PRICED for _, entry in row.latest_first())
        told_apart = {one.label for one in row.standing if one.penalty}
        priced = [one for one in row.test.modifiers if one.label not in told_apart] if planned else []
        help_ = [Modifier(label=aid.label, bonus=aid.bonus) for aid in row.test.aid]
        if granted := [*priced, *help_]:
            view["granted"] = granted
    else:
        return
    rules = row.test.rules(book)
    view["dice"], view["passes"] = rules.dice, rules.passes
    if labels := _rulebooks_labels(row, (view["outcome"] or view["terms"])["modifiers"], book):
        view["labels"] = labels
    if penalties := [Modifier(label=one.label, bonus=one.bonus) for one in row.standing if one.penalty]:
        view["penalties"] = penalties
    if row.test.advantage:
        view["advantage"] = row.test.advantage
    _add_earlier(view, row)
    named = row.test.difficulty_under(book) if isinstance(row.test, Percentile) else None
    if named and len(book.section("percentile", book.percentile).difficulties) > 1:
        view["difficulty"] = named


def add_die_alone(view: RowView, row: Row, book: Rulebook, *, with_the_die: bool) -> None:
    """What can be shown of a roll whose target is hidden."""
    if row.outcome is None or row.void:
        return
    if with_the_die:
        shown = _outcome(row.outcome).items()
        view["outcome"] = cast(OutcomeView, {key: value for key, value in shown if key in _SHOWN_WITHOUT_TARGET})
        _add_earlier(view, row)
    _add_degree(view, row, book, without_target=True)


def _rulebooks_labels(row: Row, modifiers: Iterable[Modifier], book: Rulebook) -> dict[str, Words]:
    labels = {one.label: term(one.label) for one in modifiers if one not in row.test.modifiers}
    labels |= {one.label: term(one.label) for one in row.standing if one.penalty}
    for aid, helper in row.aid_with_helpers:
        name = book.ability_names.get(helper.ability or "") if helper else None
        if name and aid.label.endswith(f" ({name})"):
            labels[aid.label] = phrase(
                "Card.HelperRolls", label=aid.label.removesuffix(f" ({name})"), ability=term(name)
            )
    return labels


def _add_earlier(view: RowView, row: Row) -> None:
    if row.earlier:
        view["earlier"], view["were_real"] = [one.outcome.die for one in row.earlier], [one.real for one in row.earlier]


def degree_for(success: bool, row: Row, book: Rulebook) -> Degree | None:
    """What a ruled success or failure is called, where a roll names all of its results, as morale does."""
    if row.adopted:
        return None
    rules = row.test.rules(book)
    plain = [one for one in rules.degrees if {one.faces, one.share, one.to} == {None}]
    if not (row.kind == "roll" and rules.passes and plain and plain[-1].on is None):
        return None
    return next(one for one in plain if one.on in (None, "success" if success else "failure"))


def _add_degree(view: RowView, row: Row, book: Rulebook, *, without_target: bool) -> None:
    """A ruling replaces it. One that a share of the target had a say in is hidden with the target."""
    if row.ruling:
        if row.result in ("success", "failure") and (named := degree_for(row.result == "success", row, book)):
            view["degree"] = {"name": named.name, "tone": named.tone, "alone": True}
        return
    if not ((outcome := row.outcome) and outcome.degree):
        return
    # Two may share a name, so it is found by what fits.
    bonuses: tuple[Modifier | AidOutcome, ...] = (*outcome.modifiers, *outcome.aid)
    degrees, bonus = row.test.rules(book).degrees, sum(one.bonus for one in bonuses)
    place, last = (
        [one.fits(outcome.die, bonus, outcome.target, outcome.success) for one in degrees].index(True),
        degrees[-1],
    )
    if not (without_target and outcome.success and any(degree.share for degree in degrees[: place + 1])):
        alone = row.kind == "roll" and {last.on, last.faces, last.share, last.to} == {None}
        view["degree"] = {"name": outcome.degree, "tone": degrees[place].tone, "alone": alone}


def _outcome(outcome: SoloOutcome) -> OutcomeView:
    return cast(OutcomeView, vars(outcome))


def _terms(row: Row, book: Rulebook) -> TermsView:
    test = row.test
    terms = test.terms(book)
    certain = [AidOutcome(label=aid.label, bonus=aid.bonus) for aid in terms.aid if aid.score is None]
    view: TermsView = {
        "base": None,
        "target": None,
        "modifiers": terms.modifiers,
        "aid": certain,
        "to_roll": [Modifier(label=aid.label, bonus=aid.bonus) for aid in terms.aid if aid.score is not None],
        "attribute": getattr(test, "attribute", None),
        "difficulty": test.difficulty_under(book) if isinstance(test, Percentile) else None,
    }
    if terms.rules.passes:
        view["base"], view["target"] = terms.base, terms.target(sum(aid.bonus for aid in certain))
    return view
