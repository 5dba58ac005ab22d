"""Asking for dice, and letting them fall."""

from collections.abc import Sequence

from rollwarden_rules import Dice, GivenDice, Percentile, Rulebook, RulesError, roll_damage
from rollwarden_rules.contests import strength
from rollwarden_rules.dice import Handful
from rollwarden_rules.names import fold
from rollwarden_rules.real_dice import as_faces, read_dice
from rollwarden_rules.section import CheckRules

from ..model.call import Call, Thrown
from ..model.commands import RollDice
from ..model.log import DICE, Deed, Entry
from ..model.needs import needs, with_traits
from ..model.row import Row
from ..policy import gates
from ..policy.audiences import as_it_looks
from ..refusals import Refusal
from ..sheets.context import Context
from ..sheets.fresh_numbers import reread_row
from ..sheets.standing_bonuses import with_bonuses
from ..words import phrase
from .plans import with_modifiers
from .registry import Passage, on_call

_WEAKEST = (-2,)
"""The strength of a failure, which counts only if the GM rules it a success."""


def _rolling(call: Call, command: RollDice) -> list[Passage]:
    own = gates.own_rows(call, command.by)
    # With no row of their own, the sender is refused for the first.
    named = command.rows or [index for index in own if call.rows[index].waiting] or own or [0]
    return [Passage(gates.say_against if command.against else gates.roll, index) for index in named]


@on_call(RollDice, _rolling)
def request_dice(call: Call, command: RollDice, context: Context) -> Call:
    """One answer to "what is it against?" holds for every row that its giver speaks for."""
    rows = list(call.rows)
    for index in gates.own_rows(call, command.by):
        row = rows[index]
        if command.against and row.ask_traits and row.outcome is None:
            row = with_traits(row, command.against, context.book)
        if row.waiting and (command.rows is None or index in command.rows):
            if command.skill:
                row = choose_skill(row, None if command.skill is True else command.skill)
                row = reread_row(row, context)  # its helpers now roll that skill too
            row = row.requested_by(context.by.user)
        rows[index] = row
    return call.but(rows=tuple(rows))


def choose_skill(row: Row, key: str | None) -> Row:
    """The skill replaces the save for good, so nobody rolls both. Without a key it is the first that is allowed."""
    skill = next((one for one in row.skills_instead if key is None or fold(one.label) == fold(key)), None)
    if skill is None:
        raise Refusal("invalid", "no such skill is allowed instead on that row", phrase("Refusal.NoSkill"))
    standing, row = row.standing, with_bonuses(row, (), row.switched)
    test = Percentile(
        skill=skill.skill,
        modifiers=with_modifiers(row, *skill.modifiers).test.modifiers,
        aid=row.test.aid,
        advantage=row.test.advantage,
    )
    row = row.with_test(test, label=skill.label, title=skill.title, instead=(), is_skill=True, remembered=None)
    return with_bonuses(row, standing, row.switched)


def let_dice_fall(call: Call, context: Context) -> Call:
    """Roll every row that was asked for and needs nothing, and then any damage that now has someone to fall on."""
    rows, throws = list(call.rows), list(call.throws)
    for index, row in enumerate(rows):
        if row.roll_requested and row.waiting and not needs(row, context.book):
            rows[index] = _fallen(row, context)
            throws += [] if row.real_faces else dice_of(rows[index], index, row.roller or context.by.user, context)
    return _with_damage(_with_places(call.but(rows=tuple(rows), throws=tuple(throws))), context)


def _fallen(row: Row, context: Context) -> Row:
    if not row.real_faces:
        return judged(row, context.dice, context.entry(Deed.ROLLED).but(user=row.roller or context.by.user), context)
    # Helpers whose dice were not entered with it roll the daemon's.
    faces = [face for handful in helpers_handfuls(row, context.book) for face in handful.throw(context.dice)]
    user, real = row.roller or context.by.user, row.real_faces
    try:
        return with_real_dice(row.but(real_faces=()), real, user, context, helpers=faces)
    except RulesError:  # the row takes other dice by now
        return row.but(real_faces=(), roll_requested=False)


