"""Costs that do something: they are carried out as they are taken, and fall on a sheet or on the next roll."""

from contextlib import closing

import pytest

from tests.foundry.worlds import d20_world
from tests.harness import GM, OTHER_PLAYER, PLAYER
from tests.table.game import Game, all_words, english, first, labels, targets, toll

TORCH, SWORD = "Actor.brand.Item.torch", "Actor.brand.Item.sword"
ARM = {"text": "A wrenched arm", "next": -2}
TAMSIN = {"user": "p1", "gm": False, "owns": ["Actor.tamsin"]}


@pytest.fixture(autouse=True)
def _synced(game):
    game.sync()


def rolled(game, face=13, **how):
    game.load(face)
    return game.click(PLAYER, "brand", "score", "str", **how)


def offer(game, card, cost):
    return game.bridged("rule", call=card["call"], row=0, result="success_at_cost", cost=cost)


def taken(game, cost, **how):
    return game.press(offer(game, rolled(game, **how), cost), "Take the cost", PLAYER)


def notes(card, view="table"):
    return [
        " ".join(english(one.get(part, "")) for part in ("words", "strong")).strip()
        for one in first(card, view)["line"]["notes"]
    ]


def test_an_offer_does_nothing_and_taking_it_orders_the_sheet_with_no_apply(game):
    card = offer(game, rolled(game), {"text": "A fall", "damage": "2", "condition": "prone", "gear": TORCH})
    assert toll(card) == {}
    card = game.press(card, "Take the cost", PLAYER)
    assert toll(card) == {"damage": 2, "conditions": ["prone"], "gear": [TORCH]}
    assert notes(card) == ["The cost: A fall (2 damage, Prone and Torch: one fewer)"]
    assert (
        first(card, "gm")["toll"]["awaiting_sheet_update"],
        card["gm"]["waiting"],
        "Apply" in labels(card["gm"]),
    ) == (
        True,
        [],
        False,
    )
    assert not first(game.acknowledge(card), "gm")["toll"]["awaiting_sheet_update"]


@pytest.mark.parametrize("way_back", ["Take back the offer", "Void", "Reroll", "Make it a failure"])
def test_whatever_ends_a_cost_gives_back_its_gear_its_penalty_and_its_tick(game, way_back):
    card = taken(game, ARM | {"gear": TORCH, "clock": "Alarm"})
    assert [english(one["name"]) for one in game.desk["clocks"]] == ["Turns", "Alarm"]
    assert toll(game.press(card, way_back)) == {}
    assert ([english(one["name"]) for one in game.desk["clocks"]], targets(rolled(game))) == (["Turns"], [12])


def test_a_cost_that_the_sheet_did_not_take_waits_for_the_gm_to_apply_it_or_leave_it(game):
    card = game.acknowledge(taken(game, {"damage": "2"}), damage=0)
    assert "The sheet does not show this cost." in notes(card, "gm")
    card = game.press(card, "Apply", row=None)
    assert (toll(card), first(card, "gm")["toll"]["sequence"], card["gm"]["waiting"]) == ({"damage": 2}, 2, [])
    assert game.acknowledge(card, damage=0)["gm"]["waiting"]
    assert game.press(card, "Leave it unapplied", row=None)["gm"]["waiting"] == []


def test_a_sheet_that_is_ahead_of_the_record_freezes_the_call(game):
    assert game.acknowledge(taken(game, {"damage": "2"}), sequence=2)["gm"]["frozen"]


def test_a_cost_on_a_blind_roll_is_carried_out_when_that_is_revealed(game):
    card = offer(game, rolled(game, 5, mode="blind"), ARM | {"gear": TORCH})
    assert (toll(card), targets(rolled(game))) == ({}, [12])
    assert "The cost is carried out when you reveal the roll." in notes(card, "gm")
    assert (toll(game.press(card, "Reveal", row=None)), targets(rolled(game))) == ({"gear": [TORCH]}, [10])


