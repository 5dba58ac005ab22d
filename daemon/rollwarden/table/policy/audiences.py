"""How a call comes by its secrecy, and how that changes. An audience is stored, and only `revealed` widens it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from rollwarden_rules.rulebook import Visibility

from ..model.call import Call, Secrecy
from ..model.call_options import CallOptions, Floor
from ..model.commands import By
from ..model.facts import ActorFacts, MessageFacts, Mode, side_name
from ..model.roster import Roster
from ..model.row import Actor, Row
from .secrecy import Level, audience, is_blind, is_public, is_whispered, players_level

_FLOOR_OF_MODE: dict[Mode, Floor] = {"public": "public", "blind": "blind", "gm": "gm-mode", "self": "gm-mode"}


class Asked(NamedTuple):
    """All that bears on the secrecy of a new call."""

    by: By
    mode: Mode
    at_once: bool
    """Its dice fall without any player being asked for them."""
    floors: Iterable[Floor] = ()
    """The roll's nature, and whatever it was repeated or copied from."""
    chosen: Visibility | None = None


def most_secret(*levels: Secrecy) -> Secrecy:
    whispered, blind = (any(part in one for one in levels) for part in ("private", "blind"))
    if "gm" in levels:
        return "gm"
    return "private_blind" if whispered and blind else "private" if whispered else "blind" if blind else "public"


def for_a_new_call(asked: Asked) -> Secrecy:
    """Only a level that a GM has picked is exact."""
    if asked.chosen and asked.by.gm:
        return asked.chosen
    # The GM's browser posts every card, so a player's roll to themselves is shared with the GM.
    in_gm_mode: Secrecy = "gm" if asked.by.gm and asked.at_once else "private"
    floors = (_FLOOR_OF_MODE[asked.mode], asked.chosen or "public", *asked.floors)
    return most_secret(*(in_gm_mode if one == "gm-mode" else one for one in floors))


def for_a_debt(
    by: By, mode: Mode, chosen: Visibility | None, debtor: Actor | None = None, floor: Floor = "public"
) -> Secrecy:
    """A debt has no die to hide, so what would be blind is the GM's alone."""
    secrecy = for_a_new_call(Asked(by, mode, at_once=True, floors=[floor], chosen=chosen))
    return "gm" if "blind" in secrecy or (secrecy == "private" and debtor and not debtor.player_owned) else secrecy


def of_its_debts(call: Call, row: Row) -> Literal["public", "private", "gm"]:
    if is_public(call, row):
        return "public"
    return "private" if players_level(call, row) > Level.ROLLED else "gm"


def set_off_by(call: Call, row: Row) -> Floor:
    return "public" if call.secrecy == "public" and audience(call, row) else "gm"


def opened(call: Call, by: By, roster: Roster | None) -> Call:
    """A new call, with its audience fixed."""
    # A whisper reaches every browser, so what a GM rolls in private for the GM's own actors must be blind.
    if call.secrecy == "private" and by.gm and not any(row.actor.player_owned for row in call.rows):
        call = call.but(secrecy="private_blind")
    return _with_readers(call, by, roster)


def as_repeated(options: CallOptions, call: Call) -> CallOptions:
    """A call's options, to be used again. What the GM picked for it becomes only the least that the next must have."""
    parts: dict[Secrecy, tuple[Floor, ...]] = {"public": (), "private_blind": ("private", "blind")}
    floors = (*options.at_least, *parts.get(call.secrecy, (call.secrecy,)))
    return options.but(visibility=None, at_least=tuple(dict.fromkeys(floors)), hide_target=options.hide_target or None)


def as_copied(options: CallOptions, mode: Mode) -> CallOptions:
    """A link is used later, in whatever roll mode, so it keeps the one that it was copied in."""
    floors = () if options.visibility else (*options.at_least, _FLOOR_OF_MODE[mode])
    return options.but(at_least=tuple(one for one in dict.fromkeys(floors) if one != "public"))


