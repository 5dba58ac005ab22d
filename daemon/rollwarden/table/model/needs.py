"""What a row still lacks before its die can fall, and what its rules let it take."""

from collections.abc import Iterable
from typing import Literal

from rollwarden_rules import Check, Roll, Rulebook, Save
from rollwarden_rules.costs import NextRoll
from rollwarden_rules.names import fold, require
from rollwarden_rules.rulebook import OtherRollRules
from rollwarden_rules.section import CheckRules

from .row import Row

Need = Literal["score", "save", "attribute", "skill", "difficulty", "price", "traits"]
_NUMBERS = ("score", "save", "attribute", "skill")


def needs(row: Row, book: Rulebook) -> list[Need]:
    lacking = own_needs(row, book)
    if row.proposals:
        lacking.append("price")
    if row.ask_traits and isinstance(row.test, Save) and _traits_matter(row.test, row.label, book):
        lacking.append("traits")
    return lacking


def own_needs(row: Row, book: Rulebook) -> list[Need]:
    """What its test lacks before it has a target."""
    lacking: list[Need] = [*row.test.needs(book)]
    return ["skill"] if lacking and row.is_skill else lacking


def is_a_blank(lacking: Iterable[Need]) -> bool:
    """Whether a number that a sheet should hold is among these needs."""
    return any(need in _NUMBERS for need in lacking)


def lacks_number(row: Row, book: Rulebook) -> bool:
    return is_a_blank(own_needs(row, book))


def number_is_the_gms(row: Row) -> bool:
    """The GM typed it, and so may have to put it right."""
    scoreless = isinstance(test := row.test_or_debt, Check | Roll) and test.score is None
    return row.remembered is not None or (row.fixed and not scoreless)


def takes_aid(row: Row, book: Rulebook) -> bool:
    return isinstance(rules := row.test.rules(book), CheckRules) and rules.aid


def takes_costs(row: Row, book: Rulebook) -> bool:
    return bool(row.adopted) or row.test.rules(book).costs


def has_something_to_pass(row: Row, book: Rulebook) -> bool:
    return bool(row.adopted) or row.test.rules(book).passes is not None


def kind_of_next_roll(row: Row, book: Rulebook) -> NextRoll:
    """The kind of roll on which a penalty falls, if it is this row's cost. A door's d6 passes it on to a check."""
    if row.adopted and row.adopted.has_a_message:
        return "system"
    own = None if row.kind in ("debt", "adopted") else kind_for_penalties(row, book)
    return own or ("check" if book.checks else "percentile" if book.percentile else "system")


def kind_for_penalties(row: Row, book: Rulebook) -> NextRoll | None:
    """The kind of penalty that a row's own die suffers."""
    if isinstance(test := row.test, Roll):
        return "percentile" if test.rules(book).dice == "1d100" else None
    return test.kind


def takes_a_speaker(row: Row, book: Rulebook) -> bool:
    rules = row.test.rules(book) if isinstance(row.test_or_debt, Roll) and not row.is_skill else None
    return isinstance(rules, OtherRollRules) and rules.is_for_sides and rules.side == "other" and bool(rules.bonus)


def memory_key(row: Row, book: Rulebook) -> str | None:
    """What a number that the GM gives is remembered under. One that no sheet could hold is new each time."""
    if isinstance(row.test, Roll) and row.is_skill:
        return ":".join(row.rolls)
    if isinstance(row.test, Roll) and not row.test.rules(book).sheet:
        return None
    return f"{row.kind}:{fold(row.label)}"


def with_traits(row: Row, against: str, book: Rulebook, *, in_place: bool = False) -> Row:
    """The row, told what its save is against. `in_place` drops what an earlier answer said."""
    assert isinstance(row.test, Save), "only a save is against something"
    choices = row.test.rules(book).questions
    kept = [one for one in row.test.traits if not (in_place and any(one in said for said in choices.values()))]
    traits = dict.fromkeys((*kept, *choices[require("answer", against, choices)]))
    category = row.label if in_place else row.test.category  # the traits that chose it may just have gone
    return row.with_test(row.test.but(category=category, traits=tuple(traits)), ask_traits=False)


def targets_by_traits(row: Row, book: Rulebook) -> dict[str, int]:
    """Empty unless it is a save with a number, and the answer changes its target."""
    if not isinstance(row.test, Save) or own_needs(row, book):
        return {}
    terms = {
        name: with_traits(row, name, book, in_place=True).test.terms(book) for name in row.test.rules(book).questions
    }
    targets = {name: one.target() for name, one in terms.items()}
    return targets if len({*targets.values()}) > 1 else {}


def _traits_matter(save: Save, category: str, book: Rulebook) -> bool:
    # Any number will do, since only the bonuses differ, and the real one may still be missing.
    numbered = save.but(saves={category: 10})
    choices = book.section("save", book.saves).questions.values()
    return len({numbered.but(traits=(*save.traits, *traits)).terms(book).target() for traits in choices}) > 1


def title(row: Row, book: Rulebook) -> str:
    if row.adopted:
        return row.title
    if row.kind == "save":
        return book.section("save", book.saves).categories[row.label].name
    if isinstance(row.test_or_debt, Roll) and not row.title:
        return book.roll(row.test_or_debt.key).name
    return row.title or book.ability_names.get(row.label, row.label)
