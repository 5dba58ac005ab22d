"""What the sender of a command is told."""

from rollwarden_rules import Throw

from ..store.replies import Reply
from ..table.model.commands import Adopt, Apply, By, CallIn, Click, Command, Reveal
from ..table.model.log import COST_IS_GONE, Deed
from ..table.policy.audiences import is_wholly_public
from ..table.policy.secrecy import Level, has_no_card, level, may_be_hurt, players_level, sees_behind_the_screen
from ..table.policy.waiting import harm_is_pending
from ..table.refusals import Refusal
from ..table.words import Words, phrase
from .cards import Change


def done(command: Command, changes: list[Change], saved: list[Change]) -> Reply:
    """`saved` also has what followed from the command's own changes."""
    named = saved[-1] if isinstance(command, CallIn) else changes[0]
    words = _notice(command, changes) or _of_later_rolls(command, saved)
    return Reply(named.call.id, words=words, thrown=_thrown(command, changes))


def _of_later_rolls(command: Command, saved: list[Change]) -> Words | None:
    spared = [row for one in saved for row, entry in one.new_entries if entry.key.startswith(COST_IS_GONE)]
    return phrase("Notice.JudgedAgain") if spared and sees_behind_the_screen(command.by) else None


def refused(refusal: Refusal, by: By) -> Reply:
    return Reply(code=refusal.code, message=str(refusal), words=refusal.words(gm=sees_behind_the_screen(by)))


def _notice(command: Command, changes: list[Change]) -> Words | None:
    """A press that moved nothing, or that someone cannot see the effect of, would otherwise look lost."""
    call, before = changes[0].call, changes[0].before
    if isinstance(command, Reveal) and not is_wholly_public(call):
        return phrase("Notice.StillHidden")
    if isinstance(command, Apply) and any(
        harm_is_pending(call, row) and not may_be_hurt(call, row) for row in call.rows
    ):
        return None if command.undo else phrase("Notice.PlayersWait")
    if isinstance(command, Adopt) and before and call == before.call and not has_no_card(call):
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
    call, book, before = changes[0].call, changes[0].book, changes[0].before
    waited = [row.waiting for row in before.call.rows] if before else []
    for index, row in enumerate(call.rows):
        if row.outcome and waited[index : index + 1] != [False] and level(call, row, command.by) >= Level.DIE:
            throws = row.test.rules(book).handful.throws(row.outcome.faces)
            return next((throw for throw in throws if sum(throw.faces) == row.outcome.die), None)
    return None
