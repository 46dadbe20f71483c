"""Inputs are described once. Forms, the command line, spell lists and docs all read this description."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from types import NoneType
from typing import Any, Literal, Self, TypeAliasType, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticUndefined

from rules.core import text
from rules.core.errors import BadInput, nearest, quoted

REQUIRED: Any = PydanticUndefined
NAME_LENGTH = 60
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Input:
    """One labelled field of an `Inputs` model. `field` says what the attributes mean."""

    label: str
    help: str
    low: int | None
    high: int | None
    length: int | None
    unit: str
    group: str
    essential: bool
    gm: bool
    secret: bool
    only: tuple[Any, ...]
    name: str = ""
    default: Any = None
    kind: Literal["number", "flag", "choice", "text", "list"] = "text"
    choices: tuple[str, ...] = ()
    optional: bool = False
    of_numbers: bool = False

    @property
    def long(self) -> bool:
        return self.kind == "list" or (self.length or 0) > 100

    @property
    def accepts(self) -> str:
        """The range or choices, in words."""
        match self.kind:
            case "number":
                return f"{self.low:,} to {self.high:,} {self.unit}".strip()
            case "flag":
                return "yes or no"
            case "choice":
                return ", ".join(self.choices)
            case "list":
                return f"up to {self.length}, with commas between"
        return f"up to {self.length:,} characters"

    def applies(self, values: Inputs) -> bool:
        return not self.only or getattr(values, self.only[0]) in self.only[1:]

    def read(self, typed: str) -> Any:
        typed = _CONTROL.sub("", typed).strip()
        if not typed and self.optional:
            return None
        match self.kind:
            case "number":
                return text.read_number(typed, self.unit)
            case "flag":
                return text.read_flag(typed)
            case "choice":
                return text.read_choice(typed, self.choices)
            case "list":
                items = text.read_list(typed)
                return [text.read_number(item) for item in items] if self.of_numbers else items
        return typed if self.long else " ".join(typed.split())

    def write(self, value: Any) -> str:
        """The text that `read` turns back into this value."""
        if value is None or value is REQUIRED:
            return ""
        if self.kind == "flag":
            return "yes" if value else "no"
        return ", ".join(map(str, value)) if self.kind == "list" else str(value)

    def show(self, value: Any) -> str:
        if self.kind == "number" and value is not None:
            return f"{value:,}{'' if self.unit == '%' else ' '}{self.unit}".strip()
        written = self.write(value)
        return (written.replace("_", " ") if self.kind == "choice" else written) or "none"


def field(
    default: Any,
    label: str,
    help: str = "",  # noqa: A002
    *,
    low: int | None = None,
    high: int | None = None,
    length: int | None = None,
    unit: str = "",
    group: str = "",
    essential: bool = False,
    gm: bool = False,
    secret: bool = False,
    only: tuple[Any, ...] = (),
) -> Any:
    """Describe an input. A model's fields that do not use this are bookkeeping, and never shown.

    Numbers give `low` and `high`; text and lists give `length`. The `essential` ones are asked for
    first, and the rest in short forms named by `group`. Only a GM sets a `gm` input, and only a GM
    sees a `secret` one, whose default must be neutral. `only=("kind", "copy")` offers an input
    just when the field `kind` has one of the values that follow it.
    """
    shortest = 1 if default is REQUIRED and length else None
    info = Field(default, ge=low, le=high, min_length=shortest, max_length=length)
    info.metadata.append(Input(label, help, low, high, length, unit, group, essential, gm or secret, secret, only))
    return info


class Inputs(BaseModel):
    """A set of described values. Raise ValueError in a validator to refuse a combination."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def inputs(cls) -> Mapping[str, Input]:
        return _describe(cls)

    @classmethod
    def read(cls, typed: Mapping[str, Any], base: Mapping[str, Any] | None = None) -> Self:
        """Build from what someone typed, on top of stored values. Raises BadInput with each cause."""
        described, values, problems = cls.inputs(), dict(base or {}), []
        for name, value in typed.items():
            if name not in described:
                problems.append(f"There is no input called {quoted(name)}.{nearest(name, described)}")
                continue
            try:
                values[name] = described[name].read(value) if isinstance(value, str) else value
            except BadInput as problem:
                one = described[name]
                problems.append(f"{one.label}: {problem}" + f" Give {one.accepts}." * (one.kind == "number"))
        if not problems:
            try:
                return cls.model_validate(values)
            except ValidationError as error:
                problems = [_explain(described, details) for details in error.errors()]
        raise BadInput("\n".join(dict.fromkeys(problems[:5])))

    def dump(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def concealed(self) -> Self:
        """A copy in which every secret has its neutral default."""
        neutral = {name: one.default for name, one in self.inputs().items() if one.secret}
        return self.model_copy(update=neutral) if neutral else self


class Named(BaseModel):
    """A list item that is a name and a number, typed as "Fire 14" or "Slow to cast −2"."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str = Field(min_length=1, max_length=NAME_LENGTH)
    value: int = Field(ge=-99, le=99)

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, typed: Any) -> Any:
        if not isinstance(typed, str):
            return typed
        match = re.fullmatch(r"(.*?[^\s:=(])[\s:=(]+([+\-−–]?\d{1,9})\)?", typed[:200])
        if not match:
            raise ValueError(f"{quoted(typed)} needs a name and then a number.")
        return {"name": match[1], "value": text.read_number(match[2])}

    def __str__(self) -> str:
        return f"{self.name} {self.value}"


@cache
def _describe(model: type[Inputs]) -> dict[str, Input]:
    described = {}
    for name, info in model.model_fields.items():
        for one in info.metadata:
            if isinstance(one, Input):
                described[name] = replace(one, name=name, default=info.default, **_shape(info.annotation))
    return described


def _shape(annotation: Any) -> dict[str, Any]:
    if isinstance(annotation, TypeAliasType):
        return _shape(annotation.__value__)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if NoneType in arguments:
        return _shape(arguments[0]) | {"optional": True}
    if origin is Literal:
        return {"kind": "choice", "choices": arguments}
    if origin is tuple:
        return {"kind": "list", "of_numbers": int in (arguments[0], *get_args(arguments[0]))}
    return {"kind": {int: "number", bool: "flag", str: "text"}[annotation]}


def _explain(described: Mapping[str, Input], details: ErrorDetails) -> str:
    message = details["msg"].removeprefix("Value error, ").rstrip(".")
    where = details["loc"]
    if not where or where[0] not in described:
        return f"{f'{where[0]}: ' if where else ''}{message}."
    one = described[str(where[0])]
    if details["type"] in ("missing", "string_too_short", "too_short") and len(where) == 1:
        return f"{one.label} is needed."
    if details["type"] == "value_error" or len(where) > 1:
        return f"{one.label}: {message}."
    return f"{one.label} takes {one.accepts}."
