"""A secret gets out neither by being copied, nor through stale facts, nor as a side effect, nor by surprise."""

import json

import pytest

from rollwarden.server.lookups import last_call
from rollwarden.server.wire.incoming import LastCall
from rollwarden.table.create.links import read_link
from tests.foundry.worlds import GOBLINS
from tests.harness import GM, OTHER_PLAYER, PLAYER
from tests.table.game import all_words, english, first, labels, seen_by, tile

CHECK = {"test": "check", "key": "str", "note": "The butler"}
GOBLIN = "Scene.cave.Token.goblin1"


def button(form, label):
    return next(one for row in form["button_rows"] for one in row["buttons"] if english(one["label"]) == label)


def through_the_window(game, terms, label, *, mode="public", pick=None):
    pressed = button(game.draft("brand", mode=mode, pick=pick, **terms), label)
    return game.call("brand", roll=pressed["roll"], mode=mode, **pressed["terms"])


def repeated(game):
    return last_call(game.db, "keep", LastCall(type="last_call", id="r", user="gm")).terms


def secrecy(card):
    return english(card["gm"]["frame"].get("secrecy", "Public"))


def names(view):
    return [english(row["line"]["name"]) for row in view["rows"]]


@pytest.mark.parametrize("used_in", ["public", "gm"])
@pytest.mark.parametrize(("label", "expected"), [("Roll now", "GM only"), ("Call", "Private")])
def test_a_link_that_was_copied_in_the_gm_mode_does_what_the_window_did(game, used_in, label, expected):
    link = button(game.draft("brand", mode="gm", **CHECK), "Copy as link")["link"]
    terms = read_link(link.removeprefix("@Rollwarden[").removesuffix("]"))
    assert secrecy(through_the_window(game, terms, label, mode=used_in)) == expected


@pytest.mark.parametrize(
    ("mode", "pick", "label", "expected"),
    [
        ("public", None, "Call", "Private"),
        ("gm", None, "Roll now", "GM only"),
        ("blind", None, "Roll now", "Private and blind"),
        ("public", "roll:listen", "Call", "Private and blind"),
        ("public", "roll:loyalty", "Roll now", "GM only"),
    ],
)
@pytest.mark.parametrize("made_private_by", [{"mode": "gm"}, {"visibility": "private"}])
def test_a_repeat_is_as_secret_as_its_source_its_mode_and_its_nature(
    game, made_private_by, mode, pick, label, expected
):
    game.call("brand", **CHECK, **made_private_by)
    assert secrecy(through_the_window(game, repeated(game), label, mode=mode, pick=pick)) == expected


@pytest.mark.parametrize("made_blind_by", [{"mode": "blind"}, {"visibility": "blind"}])
def test_a_revealed_call_repeats_as_blind_however_it_became_so(game, made_blind_by):
    game.press(game.call("brand", roll=True, **CHECK, **made_blind_by), "Reveal", row=None)
    assert secrecy(through_the_window(game, repeated(game), "Roll now")) == "Blind"


def test_a_level_that_is_picked_by_hand_is_exact_for_that_test_alone(game):
    assert secrecy(game.call("brand", test="roll", key="listen", visibility="public", mode="blind")) == "Public"
    assert secrecy(through_the_window(game, repeated(game), "Call")) == "Blind"
    linked = CHECK | {"visibility": "private"}
    assert secrecy(through_the_window(game, linked, "Roll now", pick="roll:loyalty")) == "GM only"


def test_a_goblin_that_is_hidden_while_it_waits_is_not_shown_by_a_tap(game):
    call = game.call("brand", GOBLINS[0], test="save", key="wands")["call"]
    game.edit(GOBLIN, "hidden", True)
    game.sync()
    card = game.seat("gm").tap("Roll the rest", call=call)
    assert (names(card["table"]), [one["row"] for one in card["table"]["dice"]]) == (["Brand"], [0])