def test_gear_with_no_count_or_none_left_is_owed_in_words(game):
    assert first(taken(game, {"gear": SWORD}))["debt"] == "Sword"
    card = offer(game, rolled(game), {"gear": TORCH})
    game.sheets["Actor.brand"]["items"].pop(1)
    card = game.press(card, "Take the cost", PLAYER)
    assert (toll(card), first(card)["debt"]) == ({}, "Torch")


def test_gear_that_ran_out_on_its_way_to_the_sheet_is_owed_and_not_missed(game):
    card = game.acknowledge(taken(game, {"gear": TORCH}), gear=[], ran_out=[TORCH])
    assert (first(card)["debt"], card["gm"]["waiting"], toll(card)) == ("Torch", [], {})


@pytest.mark.parametrize(
    ("cost", "why"),
    [
        ({"gear": "Actor.mira.Item.torch"}, "does not carry"),
        ({"gear": "Actor.brand.Item.skill0"}, "does not carry"),
        ({"next": -101}, "-100 at least"),
        ({"next": "a lot"}, "whole number"),
        ({"text": "A", "ticks": 2}, "name the clock"),
        ({"clock": "x" * 61}, "60 characters"),
    ],
)
def test_a_bad_cost_is_refused_with_its_cause_and_changes_nothing(game, cost, why):
    card = rolled(game)
    assert why in game.command("rule", call=card["call"], row=0, result="success_at_cost", cost=cost)["words"]
    assert game.fetch(card["call"]) == card


@pytest.mark.parametrize(
    ("system", "listed", "suggested"),
    [
        (
            "dnd5e",
            "Arrows (20), Backpack, Chain Shirt (1), Garnet (1), Longsword (1), Potion of Healing (1), Rations (5), "
            "Ring of Doom (1), Rope (1), Torch (3)",
            {"Rations", "Rope", "Torch"},
        ),
        ("dragonbane", "Amulet (1), Backpack (1), Broadsword (1), Tinderbox, Torch (3)", {"Torch"}),
        ("shadowdark", "Arrows (20), Cloak of Elvenkind (1), Longsword (1), Pearl (1), Torch (3)", {"Torch"}),
    ],
)
def test_the_gm_picks_from_all_that_is_carried_and_is_suggested_only_common_things(tmp_path, system, listed, suggested):
    with closing(Game(tmp_path / system, d20_world(system))) as game:
        game.write_rulebook("own", 'extends = "bargains"\ncost_presets = [{ gear = "any" }]', choose=True)
        for item in game.sheets["Actor.tamsin"]["items"]:
            item["system"]["identified"] = item["name"] != "Ring of Doom"
        offered = set()
        for number in range(20):
            game.now += 1
            game.post("Actor.tamsin", id=f"m{number}")
            card = game.bridged("adopt", TAMSIN, message=f"m{number}")
            offered |= {one["send"]["cost"].get("item") for one in first(card, "gm")["actions"] if one["do"] == "cost"}
        [field] = [
            one for one in game.form(**game.control(card, "Another cost…")[0])["fields"] if one["name"] == "cost.gear"
        ]
    assert (", ".join(english(one["label"]) for one in field["options"][1:]), offered - {None}) == (listed, suggested)


def test_the_next_check_suffers_a_penalty_and_says_why_and_the_one_after_does_not(game):
    taken(game, ARM)
    assert targets(game.call("brand", test="save", key="death", against="plain", roll=True)) == [10]
    waiting = [game.call("brand", test="check", key=key) for key in ("str", "dex")]
    assert [(targets(one), notes(one)) for one in waiting] == [
        ([10], ["A wrenched arm: \u22122"]),
        ([11], ["A wrenched arm: \u22122"]),
    ]
    assert targets(game.press(waiting[1], "Roll", PLAYER)) == [11]
    assert targets(game.fetch(waiting[0]["call"])) == [12]


def test_a_reroll_keeps_its_penalty_and_takes_no_other_and_a_void_gives_it_back(game):
    taken(game, ARM)
    card = game.press(rolled(game, 19), "Reroll at a cost…", cost={"next": -1})
    assert targets(card) == [10]
    assert targets(game.call("brand", test="check", key="str")) == [11]
    game.press(card, "Void")
    assert targets(rolled(game)) == [10]


