"""Who may do a thing now. Drawing a button and accepting its press both ask `refusal`, with that action's gate.

A gate says who and when. Whether the words and numbers that come with a press make sense is left to its effect.
"""

from collections.abc import Callable, Collection, Iterable
from typing import Literal, NamedTuple

from rollwarden_rules import Rulebook

from ..model.call import Call
from ..model.commands import By, Opening
from ..model.facts import ActorFacts, MessageFacts
from ..model.log import COST_IS_GONE, Deed, Entry
from ..model.needs import (
    has_something_to_pass,
    number_is_the_gms,
    own_needs,
    takes_a_speaker,
    takes_aid,
    takes_costs,
)
from ..model.roster import Roster
from ..model.row import Row
from ..refusals import Refusal
from ..words import phrase
from .secrecy import Level, is_blind, known_helpers, level, may_be_hurt


class Attempt(NamedTuple):
    call: Call
    book: Rulebook
    by: By
    position: int | None = None
    """Of the row that it is about."""
    actor: str | None = None
    """Whom the presser must speak for, if that is not the row's own actor."""

    @property
    def row(self) -> Row:
        return self.call.rows[self.position or 0]


class Gate(NamedTuple):
    check: Callable[[Attempt], Refusal | None]
    who: Literal["gm", "owner"]
    also_for: tuple[str, ...]
    """The rows without a die of ours that it is for: `adopted` and `debt`."""
    blind: bool
    """An owner may do it knowing only that their row waits."""


def refusal(gate: Gate, attempt: Attempt, seen: int | None = None) -> Refusal | None:
    """`seen` is the row's, when whoever presses last looked."""
    call, _, by, index, actor = attempt
    if not by.gm and (refused := _to_a_player(gate, attempt)):
        return refused
    if index is not None and index >= len(call.rows):
        return _no_such_row(index)
    kind = call.rows[0].kind
    if call.rows[0].quote and index is not None:
        return Refusal("not_now", "that card only quotes a debt; take the call back on the debt's own row")
    if kind == "adopted" and kind not in gate.also_for:
        return Refusal("not_now", "the system made that roll, so it can only be bargained over", phrase("Adopt.Only"))
    if kind == "debt" and kind not in gate.also_for:
        return Refusal("not_now", "a debt with no roll can only be paid or voided")
    if index is not None and not speaks_for(by, actor or attempt.row.actor.uuid):
        return Refusal("not_yours", "that is not this player's to speak for")
    if seen is not None and seen != len(attempt.row.log):
        return Refusal("moved", "that row has changed since it was drawn; look again")
    return gate.check(attempt)


def own_rows(call: Call, by: By) -> list[int]:
    """The rows that someone knows of, and speaks for."""
    return [index for index, row in enumerate(call.rows) if speaks_for(by, row.actor.uuid) and level(call, row, by)]


def speaks_for(by: By, actor: str) -> bool:
    return by.gm or actor in by.owns


def as_owner(by: By, actor: str) -> By:
    return by if by.gm else by.but(owns=(actor,))


def require_owner(by: By, actor: str) -> None:
    if not speaks_for(by, actor):
        raise Refusal("not_yours", f"{actor!r} is not this player's to speak for")


def require_gm(by: By, what: str) -> None:
    if not by.gm:
        raise Refusal("gm_only", f"only a GM can {what}")


def require_genuine(message: MessageFacts) -> None:
    """A speaker proves nothing, so it counts only where the author could speak for it."""
    if message.is_a_card:
        raise Refusal("invalid", "that message is one of Rollwarden's own", phrase("Adopt.Ours"))
    if message.only_words:
        raise Refusal("invalid", "that message has no roll in it", phrase("Adopt.Speech"))
    if message.speaker is None:
        raise Refusal("invalid", "that message has no actor for a speaker", phrase("Adopt.NoSpeaker"))
    if message.author not in (*message.owners, *message.gms):
        raise Refusal("not_yours", "that message's author does not own its speaker", phrase("Adopt.Forged"))
    if message.whisper and {*message.gms}.isdisjoint([*message.whisper, message.author]):
        raise Refusal("not_now", "that message is whispered, and not to a GM", phrase("Adopt.Whispered"))


def require_the_speaker(by: By, speaker: str, adopted: Call | None) -> None:
    """A message's author can change its speaker, which gives them no say in a bargain that is under way."""
    if not speaks_for(by, speaker) or (adopted and adopted.rows[0].actor.uuid != speaker):
        raise Refusal("not_yours", "that roll is not this player's to speak for")


