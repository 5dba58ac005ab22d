"""A label says what will happen, and a refusal says why in the table's words."""

import pytest

from rollwarden.app import queries
from tests.harness import PLAYER
from tests.table.game import all_words, english, first, labels


@pytest.fixture
def rolled(game):
    def roll(die):
        game.load(die)
        return game.click(PLAYER, "brand", "score", "str")

    return roll


def test_keeping_a_result_and_going_back_to_the_die_are_named_apart(game, rolled):
    card = rolled(13)
    assert "Keep the failure" in labels(first(card, "gm"))
    game.press(card, "Make it a success")
    assert first(game.press(card, "Take back the ruling"))["result"] == "failure"


@pytest.mark.parametrize(("die", "submit", "result"), [(13, "Offer", "failure"), (12, "Impose", "success_at_cost")])
def test_a_cost_is_called_an_offer_only_where_it_can_be_refused(game, rolled, die, submit, result):
    card = rolled(die)
    [form] = [action["form"] for action in first(card, "gm")["actions"] if action["style"] == "entry"]
    assert english(form["submit"]) == submit
    assert first(game.press(card, "Another cost…", cost={"text": "Noise"}))["result"] == result


def test_a_card_never_says_both_that_a_cost_was_taken_and_declined(game, rolled):
    card = rolled(13)
    game.press(card, "Another cost…", cost={"text": "Noise"})
    game.press(card, "Take the cost", PLAYER)
    game.press(card, "Another cost…", cost={"text": "Blood"})
    line = first(game.press(card, "Keep the first cost", PLAYER))["line"]
    said = all_words([line["status"], line["notes"]])
    assert "Success at a cost" in said
    assert not [words for words in said if "declined" in words]


def test_a_sum_has_no_line_that_adds_nothing(game):
    parts = first(game.click(PLAYER, "brand", "save", "wand"))["line"]["sum"]
    assert [(english(part["label"]), part["amount"]) for part in parts] == [("Wands", 11)]


def test_a_bonus_can_be_taken_away_again(game):
    card = game.call("brand", test="check", key="str")
    game.press(card, "Add a bonus…", modifiers=[{"label": "Rope", "bonus": 2}])
    assert first(game.press(card, "Remove Rope +2"))["terms"]["target"] == 12


def test_changing_the_damage_starts_from_what_it_is(game):
    card = game.call("brand", test="save", key="breath", damage="2d6", onSuccess="none")
    formula, share, _ = card["gm"]["actions"][labels(card["gm"]).index("Change the damage…")]["form"]["fields"]
    assert (formula["value"], [one["value"] for one in share["options"] if one["chosen"]]) == ("2d6", ["none"])


@pytest.mark.parametrize(
    ("kind", "fields", "words"),
    [
        ("amend", {"row": 0, "number": "1.5"}, "Number: it must be a whole number."),
        ("amend", {"row": 0, "price": {"proposal": 0, "bonus": 500}}, "Bonus: it can be 100 at most."),
        (
            "damage",
            {"damage": {"formula": "lots"}},
            "Damage: 'lots' is not damage; write a number up to 9999, or dice such as 2d6+1.",
        ),
        ("amend", {"row": 0, "number": 3}, "Too late: that roll is already settled."),
        ("rule", {"row": 0, "result": "success_at_cost"}, "Cost: say what it is, or give its damage."),
    ],
)
def test_a_refusal_names_its_field_or_its_reason(game, rolled, kind, fields, words):
    assert game.command(kind, call=rolled(5)["call"], **fields)["words"] == words


def test_an_opened_failure_has_its_costs_first_and_a_partial_result_at_hand(game, rolled):
    card = game.press(rolled(19), "Add a bonus…", modifiers=[{"bonus": 1, "label": "Rope"}])
    in_view = [control for control in first(card, "gm")["actions"] if "within" not in control]
    assert [control["do"] for control in in_view[:7]] == [*["cost"] * 4, "deal", "pick_two", "cost"]
    assert labels({"actions": in_view[7:]}) == [
        "Take back the bonus",
        "Partial success",
        "Rule…",
        "Bonus…",
        "The die…",
        "Void",
        "More…",
    ]


