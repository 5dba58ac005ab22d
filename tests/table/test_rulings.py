"""Success at a cost, and who may say what."""

import pytest

from tests.harness import BRAND, GM, MIRA, OGRE, OTHER_PLAYER, PLAYER, check
from tests.table.game import first

NOISE = {"text": "Noise"}


@pytest.fixture
def rolled(game):
    def roll(die, row=None, by=PLAYER, **fields):
        game.load(die)
        return {"call": game.open(row or check(), by=by, **fields)["call"], "row": 0}

    return roll


@pytest.mark.parametrize(
    ("die", "actor", "prompt"),
    [(11, BRAND, False), (12, BRAND, True), (14, BRAND, True), (15, BRAND, False), (13, OGRE, False)],
)
def test_only_a_players_marginal_check_prompts(game, rolled, die, actor, prompt):
    assert first(game.fetch(rolled(die, check(actor=actor), GM)["call"]), "gm")["prompt"] is prompt


@pytest.mark.parametrize(("accept", "result"), [(True, "success_at_cost"), (False, "failure")])
def test_a_cost_on_a_players_failure_is_an_offer(game, rolled, accept, result):
    row = rolled(13)
    assert first(game.do("rule", **row, result="success_at_cost", cost=NOISE))["result"] == "failure"
    card = game.do("answer", PLAYER, **row, accept=accept)
    assert (first(card)["result"], first(card)["outcome"]["die"], card["revision"]) == (result, 13, 3)
    assert game.command("answer", PLAYER, **row, accept=True)["code"] == "not_now"


@pytest.mark.parametrize(("die", "actor"), [(12, BRAND), (19, OGRE)])
def test_a_cost_counts_at_once_on_a_success_or_the_gms_own_actor(game, rolled, die, actor):
    card = game.do("rule", **rolled(die, check(actor=actor), GM), result="success_at_cost", cost=NOISE)
    assert first(card)["result"] == "success_at_cost"


@pytest.mark.parametrize(
    ("cost", "result"), [(None, "success_at_cost"), (NOISE, "success_at_cost"), ({"text": "Blood"}, "failure")]
)
def test_approving_a_proposal_counts_at_once_and_changing_it_is_an_offer(game, rolled, cost, result):
    row = rolled(19)
    assert first(game.do("ask", PLAYER, **row, cost=NOISE), "gm")["prompt"]
    assert first(game.do("rule", **row, result="success_at_cost", cost=cost))["result"] == result


def test_a_refused_player_cannot_ask_again(game, rolled):
    row = rolled(19)
    game.do("ask", PLAYER, **row)
    assert first(game.do("rule", **row, result="stand"))["closed"] == "refused"
    assert game.command("ask", PLAYER, **row)["code"] == "not_now"


def test_a_ruling_needs_no_die_and_all_are_kept(game):
    row = {"call": game.open(roll=False)["call"], "row": 0}
    game.do("rule", **row, result="success")
    card = game.do("rule", {**GM, "user": "assistant"}, **row, result="partial_failure")
    assert (first(card)["result"], first(card)["outcome"]) == ("partial_failure", None)
    log = [(entry["user"], entry["result"]) for entry in first(card, "gm")["log"]]
    assert log == [("gm", "success"), ("assistant", "partial_failure")]
    game.command("roll", PLAYER, call=row["call"], rows=[0])
    assert first(game.fetch(row["call"]))["outcome"] is None


def test_two_gms_make_one_ruling(game, rolled):
    row = rolled(13)
    seen = first(game.fetch(row["call"]), "gm")["seen"]
    game.do("rule", **row, result="partial_success", seen=seen)
    assert game.command("rule", {**GM, "user": "assistant"}, **row, result="failure", seen=seen)["code"] == "moved"


def test_a_player_cannot_accept_an_offer_that_has_been_replaced(game, rolled):
    row = rolled(13)
    seen = first(game.do("rule", **row, result="success_at_cost", cost=NOISE), "gm")["seen"]
    game.do("rule", **row, result="success_at_cost", cost={"damage": "9d6"})
    assert game.command("answer", PLAYER, **row, accept=True, seen=seen)["code"] == "moved"


def test_a_player_never_rules_or_acts_for_another(game, rolled):
    row = rolled(13)
    call = {"call": row["call"]}
    game.do("rule", **row, result="success_at_cost", cost=NOISE)
    for kind, fields in [
        ("rule", {**row, "result": "success"}),
        ("amend", {**row, "number": 18}),
        ("pay", row),
        ("reveal", call),
        ("cancel", call),
        ("apply", call),
        ("decide", {**call, "winners": [0]}),
        ("damage", {**call, "damage": {"formula": "1"}}),
        ("open", {"rows": [{**check(None), "number": 18}]}),
    ]:
        assert game.command(kind, PLAYER, **fields)["code"] == "gm_only"
    for kind, fields in [
        ("answer", {**row, "accept": True}),
        ("ask", row),
        ("roll", {**call, "rows": [0]}),
        ("open", {"rows": [check()]}),
    ]:
        assert game.command(kind, OTHER_PLAYER, **fields)["code"] == "not_yours"
    assert game.fetch(row["call"])["revision"] == 2


def test_saves_take_costs_only_if_the_rulebook_says_so(game, rolled):
    game.write_rulebook("kind", 'extends = "ose-house"\nsaves.costs = true')
    save = {"actor": MIRA, "test": {"kind": "save", "class": "thief", "level": 1}}
    for rulebook, reply in ("ose-house", "refused"), ("kind", "done"):
        row = rolled(2, save, GM, rulebook=rulebook)
        assert game.command("rule", **row, result="success_at_cost", cost=NOISE)["type"] == reply


def test_damage_is_thrown_once_shared_by_result_and_sequenced(game):
    saves = [
        {"actor": actor, "test": {"kind": "save", "category": "breath", "saves": {"breath": 10}}}
        for actor in (BRAND, MIRA)
    ]
    card = game.open(*saves, roll=False, damage={"formula": "2d6+1"})
    assert "damage" not in card["table"]
    game.load(10, 9, 5, 3)
    call = game.do("roll", call=card["call"])["call"]

    def harm(card):
        return [(row["harm"]["due"], row["harm"]["applied"], row["harm"]["sequence"]) for row in card["table"]["rows"]]

    assert harm(game.do("apply", call=call)) == [(4, 4, 1), (9, 9, 1)]
    game.command("apply", {**GM, "user": "assistant"}, call=call)
    assert harm(game.do("rule", call=call, row=1, result="success")) == [(4, 4, 1), (4, 9, 1)]
    assert harm(game.do("apply", call=call)) == [(4, 4, 1), (4, 4, 2)]
    card = game.do("apply", call=call, undo=True)
    assert harm(card) == [(4, 0, 2), (4, 0, 3)]
    assert [throw["faces"] for throw in card["table"]["dice"]] == [[10], [9], [5, 3]]
