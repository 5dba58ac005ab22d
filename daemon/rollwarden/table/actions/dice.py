"""Asking for dice, and letting them fall."""

from collections.abc import Iterable, Sequence

from rollwarden_rules import Dice, GivenDice, Percentile, Rulebook, RulesError, SoloOutcome, roll_damage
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
from ..refusals import Refusal, in_field
from ..sheets.context import Context
from ..sheets.fresh_numbers import reread_row
from ..sheets.standing_bonuses import with_bonuses
from ..words import phrase
from .dealing import with_deals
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
            throws += [] if row.held_die else dice_of(rows[index], index, row.roller or context.by.user, context)
    return with_deals(_with_damage(_with_places(call.but(rows=tuple(rows), throws=tuple(throws))), context), context)


def _fallen(row: Row, context: Context) -> Row:
    if row.held_die:
        return with_its_held_die(row, context)
    entry = context.entry(Deed.ROLLED).but(user=row.roller or context.by.user)
    return judged(row, context.dice, entry, context)


def with_its_held_die(row: Row, context: Context) -> Row:
    """Its log has that die already. Helpers who have no die yet throw the daemon's."""
    book, numbers, for_helpers = context.book, row.held_die, dice_after(row.held_for_helpers, context.dice)
    helpers = [face for handful in helpers_handfuls(row, book) for face in handful.throw(for_helpers)]
    row = row.but(held_die=(), held_for_helpers=())
    if not row.has_a_real_die:
        return judged(row, dice_after([*helpers, *numbers], context.dice), None, context)
    try:
        handfuls = own_handfuls(row, book)
        return judged_as_read(row, helpers, read_dice(numbers, handfuls), handfuls, None, context)
    except RulesError:  # the row takes other dice by now
        return row.but(roll_requested=False)


def holding_its_die(row: Row, book: Rulebook) -> Row:
    """The row as it was just before its die fell, except that the same die will fall again."""
    if row.outcome is None:
        return row
    held = {"held_die": tuple(own_faces(row, book)), "held_for_helpers": tuple(helpers_faces(row.outcome))}
    return row.but(outcome=None, odds=None, strength=None, **held)


def own_faces(row: Row, book: Rulebook) -> Sequence[int]:
    """Where only a total was read out, nobody knows the faces."""
    assert row.outcome, "only a die that has fallen has faces"
    return row.outcome.faces or [row.outcome.die] * len(own_handfuls(row, book))


def helpers_faces(outcome: SoloOutcome) -> list[int]:
    return [face for helper in outcome.aid for face in helper.faces]


def dice_after(faces: Iterable[int], dice: Dice) -> Dice:
    """These faces first, as far as they go and fit."""
    first = iter(faces)
    return lambda sides: face if (face := next(first, 0)) in range(1, sides + 1) else dice(sides)


def helpers_handfuls(row: Row, book: Rulebook) -> list[Handful]:
    terms = row.test.terms(book)
    return [terms.rules_of(aid).handful for aid in terms.aid if aid.score is not None]


def own_handfuls(row: Row, book: Rulebook) -> list[Handful]:
    return [row.test.rules(book).handful] * (1 + abs(row.test.advantage))


def with_real_dice(
    row: Row, typed: str | Sequence[int], context: Context, *, helpers: Sequence[int] | None = None
) -> Row:
    """`helpers` are the faces of its helpers, unless those are among what was typed."""
    handfuls = [*(helpers_handfuls(row, context.book) if helpers is None else ()), *own_handfuls(row, context.book)]
    numbers, entry = as_read(typed, handfuls, Deed.ENTERED, context)
    return judged_as_read(row.but(held_die=(), held_for_helpers=()), helpers or (), numbers, handfuls, entry, context)


def as_read(
    typed: str | Sequence[int], handfuls: Sequence[Handful], deed: Deed, context: Context
) -> tuple[list[int], Entry]:
    """The numbers in what someone has typed, and the entry that puts them in the story."""
    try:
        numbers = read_dice(typed, handfuls)
    except RulesError as error:
        raise Refusal("invalid", str(error), in_field("Faces", error)) from None
    return numbers, context.entry(deed, text=", ".join(map(str, numbers)))


def judged_as_read(
    row: Row,
    helpers: Sequence[int],
    numbers: Sequence[int],
    handfuls: Sequence[Handful],
    entry: Entry | None,
    context: Context,
) -> Row:
    faces = as_faces(numbers, handfuls)
    row = judged(row, GivenDice([*helpers, *faces]), entry, context)
    # Where only totals were read out, nobody knows the faces.
    return row.but(outcome=row.outcome.but(faces=())) if row.outcome and len(faces) > len(numbers) else row


def _with_places(call: Call) -> Call:
    """Each side of a contest learns how it did. A tie is nobody's loss."""
    if not call.opposed:
        return call
    winners, won = call.winners, "won_in_part" if call.verdict == "partial" else "won"
    undecided = "open" if any(row.waiting for row in call.rows) else None
    places = [undecided if winners is None else won if index in winners else "lost" for index in range(len(call.rows))]
    return call.but(rows=tuple(row.but(in_contest=place) for row, place in zip(call.rows, places, strict=True)))


def judged(row: Row, dice: Dice, entry: Entry | None, context: Context) -> Row:
    """This is the only place where dice become an outcome."""
    outcome = row.test.outcome(context.book, dice)
    odds = None if outcome.success is None else float(row.test.odds(context.book))
    rules, rank = row.test.rules(context.book), None
    if isinstance(rules, CheckRules) and rules.winner != "margin" and outcome.kind != "save":
        rank = strength(rules, outcome) if outcome.success else _WEAKEST
    if entry and entry.deed in DICE:
        row = as_it_looks(row, context.actors) if row.outcome else row
        row = row.but(sheet_as_of=context.sheets_as_of if row.from_sheet else None)
    row = row.but(outcome=outcome, odds=odds, strength=rank)
    return row.noting(entry.but(number=outcome.die)) if entry else row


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