def helpers_handfuls(row: Row, book: Rulebook) -> list[Handful]:
    terms = row.test.terms(book)
    return [terms.rules_of(aid).handful for aid in terms.aid if aid.score is not None]


def own_handfuls(row: Row, book: Rulebook) -> list[Handful]:
    return [row.test.rules(book).handful] * (1 + abs(row.test.advantage))


def with_real_dice(
    row: Row, typed: str | Sequence[int], user: str, context: Context, *, helpers: Sequence[int] | None = None
) -> Row:
    """`helpers` are the faces of its helpers, unless those are among what was typed."""
    handfuls = [*(helpers_handfuls(row, context.book) if helpers is None else ()), *own_handfuls(row, context.book)]
    numbers = read_dice(typed, handfuls)
    entry = context.entry(Deed.ENTERED, text=", ".join(map(str, numbers))).but(user=user)
    return judged_as_read(row, helpers or (), numbers, handfuls, entry, context)


def judged_as_read(
    row: Row,
    helpers: Sequence[int],
    numbers: Sequence[int],
    handfuls: Sequence[Handful],
    entry: Entry,
    context: Context,
) -> Row:
    faces = as_faces(numbers, handfuls)
    row = judged(row, GivenDice([*helpers, *faces]), entry, context)
    # Where only totals were read out, nobody knows the faces.
    return row.but(outcome=row.outcome.but(faces=())) if row.outcome and len(faces) > len(numbers) else row


def _with_places(call: Call) -> Call:
    """Each side of a contest learns how it fared. A tie is nobody's loss."""
    if not call.opposed:
        return call
    winners, won = call.winners, "won_in_part" if call.verdict == "partial" else "won"
    undecided = "open" if any(row.waiting for row in call.rows) else None
    places = [undecided if winners is None else won if index in winners else "lost" for index in range(len(call.rows))]
    return call.but(rows=tuple(row.but(in_contest=place) for row, place in zip(call.rows, places, strict=True)))


def judged(row: Row, dice: Dice, entry: Entry, context: Context) -> Row:
    """This is the only place where dice become an outcome."""
    outcome = row.test.outcome(context.book, dice)
    odds = None if outcome.success is None else float(row.test.odds(context.book))
    rules, rank = row.test.rules(context.book), None
    if isinstance(rules, CheckRules) and rules.winner != "margin" and outcome.kind != "save":
        rank = strength(rules, outcome) if outcome.success else _WEAKEST
    if entry.deed in DICE:
        row = as_it_looks(row, actor) if row.outcome and (actor := context.actors.get(row.actor.uuid)) else row
        row = row.but(sheet_as_of=context.sheets_as_of if row.from_sheet else None)
    return row.noting(entry.but(number=outcome.die), outcome=outcome, odds=odds, strength=rank)


def dice_of(row: Row, index: int, user: str, context: Context, *, helpers: bool = True) -> list[Thrown]:
    if row.outcome is None:
        return []
    throws = [(one.sides, one.faces) for one in row.test.rules(context.book).handful.throws(row.outcome.faces)]
    if helpers and row.outcome.aid:
        terms = row.test.terms(context.book)
        aid = zip(terms.aid, row.outcome.aid, strict=True)
        throws[:0] = [(terms.rules_of(one).handful.sides, rolled.faces) for one, rolled in aid if rolled.faces]
    return [Thrown(sides=sides, faces=faces, row=index, user=user) for sides, faces in throws]


def _with_damage(call: Call, context: Context) -> Call:
    if (damage := call.damage) is None:
        return call
    if damage.each:
        for index, row in enumerate(call.rows):
            if row.result and row.damage_total is None:
                total, throw = roll_damage(damage.formula, context.dice)
                call = call.with_row(index, row.but(damage_total=total)).throwing(throw, index)
    elif call.damage_total is None and (call.source or any(row.result for row in call.rows)):
        # A message's damage is rolled at once, since other cards may be against it too.
        total, throw = roll_damage(damage.formula, context.dice)
        call = call.but(damage_total=total).throwing(throw)
    return call
