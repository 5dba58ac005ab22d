"""Who may know a thing. Cards, dice, replies, seats and the recap are all built from what `level` lets through."""

from collections.abc import Iterable, Iterator
from enum import IntEnum

from rollwarden_rules import Rulebook
from rollwarden_rules.rulebook import Visibility

from ..model.call import Call
from ..model.clocks import Clock, ClockEvent, clocks
from ..model.commands import By
from ..model.facts import MessageFacts
from ..model.log import Deed, Entry, Role
from ..model.roster import Roster
from ..model.row import Proposal, Row

EVERYONE = "*"
"""An address, as a user's id and an actor's uuid are. An actor's stands for whoever owns it."""

ANYONE = By.model_construct(user=EVERYONE, gm=False, owns=())
THE_GM = By.model_construct(user="", gm=True, owns=())


class Level(IntEnum):
    """How much of a row someone may know."""

    NOTHING = 0
    ROLLED = 1
    """Who is rolling, and whether they have."""
    RESULT = 2
    DIE = 3
    ALL = 4


def level(call: Call, row: Row, viewer: By) -> Level:
    if viewer.gm:
        return Level.ALL
    if not _is_told_of(call, row, viewer):
        return Level.NOTHING
    # In a contest, a side's own success or failure would misstate a verdict that the viewer may not have.
    if is_blind(call) or (call.opposed and row.result and not knows_every_side(call, viewer)):
        return Level.ROLLED
    if row.target_hidden:  # a d% and its result together would betray the difficulty
        return Level.RESULT if row.kind == "percentile" else Level.DIE
    return Level.ALL


def audience(call: Call, row: Row) -> tuple[str, ...]:
    """The addresses of the players who may know that a row exists."""
    if call.secrecy == "gm" or call.held or row.look.token_hidden:
        return ()
    if row.readers is not None:
        return row.readers
    return (row.actor.uuid,) if is_whispered(call) else (EVERYONE,)


def addresses(viewer: By) -> tuple[str, ...]:
    return EVERYONE, viewer.user, *viewer.owns


def is_addressed(to: tuple[str, ...] | list[str], viewer: By) -> bool:
    return viewer.gm or any(one in (EVERYONE, viewer.user) or one in viewer.owns for one in to)


def viewers(call: Call) -> list[tuple[list[str], By]]:
    """The players who know different parts of a call: each group's addresses, and one who stands for it."""
    rows: dict[str, list[int]] = {}
    for index, row in enumerate(call.rows):
        for address in audience(call, row):
            rows.setdefault(address, []).append(index)
    groups: dict[tuple[int, ...], list[str]] = {}
    for address, known in rows.items():
        groups.setdefault(tuple(known), []).append(address)
    return [(group, ANYONE if group == [EVERYONE] else ANYONE.but(user=group[0])) for group in groups.values()]


def players_who_share(call: Call, viewer: By, roster: Roster) -> list[str]:
    """The ids of those who know just what this viewer does."""
    players = [user.id for user in roster.users if not user.gm]
    if not is_whispered(call):
        return players
    known = [level(call, row, viewer) for row in call.rows]
    return [one for one in players if known == [level(call, row, ANYONE.but(user=one)) for row in call.rows]]


def whispered_to(call: Call) -> tuple[str, ...]:
    """The players to whom its card is whispered."""
    return tuple(sorted({user for row in call.rows if audience(call, row) for user in row.readers or ()}))


def players_level(call: Call, row: Row) -> Level:
    """The most that any player may know of a row."""
    return max((level(call, row, ANYONE.but(user=one)) for one in audience(call, row)), default=Level.NOTHING)


def is_public(call: Call, row: Row) -> bool:
    """Whether the whole table may know how a row came out."""
    return level(call, row, ANYONE) > Level.ROLLED


def knows_the_occasion(call: Call, viewer: By) -> bool:
    """What a blind call is for would say what there is to find."""
    return viewer.gm or (not is_blind(call) and any(_is_told_of(call, row, viewer) for row in call.rows))


def knows_the_terms(call: Call, row: Row, viewer: By) -> bool:
    """What a blind save is against, and so what it still lacks, would say what the trap is."""
    return viewer.gm or not (is_blind(call) and row.kind == "save" and call.called)


def knows_every_side(call: Call, viewer: By) -> bool:
    """Of a contest, leaving out those that were skipped or voided."""
    return viewer.gm or all(_is_told_of(call, row, viewer) for row in call.rows if row.waiting or row.result)


def knows_the_odds(call: Call, row: Row, viewer: By) -> bool:
    """Odds would give away the score of a helper who rolls, who may be a monster."""
    no_helper_rolls = all(helper.score is None for helper in row.test_or_debt.aid)
    return viewer.gm or (no_helper_rolls and level(call, row, viewer) == Level.ALL)


