"""Where controls are being drawn, and for whom."""

from typing import NamedTuple

from rollwarden_rules import Rulebook

from ..model.call import Call
from ..model.commands import By
from ..model.roster import Roster
from ..model.row import Row
from ..policy import gates
from ..policy.secrecy import Level, level, players_who_share


class Place(NamedTuple):
    call: Call
    book: Rulebook
    viewer: By
    roster: Roster | None
    position: int | None = None
    """Of a row."""

    @property
    def row(self) -> Row:
        return self.call.rows[self.position or 0]

    @property
    def level(self) -> Level:
        return level(self.call, self.row, self.viewer)

    def at(self, index: int) -> "Place":
        return Place(self.call, self.book, self.viewer, self.roster, index)

    def allows(self, gate: gates.Gate, actor: str | None = None) -> bool:
        """Whether a press would be accepted from the viewer, as the owner of `actor` or else of the row's."""
        call, book, viewer, _, position = self
        by = gates.as_owner(viewer, actor or call.rows[position or 0].actor.uuid)
        return gates.refusal(gate, gates.Attempt(call, book, by, position, actor)) is None

    def owners(self, actor: str) -> tuple[str, ...]:
        return self.roster.owners(actor) if self.roster else ()

    def players(self) -> dict[str, list[str]]:
        """Those of the roster who share this view, each with the characters that they play."""
        roster, call = self.roster, self.call
        if roster is None:
            return {}
        users = players_who_share(call, self.viewer, roster)
        return {user: [one.actor for one in roster.characters if user in one.owners and one.played] for user in users}
