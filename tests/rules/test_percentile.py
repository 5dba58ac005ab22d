import pytest
from pydantic import ValidationError

from rollwarden_rules import Aid, Check, GivenDice, Modifier, Opposed, Percentile, RulesError, load_rulebook

BOOK = load_rulebook("percentile")


@pytest.mark.parametrize(("difficulty", "target"), [("easy", 67), (" Standard", 54), ("DIFFICULT", 27)])
def test_the_target_is_the_attribute_times_the_difficulty_rounded_down(difficulty, target):
    save = Percentile(attribute=27, difficulty=difficulty)
    assert [save.outcome(BOOK, GivenDice([die])).success for die in (target, target + 1)] == [True, False]


def test_bonuses_add_after_multiplying():
    save = Percentile(attribute=20, difficulty="easy", modifiers=(Modifier(label="Rope", bonus=10),))
    assert save.outcome(BOOK, GivenDice([1])).target == 60


def test_there_are_no_criticals():
    assert Percentile(attribute=50, difficulty="standard").odds(BOOK) == 1
    assert Percentile(attribute=0, difficulty="easy").odds(BOOK) == 0


def test_a_skill_is_not_multiplied_and_earns_a_tick_when_passed():
    skill = Percentile(skill=40, difficulty="easy")
    assert [skill.outcome(BOOK, GivenDice([die])).tick for die in (40, 41)] == [True, False]


def test_nobody_rolls_both():
    with pytest.raises(ValidationError, match="not both"):
        Percentile(attribute=30, difficulty="easy", skill=40)


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (Percentile(attribute=30), "needs its difficulty"),
        (Percentile(attribute=30, difficulty="esay"), "did you mean 'easy'"),
        (Percentile(skill=30, aid=(Aid(label="A", bonus=5),)), "no aid"),
        (Opposed(sides=(Percentile(skill=30), Percentile(skill=30))), "no opposed"),
        (Check(score=10), "no check tests"),
    ],
)
def test_what_the_game_lacks_is_refused(test, message):
    with pytest.raises(RulesError, match=message):
        test.outcome(BOOK, GivenDice([1, 1]))


def test_a_rulebook_can_turn_on_aid_and_contests(tmp_path):
    (tmp_path / "rich.toml").write_text('extends = "percentile"\n[percentile]\naid = true\nopposed = true')
    helped = Percentile(attribute=20, difficulty="standard", aid=(Aid(label="A", bonus=10, score=30),))
    outcome = Opposed(sides=(helped, Percentile(skill=70))).outcome(
        load_rulebook("rich", tmp_path), GivenDice([60, 45, 68])
    )
    assert ([side.margin for side in outcome.sides], outcome.winners) == ([5, 2], (0,))