def for_another_test(options: CallOptions) -> CallOptions:
    """A level that was picked for one test is not exact for the next, which may be secret by nature."""
    floors = (*options.at_least, options.visibility or "public")
    return options.but(visibility=None, at_least=tuple(one for one in dict.fromkeys(floors) if one != "public"))


def hides_its_target(row: Row, secrecy: Secrecy, *, has_an_actor: bool) -> bool:
    """By default. The difficulty of a secret percentile save is a secret too, and stays one after a reveal."""
    secret_difficulty = row.kind == "percentile" and secrecy not in ("public", "private")
    return (has_an_actor and not row.actor.player_owned) or secret_difficulty


def is_aside(call: Call, mode: Mode, helper: Row | None = None) -> bool:
    """Whether someone's words are meant for the GM alone, on a card that others read or may be shown."""
    if helper and (helper.look.token_hidden or not (helper.actor.player_owned or call.secrecy == "public")):
        return True
    return mode != "public" and not (is_whispered(call) and len(call.rows) == 1)


def may_match(call: Call, row: Row, wanted: Secrecy, by: By) -> bool:
    """Whether a click that asks for this secrecy may land in a call. Of a GM's call, the GM has said who sees it."""
    if not audience(call, row) or (call.called and not by.gm):
        return True
    return most_secret(call.secrecy, wanted) == call.secrecy


def may_share_a_card(call: Call, other: Call) -> bool:
    """Only rows that have one audience do, so that no gap among them betrays another."""
    audiences = {audience(one, row) for one in (call, other) for row in one.rows}
    return call.secrecy == other.secrecy and not is_whispered(call) and len(audiences) == 1


def in_order_of_obscurity(actors: Iterable[ActorFacts]) -> list[ActorFacts]:
    """Those whom players may not know of come last, so that no gap in the rows gives one away."""
    return sorted(actors, key=lambda one: (obscurity(one), "" if one.player_owned else f"{one.actor.name} {one.uuid}"))


def by_audience(uuids: Sequence[str], actors: Mapping[str, ActorFacts]) -> list[list[str]]:
    """Those whom players can see, and those who are hidden. More may join either, so they cannot share a card."""
    hidden = [uuid for uuid in uuids if uuid in actors and actors[uuid].look.token_hidden]
    return [*filter(None, [[uuid for uuid in uuids if uuid not in hidden], hidden])] or [[]]


def obscurity(one: Row | ActorFacts) -> int:
    """0 for a player's character, 1 for the GM's, and 2 for one whose token is hidden."""
    return 0 if one.actor.player_owned else 1 + one.look.token_hidden


def in_sight(actors: Iterable[ActorFacts]) -> list[ActorFacts]:
    return [one for one in actors if not one.look.token_hidden]


def as_it_looks(row: Row, actors: Mapping[str, ActorFacts]) -> Row:
    """A row follows its tokens until its die falls. After that it keeps its name, and may only become hidden."""
    if (now := _looking_as_now(row, actors)) is None:
        return row  # its token is gone, and it must not lose its disguise for that
    if row.outcome or row.held_die:
        return row.but(look=row.look.but(token_hidden=row.look.token_hidden or now.look.token_hidden))
    return now


def _looking_as_now(row: Row, actors: Mapping[str, ActorFacts]) -> Row | None:
    if (actor := actors.get(row.actor.uuid)) is None:
        return _side_as_now(row, actors)
    if (shown := actor.on_token(row.look.token)) is None:
        return None
    return row.but(actor=shown.actor if row.from_sheet else row.actor, look=shown.look.but(members=row.look.members))


def _side_as_now(row: Row, actors: Mapping[str, ActorFacts]) -> Row | None:
    """A side of monsters is named for those who can be seen, and is hidden if none can."""
    listed = ((actors.get(one.actor), one.token) for one in row.look.members)
    members = [member for one, token in listed if one and (member := one.on_token(token))]
    if not members or row.actor.player_owned:
        return None
    look = row.look.but(token_hidden=not in_sight(members))
    return row.but(actor=row.actor.but(name=side_name(in_sight(members) or members)), look=look)


