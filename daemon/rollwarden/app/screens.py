"""What one phone shows. After a change it is sent the parts that now read otherwise for its user, and nothing else."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any, NotRequired, cast

from pydantic_core import to_json
from typing_extensions import TypedDict

from rollwarden_rules import RulesError
from rollwarden_rules.values import Value

from ..language import best_language
from ..store import calls, facts, lists, stamps
from ..store.replies import Reply
from ..table.model.commands import By, Index, Signed
from ..table.model.presses import Named, OpenForm, Press, Pressing, Where
from ..table.model.row import Key
from ..table.policy import gates
from ..table.policy.secrecy import ANYONE
from ..table.refusals import Refusal, as_refusal
from ..table.views import tiles
from ..table.views.desk import Desk, bare_desk
from ..table.views.drawing import Action, Form, Option
from ..table.views.for_one_user import ListedDebt, listed_debt, on_a_seat
from ..table.views.hit_points import Health, before_and_after, health
from ..table.views.names import names
from ..table.views.shapes import View
from ..table.views.tiles import Tile
from ..table.words import Words
from . import cards, commands, presses
from .cards import DrawnCard
from .desk import characters, clocks_for, desk, makes_rolls
from .trip import News, Sender, Trip

LATEST_CARDS = 12
A_PAGE = 20
"""Of what waits, and of debts."""


class Turned(Value):
    """How far a phone has leafed through what is too long to send whole."""

    character: Key | None = None
    waiting: Index = 0
    debts: Index = 0


class Head(TypedDict):
    name: str
    gm: bool
    problem: Words | None
    as_of: float | None
    """When the sheets were last synced, if no GM has Foundry open."""
    users: dict[str, str]
    conditions: dict[str, str]
    language: str
    """That in which the conditions are named."""
    characters: list[Option]
    tiles: list[Tile]
    """Those of the character that is chosen, or for a GM, what can be called for."""


class Counts(TypedDict):
    waiting: int
    debts: int
    unpaid: int
    a_page: int
    older: int
    older_until: float
    """A call that was last touched by then has waited since before this evening."""


class Parts(TypedDict):
    """Each replaces the last of its name. Of the calls, only those that are listed do, and null takes one away."""

    head: NotRequired[Head]
    desk: NotRequired[Desk]
    """A player's has only the open clocks."""
    health: NotRequired[list[Health]]
    counts: NotRequired[Counts]
    debts: NotRequired[list[ListedDebt]]
    calls: NotRequired[dict[str, View | None]]


class Panel(TypedDict):
    """A card that has been opened, or what a tile would roll."""

    card: NotRequired[View]
    title: NotRequired[Words]
    notes: NotRequired[list[Words]]
    actions: NotRequired[list[Action]]


