"""Reading a frame, or as much of a faulty one as is needed to answer it."""

from contextlib import suppress
from functools import cache

from pydantic import ConfigDict, TypeAdapter, ValidationError

from rollwarden_rules.values import explain

from ..table.commands import Signed
from ..table.refusals import Code, Refusal
from .settings import LARGEST_FRAME
from .wire import Incoming, Request


class BadFrame(Refusal):
    def __init__(self, code: Code, message: str, frame: bytes) -> None:
        super().__init__(code, message)
        self.id: str | None = None
        self.signed: Signed | None = None
        with suppress(ValidationError):
            self.id = _AnyRequest.model_validate_json(frame).id
            self.signed = _AnyCommand.model_validate_json(frame)


class _AnyRequest(Request):
    model_config = ConfigDict(extra="ignore")


class _AnyCommand(Signed):
    model_config = ConfigDict(extra="ignore")


def read(frame: bytes) -> Incoming:
    if len(frame) > LARGEST_FRAME:
        raise BadFrame("too_big", f"a frame may hold at most {LARGEST_FRAME // 1024} KiB", frame)
    try:
        return _incoming().validate_json(frame)
    except ValidationError as error:
        raise BadFrame("invalid", explain(error, Incoming), frame) from None


@cache
def _incoming() -> TypeAdapter[Incoming]:
    return TypeAdapter(Incoming)
