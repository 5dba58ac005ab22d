import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ..errors import HostError
from ..startup import unit_text
from .options import option

HIDDEN_FROM_THE_SERVICE = ("/home", "/root", "/run/user", "/tmp", "/var/tmp")


class Which(StrEnum):
    SYSTEM = "system"
    USER = "user"
    SYSUSERS = "sysusers"


_FILES = {
    Which.SYSTEM: "rollwarden.service",
    Which.USER: "rollwarden-user.service",
    Which.SYSUSERS: "rollwarden.sysusers",
}


def unit(
    which: Annotated[Which, typer.Argument(help="The system unit, a desktop user's, or the service's account.")],
    program: Annotated[Path | None, option("program", "The program to run. By default, this one.")] = None,
) -> None:
    """Print a systemd unit that runs this installation."""
    program = (program or Path(sys.executable).with_name("rollwarden")).absolute()
    if which is not Which.SYSUSERS and not program.is_file():
        raise HostError(f"there is no program at {program}; name it with --program")
    if which is Which.SYSTEM:
        _require_visible(program)
    print(unit_text(_FILES[which], program), end="")


def _require_visible(program: Path) -> None:
    # A virtual environment's Python is a link, often into a home folder.
    for path in program, program.resolve(), program.resolve().with_name("python").resolve():
        for hidden in HIDDEN_FROM_THE_SERVICE:
            if path.is_relative_to(hidden):
                raise HostError(
                    f"the system unit hides {hidden}, so it could not run {path}; install under /opt with the "
                    "system's Python, or use `rollwarden unit user`"
                )
