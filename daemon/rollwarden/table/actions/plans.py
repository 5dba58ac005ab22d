"""Before the die: plans, help, and the GM's prices, numbers and difficulties."""

from typing import Any

from rollwarden_rules import Aid, Modifier, Percentile, Save, SoloTest
from rollwarden_rules.terms import MOST_HELPERS, MOST_MODIFIERS

from ..model.call import Call
from ..model.commands import Amend, Help, Plan, Price, Propose, Remember, Switch, Withdraw
from ..model.log import IF_THEY_PASS, Deed
from ..model.needs import memory_key, takes_aid, with_traits
from ..model.row import Actor, Helper, Look, Proposal, Row
from ..policy import gates
from ..policy.audiences import is_aside
from ..policy.secrecy import is_unsaid
from ..refusals import Refusal, too_many
from ..sheets.context import Context
from ..sheets.fresh_numbers import helper_score, helpers_abilities, with_helpers_sheet
from ..sheets.given_numbers import give_number
from ..sheets.standing_bonuses import counting, remember, switch, without, without_standing
from ..sheets.subjects import named
from ..words import phrase
from .registry import Passage, on_row, row_named


def propose_plan(call: Call, row: Row, plan: Plan, context: Context) -> Row:
    for label in plan.switches:
        row = switch(row, label, context, on=True)
    if plan.switches and not (plan.words or plan.bonus):
        return row
    return _propose(row, context, kind="plan", text=plan.words, bonus=plan.bonus, private=is_aside(call, context.mode))


@on_row(Propose, gates.plan)
def propose(call: Call, row: Row, command: Propose, context: Context) -> Row:
    return propose_plan(call, row, command, context)


def propose_terms(row: Row, sent: SoloTest, context: Context) -> Row:
    """The modifiers, aid and difficulty in a test that a player sent are only proposals."""
    row = row.but(suggested_difficulty=sent.difficulty)
    for modifier in sent.modifiers:
        row = _propose(row, context, kind="plan", text=modifier.label, bonus=modifier.bonus)
    for aid in sent.aid:
        row = _propose(row, context, kind="help", text=aid.label, bonus=aid.bonus, score=aid.score)
    return row


@on_row(Help, lambda call, command: [Passage(gates.help_, command.row, command.named_actors[0])])
def offer_help(call: Call, row: Row, command: Help, context: Context) -> Row:
    facts = context.actors.get(uuid := command.named_actors[0])
    helper = command.helper if isinstance(command.helper, Actor) else facts and facts.actor
    if not helper:
        raise Refusal("invalid", f"helper: there is no {uuid!r}; give its uuid and name", phrase("Refusal.Nobody"))
    score = command.score or helper_score(Helper(uuid=uuid), row, context)
    private = is_aside(call, context.mode, row.but(actor=helper, look=facts.look if facts else Look()))
    return _propose(row, context, kind="help", text=command.text, helper=helper, score=score, private=private)


@on_row(Switch, gates.plan)
def turn_switch(call: Call, row: Row, command: Switch, context: Context) -> Row:
    return switch(row, command.label, context, on=command.on)


def change_target(row: Row, command: Amend, context: Context) -> Row:
    if command.remove is not None:
        row = _without(row, command.remove, context)
    for modifier in command.modifiers:
        row = row.noting(context.entry(Deed.AMENDED, text=modifier.label, number=modifier.bonus))
        row = _given(row, modifier, command.remember, context)
    if command.number is not None:
        row = give_number(row, command.number, context)
    if command.difficulty:
        if not isinstance(row.test, Percentile):
            raise Refusal("invalid", "only a percentile save has a difficulty")
        row = row.with_test(row.test.but(difficulty=command.difficulty))
        row = row.noting(context.entry(Deed.AMENDED, text=command.difficulty))
    if command.against:
        if not isinstance(row.test, Save):
            raise Refusal("invalid", "only a save is against something")
        row = with_traits(row, command.against, context.book, in_place=True)
        row = row.noting(context.entry(Deed.AMENDED, text=command.against))
    if command.advantage is not None:
        row = row.with_test(row.test.but(advantage=command.advantage))
        row = row.noting(context.entry(Deed.ADVANTAGE, number=command.advantage))
    row.test.needs(context.book)  # refuses a difficulty or advantage that the rulebook lacks
    return row


def _withdrawing(call: Call, command: Withdraw) -> list[Passage]:
    row = row_named(call, command)
    if command.proposal is None:
        return [Passage(gates.withdraw_roll if row.waiting else gates.withdraw_request, command.row)]
    helper = next((one.helper for one in row.proposals if one.key == command.proposal), None)
    return [Passage(gates.plan, command.row, helper.uuid if helper else None)]


