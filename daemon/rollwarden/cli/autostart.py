import os
import subprocess
import sys
from pathlib import Path
from typing import Annotated

import platformdirs

from .. import startup
from ..errors import HostError, command_line
from ..server.settings import Settings
from ..startup import Command, Startup
from ..store.database import AlreadyRunning, sole_use
from .options import DEFAULT_DATA_DIR, DEFAULT_HOST, DEFAULT_PORT, DataDir, Host, Port, option
from .terminal import say


def autostart(
    off: Annotated[bool, option("off", "No longer start it at login.")] = False,
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Start the daemon now and at each login, with no window."""
    given = {"--host": (host, DEFAULT_HOST), "--port": (port, DEFAULT_PORT)}
    options = [word for name, (value, usual) in given.items() if value != usual for word in (name, str(value))]
    # The folder is always named, since a login may lack the variables that chose it.
    plan = _for_this_computer([*options, "--data-dir", str(data_dir.absolute())])
    if off:
        _turn_off(plan)
        return
    is_running = _is_running(data_dir)
    _turn_on(plan)
    if is_running:
        say("Rollwarden will start at each login. A daemon is running now, so this takes over at the next one.")
    else:
        subprocess.Popen(plan.start, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        say("Rollwarden is starting, and will start at each login. `rollwarden doctor` says whether it is running.")
    pair = Settings(data_dir=data_dir, host=host or DEFAULT_HOST, port=port).command("pair")
    say(f"It has no window. Whenever Foundry asks for a pairing code, get one with: {pair}")


def _for_this_computer(options: Command) -> Startup:
    python = Path(sys.executable)
    if sys.platform == "win32":
        return startup.on_windows(python, options)
    if sys.platform == "darwin":
        return startup.on_macos(python, options, Path.home(), os.getuid())
    return startup.on_linux(python, options, platformdirs.user_config_path())


def _is_running(data_dir: Path) -> bool:
    try:
        with sole_use(data_dir):
            return False
    except AlreadyRunning:
        return True


def _turn_on(plan: Startup) -> None:
    """If a command fails, the file is left as it was."""
    file = plan.file
    before = file.read_bytes() if file and file.exists() else None
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(plan.content)
    for command in plan.on:
        if fault := _fault_of(command):
            if file:
                file.unlink() if before is None else file.write_bytes(before)
            raise HostError(f"`{command_line(*command)}` failed, so nothing is changed: {fault}")


def _turn_off(plan: Startup) -> None:
    """A command fails where there is nothing to undo, and without its file, nothing can start in any case."""
    faults = [_fault_of(command) for command in plan.off]
    was_on = plan.file.exists() if plan.file else not any(faults)
    if plan.file:
        plan.file.unlink(missing_ok=True)
    say("Rollwarden no longer starts at login." if was_on else "Rollwarden was not set to start at login.")
    if was_on and (any(faults) or not plan.file):
        say("If it is running now, it goes on until you log out.")


def _fault_of(command: Command) -> str | None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    except FileNotFoundError:
        return f"this computer has no {command[0]}"
    return " ".join(done.stderr.split()) or f"exit code {done.returncode}" if done.returncode else None
