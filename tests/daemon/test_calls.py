"""Before the die: open calls, missing numbers, plans, help, contests and rulebooks."""

import pytest

from tests.harness import BRAND, MIRA, OGRE, OTHER_PLAYER, PLAYER, check, until


def first(card, view="table"):
    return card[view]["rows"][0]


def percentile(label="agility", **test):
    return {"actor": BRAND, "label": label, "test": {"kind": "percentile", **test}}


def test_a_sheet_click_answers_the_matching_open_call_on_its_terms(daemon, bridge):
    call = bridge.open(check(modifiers=[{"label": "Rain", "bonus": -2}]), check(actor=MIRA), roll=False)["call"]
    assert bridge.open(check(label="dex"), by=PLAYER)["call"] != call
    card = bridge.open(check(13), by=PLAYER)
    assert (card["call"], first(card)["outcome"]["target"], card["table"]["rows"][1]["result"]) == (call, 11, None)
    assert bridge.open(by=PLAYER)["call"] != call


def test_a_gms_blind_roll_does_not_land_on_a_public_call(bridge):
    call = bridge.open(roll=False)["call"]
    assert bridge.open(visibility="blind")["call"] != call


def test_a_missing_number_is_asked_for_once_and_the_sheet_wins_later(bridge):
    card = bridge.open(check(0, OGRE))
    assert (first(card)["needs"], first(card)["outcome"]) == (["score"], None)
    assert first(bridge.do("amend", call=card["call"], row=0, number=18), "gm")["outcome"]["target"] == 18
    assert first(bridge.open(check(None, OGRE)), "gm")["outcome"]["target"] == 18
    assert first(bridge.open(check(15, OGRE)), "gm")["outcome"]["target"] == 15
    assert first(bridge.open(check(None, OGRE, "dex")))["needs"] == ["score"]
    assert first(bridge.open(check(None, {**OGRE, "uuid": "Actor.twin"})))["needs"] == ["score"]


def test_a_class_that_the_rulebook_lacks_is_refused_unless_it_is_a_sheets_free_text(bridge):
    row = {"actor": BRAND, "test": {"kind": "save", "class": "Paladin", "level": 3}}
    assert "unknown class 'paladin'" in bridge.command("open", rows=[row])["message"]
    assert first(bridge.open({**row, "from_sheet": True}))["needs"] == ["save"]


def test_a_players_own_modifier_or_aid_is_only_a_proposal(daemon, bridge):
    card = bridge.open(
        check(modifiers=[{"label": "Lever", "bonus": 9}], aid=[{"label": "Mira", "bonus": 9}]), by=PLAYER
    )
    assert (first(card)["needs"], first(card)["terms"]["target"]) == (["price"], 12)
    row = {"call": card["call"], "row": 0}
    plan, help_ = (proposal["key"] for proposal in first(card)["proposals"])
    assert first(bridge.do("amend", **row, price={"proposal": plan, "bonus": 2}))["outcome"] is None
    assert bridge.command("amend", **row, price={"proposal": plan, "bonus": 2})["code"] == "moved"
    assert first(bridge.do("amend", **row, price={"proposal": help_, "bonus": -1}))["outcome"]["target"] == 13


def test_a_players_own_difficulty_is_only_a_proposal(bridge):
    card = bridge.open(percentile(attribute=33, difficulty="easy"), by=PLAYER, rulebook="percentile")
    assert first(card, "gm")["odds_by_difficulty"] == {"easy": 0.82, "standard": 0.66, "difficult": 0.33}
    assert first(bridge.do("amend", call=card["call"], row=0, difficulty="Difficult"))["outcome"]["target"] == 33


def test_help_comes_once_from_ones_own_actor_and_before_the_die(daemon, bridge):
    row = {"call": bridge.open(by=PLAYER, roll=False)["call"], "row": 0}
    assert bridge.command("help", PLAYER, **row, helper=MIRA)["code"] == "not_yours"
    card = bridge.do("help", OTHER_PLAYER, **row, helper=MIRA)
    assert bridge.command("help", OTHER_PLAYER, **row, helper=MIRA)["code"] == "not_now"
    price = {"proposal": first(card)["proposals"][0]["key"], "bonus": 2, "check": True}
    assert "no score" in bridge.command("amend", **row, price=price)["message"]
    bridge.do("amend", **row, price={**price, "score": 11})
    daemon.load(11, 14)
    card = bridge.do("roll", PLAYER, call=row["call"])
    assert (first(card)["result"], [throw["faces"] for throw in card["table"]["dice"]]) == ("success", [[11], [14]])
    assert bridge.command("help", **row, helper=OGRE)["code"] == "not_now"
    assert first(bridge.open(check(None, MIRA)))["outcome"]["target"] == 11


@pytest.mark.parametrize(
    ("rulebook", "category", "sheet", "asked"),
    [
        ("ose-house", "death", {"scores": {"wis": 16}}, False),
        ("ose-house", "death", {"sheet_bonus": 2}, True),
        ("ose", "death", {"scores": {"wis": 16}}, True),
        ("ose", "death", {"scores": {"wis": 10}}, False),
        ("ose", "wands", {"scores": {"wis": 16}}, False),
        ("ose", "breath", {"scores": {"wis": 16}}, False),
    ],
)
def test_plain_magic_or_poison_is_asked_only_where_it_changes_the_target(bridge, rulebook, category, sheet, asked):
    test = {"kind": "save", "category": category, "class": "elf", "level": 1, **sheet}
    card = bridge.open({"actor": BRAND, "test": test, "ask_traits": True}, by=PLAYER, rulebook=rulebook)
    assert first(card)["needs"] == ["traits"] * asked