@pytest.mark.parametrize(("again", "values"), [("Reroll", {}), ("Enter a real die…", {"faces": "20"})])
@pytest.mark.parametrize("hidden_at", [(True, False), (False, True)], ids=["the first die", "the second"])
def test_a_row_stays_hidden_if_any_of_its_dice_fell_while_its_token_was(game, hidden_at, again, values):
    game.edit(GOBLIN, "hidden", hidden_at[0])
    card = game.call("brand", GOBLINS[0], test="save", key="wands", roll=True)
    game.edit(GOBLIN, "hidden", hidden_at[1])
    assert names(game.press(card, again, row=1, **values)["table"]) == ["Brand"]
    game.edit(GOBLIN, "hidden", False)
    assert names(game.press(card, "Reveal", row=None)["table"]) == ["Brand", "Goblin 3" if hidden_at[0] else "Goblin 1"]


def test_a_row_follows_its_own_token_when_another_scene_becomes_active(game):
    game.edit("Scene.cave.Token.mage", "name", "Old beggar")
    game.sheets["Scene.town.Token.mage"] = game.sheets["Scene.cave.Token.mage"] | {"name": "Mage"}
    card = game.call("mage", test="save", key="wands")
    game.sheets["Scene.cave"]["active"], game.sheets["Scene.town"]["active"] = False, True
    game.sync()
    assert names(game.fetch(card["call"])["table"]) == ["Old beggar"]
    game.edit("Scene.cave.Token.mage", "hidden", True)
    game.sync()
    assert names(game.fetch(card["call"])["table"]) == []


@pytest.mark.parametrize("becomes_private", ["at once", "later"])
def test_a_new_owner_reads_no_earlier_private_card_or_its_debt(game, becomes_private):
    game.load(1)
    card = game.click(PLAYER, "brand", "score", "str", mode="gm" if becomes_private == "at once" else "public")
    if becomes_private == "later":
        game.press(card, "Make it private", row=None)
    game.sheets["Actor.brand"]["ownership"]["player2"] = 3
    card = game.press(card, "Another cost…", cost={"text": "A secret oath"})
    newcomer = OTHER_PLAYER | {"owns": ["Actor.brand"]}
    assert (card["table"]["readers"], seen_by(card, newcomer)) == (["p1"], None)
    assert ["oath" in json.dumps(game.seat(user).screen) for user in ("p1", "p2")] == [True, False]
    assert game.command("ask", newcomer, call=card["call"], row=0)["code"] == "blind"


def test_a_monster_that_is_given_to_a_player_does_not_open_its_blind_row(game):
    card = game.call("brand", "ogre", test="save", key="wands", visibility="blind")
    game.sheets["Actor.ogre"]["ownership"] = {"player1": 3}
    game.sync()
    assert names(game.fetch(card["call"])["table"]) == ["Brand"]


def test_answering_a_blind_save_leaves_every_tile_as_it_was(game):
    game.sync()
    tiles = [tile("brand", "save", key) for key in ("death", "wand", "paralysis", "breath", "spell")]
    before = [game.seat("p1").look(**at) for at in tiles]
    game.press(game.call("brand", test="save", key="wands", visibility="blind"), "Roll", PLAYER)
    assert [game.seat("p1").look(**at) for at in tiles] == before


def test_rolls_that_are_the_gms_alone_change_nothing_on_a_seat(game):
    game.sync()
    game.click(PLAYER, "brand", "score", "str", plan={"text": "A lever"})
    seat, at = game.seat("p1"), tile("brand", "score", "str")
    before = seat.screen, seat.look(**at)
    for roll in [True, False] * 30:
        game.call("brand", roll=roll, visibility="gm", **CHECK)
    assert (seat.screen, seat.look(**at)) == before


