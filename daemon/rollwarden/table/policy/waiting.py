"""What waits, and on whom. A thing waits until someone closes it, whatever its age and whatever becomes of its card."""

from enum import StrEnum
from typing import NamedTuple

from rollwarden_rules import Rulebook
from rollwarden_rules.costs import Weight

from ..model.call import Call
from ..model.clocks import Clock
from ..model.commands import By
from ..model.log import Deed
from ..model.needs import Need, needs, takes_costs
from ..model.row import Row
from ..model.tolls import NO_TOLL
from .secrecy import (
    ANYONE,
    Level,
    audience,
    costs_are_carried_out,
    is_blind,
    knows_the_terms,
    level,
    may_be_hurt,
    players_level,
)

DAY = 24 * 60 * 60
EVENING_GAP = 6 * 60 * 60
"""An evening is a run of calls with no longer pause than this, so it may go past midnight."""


class For(StrEnum):
    """What a row waits for."""

    DIE = "die"
    """Its owner is to ask for that, or to say what the save is against."""
    ANSWER = "answer"
    """Its owner's, to an offer."""
    TERMS = "terms"
    """The GM's number, difficulty or price."""
    RULING = "ruling"
    APPLY = "apply"
    REVEAL = "reveal"
    """Or the GM's word that it stays secret."""


ON_ITS_OWNER = (For.DIE, For.ANSWER)
ON_THE_GM = (For.TERMS, For.RULING)
"""Someone is held up by these, so a light counts them. The GM gets to the other two in good time."""


class Wait(NamedTuple):
    row: int
    what: For


def waits(call: Call, book: Rulebook) -> list[Wait]:
    return [Wait(index, what) for index, row in enumerate(call.rows) for what in _awaited(call, row, book)]


def is_known(call: Call, wait: Wait, viewer: By) -> bool:
    """A player knows what waits on them, and what they have themselves asked of the GM."""
    row = call.rows[wait.row]
    if wait.what == For.TERMS and not knows_the_terms(call, row, viewer):
        return False
    if viewer.gm or wait.what in (For.DIE, For.TERMS):
        return level(call, row, viewer) > Level.NOTHING
    asked = wait.what == For.ANSWER or (wait.what == For.RULING and row.question is not None)
    return asked and level(call, row, viewer) > Level.ROLLED


def known_to(call: Call, wait: Wait) -> list[str]:
    """The addresses of the players who know that this waits."""
    return [one for one in audience(call, call.rows[wait.row]) if is_known(call, wait, ANYONE.but(user=one))]


def sheets_awaited(call: Call) -> list[str]:
    """The actors, tokens and chat message of which a change must be read into this call at once."""
    if message := call.adopted_message:
        return [message]
    if not any(row.waiting for row in call.rows):
        return []
    return [*call.actors, *(row.look.token for row in call.rows if row.look.token)]


def is_fresh(call: Call, viewer: By, now: float) -> bool:
    """Whether a sheet's number or a tile still answers a call. Only what the viewer saw counts as touching it."""
    logs = [call.log, *(row.log for row in call.rows if level(call, row, viewer))]
    return now - max([call.opened, *(log[-1].at for log in logs if log)]) <= DAY


def expects_a_reveal(call: Call) -> bool:
    return is_blind(call) and not call.reveal_not_expected


def harm_is_pending(call: Call, row: Row) -> bool:
    order = row.toll_order
    return (order is not None and order.found is not None and not order.waived) or due_is_pending(call, row)


def due_is_pending(call: Call, row: Row) -> bool:
    return call.due(row) != row.applied and call.last_word_on_harm(row) is None


def costs_await_a_reveal(call: Call, row: Row) -> bool:
    return not costs_are_carried_out(call, row) and (row.toll != NO_TOLL or bool(row.penalties))


def weight_of_a_cost(row: Row, book: Rulebook) -> Weight:
    """Minor for a near miss, or for anything that is no miss at all."""
    if row.adopted:
        return "minor" if row.adopted.is_near else "serious"
    if not (outcome := row.outcome) or outcome.success is not False:
        return "minor"
    rules = row.test.rules(book)
    is_near = outcome.marginal if rules.marginal else -(outcome.margin or 0) <= rules.near
    return "minor" if is_near and not outcome.natural else "serious"


def may_want_a_cost(call: Call, row: Row, book: Rulebook) -> bool:
    """Such a row is dealt its costs unasked."""
    if row.adopted or row.kind == "debt":
        return bool(row.adopted)
    is_doubtful = row.result == "failure" or (row.outcome is not None and row.outcome.marginal)
    return is_doubtful and row.actor.player_owned and (takes_costs(row, book) or bool(call.prepared))


def is_full(clock: Clock) -> bool:
    """Such a clock waits on the desk, until the GM resets or removes it."""
    return clock.value >= clock.size


def _awaited(call: Call, row: Row, book: Rulebook) -> list[For]:
    if row.waiting:
        lacking = needs(row, book)
        for_the_gm = any(_is_the_gms_to_meet(need, call, row) for need in lacking)
        for_its_owner = not row.roll_requested or not for_the_gm
        return [what for what, due in ((For.DIE, for_its_owner), (For.TERMS, for_the_gm)) if due]
    awaited = [For.RULING] if _prompts(call, row, book) else []
    if (question := row.question) and question.deed == Deed.OFFERED:
        awaited.append(For.ANSWER if players_level(call, row) > Level.ROLLED else For.REVEAL)
    if harm_is_pending(call, row):
        awaited.append(For.APPLY if may_be_hurt(call, row) else For.REVEAL)
    if costs_await_a_reveal(call, row) and _is_news_since_it_was_dismissed(call, row):
        awaited.append(For.REVEAL)
    if expects_a_reveal(call) and row.actor.player_owned and row.happened:
        awaited.append(For.REVEAL)
    return list(dict.fromkeys(awaited))


def _is_news_since_it_was_dismissed(call: Call, row: Row) -> bool:
    return not any(entry.deed == Deed.DISMISSED and entry.at >= row.charges[-1].at for entry in call.log)


def _is_the_gms_to_meet(need: Need, call: Call, row: Row) -> bool:
    """Whoever clicked can say what their own save is against. Every other need is the GM's to meet."""
    return need != "traits" or call.called or not (row.actor.player_owned and players_level(call, row))


def _prompts(call: Call, row: Row, book: Rulebook) -> bool:
    """A player has asked, or has rolled a marginal check."""
    if word := row.last_word:
        return word.deed == Deed.ASKED or (word.deed == Deed.LAPSED and not _is_gone(row))
    if row.adopted:  # while it has no card, its costs stand on its message
        return not (_is_gone(row) or (call.held and row.adopted.has_a_message))
    marginal = row.outcome is not None and row.outcome.marginal
    return marginal and row.actor.player_owned and not call.opposed and takes_costs(row, book)


def _is_gone(row: Row) -> bool:
    return row.adopted is not None and row.adopted.message_is_gone
