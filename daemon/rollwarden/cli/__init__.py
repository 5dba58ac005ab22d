"""The `rollwarden` command: one file for each of its commands."""

import io
import sqlite3
import sys
from typing import Annotated

import typer

from rollwarden_rules import RulesError

from .. import __version__
from ..errors import HostError
from . import backup, browsers, doctor, export, install_module, pair, resolve, rules, serve, stats, unit, worlds
from .terminal import tell

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

for command in (
    serve.serve,
    pair.pair,
    install_module.install_module,
    doctor.doctor,
    unit.unit,
    browsers.browsers,
    worlds.worlds,
    backup.backup,
    backup.restore,
    export.export,
    stats.stats,
    resolve.resolve,
):
    app.command()(command)
app.add_typer(rules.app, name="rules")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"rollwarden {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Roll-under checks, saves and success at a cost for Foundry Virtual Tabletop."""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # an old Windows console cannot show every name
    try:
        app()
    except (HostError, RulesError) as error:
        tell(f"rollwarden: {error}")
    except OSError as error:
        tell(f"rollwarden: {error.filename}: {error.strerror}" if error.filename else f"rollwarden: {error}")
    except sqlite3.Error as error:
        tell(f"rollwarden: the database cannot be used ({error}); check the data folder's owner and free space")
    sys.exit(1)
