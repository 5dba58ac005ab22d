"""Opening a call."""

from rollwarden_rules import Opposed, Percentile, Save

from .call import Call, Look, Row, Visibility
from .commands import NewRow, Opening
from .context import Context
from .needs import give_number, lacks_number, with_remembered
from .preparing import propose_terms
from .refusals import Refusal
from .rolling import let_dice_fall
from .subjects import usable_class
from .words import say


def open_call(call_id: str, opening: Opening, context: Context) -> Call:
    """A call is always a new call."""
    _check_rights(opening, context)
    visibility = _visibility(opening, context)
    rows = tuple(_row(new, opening, visibility, context) for new in opening.rows)
    if opening.opposed:
        sides = [row.test for row in rows if not isinstance(row.test, Save)]
        if len(sides) < max(2, len(rows)):
            message = "an opposed call needs two or more rows, and none may be a save"
            raise Refusal("invalid", message, say("Refusal.Sides"))
        Opposed(sides=tuple(sides)).check(context.book)
    call = Call(
        id=call_id,
        opened=context.now,
        touched=context.now,
        rulebook=context.book.name,
        digest=context.book.digest,
        visibility=visibility,
        called=context.by.gm,
        note=opening.note,
        rows=rows,
        opposed=opening.opposed,
        damage=opening.damage,
    )
    return let_dice_fall(call, context)


def _check_rights(opening: Opening, context: Context) -> None:
    if context.by.gm:
        return
    for row in opening.rows:
        if not context.by.speaks_for(row.actor.uuid):
            raise Refusal("not_yours", f"{row.actor.name!r} is not this player's to roll for")
        if opening.damage or row.instead or row.number is not None or opening.visibility == "gm":
            raise Refusal("gm_only", "only a GM can set damage, allow a skill, give a missing number or roll unseen")


def _visibility(opening: Opening, context: Context) -> Visibility:
    """A whisper reaches every browser, so what a GM rolls in private for the GM's own actors must be blind."""
    if opening.visibility == "private" and context.by.gm and not any(row.actor.player_owned for row in opening.rows):
        return "blind"
    return opening.visibility


def _row(new: NewRow, opening: Opening, visibility: Visibility, context: Context) -> Row:
    test, mine, facts = new.test, not new.actor.player_owned, context.actors.get(new.actor.uuid)
    if isinstance(test, Save) and new.from_sheet:
        test = usable_class(test, context.book)
    if new.instead and not (isinstance(test, Percentile) and test.skill is None):
        raise Refusal("invalid", "a skill can be rolled only instead of a percentile save")
    # The difficulty of a secret percentile save is a secret too, and stays one after a reveal.
    secret_difficulty = isinstance(test, Percentile) and visibility in ("blind", "gm")
    row = Row(
        actor=new.actor,
        look=facts.look if facts else Look(),
        label=test.applies(context.book)[0] if isinstance(test, Save) else new.label or test.kind,
        title=new.title,
        test=test,
        from_sheet=facts is not None,
        is_skill=new.is_skill and isinstance(test, Percentile) and test.attribute is None,
        hidden=mine or secret_difficulty if opening.hide_target is None else opening.hide_target,
        instead=new.instead,
        ask_traits=new.ask_traits and isinstance(test, Save) and bool(test.category) and not test.traits,
        roll_requested=opening.roll or (opening.roll_mine and mine),
    )
    if lacks_number(row, context.book):
        row = with_remembered(row, context) if new.number is None else give_number(row, new.number, context)
    return row if context.by.gm else propose_terms(_without_terms(row), test, context)


def _without_terms(row: Row) -> Row:
    """Only a GM sets a modifier, a bonus for help or a difficulty."""
    unset = {"modifiers": (), "aid": (), "difficulty": None}
    changes = {term: blank for term, blank in unset.items() if getattr(row.test, term)}
    if not changes:
        return row
    return row.but(test=row.test.but(**changes), suggested_difficulty=row.test.difficulty)
