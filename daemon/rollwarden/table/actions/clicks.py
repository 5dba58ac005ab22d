"""A click on a sheet or an item's card. It answers a waiting row that it was meant for, or else makes a roll."""

from collections.abc import Sequence

from rollwarden_rules import RulesError
from rollwarden_rules.dice import as_formula
from rollwarden_rules.names import fold

from ..create.from_options import opening_for
from ..create.new_call import new_call
from ..model.call import Call, Item
from ..model.call_options import MOST_ROWS, CallOptions, Floor
from ..model.commands import Click
from ..model.facts import ActorFacts, whole_number
from ..model.log import Deed
from ..model.row import Row
from ..policy import audiences, gates
from ..policy.secrecy import Level, is_blind, level, players_level
from ..policy.waiting import is_fresh
from ..refusals import Refusal
from ..sheets.context import Context
from ..sheets.fresh_numbers import reread, reread_row
from ..sheets.item_skills import item_skills
from ..sheets.subjects import Subject, clicked, item_of, number_of, skill_subject
from ..words import phrase
from .damage import with_damage
from .dice import choose_skill, let_dice_fall
from .plans import propose_plan


def subject_clicked(click: Click, context: Context) -> Subject:
    for uuid in click.who:
        if uuid.startswith("Compendium."):  # only the browser that has opened it can read it
            raise Refusal("no_such_test", f"{uuid!r} is in a compendium", phrase("Notice.InACompendium"))
        gates.require_owner(context.by, uuid)
    actors, key = [context.actors[uuid] for uuid in click.who if uuid in context.actors], click.subject.key
    if click.subject.kind == "item":
        found = (item_skills(actor, context.sheet, lambda one: f".{one.uuid}".endswith(f".{key}")) for actor in actors)
        subject = next((skill_subject(item) for items in found for item in items if item.is_in(context.book)), None)
    else:
        subject = clicked(click.subject.kind, key, context.subjects_like(click.subject.kind))
    if subject is None:
        raise Refusal("no_such_test", f"the rulebook has no test for the {click.subject.kind} {click.subject.key!r}")
    if subject.kind == "skill" and actors and not any(_has(one, subject, context) for one in actors):
        raise Refusal("no_such_test", f"the sheet has no skill {subject.key!r}")
    return subject


def _has(actor: ActorFacts, skill: Subject, context: Context) -> bool:
    return number_of(skill, actor, context.sheet) is not None or item_of(skill, actor, context.sheet) is not None


def matching_row(call: Call, actor: str, click: Click, subject: Subject, context: Context) -> int | None:
    """The waiting row of `call` that an actor's click is the answer to, if there is one."""
    if not is_fresh(call, context.by, context.now) or (click.item and click.item != (call.item and call.item.uuid)):
        return None
    if click.message and call.source not in (None, click.message):
        return None  # it is another casting
    for index in gates.own_rows(call, context.by):
        row = call.rows[index]
        if row.waiting and row.actor.uuid == actor and _asks_for(call, row, click, subject, context):
            return index if _may_land(call, row, subject, context) else None
    return None


def live_row(effect: Call, actor: str, subject: Subject) -> int | None:
    """An actor's row in a call that was made from a message. Nobody has two against one message."""
    live = (index for index, row in enumerate(effect.rows) if row.is_live)
    return next(
        (one for one in live if effect.rows[one].actor.uuid == actor and effect.rows[one].rolls == subject[:2]), None
    )


def giving_way(effect: Call, index: int, context: Context) -> Call | None:
    """A save that the GM alone knows of is void once its player makes it, since a refusal would tell of it."""
    row = effect.rows[index]
    if level(effect, row, context.by) or players_level(effect, row) or any(row.applied):
        return None
    return effect.with_row(index, row.noting(context.entry(Deed.REPLACED), roll_requested=False))


def awaits_a_click(effect: Call, index: int, context: Context) -> bool:
    return effect.rows[index].waiting and level(effect, effect.rows[index], context.by) > Level.NOTHING


def knows_of(call: Call, context: Context) -> bool:
    return any(level(call, row, context.by) for row in call.rows)


def on_its_matching_row(call: Call, index: int, click: Click, subject: Subject, context: Context) -> Call:
    """The call's own terms stand, with the sheets' numbers as they are now."""
    call = reread(call, context)
    row = call.rows[index]
    if subject.kind == "skill" and row.kind == "percentile" and not row.rolls_a_skill:
        row = choose_skill(row, subject.key)
    if subject.item and click.subject.kind == "item" and row.rolls_a_skill:
        row = row.but(item=subject.item.uuid)
    return let_dice_fall(call.with_row(index, _clicked(call, reread_row(row, context), click, context)), context)


