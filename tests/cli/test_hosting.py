"""Running it as a service: systemd, the terminal, the module and the doctor."""

import io
import json
import os
import re
import signal
import socket
import subprocess
import urllib.request
import zipfile
from contextlib import closing
from pathlib import Path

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
    assert [json.loads(line)["event"] for line in daemon.log] == ["listening", "backed up", "stopped"]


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


def test_the_doctors_advice_names_the_folders_that_it_was_given(tmp_path):
    (tmp_path / "Data").mkdir()
    said = run("doctor", tmp_path, "--port", free_port(), "--data-dir", tmp_path / "data").stdout
    assert f"`rollwarden install-module {tmp_path}`" in said
    assert f"`rollwarden serve --data-dir {tmp_path}/data`" in said


@pytest.mark.parametrize("place", ["FoundryVTT", "Library/Application Support/FoundryVTT"])
def test_foundry_is_found_in_its_other_homes_whatever_xdg_says(tmp_path, place):
    (tmp_path / place / "Data").mkdir(parents=True)
    run("install-module", env={"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path / "xdg")})
    assert (tmp_path / place / "Data/modules/rollwarden/module.json").exists()


def test_foundry_can_install_and_update_the_module_from_the_daemon(daemon):
    address = f"http://localhost:{daemon.port}/module.json"
    with urllib.request.urlopen(address) as response:
        manifest = json.load(response)
    with urllib.request.urlopen(manifest["download"]) as response:
        archive = zipfile.ZipFile(io.BytesIO(response.read()))
    assert (manifest["manifest"], json.loads(archive.read("module.json"))) == (address, manifest)
    assert set(archive.namelist()) == {str(path.relative_to(MODULE)) for path in MODULE.rglob("*") if path.is_file()}


def test_a_log_that_nobody_reads_does_not_freeze_play(tmp_path):
    with on_a_terminal("serve", "--port", 0, "--data-dir", tmp_path) as (process, read_until):
        address, code = re.search(r"Address +(\S+)\s+Code +(\S+)", read_until("ten minutes")).groups()
        with closing(Client(address)) as client:
            client.hello(client.pair(code)["token"])
            for _ in range(1000):  # far more lines than a terminal holds unread
                client.open()
        process.terminate()
        assert process.wait(PATIENCE) == 0


def test_a_new_rulebook_starts_from_the_worlds_own(daemon):
    def parent(*arguments):
        made = daemon.run("rules", "new", *arguments)
        return made.stderr or re.search(r'extends = "(.*)"', Path(made.stdout.strip()).read_text())[1]

    daemon.bridge().request("describe", system="dnd5e")
    assert parent("ours") == "bargains"
    daemon.bridge("roofs").request("choose", rulebook="percentile")
    assert "roofs plays percentile" in parent("theirs")
    assert parent("theirs", "--world", "roofs") == "percentile"