def adoption_asks(attempt: Attempt) -> bool:
    """Whether adopting a roll also asks for a cost. A player who may not see its card is refused."""
    refused = refusal(ask, attempt)
    if refused and refused.code == "blind":
        raise refused
    return not (refused or attempt.by.gm)


def require_someone_yet_to_roll(calls: Collection[object]) -> None:
    """`calls` are those that a click on a message has a part in. Nobody rolls twice against one message."""
    if not calls:
        raise Refusal("not_now", "they have already rolled against that", phrase("Refusal.HasRolled"))


def require_one_live_row(before: Call, after: Call, others: Iterable[Call]) -> None:
    """A row may not come back while its actor has another against the same message, in this call or the `others`."""
    revived = [new for old, new in zip(before.rows, after.rows, strict=False) if new.is_live and not old.is_live]
    rows = [row for call in (after, *others) for row in call.rows if row.is_live] if revived else []
    if any(sum((one.actor.uuid, one.rolls) == (row.actor.uuid, row.rolls) for one in rows) > 1 for row in revived):
        raise Refusal("not_now", "that actor has since rolled against the same message", phrase("Refusal.RolledSince"))


def require_a_ruling_to_take_back(row: Row) -> None:
    if (
        not (row.ruling and row.words)
        or row.index_of(row.ruling) < row.words[0].start
        or _lapsed_since(row, row.ruling)
    ):
        raise Refusal("not_now", "there is no ruling to go back from")


def _lapsed_since(row: Row, ruling: Entry) -> bool:
    return any(at > row.index_of(ruling) and one.key.startswith(COST_IS_GONE) for at, one in row.counting)


def require_an_opening(by: By, opening: Opening) -> None:
    """A player may open a call only for their own actors, and with none of the GM's terms."""
    for row in opening.rows:
        require_owner(by, row.actor.uuid)
        terms = [opening.damage, opening.condition, opening.costs, row.instead, row.test.advantage]
        if any(terms) or row.number is not None:
            require_gm(by, "give damage, a condition, costs, a skill, advantage or a missing number")
    if opening.visibility == "gm" or "gm" in opening.at_least:
        require_gm(by, "choose to roll unseen")


def sets_terms(by: By) -> bool:
    """Only a GM sets a modifier, a bonus for help or a difficulty. From a player, each is a proposal."""
    return by.gm


def has_the_desk(by: By) -> bool:
    return by.gm


def also_owning(by: By, actors: Iterable[str]) -> By:
    return by if by.gm else by.but(owns=tuple(dict.fromkeys([*by.owns, *actors])))


def as_the_roster_has(user: str, roster: Roster | None) -> By:
    """A seat's user."""
    if roster is None:
        raise Refusal("not_now", "no bridge has said who is at this table", phrase("Seat.NotSynced"))
    if (found := roster.user(user)) is None:
        raise Refusal("not_yours", "Foundry no longer has this user", phrase("Seat.NoUser"))
    return also_owning(By(user=user, gm=found.gm), roster.owned_by(user))


def known_characters(actors: list[ActorFacts], by: By) -> list[ActorFacts]:
    """A player may own a kind of creature, and know nothing of one token of it."""
    kinds = tuple(f".{one.uuid}" for one in actors)
    return [one for one in actors if by.gm or not (one.token and one.token.hidden and one.uuid.endswith(kinds))]


def able_to_help(attempt: Attempt, actors: Iterable[ActorFacts]) -> list[ActorFacts]:
    """Help stays drawn after an offer in private, or its going would show whose that was. So this may refuse."""
    others = [one for one in actors if one.uuid != attempt.row.actor.uuid]
    refusals = [refusal(help_, attempt._replace(actor=one.uuid)) for one in others]
    if refusals and all(refusals):
        raise next(filter(None, refusals))
    return [one for one, refused in zip(others, refusals, strict=True) if not refused]


def has_no_rate(by: By) -> bool:
    return by.gm


def enters_helpers_dice(by: By) -> bool:
    return by.gm


def _to_a_player(gate: Gate, attempt: Attempt) -> Refusal | None:
    """A secret call gives one refusal for all, before any other, so that trying commands tells a player nothing."""
    call, _, by, index, _ = attempt
    known = level(call, attempt.row, by) if index is not None and index < len(call.rows) else Level.NOTHING
    if known == Level.ROLLED and gate.blind and attempt.row.waiting and speaks_for(by, attempt.row.actor.uuid):
        return None
    if known == Level.ROLLED or is_blind(call) or not (known or any(level(call, row, by) for row in call.rows)):
        return Refusal("blind", "that roll is blind")
    if gate.who == "gm":
        return Refusal("gm_only", "only a GM can do that")
    return None if known or index is None else _no_such_row(index)  # one that they may not know of does not exist


