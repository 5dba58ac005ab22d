import doctest
import json
import re
import unicodedata

import pytest
from pydantic import TypeAdapter

import rollwarden_rules
from rollwarden_rules import Check, GivenDice, Percentile, Rulebook, RulebookError, Save, load_rulebook, read_rulebook
from rollwarden_rules import Test as AnyTest
from rollwarden_rules.loading import SHEETS
from tests.harness import ROOT, SAMPLES

MINE = 'extends = "ose-house"\ntitle = "Règles"\n[saves.aliases]\n"Rôdeur" = "Fighter"\n[checks]\nmarginal = [-1, 1]\n'


@pytest.fixture
def written(tmp_path):
    def write(content, name="mine"):
        path = tmp_path / f"{name}.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_a_file_changes_only_what_differs(written):
    book = read_rulebook(written(MINE))
    assert (book.name, book.title, book.checks.marginal, book.checks.costs) == ("mine", "Règles", (-1, 1), True)
    for name in " RÔDEUR", unicodedata.normalize("NFD", "rôdeur"), "Wizard":
        assert Save(class_=name, level=1).needs(book) == []


def test_an_heir_is_not_passed_off_under_its_parents_title(written):
    assert read_rulebook(written('extends = "ose"')).title == "mine"


def test_a_file_from_notepad_reads_like_a_clean_one(written):
    clean = read_rulebook(written(MINE)).digest
    assert read_rulebook(written(MINE.replace("\n", "\r\n").encode("utf-8-sig"))).digest == clean


def test_the_digest_follows_the_content_and_not_the_comments(written):
    first = read_rulebook(written(MINE)).digest
    assert read_rulebook(written(f"# a note\n{MINE}")).digest == first
    assert read_rulebook(written(MINE.replace("-1", "-3"))).digest != first


@pytest.mark.parametrize("name", rollwarden_rules.SHIPPED)
def test_a_rulebook_survives_being_stored(name):
    book = load_rulebook(name)
    assert Rulebook.model_validate_json(book.content).content == book.content


