import json
import secrets
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from .. import __version__, bundle
from ..errors import HostError
from .options import Force, option, require_free
from .terminal import say

MODULE = Path("Data", "modules", "rollwarden")

FoundryDir = Annotated[
    Path | None, typer.Argument(metavar="DIR", help="Foundry's user data folder: the one that holds Data.")
]


def install_module(
    folder: FoundryDir = None,
    zip_file: Annotated[Path | None, option("zip", "Write a zip for a hosting service instead.")] = None,
    force: Force = False,
) -> None:
    """Install or upgrade the Foundry module. Without DIR, it looks in Foundry's usual places."""
    if zip_file:
        if folder:
            raise HostError("give a folder or --zip, not both")
        require_free(zip_file, force=force)
        zip_file.write_bytes(bundle.module_zip())
        say(f"Wrote {zip_file}. Upload it to your hosting service as a module.")
        return
    target = _checked(folder or _the_usual_folder()) / MODULE
    _copy(target)
    say(f"Installed Rollwarden {__version__} in {target}")
    say("Restart Foundry, then tick Rollwarden under Game Settings > Manage Modules in your world.")


def usual_folders() -> list[Path]:
    home = Path.home()
    # On macOS Foundry ignores XDG_DATA_HOME, which platformdirs obeys.
    parents = [platformdirs.user_data_path(), home / "Library/Application Support", home / ".local/share", home]
    places = [_moved(parent / "FoundryVTT") for parent in (*parents, Path("/local"))]
    places += [home / "foundrydata", home / "foundryuserdata"]
    return list(dict.fromkeys(place.resolve() for place in places if (place / "Data").is_dir()))


def _moved(folder: Path) -> Path:
    """A data folder that was moved in Foundry's setup screen leaves its new address behind."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        return Path(json.loads((folder / "Config" / "options.json").read_text(encoding="utf-8-sig"))["dataPath"])
    return folder


def _the_usual_folder() -> Path:
    found = usual_folders()
    if len(found) == 1:
        return found[0]
    trouble = f"found several Foundry data folders ({', '.join(map(str, found))})" if found else "found no Foundry"
    raise HostError(f"{trouble}; name the User Data Path from Foundry's setup screen: rollwarden install-module DIR")


def _checked(folder: Path) -> Path:
    if (folder / "Data").is_dir():
        return folder
    above = next((parent for parent in folder.resolve().parents[:2] if (parent / "Data").is_dir()), None)
    hint = f"did you mean {above}?" if above else "use the User Data Path from Foundry's setup screen"
    raise HostError(f"{folder} is not Foundry's data folder, since it has no Data folder in it; {hint}")


def _copy(target: Path) -> None:
    """The new copy is whole before the old one goes, and no file of the old one is left."""
    target.parent.mkdir(exist_ok=True)
    # Not a `tempfile` folder: on Windows, what an Administrator makes in one stays closed to the ordinary user.
    staging = target.with_name(f".rollwarden-{secrets.token_hex(4)}")
    try:
        shutil.copytree(bundle.MODULE, staging / "new", copy_function=shutil.copyfile)
        if target.exists() or target.is_symlink():
            target.rename(staging / "old")
        (staging / "new").rename(target)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
