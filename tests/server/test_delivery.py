"""One click, one roll; one call, one card."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.harness import GM, OTHER_PLAYER, PLAYER, check


def test_the_reply_comes_before_a_card_with_two_views(server, bridge):
    server.faces = [13]
    bridge.say(type="open", id="c1", by=PLAYER, rows=[check()])
    done, card = bridge.hear("done", "card"), bridge.hear("done", "card")
    assert (done["type"], done["id"], done["call"], len(card["call"])) == ("done", "c1", card["call"], 16)
    assert (card["revision"], card["post"], card["create"]) == (1, True, True)
    assert ("prompt" in card["table"]["rows"][0], card["gm"]["rows"][0]["prompt"]) == (False, True)


def test_the_same_id_gets_the_same_reply_whatever_its_body_even_after_a_restart(server, bridge):
    reply = bridge.command("open", PLAYER, id="c1", rows=[check()])
    server.start()
    other_tab = server.bridge()
    for body in {"rows": [check()]}, {"rows": [check(3)], "stamp": 1}, {"rows": "nonsense"}:
        assert other_tab.command("open", PLAYER, id="c1", **body) == reply
    assert len(other_tab.request("history")["cards"]) == 1
    assert other_tab.command("open", GM, id="c1", rows=[check()])["call"] != reply["call"]


def test_a_script_can_list_the_cast_and_find_an_actor_who_was_renamed(bridge):
    call = bridge.open()["call"]
    found = [
        bridge.request("history", text="Aldric", names=names, with_cast=True)
        for names in ({}, {"Actor.brand": "Aldric"})
    ]
    assert [([card["call"] for card in one["cards"]], one["cast"]) for one in found] == [
        ([], ["Brand"]),
        ([call], ["Aldric"]),
    ]


def test_a_refusal_is_kept_too(bridge):
    refusal = bridge.command("open", OTHER_PLAYER, id="c1", rows=[check()])
    assert bridge.command("open", {**OTHER_PLAYER, "owns": ["Actor.brand"]}, id="c1", rows=[check()]) == refusal


def test_nothing_rolls_late(bridge):
    now = bridge.welcome["now"]
    assert bridge.command("open", rows=[check()], stamp=now - 21)["code"] == "stale"
    assert bridge.command("open", rows=[check()], stamp=now)["type"] == "done"


def test_one_connection_is_the_scribe_and_create_lasts_until_the_first_acknowledgement(server):
    scribe, other = server.bridge(acknowledge=False), server.bridge()
    card = other.open(roll=False)
    assert (card["post"], scribe.hear("card")["post"]) == (False, True)
    scribe.say(type="posted", call=card["call"], revision=1)
    card = scribe.do("roll", call=card["call"])
    assert (card["revision"], card["post"], card["create"]) == (2, True, False)


def test_a_card_that_is_put_back_says_that_it_is_no_news(bridge):
    call = bridge.open()["call"]
    bridge.request("repost", call=call, restore=True)
    assert (bridge.cards[call]["create"], bridge.cards[call]["restored"]) == (True, True)


def test_what_is_unposted_or_on_the_desk_comes_with_the_welcome(server, bridge):
    server.faces = [1, 13, 1]
    _, prompt = bridge.open(), bridge.open()["call"]
    bridge.acknowledge = False
    unposted = bridge.open()["call"]
    bridge.say(type="posted", call=unposted, revision=2)  # a revision that does not exist acknowledges nothing
    bridge.settle()
    server.start()
    again = server.bridge()
    again.settle()
    assert {call: card["post"] for call, card in again.cards.items()} == {prompt: False, unposted: True}


def test_a_prompt_and_a_debt_are_still_on_the_desk_a_year_later(server, bridge):
    server.faces = [13, 12, 1]
    prompt, owed, _ = (bridge.open()["call"] for _ in range(3))
    bridge.do("rule", call=owed, row=0, result="success_at_cost", cost={"text": "The ferryman"})
    bridge.settle()
    with server.db() as db:
        db.execute("UPDATE calls SET waiting_since = waiting_since - 365 * 24 * 3600")
    next_year = server.bridge()
    next_year.settle()
    assert list(next_year.cards) == [prompt, owed]


def test_a_long_backlog_is_delivered_whole_and_in_order(server):
    idle = server.bridge(acknowledge=False)
    calls = [idle.open(*[check()] * 20)["call"] for _ in range(20)]
    idle.socket.close()
    scribe = server.bridge()
    scribe.hear("card", where=lambda card: card["call"] == calls[-1] and card["post"])
    assert list(scribe.cards) == calls


def test_a_scribe_that_closes_hands_its_cards_on(server):
    scribe, other = server.bridge(acknowledge=False), server.bridge()
    call = other.open()["call"]
    scribe.socket.close()
    assert other.hear("card", where=lambda card: card["post"])["call"] == call


def test_a_scribe_that_stops_acknowledging_is_cut_and_replaced(server):
    server.start(heartbeat=0.1, patience=1)
    frozen, other = server.bridge(acknowledge=False, max_queue=None), server.bridge()
    call = other.open()["call"]
    assert other.hear("card", where=lambda card: card["post"])["call"] == call
    with pytest.raises(ConnectionClosed):
        frozen.hear()


def test_two_gms_who_rule_at_once_make_one_ruling(server):
    tabs = [server.bridge(), server.bridge()]
    row = {"call": tabs[0].open()["call"], "row": 0, "seen": 1}
    for n, tab in enumerate(tabs):
        tab.say(type="rule", id="r", by={**GM, "user": f"gm{n}"}, **row, result="success")
    assert sorted(tab.hear("done", "refused").get("code", "done") for tab in tabs) == ["done", "moved"]


def test_a_broken_rulebook_is_announced_and_refuses_rolls_until_it_is_mended(server):
    server.start(heartbeat=0.05)
    bridge, path = server.bridge(), server.data / "rulebooks" / "ours.toml"
    path.write_text('extends = "ose-house"')
    assert bridge.request("choose", rulebook="Ours")["type"] == "done"
    path.write_text('extends = "ose-house"\nchecks.cost = true')
    complaint = "ours.toml: checks: unknown key 'cost'; did you mean 'costs'?"
    bridge.hear("rules", where=lambda frame: complaint in str(frame["rules"]["problem"]))
    refusal = bridge.command("open", PLAYER, rows=[check()])
    assert (refusal["code"], complaint in refusal["message"], "ours" in str(refusal["words"])) == (
        "rulebook",
        True,
        False,
    )
    path.write_text('extends = "ose-house"')
    assert bridge.command("open", PLAYER, rows=[check()])["type"] == "done"
