"""The right cost at once: the deck, the GM's own costs, two to choose from, prepared costs and costs with no roll."""

import json

import pytest

from rollwarden.language import Reader
from rollwarden.store import own_costs
from rollwarden.table.create.links import read_link
from rollwarden_rules import load_rulebook
from tests.table.game import dealt, english, first, hand, labels, toll

BRAND = {"user": "p1", "gm": False, "owns": ["Actor.brand"]}
DECK = {card.text: card for card in load_rulebook("ose-house").cost_presets}


@pytest.fixture(autouse=True)
def synced(game):
    game.sync()


def miss(game, by=1, key="str", **terms):
    game.now += 1
    game.load(game.sheets["Actor.brand"]["system"]["scores"][key]["value"] + by)
    return game.call("brand", test="check", key=key, roll=True, **terms)


def costs(card):
    return [control["send"]["cost"] for control in dealt(card)]


def cards(card):
    return [DECK[cost.get("ready_made", cost["text"])] for cost in costs(card)]


def every_hand(game, card):
    """Until More comes round to the first again."""
    hands = [hand(card)]
    while (found := hand(card := game.press(card, "More"))) != hands[0]:
        hands.append(found)
    return hands


def every_cost(game, card):
    return [text for found in every_hand(game, card) for text in found]


@pytest.mark.parametrize("key", ["str", "dex", "con", "int", "wis", "cha"])
@pytest.mark.parametrize(("by", "weight"), [(1, "minor"), (2, "minor"), (3, "serious")])
def test_a_hand_fits_its_roll_its_miss_and_the_pack(game, key, by, weight):
    carried = {item["name"] for item in game.sheets["Actor.brand"]["items"]} - {"Ruby", "Backpack"}
    for card in (miss(game, by, key) for _ in range(3)):
        assert len({*hand(card)}) == 4
        assert all(one.weight in (None, weight) and (not one.for_ or key in one.for_) for one in cards(card))
        assert sum(one.does_something for one in cards(card)) >= 2
        assert [cost["item"] in carried for cost in costs(card) if "item" in cost] == [True]


def test_more_goes_through_all_that_fit_once_and_players_learn_nothing_of_it(game):
    card = miss(game)
    seen = every_cost(game, card)
    assert len(seen) == len({*seen}) == sum(one.fits({"check", "str"}) for one in DECK.values())
    assert (game.fetch(card["call"])["table"], game.fetch(card["call"])["revision"]) == (card["table"], 1)


def test_a_hand_holds_still_whatever_happens_elsewhere_and_what_was_taken_comes_last(game):
    card, other = miss(game), miss(game)
    game.press(game.offer(other), "Take the cost", BRAND)
    game.sheets["Actor.brand"]["items"].clear()
    game.sync()
    assert hand(game.bridged("reread", call=card["call"])) == hand(card)

    taken = hand(card)[1]
    game.press(game.press(card, taken), "Take the cost", BRAND)
    assert taken in every_hand(game, miss(game))[-1]
    game.now += 7 * 60 * 60
    assert any(taken in hand(miss(game)) for _ in range(20))


def test_a_reroll_that_misses_by_more_is_dealt_afresh(game):
    card = miss(game)
    game.load(20)
    assert {one.weight for one in cards(game.press(card, "Reroll"))} - {None} == {"serious"}


def test_a_success_is_dealt_its_costs_when_they_are_asked_for(game):
    card = miss(game, by=-5)
    assert (hand(card), len(hand(game.press(card, "Suggest costs")))) == ([], 4)


def test_an_item_is_named_in_each_readers_language_and_is_used_up(game):
    card = miss(game, key="int")
    [cost] = [one for one in costs(card) if "gear" in one]
    card = game.press(game.offer(card), "Take the cost", BRAND)
    said = first(card)["line"]["notes"][0]["strong"]
    assert (toll(card), first(card)["cost"]["text"]) == (
        {"gear": [cost["gear"]]},
        f"It takes so long that you burn through your {cost['item']}",
    )
    assert (cost["item"] in Reader("de").text(said), "you burn" in Reader("de").text(said)) == (True, False)


