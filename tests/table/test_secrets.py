"""What the table view leaves out."""

import json

import pytest

from rollwarden.app.queries import luck
from tests.harness import BRAND, GM, OGRE, PLAYER, check
from tests.table.game import toll

NUMBERS = ["target", "score", "base", "margin", "modifiers", "difficulty", "attribute", "odds", "marginal", "natural"]


def test_a_blind_table_view_is_the_same_whatever_was_rolled_or_ruled(game):
    game.load(1, 13, 20)
    cards = [game.open(by=PLAYER, visibility="blind") for _ in range(3)]
    cards.append(game.do("rule", call=cards[1]["call"], row=0, result="success_at_cost", cost={"damage": "1d6"}))
    cards.append(game.do("rule", call=cards[0]["call"], row=0, result="success_at_cost", cost={"damage": "1d6"}))
    for card in cards:
        assert (card["table"], card["revision"]) == (cards[0]["table"], 1)
    [row] = cards[0]["table"]["rows"]
    assert (row["state"], row["result"], row["outcome"], row["actions"], cards[0]["table"]["dice"]) == (
        "rolled",
        None,
        None,
        [],
        [],
    )


def test_a_player_gets_one_same_refusal_and_offers_and_damage_wait_for_the_reveal(game):
    game.load(1, 13)
    made, missed = (game.open(by=PLAYER, visibility="blind")["call"] for _ in range(2))
    for call in made, missed:
        game.do("rule", call=call, row=0, result="success_at_cost", cost={"damage": "3"})
    refusals = [
        game.command(kind, PLAYER, call=call, **fields)
        for call in (made, missed)
        for kind, fields in [
            ("ask", {"row": 0}),
            ("answer", {"row": 0, "accept": True}),
            ("roll", {"rows": [0]}),
            ("roll", {"rows": [7]}),
            ("reveal", {}),
        ]
    ]
    assert {(refusal["code"], refusal["message"]) for refusal in refusals} == {("blind", "that roll is blind")}
    assert game.command("apply", call=made)["code"] == "blind"
    assert game.do("reveal", call=missed)["table"]["dice"][0]["faces"] == [13]
    assert toll(game.do("answer", PLAYER, call=missed, row=0, accept=True)) == {"damage": 3}


@pytest.mark.parametrize(("actor", "visibility"), [(OGRE, "blind"), (BRAND, "private")])
def test_a_gms_private_roll_for_the_gms_own_actors_is_blind(game, actor, visibility):
    table = game.open(check(actor=actor), by=GM, visibility="private")["table"]
    assert (table["visibility"], table["whisper"]) == (visibility, True)


@pytest.mark.parametrize(("hide", "hidden"), [(None, [False, True]), (True, [True, True]), (False, [False, False])])
def test_hidden_targets_stay_hidden_before_the_die_and_after_a_reveal(game, hide, hidden):
    rain = [{"label": "Rain", "bonus": -2}]
    rows = check(modifiers=rain), check(18, OGRE, modifiers=rain)
    waiting = game.open(*rows, hide_target=hide, roll=False)
    revealed = game.do("reveal", call=game.open(*rows, hide_target=hide, visibility="blind")["call"])
    for card in waiting, revealed:
        for row, secret in zip(card["table"]["rows"], hidden, strict=True):
            assert any(f'"{word}"' in json.dumps(row) for word in [*NUMBERS, "Rain"]) is not secret


def test_a_percentile_row_with_a_hidden_target_shows_only_its_result(game):
    game.load(50)
    row = {
        "actor": BRAND,
        "label": "perception",
        "test": {"kind": "percentile", "attribute": 33, "difficulty": "standard"},
    }
    table = game.open(row, rulebook="percentile", hide_target=True)["table"]
    assert (table["rows"][0]["result"], table["rows"][0]["outcome"], table["dice"]) == ("success", None, [])


def test_letting_a_hidden_marginal_check_stand_is_not_so_much_as_an_edit(game):
    game.load(13)
    call = game.open(hide_target=True)["call"]
    assert game.do("rule", call=call, row=0, result="stand")["revision"] == 1


def test_a_blind_save_does_not_name_its_category(game):
    save = {"actor": BRAND, "test": {"kind": "save", "class": "elf", "level": 1, "traits": ["poison"]}}
    table = json.dumps(game.open(save, visibility="blind", damage={"formula": "4d8"})["table"]).lower()
    assert not [word for word in ("death", "poison", "4d8") if word in table]


def test_the_odds_do_not_give_away_the_score_of_a_helper(game):
    card = game.open(check(aid=[{"label": "Ogre", "bonus": 4, "score": 17}]), roll=False)
    assert ["odds" in card[view]["rows"][0]["terms"] for view in ("table", "gm")] == [False, True]
    game.do("roll", call=card["call"])
    assert luck(game.db, "keep", public=True) == []
