"""Answering requests about the past."""

import sqlite3
from collections.abc import Mapping, Sequence

from pydantic import ValidationError
from pydantic_core import to_json

from rollwarden_rules.names import fold

from ..app import cards, queries
from ..app.desk import clocks_for
from ..app.trip import Trip
from ..language import best_language
from ..store import calls, history
from ..table.create.from_options import repeated
from ..table.model.call_options import CallOptions
from ..table.model.commands import Signed
from ..table.model.row import NOBODY
from ..table.policy.secrecy import ANYONE, THE_GM, has_no_card
from ..table.refusals import Refusal, as_refusal
from ..table.reports import recap
from ..table.sheets.messages import button_for, is_a_test, is_genuine
from ..table.views.call_form import call_form
from ..table.views.forms import laid_over
from ..table.words import pair, phrase
from .wire import incoming, outgoing

BYTES_A_PAGE = 2 * 1024 * 1024


def fetch(db: sqlite3.Connection, world: str, request: incoming.Fetch) -> bytes:
    return _found(db, world, request.id, calls.seqs_of(db, world, request.calls), len(request.calls))


def search(db: sqlite3.Connection, world: str, request: incoming.History) -> bytes:
    named = (
        [uuid for uuid, name in _cast(db, world, request.names).items() if name == request.who] if request.who else []
    )
    seqs = history.page_of_calls(
        db,
        world,
        actors=[request.actor] if request.actor else named,
        words=queries.words_sought(db, world, request.text, request.names, best_language(request.language)),
        before=request.before,
        after_call=request.after_call,
    )
    cast_ = sorted({*_cast(db, world, request.names).values()}, key=fold) if request.with_cast else []
    return _found(db, world, request.id, seqs, history.PAGE, cast_)


def last_call(db: sqlite3.Connection, world: str, request: incoming.LastCall) -> outgoing.Prepared:
    if (stored := calls.last_call(db, world, request.user)) is None:
        raise Refusal("unknown_call", "this GM has made no call yet", phrase("Call.NoLast"))
    call = stored.call
    who = [row.actor.uuid for row in call.rows if row.actor.uuid != NOBODY]
    who += [one.actor for row in call.rows for one in row.look.members]
    who += [row.speaker.uuid for row in call.rows if row.speaker]
    options = repeated(call).model_dump(mode="json", exclude_defaults=True)
    return outgoing.Prepared(id=request.id, terms=options, who=who, party=call.party)


def drafted(trip: Trip, draft: incoming.Draft) -> outgoing.Drafted:
    try:
        sent = draft.terms.model_dump(mode="json", exclude_unset=True)
        terms = CallOptions.model_validate(laid_over(sent, draft.kinds, draft.values))
    except ValidationError as error:
        raise as_refusal(error, CallOptions) from None
    trip.learn(draft.facts)
    context = trip.context(Signed.model_construct(id=draft.id, by=THE_GM, mode=draft.mode), trip.book(), draft.who)
    return outgoing.Drafted(id=draft.id, form=call_form(draft.who, terms, draft.pick, context, party=draft.party))


def spotted(trip: Trip, request: incoming.Spot) -> outgoing.Spotted:
    kept = trip.service.sheet(trip.known.foundry).messages
    adopted = ((message, calls.adopted_from(trip.db, trip.world, message.id)) for message in request.messages)
    buttons = {
        message.id: None if stored and not has_no_card(stored.call) else button_for(message, kept)
        for message, stored in adopted
    }
    tests = [one.id for one in request.messages if is_a_test(one, kept) and is_genuine(one)]
    return outgoing.Spotted(id=request.id, buttons=buttons, tests=tests)


def _cast(db: sqlite3.Connection, world: str, now: Mapping[str, str]) -> dict[str, str]:
    return {uuid: now.get(uuid, name) for uuid, name in history.names(db, world) if uuid != NOBODY}


def recapped(trip: Trip, request: incoming.Recap) -> outgoing.Recapped:
    db, world = trip.db, trip.world
    runs = recap.evenings(history.dated_calls(db, world, secrets=True))
    run = next((run for run in runs if any(one.call == request.evening for one in run)), None) or recap.latest(runs)
    views = queries.evening(db, world, run, secrets=request.secrets)
    account = recap.account(views, request.choices, request.in_chat, plain_rolls=request.plain_rolls)
    if run:
        account["costs"][:0] = queries.owed_from_before(db, world, run[0].seq, request.choices, secrets=request.secrets)
    if run is recap.latest(runs):  # a clock has only its present count
        known = clocks_for(trip, THE_GM if request.secrets else ANYONE)
        account["clocks"] = [pair(clock["name"], clock["count"]) for clock in known]
    return outgoing.Recapped(
        id=request.id,
        evenings=[
            outgoing.Evening(key=one[0].call, at=one[0].opened, calls=len(one), chosen=one is run)
            for one in reversed(runs[-500:])
        ],
        evening=run[0].call if run else None,
        account=account,
        entry=recap.journal_entry(account, run, request.choices, secrets=request.secrets),
    )


def _found(
    db: sqlite3.Connection, world: str, id_: str, seqs: Sequence[int], most: int, cast_: Sequence[str] = ()
) -> bytes:
    page, taken, _ = cards.page(db, world, seqs[:most], BYTES_A_PAGE)
    head = to_json({"type": "found", "id": id_, "more": taken < len(seqs), "cast": cast_})
    return b'%s,"cards":[%s]}' % (head[:-1], b",".join(card.frame() for card in page))
