"""A seat's trips to the database. It plays through the same service as a click, on the sheets as last synced."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from rollwarden_rules import RulesError
from rollwarden_rules.values import Value

from ..store import calls, rosters, stamps
from ..store.calls import InChat
from ..store.rosters import Synced
from ..table.model.commands import Click, Command, Index, PlanWithClick, Signed
from ..table.model.row import Key
from ..table.refusals import Refusal, as_refusal
from ..table.seats import controls, tiles
from ..table.seats.calls import Drawn, controls_at, seat_call, seat_card, visible
from ..table.seats.controls import Answers
from ..table.seats.shapes import SeatCall, SeatCard, SeatControl, Tile, TilePage
from ..table.seats.tiles import Preview
from ..table.seats.viewer import Viewer, viewer_of
from ..table.sheets.context import Context
from ..table.views import desk, worded
from ..table.views.drawing import Action
from ..table.words import Words, dotted, phrase
from . import cards
from .cards import DrawnCard
from .clicks import click_changes
from .service import Handled, Sender, Service

LATEST_CARDS = 12
MOST_UNPOSTED = 200
"""Of one character's cards, since a GM who returns must wait for them all to be posted."""
BYTES_DRAWN = 16 * 1024 * 1024


class Where(Value):
    """Where a control is: on a call or one of its rows, under a tile, or with none of these, on the GM's desk."""

    call: Key | None = None
    row: Index | None = None
    actor: Key | None = None
    tile: Annotated[str, Field(max_length=250)] | None = None


class Screen(Value):
    """All that a seat shows."""

    name: str = ""
    gm: bool = False
    problem: Words | None = None
    as_of: float | None = None
    """When the sheets were last synced, if no GM has Foundry open."""
    users: dict[str, str] = Field(default_factory=dict)
    conditions: dict[str, str] = Field(default_factory=dict)
    language: str = "en"
    """That in which the conditions are named."""
    calls: list[SeatCall] = Field(default_factory=list)
    pages: list[TilePage] = Field(default_factory=list)
    quick_rolls: list[SeatControl] = Field(default_factory=list)
    debt_controls: list[SeatControl] = Field(default_factory=list)


class Press(Value):
    type: Literal["press"]
    id: Key
    """The same id always gets the same reply."""
    stamp: Annotated[float, Field(strict=True, allow_inf_nan=False)]
    at: Where
    control: Key
    seen: Index | None = None
    answers: Answers = Field(default_factory=dict)


def as_drawn(card: DrawnCard) -> Drawn:
    in_chat = card.stored.in_chat != InChat.DELETED and not card.stored.frozen
    return Drawn(card.call, card.views, in_chat, card.stored.landing)


