"""Bargains over the game system's own rolls."""

import json

import pytest

from rollwarden.server.lookups import near_misses
from rollwarden.server.wire.incoming import Spot
from tests.harness import GM
from tests.table.game import all_words, english, first, labels, toll

TAMSIN = {"user": "p1", "gm": False, "owns": ["Actor.tamsin"]}


def roll(game, total=14, target=17, kind="attack", die=10, speaker="Actor.tamsin", version=5, **more):
    kinds = {"type": "base", "flags.dnd5e.roll.type": kind} if version == 5 else {"type": kind}
    values = {"rolls.0.total": total, "rolls.0.options.target": target, "rolls.0.dice.0.total": die}
    game.post(speaker, **{"flavor": "Longsword attack", "values": values | kinds} | more)


def adopt(game, by=GM):
    return game.bridged("adopt", by, message="m1")


def test_a_player_asks_and_the_bargain_runs_as_for_a_check_without_a_word_of_the_target(vale):
    roll(vale, total=15)
    card = adopt(vale, TAMSIN)
    assert (vale.rules.chosen, first(card)["kind"], first(card, "gm")["prompt"]) == ("bargains", "adopted", True)
    assert (english(first(card, "gm")["line"]["margin"]), first(card)["result"]) == ("by 2", None)
    card = vale.press(card, "Another cost…", cost={"text": "The blade sticks", "damage": "3", "condition": "prone"})
    assert labels(first(card)) == ["Take the cost", "Let it stand"]
    card = vale.press(card, "Take the cost", TAMSIN)
    assert (first(card)["result"], toll(card)) == ("success_at_cost", {"damage": 3, "conditions": ["prone"]})
    assert not [words for words in all_words([card["table"], vale.recap()]) if "17" in words]
    assert vale.search("longsword blade") == [card["call"]]
    assert vale.db.execute("SELECT count(die) FROM rows").fetchone() == (0,)


def test_one_message_is_one_call_and_one_request(vale):
    roll(vale)
    cards = [adopt(vale, by) for by in (GM, TAMSIN, TAMSIN, GM)]
    assert {card["call"] for card in cards} == {cards[0]["call"]}
    assert [entry["deed"] for entry in first(cards[-1], "gm")["log"]] == ["asked"]


def test_players_cannot_tell_a_hit_from_a_miss(vale):
    def seen(total, target):
        roll(vale, total, target, id=f"m{target}")
        card = vale.bridged("adopt", TAMSIN, message=f"m{target}")
        return json.dumps(card["table"]).replace(card["call"], "").replace(f'"m{target}"', "")

    assert seen(14, 13) == seen(14, 16)


def test_a_message_with_no_numbers_can_be_bargained_over_and_only_its_heading_is_read(game):
    game.post("Actor.brand", content="<div><h2>Brand <i>attacks</i> &amp; swears</h2>Hits AC 5</div>")
    card = game.press(adopt(game), "1d4 damage")
    assert (card["table"]["frame"]["title"], "AC 5" in json.dumps(card)) == ("Brand attacks & swears", False)
    assert toll(game.press(card, "Take the cost", {**TAMSIN, "owns": ["Actor.brand"]}))["damage"] > 0


@pytest.mark.parametrize(
    ("flavor", "title"),
    [
        ('Sneak <span data-visibility="gm">DC 19</span><script>alert(1)</script>', "Sneak"),
        ("<h4>Strike</h4><p>against AC 19</p>", "Strike"),
        ("&lt;img src=x&gt; <![oops[", "<img src=x> <oops["),
        ("", "A roll"),
    ],
)
def test_a_flavor_is_kept_as_text(vale, flavor, title):
    roll(vale, flavor=flavor)
    assert english(adopt(vale)["table"]["frame"]["title"]) == title


@pytest.mark.parametrize(
    ("message", "by", "why"),
    [
        ({"speaker": None}, GM, "does not say which character"),
        ({"author": "p2"}, GM, "does not own the character"),
        ({"is_a_card": True}, GM, "Rollwarden's own"),
        ({"whisper": ["p1"]}, TAMSIN, "not to a GM"),
        ({"whisper": ["gm"], "blind": True}, TAMSIN, "blind"),
        ({"id": "another"}, GM, "deleted"),
        ({"speaker": "Actor.oswin", "author": "p2"}, TAMSIN, "not your"),
    ],
)
def test_what_cannot_be_adopted_is_refused_with_its_cause(vale, message, by, why):
    roll(vale, **message)
    assert why in vale.try_adopting(by)["words"]
    assert vale.db.execute("SELECT count(*) FROM calls").fetchone() == (0,)


def test_the_card_is_never_more_open_than_its_message(vale):
    roll(vale, whisper=["gm"], owners=["p1", "p2"])
    card = adopt(vale)
    assert (card["table"]["whisper"], card["table"]["readers"]) == (True, ["p1"])
    reveal = {"call": card["call"], "facts": vale.facts() | {"message": vale.message}}
    assert vale.command("reveal", **reveal)["code"] == "not_now"
    roll(vale)
    assert vale.bridged("reveal", call=card["call"])["table"]["visibility"] == "public"
    roll(vale, whisper=["gm"], blind=True)
    assert vale.bridged("reread", call=card["call"])["table"]["rows"] == []


def test_an_edited_message_is_followed_until_there_is_a_ruling_and_no_die_of_ours_falls(vale):
    roll(vale, total=14)
    call = vale.press(adopt(vale), "It takes longer")["call"]
    roll(vale, total=16)
    assert "question" not in first(vale.bridged("reread", call=call))
    assert first(vale.bridged("rule", call=call, row=0, result="partial_success"))["total"] == 16
    roll(vale, total=30)
    assert first(vale.bridged("reread", call=call))["total"] == 16
    assert {vale.command(kind, call=call, row=0)["code"] for kind in ("reroll", "amend")} == {"not_now"}


@pytest.mark.parametrize(
    ("message", "label"),
    [
        ({"total": 15}, "Missed by 2 · Offer a cost"),
        ({"total": 17}, "Just made it · Name a cost"),
        ({"total": 16, "kind": "save", "die": 1}, "Missed by 1 · Offer a cost"),
        *[({"total": total}, None) for total in (14, 18)],
        *[({"total": 16, "die": die}, None) for die in (1, 20)],
        ({"total": 16, "version": 6}, "Missed by 1 · Offer a cost"),
        ({"total": 16, "version": 6, "die": 1}, None),
        ({"total": 16, "version": 6, "kind": "damage"}, None),
        ({"total": 16, "target": None}, None),
        ({"total": 16, "speaker": "Actor.ogre", "author": "gm"}, None),
    ],
)
def test_only_a_players_near_miss_gets_a_button(vale, message, label):
    roll(vale, **message)
    [said] = near_misses(vale.trip(), Spot(type="spot", id="s", messages=[vale.message])).labels.values()
    assert (said and english(said)) == label
