"""The sheet as it is when the die falls is the one that counts. Every command starts by bringing a call up to date."""

from rollwarden_rules import Aid, RulesError, SoloTest
from rollwarden_rules.names import fold

from .call import Call, Proposal, Row, Skill
from .context import Context
from .facts import ActorFacts
from .needs import lacks_number, needs, with_remembered
from .subjects import Subject, number_of, read_test, subject_of, subjects

_ON_THE_SHEET = {
    "check": ("score",),
    "percentile": ("attribute", "skill"),
    "save": ("saves", "class_", "level", "scores", "sheet_bonus"),
}


def reread(call: Call, context: Context) -> Call:
    if not context.actors:
        return call
    among = subjects(context.book, context.sheet)
    return call.but(rows=tuple(_reread(row, among, context) if row.waiting else row for row in call.rows))


def actors_to_read(call: Call) -> list[str]:
    """Everyone whose number may yet be rolled against."""
    uuids: list[str | None] = []
    for row in call.rows:
        if row.outcome is None:  # a ruling with no die can be taken back
            uuids += [row.actor.uuid, *row.helpers, *(one.helper.uuid for one in row.proposals if one.helper)]
    return [uuid for uuid in dict.fromkeys(uuids) if uuid]


def with_sheet(row: Row, sheet: SoloTest, context: Context) -> Row:
    """The row with the sheet's part of another test. A script's own number gives way only to a real one."""
    if sheet.kind != row.test.kind:
        return row
    test = row.test.but(**{name: getattr(sheet, name) for name in _ON_THE_SHEET[sheet.kind]})
    fresh = row.but(test=test, remembered=None)
    try:
        if not lacks_number(fresh, context.book):
            return fresh
    except RulesError:
        return row
    return with_remembered(fresh, context) if row.from_sheet else row


def helper_score(helper: str, row: Row, context: Context) -> int | None:
    """A helper would roll their own number for whatever the row is rolling."""
    subject, actor = subject_of(row, subjects(context.book, context.sheet)), context.actors.get(helper)
    return (subject and actor and number_of(subject, actor, context.sheet)) or context.recall(helper, row.memory_key)


def _reread(row: Row, among: list[Subject], context: Context) -> Row:
    actor, subject = context.actors.get(row.actor.uuid), subject_of(row, among)
    held_up = row.roll_requested and lacks_number(row, context.book)
    if actor:
        skills = tuple(_skill(skill, actor, among, row, context) for skill in row.instead)
        # With the GM on another scene its token is out of sight, and must not lose its disguise for that.
        in_sight = row.from_sheet and (actor.token or not row.look.token)
        row = row.but(actor=actor.actor, look=actor.look, instead=skills) if in_sight else row.but(instead=skills)
        if subject:
            row = with_sheet(row, read_test(subject, actor, context.book, context.sheet), context)
    if row.helpers or row.proposals:
        aid = tuple(_aid(aid, helper, row, context) for aid, helper in row.aid_with_helpers)
        row = row.but(proposals=tuple(_proposal(one, row, context) for one in row.proposals))
        row = row.but(test=row.test.but(aid=aid)) if aid else row
    # Typing a number into a sheet is no request for the die, so the row gets its Roll button back.
    return row.but(roll_requested=False) if held_up and not needs(row, context.book) else row


def _skill(skill: Skill, actor: ActorFacts, among: list[Subject], row: Row, context: Context) -> Skill:
    subject = next((one for one in among if (one.kind, one.key) == ("skill", fold(skill.label))), None)
    number = number_of(subject, actor, context.sheet) if subject else None
    return skill.but(skill=number) if number is not None or row.from_sheet else skill


def _aid(aid: Aid, helper: str | None, row: Row, context: Context) -> Aid:
    if aid.score is None or helper is None or helper not in context.actors:
        return aid
    return aid.but(score=helper_score(helper, row, context) or aid.score)


def _proposal(proposal: Proposal, row: Row, context: Context) -> Proposal:
    if not (proposal.helper and proposal.helper.uuid in context.actors):
        return proposal
    return proposal.but(score=helper_score(proposal.helper.uuid, row, context))
