"""Bad input is refused with its cause; the connection and everything stored survive."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from rollwarden.server.settings import CLICKS_AT_ONCE, FAILED_PAIRINGS_A_MINUTE, MOST_PAIRED, MOST_STRANGERS
from tests.harness import BRAND, GM, MIRA, OTHER_PLAYER, PLAYER, check


def opening(**fields):
    return json.dumps({"type": "open", "id": "bad", "by": GM, "rows": [check()], **fields})


BAD = [
    ("{", None, "Invalid JSON"),
    (b"\xff", None, "Invalid JSON"),
    ("[]", None, "should be"),
    ('{"type": "opne", "id": "x"}', "x", "did you mean 'open'?"),
    ("[" * 100_000, None, "recursion limit"),
    (opening(id="a", dice=[1]), "a", "unknown key 'dice'"),
    (opening(id="b", rows=[check("12")]), "b", "rows[0].test.score"),
    (opening(id="c", rows=[]), "c", "at least 1"),
    (opening(id="d", rows=[check()] * 201), "d", "at most 200"),
    (opening(id="e", note="x" * 1001), "e", "at most 1000 characters"),
    (opening(id="f", note="x" * 300_000), "f", "at most 256 KiB"),
    (opening(id="g", rulebook="../ose"), "g", "unknown rulebook"),
    (opening(id="h", opposed=True), "h", "two or more rows"),
    (opening(id="i", damage={"formula": "999d6"}), "i", "1 to 100 dice"),
    (opening(id="j", rulebook="percentile"), "j", "no check tests"),
]


def test_each_bad_frame_is_refused_with_its_cause(bridge):
    kept = bridge.open()
    for frame, id_, cause in BAD:
        bridge.socket.send(frame)
        refusal = bridge.hear("refused", "done")
        assert refusal["id"] == id_
        assert cause in refusal["message"]
    assert "no row 1" in bridge.command("rule", call=kept["call"], row=1, result="success")["message"]
    assert [card["table"] for card in bridge.request("history")["cards"]] == [kept["table"]]


def test_a_frame_too_big_to_read_closes_only_that_connection(daemon, bridge):
    other = daemon.bridge()
    with pytest.raises(ConnectionClosed) as closed:  # noqa: PT012 - the close may arrive during the send
        other.socket.send("x" * 2_000_000)
        other.hear()
    assert closed.value.rcvd.code == 1009
    assert bridge.open()["post"]


def test_a_call_of_a_hundred_rows_is_fine(bridge):
    rows = [
        check(actor={**BRAND, "uuid": f"Actor.{n}"}, modifiers=[{"label": "Rain", "bonus": -1}]) for n in range(100)
    ]
    assert len(bridge.open(*rows, opposed=True)["table"]["dice"]) == 100


def test_one_player_cannot_flood_the_rest_and_a_gm_has_no_rate(bridge):
    replies = [bridge.command("open", PLAYER, id=f"c{n}", rows=[check()]) for n in range(CLICKS_AT_ONCE)]
    assert {reply["type"] for reply in replies} == {"done"}
    flood = (bridge.command("open", PLAYER, id=f"f{n}", rows=[check()]) for n in range(5000))
    refusal = next(reply for reply in flood if reply["type"] == "refused")
    assert refusal["code"] == "rate"
    assert bridge.command("open", PLAYER, id="c0", rows=[check()]) == replies[0]
    assert bridge.command("open", OTHER_PLAYER, rows=[check(actor=MIRA)])["type"] == "done"
    assert {bridge.command("open", rows=[check()])["type"] for _ in range(3 * CLICKS_AT_ONCE)} == {"done"}
    bridge.hear("heartbeat")
    bridge.hear("heartbeat")
    assert bridge.command("open", PLAYER, id=refusal["id"], rows=[check()])["type"] == "done"


def test_guessing_codes_is_slowed_but_a_paired_browser_still_gets_in(daemon):
    token, guesser = daemon.token(), daemon.stranger()
    codes = [guesser.pair("AAAAA-AAAAA")["code"] for _ in range(2 * FAILED_PAIRINGS_A_MINUTE)]
    assert set(codes[:FAILED_PAIRINGS_A_MINUTE]) == {"bad_code"}
    assert "rate" in codes
    assert daemon.bridge(token=token).open()["post"]


def test_a_connection_must_say_hello_in_time(start_daemon):
    stranger = start_daemon(patience=1).stranger()
    assert "within 1 seconds" in stranger.hear("refused")["message"]
    with pytest.raises(ConnectionClosed):
        stranger.hear()


def test_idle_strangers_cannot_keep_a_gm_out(start_daemon):
    daemon = start_daemon(patience=600)
    token = daemon.token()
    strangers = [daemon.stranger() for _ in range(MOST_STRANGERS)]
    assert daemon.bridge(token=token).open()["post"]
    assert strangers[0].hear("refused")["code"] == "busy"


def test_paired_connections_have_a_limit(start_daemon):
    daemon = start_daemon(heartbeat=600, patience=600)
    token = daemon.token()
    for _ in range(MOST_PAIRED):
        daemon.bridge(token=token)
    assert daemon.stranger().hello(token)["code"] == "busy"


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from([0, 1, "", "poison", "2d6"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(inner, dict | list):
            yield from places(inner)


def test_no_mutation_of_a_sound_frame_is_a_fault(bridge):
    row = {"by": GM, "call": bridge.open(roll=False)["call"], "row": 0}
    save = {"kind": "save", "class": "elf", "level": 2, "traits": ["wand"], "saves": {"death": 3}, "scores": {"cha": 9}}
    rows = [
        check(aid=[{"label": "A", "bonus": 1, "score": 9}]),
        {"actor": MIRA, "test": save, "number": 4, "ask_traits": True},
    ]
    opened = {
        "type": "open",
        "id": "x",
        "by": GM,
        "rows": rows,
        "damage": {"formula": "1d6"},
        "stamp": None,
        "opposed": False,
    }
    sound = [
        opened,
        {"type": "preview", "open": opened},
        {"type": "rule", **row, "result": "success_at_cost", "cost": {"text": "x", "damage": "1d4"}, "seen": None},
        {
            "type": "amend",
            **row,
            "number": 3,
            "modifiers": [{"label": "x", "bonus": 1}],
            "price": None,
            "difficulty": None,
        },
        {"type": "help", **row, "helper": MIRA, "score": 9},
        {"type": "history", "actor": "Actor.brand", "before": 1e9, "after_call": row["call"]},
        {"type": "posted", "call": row["call"], "revision": 1},
    ]

    @settings(max_examples=600)
    @given(st.sampled_from(sound), st.data())
    def mutate(original, data):
        frame = json.loads(json.dumps(original))
        holder, key = data.draw(st.sampled_from(range(len(list(places(frame))))).map(list(places(frame)).__getitem__))
        holder[key] = data.draw(JUNK)
        bridge.say(**frame | ({} if original["type"] == "posted" else {"id": f"m{len(bridge.frames)}"}))
        assert bridge.request("fetch", calls=[row["call"]])["type"] == "found"

    mutate()
    codes = {frame["code"] for frame in bridge.frames if frame["type"] == "refused"}
    assert "invalid" in codes
    assert not codes & {"fault", "storage"}
    assert bridge.request("recap")["type"] == "recapped"
