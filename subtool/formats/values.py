"""The core's frozen values as JSON and back, led by their type annotations."""

import re
from dataclasses import MISSING, fields, is_dataclass
from fractions import Fraction
from functools import cache
from typing import Any, Literal, get_args, get_origin

from subtool.core.errors import SubtoolError

_FRACTION = re.compile(r"[1-9]\d{0,11}(/[1-9]\d{0,11})?")
_LARGEST = 2**31 - 1  # 24 days of milliseconds, and what the window's widgets can hold


@cache
def _fields(kind: type) -> dict[str, Any]:
    return {field.name: field for field in fields(kind)}


def to_json(value: Any) -> Any:
    """Empty and false fields are left out where that is their default. No other default can ever matter."""
    if is_dataclass(value):
        pairs = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: to_json(own) for field, own in pairs if own or own != field.default}
    if isinstance(value, tuple):
        return [to_json(item) for item in value]
    return str(value) if isinstance(value, Fraction) else value


def from_json(kind: Any, value: Any, place: str) -> Any:
    """`place` is the path of keys that leads to the value, for the message when it is not of its kind."""
    if type(value) is kind and (kind is not int or abs(value) <= _LARGEST):
        return value
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        known = _fields(kind)
        for name in value.keys() - known.keys():
            raise SubtoolError(f"“{place}.{name}” is not a known key")
        for name in (name for name, field in known.items() if field.default is MISSING and name not in value):
            raise SubtoolError(f"“{place}.{name}” is missing")
        return kind(
            **{name: from_json(known[name].type, own, f"{place}.{name}") for name, own in value.items()}
        )
    if get_origin(kind) is tuple and isinstance(value, list):
        kinds = get_args(kind)[:1] * len(value) if get_args(kind)[-1] is ... else get_args(kind)
        if len(kinds) == len(value):
            return tuple(from_json(kinds[at], item, f"{place}[{at}]") for at, item in enumerate(value))
    if get_origin(kind) is Literal and value in get_args(kind):
        return value
    if kind is float and type(value) is int and abs(value) <= _LARGEST:
        return float(value)
    if kind is Fraction and isinstance(value, str) and _FRACTION.fullmatch(value):
        return Fraction(value)
    raise SubtoolError(f"“{place}” cannot be {str(value)[:40]!r}")