@on_row(Withdraw, _withdrawing)
def withdraw(call: Call, row: Row, command: Withdraw, context: Context) -> Row:
    if command.proposal is None and (request := row.question):
        return row.noting(context.entry(Deed.UNASKED, strikes=(row.index_of(request),)))
    if command.proposal is None:
        return row.noting(context.entry(Deed.WITHDREW), roll_requested=False)
    if (proposal := next((one for one in row.proposals if one.key == command.proposal), None)) is None:
        raise Refusal("moved", "that proposal is no longer there to withdraw")
    entry = context.entry(Deed.UNPROPOSED, text=proposal.line, number=proposal.key, private=is_unsaid(proposal))
    row = row.noting(entry, proposals=tuple(one for one in row.proposals if one is not proposal))
    # The die was asked for with the plan in mind, so its owner says again whether it is to fall.
    return row if row.held_die or proposal.kind == "help" else row.but(roll_requested=False)


def with_modifiers(row: Row, *modifiers: Modifier) -> Row:
    if len(row.test.modifiers) + len(modifiers) > MOST_MODIFIERS:
        raise too_many("modifiers", MOST_MODIFIERS)
    return row.with_test(row.test.but(modifiers=row.test.modifiers + modifiers))


def _given(row: Row, modifier: Modifier, how: Remember | None, context: Context) -> Row:
    row = without_standing(row, modifier.label)  # one ring counts once
    return with_modifiers(remember(row, modifier, how, context) if how else row, modifier)


def _propose(row: Row, context: Context, **details: Any) -> Row:
    if len(row.proposals) >= MOST_HELPERS:
        raise too_many("proposals", MOST_HELPERS)
    proposal = with_helpers_sheet(Proposal(key=len(row.log), **details), row, context)
    if proposal.kind == "help" and not takes_aid(row, context.book):
        message = f"the rulebook {context.book.name!r} has no aid on {row.kind} tests"
        raise Refusal("invalid", message, phrase("Refusal.NoAid"))
    helper = proposal.helper.uuid if proposal.helper else None
    entry = context.entry(
        Deed.PROPOSED, text=proposal.line, number=proposal.bonus or None, actor=helper, private=is_unsaid(proposal)
    )
    return row.noting(entry, proposals=(*row.proposals, proposal))


def priced(row: Row, price: Price, how: Remember | None, context: Context) -> Row:
    proposal = next((proposal for proposal in row.proposals if proposal.key == price.proposal), None)
    if proposal is None:
        raise Refusal("moved", "that proposal is no longer waiting for a price")
    entry = context.entry(Deed.PRICED, text=proposal.line, number=price.bonus, private=is_unsaid(proposal))
    entry = entry.but(key=IF_THEY_PASS) if price.check and proposal.kind == "help" else entry
    row = row.noting(entry, proposals=tuple(other for other in row.proposals if other is not proposal))
    label = price.label or ("" if is_unsaid(proposal) else proposal.line)
    if proposal.kind == "plan":
        return _given(row, Modifier(label=label, bonus=price.bonus), how, context)
    if len(row.test.aid) >= MOST_HELPERS:
        raise too_many("helpers", MOST_HELPERS)
    helper = Helper(uuid=proposal.helper.uuid) if proposal.helper else None
    score, key = proposal.score, memory_key(row, context.book)
    aid = Aid(label=label, bonus=price.bonus, if_failed=price.if_failed)
    if price.ability and price.check:
        abilities = helpers_abilities(row, context)
        ability = named(abilities[0].kind if abilities else "check", price.ability, abilities)
        helper, key = helper.but(ability=ability.key) if helper else None, ability.id
        score = helper_score(helper, row, context) if helper else None
        aid = aid.but(label=label and f"{label} ({ability.name})"[:1000], check=row.kind == "roll")
    if price.check and not (score or price.score):
        raise Refusal("invalid", "the helper has no score to roll against; give one", phrase("Refusal.HelperScore"))
    if helper and price.score and score in (None, 0, context.recall(helper.uuid, key)):
        score = None  # the sheet has none, so the GM's new word replaces any earlier one
        row = row.noting(
            context.lasting(Deed.NUMBERED, helper.uuid, actor=helper.uuid, number=price.score, key=key or "")
        )
    row = _with_aid(
        row, [*row.aid_with_helpers, (aid.but(score=(score or price.score) if price.check else None), helper)]
    )
    row.test.needs(context.book)  # refuses a helper's roll where there is nothing to pass
    return row


def _without(row: Row, index: int, context: Context) -> Row:
    """For this roll alone, even if the bonus was remembered here."""
    carried, modifiers, aid = counting(row), list(row.test.modifiers), row.aid_with_helpers
    gone: Modifier | Aid
    if index < len(modifiers):
        gone = modifiers.pop(index)
        own = row.with_test(row.test.but(modifiers=tuple(modifiers)))
        row = without(row, carried[index]) if index < len(carried) else own
    elif index < len(modifiers) + len(aid):
        gone, _ = aid.pop(index - len(modifiers))
        row = _with_aid(row, aid)
    else:
        raise Refusal("moved", "that modifier is no longer there")
    which = carried[index].penalty or carried[index].scope if index < len(carried) else ""
    return row.noting(context.entry(Deed.REMOVED, text=gone.label, number=gone.bonus, key=which))


def _with_aid(row: Row, aid: list[tuple[Aid, Helper | None]]) -> Row:
    return row.with_test(row.test.but(aid=tuple(one for one, _ in aid)), helpers=tuple(helper for _, helper in aid))