def test_a_character_with_only_a_sword_is_dealt_that_and_one_with_nothing_is_dealt_no_gear(game):
    items = game.sheets["Actor.brand"]["items"]
    items[:] = [item for item in items if item["type"] == "weapon"]
    game.sync()
    assert [cost["item"] for cost in costs(miss(game)) if "item" in cost] == [items[0]["name"]]
    items.clear()
    game.sync()
    assert not [text for text in every_cost(game, miss(game)) if "torch" in text or "{" in text]


def test_an_attack_on_ose_is_dealt_an_attacks_costs(game):
    game.post("Actor.brand", content="<h2>Brand attacks</h2>", values={"flags.ose.roll": "attack"})
    assert all("attack" in one.for_ for one in cards(game.bridged("adopt", message="m1")))


@pytest.mark.parametrize(
    ("values", "theme"),
    [
        ({"type": "skill", "skillId": "ste"}, "stealth"),
        ({"type": "ability", "ability": "con"}, "con"),
        ({"type": "death"}, "dying"),
    ],
)
def test_on_dnd_the_kind_of_roll_is_read_from_its_keys_in_any_language(vale, values, theme):
    vale.sync()
    flags = {f"flags.dnd5e.roll.{key}": value for key, value in values.items()}
    vale.post("Actor.tamsin", flavor="Wurf", values={"rolls.0.total": 9} | flags)
    assert all(theme in one.for_ for one in cards(vale.bridged("adopt", message="m1")))


@pytest.mark.usefixtures("plain_costs")
def test_a_plain_list_is_shown_whole_on_any_row(game):
    for card in miss(game), miss(game, by=-5):
        assert hand(card) == ["It takes a turn", "It makes noise", "Gear is lost or broken", "1d4 damage"]
        assert not {"More", "Suggest costs"} & {*labels(first(card, "gm"))}


def test_what_the_gm_types_is_suggested_again_and_one_tick_keeps_it_in_the_deck(game):
    game.press(miss(game), "Another cost…", cost={"text": "The bar bends"})
    kept = {"text": "A splinter", "damage": "2", "gear": "Actor.brand.Item.torch", "keep": True}
    game.press(miss(game), "Another cost…", cost=kept)
    game.press(miss(game), "Ask for a cost…", BRAND, cost={"text": "A player's idea"})
    assert game.desk["suggestions"]["costs"] == ["A splinter", "The bar bends"]
    assert game.seat("p1").screen["desk"]["suggestions"] == {}

    card = miss(game)
    assert ("A splinter" in hand(card), "A splinter" in hand(miss(game, key="cha"))) == (True, False)
    assert "The bar bends" not in every_cost(game, card)
    assert "A splinter" in every_cost(game, miss(game, key="cha"))
    taken = game.press(game.press(miss(game), "A splinter"), "Take the cost", BRAND)
    assert toll(taken) == {"damage": 2, "gear": ["Actor.brand.Item.torch"]}

    game.command("press", at={}, control=game.desk["controls"]["own"][0]["key"])
    assert "A splinter" not in every_cost(game, miss(game))


def test_a_full_deck_refuses_one_more_and_changes_nothing(game, monkeypatch):
    monkeypatch.setattr(own_costs, "MOST_KEPT", 1)
    game.press(miss(game), "Another cost…", cost={"text": "One", "keep": True})
    card = miss(game)
    reply = game.command("rule", call=card["call"], row=0, result="success_at_cost", cost={"text": "Two", "keep": True})
    assert (reply["code"], game.fetch(card["call"]), game.desk["suggestions"]["costs"]) == ("too_big", card, ["One"])


def test_two_costs_take_three_presses_and_the_player_takes_one(game):
    card = miss(game)
    one, other = hand(card)[:2]
    picked = game.press(game.press(card, "Offer two"), one)
    assert (picked["table"], one in hand(picked)) == (card["table"], False)

    card = game.press(picked, other)
    assert labels(first(card)) == [f"Take: {one}", f"Take: {other}", "Keep the failure"]
    assert "Offer two" in labels(first(card, "gm"))
    card = game.press(card, f"Take: {other}", BRAND)
    assert ([cost["text"] for cost in first(card)["costs"]], "gear" in toll(card)) == ([other], False)
    assert first(game.press(card, "Take back the offer"))["result"] == "failure"


