"""A new call, before any die has fallen."""

from typing import Any

from rollwarden_rules import Cost, Opposed, Percentile, Roll, Save

from ..model.call import MOST_ROLLING_HELPERS, Call, Secrecy
from ..model.call_options import Floor, PreparedCost
from ..model.commands import NewRow, NewSide, Opening
from ..model.log import Deed
from ..model.needs import lacks_number
from ..model.row import NOBODY, Look, Row
from ..policy import audiences
from ..refusals import Refusal, require_no_harm_to_sides, too_many_rolling_helpers
from ..sheets.context import Context
from ..sheets.given_numbers import give_number, with_remembered
from ..sheets.penalties import with_penalties
from ..sheets.standing_bonuses import with_standing
from ..sheets.subjects import usable_class
from ..words import phrase


def new_call(call_id: str, opening: Opening, context: Context, *, called: bool) -> Call:
    """`called` says that a GM asks for it, as against a click on a sheet."""
    secrecy = secrecy_of(opening, context, at_once=opening.roll or not called)
    rows = tuple(_row(new, opening, secrecy, context) for new in opening.rows)
    if opening.opposed:
        sides = [row.test for row in rows if not isinstance(row.test, Save)]
        if len(sides) < max(2, len(rows)):
            message = "an opposed call needs two or more rows, and none may be a save"
            raise Refusal("invalid", message, phrase("Refusal.Sides"))
        Opposed(sides=tuple(sides)).check(context.book)
    call = bare_call(
        call_id,
        rows,
        secrecy,
        context,
        note=opening.note,
        called=called,
        reveal_not_expected=any(nature in ("blind", "gm") for nature in _natures(opening, context)),
        opposed=opening.opposed,
        damage=opening.damage,
        condition=context.known_condition(opening.condition),
        prepared=tuple(_prepared(one, context) for one in opening.costs if not one.is_blank),
    )
    call = call.but(rows=tuple(with_penalties(call, row, context) if row.waiting else row for row in call.rows))
    require_no_harm_to_sides(call)
    if call.rolling_helpers > MOST_ROLLING_HELPERS:
        raise too_many_rolling_helpers()
    return call


def secrecy_of(opening: Opening, context: Context, *, at_once: bool) -> Secrecy:
    floors = (*opening.at_least, *_natures(opening, context))
    return audiences.for_a_new_call(audiences.Asked(context.by, context.mode, at_once, floors, opening.visibility))


def bare_call(call_id: str, rows: tuple[Row, ...], secrecy: Secrecy, context: Context, **details: Any) -> Call:
    call = Call(
        id=call_id,
        opened=context.now,
        touched=context.now,
        rulebook=context.book.name,
        digest=context.book.digest,
        secrecy=secrecy,
        scene=context.scene,
        real_dice=context.real_dice,
        rows=rows,
        **details,
    )
    return audiences.opened(call, context.by, context.roster)


def _prepared(said: PreparedCost, context: Context) -> Cost:
    """As with a cost that is typed, its words stay owed unless it does something."""
    cost = Cost.model_validate(said.model_dump() | {"text": said.text.strip()})
    context.known_condition(cost.condition)
    preset = context.book.preset_for(cost)
    return preset.as_a_cost() if preset else cost.but(debt=not cost.does_something)


def _natures(opening: Opening, context: Context) -> list[Floor]:
    rolls = [row.test.rules(context.book) for row in opening.rows if isinstance(row.test, Roll)]
    natures: list[Floor] = ["blind" for row in opening.rows if row.secret]
    return natures + [rules.visibility for rules in rolls if rules.visibility]


def _row(new: NewRow, opening: Opening, secrecy: Secrecy, context: Context) -> Row:
    test, mine, facts = new.test, not new.actor.player_owned, context.actors.get(new.actor.uuid)
    if isinstance(test, Save) and new.from_sheet:
        test = usable_class(test, context.book)
    if new.instead and not (isinstance(test, Percentile) and test.skill is None):
        raise Refusal("invalid", "a skill can be rolled only instead of a percentile save")
    label = new.label or (test.key if isinstance(test, Roll) else test.kind)
    row = Row(
        actor=new.actor,
        look=new.look if isinstance(new, NewSide) else facts.look if facts else Look(),
        speaker=new.speaker if isinstance(new, NewSide) else None,
        label=test.applies(context.book)[0] if isinstance(test, Save) else label,
        title=new.title,
        own_title=new.own_title,
        test_or_debt=test,
        from_sheet=new.from_sheet and facts is not None,
        fixed=new.fixed,
        is_skill=new.is_skill and (isinstance(test, Roll) or (isinstance(test, Percentile) and test.attribute is None)),
        item=new.item,
        instead=new.instead,
        ask_traits=new.ask_traits and isinstance(test, Save) and _leaves_the_question(test, context),
        roll_requested=opening.roll or (opening.roll_mine and mine),
    )
    by_default = audiences.hides_its_target(row, secrecy, has_an_actor=new.actor.uuid != NOBODY)
    row = row.but(target_hidden=by_default if opening.hide_target is None else opening.hide_target)
    if facts and not row.from_sheet and not lacks_number(row, context.book):
        row = row.but(fixed=True)  # a script's own number is not the sheet's to change
    if lacks_number(row, context.book):
        row = with_remembered(row, context) if new.number is None else give_number(row, new.number, context)
    if row.from_sheet and row.is_skill and not row.item and lacks_number(row, context.book):
        row = row.noting(context.entry(Deed.LACKING), roll_requested=False)
    return with_standing(row, context)


def _leaves_the_question(save: Save, context: Context) -> bool:
    """A trait such as paralysis does not say whether it is plain, magic or poison."""
    choices = save.rules(context.book).questions.values()
    return bool(save.category) and not any(trait in choice for trait in save.traits for choice in choices)
