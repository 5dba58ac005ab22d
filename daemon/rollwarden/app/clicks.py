"""Finding the calls that a click belongs to."""

import sqlite3
from collections.abc import Callable
from functools import cache

from rollwarden_rules import Rulebook

from ..store import calls
from ..store.calls import StoredCall
from ..store.rulebooks import pinned
from ..table.actions.dice import let_dice_fall
from ..table.create import from_click
from ..table.model.call import DAY
from ..table.model.commands import Click
from ..table.refusals import Refusal
from ..table.sheets.context import Context
from ..table.sheets.subjects import Subject
from ..table.words import phrase
from .cards import Change


def click_changes(
    db: sqlite3.Connection,
    world: str,
    click: Click,
    new_id: str,
    context: Context,
    context_for: Callable[[Rulebook], Context],
) -> list[Change]:
    """Each actor answers the latest call that waits for just this roll. Those who have none share one."""
    subject = from_click.subject_clicked(click, context)
    answers: dict[str, tuple[StoredCall, list[int]]] = {}
    context_under = cache(lambda digest: context_for(pinned(db, digest)))
    uncalled, loaded = [], dict[int, StoredCall]()
    for actor in dict.fromkeys(click.who):
        for stored in calls.waiting_for(db, world, actor, context.now - context.calls_wait + DAY, loaded):
            call = stored.call
            # A roll that a player left waiting, and has since gone on from, is answered only on its card.
            current = call.called or call.item or stored.seq == calls.latest_of(db, world, actor)
            if not current or call.rulebook != context.book.name:
                continue
            if (index := from_click.row_answered(call, actor, click, subject, context_under(call.digest))) is not None:
                answers.setdefault(call.id, (stored, []))[1].append(index)
                break
        else:
            lately = calls.called_lately(db, world, actor, context.now - from_click.ONE_ANSWER)
            if not any(from_click.just_answered(one.call, actor, click, subject, context) for one in lately):
                uncalled.append(actor)
    changes = {}
    for stored, indexes in answers.values():
        as_opened = context_under(stored.call.digest)
        call = from_click.answer_rows(stored.call, indexes, click, subject, as_opened)
        changes[call.id] = Change(call, as_opened.book, stored)
    if uncalled or not click.who:
        made = calls.made_from(db, world, click.message) if click.message else []
        effects = [changes.get(one.call.id, Change(one.call, context.book, one)) for one in made if not one.frozen]
        if change := _for_the_uncalled(uncalled, effects, click, subject, new_id, context):
            changes[change.call.id] = change
    if not changes:
        raise Refusal("not_now", "they have already rolled against that", phrase("Refusal.HasRolled"))
    return [*changes.values()]


def _for_the_uncalled(
    who: list[str], effects: list[Change], click: Click, subject: Subject, new_id: str, context: Context
) -> Change | None:
    """`effects` are the calls already made from the message that was clicked. Nobody rolls against one twice."""
    rows = [row for effect in effects for row in effect.call.rows if row.happened and row.rolls == subject[:2]]
    newcomers = [actor for actor in who if all(row.actor.uuid != actor for row in rows)]
    if who and not newcomers:
        return None
    call = from_click.call_for_click(new_id, newcomers, click, subject, context)
    for effect in effects:
        if both := from_click.joined(effect.call, call):
            return effect._replace(call=let_dice_fall(both, context))
    # It needs a card of its own, being more secret or less, but it is against the same damage.
    if same := next((one.call for one in effects if one.call.rows[0].rolls == subject[:2]), None):
        call = call.but(damage=same.damage, damage_total=same.damage_total, condition=same.condition)
    return Change(let_dice_fall(call, context), context.book)
