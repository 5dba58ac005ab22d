"""What a seat shows and can do, with a GM online or not."""

import pytest

from rollwarden.app.commands import MOST_UNPOSTED
from rollwarden.app.screens import A_PAGE
from rollwarden.store import calls
from rollwarden.table.policy.waiting import DAY
from rollwarden.table.refusals import Refusal
from tests.foundry.worlds import GOBLINS
from tests.harness import GM, OTHER_PLAYER, PLAYER
from tests.table.game import all_words, english, first, tile, toll

STRENGTH = tile("brand", "score", "str")


@pytest.fixture
def seat(game):
    game.sync()
    return game.seat("p1")


def waiting(seat):
    return [call for call, card in seat.cards if any(one["stirs"] for one in card["waiting"])]


def shown(seat):
    return [call for call, _ in seat.cards]


def harm(card):
    return " ".join(english(card["rows"][0]["line"][part]) for part in ("harm", "harm_state"))


def test_every_tile_rolls_what_a_click_on_the_sheet_would(game, seat):
    (other := game.seat("p2")).turned["character"] = "Actor.mira"
    tiles = other.screen["head"]["tiles"]
    assert {"Strength", "Chaos Magic", "Listen", "Open locks"} <= {english(one["name"]) for one in tiles}
    for at in (one["at"] for one in tiles):
        game.dice = lambda _: 1
        tapped, clicked = other.tap("Roll", **at), game.click(OTHER_PLAYER, "mira", *at["subject"].values())
        assert first(tapped, "gm")["line"]["sum"] == first(clicked, "gm")["line"]["sum"]
        assert tapped["table"]["visibility"] == clicked["table"]["visibility"]


def test_a_tile_shows_the_target_of_the_call_that_it_would_answer(game, seat):
    assert english(seat.look(**STRENGTH)["notes"][0]) == "needs 12 or under · 60%"
    called = game.call("brand", test="check", key="str", modifiers=[{"bonus": -2}])
    assert english(seat.look(**STRENGTH)["notes"][0]) == "needs 10 or under · 50%"
    assert seat.tap("Roll", **STRENGTH)["call"] == called["call"]


def test_a_tile_says_that_it_would_answer_a_call_and_then_promises_no_privacy(game, seat):
    in_private = seat.control("Roll in private", **STRENGTH)
    game.call("brand", test="check", key="str")
    assert "The GM calls for a roll: Strength check." in all_words(seat.look(**STRENGTH))
    assert seat.send(in_private, STRENGTH).code == "moved"


@pytest.mark.usefixtures("plain_costs")
def test_an_offer_brings_a_deleted_card_back(game, seat):
    game.load(13)
    card = seat.tap("Roll", **STRENGTH)
    calls.acknowledge(game.db, "keep", card["call"], 1)
    calls.note_presence(game.db, "keep", {card["call"]: False})
    assert not game.bridged("note", call=card["call"], note="A door")["create"]
    assert game.press(card, "It takes a turn")["restored"]
    assert waiting(seat) == [card["call"]]


def test_a_tile_gives_away_no_hidden_target(game, seat):
    game.call("brand", test="check", key="str", modifiers=[{"bonus": -2}], visibility="blind")
    assert english(seat.look(**STRENGTH)["notes"][0]) == "Blind"


def test_a_tap_and_a_press_in_foundry_roll_once_in_either_order(game, seat):
    for tap_first in True, False:
        call = game.call("brand", test="check", key="str")["call"]
        control, at = seat.control("Roll", call=call, row=0), {"call": call, "row": 0}
        steps = [lambda: seat.send(control, at), lambda: game.bridged("roll", PLAYER, call=call)]  # noqa: B023
        for step in steps if tap_first else reversed(steps):
            step()
        assert len(game.fetch(call)["table"]["dice"]) == 1