def revealed(call: Call, actors: Mapping[str, ActorFacts]) -> Call:
    """Revealing shows those whose tokens are not hidden now, whatever they were when the dice fell."""

    def as_it_is(row: Row) -> Row:
        if call.secrecy == "public" and audience(call, row):
            return row
        row, actor = row.but(readers=None), actors.get(row.actor.uuid)
        if side := _side_as_now(row, actors):
            return side
        shown = actor.on_token(row.look.token) if actor and (actor.token or row.look.token) else None
        if shown is None:
            return row
        now = shown.look if shown.actor.name == row.actor.name else row.look  # a number goes with its name
        look = row.look.but(number=now.number, number_is_known=now.number_is_known)
        return row.but(look=look.but(token_hidden=shown.look.token_hidden))

    return call.but(secrecy="public", rows=tuple(map(as_it_is, call.rows)))


def concealed(call: Call, by: By, roster: Roster | None) -> Call:
    if call.secrecy == "public":
        return _with_readers(call.but(secrecy="private"), by, roster)
    return call.but(secrecy="gm") if is_blind(call) else call


def is_wholly_public(call: Call) -> bool:
    return call.secrecy == "public" and all(audience(call, row) for row in call.rows)


def like_its_message(call: Call, message: MessageFacts) -> Call:
    """An adopted roll is never more open than its message."""
    is_secret, row = bool(message.whisper or message.blind), call.rows[0]
    call = call.with_row(0, row.but(test_or_debt=row.test_or_debt.but(message_is_secret=is_secret)))
    if not is_secret:
        return call
    told = () if message.blind else [one for one in message.owners if one in (*message.whisper, message.author)]
    call = narrowed(call.but(secrecy=most_secret(call.secrecy, "private")), told)
    return call if audience(call.but(held=False), call.rows[0]) else call.but(secrecy="gm")


def for_an_adopted_roll(speaker: Actor) -> Secrecy:
    """Other packages hide a monster's name or total on its message, and we cannot tell when."""
    return "public" if speaker.player_owned else "gm"


def for_a_bargain(mode: Mode, actor: Actor) -> Secrecy:
    """One with no roll. Its player must be able to answer, so no roll mode makes it more than private."""
    return "gm" if not actor.player_owned else "public" if mode == "public" else "private"


def released(call: Call, now: float) -> Call:
    """A call that was held is posted as if it had just been made, once anything has been said that a card must show."""
    row = call.rows[0]
    return call.but(held=False, opened=now) if call.held and (row.question or row.ruling) else call


def no_wider_than(call: Call, source: Row) -> Call:
    """A call that quotes a private row has no reader that the row lacks, though its actor may have a new owner."""
    return call if source.readers is None else narrowed(call, source.readers)


def narrowed(call: Call, users: Iterable[str]) -> Call:
    """A private call, with no reader but these."""
    told = tuple(users)

    def kept(row: Row) -> Row:
        return row.but(readers=tuple(one for one in told if row.readers is None or one in row.readers))

    return call.but(rows=tuple(map(kept, call.rows))) if is_whispered(call) else call


def _with_readers(call: Call, by: By, roster: Roster | None) -> Call:
    def readers(row: Row) -> tuple[str, ...] | None:
        if not row.actor.player_owned:
            return ()
        if roster is None or not is_whispered(call):
            return None
        uuids = [row.actor.uuid, *(member.actor for member in row.look.members)]
        return tuple(sorted({*(user for uuid in uuids for user in roster.owners(uuid)), *([] if by.gm else [by.user])}))

    return (
        call if call.secrecy == "public" else call.but(rows=tuple(row.but(readers=readers(row)) for row in call.rows))
    )
