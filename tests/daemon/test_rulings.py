"""Success at a cost, and who may say what, over the wire."""

import pytest

from tests.harness import BRAND, GM, MIRA, OGRE, OTHER_PLAYER, PLAYER, check

NOISE = {"text": "Noise"}


def first(card, view="table"):
    return card[view]["rows"][0]


@pytest.fixture
def rolled(daemon, bridge):
    def roll(die, row=None, by=PLAYER, **fields):
        daemon.load(die)
        return {"call": bridge.open(row or check(), by=by, **fields)["call"], "row": 0}

    return roll


def test_the_reply_comes_before_a_card_with_two_views(daemon, bridge):
    daemon.load(13)
    bridge.say(
        type="open",
        id="c1",
        by=PLAYER,
        rulebook="ose-house",
        visibility="public",
        hide_target=None,
        roll=True,
        rows=[check()],
    )
    done, card = bridge.hear("done", "card"), bridge.hear("done", "card")
    assert done == {"type": "done", "id": "c1", "call": card["call"]}
    assert len(card["call"]) == 16
    assert (card["revision"], card["post"], card["create"]) == (1, True, True)
    assert (first(card)["result"], first(card)["outcome"]["margin"]) == ("failure", -1)
    assert first(card, "gm")["prompt"] is True
    assert "prompt" not in first(card)


@pytest.mark.parametrize(
    ("die", "actor", "prompt"),
    [(11, BRAND, False), (12, BRAND, True), (14, BRAND, True), (15, BRAND, False), (13, OGRE, False)],
)
def test_only_a_players_marginal_check_prompts(bridge, rolled, die, actor, prompt):
    assert first(bridge.fetch(rolled(die, check(actor=actor), GM)["call"]), "gm")["prompt"] is prompt


@pytest.mark.parametrize(("accept", "result"), [(True, "success_at_cost"), (False, "failure")])
def test_a_cost_on_a_players_failure_is_an_offer(bridge, rolled, accept, result):
    row = rolled(13)
    assert first(bridge.do("rule", **row, result="success_at_cost", cost=NOISE))["result"] == "failure"
    card = bridge.do("answer", PLAYER, **row, accept=accept)
    assert (first(card)["result"], first(card)["outcome"]["die"], card["revision"]) == (result, 13, 3)
    assert bridge.command("answer", PLAYER, **row, accept=True)["code"] == "not_now"


@pytest.mark.parametrize(("die", "actor"), [(12, BRAND), (19, OGRE)])
def test_a_cost_counts_at_once_on_a_success_or_the_gms_own_actor(bridge, rolled, die, actor):
    card = bridge.do("rule", **rolled(die, check(actor=actor), GM), result="success_at_cost", cost=NOISE)
    assert first(card)["result"] == "success_at_cost"


@pytest.mark.parametrize(
    ("cost", "result"), [(None, "success_at_cost"), (NOISE, "success_at_cost"), ({"text": "Blood"}, "failure")]
)
def test_approving_a_proposal_counts_at_once_and_changing_it_is_an_offer(bridge, rolled, cost, result):
    row = rolled(19)
    assert first(bridge.do("ask", PLAYER, **row, cost=NOISE), "gm")["prompt"]
    assert first(bridge.do("rule", **row, result="success_at_cost", cost=cost))["result"] == result


def test_a_refused_player_cannot_ask_again(bridge, rolled):
    row = rolled(19)
    bridge.do("ask", PLAYER, **row)
    assert first(bridge.do("rule", **row, result="stand"))["closed"] == "refused"
    assert bridge.command("ask", PLAYER, **row)["code"] == "not_now"


def test_a_ruling_needs_no_die_and_all_are_kept(bridge):
    row = {"call": bridge.open(roll=False)["call"], "row": 0}
    bridge.do("rule", **row, result="success")
    card = bridge.do("rule", {**GM, "user": "assistant"}, **row, result="partial_failure")
    assert (first(card)["result"], first(card)["outcome"]) == ("partial_failure", None)
    log = [(entry["user"], entry["result"]) for entry in first(card, "gm")["log"]]
    assert log == [("gm", "success"), ("assistant", "partial_failure")]
    bridge.command("roll", PLAYER, call=row["call"], rows=[0])
    assert first(bridge.fetch(row["call"]))["outcome"] is None


def test_two_gms_make_one_ruling(bridge, rolled):
    row = rolled(13)
    seen = first(bridge.fetch(row["call"]), "gm")["seen"]
    bridge.do("rule", **row, result="partial_success", seen=seen)
    assert bridge.command("rule", {**GM, "user": "assistant"}, **row, result="failure", seen=seen)["code"] == "moved"


def test_a_player_cannot_accept_an_offer_that_has_been_replaced(bridge, rolled):
    row = rolled(13)
    seen = first(bridge.do("rule", **row, result="success_at_cost", cost=NOISE))["question"]["seen"]
    bridge.do("rule", **row, result="success_at_cost", cost={"damage": "9d6"})
    assert bridge.command("answer", PLAYER, **row, accept=True, seen=seen)["code"] == "moved"


def test_a_player_never_rules_or_acts_for_another(bridge, rolled):
    row = rolled(13)
    call = {"call": row["call"]}
    bridge.do("rule", **row, result="success_at_cost", cost=NOISE)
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
        assert bridge.command(kind, PLAYER, **fields)["code"] == "gm_only"
    for kind, fields in [
        ("answer", {**row, "accept": True}),
        ("ask", row),
        ("roll", {**call, "rows": [0]}),
        ("open", {"rows": [check()]}),
    ]:
        assert bridge.command(kind, OTHER_PLAYER, **fields)["code"] == "not_yours"
    assert bridge.fetch(row["call"])["revision"] == 2


def test_saves_take_costs_only_if_the_rulebook_says_so(daemon, bridge, rolled):
    daemon.write_rulebook("kind", 'extends = "ose-house"\nsaves.costs = true')
    save = {"actor": MIRA, "test": {"kind": "save", "class": "thief", "level": 1}}
    for rulebook, reply in ("ose-house", "refused"), ("kind", "done"):
        row = rolled(2, save, GM, rulebook=rulebook)
        assert bridge.command("rule", **row, result="success_at_cost", cost=NOISE)["type"] == reply


def test_damage_is_thrown_once_shared_by_result_and_sequenced(daemon, bridge):
    saves = [
        {"actor": actor, "test": {"kind": "save", "category": "breath", "saves": {"breath": 10}}}
        for actor in (BRAND, MIRA)
    ]
    card = bridge.open(*saves, roll=False, damage={"formula": "2d6+1"})
    assert "damage" not in card["table"]
    daemon.load(10, 9, 5, 3)
    call = bridge.do("roll", call=card["call"])["call"]

    def harm(card):
        return [(row["harm"]["due"], row["harm"]["applied"], row["harm"]["sequence"]) for row in card["table"]["rows"]]

    assert harm(bridge.do("apply", call=call)) == [(4, 4, 1), (9, 9, 1)]
    bridge.command("apply", {**GM, "user": "assistant"}, call=call)
    assert harm(bridge.do("rule", call=call, row=1, result="success")) == [(4, 4, 1), (4, 9, 1)]
    assert harm(bridge.do("apply", call=call)) == [(4, 4, 1), (4, 4, 2)]
    card = bridge.do("apply", call=call, undo=True)
    assert harm(card) == [(4, 0, 2), (4, 0, 3)]
    assert [throw["faces"] for throw in card["table"]["dice"]] == [[10], [9], [5, 3]]
