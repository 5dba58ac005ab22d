"""`backup` and `restore`, and stops that leave the file whole."""

import os
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.harness import load_sample, run


def stop(daemon):
    daemon.process.terminate()
    daemon.wait()


def test_a_backup_taken_during_play_restores_whole_and_says_what_is_lost(daemon, bridge, tmp_path):
    backup, kept = tmp_path / "evening.sqlite3", bridge.open()
    with ThreadPoolExecutor() as pool:
        backing_up = pool.submit(daemon.run, "backup", backup)
        while not backing_up.done():
            bridge.open()
    assert backing_up.result().returncode == 0
    lost = bridge.open()
    daemon.bridge("other").open()
    assert "already running" in daemon.run("restore", backup).stderr

    daemon.kill()  # which leaves a write-ahead log beside the database
    said = daemon.run("restore", backup).stdout
    assert ("World keep loses" in said, "World other loses newer calls (1)" in said, "must pair again" in said) == (
        True,
    ) * 3
    daemon.start()
    found = daemon.bridge(token=bridge.token).request("fetch", calls=[kept["call"], lost["call"]])
    assert [card["table"] for card in found["cards"]] == [kept["table"]]
    [replaced] = daemon.data.glob("replaced-*")
    assert lost["call"] in run("export", "--world", "keep", "--data-dir", replaced).stdout


def test_a_backup_overwrites_nothing_unasked_and_is_private(daemon, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert (daemon.run("backup", notes).returncode, notes.read_text()) == (1, "mine")
    assert "damaged" in daemon.run("restore", notes).stderr
    assert daemon.run("backup", notes, "--force").returncode == 0
    assert "own database" in daemon.run("backup", daemon.data / "rollwarden.sqlite3", "--force").stderr
    daemon.token()
    assert "own database" in daemon.run("export", "--output", daemon.data / "rollwarden.sqlite3", "--force").stderr
    daemon.run("export", "--output", tmp_path / "record.csv")
    assert [path.stat().st_mode & 0o077 for path in (notes, tmp_path / "record.csv")] == [0, 0]
    assert "no database" in run("backup", tmp_path / "b", "--data-dir", tmp_path / "mistyped").stderr


@pytest.mark.parametrize("left", [0, 4096, 50_000])
def test_a_spoiled_database_replaces_no_backup_and_its_message_names_a_good_one(daemon, bridge, tmp_path, left):
    call, backup = bridge.open()["call"], tmp_path / "good.sqlite3"
    stop(daemon)
    daemon.run("backup", backup)
    good, newest = backup.read_bytes(), max((daemon.data / "backups").iterdir())
    (daemon.data / "backups" / "2999-01-01-000000-daily.sqlite3").write_text("rubbish")
    os.truncate(daemon.data / "rollwarden.sqlite3", left)
    for command in ("backup", backup, "--force"), ("serve", "--port", 0), ("pair",):
        failed = daemon.run(*command)
        assert (failed.returncode, f"rollwarden restore {newest}" in failed.stderr) == (1, True)
    assert backup.read_bytes() == good
    daemon.run("restore", newest)
    assert call in daemon.run("export").stdout


def test_a_call_that_cannot_be_read_is_named_and_replaces_no_backup(daemon, bridge, tmp_path):
    bad, good = bridge.open()["call"], bridge.open()["call"]
    daemon.run("backup", tmp_path / "old")
    with closing(sqlite3.connect(daemon.data / "rollwarden.sqlite3")) as db, db:
        db.execute("UPDATE calls SET body = '{' WHERE id = ?", (bad,))
    exported = daemon.run("export")
    assert (good in exported.stdout, bad in exported.stderr, bad in daemon.run("doctor").stdout) == (True,) * 3
    assert [daemon.run("backup", tmp_path / name, "--force").returncode for name in ("old", "new")] == [1, 0]


def test_restoring_brings_back_the_gms_files_and_no_revoked_browser(daemon, bridge, tmp_path):
    rulebook, sheet = daemon.data / "rulebooks" / "ours.toml", daemon.data / "sheets" / "größe.toml"
    rulebook.write_text('extends = "ose"')
    sheet.write_text('title = "Ours"')
    daemon.run("backup", tmp_path / "b")
    daemon.run("browsers", "--revoke", 1)
    stop(daemon)
    for path in sheet, daemon.data / "rollwarden.sqlite3":
        path.unlink()
    rulebook.write_text("a later edit")
    daemon.run("restore", tmp_path / "b")
    [edited] = daemon.data.glob("replaced-*/rulebooks/ours.toml")
    assert [path.read_text() for path in (rulebook, sheet, edited)] == [
        'extends = "ose"',
        'title = "Ours"',
        "a later edit",
    ]
    daemon.start()
    assert daemon.stranger().hello(bridge.token)["code"] == "revoked"


def test_a_backup_of_the_first_release_restores(tmp_path):
    load_sample("0.1.0/wire.sql", tmp_path)
    assert run("restore", tmp_path / "rollwarden.sqlite3", "--data-dir", tmp_path / "data").returncode == 0
    assert "ferryman" in run("export", "--data-dir", tmp_path / "data").stdout


@pytest.mark.parametrize("stopped_by", [signal.SIGHUP, signal.SIGQUIT])
def test_after_the_terminal_closes_a_copy_of_the_file_alone_has_every_call(daemon, bridge, tmp_path, stopped_by):
    for _ in range(41):
        bridge.open()
    daemon.process.send_signal(stopped_by)
    assert daemon.wait() == 0
    shutil.copy(daemon.data / "rollwarden.sqlite3", tmp_path)
    assert len(run("export", "--format", "jsonl", "--data-dir", tmp_path).stdout.splitlines()) == 41


def test_a_plain_copy_that_is_put_back_lets_no_revoked_browser_in(daemon, bridge, tmp_path):
    daemon.run("backup", tmp_path / "copy")
    daemon.run("browsers", "--revoke", 1)
    stop(daemon)
    shutil.copy(tmp_path / "copy", daemon.data / "rollwarden.sqlite3")
    daemon.start()
    assert daemon.stranger().hello(bridge.token)["code"] == "revoked"


def test_a_fresh_database_does_not_replace_the_backup_of_a_campaign(daemon, tmp_path):
    load_sample("0.1.0/wire.sql", tmp_path)
    backup = (tmp_path / "rollwarden.sqlite3").rename(tmp_path / "campaign")
    good, failed = backup.read_bytes(), daemon.run("backup", backup, "--force")
    assert (failed.returncode, "none of the calls" in failed.stderr, backup.read_bytes() == good) == (1, True, True)


def test_a_browser_that_the_first_release_revoked_stays_out_after_the_database_is_lost(tmp_path):
    load_sample("0.1.0/evening.sql", data := tmp_path / "data")
    shutil.copy(database := data / "rollwarden.sqlite3", tmp_path / "backup")
    with closing(sqlite3.connect(database)) as db, db:
        assert db.execute("UPDATE browsers SET revoked = 1").rowcount
    run("worlds", "--data-dir", data)
    os.truncate(database, 0)
    run("restore", tmp_path / "backup", "--data-dir", data)
    with closing(sqlite3.connect(database)) as db:
        assert db.execute("SELECT DISTINCT revoked FROM browsers").fetchall() == [(1,)]