class SeatTrip(Trip):
    """A trip for a world's phones, which play on whatever its bridges last said."""

    def seated(self, *, bridged: bool) -> "SeatTrip":
        self.sender = Sender(
            self.world,
            self.known.foundry,
            claimed=stamps.of_record(self.db, self.world).claimed,
            sheets_as_of=None if bridged else facts.synced(self.db, self.world),
        )
        return self

    def user(self, id_: str) -> By:
        return gates.as_the_roster_has(id_, self.known.roster)

    def card(self, seq: int) -> DrawnCard | None:
        """A card is drawn once for all the phones."""
        if seq not in self._drawn:
            self._drawn[seq] = cards.draw_at(self.db, self.world, seq, self.known.roster)
        return self._drawn[seq]

    def shown(self, card: DrawnCard, by: By, *, opened: bool = False, row: int | None = None) -> View | None:
        view = card.views.seen_by(by)
        points = before_and_after(card.stored.call, self.hit_points) if gates.has_the_desk(by) else {}
        return view and on_a_seat(view, by, card.stored.awaiting_sheet_update, points, opened=opened, row=row)

    def health(self, by: By) -> list[Health]:
        actors = characters(self, by)
        named = zip(actors, names(actors, for_gm=gates.has_the_desk(by)), strict=True)
        found = ((one.uuid, str(name), self.hit_points(one.uuid)) for one, name in named)
        return [health(uuid, name, points) for uuid, name, points in found if points]

    def form(self, user: str, named: Named) -> Form:
        asked = OpenForm(type="form", id="form", by=self.user(user), at=named.at, control=named.control)
        return presses.form_of(self, asked)

    def press(self, user: str, pressing: Pressing, id_: str, tapped_at: float) -> Reply:
        named = {"at": pressing.at, "control": pressing.control, "seen": pressing.seen, "values": pressing.values}
        signed = {"type": "press", "id": id_, "by": self.user(user), "clicked_at": tapped_at}
        return commands.carry_out(self, Press.model_validate(signed | named))

    def look(self, user: str, at: Where) -> Panel:
        by = self.user(user)
        if at.call is None:
            preview, controls = presses.under_a_tile(self, Signed(id="look", by=by), at)
            return {"title": preview.title, "notes": [*filter(None, [preview.odds, preview.call])], "actions": controls}
        for card in map(self.card, calls.seqs_of(self.db, self.world, [at.call])):
            if card and not card.stored.frozen and (view := self.shown(card, by, opened=True, row=at.row)):
                return {"card": view}
        raise presses.moved()

    @cached_property
    def gms_desk(self) -> Desk:
        """A phone has no list of standing bonuses, or of the GM's own costs."""
        whole = desk(self)
        return {
            **whole,
            "controls": {place: one for place, one in whole["controls"].items() if place not in ("bonuses", "own")},
        }

    @cached_property
    def players_desk(self) -> Desk:
        return {**bare_desk(clocks_for(self, ANYONE)), "makes_rolls": makes_rolls(self)}

    @cached_property
    def _drawn(self) -> dict[int, DrawnCard | None]:
        return {}


