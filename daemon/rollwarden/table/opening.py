"""Opening a call, or answering an open one with a sheet click."""

from rollwarden_rules import Opposed, Percentile, RulesError, Save, SoloTest
from rollwarden_rules.names import fold

from .call import Call, Row, Visibility
from .commands import NewRow, Open
from .moment import Moment
from .needs import give_number, lacks_number, memory_key, reread, with_number
from .preparing import propose
from .refusals import Refusal
from .rolling import choose_skill, let_dice_fall


def open_call(call_id: str, command: Open, moment: Moment) -> Call:
    _check_rights(command)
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
        visibility=_visibility(command),
        note=command.note,
        rows=rows,
        opposed=command.opposed,
        damage=command.damage,
    )
    return let_dice_fall(call, moment)


def is_click(command: Open) -> bool:
    """Whether this is one actor's plain roll. Anything that a GM has shaped is a call of its own."""
    row, test = command.rows[0], command.rows[0].test
    shaped = test.modifiers or test.aid or test.difficulty or row.instead
    extras = command.note or command.damage or row.number is not None
    return command.roll and len(command.rows) == 1 and not extras and not (command.by.gm and shaped)


def answered_by(command: Open, call: Call, moment: Moment) -> int | None:
    """The waiting row of `call` that a click is the answer to, if there is one."""
    _check_rights(command)
    new = command.rows[0]
    label, skilled = fold(_label(new, moment)), _is_skill(new.test)
    for index, row in enumerate(call.rows):
        if not (row.waiting and row.actor.uuid == new.actor.uuid and row.test.kind == new.test.kind):
            continue
        # What a GM means to keep secret must not land on a card that shows it.
        shown = _visibility(command) not in ("public", call.visibility) or (command.hide_target and not row.hidden)
        if command.by.gm and shown and not call.blind:
            continue
        # A blind save hides its category, which trying each button on the sheet must not uncover.
        if call.blind and isinstance(row.test, Save):
            return index
        as_called = label == fold(row.label) and skilled == _is_skill(row.test)
        if as_called or (skilled and row.instead and label == fold(row.instead.label)):
            return index
    return None


def answer_with_click(call: Call, index: int, command: Open, moment: Moment) -> Call:
    """The call's terms stand, with the sheet's numbers as they are now."""
    row, new = call.rows[index], command.rows[0]
    if _is_skill(new.test) and row.instead:
        row = choose_skill(row)
    sheet = new.test
    row = reread(row, sheet, moment.book)
    if row.ask_traits and isinstance(sheet, Save) and sheet.traits:
        row = row.but(test=row.test.but(traits=sheet.traits), ask_traits=False)
    row = _with_proposals(row, sheet, moment)
    return let_dice_fall(call.with_row(index, row.but(eager=True)), moment)


def _check_rights(command: Open) -> None:
    if command.by.gm:
        return
    for row in command.rows:
        if not command.by.speaks_for(row.actor):
            raise Refusal("not_yours", f"{row.actor.name!r} is not this player's to roll for")
        if command.damage or row.instead or row.number is not None:
            raise Refusal("gm_only", "only a GM can set damage, allow a skill or give a missing number")


def _visibility(command: Open) -> Visibility:
    """A whisper reaches every browser, so what a GM rolls in private for the GM's own actors must be blind."""
    if command.visibility == "private" and command.by.gm and not any(row.actor.player_owned for row in command.rows):
        return "blind"
    return command.visibility


def _is_skill(test: SoloTest) -> bool:
    return isinstance(test, Percentile) and test.skill is not None


def _label(new: NewRow, moment: Moment) -> str:
    return new.test.applies(moment.book)[0] if isinstance(new.test, Save) else new.label or new.test.kind


def _row(new: NewRow, command: Open, moment: Moment) -> Row:
    test, mine = _usable(new, moment), not new.actor.player_owned
    if new.instead and not (isinstance(test, Percentile) and test.skill is None):
        raise Refusal("invalid", "a skill can be rolled only instead of a percentile save")
    row = Row(
        actor=new.actor,
        label=_label(new, moment),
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
    return _with_proposals(_without_terms(row), test, moment)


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


def _with_proposals(row: Row, sent: SoloTest, moment: Moment) -> Row:
    for modifier in sent.modifiers:
        row = propose(row, moment, kind="plan", text=modifier.label, bonus=modifier.bonus)
    for aid in sent.aid:
        row = propose(row, moment, kind="help", text=aid.label, bonus=aid.bonus, score=aid.score)
    return row