def test_multipliers_are_exact(written):
    book = read_rulebook(
        written('extends = "percentile"\ndrop = ["percentile.difficulties"]\npercentile.difficulties.grim = 0.29')
    )
    assert list(book.percentile.difficulties) == ["grim"]
    assert Percentile(attribute=100, difficulty="grim").outcome(book, GivenDice([29])).success


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("[checks]\nmarginl = [0, 1]", "checks: unknown key 'marginl'; did you mean 'marginal'?"),
        ('extend = "ose"', "did you mean 'extends'?"),
        ("[checks\n", "line 2"),
        ("title = “Ours”", "straight quotes"),
        ("[checks]\nmarginal = [0, -2]", "put the lower margin first"),
        ("[checks]\nnatural_success = [21]", "no face 21"),
        ("[checks]\ncosts = 'yes'", "checks.costs: should be a valid boolean"),
        ("[saves]\norder = ['deth']", "saves.order: unknown category 'deth'; did you mean 'death'?"),
        ("[saves.ability]\nkey = 'luck'", "saves.ability.key: unknown ability 'luck'"),
        ("[saves.aliases]\nknight = 'figter'", "did you mean 'fighter'?"),
        ("[saves.classes]\nbard = [{from = 1, death = 9}]", "saves.classes.bard[0]: no number for 'wands'"),
        ("[saves.classes]\nbard = [{from = 1, deth = 9}]", "did you mean 'death'?"),
        ("[saves.aliases]\nA = 'elf'\na = 'elf'", "given twice"),
        ("drop = ['saves.abilty']", "did you mean 'ability'?"),
        ("cost_presets = [{damage = '2x6'}]", "cost_presets[0].damage: '2x6' is not damage"),
        ("[percentile.difficulties]\neasy = nan", "percentile.difficulties.easy"),
        ("x = " + "[" * 5000, "nested too deeply"),
        ("x = " + "9" * 5000, "digits"),
        ("#" * 300_000, "over 256 KiB"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_file_names_itself_the_place_and_the_fix(written, content, complaint):
    path = written(f'extends = "ose-house"\n{content}')
    with pytest.raises(RulebookError, match=f"^{re.escape(str(path))}: .*{re.escape(complaint)}"):
        read_rulebook(path)


def test_another_encoding_is_named_as_the_cause(written):
    with pytest.raises(RulebookError, match="choosing UTF-8"):
        read_rulebook(written(MINE.encode("cp1252")))


def test_a_fault_in_a_parent_is_blamed_on_the_parent(written):
    written('extends = "ose"\nnonsense = 1', "parent")
    with pytest.raises(RulebookError, match=r"parent\.toml: unknown key"):
        read_rulebook(written('extends = "parent"'))


def test_a_circle_of_parents_is_refused(written):
    written('extends = "mine"', "parent")
    with pytest.raises(RulebookError, match="leads back"):
        read_rulebook(written('extends = "parent"'))


def test_a_file_named_like_a_shipped_rulebook_is_neither_used_nor_ignored(written, tmp_path):
    written(MINE, "OSE")
    with pytest.raises(RulebookError, match="rename the file"):
        load_rulebook("ose", tmp_path)


def test_the_manuals_example_plays_as_it_says():
    book = read_rulebook(ROOT / "docs" / "examples" / "four-abilities.toml")
    assert list(book.ability_names) == ["phy", "dex", "com", "cha"]
    outcome = Save(class_="Sellsword", level=5, traits=("poison", "fire"), scores={"com": 16}).outcome(
        book, GivenDice([9])
    )
    assert (outcome.category, outcome.target, outcome.success) == ("blast", 9, True)
    assert Check(score=10).outcome(book, GivenDice([13])).marginal


def test_the_packages_own_example():
    assert tuple(doctest.testmod(rollwarden_rules)) == (0, 4)


@pytest.mark.parametrize("name", ["whole", "extending"])
def test_a_rulebook_of_the_first_release_gives_the_results_that_it_gave_then(name):
    book = read_rulebook(SAMPLES / "0.1.0" / f"{name}.toml")
    for case in map(json.loads, (SAMPLES / "0.1.0" / f"{name}.jsonl").read_text().splitlines()):
        outcome = TypeAdapter(AnyTest).validate_python(case["test"]).outcome(book, GivenDice(case["dice"]))
        assert {key: getattr(outcome, key) for key in case["outcome"]} == case["outcome"]


def test_the_keys_of_the_third_release_are_read():
    book = read_rulebook(SAMPLES / "0.3.0" / "rulebook.toml")
    nerve, parley = book.rolls["nerve"], book.rolls["parley"]
    assert (book.sides, book.checks.winner, nerve.never_at, nerve.always_at) == (("Us", "Them"), "die", 3, 11)
    assert (parley.side, parley.bonus.sheet, book.cost_presets[0].roll) == ("other", "npc", "wandering")
    sheet = SHEETS.read(SAMPLES / "0.3.0" / "sheet.toml")
    assert (sheet.methods[0].chat_option, sheet.rolls["ld"].items) == ("chatMessage", ("hear noise",))
    assert (sheet.messages.marginal, sheet.messages.deciders[0].success) == ((-1, 0), False)


def test_the_keys_of_the_fourth_release_are_read():
    book = read_rulebook(SAMPLES / "0.4.0" / "rulebook.toml")
    damp, dent, water, *deck = book.cost_presets
    assert (damp.gear, damp.for_, damp.not_for, dent.names) == ("chalk", ("swim",), ("system",), "weapon")
    assert (dent.weight, water.ticks, water.next, len(deck) >= 60) == ("serious", 2, -1, True)
    assert (book.gear["chalk"], book.theme_of("Dive"), book.next_on_percentile) == (("chalk",), "swim", 4)
    assert (book.clocks["flood"].size, book.clocks["flood"].open) == (4, True)
    sheet = SHEETS.read(SAMPLES / "0.4.0" / "sheet.toml")
    assert (sheet.hit_points.temp, sheet.next_roll.keys) == ("system.hp.temp", ("system.bonus",))
    assert (sheet.gear.spared[0].none_of, sheet.messages.kinds[0].tags) == (("common",), ("spell",))
    assert (sheet.messages.names, sheet.messages.verdict.path) == ({"swm": "Swim"}, "system.passed")
