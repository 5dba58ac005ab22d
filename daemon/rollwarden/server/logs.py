"""The log: readable on a terminal, JSON otherwise. It never holds a token, a code or a die."""

import atexit
import logging
import os
import sys
import threading
from contextlib import suppress
from queue import Full, Queue

import structlog

from .rates import Rate

log: structlog.typing.FilteringBoundLogger = structlog.get_logger()

MOST_LINES_HELD = 10_000


class _Stderr:
    """Written by a thread, since a terminal that is paused with Ctrl+S, or a full pipe, blocks whoever writes."""

    def __init__(self) -> None:
        self._lines: Queue[str] = Queue(MOST_LINES_HELD)
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._write, name="log", daemon=True)
        self._thread.start()
        atexit.register(self._finish)

    def info(self, line: str) -> None:
        with suppress(Full):
            self._lines.put_nowait(line + "\n")

    warning = error = info

    def _write(self) -> None:
        while not (self._ended.is_set() and self._lines.empty()):
            lines = [self._lines.get(), *(self._lines.get() for _ in range(self._lines.qsize()))]
            text = "".join(lines).encode(errors="backslashreplace")
            # A log on a full disk must not stop the daemon from saying that the disk is full.
            with suppress(OSError):
                while text:
                    text = text[os.write(2, text) :]
            self._ended.wait(0.02)  # lines gather meanwhile, so that a roll does not pay for waking this thread

    def _finish(self) -> None:
        self._ended.set()
        with suppress(Full):
            self._lines.put_nowait("")
        self._thread.join(1)


class _FromAsyncio(logging.Handler):
    """Left alone, asyncio writes straight to stderr, with a traceback for every connection that it cannot accept."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)  # it warns of every write to a connection that has gone
        self._rate = Rate(1 / 60, 3)

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if not self._rate.take(type(error).__name__):
            return
        if isinstance(error, OSError):
            log.error("the system refused", what=record.getMessage().partition("\n")[0], error=str(error))
        else:
            log.error("a fault in the daemon", what=record.getMessage(), exc_info=error)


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
    stderr = _Stderr()
    structlog.configure(processors=processors, logger_factory=lambda: stderr, cache_logger_on_first_use=True)
    # The library logs a traceback for every port scan, and whole frames at its debug level.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    logging.getLogger("asyncio").handlers = [_FromAsyncio()]
