"""The frozen values that everything else is built from, and plain words for a value that is wrong."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError
from pydantic_core import ErrorDetails

from .names import unknown

Number = Annotated[int, Field(strict=True, ge=0, le=10_000)]
Bonus = Annotated[int, Field(strict=True, ge=-10_000, le=10_000)]
Flag = Annotated[bool, Field(strict=True)]
Text = Annotated[str, StringConstraints(max_length=1000)]
IF_SET = Field(exclude_if=lambda value: value is None or value in ((), {}))
"""For a field that is left out of JSON while it is blank."""


class Value(BaseModel):
    """Immutable, and strict about keys: a misspelt one is refused rather than ignored."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        validate_by_name=True,
        serialize_by_alias=True,
        json_schema_serialization_defaults_required=True,
        defer_build=True,  # validators are built on first use, which keeps start-up short
    )

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed. Their names are checked, but not their values."""
        if not changes.keys() <= self.__pydantic_fields__.keys():
            raise TypeError(
                f"{type(self).__name__} has no field {min(changes.keys() - self.__pydantic_fields__.keys())!r}"
            )
        # As `model_copy` does, in a quarter of the time. A roll makes a dozen of these.
        copy, set_ = object.__new__(type(self)), object.__setattr__
        set_(copy, "__dict__", self.__dict__ | changes)
        set_(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__ | changes.keys())
        set_(copy, "__pydantic_extra__", self.__pydantic_extra__)
        set_(copy, "__pydantic_private__", None)
        return copy


def first_fault(error: ValidationError) -> ErrorDetails:
    """An unknown key comes first: it is often the cause of a missing one."""
    return min(
        error.errors(include_url=False, include_input=False), key=lambda fault: fault["type"] != "extra_forbidden"
    )


def explain(error: ValidationError, shape: object) -> str:
    """Say where data departs from `shape` (a model, or a union of models) and how to mend it."""
    fault = first_fault(error)
    context = fault.get("ctx", {})
    location = fault["loc"]
    match fault["type"]:
        case "extra_forbidden":
            location, key = location[:-1], location[-1]
            message = unknown("key", str(key), _follow(shape, location)[1])
        case "union_tag_invalid":
            tags = context["expected_tags"].replace("'", "").split(", ")
            message = unknown(context["discriminator"].strip("'"), context["tag"], tags)
        case "union_tag_not_found":
            message = f"the key {context['discriminator']} is missing; add it"
        case "missing" if isinstance(location[-1], int):
            location, message = location[:-1], "the list is too short"
        case "decimal_type" | "decimal_parsing":
            message = "should be a number"
        case "missing":
            message = "this key is missing; add it"
        case "value_error":
            message = str(context["error"])
        case "tuple_type":
            message = "should be a list, in square brackets" + (
                "; a heading needs two pairs" if len(location) == 1 else ""
            )
        case "model_type" | "dict_type":
            message = "should be a table of keys and values"
        case _:
            message = fault["msg"].removeprefix("Input ").replace("Tuple", "the list").replace(" after validation", "")
    path = _follow(shape, location)[0]
    return f"{path}: {message}" if path else message


def _follow(shape: object, location: Sequence[int | str]) -> tuple[str, list[str]]:
    """The path to a location as its author would write it, and the keys that are allowed there."""
    models, path = list(_models(shape)), ""
    for step in location:
        if len(models) > 1 and (tagged := [model for model in models if step in _tags(model)]):
            models = tagged  # pydantic names the member of a union, which the author never wrote
            continue
        path += f"[{step}]" if isinstance(step, int) else f".{step[:60]}"
        if inner := [keys[step] for keys in map(_keys, models) if step in keys]:
            models = list(_models(inner[0]))
    return path.lstrip("."), [str(key) for model in models for key in _keys(model)]


def _models(shape: object) -> Iterator[type[BaseModel]]:
    if isinstance(shape, type) and issubclass(shape, BaseModel):
        yield shape
    for part in get_args(shape):
        yield from _models(part)


def _keys(model: type[BaseModel]) -> dict[int | str, Any]:
    return {field.serialization_alias or name: field.annotation for name, field in model.model_fields.items()}


def _tags(model: type[BaseModel]) -> tuple[Any, ...]:
    keys = _keys(model)
    return get_args(keys.get("kind") or keys.get("type"))
