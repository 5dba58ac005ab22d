"""Before the die: plans, help, and the GM's prices, numbers and difficulties."""

from typing import Any

from rollwarden_rules import Aid, Modifier, Percentile, SoloTest
from rollwarden_rules.terms import MOST_HELPERS, MOST_MODIFIERS

from .call import Proposal, Row
from .commands import Amend, Help, Price
from .moment import Moment
from .needs import give_number, memory_key, takes_aid
from .refusals import Refusal


def propose(row: Row, moment: Moment, **details: Any) -> Row:
    _require_waiting(row)
    if len(row.proposals) >= MOST_HELPERS:
        raise Refusal("too_big", f"a row can have at most {MOST_HELPERS} proposals waiting")
    proposal = Proposal(key=len(row.log), **details)
    if proposal.kind == "help" and not takes_aid(row, moment.book):
        raise Refusal("invalid", f"the rulebook {moment.book.name!r} has no aid on {row.test.kind} tests")
    helper = proposal.helper.uuid if proposal.helper else None
    entry = moment.entry("proposed", text=_line(proposal), number=proposal.bonus or None, actor=helper)
    return row.noting(entry, proposals=(*row.proposals, proposal))


def propose_terms(row: Row, sent: SoloTest, moment: Moment) -> Row:
    """The modifiers and aid in a test that a player sent are only proposals."""
    for modifier in sent.modifiers:
        row = propose(row, moment, kind="plan", text=modifier.label, bonus=modifier.bonus)
    for aid in sent.aid:
        row = propose(row, moment, kind="help", text=aid.label, bonus=aid.bonus, score=aid.score)
    return row


def offer_help(row: Row, command: Help, moment: Moment) -> Row:
    helper = command.helper
    if not moment.by.speaks_for(helper):
        raise Refusal("not_yours", f"{helper.name!r} is not this player's to offer")
    if helper.uuid == row.actor.uuid:
        raise Refusal("invalid", "nobody can be their own helper")
    if any(entry.deed == "proposed" and entry.actor == helper.uuid for entry in row.log):
        raise Refusal("not_now", f"{helper.name!r} has already offered to help")
    score = command.score or moment.recall(helper.uuid, memory_key(row))
    return propose(row, moment, kind="help", text=command.text, helper=helper, score=score)


def amend(row: Row, command: Amend, moment: Moment) -> Row:
    _require_waiting(row)
    if command.number is not None:
        row = give_number(row, command.number, moment)
    if command.difficulty:
        if not isinstance(row.test, Percentile):
            raise Refusal("invalid", "only a percentile save has a difficulty")
        test = row.test.but(difficulty=command.difficulty)
        test.needs(moment.book)  # refuses a difficulty that the rulebook lacks
        row = row.noting(moment.entry("amended", text=command.difficulty), test=test)
    for modifier in command.modifiers:
        row = with_modifiers(row, modifier).noting(moment.entry("amended", text=modifier.label, number=modifier.bonus))
    return _priced(row, command.price, moment) if command.price else row


def _priced(row: Row, price: Price, moment: Moment) -> Row:
    proposal = next((proposal for proposal in row.proposals if proposal.key == price.proposal), None)
    if proposal is None:
        raise Refusal("moved", "that proposal is no longer waiting for a price")
    entry = moment.entry("priced", text=_line(proposal), number=price.bonus)
    row = row.noting(entry, proposals=tuple(other for other in row.proposals if other is not proposal))
    if proposal.kind == "plan":
        return with_modifiers(row, Modifier(label=_line(proposal), bonus=price.bonus))
    score = proposal.score or price.score
    if price.check and not score:
        raise Refusal("invalid", "the helper has no score to roll against; give one")
    if len(row.test.aid) >= MOST_HELPERS:
        raise Refusal("too_big", f"a test can have at most {MOST_HELPERS} helpers")
    if proposal.helper and score and not proposal.score:
        row = row.noting(moment.entry("numbered", actor=proposal.helper.uuid, number=score))
    aid = Aid(label=_line(proposal), bonus=price.bonus, score=score if price.check else None, if_failed=price.if_failed)
    return row.but(test=row.test.but(aid=(*row.test.aid, aid)))


def with_modifiers(row: Row, *modifiers: Modifier) -> Row:
    if len(row.test.modifiers) + len(modifiers) > MOST_MODIFIERS:
        raise Refusal("too_big", f"a test can have at most {MOST_MODIFIERS} modifiers")
    return row.but(test=row.test.but(modifiers=row.test.modifiers + modifiers))


def _line(proposal: Proposal) -> str:
    """How a proposal reads in the arithmetic."""
    parts = [proposal.helper.name if proposal.helper else "", proposal.text]
    return ": ".join(part for part in parts if part)[:1000]


def _require_waiting(row: Row) -> None:
    if not row.waiting:
        raise Refusal("not_now", "too late: that row is already settled")
