"""The real daemon, with dice that a test can load and clocks that it can hurry.

Usage: python -m tests.loaded_daemon DICE_FILE SETTINGS_JSON. Each die takes the file's first number, or is fair.
"""

import asyncio
import sys
from pathlib import Path

from rollwarden.server.daemon import run_daemon
from rollwarden.server.logs import start_logging
from rollwarden.server.settings import Settings
from rollwarden_rules import fair_dice


def loaded(sides):
    queue = Path(sys.argv[1])
    faces = queue.read_text().split()
    if not faces:
        return fair_dice(sides)
    queue.write_text(" ".join(faces[1:]))
    return int(faces[0])


if __name__ == "__main__":
    start_logging()
    asyncio.run(run_daemon(Settings.model_validate_json(sys.argv[2]), loaded))
