"""The sheet as it is when the die falls is the one that counts. Every command starts by bringing a call up to date."""

from rollwarden_rules import Aid, Roll, RulesError, SoloTest
from rollwarden_rules.names import fold

from ..model.call import Call
from ..model.facts import ActorFacts
from ..model.log import Deed
from ..model.needs import lacks_number, memory_key, needs
from ..model.row import Helper, Proposal, Row, Skill
from ..policy.audiences import as_it_looks
from .context import Context
from .given_numbers import with_remembered
from .item_skills import item_skills
from .penalties import with_penalties
from .standing_bonuses import with_standing
from .subjects import Subject, item_of, number_of, read_test

_ON_THE_SHEET = {
    "check": ("score",),
    "percentile": ("attribute", "skill"),
    "save": ("saves", "class_", "level", "scores", "sheet_bonus"),
    "roll": ("score", "sheet_bonus"),
}


def reread(call: Call, context: Context) -> Call:
    if not any(row.waiting for row in call.rows):
        return call
    rows = (reread_row(row, context) if row.waiting else _if_learnt(row, context) for row in call.rows)
    rows = (with_penalties(call, row, context) if row.waiting else row for row in rows)
    return call.but(rows=tuple(rows), real_dice=context.real_dice)


def reread_row(row: Row, context: Context) -> Row:
    row = with_standing(row, context)
    held_up = row.roll_requested and lacks_number(row, context.book)
    if row.remembered is not None or lacks_number(row, context.book):  # the GM may have given it on another card
        row = with_remembered(row, context)
    row = with_fresh_sheets(row, context)
    # Typing a number somewhere else is no request for the die, so the row gets its Roll button back.
    return row.but(roll_requested=False) if held_up and not needs(row, context.book) else row


def with_fresh_sheets(row: Row, context: Context) -> Row:
    if not context.actors:
        return row
    row, actor = as_it_looks(row, context.actors), context.actors.get(row.actor.uuid)
    if actor:
        skills = tuple(_skill(skill, actor, row, context) for skill in row.instead)
        row = row.but(instead=skills)
        row = row if row.fixed else _with_own_number(row, actor, context)
    if row.helpers or row.proposals:
        aid = tuple(_aid(aid, helper, row, context) for aid, helper in row.aid_with_helpers)
        row = row.but(proposals=tuple(with_helpers_sheet(one, row, context) for one in row.proposals))
        row = row.with_test(row.test.but(aid=aid)) if aid else row
    return row


def _with_numbers_from(row: Row, sheet: SoloTest, context: Context) -> Row:
    """The row with the sheet's part of another test. A number that is not the sheet's gives way only to a real one."""
    if sheet.kind != row.kind:
        return row
    names = (*_ON_THE_SHEET[sheet.kind], *(("dice", "passes") if row.is_skill and sheet.kind == "roll" else ()))
    fresh = row.with_test(row.test.but(**{name: getattr(sheet, name) for name in names}), remembered=None)
    try:
        if not lacks_number(fresh, context.book):
            return fresh
    except RulesError:
        return row
    return with_remembered(fresh, context) if row.from_sheet else row


def helpers_abilities(row: Row, context: Context) -> list[Subject]:
    """What a helper may roll in place of the row's own test."""
    kind = "check" if row.kind == "roll" else row.rolls[0]
    among = [] if kind == "skill" else context.subjects_like(kind)
    return [one for one in among if one.kind == kind and (one.kind, one.key) != row.rolls]


def helper_score(helper: Helper, row: Row, context: Context) -> int | None:
    other = next((one for one in helpers_abilities(row, context) if one.key == helper.ability), None)
    subject, actor = other or context.find(*row.rolls), context.actors.get(helper.uuid)
    on_the_sheet = number_of(subject, actor, context.sheet) if subject and actor else None
    if subject and actor and (item := item_of(subject, actor, context.sheet)):
        theirs, ours = item.test.rules(context.book), row.test.rules(context.book)
        if (theirs.dice, theirs.passes) != (ours.dice, ours.passes):
            return None  # a helper throws the row's dice, for which that number means nothing
    key = other.id if other else memory_key(row, context.book)
    return context.recall(helper.uuid, key) if on_the_sheet is None else on_the_sheet


def with_helpers_sheet(proposal: Proposal, row: Row, context: Context) -> Proposal:
    if not (proposal.helper and proposal.helper.uuid in context.actors):
        return proposal
    abilities = {one.key: one.name for one in helpers_abilities(row, context)}
    return proposal.but(score=helper_score(Helper(uuid=proposal.helper.uuid), row, context), abilities=abilities)


def _if_learnt(row: Row, context: Context) -> Row:
    """While a call waits, one who was marked as lacking its skill joins in once the sheet has a number for it."""
    if not (row.ruling and row.ruling.deed == Deed.LACKING):
        return row
    fresh = reread_row(row, context)
    return row if lacks_number(fresh, context.book) else fresh.noting(context.entry(Deed.LEARNT))


def _with_own_number(row: Row, actor: ActorFacts, context: Context) -> Row:
    """A skill follows its item through a change of name, and is blank once that is gone."""
    if item := row.item and next(iter(item_skills(actor, context.sheet, lambda one: one.uuid == row.item)), None):
        return _with_numbers_from(row.but(title=item.name), item.test, context)
    if subject := context.find(*row.rolls):
        test = read_test(subject, actor, context.book, context.sheet)
        if not subject.sheet_key and isinstance(test, Roll):
            return row.with_test(row.test.but(sheet_bonus=test.sheet_bonus))
        return _with_numbers_from(row, test, context)
    blank = {name: None for name in _ON_THE_SHEET[row.kind] if name != "sheet_bonus"}
    return _with_numbers_from(row, row.test.but(**blank), context) if row.item else row


def _skill(skill: Skill, actor: ActorFacts, row: Row, context: Context) -> Skill:
    subject = context.find("skill", fold(skill.label))
    number = number_of(subject, actor, context.sheet) if subject else None
    return skill.but(skill=number) if number is not None or row.from_sheet else skill


def _aid(aid: Aid, helper: Helper | None, row: Row, context: Context) -> Aid:
    if aid.score is None or helper is None or helper.uuid not in context.actors:
        return aid
    score = helper_score(helper, row, context)
    return aid.but(score=None, bonus=aid.if_failed) if score == 0 else aid.but(score=score or aid.score)
