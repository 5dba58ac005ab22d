"""Bargains over the game system's own rolls."""

import json
from contextlib import closing

import pytest

from rollwarden.server.lookups import spotted
from rollwarden.server.wire.incoming import Spot
from tests.foundry.worlds import d20_world
from tests.harness import GM
from tests.table.game import Game, all_words, english, first, hand, labels, toll

TAMSIN = {"user": "p1", "gm": False, "owns": ["Actor.tamsin"]}


def roll(game, total=14, target=17, kind="attack", die=10, speaker="Actor.tamsin", version=5, **more):
    kinds = {"type": "base", "flags.dnd5e.roll.type": kind} if version == 5 else {"type": kind}
    values = {"rolls.0.total": total, "rolls.0.options.target": target, "rolls.0.dice.0.total": die}
    game.post(speaker, **{"flavor": "Longsword attack", "values": values | kinds} | more)


def adopt(game, by=GM):
    return game.bridged("adopt", by, message="m1")


def button(game):
    [found] = spotted(game.trip(), Spot(type="spot", id="s", messages=[game.message])).buttons.values()
    return found and english(found["label"])


def notes(card, view="gm"):
    return " ".join(english(note["words"]) for note in first(card, view)["line"]["notes"])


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


@pytest.mark.usefixtures("plain_costs")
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
    assert english(adopt(vale, TAMSIN)["table"]["frame"]["title"]) == title


@pytest.mark.parametrize(
    ("message", "by", "why"),
    [
        ({"speaker": None}, GM, "does not say which character"),
        ({"author": "p2"}, GM, "does not own the character"),
        ({"only_words": True}, TAMSIN, "only words"),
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
    card = vale.offer(adopt(vale))
    assert (card["table"]["whisper"], card["table"]["readers"]) == (True, ["p1"])
    reveal = {"call": card["call"], "facts": vale.facts() | {"message": vale.message}}
    assert vale.command("reveal", **reveal)["code"] == "not_now"
    roll(vale)
    assert vale.bridged("reveal", call=card["call"])["table"]["visibility"] == "public"
    roll(vale, whisper=["gm"], blind=True)
    assert vale.bridged("reread", call=card["call"])["table"]["rows"] == []


def test_an_offer_on_a_blind_message_says_that_the_message_must_be_revealed(vale):
    roll(vale, whisper=["gm"], blind=True)
    assert "Reveal the roll's own message first." in all_words(vale.offer(adopt(vale))["gm"])


def test_an_edited_message_is_followed_until_there_is_a_ruling_and_no_die_of_ours_falls(vale):
    roll(vale, total=14)
    call = vale.offer(adopt(vale))["call"]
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
        ({"total": 16, "target": None}, "Offer a cost"),
        ({"total": 16, "target": None, "kind": "damage"}, None),
        ({"total": 16, "speaker": "Actor.ogre", "author": "gm"}, None),
    ],
)
def test_only_a_players_near_miss_or_test_with_no_target_gets_a_button(vale, message, label):
    roll(vale, **message)
    assert button(vale) == label


@pytest.fixture
def playing(tmp_path, request):
    """A table on the system that the test is parametrized with."""
    with closing(Game(tmp_path, d20_world(request.getfixturevalue("system")), rulebook=None)) as game:
        yield game


def test_until_a_cost_is_pressed_there_is_no_card_and_nothing_in_the_record(vale):
    roll(vale, total=16)
    card = vale.press(adopt(vale), "More")
    assert {control["beside"] for control in first(card, "gm")["actions"] if control["rank"] == 1} == {"m1"}
    assert (card["table"]["rows"], card["gm"]["waiting"], button(vale)) == ([], [], "Missed by 1 · Offer a cost")
    assert (vale.seat("p1").cards, vale.seat("gm").cards, vale.search("longsword")) == ([], [], [])
    assert vale.db.execute("SELECT posted = revision FROM calls").fetchall() == [(1,)]

    card = vale.offer(card)
    assert (card["create"], labels(first(card))[0], button(vale)) == (True, "Take the cost", None)
    assert vale.db.execute("SELECT posted < revision FROM calls").fetchall() == [(1,)]
    assert len(vale.seat("p1").cards) == len(vale.search("longsword")) == 1


def test_a_player_who_asks_cannot_tell_that_the_gm_had_looked(vale):
    def seen(id_):
        card = vale.bridged("adopt", TAMSIN, message=id_)
        return json.dumps(card["table"]).replace(card["call"], "").replace(id_, "")

    roll(vale, id="looked")
    looked = vale.press(vale.bridged("adopt", message="looked"), "Offer two")
    vale.now += 60
    after_a_look = seen("looked")
    assert hand(vale.fetch(looked["call"])) == hand(looked)
    roll(vale, id="unseen")
    assert after_a_look == seen("unseen")


def test_a_player_says_what_they_would_pay_and_the_gm_grants_it(vale):
    roll(vale)
    asking = {"at": {"message": "m1"}, "control": "ask"}
    assert [field["name"] for field in vale.form(TAMSIN, **asking)["fields"]] == ["cost.text"]
    card = vale.press(
        vale.bridged("press", TAMSIN, **asking, values={"cost.text": "My shield"}), "Grant it at that cost"
    )
    assert (first(card)["result"], first(card)["debt"]) == ("success_at_cost", "My shield")