@dataclass
class Seating:
    """One world, for the length of one job."""

    db: sqlite3.Connection
    service: Service
    world: str
    now: float
    bridged: bool

    def screen(self, user: str) -> tuple[Viewer | None, Screen]:
        try:
            viewer = self._viewer(user)
        except (Refusal, RulesError) as error:
            return None, Screen(problem=as_refusal(error).words(gm=False))
        roster, problem, pages = self._synced.foundry.roster, None, []
        try:
            pages, quick = tiles.tile_pages(viewer, self._context(viewer)), self._quick_rolls(viewer)
        except RulesError as error:  # cards that are under way keep their own rulebook
            problem, quick = as_refusal(error).words(gm=viewer.by.gm), []
        users = {one.id: one.name for one in roster.users}
        return viewer, Screen(
            name=users[user],
            gm=viewer.by.gm,
            problem=problem,
            as_of=self._sender.sheets_as_of,
            users=users,
            conditions=roster.conditions,
            language=roster.language,
            calls=self._calls(viewer),
            pages=pages,
            quick_rolls=[*map(controls.drawn, quick)],
            debt_controls=[*map(controls.drawn, controls.offered(viewer, [desk.note_a_debt()]))],
        )

    def look(self, user: str, at: Where) -> SeatCard:
        """A call with all of its controls, or what a tile would roll."""
        viewer = self._viewer(user)
        if at.call:
            call = self._call(at.call)
            if call and (view := visible(viewer, call)):
                return seat_card(viewer, call, view, opened=True, row=at.row)
            raise _moved()
        preview, offered = self._under_tile(viewer, at)
        return {
            "title": preview.title,
            "occasion": preview.odds,
            "secrecy": "",
            "rows": [],
            "notes": [preview.call] if preview.call else [],
            "controls": [*map(controls.drawn, offered)],
        }

    def press(self, user: str, press: Press) -> Handled:
        viewer = self._viewer(user)
        try:
            sent = controls.pressed(self._controls(viewer, press.at), press.control, press.seen, press.answers)
            command = self._signed(viewer, sent, press.id, press.stamp)
            if (
                isinstance(command, Click)
                and calls.count_unposted(self.db, self.world, command.who[0]) >= MOST_UNPOSTED
            ):
                raise Refusal(
                    "too_big", "too many cards wait to be posted", phrase("TooMany.unposted", most=MOST_UNPOSTED)
                )
        except (Refusal, RulesError, ValidationError) as error:
            # It may be a tap that has already counted, sent again because its reply was lost.
            signed = Signed(id=press.id, by=viewer.by)
            return self.service.turn_down(self.db, self.world, signed, as_refusal(error, Command))
        return self.service.carry_out(self.db, self._sender, command, self.now)

    @cached_property
    def _synced(self) -> Synced:
        if synced := rosters.load(self.db, self.world):
            return synced
        raise Refusal("not_now", "no bridge has said who is at this table", phrase("Seat.NotSynced"))

    @cached_property
    def _sender(self) -> Sender:
        foundry, _, at = self._synced
        return Sender(
            self.world,
            foundry.system,
            foundry.mapping,
            frozenset(foundry.roster.conditions),
            claimed=stamps.of_record(self.db, self.world).claimed,
            sheets_as_of=None if self.bridged else at,
            is_a_seat=True,
        )

    @cached_property
    def _recent(self) -> list[Drawn]:
        seqs = calls.for_seats(self.db, self.world, self.now, LATEST_CARDS)
        return [*map(as_drawn, reversed(cards.page(self.db, self.world, seqs[::-1], BYTES_DRAWN).cards))]

    def _viewer(self, user: str) -> Viewer:
        if viewer := viewer_of(user, self._synced.foundry.roster, self._synced.facts, self.service.sheet(self._sender)):
            return viewer
        raise Refusal("not_yours", "Foundry no longer has this user", phrase("Seat.NoUser"))

    def _context(self, viewer: Viewer) -> Context:
        signed = Signed(id="seat", by=viewer.by, facts=self._synced.facts)
        return self.service.context(self.db, self._sender, signed, self.service.book(self.db, self._sender), self.now)

    def _calls(self, viewer: Viewer) -> list[SeatCall]:
        shown = [call for drawn in self._recent if (call := seat_call(viewer, drawn))]
        latest = {call["call"] for call in shown[-LATEST_CARDS:]}
        return [call for call in shown if call["call"] in latest or call["until"] > self.now or call["debts"]]

    def _call(self, id_: str) -> Drawn | None:
        found = [cards.draw_at(self.db, self.world, seq) for seq in calls.seqs_of(self.db, self.world, [id_])]
        return next((as_drawn(card) for card in found if card), None)

    def _controls(self, viewer: Viewer, at: Where) -> Sequence[Action]:
        if at.call:
            return controls_at(viewer, call, at.row) if (call := self._call(at.call)) else []
        if at.tile:
            return self._under_tile(viewer, at)[1]
        return [*self._quick_rolls(viewer), *controls.offered(viewer, [desk.note_a_debt()])]

    def _quick_rolls(self, viewer: Viewer) -> list[Action]:
        return controls.offered(viewer, desk.quick_rolls(self.service.book(self.db, self._sender)))

    def _under_tile(self, viewer: Viewer, at: Where) -> tuple[Preview, list[Action]]:
        context = self._context(viewer)
        if viewer.by.gm and (subject := tiles.callable_tests(context).get(at.tile or "")):
            control = tiles.call_control(viewer, subject, context)
            return Preview(control["label"]), controls.offered(viewer, [control])
        if at.actor is None or at.actor not in viewer.characters or viewer.by.gm:
            raise _moved()
        tile = next(
            (one for one in tiles.sheet_tiles(context.actors[at.actor], context) if one["key"] == at.tile), None
        )
        if tile is None:
            raise _moved()
        preview = self._preview(at.actor, tile, context)
        return preview, controls.offered(viewer, tiles.roll_controls(at.actor, tile, preview, context), at.actor)

    def _preview(self, actor: str, tile: Tile, context: Context) -> Preview:
        """What the table would be shown if the roll were put on it now, which may be as the answer to a call."""
        click = Click(
            type="click", id="seat", by=context.by, who=(actor,), subject=tiles.subject_of(tile), plan=PlanWithClick()
        )
        call, book, before = click_changes(
            self.db, self.world, click, "", context, lambda book: replace(context, book=book)
        )[0]
        table = worded(call, book).table
        row = next((row for row in table["rows"] if row["actor"].uuid == actor and "waits" in row), None)
        if row is None:
            return Preview(tile["name"])
        odds = dotted(filter(None, [row["line"].get("need"), row["line"].get("margin"), table["frame"].get("secrecy")]))
        waiting = (row["line"].get("cue", {}).get("notice") or phrase("State.waiting")) if before else None
        return Preview(table["frame"]["title"], odds, waiting, real_die=context.real_dice and not call.secret)

    def _signed(self, viewer: Viewer, sent: dict[str, Any], id_: str, stamp: float) -> Command:
        return _commands().validate_python(
            sent | {"id": id_, "stamp": stamp, "by": viewer.by, "facts": self._synced.facts}
        )


def _moved() -> Refusal:
    """One refusal for what is gone and what was never this user's to see."""
    return Refusal("moved", "there is no such thing on this seat")


@cache
def _commands() -> TypeAdapter[Command]:
    return TypeAdapter(Annotated[Command, Field(discriminator="type")])
