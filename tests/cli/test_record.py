"""`export`, `stats` and `worlds`, and the statistics behind them."""

import csv
import io
import json
import random
import sqlite3
from contextlib import closing

import pytest

from rollwarden.table.reports.dice_statistics import Tally, judge_luck, p_faces, p_successes
from tests.cli.terminal import on_a_terminal
from tests.harness import BRAND, MIRA, OGRE, check

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "\n=1"]


def test_export_has_a_line_a_row_in_either_format(daemon, bridge):
    daemon.load(13, 5)
    call = bridge.open(check(actor={**BRAND, "name": 'Zoë "the Bold", Ёж'}), check(actor=MIRA), check(None, OGRE))[
        "call"
    ]
    bridge.do("rule", call=call, row=0, result="success_at_cost", cost={"text": "Two\nlines"})
    bridge.do("answer", call=call, row=0, accept=True)
    lines = [
        json.loads(line) for line in daemon.run("export", "--world", "keep", "--format", "jsonl").stdout.splitlines()
    ]
    assert [(line["actor"], line["die"], line["result"], line["cost"]) for line in lines] == [
        ('Zoë "the Bold", Ёж', 13, "success_at_cost", "Two\nlines"),
        ("Mira", 5, "success", None),
        ("Ogre", None, None, None),
    ]
    sheet = daemon.run("export", "--format", "csv", stdin=b"", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert sheet.startswith(b"\xef\xbb\xbf")
    first, _, _ = csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"), newline=""))
    assert (first["actor"], first["margin"], first["cost"]) == (lines[0]["actor"], "-1", "Two\nlines")


def test_no_cell_runs_as_a_formula_and_no_name_moves_the_cursor(daemon, bridge):
    bridge.open(*[check(actor={**BRAND, "uuid": name, "name": name}) for name in [*FORMULAS, "\x1b[2J[red]"]])
    sheet = daemon.run("export").stdout
    cells = [cell for line in csv.DictReader(io.StringIO(sheet)) for cell in (line["actor"], line["actor_uuid"])]
    assert len(cells) == 18
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@"))]
    stats = daemon.run("stats").stdout
    assert "\\x1b[2J[red]" in stats
    assert "\x1b" not in sheet + stats


def test_export_shows_progress_on_a_terminal_and_overwrites_nothing(daemon, bridge, tmp_path):
    bridge.open()
    with on_a_terminal("export", "--format", "jsonl", "--data-dir", daemon.data) as (process, read_until):
        read_until("100%")
        assert json.loads(process.stdout.read())["actor"] == "Brand"
    assert [daemon.run("export", "--output", tmp_path / "r.csv").returncode for _ in range(2)] == [0, 1]
    assert "did you mean 'keep'" in daemon.run("export", "--world", "kep").stderr


def test_a_world_is_forgotten_only_on_confirmation_and_alone(daemon, bridge):
    other = daemon.bridge("other")
    for client in bridge, other:
        client.open({**check(None), "number": 9})
    assert daemon.run("worlds", "--forget", "keep", stdin="n\n").returncode == 1
    assert "keep" in daemon.run("worlds").stdout
    assert daemon.run("worlds", "--forget", "keep", stdin="y\n").returncode == 0
    assert bridge.hear("refused")["code"] == "revoked"
    with closing(sqlite3.connect(daemon.data / "rollwarden.sqlite3")) as db:
        assert not [line for line in db.iterdump() if "'keep'" in line]
    assert len(other.request("history")["cards"]) == 1


def test_an_evening_runs_past_midnight_but_not_back_to_last_week(daemon, bridge):
    calls = [bridge.open(check(actor={**BRAND, "name": name}))["call"] for name in ("Last week", "Dusk", "Dawn")]
    bridge.open(visibility="blind")  # the GM, preparing the next game
    with closing(sqlite3.connect(daemon.data / "rollwarden.sqlite3")) as db, db:
        for call, hours in zip(calls, (200, 29, 24), strict=True):
            db.execute(
                "UPDATE calls SET opened = opened - ?1, body = json_set(body, '$.opened', opened - ?1) WHERE id = ?2",
                (hours * 3600, call),
            )
    told = bridge.request("recap")["account"]["calls"]
    assert [call["rows"][0][0]["args"]["name"] for call in told] == [
        "Dusk",
        "Dawn",
    ]


def test_stats_tell_a_loaded_die_from_a_fair_one_and_from_too_few(daemon, bridge):
    chance = random.Random(7)
    for name, faces in [
        ("Fair", [chance.randint(1, 20) for _ in range(200)]),
        ("Loaded", [max(chance.randint(1, 20), chance.randint(1, 20)) for _ in range(200)]),
        ("Lumpy", [chance.choice([5, 15]) for _ in range(200)]),
        ("New", [20] * 10),
    ]:
        daemon.load(*faces)
        bridge.open(*[check(10, {**BRAND, "uuid": name, "name": name})] * len(faces))
    reports = {report.partition(",")[0]: report for report in daemon.run("stats").stdout.strip().split("\n\n")}
    assert reports["Fair"].endswith("Not cursed: the difference is within what fair dice do.")
    assert "expected 100.0.\nUnluckier than chance explains" in reports["Loaded"]
    assert reports["Lumpy"].endswith("Some faces come up more often than chance explains.")
    assert reports["New"].endswith("Too few rolls to tell.")
    assert "Rolls: 610." in reports["The whole table"]


def test_public_stats_count_no_secret_roll_until_it_is_revealed(bridge):
    bridge.open()
    bridge.open(visibility="private")
    bridge.open(hide_target=True)
    blind = bridge.open(visibility="blind")["call"]

    def rolls(**options):
        return bridge.request("stats", **options)["luck"][0]["rolls"]

    assert (rolls(), rolls(public=False)) == (1, 4)
    bridge.do("reveal", call=blind)
    assert rolls() == 2


def test_the_statistics_against_worked_values():
    # 60 heads in 100 fair tosses: z = 9.5 / 5 = 1.9, and the normal table gives 0.0574 for both tails.
    assert p_successes(60, 50, 25) == pytest.approx(0.0574, abs=1e-4)
    # Chi-squared of 16.919 on 9 degrees of freedom, and of 36.191 on 19, are the table's 5% and 1% points.
    for bars, chi_squared, p in (10, 16.919, 0.05), (20, 36.191, 0.01):
        swing = (chi_squared * 100 / 2) ** 0.5
        assert p_faces([100 + swing, 100 - swing] + [100] * (bars - 2)) == pytest.approx(p, abs=1e-5)
    assert p_faces([5] * 20) == 1
    assert p_faces([4] * 20) is p_successes(19, 9.5, 4.75) is None


def test_fair_dice_are_seldom_called_cursed():
    chance = random.Random(11)

    def tally():
        fair = Tally(None, "", 20)
        for _ in range(120):
            die, target = chance.randint(1, 20), chance.randint(6, 16)
            fair.add([die], 1, die <= target, target / 20, target / 20 * (1 - target / 20))
        return fair

    alarms = sum(
        any(luck.verdict != "ordinary" for luck in judge_luck([tally() for _ in range(5)])) for _ in range(400)
    )
    assert alarms <= 8  # 1% is promised, which would be 4


@pytest.mark.parametrize("form", ["csv", "jsonl", "html"])
def test_an_export_names_a_call_that_it_cannot_read_and_has_the_rest(daemon, bridge, form):
    bad, _ = [bridge.open(check(actor=actor))["call"] for actor in (BRAND, MIRA)]
    with closing(sqlite3.connect(daemon.data / "rollwarden.sqlite3")) as db, db:
        db.execute("UPDATE calls SET body = '{' WHERE id = ?", (bad,))
    done = daemon.run("export", "--format", form)
    assert (f"{bad} cannot be read" in done.stderr, "Mira" in done.stdout) == (True, True)