def test_a_cost_that_is_imposed_does_not_look_like_one_that_is_offered(rolled):
    assert [first(rolled(die), "gm")["actions"][0]["style"] for die in (13, 12)] == ["chip", "charge"]


def test_a_debt_of_damage_alone_is_paid_by_applying_it(game):
    card = game.bridged("owe", actor="Actor.brand", cost={"damage": "3"})
    after = game.press(card, "Apply damage", row=None)
    assert [english(first(one)["line"]["status"]) for one in (card, after)] == ["Owes", "Paid"]


@pytest.mark.usefixtures("plain_costs")
def test_the_recap_tells_a_condition_once_and_an_open_offer_apart(game, rolled):
    game.press(rolled(5), "Another cost…", cost={"condition": "prone"})
    game.press(rolled(13), "It takes a turn")
    account = game.recap()
    told = [" ".join(map(english, row)) for call in account["calls"] for row in call["rows"]]
    assert (told[0].lower().count("prone"), "turn" in told[1]) == (1, False)
    assert [*map(english, account["waiting"])] == [
        "Brand · Strength check: It can succeed, at a cost: It takes a turn (Turns +1)."
    ]


def test_no_damage_is_no_cost(game, rolled):
    named, _ = game.control(rolled(5), "Another cost…")
    reply = game.command("press", **named, seen=1, values={"cost.damage": "0"})
    assert reply["words"] == "Nothing was done: a cost needs words, or something to do"


@pytest.mark.parametrize(("typed", "target"), [("+ 2", 14), ("\u20132", 10)])
def test_a_bonus_is_read_as_people_type_it(game, rolled, typed, target):
    card = game.press(rolled(5), "Add a bonus…", modifiers=[{"bonus": typed}])
    assert first(card)["outcome"]["target"] == target


def test_a_free_reroll_is_not_said_to_be_for_nothing(game, rolled):
    assert english(first(game.press(rolled(5), "Reroll"))["line"]["story"][1]["words"]) == "gm had it rerolled"


def test_the_gm_sees_which_row_is_hidden(game):
    game.edit("Scene.cave.Token.ogre", "hidden", True)
    rows = game.call("brand", "ogre", test="save", key="wands", roll=True)["gm"]["rows"]
    assert ["veiled" in row["line"] for row in rows] == [False, True]


def test_a_group_card_says_who_rolled_the_skill_and_a_call_that_it_wants_a_difficulty(roofs):
    card = roofs.call("ines", "tomas", test="percentile", key="agility", skill="acrobatics")
    assert "It waits for a difficulty." in all_words(first(card, "gm")["line"]["notes"])
    assert "difficulty" in english(roofs.draft("ines", test="percentile", key="agility")["hint"])
    rows = roofs.do("roll", call=card["call"], rows=[0], skill=True)["table"]["rows"]
    assert ["With Acrobatics instead." in all_words(row["line"]["notes"]) for row in rows] == [True, False]


def test_a_mistyped_damage_leaves_the_windows_title(game):
    form = game.draft("brand", test="save", key="breath", damage="2x6")
    assert (english(form["title"]), english(form["problem"])[:7]) == ("Breath save", "Damage:")


def test_history_finds_a_die_and_a_word_without_its_accent(game):
    game.load(17, 3)
    card, _ = (game.call("brand", test="check", key="str", note=note, roll=True) for note in ("Café", "Gate"))
    assert game.search("cafe") == game.search("CAFÉ") == game.search("17") == [card["call"]]


def test_meeting_monsters_is_not_luck(game):
    game.load(*[1] * 30)
    for _ in range(30):
        game.call(test="roll", key="wandering", roll=True)
    [luck] = queries.luck(game.db, "keep", public=False)
    assert (luck.successes, luck.expected, luck.verdict) == (0, 0, "uneven")