def test_a_listen_in_the_self_mode_is_told_to_its_player_alone(game):
    game.sync()
    card = game.click(PLAYER, "brand", "roll", "listen", mode="self")
    assert (card["table"]["whisper"], card["table"]["readers"], seen_by(card, OTHER_PLAYER)) == (True, ["p1"], None)
    assert (english(first(card)["line"]["status"]), game.seat("p2").cards) == ("Rolled", [])


@pytest.mark.parametrize(
    ("mode", "usual"), [("public", "Public"), ("gm", "GM only"), ("self", "GM only"), ("blind", "GM only")]
)
def test_noting_a_debt_asks_who_may_see_it_and_follows_the_roll_mode(game, mode, usual):
    named = {"at": {}, "control": game.desk["controls"]["debts"][0]["key"], "mode": mode}
    [field] = [one for one in game.form(**named)["fields"] if one["name"] == "visibility"]
    assert [english(one["label"]) for one in field["options"] if one["chosen"]] == [usual]
    values = {"actor": "Actor.brand", "cost.text": "A curse"}
    assert secrecy(game.bridged("press", **named, values=values)) == usual
    assert secrecy(game.bridged("press", **named, values=values | {"visibility": "private"})) == "Private"


@pytest.mark.parametrize(
    ("mode", "key", "said"), [("public", "od", "Public"), ("self", "od", "Private"), ("public", "ld", "Blind")]
)
def test_asking_first_says_who_will_see_the_roll(game, mode, key, said):
    form = game.form(PLAYER, at=tile("brand", "roll", key), control="ask_first", mode=mode)
    assert english(form["hint"]).startswith(f"Who may see: {said} ·")


def test_in_a_private_call_to_two_players_each_is_shown_only_their_own_row(game):
    game.sync()
    game.load(20)
    card = game.call("brand", "mira", test="save", key="wands", visibility="private", damage=7)
    before = game.seat("p2").screen
    card = game.press(card, "Roll", PLAYER)
    assert [names(seen_by(card, by)) for by in (PLAYER, OTHER_PLAYER)] == [["Brand"], ["Mira"]]
    assert (game.seat("p2").screen, seen_by(card, OTHER_PLAYER)["dice"]) == (before, [])
    assert not {"tally", "damage"} & {*card["table"]["frame"]}


def test_a_private_offer_of_help_changes_nobodys_buttons(game):
    game.sync()
    card = game.call("brand", **CHECK)
    before = first(card)["actions"]
    for helper in "mira", "wren", "dunna", "bett", "dot", "fitch":
        card = game.bridged(
            "help",
            OTHER_PLAYER | {"owns": [f"Actor.{helper}"]},
            call=card["call"],
            row=0,
            helper=f"Actor.{helper}",
            mode="gm",
        )
    assert first(card)["actions"] == before
    assert "Mira" not in str(all_words(card["table"]))


def test_a_hidden_token_that_saves_first_leaves_no_gap_among_the_players_rows(game):
    game.edit(GOBLIN, "hidden", True)
    casting = {"item": "Actor.mage.Item.fire", "message": "casting"}
    game.click(GM, f"{GOBLINS[0]} {GOBLINS[1]}", "save", "spell", **casting)
    card = game.click(PLAYER, "brand", "save", "spell", **casting)
    assert [row["index"] for row in card["table"]["rows"]] == [0, 1]
    assert "Reveal" not in labels(card["gm"])


@pytest.mark.parametrize(("hidden_at_first", "label", "row"), [(0, "Reroll", 1), (2, "Roll the rest", None)])
def test_a_side_whose_tokens_are_all_hidden_before_its_die_falls_is_not_shown(game, hidden_at_first, label, row):
    tokens = [uuid.partition(".Actor.")[0] for uuid in GOBLINS]
    for token in tokens[:hidden_at_first]:
        game.edit(token, "hidden", True)
    card = game.call("brand", *GOBLINS, test="roll", key="surprise")
    for token in tokens:
        game.edit(token, "hidden", True)
    assert names(game.press(card, label, row=row)["table"]) == ["Brand"]
