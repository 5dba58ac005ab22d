import json
import os
import shutil
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import typer

from rollwarden_rules import RulebookError

from .. import __version__
from ..app.cards import unreadable
from ..errors import HostError, command_line
from ..store.backups import has_backups, naming_a_backup, require_a_folder
from ..store.files import GameFiles
from ..store.inspection import FILE, inspect, read_only
from ..store.worlds import worlds
from ..versions import is_newer_than_ours
from .install_module import MODULE, FoundryDir, usual_folders
from .options import DEFAULT_DATA_DIR, DEFAULT_HOST, DEFAULT_PORT, DataDir, Host, Port
from .terminal import say

OK, NOTE, PROBLEM = "ok", "note", "PROBLEM"
LITTLE_SPACE = 50 * 1024 * 1024

Findings = Iterator[tuple[str, str]]


def doctor(
    folder: FoundryDir = None,
    host: Host = DEFAULT_HOST,
    port: Port = DEFAULT_PORT,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Check the data folder, the database, the rulebooks, the port and the installed module. It changes nothing."""
    checks = {
        "Data folder": _data_folder(data_dir),
        "Database": _database(data_dir),
        "Rulebooks": _rulebooks(data_dir),
        "Port": _port(host, port, data_dir),
        "Module": _module(folder),
    }
    sound = True
    for subject, findings in checks.items():
        try:
            found = list(findings)
        except (OSError, HostError) as error:
            found = [(PROBLEM, str(error))]
        for verdict, text in found:
            say(f"{verdict:8}{subject}: {text}")
            sound &= verdict != PROBLEM
    raise typer.Exit(not sound)


def _data_folder(folder: Path) -> Findings:
    if not folder.exists():
        yield NOTE, f"{folder} does not exist yet; {_command('serve', folder)} makes it"
    elif not folder.is_dir():
        yield PROBLEM, f"{folder} is a file; use another --data-dir"
    elif closed := [path for path in (folder, *folder.iterdir()) if not os.access(path, os.R_OK | os.W_OK)]:
        yield PROBLEM, f"this user cannot write to {closed[0]}; run as the daemon's user, or give it back with chown"
    elif shutil.disk_usage(folder).free < LITTLE_SPACE:
        yield PROBLEM, f"the disk of {folder} is nearly full; free some space"
    else:
        require_a_folder(folder)
        yield OK, str(folder)


def _database(folder: Path) -> Findings:
    path = folder / FILE
    if not (path.exists() or has_backups(folder)):
        yield NOTE, f"there is none yet; {_command('serve', folder)} makes it"
        return
    with naming_a_backup(folder):
        inspect(path, thorough=True)
    with closing(read_only(path)) as db:
        known, lost = worlds(db), unreadable(db)
    if lost:
        yield PROBLEM, f"these calls cannot be read, and play goes on without them: {', '.join(lost)}"
    else:
        yield OK, f"whole; worlds: {len(known)}, calls: {sum(world.calls for world in known)}"
    files = GameFiles(folder)
    for world in known:
        try:
            if world.rulebook:
                files.book(world.rulebook)
        except RulebookError:
            yield PROBLEM, f"{world.id} plays {world.rulebook!r}, which is missing or broken; mend it or choose another"


def _rulebooks(folder: Path) -> Findings:
    files = GameFiles(folder)
    yield OK, ", ".join(name for name, book in files.rulebooks.contents().items() if not isinstance(book, str))
    for one in files.rulebooks, files.sheets:
        yield from ((PROBLEM, content) for content in one.contents().values() if isinstance(content, str))
        for path in sorted(one.path.glob("*.toml.txt")):
            yield PROBLEM, f"{path} is not read; remove the .txt that the editor added to its name"


def _port(host: str, port: int, folder: Path) -> Findings:
    from http.client import HTTPConnection, HTTPException

    try:
        with closing(HTTPConnection("127.0.0.1" if host == "0.0.0.0" else host, port, timeout=3)) as http:
            http.request("GET", "/healthz")
            reply = http.getresponse().read(300).decode(errors="replace").strip()
    except ConnectionRefusedError:
        yield NOTE, f"{port} is free, so the daemon is not running; start it with {_command('serve', folder)}"
        return
    except (HTTPException, TimeoutError, ConnectionResetError):
        reply = ""
    if reply == f"ok: Rollwarden {__version__}":
        yield OK, f"the daemon is answering on {port}"
    elif reply.startswith("ok: Rollwarden"):
        yield PROBLEM, f"{reply.removeprefix('ok: ')} is running, but {__version__} is installed; restart the daemon"
    elif reply.startswith("Rollwarden"):
        yield PROBLEM, reply
    else:
        yield PROBLEM, f"another program has port {port}; stop it, or choose another --port"


def _module(folder: Path | None) -> Findings:
    folders = [folder] if folder else usual_folders()
    if not folders:
        yield NOTE, "no Foundry was found here; to check its module, name its data folder: rollwarden doctor DIR"
    for foundry in folders:
        install = f"`{command_line('rollwarden', 'install-module', foundry)}`"
        try:
            version = str(json.loads((foundry / MODULE / "module.json").read_text(encoding="utf-8-sig"))["version"])
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            yield PROBLEM, f"it is not installed in {foundry}; run {install}"
            continue
        if version == __version__:
            yield OK, f"{version} in {foundry}"
        else:
            fix = "update the daemon" if is_newer_than_ours(version) else f"update the module with {install}"
            yield PROBLEM, f"{foundry} has module {version}, and this daemon is {__version__}; {fix}"


def _command(name: str, folder: Path) -> str:
    return f"`{command_line('rollwarden', name, *([] if folder == DEFAULT_DATA_DIR else ['--data-dir', folder]))}`"
