"""The one way back. Each word of the GM's keeps what it changed on its row, so none needs code to reverse it."""

from typing import Any

from ..model.call import Call
from ..model.commands import TakeBack
from ..model.log import APPLICATIONS, Deed, Entry, FieldChange, Role, Word, word_in
from ..model.needs import needs
from ..model.row import Row
from ..policy import gates
from ..policy.secrecy import is_unsaid, may_be_hurt
from ..sheets.context import Context
from ..sheets.standing_bonuses import with_bonuses
from .damage import due_waived
from .dice import holding_its_die, let_dice_fall, with_its_held_die
from .registry import on_call

_NEVER_PUT_BACK = {"log", "words", "actor", "look", "readers", "in_contest", "damage_total"}
_NEVER_PUT_BACK |= {"deal", "first_of_two", "toll_order", "sheet_before", "reminder_on"}
"""Only Reveal widens an audience, and the rest follow from the whole call or from the sheet."""
_BEARS_ON_THE_DIE = ("test", "standing", "proposals", "held_die")
_WORDS_ON_HARM = {*APPLICATIONS, Deed.WAIVED}
"""A sheet's marker counts these, so they are never struck out."""
_RESTORED = "restored"


def with_words_noted(before: Call, after: Call, context: Context) -> Call:
    """Whatever the GM has just said on each row becomes its latest word."""

    def noted(old: Row, new: Row) -> Row:
        if not word_in(new.log[len(old.log) :]):
            return new
        word = Word(start=len(old.log), end=len(new.log), changes=_changes(_fields(old), _fields(new)))
        return new.but(words=(*new.words, word))

    return after.but(rows=tuple(map(noted, before.rows, after.rows))) if gates.sets_terms(context.by) else after


@on_call(TakeBack, gates.take_back)
def take_back(call: Call, command: TakeBack, context: Context) -> Call:
    return without_the_latest_word(call, command.row, context)


def back_to_before_the_ruling(call: Call, index: int, context: Context) -> Call:
    """For scripts, which may name the ruling and not the word."""
    row = call.rows[index]
    gates.require_a_ruling_to_take_back(row)
    while call.rows[index].words and call.rows[index].ruling is row.ruling:
        call = without_the_latest_word(call, index, context)
    return call


def without_the_latest_word(call: Call, index: int, context: Context) -> Call:
    row = call.rows[index]
    word, name = row.words[-1], row.latest_word or ""
    said = [at for at in range(word.start, word.end) if row.log[at].deed not in _WORDS_ON_HARM]
    first = row.log[word.start]
    which = {"text": first.text, "private": is_unsaid(first)} if first.deed == Deed.PRICED else {}
    retraction = context.entry(Deed.RETRACTED, key=name, strikes=tuple(said), **which)
    bare = _as_it_was(row.noting(retraction, words=row.words[:-1]), word, context)
    resting_on_it = _left_hanging(call.with_row(index, bare), index, word, context)
    bare = bare.but(log=(*row.log, retraction.but(strikes=(*said, *resting_on_it))))
    call = let_dice_fall(call.with_row(index, bare), context)
    return call.with_row(index, _with_its_sheet_mended(call, call.rows[index], word, context))


def _as_it_was(row: Row, word: Word, context: Context) -> Row:
    """A die that has fallen since the word is judged again without it, or is held until it can be."""
    changed = {change.name.partition(".")[0] for change in word.changes}
    fell_since = row.outcome is not None and "outcome" not in changed and not changed.isdisjoint(_BEARS_ON_THE_DIE)
    row = _undone(holding_its_die(row, context.book) if fell_since else row, word.changes)
    return with_its_held_die(row, context) if fell_since and row.held_die and not needs(row, context.book) else row


def _left_hanging(call: Call, index: int, word: Word, context: Context) -> list[int]:
    """What players have said since the word, and could not have said without it."""
    row, hanging = call.rows[index], list[int]()
    retraction = row.log[-1]
    earlier = [at for entry in row.log[:-1] for at in entry.strikes]

    def just_before(at: int, *struck: int) -> Row:
        return row.but(log=(*row.log[:at], retraction.but(strikes=(*earlier, *struck))))

    for at, entry in (one for one in row.counting if one[0] >= word.end):
        without = just_before(at, *retraction.strikes, *hanging)
        if entry.deed == Deed.ASKED:
            stands = not gates.ask.check(gates.Attempt(call.with_row(index, without), context.book, context.by, index))
        else:
            settles_a_question = entry.deed == Deed.ACCEPTED or entry.deed.role is Role.NO_DEAL
            stands = not settles_a_question or without.question is just_before(at).question
        hanging += [] if stands else [at]
    return hanging


def _with_its_sheet_mended(call: Call, row: Row, word: Word, context: Context) -> Row:
    """The GM's last word on its harm is said again, of what is due now. A void had given back what was applied."""
    said, due = next((one for _, one in row.latest_first() if _is_the_gms_word_on_harm(one)), None), call.due(row)
    if any(entry.deed == Deed.UNDONE for entry in row.log[word.start : word.end]):
        harm, key = row.but(log=row.log[: word.start]).applied, _RESTORED
    elif said is None or row.index_of(said) < word.start:
        return row
    elif said.deed == Deed.APPLIED:
        harm, key = due, ""
    else:
        return due_waived(call, row, context)
    if harm == row.applied or not may_be_hurt(call, row):
        return row
    return row.noting(context.entry(Deed.APPLIED, number=harm.damage, conditions=harm.conditions, key=key))


def _is_the_gms_word_on_harm(entry: Entry) -> bool:
    """What a void gave back, and what taking that void back restored, is none."""
    if entry.deed == Deed.APPLIED:
        return entry.key != _RESTORED
    return entry.deed in (Deed.UNDONE, Deed.WAIVED) and bool(entry.key)


def _fields(row: Row) -> dict[str, Any]:
    """Its standing bonuses are kept apart from its own, since a player's switch moves those."""
    own = with_bonuses(row, (), row.switched).but(standing=row.standing) if row.standing else row
    fields = own.model_dump(mode="json", exclude=_NEVER_PUT_BACK)
    test = fields.pop("test")
    return fields | {f"test.{name}": value for name, value in test.items()}


def _changes(before: dict[str, Any], after: dict[str, Any]) -> tuple[FieldChange, ...]:
    changes = []
    for name in (name for name in before | after if before.get(name) != after.get(name)):
        was, now, start = before.get(name), after.get(name), None
        if isinstance(was, list) and isinstance(now, list):
            start = _alike_for(was, now)
            end = _alike_for(was[start:][::-1], now[start:][::-1])
            was, now = was[start : len(was) - end], now[start : len(now) - end]
        changes.append(FieldChange(name=name, was=was, now=now, start=start))
    return tuple(changes)


def _alike_for(one: list[Any], other: list[Any]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((place for place, (ours, theirs) in pairs if ours != theirs), min(len(one), len(other)))


def _undone(row: Row, changes: tuple[FieldChange, ...]) -> Row:
    """A value that a player or a sheet has changed since stays as it is."""
    if not changes:
        return row
    fields = _fields(row)
    for change in changes:
        if change.start is not None and isinstance(change.now, list):
            fields[change.name][change.start : change.start + len(change.now)] = change.was
        elif fields.get(change.name) == change.now:
            fields[change.name] = change.was
    test = {name.removeprefix("test."): fields.pop(name) for name in [*fields] if name.startswith("test.")}
    own = Row.model_validate(fields | {"test": test} | {name: getattr(row, name) for name in _NEVER_PUT_BACK})
    return with_bonuses(own.but(standing=()), own.standing, own.switched) if own.standing else own
