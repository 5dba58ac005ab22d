"""What the sender of a command is told."""

from rollwarden_rules import Throw

from ..store.replies import Reply
from ..table.actions.damage import is_pending, may_be_hurt
from ..table.model.commands import Adopt, Apply, Click, Command, Reveal
from ..table.refusals import Refusal
from ..table.words import Words, phrase
from .cards import Change


def done(command: Command, changes: list[Change]) -> Reply:
    return Reply(changes[0].call.id, words=_notice(command, changes), thrown=_thrown(command, changes))


def refused(refusal: Refusal, *, gm: bool) -> Reply:
    return Reply(code=refusal.code, message=str(refusal), words=refusal.words(gm=gm))


def _notice(command: Command, changes: list[Change]) -> Words | None:
    """A click that moved nothing, or whose card its sender cannot see, would otherwise look lost."""
    if isinstance(command, Reveal) and not all(map(changes[0].call.shows, changes[0].call.rows)):
        return phrase("Notice.StillHidden")
    call = changes[0].call
    if isinstance(command, Apply) and any(is_pending(call, row) and not may_be_hurt(call, row) for row in call.rows):
        return None if command.undo else phrase("Notice.PlayersWait")
    if isinstance(command, Adopt) and changes[0].before and call == changes[0].before.call:
        return phrase("Adopt.Already")
    if not isinstance(command, Click):
        return None
    if all(change.before and change.call == change.before.call for change in changes):
        return phrase("Notice.StillWaiting")
    return phrase("Notice.ForTheGM") if changes[0].call.visibility == "gm" and not command.by.gm else None


def _thrown(command: Command, changes: list[Change]) -> Throw | None:
    """The throw that a click for one actor came to, if the clicker may see it."""
    if not (isinstance(command, Click) and len(command.who) == 1):
        return None
    call, book, before = changes[0]
    waited = [row.waiting for row in before.call.rows] if before else []
    for index, row in enumerate(call.rows):
        hidden = call.secret or not call.shows(row) or (row.hidden and row.kind == "percentile")
        if row.outcome and waited[index : index + 1] != [False] and (command.by.gm or not hidden):
            throws = row.test.rules(book).handful.throws(row.outcome.faces)
            return next((throw for throw in throws if sum(throw.faces) == row.outcome.die), None)
    return None
