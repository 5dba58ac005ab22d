"""The `rollwarden` command: one file for each of its commands."""

import io
import os
import sqlite3
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from rollwarden_rules import RulesError

from .. import __version__
from ..errors import HostError
from .terminal import tell

_COMMANDS = {
    "serve": "serve",
    "pair": "pair",
    "install-module": "install_module",
    "autostart": "autostart",
    "doctor": "doctor",
    "unit": "unit",
    "browsers": "browsers",
    "seats": "seats",
    "worlds": "worlds",
    "backup": "backup",
    "restore": "backup",
    "export": "export",
    "stats": "stats",
    "resolve": "resolve",
}
"""The file of each."""


def make_app(wanted: str | None = None) -> typer.Typer:
    """Given a command's name, it loads that one alone, which keeps the daemon's start short."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback()(_options)
    for name in [wanted] if wanted in _COMMANDS else _COMMANDS:
        app.command()(getattr(import_module(f".{_COMMANDS[name]}", __name__), name.replace("-", "_")))
    if wanted not in _COMMANDS:
        app.add_typer(import_module(".rules", __name__).app, name="rules")
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"rollwarden {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Roll-under checks, saves and success at a cost for Foundry Virtual Tabletop."""


def main() -> None:
    if sys.stderr is None:  # Windows starts a program that has no window without its streams
        sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115 - for as long as it runs
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # an old Windows console cannot show every name
    try:
        make_app(*sys.argv[1:2])()
    except (HostError, RulesError) as error:
        tell(f"rollwarden: {error}")
    except OSError as error:
        tell(f"rollwarden: {error.filename}: {error.strerror}" if error.filename else f"rollwarden: {error}")
    except sqlite3.Error as error:
        tell(f"rollwarden: the database cannot be used ({error}); check the data folder's owner and free space")
    sys.exit(1)
