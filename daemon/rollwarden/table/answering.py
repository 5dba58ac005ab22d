"""A sheet click answers its actor's matching open call, rather than opening another."""

from rollwarden_rules import Percentile, Save, SoloTest
from rollwarden_rules.names import fold

from .actions import DAY
from .call import Call
from .commands import Open
from .moment import Moment
from .needs import reread, with_traits
from .opening import check_rights, label_of, visibility_of
from .preparing import propose_terms
from .rolling import choose_skill, let_dice_fall


def is_click(command: Open) -> bool:
    """Whether this is one actor's plain roll. Anything that a GM has shaped is a call of its own."""
    row, test = command.rows[0], command.rows[0].test
    shaped = test.modifiers or test.aid or test.difficulty or row.instead
    extras = command.note or command.damage or row.number is not None
    return command.roll and len(command.rows) == 1 and not extras and not (command.by.gm and shaped)


def answered_by(command: Open, call: Call, moment: Moment) -> int | None:
    """The waiting row of `call` that a click is the answer to, if there is one."""
    check_rights(command)
    if call.rulebook != moment.book.name or moment.now - call.touched > DAY:
        return None
    new = command.rows[0]
    label, skilled = fold(label_of(new, moment)), _is_skill(new.test)
    for index, row in enumerate(call.rows):
        if not (row.waiting and row.actor.uuid == new.actor.uuid and row.test.kind == new.test.kind):
            continue
        # What a GM means to keep secret must not land on a card that shows it.
        shown = visibility_of(command) not in ("public", call.visibility) or (command.hide_target and not row.hidden)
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
    row, sheet = call.rows[index], command.rows[0].test
    if _is_skill(sheet) and row.instead:
        row = choose_skill(row)
    row = reread(row, sheet, moment.book)
    if row.ask_traits and isinstance(sheet, Save) and sheet.traits:
        row = with_traits(row, sheet.traits)
    row = propose_terms(row, sheet, moment)
    return let_dice_fall(call.with_row(index, row.but(eager=True)), moment)


def _is_skill(test: SoloTest) -> bool:
    return isinstance(test, Percentile) and test.skill is not None
