"""A call is one occasion for rolling, and one chat card.

These models are also the database's format: a field may be added with a default, but not renamed or narrowed.
"""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rollwarden_rules import Cost, Formula, Throw, winners
from rollwarden_rules.names import fold
from rollwarden_rules.values import IF_SET, Flag, Value

from .call_options import CallOptions
from .log import SUCCESSES, Deed, Entry
from .row import NOBODY, Harm, Row

Secrecy = Literal["public", "private", "blind", "private_blind", "gm"]
"""A rulebook's four visibilities, and a blind roll of which only its own players are told."""
Share = Literal["full", "half", "none"]
ContestVerdict = Literal["win", "tie", "nobody", "shared", "partial"]

MOST_ROLLING_HELPERS = 60
"""In one call. Exact odds for more would keep the other worlds waiting."""

_FACTORS = {"none": 0, "half": 0.5, "full": 1, "usual": 1, "double": 2}


class Item(Value):
    """The spell or weapon whose card a call was made from."""

    uuid: str
    name: str
    damage: str | None = None
    """Its own dice, which the GM is offered."""


class Scene(Value):
    name: str
    known_as: str = ""
    """What players see it called, if anything."""


class Thrown(Throw):
    row: int | None = None
    """Null for dice that belong to the whole call."""
    user: str | None = None
    """Whose dice they are, where they fall in 3D."""


class Damage(Value):
    """What a test is against."""

    formula: Formula
    on_success: Literal["half", "none"] = "half"
    each: Flag = False
    """The damage is rolled for each row, and not once for all."""


class Decision(Value):
    """The GM's word on a contest."""

    winners: tuple[int, ...]
    partial: bool = False
    standings: str
    """The results that it was given on. It counts only while they are so."""


class Cause(Value):
    """A cost that has set off a roll, or the word that called in a debt: its row, and its index in that row's log."""

    row: int
    cost: int


class Lap(Value):
    """A clock has filled, and made this roll."""

    clock: str
    undone_by: str | None = None
    """The call whose tick went, and took this roll with it."""


