"""Running a command with a person's terminal as its standard error."""

import os
import pty
import subprocess
from contextlib import contextmanager, suppress

from tests.harness import ENVIRONMENT, PROGRAM


@contextmanager
def on_a_terminal(*arguments):
    """Gives the process, and a function that reads the screen until some text is on it."""
    ours, theirs = pty.openpty()
    screen = bytearray()

    def read_until(text):
        with suppress(OSError):
            while text.encode() not in screen:
                screen.extend(os.read(ours, 4096))
        assert text in screen.decode()
        return screen.decode()

    env = ENVIRONMENT | {"TERM": "xterm"}
    with subprocess.Popen([PROGRAM, *map(str, arguments)], stdout=subprocess.PIPE, stderr=theirs, env=env) as process:
        os.close(theirs)
        try:
            yield process, read_until
        finally:
            process.kill()
            os.close(ours)
