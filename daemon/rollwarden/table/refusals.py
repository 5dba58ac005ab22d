"""Saying no. A player's browser is told the code alone; the message is for the GM and for scripts."""

from typing import Literal

Code = Literal[
    # what was sent
    "invalid",
    "too_big",
    "rulebook",
    # who sent it
    "not_yours",
    "gm_only",
    "blind",
    # when it was sent
    "unknown_call",
    "not_now",
    "moved",
    "stale",
    # the daemon's own state
    "rate",
    "storage",
    "busy",
    "fault",
    # getting in
    "not_paired",
    "revoked",
    "wrong_origin",
    "bad_code",
    "world_known",
    "update_module",
    "update_daemon",
]


class Refusal(Exception):
    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code: Code = code