@pytest.mark.parametrize(
    ("answer", "taken"),
    [
        ({"choice": 1}, "B"),
        ({"accept": True, "choice": 0}, "A"),
        ({"accept": True}, None),
        ({"choice": 2}, None),
        ({}, None),
    ],
)
def test_a_script_offers_two_and_must_say_which_it_takes(game, answer, taken):
    at = {"call": miss(game)["call"], "row": 0}
    game.do("rule", **at, result="success_at_cost", costs=[{"text": "A"}, {"text": "B"}])
    reply = game.command("answer", BRAND, **at, **answer)
    assert (reply["code"], first(game.fetch(at["call"])).get("debt")) == (None if taken else "invalid", taken)


@pytest.mark.parametrize(("by", "offered"), [(1, "AA"), (1, "ABC"), (-5, "AB")])
def test_two_costs_must_differ_and_be_the_players_to_refuse(game, by, offered):
    card = miss(game, by)
    reply = game.command(
        "rule", call=card["call"], row=0, result="success_at_cost", costs=[{"text": one} for one in offered]
    )
    assert (reply["type"], game.fetch(card["call"])) == ("refused", card)


def test_prepared_costs_are_dealt_first_and_players_see_none_until_one_is_offered(game):
    terms = read_link('check str cost="The rope frays" cost="A guard looks up"')
    card = miss(game, costs=terms["costs"])
    assert (hand(card)[:2], sum(one.does_something for one in map(DECK.get, hand(card)[3:]))) == (
        ["The rope frays", "A guard looks up"],
        1,
    )
    assert "frays" not in json.dumps([card["table"], game.seat("p1").screen, game.recap()])
    assert first(game.press(game.offer(card), "Take the cost", BRAND))["debt"] == "The rope frays"

    [call, *_, link] = game.draft("brand", **terms)["button_rows"][0]["buttons"]
    assert (call["terms"]["costs"], read_link(link["link"][12:-1])) == (terms["costs"], terms)


def test_a_save_with_prepared_costs_can_be_offered_them_and_looks_to_its_player_like_any_other(game):
    def failed(**terms):
        game.load(2)
        return game.call("brand", test="save", key="death", against="plain", roll=True, **terms)

    card = failed(costs=[{"text": "A scar"}])
    assert (first(card), hand(card)[0]) == (first(failed()), "A scar")
    assert "Take the cost" in labels(first(game.offer(card)))


@pytest.mark.parametrize(
    ("table", "terms", "die"),
    [
        ("game", {"test": "save", "key": "death", "against": "plain"}, 2),
        ("roofs", {"test": "percentile", "key": "will", "difficulty": "difficult"}, 99),
    ],
)
def test_the_tick_box_allows_costs_on_saves_and_percentile_rolls(request, table, terms, die):
    game, who = request.getfixturevalue(table), "brand" if table == "game" else "ines"

    def tick():
        [box] = game.desk["controls"]["deck"]
        assert game.command("press", at={}, control=box["key"])["type"] == "done"
        return box["ticked"]

    def dealt_on_a_failure():
        game.load(die)
        return len(hand(game.call(who, roll=True, **terms)))

    assert [dealt_on_a_failure(), tick(), dealt_on_a_failure(), tick(), dealt_on_a_failure()] == [0, False, 4, True, 0]
    assert game.command("allow_costs", BRAND, on=True)["code"] == "gm_only"


def test_a_cost_with_no_roll_goes_from_the_gms_phone_to_a_players_with_foundry_closed(game):
    game.bridge_is_there, gm, player = False, game.seat("gm"), game.seat("p1")
    card = gm.tap("Brand")
    assert (english(card["gm"]["frame"]["title"]), len(gm.cards), player.cards) == ("A bargain", 1, [])

    at = {"call": card["call"], "row": 0}
    gm.tap(hand(card)[0], **at)
    assert labels(player.look(**at)["rows"][0]) == ["Take the cost", "Decline"]
    assert len(toll(player.tap("Take the cost", **at))["gear"]) == 1


def test_a_bargain_that_the_gm_thinks_better_of_leaves_nothing(game):
    card = game.press(game.bridged("bargain", actor="Actor.brand"), "Never mind")
    assert (card["gm"]["held"], card["gm"]["waiting"], game.seat("gm").cards, game.search("")) == (True, [], [], [])


def test_the_desk_knows_whether_rollwarden_makes_any_rolls(game, vale):
    vale.sync()
    assert [(table.desk["makes_rolls"], bool(table.desk["controls"]["deck"])) for table in (game, vale)] == [
        (True, True),
        (False, False),
    ]