class Call(Value):
    id: str
    opened: float
    touched: float
    played_offline: bool = False
    """The call was last touched from a seat, while no GM had Foundry open."""
    rulebook: str
    digest: str
    """The rulebook's content when the call opened, which judges every row of it."""
    secrecy: Secrecy
    called: bool = False
    """A GM asked for it, as against a click on a sheet."""
    reveal_not_expected: bool = False
    """The call is secret by nature, or the GM has said that it stays so."""
    note: str = ""
    item: Item | None = None
    source: str | None = None
    """The id of the chat message whose button made it, whose roll it has adopted, or whose cost set it off."""
    cause: Cause | None = None
    lap: Lap | None = None
    save: str | None = None
    """The sheet's key of a save against the item that was rolled."""
    real_dice: bool = False
    """Its players may enter their own."""
    options: CallOptions | None = None
    """What the GM called for, so that it can be repeated."""
    party: bool = False
    prepared: Annotated[tuple[Cost, ...], IF_SET] = ()
    """The GM's costs for it, which are dealt first."""
    held: bool = False
    """A GM has only looked at its costs. It has no card until there is an offer, a request or a ruling."""
    marker: str = ""
    """What its markers on actors are named by, in place of the id, which would tell players which card hurt whom."""
    scene: Scene | None = None
    rows: Annotated[tuple[Row, ...], Field(min_length=1)]
    opposed: bool = False
    decision: Decision | None = None
    damage: Damage | None = None
    damage_total: int | None = None
    condition: str | None = None
    """One of Foundry's, for those who fail."""
    throws: tuple[Thrown, ...] = ()
    """The dice that whoever sees their row may see, in the order thrown."""
    log: tuple[Entry, ...] = ()

    def with_row(self, index: int, row: Row) -> "Call":
        return self.but(rows=(*self.rows[:index], row, *self.rows[index + 1 :]))

    def noting(self, entry: Entry, **changes: object) -> "Call":
        return self.but(log=(*self.log, entry), **changes)

    def entries_since(self, before: "Call | None") -> Iterator[tuple[Row, Entry]]:
        """What has been added to its rows' logs. Rows may have joined it, too."""
        lengths = (len(row.log) for row in before.rows) if before else iter(())
        for row in self.rows:
            yield from ((row, entry) for entry in row.log[next(lengths, 0) :])

    def throwing(self, throw: Throw | None, row: int | None = None, user: str | None = None) -> "Call":
        thrown = [Thrown(sides=throw.sides, faces=throw.faces, row=row, user=user)] if throw else []
        return self.but(throws=(*self.throws, *thrown))

    @property
    def is_for_sides(self) -> bool:
        """Some row is a whole side, which has no sheet to hurt and no owner to roll for it."""
        return any(row.actor.uuid == NOBODY and row.actor.name for row in self.rows)

    @property
    def rolling_helpers(self) -> int:
        return sum(aid.score is not None for row in self.rows for aid in row.test_or_debt.aid)

    @property
    def actors(self) -> list[str]:
        """The uuids of all whose sheets it rests on. Any row may yet be rolled, or rolled again."""
        uuids = [row.actor.uuid for row in self.rows]
        for row in self.rows:
            uuids += [member.actor for member in row.look.members]
            uuids += [helper.uuid for helper in (*row.helpers, *(one.helper for one in row.proposals)) if helper]
        return list(dict.fromkeys(uuids))

    @property
    def adopted_message(self) -> str | None:
        return self.source if self.rows[0].adopted else None

    @property
    def standings(self) -> str:
        return " ".join(f"{row.result}:{row.outcome and row.outcome.margin}" for row in self.rows)

    @property
    def ruled_winners(self) -> Decision | None:
        return self.decision if self.decision and self.decision.standings == self.standings else None

    @property
    def winners(self) -> tuple[int, ...] | None:
        """Known once every side is in. A success ruled with no die counts as just made."""
        if decision := self.ruled_winners:
            return decision.winners
        if not self.opposed or any(row.waiting for row in self.rows):
            return None
        if sum(row.result is not None for row in self.rows) < 2:
            return None  # the rest were skipped, so there was no contest
        ranks = [row.strength or (row.outcome.margin or 0 if row.outcome else 0,) for row in self.rows]
        return winners([one if row.result in SUCCESSES else None for one, row in zip(ranks, self.rows, strict=True)])

    @property
    def verdict(self) -> ContestVerdict | None:
        if not (firsts := self.winners):
            return None if firsts is None else "nobody"
        if (decision := self.ruled_winners) and decision.partial:
            return "partial"
        return "win" if len(firsts) == 1 else "shared" if decision else "tie"

    def share(self, row: Row) -> Share | None:
        if self.damage is None or (result := row.result_for_harm) is None:
            return None
        if result == "partial_success":
            return "half"
        return self.damage.on_success if result in SUCCESSES else "full"

    def due(self, row: Row) -> Harm:
        """What a row has coming: its share, halves rounded down, the call's condition, and what its costs say."""
        total = (row.damage_total if self.damage and self.damage.each else self.damage_total) or 0
        share = int(total * _FACTORS[self.share(row) or "none"] * _FACTORS[row.portion])
        conditions = [entry.cost.condition for entry in row.charges if entry.cost and not entry.at_once]
        if self.condition and row.result_for_harm not in (None, *SUCCESSES):
            conditions.append(self.condition)
        return Harm(share + row.damage_of_costs, tuple(sorted({*filter(None, conditions)})))

    def last_word_on_harm(self, row: Row) -> Deed | None:
        """Whether the GM has undone or waived just what is due now."""
        word = row.latest((Deed.APPLIED, Deed.UNDONE, Deed.WAIVED))
        return word.deed if word and word.key == self.due(row).key else None

    @property
    def words(self) -> str:
        """What a search of the history looks through, besides the words on its card."""
        said: list[object] = [self.note, self.item and self.item.name, self.scene and self.scene.name]
        said += [self.opposed and "opposed", self.condition]
        for row in self.rows:
            said += [row.actor.name, row.look.real_name, row.label, row.title, row.kind]
            said += getattr(row.test_or_debt, "traits", ())
            said += [modifier.label for modifier in row.test_or_debt.modifiers]
            for entry in (*row.log, *([row.quote.charge] if row.quote else ())):
                said += [entry.text, *(part for cost in entry.costs for part in (cost.text, cost.item, cost.clock))]
        return fold("\n".join(dict.fromkeys(word for word in said if isinstance(word, str) and word)))
