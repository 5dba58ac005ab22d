"""What each platform needs in order to start the daemon at login: perhaps a file, and some commands."""

import plistlib
import subprocess
from collections.abc import Sequence
from pathlib import Path, PurePath
from typing import NamedTuple

from .bundle import UNITS
from .errors import HostError

USUAL_PROGRAM = "/opt/rollwarden/bin/rollwarden"
"""As the shipped units name it."""

_RUN_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run"
_LONGEST_RUN_VALUE = 260

Command = Sequence[str]


class Startup(NamedTuple):
    on: list[Command]
    off: list[Command]
    start: Command
    """What starts the daemon now. Nobody waits for it to end."""
    file: Path | None = None
    content: bytes = b""


def on_windows(python: PurePath, options: Command) -> Startup:
    """`pythonw` opens no window, which a GM might close by mistake."""
    command = [str(python.with_name("pythonw.exe")), "-m", "rollwarden", "serve", *options]
    if len(line := subprocess.list2cmdline(command)) > _LONGEST_RUN_VALUE:
        raise HostError(f"Windows starts no command of over {_LONGEST_RUN_VALUE} characters; use a shorter --data-dir")
    value = [_RUN_KEY, "/v", "Rollwarden"]
    return Startup([["reg", "add", *value, "/d", line, "/f"]], [["reg", "delete", *value, "/f"]], command)


def on_macos(python: PurePath, options: Command, home: Path, user_id: int) -> Startup:
    """launchd loads the folder's agents at each login, so writing the file is enough."""
    file = home / "Library" / "LaunchAgents" / "rollwarden.plist"
    agent = {
        "Label": "rollwarden",
        "ProgramArguments": [str(python.with_name("rollwarden")), "serve", *options],
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "StandardErrorPath": str(home / "Library" / "Logs" / "rollwarden.log"),
    }
    off = ["launchctl", "bootout", f"gui/{user_id}/rollwarden"]
    return Startup([], [off], ["launchctl", "bootstrap", f"gui/{user_id}", str(file)], file, plistlib.dumps(agent))


def on_linux(python: PurePath, options: Command, config: Path) -> Startup:
    unit = unit_text("rollwarden-user.service", python.with_name("rollwarden"), options)
    systemctl = ["systemctl", "--user"]
    return Startup(
        on=[[*systemctl, "daemon-reload"], [*systemctl, "enable", "rollwarden"]],
        off=[[*systemctl, "disable", "--now", "rollwarden"]],
        start=[*systemctl, "start", "rollwarden"],
        file=config / "systemd" / "user" / "rollwarden.service",
        content=unit.encode(),
    )


def unit_text(name: str, program: PurePath, options: Command = ()) -> str:
    # systemd expands a variable in an argument, though not in the program's own path.
    command = [_quoted(str(program)), "serve", *(_quoted(one.replace("$", "$$")) for one in options)]
    return (UNITS / name).read_text(encoding="utf-8").replace(f"{USUAL_PROGRAM} serve", " ".join(command))


def _quoted(word: str) -> str:
    text = word.replace("%", "%%")
    if not text.isprintable() or set(text) & set("\"'\\"):
        raise HostError(f"systemd cannot be given a path that has quotes or backslashes: {word}")
    return f'"{text}"' if " " in text else text
