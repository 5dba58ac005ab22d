import shlex
import subprocess
import sys


class HostError(Exception):
    """One line for whoever runs a command or hosts the daemon: what is wrong, and what to do."""


def command_line(*words: object) -> str:
    """Quoted so that it can be pasted into this machine's shell."""
    texts = list(map(str, words))
    return subprocess.list2cmdline(texts) if sys.platform == "win32" else shlex.join(texts)
