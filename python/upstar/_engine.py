"""Calls into the engine, and the conversion of what goes in."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any, TypeGuard

from . import _native
from ._errors import Error
from ._limits import Limits, in_force
from ._names import Named

DEEPEST_LIST = 100


#: For each object whose rules may change, what the engine knows it by during the call that is running.
#: An entry holds the object too, so that no other can have its `id`.
CALL: ContextVar[dict[int, tuple[object, Any]] | None] = ContextVar(
    "call", default=None
)


@contextmanager
def one_call() -> Iterator[dict[int, tuple[object, Any]]]:
    """The span for which the moves of a class are kept. A call that the moves themselves make is part of it."""
    running = CALL.get()
    known = {} if running is None else running
    token = CALL.set(known)
    try:
        yield known
    finally:
        CALL.reset(token)


class Known:
    """Something that the engine takes as it is."""

    #: Whether it involves a ruleset in Python, whose code must run on the calling thread.
    _is_foreign = False
    #: Whether that ruleset could have other moves by the next call.
    _may_change = False

    def _datum(self) -> Any:
        raise NotImplementedError

    def _frozen(self) -> "Known":
        """The same, safe from any attribute that is set later."""
        return self


def is_list(value: object, depth: int) -> TypeGuard[Iterable[object]]:
    return (
        isinstance(value, Iterable)
        and not isinstance(value, Mapping | str | bytes | type)
        and depth < DEEPEST_LIST
    )


def frozen(value: object, depth: int = 0) -> object:
    """An argument as it is now, for a position that will be made from it again."""
    if isinstance(value, Known):
        return value._frozen()
    return (
        [frozen(item, depth + 1) for item in value] if is_list(value, depth) else value
    )


class Context:
    """The names and the rule files of one call."""

    def __init__(
        self, names: Mapping[str, object], files: Mapping[str, str] | None = None
    ) -> None:
        self.is_foreign = False
        self.may_change = False
        self.files = dict(files or {})
        self.names = {name: self.datum(value, 0) for name, value in names.items()}

    def datum(self, value: object, depth: int) -> Any:
        if isinstance(value, Known):
            self.is_foreign |= value._is_foreign
            self.may_change |= value._may_change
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
        if is_list(value, depth):
            return [self.datum(item, depth + 1) for item in value]
        if isinstance(value, float):
            raise TypeError(
                f"the engine is exact, so it takes no float; write Fraction({str(value)!r})"
            )
        if isinstance(value, type) and issubclass(value, Known):
            raise TypeError(
                f"{value.__name__} is a class; give an instance, like {value.__name__}()"
            )
        raise TypeError(f"the engine cannot take {type(value).__name__} here")

    def native(self) -> tuple[dict[str, Any], dict[str, str], Limits, bool]:
        time, memory, threads = in_force()
        return (
            self.names,
            self.files,
            (time, memory, 1 if self.is_foreign else threads),
            self.may_change,
        )


def without_place(error: Error) -> Error:
    """For an expression that the user never saw."""
    return type(error)(error.message, error.hint)


@one_call()
def request(
    command: str, key: str, subject: object, **fields: object
) -> dict[str, Any]:
    """The report on a subject, which is an expression or an object."""
    context = Context({} if isinstance(subject, str) else {"G": subject})
    if not isinstance(fields.get("change", ""), str | None):
        context.names["H"], fields["change"] = context.datum(fields["change"], 0), "H"
    text = json.dumps(
        {
            "command": command,
            key: subject if isinstance(subject, str) else "G",
            **fields,
        }
    )
    try:
        report: dict[str, Any] = json.loads(_native.respond(text, context.native()))
    except Error as error:
        if isinstance(subject, str) or error.source != "G":
            raise
        raise without_place(error) from None
    return report