@pytest.mark.parametrize("change", [{"deleted": True}, {"content": "<div>Rerolled</div>"}, {"flavor": "Hero point"}])
def test_an_offer_lapses_with_its_message_and_a_cost_that_was_taken_stays(vale, change):
    for id_, is_taken in ("open", False), ("taken", True):
        roll(vale, id=id_)
        card = vale.offer(vale.bridged("adopt", message=id_))
        card = vale.press(card, "Take the cost", TAMSIN) if is_taken else card
        vale.message |= change
        vale.sync()
        card = vale.fetch(card["call"])
        assert (first(card)["result"], "question" in first(card)) == ("success_at_cost" if is_taken else None, False)
        assert ("lapsed" in notes(card, "table"), bool(card["gm"]["waiting"])) == (
            not is_taken,
            not (is_taken or "deleted" in change),
        )


def test_a_monsters_card_is_the_gms_alone_and_once_revealed_has_the_messages_name_and_no_total(vale):
    roll(vale, total=14, speaker="Actor.ogre", author="gm", alias="A big shape")
    card = vale.offer(adopt(vale))
    assert (card["table"]["rows"], first(card, "gm")["adopted"]["total"]) == ([], 14)
    card = vale.press(card, "Reveal", row=None)
    assert (first(card)["line"]["name"], "total" in first(card), "Ogre" in json.dumps(card["table"])) == (
        "A big shape",
        False,
        False,
    )


@pytest.mark.parametrize("system", ["coc7", "unheard-of"])
def test_no_total_is_shown_where_no_sheet_file_vouches_for_one(playing, system):
    values = {"rolls.0.total": 93, "flags.CoC7.load.as": "CoC7Check"}
    playing.post("Actor.tamsin", flavor="Spot Hidden check (55%)", values=values)
    assert button(playing) == "Offer a cost"
    card = adopt(playing, TAMSIN)
    assert [("total" in row, "total" in row["line"]) for row in (first(card), first(card, "gm"))] == [
        (False, False)
    ] * 2
    penalties = {one["send"]["cost"].get("next") for one in first(card, "gm")["actions"] if one["do"] == "cost"}
    assert penalties - {None} == {-10 if system == "coc7" else -2}


@pytest.mark.parametrize("system", ["pf2e"])
@pytest.mark.parametrize(
    ("total", "outcome", "result", "label"),
    [
        (19, "failure", "failure", "Missed by 1 · Offer a cost"),
        (19, "success", "success", None),
        (21, "failure", "failure", None),
    ],
)
def test_the_systems_own_verdict_counts_before_the_total(playing, system, total, outcome, result, label):
    context = {"type": "skill-check", "dc.value": 20, "outcome": outcome}
    playing.post(
        "Actor.tamsin", values={"rolls.0.total": total} | {f"flags.pf2e.context.{k}": v for k, v in context.items()}
    )
    assert (button(playing), first(adopt(playing), "gm")["result"]) == (label, result)


@pytest.mark.parametrize(
    ("system", "message", "title"),
    [
        ("dragonbane", {"values": {"system.attribute": "agl"}}, "Agility"),
        ("pbta", {"values": {"rolls.0.options.title": "Defy Danger"}}, "Defy Danger"),
        ("pf2e", {"flavor": '<h4><span class="pf2-icon">A</span> Trip</h4> Athletics'}, "Trip"),
        ("mosh", {"content": '<div><div class="rollweaponh1">Fear Save</div><div>under 30</div></div>'}, "Fear Save"),
    ],
)
def test_a_title_is_read_from_wherever_its_system_keeps_it(playing, system, message, title):
    playing.post("Actor.tamsin", **message)
    assert english(adopt(playing)["gm"]["frame"]["title"]) == title


def test_the_gm_names_a_roll_before_its_card_is_posted_or_after(vale):
    roll(vale, flavor="")
    card = vale.offer(vale.press(adopt(vale), "Name it…", title="The leap"))
    assert (card["table"]["frame"]["title"], len(first(card)["line"]["story"])) == ("The leap", 1)
    assert vale.press(card, "Name it…", title="Strength")["table"]["frame"]["title"] == "Strength"


@pytest.mark.parametrize(
    ("system", "values", "said"),
    [
        ("dnd5e", {"rolls.0.total": 9, "rolls.0.options.target": 10, "flags.dnd5e.roll.type": "death"}, "death save"),
        ("shadowdark", {"rolls.0.options.type": "main", "flags.shadowdark.rollConfig.type": "spell"}, "as lost"),
        ("dragonbane", {"type": "weaponTest", "system.result": 13, "system.target": 12}, "damage button"),
    ],
)
def test_the_gm_alone_is_told_what_the_system_has_already_done(playing, system, values, said):
    playing.post("Actor.tamsin", values=values)
    card = playing.press(playing.offer(adopt(playing)), "Take the cost", TAMSIN)
    assert (said in notes(card), said in json.dumps(card["table"])) == (True, False)


@pytest.mark.parametrize(
    ("more", "label"),
    [({}, "Missed by 1 · Offer a cost"), ({"flags.dnd5e.roll.type": "damage"}, None), ({"rolls.0.total": None}, None)],
)
def test_an_attack_that_a_module_adds_to_its_items_card_is_a_test(vale, more, label):
    values = {"flags.dnd5e.activity.type": "attack", "rolls.0.total": 16, "rolls.0.options.target": 17}
    vale.post("Actor.tamsin", values=values | more)
    assert button(vale) == label
