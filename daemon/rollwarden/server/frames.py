"""Reading a frame, or as much of a faulty one as is needed to answer it."""

from contextlib import suppress
from typing import get_args

from pydantic import ConfigDict, ValidationError

from rollwarden_rules.names import unknown
from rollwarden_rules.values import Value

from ..table.model.commands import By, Signed, by_type
from ..table.refusals import Refusal, as_refusal
from .settings import LARGEST_FRAME
from .wire.incoming import Incoming, Request

_MODELS: dict[str, type[Incoming]] = by_type(get_args(Incoming)[0])


class BadFrame(Exception):
    def __init__(self, refusal: Refusal, frame: bytes) -> None:
        super().__init__(refusal)
        self.refusal = refusal
        self.id: str | None = None
        self.signed: Signed | None = None
        with suppress(ValidationError):
            self.id = _AnyRequest.model_validate_json(frame).id
            self.signed = Signed(id=self.id, by=_AnyCommand.model_validate_json(frame).by)


class _Typed(Value):
    model_config = ConfigDict(extra="ignore")
    type: str


class _AnyRequest(Request):
    model_config = ConfigDict(extra="ignore")


class _AnyCommand(_AnyRequest):
    by: By


def read(frame: bytes) -> Incoming:
    if len(frame) > LARGEST_FRAME:
        raise BadFrame(Refusal("too_big", f"a frame may hold at most {LARGEST_FRAME // 1024} KiB"), frame)
    model: type[Incoming | _Typed] = _Typed
    try:
        # One model at a time, since building the validators of all would add two MiB to an idle daemon.
        if (kind := _Typed.model_validate_json(frame).type) not in _MODELS:
            raise BadFrame(Refusal("invalid", unknown("type", kind, _MODELS)), frame)
        model = _MODELS[kind]
        return _MODELS[kind].model_validate_json(frame)
    except ValidationError as error:
        raise BadFrame(as_refusal(error, model), frame) from None
