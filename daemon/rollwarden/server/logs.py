"""The log: readable on a terminal, JSON otherwise. It never holds a token, a code or a die."""

import logging
import sys
from contextlib import suppress

import structlog

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()


class _Stderr:
    def info(self, line: str) -> None:
        # A log on a full disk must not stop the daemon from saying that the disk is full.
        with suppress(OSError):
            sys.stderr.write(line + "\n")

    warning = error = info


def start_logging() -> None:
    processors: list[structlog.typing.Processor] = [structlog.processors.add_log_level]
    if sys.stderr.isatty():
        processors += [
            structlog.processors.TimeStamper(fmt="%H:%M:%S", utc=False),
            # `repr` keeps users' text from moving the cursor; the fancier tracebacks would print local variables.
            structlog.dev.ConsoleRenderer(
                colors=sys.platform != "win32", repr_native_str=True, exception_formatter=structlog.dev.plain_traceback
            ),
        ]
    else:
        processors += [
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ]
    structlog.configure(processors=processors, logger_factory=_Stderr, cache_logger_on_first_use=True)
    # The library logs a traceback for every port scan, and whole frames at its debug level.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
