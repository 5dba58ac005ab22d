"""Asking for dice, and letting them fall."""

from rollwarden_rules import Percentile, Throw, roll_damage
from rollwarden_rules.names import require

from .call import Call, Row
from .commands import Roll
from .moment import Moment
from .needs import needs, reread, with_traits
from .preparing import with_modifiers
from .refusals import Refusal


def ask_for_dice(call: Call, command: Roll, moment: Moment) -> Call:
    named = call.rows if command.rows is None else [row_at(call, index) for index in command.rows]
    mine = [command.by.speaks_for(row.actor) for row in named]
    if not (any(mine) if command.rows is None else all(mine)):
        raise Refusal("not_yours", "that row is not this player's to roll")
    rows, sheets = list(call.rows), {sheet.row: sheet.test for sheet in command.sheets}
    for index in rows_asked_for(call, command):
        row = reread(rows[index], sheets[index], moment.book) if index in sheets else rows[index]
        rows[index] = _readied(row, command, moment)
    return call.but(rows=tuple(rows))


def rows_asked_for(call: Call, command: Roll) -> set[int]:
    """The sender's own waiting rows, among those that a command names."""
    waiting = {index for index, row in enumerate(call.rows) if row.waiting and command.by.speaks_for(row.actor)}
    return waiting if command.rows is None else waiting.intersection(command.rows)


def row_at(call: Call, index: int) -> Row:
    if index >= len(call.rows):
        raise Refusal("invalid", f"there is no row {index}; this call has rows 0 to {len(call.rows) - 1}")
    return call.rows[index]


def choose_skill(row: Row) -> Row:
    """The skill replaces the save for good, so nobody rolls both."""
    if not (row.instead and isinstance(row.test, Percentile)):
        raise Refusal("not_now", "no skill is allowed instead on that row")
    modifiers = with_modifiers(row, *row.instead.modifiers).test.modifiers
    test = Percentile(skill=row.instead.skill, modifiers=modifiers, aid=row.test.aid)
    return row.but(test=test, label=row.instead.label, title=row.instead.title, instead=None)


def let_dice_fall(call: Call, moment: Moment) -> Call:
    """Roll every row that was asked for and needs nothing. This is the only place where an outcome is set."""
    rows, throws, total = list(call.rows), list(call.throws), call.damage_total
    for index, row in enumerate(rows):
        if not (row.eager and row.waiting) or needs(row, moment.book):
            continue
        outcome = row.test.outcome(moment.book, moment.dice)
        rows[index] = row.noting(moment.entry("rolled"), outcome=outcome, odds=float(row.test.odds(moment.book)))
        # A d% and its result together would betray the difficulty.
        if not (row.hidden and outcome.kind == "percentile"):
            faces = [*(helper.die for helper in outcome.aid if helper.die), outcome.die]
            throws += [Throw(sides=moment.book.rules_for(outcome.kind).sides, faces=(face,)) for face in faces]
    if call.damage and total is None and any(row.result for row in rows):
        total, throw = roll_damage(call.damage.formula, moment.dice)
        throws += [throw] if throw else []
    return call.but(rows=tuple(rows), throws=tuple(throws), damage_total=total)


def _readied(row: Row, command: Roll, moment: Moment) -> Row:
    if command.skill:
        row = choose_skill(row)
    if command.against and row.ask_traits:
        answers = moment.book.section("save", moment.book.saves).questions
        row = with_traits(row, answers[require("answer", command.against, answers)])
    return row.but(eager=True)
