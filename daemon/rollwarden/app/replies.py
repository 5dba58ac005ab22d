"""What the sender of a command is told."""

from rollwarden_rules import Throw

from ..store.replies import Reply
from ..table.model.commands import Adopt, Apply, By, Click, Command, Reveal
from ..table.model.log import Deed
from ..table.policy.audiences import is_wholly_public
from ..table.policy.secrecy import Level, level, may_be_hurt, players_level, sees_behind_the_screen
from ..table.policy.waiting import harm_is_pending
from ..table.refusals import Refusal
from ..table.words import Words, phrase
from .cards import Change


def done(command: Command, changes: list[Change]) -> Reply:
    return Reply(changes[0].call.id, words=_notice(command, changes), thrown=_thrown(command, changes))


def refused(refusal: Refusal, by: By) -> Reply:
    return Reply(code=refusal.code, message=str(refusal), words=refusal.words(gm=sees_behind_the_screen(by)))


def _notice(command: Command, changes: list[Change]) -> Words | None:
    """A press that moved nothing, or that someone cannot see the effect of, would otherwise look lost."""
    call, _, before = changes[0]
    if isinstance(command, Reveal) and not is_wholly_public(call):
        return phrase("Notice.StillHidden")
    if isinstance(command, Apply) and any(
        harm_is_pending(call, row) and not may_be_hurt(call, row) for row in call.rows
    ):
        return None if command.undo else phrase("Notice.PlayersWait")
    if isinstance(command, Adopt) and before and call == before.call:
        return phrase("Adopt.Already")
    offered = [row for row, entry in changes[0].new_entries if entry.deed == Deed.OFFERED]
    if any(players_level(call, row) <= Level.ROLLED for row in offered):
        return phrase("Card.OfferIsHeld")
    if not isinstance(command, Click):
        return None
    if all(change.before and change.call == change.before.call for change in changes):
        return phrase("Notice.StillWaiting")
    return None if any(level(call, row, command.by) for row in call.rows) else phrase("Notice.ForTheGM")


def _thrown(command: Command, changes: list[Change]) -> Throw | None:
    """The throw that a click for one actor came to, if the clicker may see it."""
    if not (isinstance(command, Click) and len(command.who) == 1):
        return None
    call, book, before = changes[0]
    waited = [row.waiting for row in before.call.rows] if before else []
    for index, row in enumerate(call.rows):
        if row.outcome and waited[index : index + 1] != [False] and level(call, row, command.by) >= Level.DIE:
            throws = row.test.rules(book).handful.throws(row.outcome.faces)
            return next((throw for throw in throws if sum(throw.faces) == row.outcome.die), None)
    return None
