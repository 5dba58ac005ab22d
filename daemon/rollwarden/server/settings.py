"""How a daemon is set up, and the limits that it holds its clients to."""

import shutil
import sys
from functools import cached_property
from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import Field

from rollwarden_rules.values import Value

from ..errors import command_line

DEFAULT_PORT = 30020
DEFAULT_DATA_DIR = platformdirs.user_data_path("rollwarden", appauthor=False)

LARGEST_GREETING = 8 * 1024
LARGEST_FRAME = 256 * 1024
LARGEST_FRAME_READ = 1024 * 1024
"""Up to this size a frame is read and refused. Beyond it the connection is closed, with code 1009."""
LARGEST_BACKLOG = 8 * 1024 * 1024
"""Bytes waiting for one client, beyond which it is cut off. It catches up when it reconnects."""

LARGEST_REQUEST = 64 * 1024
"""Of HTTP, with its headers. It is twice what nginx passes on."""
MOST_IN_THE_DOORWAY, MOST_BYTES_IN_THE_DOORWAY = 256, 8 * 1024 * 1024
"""Connections of any kind that have shown no token, and what they have sent between them."""

MOST_STRANGERS = 128
MOST_PAIRED = 256

CLICKS_A_SECOND, CLICKS_AT_ONCE = 20, 60
FAILED_PAIRINGS_A_MINUTE = 30

LARGEST_SEAT_FRAME = 16 * 1024
MOST_PHONES, MOST_PHONES_A_SEAT = 600, 4
"""Connections. They are counted apart from the bridges', so that phones cannot keep a GM out."""
SEAT_FRAMES_A_SECOND, SEAT_FRAMES_AT_ONCE = 5, 40


class Settings(Value):
    data_dir: Path
    host: Annotated[str, Field(min_length=1)]
    port: Annotated[int, Field(ge=0, le=65535)]
    # The module counts on these two: it takes `patience` seconds of silence for a dead link, so a tab that was
    # frozen for long enough to be replaced as scribe drops the cards that had queued for it.
    heartbeat: float = 2
    patience: float = 10
    """Seconds to say hello, to acknowledge a card, to read what was sent, or to answer a ping."""
    pause: float = 15 * 60
    """Seconds without play, after which what was played is backed up."""

    def command(self, *words: str) -> str:
        """The program and the data folder are named only where a plain `rollwarden` would find others."""
        folder = [] if self.data_dir == DEFAULT_DATA_DIR else ["--data-dir", str(self.data_dir.absolute())]
        return command_line(self._program, *words, *folder)

    @cached_property
    def _program(self) -> str:
        return "rollwarden" if shutil.which("rollwarden") else str(Path(sys.executable).with_name("rollwarden"))
