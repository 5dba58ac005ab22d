"""`rollwarden resolve` and `rollwarden rules`."""

import json
import re

import pytest

from rollwarden_rules import SHIPPED, read_rulebook
from tests.harness import ROOT, run

CHECK = {"kind": "check", "score": 12}


def lines(*cases):
    return "".join(f"{case if isinstance(case, str) else json.dumps(case)}\n" for case in cases)


def outcomes(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_one_outcome_a_line_and_without_dice_it_rolls():
    contest = {"kind": "opposed", "sides": [CHECK, {"score": 9}]}
    done = run(
        "resolve", stdin=lines({"test": CHECK, "dice": [13]}, "", {"test": contest, "dice": [12, 8]}, {"test": CHECK})
    )
    missed, opposed, rolled = outcomes(done)
    assert (done.returncode, missed["margin"], missed["marginal"], opposed["winners"]) == (0, -1, True, [1])
    assert rolled["success"] is (rolled["die"] <= 12)


def test_a_refused_line_names_its_cause_and_the_rest_go_on():
    refused = {
        "too few dice": {"test": CHECK, "dice": []},
        "too many dice": {"test": CHECK, "dice": [1, 2]},
        "no face 0": {"test": CHECK, "dice": [0]},
        "dice[0]": {"test": CHECK, "dice": [True]},
        "did you mean 'dice'": {"test": CHECK, "dise": [1]},
        "no percentile tests": {"test": {"kind": "percentile", "skill": 5}},
        "Invalid JSON": "{",
        "recursion limit": "[" * 10_000,
        "at most 1024 KiB": "1" * 3_000_000,
    }
    done = run("resolve", stdin=lines(*refused.values(), {"test": CHECK, "dice": [3]}))
    *errors, last = outcomes(done)
    assert [cause for cause, error in zip(refused, errors, strict=True) if cause not in error["error"]] == []
    assert (done.returncode, last["die"]) == (1, 3)


def test_a_file_from_notepad_reads_like_a_clean_one():
    case = json.dumps(
        {"test": {**CHECK, "modifiers": [{"label": "Pluie glacée", "bonus": -1}]}, "dice": [5]}, ensure_ascii=False
    )
    clean, saved = (
        run("resolve", stdin=text) for text in (f"{case}\n".encode(), f"{case}\r\n\r\n".encode("utf-8-sig"))
    )
    assert (saved.returncode, saved.stdout) == (0, clean.stdout)
    assert outcomes(saved)[0]["modifiers"][0]["label"] == "Pluie glacée"


@pytest.mark.parametrize("parent", ["ose-house", "percentile"])
def test_a_new_rulebook_is_sound_listed_and_never_overwritten(tmp_path, parent):
    home = {"ROLLWARDEN_DATA_DIR": str(tmp_path)}
    path = tmp_path / "rulebooks" / "ours.toml"
    assert run("rules", "new", "Ours", "--extends", parent, env=home).stdout == f"{path}\n"
    assert run("rules", "check", path).returncode == 0
    assert "Our own changes" in run("rules", "list", env=home).stdout
    for name in "ours", "ose", "../escape":
        assert run("rules", "new", name, env=home).returncode == 1


@pytest.mark.parametrize("parent", SHIPPED)
def test_each_setting_of_the_starting_file_can_be_uncommented_by_itself(tmp_path, parent):
    run("rules", "new", "ours", "--extends", parent, "--data-dir", tmp_path)
    path = tmp_path / "rulebooks" / "ours.toml"
    starter = path.read_text()
    settings = re.findall(r"^# ([\w.]+ = .*)", starter, re.MULTILINE)
    assert len(settings) >= (3 if parent == "bargains" else 6)  # it has no section with settings to change
    for setting in settings:
        path.write_text(starter.replace(f"# {setting}", setting))
        assert read_rulebook(path).title == "ours"


def test_resolve_takes_a_rulebook_of_ones_own_by_name_or_by_file(tmp_path):
    path = tmp_path / "rulebooks" / "ours.toml"
    path.parent.mkdir()
    path.write_text('extends = "ose"\nsaves.order = ["breath", "death", "wands", "paralysis", "spells"]')
    save = {"kind": "save", "class": "elf", "level": 1, "traits": ["poison", "breath"]}
    for rules in "ours", path:
        done = run("resolve", "--rules", rules, "--data-dir", tmp_path, stdin=lines({"test": save}))
        assert outcomes(done)[0]["category"] == "breath"


def test_a_broken_or_unknown_rulebook_gets_one_line_and_no_other_rules(tmp_path):
    (tmp_path / "bad.toml").write_text('extends = "ose-hose"')
    for rules in tmp_path / "bad.toml", "ose-hose":
        done = run("resolve", "--rules", rules, stdin=lines({"test": CHECK}))
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
        assert "did you mean 'ose-house'?" in done.stderr


def test_show_gives_the_chart_and_the_odds():
    house, percentile = (run("rules", "show", name).stdout for name in ("ose-house", "percentile"))
    assert re.search(r"Chaos Magic +chaos-magic +spell, rod, staff, magic", house)
    assert re.search(r"^ 12 +40% +50% +55% +60% +65% +70% +80%", house, re.MULTILINE)
    assert re.search(r"fighter +13-14 +4 \(85%\) +5 \(80%\) +6 \(75%\) +5 \(80%\) +8 \(65%\)", house)
    assert re.search(r"^ 35 +87% +70% +35%", percentile, re.MULTILINE)
    assert "Blast" in run("rules", "show", ROOT / "docs" / "examples" / "four-abilities.toml").stdout
