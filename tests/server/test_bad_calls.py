"""One bad call never stops a world."""

import pytest

from rollwarden.app import cards
from rollwarden.table.model.call import MOST_ROLLING_HELPERS
from tests.harness import check

LONG = [{"label": "x" * 1000, "bonus": 1}] * 50
HELPERS = [{"label": "Mira", "bonus": bonus, "score": 9} for bonus in range(20)]


@pytest.mark.parametrize(
    "body",
    ["'{'", "CAST(x'ff' AS TEXT)", "json_set(body, '$.digest', 'gone')", "json_set(body, '$.rows', json('[]'))"],
    ids=["not JSON", "not text", "no rulebook", "no rows"],
)
def test_a_call_that_cannot_be_read_is_set_aside_and_the_gm_is_told_once(server, bridge, body):
    bad, good = [bridge.open(roll=False)["call"] for _ in range(2)]
    bridge.settle()
    with server.db() as db:
        db.execute(f"UPDATE calls SET body = {body} WHERE id = ?", (bad,))
        assert cards.unreadable(db) == [bad]
    again = server.bridge()
    assert bad in again.hear("notice")["message"]
    assert [card["call"] for card in again.request("history")["cards"]] == list(again.cards) == [good]
    assert again.request("recap")["type"] == "recapped"
    with server.db() as db:
        assert db.execute("SELECT waiting_since FROM calls WHERE id = ?", (bad,)).fetchone() == (None,)


def test_a_call_cannot_grow_without_bound_and_can_still_be_finished(bridge):
    call = bridge.open(*[check()] * 40, roll=False)["call"]
    replies = [bridge.command("amend", call=call, row=row, modifiers=LONG) for row in range(20)]
    assert [reply.get("code") for reply in replies[:: len(replies) - 1]] == [None, "too_big"]
    assert bridge.do("cancel", call=call)["gm"]["rows"][19]["log"][0]["deed"] == "skipped"


def test_fetching_large_cards_is_paged_by_bytes(bridge):
    calls = [bridge.open(*[check(modifiers=LONG)] * 4)["call"] for _ in range(8)]
    found = bridge.request("fetch", calls=calls)
    assert (found["more"], [card["call"] for card in found["cards"]]) == (True, calls[: len(found["cards"])])


def test_helpers_who_roll_are_bounded_for_the_whole_call(bridge):
    rows = [check(aid=HELPERS)] * (MOST_ROLLING_HELPERS // 20)
    assert bridge.command("open", rows=rows)["type"] == "done"
    assert bridge.command("open", rows=rows * 2)["code"] == "too_big"


def test_a_failed_post_gets_nobody_cut_and_comes_again_with_the_next_connection(server):
    server.start(heartbeat=0.2, patience=3)
    scribe = server.bridge(acknowledge=False)
    card = scribe.open()
    scribe.say(type="posted", call=card["call"], revision=1, parked=True)
    for _ in range(20):
        scribe.hear("heartbeat")
    server.start()
    assert server.bridge().hear("card")["create"]
