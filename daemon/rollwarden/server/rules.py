"""What a connection is sheet_handout of its world's rulebook and sheet."""

import sqlite3

from rollwarden_rules import Rulebook, RulesError
from rollwarden_rules.sheet import Sheet

from ..service import Sender, Service
from ..store.bonuses import all_standing
from ..store.worlds import chosen_rulebook
from ..table.sheets.subjects import subjects
from ..table.views import desk
from ..table.views.drawing import Action
from ..table.views.handout import handout
from .wire import ListedRulebook, Rules


def rules_for(db: sqlite3.Connection, service: Service, sender: Sender) -> Rules:
    book, sheet_handout, problem, warnings = None, None, None, []
    controls: dict[str, list[Action]] = {}
    try:
        book = service.book(db, sender.world)
    except RulesError as error:
        problem = str(error)
    try:
        if sender.system:
            sheet, mappable = service.sheet(sender), not service.files.sheet(sender.system).has_numbers
            sheet_handout = handout(book, sheet, all_standing(db, sender.world, of_players=True), mappable=mappable)
            controls = {
                "rolls": desk.quick_rolls(book) if book else [],
                "debts": [desk.note_a_debt()],
                "bonuses": desk.standing_bonuses(all_standing(db, sender.world), subjects(book, sheet) if book else []),
            }
            warnings = _mismatch(book, sheet) if book and sheet.has_numbers else []
    except RulesError as error:
        problem = problem or str(error)
    return Rules(
        chosen=chosen_rulebook(db, sender.world),
        book=book,
        problem=problem,
        warnings=warnings,
        rulebooks=[_listed(name, one) for name, one in service.files.rulebooks.contents().items()],
        handout=sheet_handout,
        desk=controls,
    )


def _mismatch(book: Rulebook, sheet: Sheet) -> list[str]:
    """A key or two is a slip in a file. More than that is a rulebook for another game."""
    lacking = sheet.lacks(book)
    advice = f"The rulebook {book.title!r} does not fit the sheets of {sheet.title}. Choose another under Connection"
    return [advice] if len(lacking) > 2 else lacking


def _listed(name: str, book: Rulebook | str) -> ListedRulebook:
    if isinstance(book, str):
        return ListedRulebook(name=name, title=name, summary="", problem=book)
    return ListedRulebook(name=name, title=book.title, summary=book.summary, problem=None)