def test_a_roll_that_the_player_is_not_told_of_neither_suffers_nor_spends_it(game):
    taken(game, ARM)
    assert targets(game.call("brand", test="check", key="str", visibility="gm", roll=True)) == [12]
    assert targets(game.call("brand", test="check", key="str", visibility="blind", roll=True)) == [10]
    assert targets(rolled(game)) == [12]


def test_a_private_costs_words_are_not_on_the_next_roll(game):
    taken(game, ARM, mode="gm")
    card = rolled(game)
    assert (notes(card), "wrenched" in str(all_words(card["table"]))) == (["An earlier cost: \u22122"], False)


def test_a_die_that_met_a_penalty_is_judged_again_as_its_cost_goes_and_comes_back(game):
    source, later = taken(game, ARM), rolled(game, 11)
    said = game.command("void", call=source["call"], row=0)["words"]
    assert (first(game.fetch(later["call"]))["result"], "judged again" in said) == ("success", True)
    assert game.command("take_back", call=later["call"], row=0)["code"] == "not_now"
    game.press(source, "Take back the void")
    assert (first(game.fetch(later["call"]))["result"], targets(rolled(game))) == ("failure", [12])


def test_a_void_die_that_comes_back_after_its_penaltys_cost_has_gone_is_judged_without_it(game):
    source, later = taken(game, ARM), rolled(game, 11)
    for card in later, source:
        game.do("void", call=card["call"], row=0)
    game.do("take_back", call=later["call"], row=0)
    assert first(game.fetch(later["call"]))["result"] == "success"


def test_the_gm_can_let_a_penalty_off_on_the_desk(game):
    taken(game, ARM)
    [control] = game.desk["controls"]["bonuses"]
    assert english(control["label"]) == "Let off: A wrenched arm (next check \u22122)"
    game.bridged("press", at={}, control=control["key"])
    assert (targets(rolled(game)), game.desk["controls"]["bonuses"]) == ([12], [])


def test_on_dnd_an_effect_stays_until_that_actors_next_test_is_seen_and_two_bridges_count_it_once(vale):
    vale.system_rolls("Actor.tamsin", "m1")
    card = vale.press(offer(vale, vale.bridged("adopt", message="m1"), ARM), "Take the cost", TAMSIN)
    assert toll(card) == {"next": -2}
    vale.system_rolls("Actor.tamsin", "m1")
    vale.system_rolls("Actor.tamsin", "m2", kind="damage")
    vale.system_rolls("Actor.oswin", "m3", author="p2")
    vale.system_rolls("Actor.tamsin", "m4", author="p2")
    assert toll(vale.fetch(card["call"])) == {"next": -2}
    vale.system_rolls("Actor.tamsin", "m5")
    assert toll(after := vale.fetch(card["call"])) == {}
    assert after["table"] == card["table"]


@pytest.mark.parametrize("by", [PLAYER, GM], ids=["owner", "gm"])
def test_with_no_effect_the_next_roll_brings_a_reminder_that_one_press_settles(game, by):
    def attack(id_, **more):
        game.system_rolls("Actor.brand", id_, values={"flags.ose.roll": "attack"}, **more)

    attack("m1")
    card = game.press(offer(game, game.bridged("adopt", message="m1"), ARM), "Take the cost", PLAYER)
    attack("m2", author="gm", whisper=["gm"])
    assert (labels(first(game.fetch(card["call"]))), targets(rolled(game))) == ([], [12])
    assert game.command("spend", PLAYER, call=card["call"], row=0)["code"] == "not_now"
    attack("m3")
    _, control = game.control(card, "It has been counted", by)
    assert (control["beside"], english(control["group"]["label"])) == (
        "m3",
        "Due on this roll: A wrenched arm (next roll \u22122)",
    )
    assert game.command("spend", OTHER_PLAYER, call=card["call"], row=0)["code"] == "not_yours"
    assert labels(first(game.press(card, "It has been counted", by))) == []
