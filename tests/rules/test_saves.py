import pytest

from rollwarden_rules import GivenDice, Modifier, RulesError, Save, load_rulebook

HOUSE, OSE = load_rulebook("ose-house"), load_rulebook("ose")


def judged(book=HOUSE, die=10, **test):
    return Save.model_validate({"class": "thief", "level": 5, **test}).outcome(book, GivenDice([die]))


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ({"traits": ["spell", "poison"]}, ("death", "trait", "poison", 12)),
        ({"traits": ["breath", "paralysis"]}, ("paralysis", "trait", "paralysis", 11)),
        ({"traits": ["staff"]}, ("chaos-magic", "trait", "staff", 13)),
        ({}, ("chaos-magic", "fallback", None, 13)),
        ({"category": " BREATH ", "traits": ["Poison"]}, ("breath", "named", None, 14)),
    ],
)
def test_the_chart_is_read_from_the_top_and_the_outcome_says_why(test, expected):
    outcome = judged(**test)
    assert (outcome.category, outcome.reason, outcome.trait, outcome.target) == expected


def test_equal_or_over_passes_and_a_bonus_lowers_the_target():
    modifiers = [Modifier(label="Cover", bonus=2)]
    assert [judged(die=die, modifiers=modifiers).margin for die in (10, 11)] == [-1, 0]
    assert [judged(die=die, modifiers=modifiers).success for die in (10, 11)] == [False, True]


def test_natural_rolls_mean_nothing_on_saves():
    assert not judged(OSE, die=20, saves={"spells": 21}).success
    assert judged(OSE, die=1, saves={"spells": 1}).success


def test_charisma_counts_by_its_bands():
    bonuses = [judged(scores={"cha": score}).modifiers[0].bonus for score in range(1, 21)]
    assert bonuses == [-3, -3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 3]


def test_a_zero_is_blank_for_scores_and_saves_alike():
    outcome = judged(scores={"cha": 0}, saves={"chaos-magic": 0})
    assert (outcome.modifiers, outcome.target) == ((), 13)


@pytest.mark.parametrize(
    ("test", "counts"),
    [
        ({"category": "wands"}, True),
        ({}, True),
        ({"traits": ["petrification", "rod"]}, True),
        ({"traits": ["petrification"]}, False),
        ({"traits": ["breath", "magic"]}, False),
    ],
)
def test_in_the_published_game_wisdom_counts_against_magic_alone(test, counts):
    lines = [(line.label, line.bonus) for line in judged(OSE, scores={"wis": 18, "cha": 18}, **test).modifiers]
    assert lines == [("Wisdom", 3)] * counts


@pytest.mark.parametrize(("trait", "target"), [("poison", 10), ("death", 12), ("wand", 11)])
def test_the_sheets_own_bonus_counts_against_magic_and_poison(trait, target):
    assert judged(sheet_bonus=2, traits=[trait]).target == target


@pytest.mark.parametrize(
    ("class_", "level", "death"),
    [
        (" Warpriest ", 5, 9),
        ("WIZARD", 11, 8),
        ("heflin", 8, 4),
        ("monster", 0, 14),
        ("monster", 150, 2),
        ("normal-human", None, 14),
    ],
)
def test_class_tables_and_aliases(class_, level, death):
    assert judged(**{"class": class_, "level": level, "category": "death"}).target == death


def test_the_sheets_number_wins_even_for_a_class_that_the_rulebook_lacks():
    assert judged(**{"class": "Paladin", "saves": {"chaos-magic": 6}}).target == 6


@pytest.mark.parametrize(
    ("test", "message"),
    [
        ({"traits": ["petrifcation"]}, "did you mean 'petrification'"),
        ({"category": "death", "traits": ["zzz"]}, "use one of: death, poison"),
        ({"category": "wand"}, "did you mean 'wands'"),
        ({"class": "theif"}, "did you mean 'thief'"),
        ({"saves": {"breth": 9}}, "did you mean 'breath'"),
        ({"scores": {"chr": 9}}, "did you mean 'cha'"),
        ({"level": 15}, "covers levels 1 to 14"),
        ({"level": None}, "a class and a level"),
    ],
)
def test_a_slip_is_refused_with_the_nearest_name(test, message):
    with pytest.raises(RulesError, match=message):
        judged(**test)