def _no_such_row(index: int) -> Refusal:
    return Refusal("invalid", f"there is no row {index}")


def _gate(
    who: Literal["gm", "owner"], *also_for: str, blind: bool = False
) -> Callable[[Callable[[Attempt], Refusal | None]], Gate]:
    return lambda check: Gate(check, who, also_for, blind)


def _unless(allowed: object, message: str, words: str | None = None) -> Refusal | None:
    return None if allowed else Refusal("not_now", message, phrase(f"Refusal.{words}") if words else None)


def _unless_it_waits(row: Row) -> Refusal | None:
    return _unless(row.waiting, "too late: that row is already settled", "TooLate")


def _unless_it_has_a_die(row: Row) -> Refusal | None:
    return _unless(row.outcome and not row.void, "that row has no die to mend", "NoDie")


def _unless_it_takes_costs(at: Attempt) -> Refusal | None:
    if takes_costs(at.row, at.book):
        return None
    message = f"the rulebook {at.book.name!r} has no costs on {at.row.kind} tests"
    return Refusal("invalid", message, phrase("Refusal.NoCosts"))


# Before the die


@_gate("owner", blind=True)
def roll(at: Attempt) -> Refusal | None:
    """Rows that are settled are passed over, so that two people may ask at once."""
    return None


@_gate("owner", blind=True)
def say_against(at: Attempt) -> Refusal | None:
    """Only the GM knows what the GM's own call is against."""
    return None if at.by.gm or not at.call.called else Refusal("gm_only", "only a GM can say what that is against")


@_gate("owner")
def plan(at: Attempt) -> Refusal | None:
    """Naming one, turning a switch, or withdrawing a plan or an offer of help."""
    return _unless_it_waits(at.row)


@_gate("owner")
def help_(at: Attempt) -> Refusal | None:
    row = at.row
    if at.actor == row.actor.uuid:
        return Refusal("invalid", "nobody can be their own helper", phrase("Refusal.OwnHelper"))
    if row.waiting and not takes_aid(row, at.book):
        return Refusal(
            "invalid", f"the rulebook {at.book.name!r} has no aid on {row.kind} tests", phrase("Refusal.NoAid")
        )
    is_new = at.actor not in known_helpers(row, at.by)
    return _unless(is_new, "that helper has already offered to help", "HasHelped") or _unless_it_waits(row)


@_gate("owner", blind=True)
def withdraw_roll(at: Attempt) -> Refusal | None:
    """Not once the daemon's die has been seen, as it has if the GM took back what it fell under."""
    row = at.row
    is_thrown = bool(row.held_die) and not row.has_a_real_die
    return _unless(row.waiting and not (at.call.called or is_thrown), "there is nothing there to withdraw")


@_gate("owner")
def real_die(at: Attempt) -> Refusal | None:
    row = at.row
    if not at.by.gm:
        if not at.call.real_dice:
            return Refusal("gm_only", "only a GM can enter real dice in this world", phrase("Refusal.NoRealDice"))
        return _unless_it_waits(row) or _unless(not row.held_die, "a die already waits there", "DieWaits")
    if not row.waiting:
        return _unless_it_has_a_die(row)
    lacking = own_needs(row, at.book)
    return _unless(not lacking, f"that row still needs its {' and '.join(lacking)}", "NeedsFirst")


@_gate("gm")
def set_terms(at: Attempt) -> Refusal | None:
    """A price or advantage, or taking away help. None of these can change once a die has fallen with it."""
    return _unless_it_waits(at.row)


@_gate("gm")
def change_target(at: Attempt) -> Refusal | None:
    return _unless_it_has_a_die(at.row) if at.row.outcome else _unless_it_waits(at.row)


@_gate("gm")
def give_number(at: Attempt) -> Refusal | None:
    """After the die, only a number that the GM gave can be put right."""
    return change_target.check(at) or (None if number_is_the_gms(at.row) else _unless_it_waits(at.row))


@_gate("gm")
def speak(at: Attempt) -> Refusal | None:
    if not takes_a_speaker(at.row, at.book):
        return Refusal("invalid", "that roll takes no speaker", phrase("Refusal.Nobody"))
    return change_target.check(at)


@_gate("gm")
def skip(at: Attempt) -> Refusal | None:
    return _unless(not at.row.outcome, "that row is already rolled; rule a result instead", "TooLate")


# The bargain


