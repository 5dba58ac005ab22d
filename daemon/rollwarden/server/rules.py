"""What a connection is told of its world's rulebook and sheet."""

from rollwarden_rules import Rulebook, RulesError
from rollwarden_rules.sheet import Sheet

from ..app.desk import clocks_for, desk
from ..app.trip import Trip
from ..language import words_of
from ..store.worlds import allows_real_dice, chosen_rulebook
from ..table.policy.secrecy import ANYONE
from ..table.views.handout import handout
from ..table.words import detailed, phrase, term
from .alerts import about_the_rules
from .wire.outgoing import DeskChanged, ListedRulebook, Rules


def rules_for(trip: Trip) -> Rules:
    db, service, sender = trip.db, trip.service, trip.sender
    book, sheet_handout, problem, warnings = None, None, None, []
    chosen = chosen_rulebook(db, sender.world)
    try:
        chosen = trip.chosen()
        book = trip.book()
    except RulesError as error:
        problem = str(error)
    try:
        if foundry := sender.foundry:
            sheet, own = service.sheet(foundry), service.files.sheet(foundry.system)
            sheet_handout = handout(book, sheet, mappable=not own.has_numbers)
            warnings = _mismatch(book, sheet) if book and sheet.has_numbers else []
            if own.name and own.is_empty:
                warnings.append(f"The sheet file {own.name!r} is empty. Fill it in, or delete it")
    except RulesError as error:
        problem = problem or str(error)
    return Rules(
        chosen=chosen,
        real_dice=allows_real_dice(db, sender.world),
        alerts=about_the_rules(problem, warnings, sender.version),
        book=book,
        problem=problem,
        warnings=warnings,
        rulebooks=[_listed(name, one, chosen) for name, one in service.files.rulebooks.contents().items()],
        handout=sheet_handout,
    )


def desk_for(trip: Trip) -> DeskChanged:
    return DeskChanged(desk=desk(trip), open_clocks=clocks_for(trip, ANYONE))


def _mismatch(book: Rulebook, sheet: Sheet) -> list[str]:
    """A key or two is a slip in a file. More than that is a rulebook for another game."""
    lacking = sheet.lacks(book)
    advice = f"The rulebook {book.title!r} does not fit the sheets of {sheet.title}. Choose another under Connection"
    return [advice] if len(lacking) > 2 else lacking


def _listed(name: str, book: Rulebook | str, chosen: str | None) -> ListedRulebook:
    title, summary, problem = (name, "", book) if isinstance(book, str) else (book.title, book.summary, None)
    is_shipped = name in words_of("en")["Summary"]
    return ListedRulebook(
        name=name,
        title=title,
        summary=summary,
        problem=problem,
        chosen=name == chosen,
        label=term(title),
        words=detailed(problem, "Trouble.File") if problem else phrase(f"Summary.{name}") if is_shipped else summary,
    )