def test_a_contest_is_compared_once_all_are_in_and_can_be_ruled_shared(daemon, bridge):
    daemon.load(12, 13)
    card = bridge.open(check(13), check(18, OGRE), opposed=True, roll=False, roll_mine=True)
    assert "winners" not in card["table"]
    assert bridge.command("decide", call=card["call"], winners=[0])["code"] == "not_now"
    card = bridge.do("roll", PLAYER, call=card["call"])
    assert (card["table"]["winners"], card["table"]["verdict"], first(card, "gm")["prompt"]) == ([1], "win", False)
    assert bridge.do("decide", call=card["call"], winners=[1, 0])["table"]["verdict"] == "shared"
    assert bridge.do("decide", call=card["call"], winners=[0], partial=True)["table"]["verdict"] == "partial"


def test_a_click_on_the_allowed_skill_answers_the_save(daemon, bridge):
    instead = {"label": "acrobatics", "skill": 55, "modifiers": [{"label": "Wet", "bonus": -5}]}
    save = {**percentile(attribute=30, difficulty="standard"), "instead": instead}
    call = bridge.open(save, roll=False, rulebook="percentile")["call"]
    daemon.load(50)
    card = bridge.open(percentile("acrobatics", skill=55), by=PLAYER, rulebook="percentile")
    assert (card["call"], first(card)["outcome"]["target"], first(card)["tick"]) == (call, 50, True)
    assert "tick" not in first(bridge.do("rule", call=call, row=0, result="failure"))


def test_cancelling_keeps_what_was_rolled(bridge):
    call = bridge.open(check(), check(actor=MIRA), roll=False)["call"]
    bridge.do("roll", PLAYER, call=call)
    assert [row["state"] for row in bridge.do("cancel", call=call)["table"]["rows"]] == ["rolled", "skipped"]


def test_an_edited_rulebook_is_taken_up_and_changes_nothing_past(daemon, bridge):
    daemon.write_rulebook("ours", 'extends = "ose-house"')
    assert bridge.request("choose", rulebook="Ours")["type"] == "done"
    daemon.load(20, 20)
    before = bridge.open(check(20))
    daemon.write_rulebook("ours", 'extends = "ose-house"\nchecks.natural_failure = [20]')
    after = bridge.open(check(20))
    assert (first(before)["result"], first(after)["result"]) == ("success", "failure")
    assert before["table"]["rulebook"]["digest"] != after["table"]["rulebook"]["digest"]
    (daemon.data / "rulebooks" / "ours.toml").unlink()
    daemon.kill()
    daemon.start()
    assert daemon.bridge().fetch(before["call"])["table"] == before["table"]


def test_a_broken_rulebook_refuses_rolls_and_tells_the_gm_and_the_log(daemon, bridge):
    daemon.write_rulebook("ours", 'extends = "ose-house"')
    bridge.request("choose", rulebook="ours")
    daemon.write_rulebook("ours", 'extends = "ose-house"\nchecks.cost = true')
    complaint = "ours.toml: checks: unknown key 'cost'; did you mean 'costs'?"
    assert complaint in bridge.hear("rules", where=lambda frame: frame["rules"]["problem"])["rules"]["problem"]
    until(lambda: any(complaint in line for line in daemon.log))
    refusal = bridge.command("open", PLAYER, rows=[check()])
    assert refusal["code"] == "rulebook"
    assert complaint in refusal["message"]
    daemon.write_rulebook("ours", 'extends = "ose-house"')
    assert bridge.command("open", PLAYER, rows=[check()])["type"] == "done"


def test_a_click_brings_the_sheet_as_it_is_now_and_an_items_traits(bridge):
    save = {"kind": "save", "category": "death", "class": "dwarf", "level": 1, "sheet_bonus": 2}
    call = bridge.open({"actor": BRAND, "test": save, "ask_traits": True}, by=PLAYER)["call"]
    card = bridge.open({"actor": BRAND, "test": {**save, "level": 4, "traits": ["poison"]}}, by=PLAYER)
    assert (card["call"], first(card)["outcome"]["target"]) == (call, 4)


def test_a_cancelled_contest_has_no_winner(daemon, bridge):
    daemon.load(1)
    call = bridge.open(check(), check(18, OGRE), opposed=True, roll=False)["call"]
    bridge.do("roll", PLAYER, call=call)
    assert "winners" not in bridge.do("cancel", call=call)["table"]


def test_a_ruling_on_a_contest_lapses_when_a_sides_result_changes(daemon, bridge):
    daemon.load(1, 1)
    call = bridge.open(check(), check(18, OGRE), opposed=True)["call"]
    bridge.do("decide", call=call, winners=[0, 1])
    assert bridge.do("rule", call=call, row=1, result="failure")["table"]["winners"] == [0]


def test_nothing_is_stored_that_could_not_be_loaded(bridge):
    save = {"kind": "save", "saves": {"chaos-magic": 12}, "class": "ß" * 101}  # which folds to 202 letters
    assert "1 to 200 characters" in bridge.command("open", rows=[{"actor": BRAND, "test": save}])["message"]


def test_a_rulebook_file_with_a_garbled_name_is_passed_over(daemon):
    daemon.write_rulebook("r\udce8gles", 'extends = "ose"')
    assert len(daemon.bridge().welcome["rules"]["shelf"]) == 3