def test_a_tap_that_is_sent_again_gets_its_first_reply(game, seat):
    call = game.call("brand", test="check", key="str")["call"]
    control, at = seat.control("Roll", call=call, row=0), {"call": call, "row": 0}
    assert [seat.send(control, at, id_=id_).code for id_ in ("a", "a", "b")] == [None, None, "moved"]


@pytest.mark.usefixtures("plain_costs")
def test_taking_one_offer_cannot_take_the_next(game, seat):
    game.load(13)
    card = seat.tap("Roll", **STRENGTH)
    game.press(card, "It takes a turn")
    take = seat.control("Take the cost", call=card["call"], row=0)
    game.press(card, "Gear is lost or broken")
    assert seat.send(take, {"call": card["call"], "row": 0}).code == "moved"


def test_a_bargain_runs_between_evenings(game, seat):
    call, gms_seat = game.call("brand", test="check", key="str")["call"], game.seat("gm")
    synced, game.bridge_is_there = game.now, False
    game.now += 2 * DAY
    assert (waiting(seat), seat.screen["head"]["as_of"]) == ([call], synced)
    game.load(13, 3)
    card = seat.tap("Roll", call=call, row=0)
    assert (card["call"], card["quiet"], first(card)["sheet_as_of"]) == (call, True, synced)

    game.now += 2 * DAY
    assert waiting(gms_seat) == [call]
    gms_seat.tap("Another cost…", {"cost.text": "A finger", "cost.damage": "1d4"}, call=call, row=0)
    game.now += 2 * DAY
    assert waiting(seat) == [call]
    card = seat.tap("Take the cost", call=call, row=0)
    assert (toll(card), waiting(gms_seat)) == ({"damage": 3}, [])
    revision = gms_seat.tap("Keep for later", call=call, row=0)["revision"]
    assert [english(debt["words"]) for debt in seat.screen["debts"]] == ["A finger"]

    for one in seat, gms_seat:
        assert "once a GM has Foundry open" in str(all_words(one.look(call=call)))
    calls.acknowledge(game.db, "keep", call, revision)
    assert "once a GM has Foundry open" not in str(all_words(seat.look(call=call)))


def test_damage_that_is_revised_before_it_has_landed_says_what_will_land(game, seat):
    game.load(1)
    call = game.call("brand", test="save", key="breath", against="plain", damage=4, roll=True)["call"]
    gms_seat = game.seat("gm")
    gms_seat.tap("Apply damage", call=call)
    gms_seat.tap("None", call=call, row=0)
    assert "as applied before this change: 4 damage" in str(all_words(seat.look(call=call)))
    gms_seat.tap("As usual", call=call, row=0)
    revision = gms_seat.tap("Undo damage", call=call)["revision"]
    assert harm(seat.look(call=call)) == "Full damage: 4. Being undone."
    calls.acknowledge(game.db, "keep", call, revision)
    assert harm(seat.look(call=call)) == "Full damage: 4. Undone."


def test_a_hidden_token_of_a_players_creature_is_not_on_their_seat(game):
    for uuid in "Actor.goblin", *GOBLINS:
        game.edit(uuid, "ownership", {"player1": 3})
    game.edit("Scene.cave.Token.goblin3", "hidden", True)
    game.sync()
    listed = [one["value"] for one in game.seat("p1").screen["head"]["characters"]]
    assert [uuid in listed for uuid in GOBLINS] == [True, True, False]


def test_a_seat_says_who_will_see_a_roll_and_guesses_no_difficulty_or_number(game, seat, roofs):
    assert seat.tap("Roll in private", **STRENGTH)["table"]["visibility"] == "private"
    for test, title, usual in ("check:str", "Strength check", "Public"), ("roll:listen", "Listen", "Blind"):
        fields = {field["name"]: field for field in game.seat("gm").control(title, test=test)["form"]["fields"]}
        assert english(fields["terms.visibility"]["options"][0]["label"]) == usual
    roofs.sync()
    gms_seat = roofs.seat("gm")
    for test, title, blank in ("percentile:will", "Will roll", "Difficulty"), ("roll:other", "A chance", "Number"):
        reply = gms_seat.send(gms_seat.control(title, test=test), {"test": test}, {"who": ["Actor.ines"]})
        assert english(reply.words) == f"{blank}: fill it in."


