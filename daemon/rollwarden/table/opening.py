"""Opening a call."""

from rollwarden_rules import Opposed, Percentile, RulesError, Save, SoloTest

from .call import Call, Row, Visibility
from .commands import NewRow, Open
from .moment import Moment
from .needs import give_number, lacks_number, memory_key, with_number
from .preparing import propose_terms
from .refusals import Refusal
from .rolling import let_dice_fall


def open_call(call_id: str, command: Open, moment: Moment) -> Call:
    check_rights(command)
    rows = tuple(_row(new, command, moment) for new in command.rows)
    if command.opposed:
        sides = [row.test for row in rows if not isinstance(row.test, Save)]
        if len(sides) < max(2, len(rows)):
            raise Refusal("invalid", "an opposed call needs two or more rows, and none may be a save")
        Opposed(sides=tuple(sides)).check(moment.book)
    call = Call(
        id=call_id,
        opened=moment.now,
        touched=moment.now,
        rulebook=moment.book.name,
        digest=moment.book.digest,
        visibility=visibility_of(command),
        note=command.note,
        rows=rows,
        opposed=command.opposed,
        damage=command.damage,
    )
    return let_dice_fall(call, moment)


def check_rights(command: Open) -> None:
    if command.by.gm:
        return
    for row in command.rows:
        if not command.by.speaks_for(row.actor):
            raise Refusal("not_yours", f"{row.actor.name!r} is not this player's to roll for")
        if command.damage or row.instead or row.number is not None:
            raise Refusal("gm_only", "only a GM can set damage, allow a skill or give a missing number")


def visibility_of(command: Open) -> Visibility:
    """A whisper reaches every browser, so what a GM rolls in private for the GM's own actors must be blind."""
    if command.visibility == "private" and command.by.gm and not any(row.actor.player_owned for row in command.rows):
        return "blind"
    return command.visibility


def label_of(new: NewRow, moment: Moment) -> str:
    return new.test.applies(moment.book)[0] if isinstance(new.test, Save) else new.label or new.test.kind


def _row(new: NewRow, command: Open, moment: Moment) -> Row:
    test, mine = _usable(new, moment), not new.actor.player_owned
    if new.instead and not (isinstance(test, Percentile) and test.skill is None):
        raise Refusal("invalid", "a skill can be rolled only instead of a percentile save")
    row = Row(
        actor=new.actor,
        label=label_of(new, moment),
        title=new.title,
        test=test,
        hidden=mine if command.hide_target is None else command.hide_target,
        instead=new.instead,
        ask_traits=new.ask_traits and isinstance(test, Save) and bool(test.category) and not test.traits,
        eager=command.roll or (command.roll_mine and mine),
    )
    if lacks_number(row, moment.book):
        if new.number is not None:
            row = give_number(row, new.number, moment)
        elif (number := moment.recall(row.actor.uuid, memory_key(row))) is not None:
            row = row.but(test=with_number(row, number), remembered=number)
    if command.by.gm:
        return row
    return propose_terms(_without_terms(row), test, moment)


def _usable(new: NewRow, moment: Moment) -> SoloTest:
    """A sheet's class is free text. If it leads to no line of a table, it is as good as blank."""
    test = new.test
    try:
        if new.from_sheet and isinstance(test, Save) and test.class_:
            moment.book.section("save", moment.book.saves).levels(test.class_, test.level)
    except RulesError:
        return test.but(class_=None)
    return test


def _without_terms(row: Row) -> Row:
    """Only a GM sets a modifier, a bonus for help or a difficulty."""
    unset = {"modifiers": (), "aid": (), "difficulty": None}
    changes = {term: blank for term, blank in unset.items() if getattr(row.test, term)}
    if not changes:
        return row
    return row.but(test=row.test.but(**changes), suggested_difficulty=row.test.difficulty)