@_gate("owner", "adopted")
def ask(at: Attempt) -> Refusal | None:
    """Once for each failure, so that a refusal is the end of it. A request that was withdrawn does not count."""
    row = at.row
    # The system may be hiding how its roll went, and a refusal must not tell.
    failed = row.result == "failure" or bool(row.adopted and not (row.ruling or row.adopted.message_is_gone))
    unasked = failed and row.actor.player_owned and row.question is None and row.since_the_die([Deed.ASKED]) is None
    return _unless_it_takes_costs(at) or _unless(unasked, "a cost can be asked for once, on a failure", "AskOnce")


@_gate("owner", "adopted")
def withdraw_request(at: Attempt) -> Refusal | None:
    return _unless(at.row.question and at.row.question.deed == Deed.ASKED, "there is nothing there to withdraw")


@_gate("owner", "adopted")
def accept_offer(at: Attempt) -> Refusal | None:
    """Or decline it."""
    if is_blind(at.call) or at.call.secrecy == "gm":
        return Refusal("blind", "an offer waits until the roll is revealed")
    return _unless(at.row.question and at.row.question.deed == Deed.OFFERED, "there is no offer to answer", "NoOffer")


@_gate("gm", "adopted")
def rule(at: Attempt) -> Refusal | None:
    if has_something_to_pass(at.row, at.book):
        return None
    return Refusal("invalid", "that roll has nothing to pass, so it is no success or failure")


@_gate("gm", "adopted")
def name_a_cost(at: Attempt) -> Refusal | None:
    """A GM who has prepared costs for a call means to use them, whatever the rulebook says."""
    return None if at.call.prepared and has_something_to_pass(at.row, at.book) else _unless_it_takes_costs(at)


@_gate("gm", "adopted")
def offer_two(at: Attempt) -> Refusal | None:
    return name_a_cost.check(at) or _unless(at.row.cost_is_an_offer, "only a failure can be offered two", "TwoCosts")


@_gate("gm", "adopted")
def rename(at: Attempt) -> Refusal | None:
    return _unless(at.row.adopted, "only a roll that Rollwarden did not make can be named")


@_gate("gm", "adopted")
def let_stand(at: Attempt) -> Refusal | None:
    return _unless(not at.row.waiting, "nothing has been rolled or ruled that could stand", "NotRolled")


@_gate("gm", "adopted", "debt")
def take_back(at: Attempt) -> Refusal | None:
    """A row that is void through no word of the GM's stays so, and a penalty comes back only with its cost."""
    word = at.row.latest_word
    is_its_own = word not in (None, "lapse") and (word == "void" or not at.row.void)
    return _unless(is_its_own, "there is no word to take back", "NothingToTakeBack")


@_gate("gm", "adopted", "debt")
def pay(at: Attempt) -> Refusal | None:
    return _unless(at.row.cost, "that row has no agreed cost", "NoDebt")


@_gate("gm", "adopted", "debt")
def call_in(at: Attempt) -> Refusal | None:
    return _unless(any(not debt.payment for debt in at.row.debts), "nothing is owed on that row", "NoDebt")


@_gate("owner", "adopted", "debt")
def spend(at: Attempt) -> Refusal | None:
    """A player may settle only a penalty of which they have been reminded, since they apply that one themselves."""
    row = at.row
    return _unless(row.penalties and (at.by.gm or row.reminder_on), "there is no penalty to settle", "NoPenalty")


# Mending, and the call as a whole


@_gate("gm")
def reroll(at: Attempt) -> Refusal | None:
    return _unless_it_has_a_die(at.row)


@_gate("gm")
def decide_contest(at: Attempt) -> Refusal | None:
    message = "only an opposed call, with two or more sides and all of them in, can be decided"
    return _unless(at.call.winners is not None, message, "ContestOpen")


@_gate("gm")
def run_the_call(at: Attempt) -> Refusal | None:
    """Its damage and condition, and skipping whoever waits."""
    return None


@_gate("gm", "adopted", "debt")
def keep_the_record(at: Attempt) -> Refusal | None:
    """Voiding a row, a call's note, making it more secret, and leaving damage unapplied."""
    return None


@_gate("gm", "adopted", "debt")
def reveal(at: Attempt) -> Refusal | None:
    if at.call.rows[0].adopted and at.call.rows[0].adopted.message_is_secret:
        return Refusal("not_now", "the roll's own message is still secret", phrase("Adopt.RevealItFirst"))
    return None


@_gate("gm", "adopted", "debt")
def apply(at: Attempt) -> Refusal | None:
    if any(may_be_hurt(at.call, row) for row in at.call.rows):
        return None
    return Refusal("blind", "lost hit points would give a blind roll away", phrase("Refusal.RevealFirst"))
