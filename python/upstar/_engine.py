"""Calls into the engine, and the conversion of what goes in."""

import json
import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any

from . import _native
from ._errors import Error
from ._limits import CURRENT, Limits
from ._names import Named

DEEPEST_LIST = 100


class Known:
    """Something that the engine takes as it is."""

    #: Whether it involves a ruleset in Python, whose code must run on the calling thread.
    _is_foreign = False

    def _datum(self) -> Any:
        raise NotImplementedError


class Context:
    """The names and the rule files of one call."""

    def __init__(self, names: Mapping[str, object], files: Mapping[str, str] | None = None) -> None:
        self.is_foreign = False
        self.files = dict(files or {})
        self.names = {name: self.datum(value, 0) for name, value in names.items()}

    def datum(self, value: object, depth: int) -> Any:
        if isinstance(value, Known):
            self.is_foreign |= value._is_foreign
            return value._datum()
        if isinstance(value, Named):
            return (value.value,)
        if isinstance(value, bool | str):
            return value
        if isinstance(value, Integral):
            return int(value)
        if isinstance(value, Rational):
            return Fraction(value)
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(name := getattr(value, "_builtin", None), str):
            return (name,)
        if (
            isinstance(value, Iterable)
            and not isinstance(value, Mapping | bytes | type)
            and depth < DEEPEST_LIST
        ):
            return [self.datum(item, depth + 1) for item in value]
        if isinstance(value, float):
            raise TypeError(f"the engine is exact, so it takes no float; write Fraction({str(value)!r})")
        if isinstance(value, type) and issubclass(value, Known):
            raise TypeError(f"{value.__name__} is a class; give an instance, like {value.__name__}()")
        raise TypeError(f"the engine cannot take {type(value).__name__} here")

    def native(self) -> tuple[dict[str, Any], dict[str, str], Limits]:
        time, memory, threads = CURRENT.get()
        return self.names, self.files, (time, memory, 1 if self.is_foreign else threads)


def without_place(error: Error) -> Error:
    """For an expression that the user never saw."""
    return type(error)(error.message, error.hint)


def request(command: str, key: str, subject: object, **fields: object) -> dict[str, Any]:
    """The report on a subject, which is an expression or an object."""
    context = Context({} if isinstance(subject, str) else {"G": subject})
    if not isinstance(fields.get("change", ""), str | None):
        context.names["H"], fields["change"] = context.datum(fields["change"], 0), "H"
    text = json.dumps({"command": command, key: subject if isinstance(subject, str) else "G", **fields})
    try:
        report: dict[str, Any] = json.loads(_native.respond(text, context.native()))
    except Error as error:
        if isinstance(subject, str) or error.source != "G":
            raise
        raise without_place(error) from None
    return report