def call_for_click(call_id: str, who: Sequence[str], click: Click, subject: Subject, context: Context) -> Call:
    """Its dice have yet to fall, since it may become part of another."""
    options = CallOptions(test=subject.kind, key=subject.key, traits=_traits(context))
    call = new_call(call_id, opening_for(options, who, context, roll=False, subject=subject), context, called=False)
    rows = tuple(_clicked(call, row, click, context) if row.waiting else row for row in call.rows)
    if subject.item and subject.item.save:
        call = call.but(save=subject.item.save)
    return call.but(rows=rows, item=_item(click.item, context) if click.item else None, source=click.message)


def joined(effect: Call, newcomers: Call) -> Call | None:
    """One effect is one call, unless that would show a row to more people, or to fewer, than its clicker meant."""
    alike = audiences.may_share_a_card(effect, newcomers) and effect.digest == newcomers.digest
    if not alike or effect.rows[0].rolls != newcomers.rows[0].rolls or len(effect.rows + newcomers.rows) > MOST_ROWS:
        return None
    return effect.but(rows=effect.rows + newcomers.rows)


def with_the_effect_of(other: Call, call: Call) -> Call:
    """The cards that were made from one message are against one damage and one condition."""
    return with_damage(call, other.damage).but(damage_total=other.damage_total, condition=other.condition)


def _item(uuid: str, context: Context) -> Item:
    item = context.item
    try:
        damage = as_formula(str(item.values.get(context.sheet.item_damage or "")).strip()) if item else None
    except RulesError:
        damage = None  # it has none, or a formula that only its system understands
    return Item(uuid=uuid, name=item.name if item else "", damage=damage)


def _clicked(call: Call, row: Row, click: Click, context: Context) -> Row:
    """To ask first and say nothing is to put the roll on the table, and wait for help."""
    row = row.but(shown_as=_if_not_the_sheets(click, row, context))
    if click.plan is None:
        return row.requested_by(context.by.user) if click.faces is None else row
    if not (click.plan.words or click.plan.bonus or click.plan.switches):
        return row
    row = propose_plan(call, row, click.plan, context)
    return row if click.plan.wait else row.requested_by(context.by.user)


def _if_not_the_sheets(click: Click, row: Row, context: Context) -> int | None:
    """Another module may raise a score in the clicker's browser, for just as long as the system's roll would take."""
    place, actor = (
        context.sheet.groups.get(click.subject.kind, {}).get(fold(click.subject.key)),
        context.actors.get(row.actor.uuid),
    )
    on_the_sheet = whole_number(actor.values, place.path) if place and actor else None
    return click.shown if on_the_sheet not in (None, click.shown) else None


def _asks_for(call: Call, row: Row, click: Click, subject: Subject, context: Context) -> bool:
    if subject.item and subject.item.uuid == row.item:
        return True  # whatever it is called by now
    if row.item and click.subject.kind == "item" and not call.called:
        return False  # it is the row of another item, even if they share a name
    if subject.kind == "skill" and any(fold(skill.label) == subject.key for skill in row.skills_instead):
        return True
    asked = context.find(*row.rolls)
    place = context.sheet.groups[asked.group].get(asked.sheet_key or "") if asked and subject.item else None
    return row.rolls == (subject.kind, subject.key) or bool(place and subject.key in place.items)


def _may_land(call: Call, row: Row, subject: Subject, context: Context) -> bool:
    # Trying each button on the sheet must not uncover what a blind save is against.
    if is_blind(call) and row.kind == "save":
        return False
    nature: Floor = "blind" if subject.item and subject.item.blind else "public"
    wanted = audiences.for_a_new_call(audiences.Asked(context.by, context.mode, at_once=True, floors=[nature]))
    return audiences.may_match(call, row, wanted, context.by)


def _traits(context: Context) -> tuple[str, ...]:
    """An item's type and tags say what a save from its card is against."""
    if not ((item := context.item) and context.book.saves):
        return ()
    tags = item.values.get(context.sheet.item_traits or "")
    said = {fold(str(word)) for word in (item.type, *(tags if isinstance(tags, list) else [tags]))}
    return tuple(trait for trait in context.book.saves.traits if trait in said)
