"""Finding the control that a user names among those that they are offered. A click and a tap both come through here."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from pydantic import ValidationError

from ..store import calls
from ..table.model.commands import By, Click, Command, PlanWithClick, Signed, by_type
from ..table.model.facts import ActorFacts
from ..table.model.presses import Named, OpenForm, Press, Where
from ..table.policy import gates
from ..table.refusals import Refusal, as_refusal, frozen
from ..table.views import tiles, worded
from ..table.views.desk import controls_of
from ..table.views.drawing import Action, Form
from ..table.views.for_one_user import controls_at
from ..table.views.forms import Chooser, filled_in, with_choices
from ..table.views.ruling_controls import asking_on_a_message
from ..table.views.tiles import Preview
from ..table.words import dotted, phrase
from .clicks import click_changes
from .desk import characters, desk
from .trip import Trip

_MODELS: dict[str, type[Signed]] = by_type(Command)


class UnderATile(NamedTuple):
    preview: Preview
    controls: list[Action]


def command_of(trip: Trip, press: Press) -> Command:
    press = press.but(by=_with_all_they_own(trip, press.by))
    control = next((one for one in _named(trip, press, press) if one.get("seen") == press.seen), None)
    if control is None:
        raise moved()
    fields = _form(trip, control, press, press)["fields"] if "form" in control else ()
    place = {"call": press.at.call, "row": press.at.row}
    model = _MODELS[control["send"]["type"]]
    sent: dict[str, object] = {name: value for name, value in place.items() if name in model.model_fields}
    sent |= {"mode": press.mode, **filled_in(control["send"], fields, press.values)}
    try:
        return cast(Command, model.model_validate(sent | {"id": press.id, "by": press.by, "facts": press.facts}))
    except ValidationError as error:
        raise as_refusal(error, model) from None


def form_of(trip: Trip, asked: OpenForm) -> Form:
    if not trip.is_within_rate(asked.by):
        raise Refusal("rate", "this player is clicking too fast; wait a moment")
    if asked.facts:
        trip.learn(asked.facts)
    asked = asked.but(by=_with_all_they_own(trip, asked.by))
    if (control := next((one for one in _named(trip, asked, asked) if "form" in one), None)) is None:
        raise moved()
    return _form(trip, control, asked, asked)


def under_a_tile(trip: Trip, signed: Signed, at: Where) -> UnderATile:
    if at.subject:
        preview = _preview(trip, signed, at)
        return UnderATile(preview, tiles.roll_controls(at, preview))
    with_skills = characters(trip, signed.by) if (at.test or "").startswith("skill:") else []
    context = trip.context(signed, trip.book(), [one.uuid for one in with_skills])
    subject = tiles.callable_tests(context).get(at.test or "")
    if subject is None or not gates.has_the_desk(signed.by):
        raise moved()
    control = tiles.call_control(subject, context)
    return UnderATile(Preview(control["label"], ""), [control])


def moved() -> Refusal:
    """One refusal for what is gone and what was never this user's to see."""
    return Refusal("moved", "that control is not on offer")


def _with_all_they_own(trip: Trip, by: By) -> By:
    roster = trip.known.roster
    return gates.also_owning(by, roster.owned_by(by.user)) if roster else by


def _named(trip: Trip, signed: Signed, named: Named) -> list[Action]:
    return [one for one in _offered(trip, signed, named.at) if one["key"] == named.control and "type" in one["send"]]


def _offered(trip: Trip, signed: Signed, at: Where) -> Sequence[Action]:
    if at.subject or at.test:
        return under_a_tile(trip, signed, at).controls
    if at.message and not at.call:
        return [asking_on_a_message(at.message)]
    if not at.call:
        return controls_of(desk(trip)) if gates.has_the_desk(signed.by) else []
    if not calls.seqs_of(trip.db, trip.world, [at.call]):
        return []
    card = trip.draw(calls.load(trip.db, trip.world, at.call))
    view = card.views.seen_by(signed.by)
    if view and card.stored.frozen and not view.get("frozen"):
        raise frozen()
    # A GM whose browser is not paired is drawn the table's view.
    shown = [view, card.views.table] if view is card.views.gm and not card.stored.frozen else [view]
    return [control for one in shown if one for control in controls_at(one, at.row, signed.by)]


def _form(trip: Trip, control: Action, signed: Signed, named: Named) -> Form:
    if not any("source" in field for field in control["form"]["fields"]):
        return control["form"]
    at, by = named.at, signed.by
    call = calls.load(trip.db, trip.world, at.call).call if at.call else None
    about = call.rows[at.row].actor.uuid if call and at.row is not None else "".join(at.who[:1])
    context = trip.context_of(call, signed) if call else trip.context(signed, trip.book(), at.who[:1])

    def actors() -> list[ActorFacts]:
        selected = trip.known.actors((one for one in named.selected if gates.speaks_for(by, one)), with_items=False)
        listed = {**selected, **{one.uuid: one for one in characters(trip, by)}}.values()
        if call is None or control["do"] != "help":
            return [*listed]
        return gates.able_to_help(gates.Attempt(call, context.book, by, at.row), listed)

    return with_choices(control["form"], Chooser(context, context.actors.get(about), actors))


def _preview(trip: Trip, signed: Signed, at: Where) -> Preview:
    """What its clicker would be shown if the roll were put on the table now, which may be as the answer to a call."""
    assert at.subject, "only a click has a preview"
    click = Click(type="click", id=signed.id, by=signed.by, who=at.who, subject=at.subject, plan=PlanWithClick())
    click = click.but(mode=signed.mode, facts=signed.facts, item=at.item, message=at.message)
    change = click_changes(trip, click)[0]
    call, book, before = change.call, change.book, change.before
    view = worded(call, book, signed.by)
    frame, row = (
        view["frame"],
        next((one for one in view["rows"] if one["actor"].uuid in at.who and "waits" in one), None),
    )
    audience = frame.get("secrecy", phrase("Visibility.public"))
    if row is None:
        return Preview(frame["title"], audience, audience)
    odds = dotted(filter(None, [row["line"].get("need"), row["line"].get("margin"), frame.get("secrecy")]))
    called = phrase("Cue.Called", test=frame["title"]) if call.called else phrase("State.waiting")
    refused = gates.refusal(gates.real_die, gates.Attempt(call, book, signed.by, row["index"]))
    real_die = None if refused else (call.rows[row["index"]].test, book)
    return Preview(
        frame["title"], audience, odds, called if before and row["index"] < len(before.call.rows) else None, real_die
    )