class Screen:
    def __init__(self, user: str, turned: Turned) -> None:
        self.user, self.turned = user, turned
        self._sent: dict[str, int] = {}
        """A hash of each part as it was sent. A change that this user cannot see must not even stir the socket."""
        self._calls: set[str] = set()
        self._with_damage: dict[str, set[str]] = {}
        """The actors of each call on a GM's screen that shows their hit points."""
        self._owed: lists.Debts | None = None

    def shows(self, call: str) -> bool:
        return call in self._calls

    def update(self, trip: SeatTrip, news: News) -> Parts:
        parts: dict[str, Any] = {}
        try:
            by = trip.user(self.user)
        except Refusal as refusal:
            self._put(parts, "head", _blank_head(refusal.words(gm=False)))
            self._show(parts, {}, lambda _: None)
            self._put(parts, "debts", [])
            self._put(parts, "health", [])
            self._put(parts, "desk", bare_desk([]))
            self._owed = None
            return cast(Parts, parts)
        # A GM's tiles rest on every sheet, so they are drawn when the GM turns to them, and not at each change.
        if news.for_every_seat or (
            not gates.has_the_desk(by) and any(gates.speaks_for(by, one) for one in news.actors)
        ):
            self._put(parts, "head", _head(trip, by, self.turned.character))
        if news.for_every_seat or news.desk:
            self._put(parts, "desk", trip.gms_desk if gates.has_the_desk(by) else trip.players_desk)
        if news.for_every_seat or any(gates.speaks_for(by, one) for one in news.actors | news.hurt):
            self._put(parts, "health", trip.health(by))
        stale = news.calls | {call for call, actors in self._with_damage.items() if actors & (news.actors | news.hurt)}
        if news.for_every_seat or stale:
            self._update_calls(parts, trip, by, news, lambda call: news.for_every_seat or call in stale)
        return cast(Parts, parts)

    def _update_debts(
        self, parts: dict[str, Any], trip: SeatTrip, by: By, news: News, is_stale: Callable[[str], bool]
    ) -> lists.Debts:
        """Counting thousands takes a while, so it waits for the ledger to change, unless a paid one may have aged."""
        before = self._owed
        has_changed = before is None or any(is_stale(call) for _, call, *_ in before.found)
        if before and not (has_changed or news.for_every_seat or news.desk or before.total > before.unpaid):
            return before
        self._owed = owed = lists.debts(trip.db, trip.world, by, trip.now, self.turned.debts, A_PAGE)
        if has_changed or (before and before.found != owed.found):
            seen = ((call, card.views.seen_by(by), at) for seq, call, *at in owed.found if (card := trip.card(seq)))
            listed = [debt for call, view, at in seen if view for debt in listed_debt(call, view, *at)]
            self._put(parts, "debts", listed)
        return owed

    def _update_calls(
        self, parts: dict[str, Any], trip: SeatTrip, by: By, news: News, is_stale: Callable[[str], bool]
    ) -> None:
        db, world = trip.db, trip.world
        waiting = lists.waiting(db, world, by, self.turned.waiting, A_PAGE)
        owed = self._update_debts(parts, trip, by, news, is_stale)
        older = lists.older(db, world, trip.now) if gates.has_the_desk(by) else lists.Older(0, 0)
        counts = {"waiting": waiting.total, "debts": owed.total, "older": older.calls, "older_until": older.until}
        self._put(parts, "counts", {**counts, "unpaid": owed.unpaid, "a_page": A_PAGE})
        wanted = {call: seq for seq, call in (*lists.latest(db, world, by, LATEST_CARDS), *waiting.found)}

        def drawn(call: str) -> View | None:
            card = trip.card(wanted[call]) if is_stale(call) or call not in self._calls else None
            if card and gates.has_the_desk(by) and card.stored.call.damage:
                self._with_damage[call] = set(card.stored.call.actors)
            return trip.shown(card, by) if card else None

        self._show(parts, wanted, drawn)

    def _show(self, parts: dict[str, Any], wanted: Collection[str], drawn: Callable[[str], View | None]) -> None:
        shown: dict[str, Any] = dict.fromkeys(self._calls.difference(wanted))
        for call in shown:
            self._calls.remove(call)
            self._with_damage.pop(call, None)
            del self._sent[call]
        for call in wanted:
            if view := drawn(call):
                self._put(shown, call, view)
                self._calls.add(call)
        if shown:
            parts["calls"] = shown

    def _put(self, parts: dict[str, Any], name: str, part: object) -> None:
        if self._sent.get(name) != (digest := hash(to_json(part))):
            parts[name], self._sent[name] = part, digest


def _blank_head(problem: Words | None) -> Head:
    return {
        "name": "",
        "gm": False,
        "problem": problem,
        "as_of": None,
        "users": {},
        "conditions": {},
        "language": "en",
        "characters": [],
        "tiles": [],
    }


def _head(trip: SeatTrip, by: By, character: str | None) -> Head:
    roster, has_the_desk = trip.known.roster, gates.has_the_desk(by)
    assert roster, "it has named this user"
    head, actors = _blank_head(None), characters(trip, by)
    head["users"] = {one.id: one.name for one in roster.users}
    head["name"], head["gm"], head["as_of"] = head["users"][by.user], has_the_desk, trip.sender.sheets_as_of
    head["conditions"], head["language"] = roster.conditions, best_language(roster.language)
    uuids = [one.uuid for one in actors]
    chosen = uuids if has_the_desk else [character] if character and character in uuids else uuids[:1]
    if not has_the_desk:
        named = zip(uuids, names(actors, for_gm=False), strict=True)
        head["characters"] = [{"value": uuid, "label": str(name), "chosen": uuid in chosen} for uuid, name in named]
    try:
        context = trip.context(Signed(id="look", by=by), trip.book(), chosen)
        if has_the_desk:
            head["tiles"] = tiles.call_tiles(context)
        else:
            head["tiles"] = [tile for actor in context.actors.values() for tile in tiles.sheet_tiles(actor, context)]
    except RulesError as error:  # cards that are under way keep their own rulebook
        head["problem"] = as_refusal(error).words(gm=has_the_desk)
    return head
