"""Asking for dice, and letting them fall."""

from rollwarden_rules import Percentile, roll_damage
from rollwarden_rules.names import fold, require

from .call import Call, Row, Thrown
from .commands import Roll
from .context import Context
from .needs import needs
from .preparing import with_modifiers
from .refusals import Refusal
from .rereading import with_sheet
from .words import say


def request_dice(call: Call, command: Roll, context: Context) -> Call:
    named = call.rows if command.rows is None else [row_at(call, index, context) for index in command.rows]
    mine = [command.by.speaks_for(row.actor.uuid) for row in named]
    if not (any(mine) if command.rows is None else all(mine)):
        raise Refusal("not_yours", "that row is not this player's to roll")
    rows, sheets = list(call.rows), {sheet.row: sheet.test for sheet in command.sheets}
    if command.against:
        rows = [_told_what_against(row, command.against, context) for row in rows]
    for index in rows_requested(call, command):
        row = with_sheet(rows[index], sheets[index], context) if index in sheets else rows[index]
        if command.skill:
            row = choose_skill(row, None if command.skill is True else command.skill)
        rows[index] = row.requested_by(context.by.user)
    return call.but(rows=tuple(rows))


def rows_requested(call: Call, command: Roll) -> set[int]:
    """The sender's own waiting rows, among those that a command names."""
    waiting = {index for index, row in enumerate(call.rows) if row.waiting and command.by.speaks_for(row.actor.uuid)}
    return waiting if command.rows is None else waiting.intersection(command.rows)


def row_at(call: Call, index: int, context: Context) -> Row:
    """To a player, a row that the table is not shown is one that does not exist."""
    if index >= len(call.rows) or not (context.by.gm or call.shows(call.rows[index])):
        raise Refusal("invalid", f"there is no row {index}; this call has rows 0 to {len(call.rows) - 1}")
    return call.rows[index]


def choose_skill(row: Row, key: str | None) -> Row:
    """The skill replaces the save for good, so nobody rolls both. Without a key it is the first that is allowed."""
    skill = next((one for one in row.skills_instead if key is None or fold(one.label) == fold(key)), None)
    if skill is None:
        raise Refusal("not_now", "no such skill is allowed instead on that row", say("Refusal.NoSkill"))
    test = Percentile(
        skill=skill.skill, modifiers=with_modifiers(row, *skill.modifiers).test.modifiers, aid=row.test.aid
    )
    return row.but(test=test, label=skill.label, title=skill.title, instead=(), is_skill=True, remembered=None)


def let_dice_fall(call: Call, context: Context) -> Call:
    """Roll every row that was asked for and needs nothing. This is the only place where dice become an outcome."""
    rows, throws, total, book = list(call.rows), list(call.throws), call.damage_total, context.book
    for index, row in enumerate(rows):
        if not (row.roll_requested and row.waiting) or needs(row, book):
            continue
        outcome = row.test.outcome(book, context.dice)
        rows[index] = row.noting(context.entry("rolled"), outcome=outcome, odds=float(row.test.odds(book)))
        # A d% and its result together would betray the difficulty.
        if not (row.hidden and outcome.kind == "percentile"):
            sides, user = book.rules_for(outcome.kind).sides, row.roller or context.by.user
            faces = [*(helper.die for helper in outcome.aid if helper.die), outcome.die]
            throws += [Thrown(sides=sides, faces=(face,), row=index, user=user) for face in faces]
    if call.damage and total is None and any(row.result for row in rows):
        total, throw = roll_damage(call.damage.formula, context.dice)
        throws += [Thrown(sides=throw.sides, faces=throw.faces)] if throw else []
    return call.but(rows=tuple(rows), throws=tuple(throws), damage_total=total)


def _told_what_against(row: Row, answer: str, context: Context) -> Row:
    """One answer holds for every row that its giver speaks for, so the GM's holds for the whole call."""
    if not (row.ask_traits and row.outcome is None and context.by.speaks_for(row.actor.uuid)):
        return row
    answers = context.book.section("save", context.book.saves).questions
    return row.but(test=row.test.but(traits=answers[require("answer", answer, answers)]), ask_traits=False)
