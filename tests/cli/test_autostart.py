"""Starting at login. No Windows or macOS is at hand, so for those only what would be written is tested."""

import plistlib
import subprocess
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from rollwarden import startup
from rollwarden.errors import HostError
from tests.harness import PROGRAM, run, until


@pytest.fixture
def linux(tmp_path):
    """A home folder, and a `systemctl` that only notes what it is told."""
    (tmp_path / "bin").mkdir()
    systemctl = tmp_path / "bin" / "systemctl"
    systemctl.write_text(f'#!/bin/sh\necho "$@" >> "{tmp_path}/told"\n')
    systemctl.chmod(0o755)
    return {"HOME": str(tmp_path), "XDG_CONFIG_HOME": "", "XDG_DATA_HOME": "", "PATH": str(tmp_path / "bin")}


def unit_in(home):
    return home / ".config/systemd/user/rollwarden.service"


def test_on_linux_it_writes_a_sound_unit_starts_it_and_names_the_way_to_a_code_and_off_undoes_it(tmp_path, linux):
    data = tmp_path / "my 100% $data"
    said = run("autostart", "--port", 30021, "--data-dir", data, env=linux).stdout
    assert f"pair --data-dir '{data}'" in said
    started = f'ExecStart={PROGRAM} serve --port 30021 --data-dir "{tmp_path}/my 100%% $$data"'
    assert started in unit_in(tmp_path).read_text().splitlines()
    verified = subprocess.run(
        ["systemd-analyze", "verify", "--recursive-errors=no", unit_in(tmp_path)], capture_output=True
    )
    assert (verified.returncode, verified.stderr) == (0, b"")
    told = ["--user daemon-reload", "--user enable rollwarden", "--user start rollwarden"]
    until(lambda: (tmp_path / "told").read_text().splitlines() == told)

    assert [run("autostart", "--off", env=linux).stdout for _ in range(2)] == [
        "Rollwarden no longer starts at login.\n",
        "Rollwarden was not set to start at login.\n",
    ]
    assert ("disable --now rollwarden" in (tmp_path / "told").read_text(), unit_in(tmp_path).exists()) == (True, False)


def test_it_starts_no_second_daemon(tmp_path, linux, daemon):
    assert "running now" in daemon.run("autostart", env=linux).stdout
    assert "start" not in (tmp_path / "told").read_text()


def test_without_systemd_it_says_so_and_leaves_nothing(tmp_path, linux):
    (tmp_path / "bin" / "systemctl").unlink()
    refused = run("autostart", env=linux)
    assert (refused.returncode, "has no systemctl" in refused.stderr, unit_in(tmp_path).exists()) == (1, True, False)


def test_for_macos_it_is_an_agent_that_loads_at_login():
    plan = startup.on_macos(PurePosixPath("/opt/a & b/bin/python"), ["--port", "30021"], Path("/Users/gm"), 501)
    agent = plistlib.loads(plan.content)
    assert agent["ProgramArguments"] == ["/opt/a & b/bin/rollwarden", "serve", "--port", "30021"]
    assert (agent["RunAtLoad"], plan.file) == (True, Path("/Users/gm/Library/LaunchAgents/rollwarden.plist"))
    assert plan.off == [["launchctl", "bootout", f"gui/501/{agent['Label']}"]]


def test_for_windows_it_is_a_run_value_that_opens_no_window():
    python = PureWindowsPath(r"C:\Users\The GM\uv\Scripts\python.exe")
    [add], [delete], *_ = startup.on_windows(python, ["--data-dir", r"D:\My games"])
    assert add[-2] == r'"C:\Users\The GM\uv\Scripts\pythonw.exe" -m rollwarden serve --data-dir "D:\My games"'
    assert (add[:2], delete[:2], add[2:5]) == (["reg", "add"], ["reg", "delete"], delete[2:5])
    with pytest.raises(HostError, match="260"):
        startup.on_windows(python, ["--data-dir", "D:" + "x" * 250])


def test_a_command_runs_with_no_streams_as_it_does_under_pythonw(tmp_path):
    script = "import sys; sys.stdout = sys.stderr = None; from rollwarden.cli import main; main()"
    done = run("-c", script, "pair", "--data-dir", tmp_path, program=PROGRAM.with_name("python"))
    assert (done.returncode, (tmp_path / "rollwarden.sqlite3").exists()) == (0, True)