def may_be_hurt(call: Call, row: Row) -> bool:
    """A change to a player's sheet or next roll would give a blind roll away. The GM's own actors need no reveal."""
    return not (row.actor.player_owned and (is_blind(call) or call.secrecy == "gm"))


def costs_are_carried_out(call: Call, row: Row) -> bool:
    """Once a sheet has paid, it goes on following its row, even if the card has been made secret since."""
    return row.toll_order is not None or may_be_hurt(call, row)


def known_clocks(events: Iterable[ClockEvent], book: Rulebook, viewer: By) -> list[Clock]:
    """Players know the open ones, and count no tick that came from a secret card."""
    known = [one for one in events if viewer.gm or one.is_public]
    return [clock for clock in clocks(known, book).values() if not clock.removed and (viewer.gm or clock.open)]


def is_told_of_the_message(message: MessageFacts) -> bool:
    """Whether any of its speaker's players knows that the system has rolled for them."""
    told = (*message.whisper, message.author)
    return not (message.owners and message.whisper) or any(owner in told for owner in message.owners)


def is_told_of_the_roll(call: Call, row: Row) -> bool:
    """Whether its own player is, if it has one. If not, no penalty is suffered or spent on it."""
    return not row.actor.player_owned or bool(audience(call, row))


def known_proposals(row: Row, viewer: By) -> list[Proposal]:
    """A player learns no helper's score, and of what was said to the GM alone, only that it was said."""
    if viewer.gm:
        return list(row.proposals)
    unsaid = {"text": "", "bonus": 0, "helper": None}
    return [one.but(score=None, abilities={}, **(unsaid if one.private else {})) for one in row.proposals]


def known_helpers(row: Row, viewer: By) -> list[str]:
    """The uuids of those whose help waits for a price, or has one. One who was removed may offer again."""
    current = {one.uuid for one in (*row.helpers, *(proposal.helper for proposal in row.proposals)) if one}
    offers = {entry.actor: entry for entry in row.proposed if entry.actor and entry.actor in current}
    return [uuid for uuid, offer in offers.items() if not offer.private or is_addressed((uuid,), viewer)]


def known_plan(row: Row, viewer: By) -> str:
    plans = (entry for entry in row.proposed if entry.text and not entry.actor)
    return "; ".join(entry.text for entry in plans if viewer.gm or not entry.private)


def known_log(row: Row, known: Level, viewer: By) -> tuple[Entry, ...]:
    return row.log if viewer.gm else tuple(_log_for_players(row, known))


def is_unsaid(said: Entry | Proposal) -> bool:
    """Whether its words were for the GM alone, so that they may label nothing."""
    return said.private


def has_no_card(call: Call) -> bool:
    """Even a stub in chat would tell a player that their miss was near."""
    return call.held


def is_blind(call: Call) -> bool:
    return call.secrecy in ("blind", "private_blind")


def is_whispered(call: Call) -> bool:
    return call.secrecy in ("private", "private_blind")


def is_for_some(call: Call) -> bool:
    """Whether its card is whispered, as one must be that has no row for the whole table."""
    return all(audience(call, row) != (EVERYONE,) for row in call.rows)


def hides_the_target(row: Row) -> bool:
    return row.target_hidden


def sees_behind_the_screen(viewer: By) -> bool:
    """Whether someone is shown the GM's view."""
    return viewer.gm


def visibility(call: Call) -> Visibility:
    """Its secrecy, in the four words that scripts and exports know."""
    return "blind" if call.secrecy == "private_blind" else call.secrecy


def _is_told_of(call: Call, row: Row, viewer: By) -> bool:
    return is_addressed(audience(call, row), viewer)


def _log_for_players(row: Row, known: Level) -> Iterator[Entry]:
    """All that happened to a row, less its hidden numbers and whatever was said to the GM alone."""
    ruled, hidden = False, set()
    for index, entry in enumerate(row.log):
        # The GM is asked only about a marginal result.
        tells_the_margin = entry.deed == Deed.STOOD and known < Level.ALL and not (ruled or row.adopted)
        about_a_helper = entry.deed == Deed.NUMBERED and entry.actor != row.actor.uuid
        tells_a_number = entry.deed.role is Role.TARGET and (known < Level.ALL or about_a_helper)
        tells_of_a_later_roll = entry.deed == Deed.SPENT and not entry.user
        if (
            tells_the_margin
            or tells_a_number
            or tells_of_a_later_roll
            or (entry.strikes and entry.strikes[0] in hidden)
        ):
            hidden.add(index)
            continue
        ruled |= entry.deed.role is Role.RULING
        if entry.private:
            yield entry.but(text="", number=entry.number if entry.deed == Deed.PRICED else None)
        elif known < Level.DIE and (entry.deed.role is Role.DIE or entry.deed.corrects):
            yield entry.but(text="", number=None)
        else:
            yield entry