def test_a_player_can_plan_help_and_enter_a_real_die(game, seat):
    game.allow_real_dice()
    answers = {"plan.skill": "Blacksmith", "plan.text": "A lever", "plan.bonus": "\uff0b2", "plan.wait": True}
    at = {"call": seat.tap("Ask first", answers, **STRENGTH)["call"], "row": 0}
    friend = game.seat("p2")
    assert waiting(friend) == [at["call"]]
    friend.tap("Help…", {"helper": "Actor.mira"}, **at)
    seat.tap("Real die…", {"faces": "15"}, **at)
    game.seat("gm").tap("+1", **at)
    outcome = first(game.seat("gm").tap("+2", **at))["outcome"]
    assert (outcome["die"], outcome["target"]) == (15, 15)


def test_a_player_cannot_help_with_or_roll_for_anothers_character(game, seat):
    at = {"call": game.call("osric", test="check", key="str")["call"], "row": 0}
    assert seat.send(seat.control("Help…", **at), at, {"helper": "Actor.mira"}).code == "moved"
    assert seat.send(seat.control("Roll", **STRENGTH), tile("mira", "score", "str")).code == "not_yours"


def test_the_gm_calls_for_any_of_the_players_characters(game, seat):
    gms_seat, at = game.seat("gm"), {"test": "save:breath"}
    blank = gms_seat.send(gms_seat.control("Breath save", **at), at)
    assert english(blank.words) == "Who rolls: fill it in."
    answers = {"who": ["Actor.brand", "Actor.mira"], "terms.damage": "2d6", "terms.modifiers.0.bonus": "-1"}
    card = gms_seat.tap("Breath save", answers | {"terms.hideTarget": None, "roll": False}, **at)
    assert [row["terms"]["target"] for row in card["gm"]["rows"]] == [14, 15]
    assert waiting(seat) == [card["call"]]
    [wandering] = [
        one for one in gms_seat.screen["desk"]["controls"]["rolls"] if english(one["label"]) == "Wandering monsters"
    ]
    assert seat.send(wandering, {}).code == "moved"
    assert gms_seat.send(wandering, {}).call not in shown(seat)


def test_a_percentile_call_has_its_difficulty(roofs):
    roofs.sync()
    answers = {"who": ["Actor.ines"], "terms.difficulty": "easy", "terms.skill": ["acrobatics"]}
    card = roofs.seat("gm").tap("Agility roll", answers, test="percentile:agility")
    assert first(card)["terms"]["target"] == 75
    assert roofs.seat("p1").control("Roll Acrobatics instead (≤55)", call=card["call"], row=0)


def test_a_seat_loses_what_foundry_takes_away(game, seat):
    private = game.click(PLAYER, "brand", "score", "str", mode="gm")["call"]
    secret = game.click(GM, "ogre", "roll", "morale")["call"]
    roll = seat.control("Roll", **STRENGTH)
    assert (shown(seat), shown(game.seat("p2")), shown(game.seat("assistant"))) == ([private], [], [private, secret])
    game.gms, game.sheets["Actor.brand"]["ownership"] = ["gm"], {"player2": 3}
    game.sync()
    assert (shown(seat), shown(game.seat("p2")), shown(game.seat("assistant"))) == ([private], [], [])
    assert "Brand" not in [one["label"] for one in seat.screen["head"]["characters"]]
    assert seat.send(roll, STRENGTH).code == "not_yours"
    with pytest.raises(Refusal, match="not on offer"):
        game.seat("assistant").look(call=secret)
    assert "no longer has this user" in english(game.seat("p3").screen["head"]["problem"])


