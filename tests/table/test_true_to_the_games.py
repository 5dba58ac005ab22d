"""Sides, speakers, skills without a target, costs that set off a roll, and players' real dice."""

import pytest

from tests.foundry.worlds import GOBLINS
from tests.harness import OTHER_PLAYER, PLAYER
from tests.table.game import english, first, labels, targets

DUNNA = {**OTHER_PLAYER, "owns": ["Actor.dunna"]}


def told(card):
    return [(english(row["line"]["name"]), english(row["line"]["status"])) for row in card["gm"]["rows"]]


def ability(name, roll, target, **more):
    system = {"roll": roll, "rollType": "below", "rollTarget": target, **more}
    return {"_id": "own", "name": name, "type": "ability", "system": system}


def test_surprise_is_rolled_once_for_each_side_which_the_card_names(game):
    game.load(1, 5, 6, 2)
    assert told(game.call(test="roll", key="surprise", roll=True)) == [
        ("The party", "Surprised"),
        ("The monsters", "Ready"),
    ]
    card = game.call("brand", "mira", *GOBLINS, "ogre", test="roll", key="surprise", roll=True)
    assert told(card) == [("The party", "Ready"), ("Goblin \u00d73, Ogre", "Surprised")]
    assert [len(one["selects"]) for one in card["gm"]["actions"] if english(one["label"]) == "Select: Surprised"] == [4]


def test_reaction_is_rolled_once_with_the_charisma_of_whoever_speaks(game):
    game.load(4, 4, 4, 4)
    assert told(game.call(*GOBLINS, "mira", test="roll", key="reaction", roll=True)) == [
        ("Goblin \u00d73", "Indifferent")
    ]
    card = game.call(*GOBLINS, "mira", "brand", test="roll", key="reaction", roll=True)
    assert told(card) == [("Goblin \u00d73", "Uncertain")]
    assert first(game.press(card, "Who speaks?", actor="Actor.mira"), "gm")["line"]["total"] == 9
    game.edit("Actor.wren", "system.scores.cha", {"value": 0, "npc": -2})
    assert first(game.press(card, "Who speaks?", actor="Actor.wren"), "gm")["outcome"]["modifiers"] == []


def test_nobody_is_said_to_need_a_surprise(game):
    assert english(first(game.call("brand", test="roll", key="surprise", roll=True))["line"]["need"]) == "≤2"


def test_reveal_shows_a_side_as_its_tokens_are_now_and_a_side_cannot_be_hurt(game):
    card = game.call("ogre", "mage", test="roll", key="reaction")
    for hidden, shown in (["ogre", "mage"], []), (["mage"], ["Ogre"]):
        for token in "ogre", "mage":
            game.edit(f"Scene.cave.Token.{token}", "hidden", token in hidden)
        assert [row["line"]["name"] for row in game.bridged("reveal", call=card["call"])["table"]["rows"]] == shown
    assert "A side takes no damage" in game.command("damage", call=card["call"], damage={"formula": "3"})["words"]


@pytest.mark.usefixtures("plain_costs")
def test_noise_brings_one_check_for_wandering_monsters_when_it_is_taken(game):
    def wandering():
        return [game.fetch(call)["table"]["visibility"] for call in game.search("wandering")]

    game.load(13)
    card = game.press(game.call("brand", test="check", key="str", roll=True), "It makes noise")
    assert wandering() == []
    game.press(card, "Take the cost", PLAYER)
    assert wandering() == ["gm"]
    game.press(card, "Make it a failure")
    game.press(card, "It makes noise")
    game.press(card, "Take the cost", PLAYER)
    assert wandering() == ["gm"]


def test_a_skill_with_no_target_asks_the_gm_for_one(game):
    game.sheets["Actor.mira"]["items"][1]["system"]["rollTarget"] = None
    card = game.call("mira", test="skill", key="Open locks")
    assert targets(game.press(card, "Give the missing number…", number=30)) == [30]
    assert targets(game.click(OTHER_PLAYER, "mira", "item", "openlocks")) == [30]


def test_a_dwarfs_own_ability_answers_a_call_to_listen(game):
    game.sheets["Actor.dunna"]["items"] = [ability("Listening at Doors", "1d6", 2)]
    called = game.call("dunna", "brand", test="roll", key="listen")
    card = game.click(DUNNA, "dunna", "item", "own")
    assert (card["call"], targets(card), first(card, "gm")["state"]) == (called["call"], [2, 1], "rolled")


def test_a_breath_that_comes_off_has_a_button_for_its_save(game):
    game.sheets["Actor.ogre"]["items"] = [ability("Fire breath", "1d6", 2, save="breath")]
    game.load(6, 1)
    cards = [game.bridged("click", who=["Actor.ogre"], subject={"kind": "item", "key": "own"}) for _ in range(2)]
    assert [labels(card["table"]) for card in cards] == [[], ["Breath save"]]
    saved = game.bridged("click", PLAYER, who=["Actor.brand"], **cards[1]["table"]["actions"][0]["clicks"])
    assert saved["table"]["frame"]["occasion"] == "Fire breath"

    game.sync()
    seat, at = game.seat("p2"), {"call": cards[1]["call"]}
    assert seat.send(seat.control("Breath save", **at), at, {"who": ["Actor.osric"]}).code == "moved"
    tapped = seat.tap("Breath save", {"who": ["Actor.mira"]}, **at)
    assert (tapped["call"], [row["line"]["name"] for row in tapped["gm"]["rows"]]) == (saved["call"], ["Brand", "Mira"])


def test_a_roll_can_take_a_negative_bonus_from_the_sheet(game):
    rulebook = '[rolls.charm]\nname = "Charm"\ndice = "1d20"\npasses = ">="\nbonus = { sheet = "npc", name = "CHA" }'
    game.write_rulebook("high", rulebook, choose=True)
    assert targets(game.call("wren", "mira", test="roll", key="charm", score=12)) == [13, 11]


def test_a_contest_follows_what_its_rulebook_says_wins(game):
    game.write_rulebook("high", 'extends = "ose-house"\nchecks.winner = "die"', choose=True)
    game.load(10, 2)
    assert game.call("brand", "mira", test="opposed", key="str", roll=True)["table"]["winners"] == [0]


def test_players_enter_their_own_dice_only_where_the_gm_allows_and_never_blind(game):
    def enter(card, by=PLAYER):
        return game.command("enter", by, call=card["call"], row=0, faces="7")["code"]

    card = game.call("brand", test="check", key="str")
    assert (enter(card), "Real die…" in labels(first(card))) == ("gm_only", False)
    game.allow_real_dice()
    assert enter(game.call("brand", test="check", key="str", visibility="blind")) == "blind"
    assert "cannot show 21" in game.command("enter", PLAYER, call=card["call"], row=0, faces="21")["words"]
    assert enter(card, OTHER_PLAYER) == "not_yours"
    card = game.press(game.bridged("reread", call=card["call"]), "Real die…", PLAYER, faces="7")
    assert [english(note["words"]) for note in first(card)["line"]["notes"]] == ["A real die."]
    assert (first(card)["outcome"]["die"], enter(card)) == (7, "not_now")


def test_a_total_is_judged_and_judged_again_without_inventing_its_faces(game):
    card = game.press(game.call("ogre", test="roll", key="morale"), "Enter a real die…", faces="9")
    card = game.bridged("amend", call=card["call"], row=0, modifiers=[{"label": "Winning", "bonus": 1}])
    assert [first(card, "gm")["outcome"][part] for part in ("die", "faces", "success")] == [9, [], True]
