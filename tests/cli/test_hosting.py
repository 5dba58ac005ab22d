"""Running it as a service: systemd, the terminal, the module, the doctor and backups."""

import json
import os
import re
import signal
import socket
import subprocess
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rollwarden import __version__
from tests.cli.terminal import on_a_terminal
from tests.foundry.server import MODULE
from tests.harness import PATIENCE, PROGRAM, Client, free_port, run


def analyze(*arguments):
    return subprocess.run(["systemd-analyze", *map(str, arguments)], capture_output=True, text=True)


@pytest.mark.parametrize("which", ["system", "user"])
def test_systemd_finds_no_fault_in_the_units(tmp_path, which):
    unit = tmp_path / "rollwarden.service"
    unit.write_text(run("unit", which, "--program", "/usr/bin/env").stdout)
    assert "ExecStart=/usr/bin/env serve" in unit.read_text()
    verified = analyze("verify", "--recursive-errors=no", unit)
    assert (verified.returncode, verified.stdout + verified.stderr) == (0, "")
    exposure = analyze("security", "--offline=true", "--threshold=15", unit)
    assert (exposure.returncode == 0) is (which == "system"), exposure.stdout


def test_the_system_unit_refuses_a_program_that_it_could_not_see(tmp_path):
    program = tmp_path / "my tools" / "rollwarden"
    program.parent.mkdir()
    program.touch()
    refused = run("unit", "system", "--program", program)
    assert (refused.returncode, refused.stdout, "install under /opt" in refused.stderr) == (1, "", True)
    assert f'ExecStart="{program}" serve' in run("unit", "user", "--program", program).stdout


@pytest.mark.parametrize("abstract", [False, True])
def test_systemd_hears_of_readiness_life_and_stopping(start_daemon, tmp_path, abstract):
    address = f"@rollwarden-{os.getpid()}" if abstract else str(tmp_path / "notify")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address.replace("@", "\0"))
        systemd.settimeout(PATIENCE)
        daemon = start_daemon(program=PROGRAM, env={"NOTIFY_SOCKET": address, "WATCHDOG_USEC": "400000"})
        assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        assert daemon.health() == (200, f"ok: Rollwarden {__version__}\n")
        daemon.process.terminate()
        assert next(word for word in iter(lambda: systemd.recv(99), None) if word != b"WATCHDOG=1") == b"STOPPING=1"
        assert daemon.wait() == 0
    assert [json.loads(line)["event"] for line in daemon.log] == ["listening", "stopped"]


def test_healthz_takes_a_query_and_a_head(daemon):
    request = urllib.request.Request(f"http://127.0.0.1:{daemon.port}/healthz?from=monitor", method="HEAD")
    with urllib.request.urlopen(request) as response:
        assert (response.status, response.read()) == (200, b"")


def test_on_a_terminal_it_shows_a_code_and_stops_on_ctrl_c(tmp_path):
    with on_a_terminal("serve", "--port", 0, "--data-dir", tmp_path) as (process, read_until):
        address, code = re.search(r"Address +(\S+)\s+Code +(\S+)", read_until("ten minutes")).groups()
        with closing(Client(address, origin="http://a")) as client:
            assert client.pair(code, "[bold]\u202eworld")["type"] == "paired"
        assert "\u202e" not in read_until("world'")
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in read_until("stopped")
        assert process.wait(PATIENCE) == 0


def test_the_module_is_found_a_home_and_upgraded_in_place(tmp_path):
    home = {"HOME": str(tmp_path), "XDG_DATA_HOME": ""}
    assert "found no Foundry" in run("install-module", env=home).stderr
    installed = tmp_path / ".local/share/FoundryVTT/Data/modules/rollwarden"
    installed.mkdir(parents=True)
    (installed / "obsolete.js").touch()
    assert run("install-module", env=home).returncode == 0
    assert subprocess.run(["diff", "-r", MODULE, installed]).returncode == 0
    assert list(installed.parent.iterdir()) == [installed]
    assert json.loads((installed / "module.json").read_text())["version"] == __version__
    (tmp_path / "foundrydata" / "Data").mkdir(parents=True)
    assert "several" in run("install-module", env=home).stderr


def test_a_folder_that_is_not_foundrys_is_refused(tmp_path):
    assert "no Data folder" in run("install-module", tmp_path).stderr
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "Data").mkdir()
    assert f"did you mean {tmp_path}?" in run("install-module", tmp_path / "Data").stderr


def test_the_zip_has_the_manifest_at_its_root(tmp_path):
    run("install-module", "--zip", tmp_path / "m.zip")
    with zipfile.ZipFile(tmp_path / "m.zip") as archive:
        assert {"module.json", "scripts/main.js"} <= set(archive.namelist())
    assert run("install-module", "--zip", tmp_path / "m.zip").returncode == 1


def test_the_doctor_finds_each_kind_of_trouble(daemon, bridge, tmp_path):
    (tmp_path / "Data").mkdir()
    run("install-module", tmp_path)
    healthy = daemon.run("doctor", tmp_path, "--port", daemon.port)
    assert (healthy.returncode, [line[:2] for line in healthy.stdout.splitlines()]) == (0, ["ok"] * 5)

    daemon.write_rulebook("ours", 'extends = "ose"')
    bridge.request("choose", rulebook="ours")
    daemon.write_rulebook("ours", "oops")
    (tmp_path / "Data/modules/rollwarden/module.json").write_text('{"version": "0.0.1"}')
    with socket.create_server(("127.0.0.1", 0)) as other:
        sick = daemon.run("doctor", tmp_path, "--port", other.getsockname()[1])
    for complaint in "keep plays 'ours'", "ours.toml", "another program has port", "update the module":
        assert re.search(f"^PROBLEM .*{complaint}", sick.stdout, re.MULTILINE)
    assert sick.returncode == 1

    daemon.kill()
    for part in daemon.data.glob("*.sqlite3*"):
        part.write_bytes(b"rubbish" * 1000)
    assert "is damaged" in daemon.run("doctor", "--port", free_port()).stdout


def test_a_backup_taken_during_play_restores_whole(daemon, bridge, tmp_path):
    backup, kept = tmp_path / "evening.sqlite3", bridge.open()
    with ThreadPoolExecutor() as pool:
        backing_up = pool.submit(daemon.run, "backup", backup)
        while not backing_up.done():
            bridge.open()
    assert backing_up.result().returncode == 0
    lost = bridge.open()
    assert "already running" in daemon.run("restore", backup).stderr

    daemon.kill()  # which leaves a write-ahead log beside the database
    assert daemon.run("restore", backup).returncode == 0
    daemon.start()
    found = daemon.bridge(token=bridge.token).request("fetch", calls=[kept["call"], lost["call"]])
    assert [card["table"] for card in found["cards"]] == [kept["table"]]
    [replaced] = daemon.data.glob("replaced-*")
    assert lost["call"] in run("export", "--data-dir", replaced).stdout


def test_a_backup_overwrites_nothing_unasked_and_is_private(daemon, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert (daemon.run("backup", notes).returncode, notes.read_text()) == (1, "mine")
    assert "damaged" in daemon.run("restore", notes).stderr
    assert daemon.run("backup", notes, "--force").returncode == 0
    assert "own database" in daemon.run("backup", daemon.data / "rollwarden.sqlite3", "--force").stderr
    daemon.token()
    assert "own database" in daemon.run("export", "--output", daemon.data / "rollwarden.sqlite3", "--force").stderr
    assert notes.stat().st_mode & 0o077 == 0
    assert "no database" in run("backup", tmp_path / "b", "--data-dir", tmp_path / "mistyped").stderr