def test_a_card_that_was_deleted_or_frozen_leaves_a_players_seat_but_its_debt_stays(game, seat):
    owed = game.bridged("owe", actor="Actor.brand", cost={"text": "Ten crowns"})["call"]
    rolled = seat.tap("Roll", **STRENGTH)["call"]
    for call in owed, rolled:
        calls.acknowledge(game.db, "keep", call, 1)
    calls.note_presence(game.db, "keep", {owed: False, rolled: True})
    assert (shown(seat), len(seat.screen["debts"])) == ([rolled], 1)
    calls.post_again(game.db, "keep", owed, restore=True)
    calls.compare(game.db, "keep", {rolled: 2})
    assert shown(seat) == [owed]


def test_an_adopted_whisper_keeps_to_its_readers_and_can_be_revealed_only_after_its_message(game, seat):
    game.sheets["Actor.brand"]["ownership"] = {"player1": 3, "player2": 3}
    game.sync()
    game.post("Actor.brand", whisper=["gm"])
    call = game.try_adopting(PLAYER)["call"]
    assert (shown(seat), shown(game.seat("p2"))) == ([call], [])
    assert "Reveal" not in all_words(game.seat("gm").look(call=call))
    game.post("Actor.brand")
    game.sync()
    game.seat("gm").tap("Reveal", call=call)
    assert shown(game.seat("p2")) == [call]


def test_a_seat_reveals_only_the_monsters_whose_tokens_are_not_hidden_now(game, seat):
    call = game.call("brand", *GOBLINS[:2], test="save", key="wands", roll=True, visibility="blind")["call"]
    game.edit("Scene.cave.Token.goblin2", "hidden", True)
    game.sync()
    rows = game.seat("gm").tap("Reveal", call=call)["table"]["rows"]
    assert [row["actor"]["uuid"] for row in rows] == ["Actor.brand", GOBLINS[0]]


def test_a_long_list_is_counted_and_can_be_leafed_through_to_its_end(game, seat):
    for number in range(2 * A_PAGE + 5):
        game.do("owe", actor={"uuid": "Actor.brand", "name": "Brand", "player_owned": True}, cost={"text": f"{number}"})
        game.open(roll=False)
    for one in seat, game.seat("gm"):
        debts, calls_ = [], set()
        for start in range(0, 3 * A_PAGE, A_PAGE):
            one.turned = {"debts": start, "waiting": start}
            debts += [english(debt["words"]) for debt in one.screen["debts"]]
            calls_ |= {call for call, card in one.cards if card["waiting"]}
        assert (debts, len(calls_)) == ([f"{number}" for number in range(45)], 45)
        assert (one.screen["counts"]["debts"], one.screen["counts"]["waiting"]) == (45, 45)


def test_one_character_cannot_pile_up_cards_for_the_gms_return(game, seat):
    roll, game.bridge_is_there = seat.control("Roll", **STRENGTH), False
    codes = [seat.send(roll, STRENGTH).code for _ in range(MOST_UNPOSTED + 1)]
    assert codes == [None] * MOST_UNPOSTED + ["too_big"]
    assert game.seat("p2").tap("Roll", **tile("mira", "score", "str"))


def test_a_seat_has_its_own_rows_first_and_its_hit_points_less_what_has_yet_to_reach_the_sheet(game):
    def health():
        return english(game.seat("p2").screen["health"][0]["words"])

    game.sync()
    game.load(1, 1)
    call = game.call("brand", "mira", test="save", key="breath", against="plain", damage="5", roll=True)["call"]
    assert [row["actor"]["name"] for row in game.seat("p2").cards[0][1]["rows"]] == ["Mira", "Brand"]
    whole, game.bridge_is_there = game.sheets["Actor.mira"]["system"]["hp"]["value"], False
    seen = [health()]
    for label, at in ("Apply damage", {}), ("Double", {"row": 1}), ("Apply damage", {}), ("Undo damage", {}):
        game.seat("gm").tap(label, call=call, **at)
        seen.append(health())
    assert seen == [f"Mira: {whole - lost}/{whole} HP" for lost in (0, 5, 5, 10, 0)]
