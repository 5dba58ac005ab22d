"""Rolls that are made once for a side, such as surprise. Each row is a side, and is named for it."""

from collections.abc import Sequence

from rollwarden_rules import Roll

from ..model.commands import NewRow, NewSide
from ..model.facts import ActorFacts, side_name
from ..model.row import NOBODY, Actor, Look
from ..policy.audiences import in_sight
from ..sheets.context import Context
from ..sheets.subjects import bonus_of


def side_rows(row: NewRow, actors: Sequence[ActorFacts], context: Context) -> list[NewRow]:
    """`row` is the roll with no actor. With nobody chosen, every side that it is for rolls."""
    assert isinstance(row.test, Roll), "only a roll can be made for a side"
    party, monsters = context.book.sides
    ours, theirs = [one for one in actors if one.player_owned], [one for one in actors if not one.player_owned]
    # A hidden token is neither named nor counted, unless all are hidden, and only the GM sees the row.
    their_name = side_name(in_sight(theirs) or theirs) or monsters
    if context.book.roll(row.test.key).side == "each":
        sides = [(ours, party), (theirs, their_name)]
        return [_side(row, members, name) for members, name in sides if members or not actors]
    side = _side(row, theirs, their_name)
    if len(ours) != 1:  # the GM can say afterwards who spoke
        return [side]
    bonus = bonus_of(row.test.key, ours[0], context.book, context.sheet)
    return [side.but(test=row.test.but(sheet_bonus=bonus), speaker=ours[0].actor)]


def _side(row: NewRow, members: Sequence[ActorFacts], name: str) -> NewSide:
    seen = in_sight(members)
    look = Look(token_hidden=bool(members) and not seen, members=tuple(one.member for one in members))
    actor = Actor(uuid=NOBODY, name=name, player_owned=any(one.player_owned for one in members))
    if len(members) == 1:
        actor, look = members[0].actor, members[0].look
    elif len(seen) == 1:  # it must look just as it would with no hidden friends
        actor, look = seen[0].actor, seen[0].look.but(members=look.members)
    return NewSide(**dict(row.but(actor=actor, fixed=True)), look=look, speaker=None)
