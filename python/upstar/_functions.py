"""Every function, ruleset and constant of the calculator, made from its one table."""

import inspect
import itertools
import json
import keyword
import textwrap
from collections.abc import Callable
from inspect import Parameter
from typing import Any

from . import _native, _objects
from ._names import Player

#: The constants that Python has already, and the names that a command has.
LEFT_OUT = {"true", "false", "pass", "draw", "undetermined", "steps"}
#: The parameters that take a player, and so also a player's name as text.
PLAYERS = {"player", "first", "ties", "marker", "komaster"}
#: A rule file has parameters of its own, which `load` passes on.
OPEN_ENDED = {"load"}
HELP_WIDTH = 100

CATALOGUE: list[dict[str, Any]] = [
    entry for entry in json.loads(_native.catalogue()) if entry["name"] not in LEFT_OUT
]


def _bare(parameter: str) -> str:
    """The name of a parameter, which is written with ? if optional and ... if repeated."""
    return parameter.rstrip("?.")


def _parameter(written: str) -> Parameter:
    if written.endswith("..."):
        return Parameter(_bare(written), Parameter.VAR_POSITIONAL)
    default = None if written.endswith("?") else Parameter.empty
    return Parameter(_bare(written), Parameter.POSITIONAL_OR_KEYWORD, default=default)


def _signature(entry: dict[str, Any]) -> inspect.Signature:
    """The signature that `help` shows. It is general where Python cannot spell it."""
    first, *others = entry["signatures"]
    has_keyword = any(keyword.iskeyword(_bare(written)) for written in first)
    if others or has_keyword or entry["name"] in OPEN_ENDED:
        parameters = [
            Parameter("arguments", Parameter.VAR_POSITIONAL),
            Parameter("named", Parameter.VAR_KEYWORD),
        ]
    else:
        parameters = [_parameter(written) for written in first]
    return inspect.Signature(parameters)


def _help(entry: dict[str, Any]) -> str:
    summary = textwrap.fill(entry["help"], HELP_WIDTH)
    usage = "\n".join(
        f"{entry['name']}({', '.join(parameters)})"
        for parameters in entry["signatures"]
    )
    example, result = entry["example"]
    return f"{summary}\n\n{usage}\n\nIn the calculator, {example} is {result}"


def _argument(parameter: str, value: object) -> object:
    """A player's name becomes that player, where one is expected."""
    if parameter in PLAYERS and isinstance(value, str):
        if value.lower() in ("left", "right"):
            return Player(value.lower())
    return value


def _function(entry: dict[str, Any]) -> Callable[..., Any]:
    name = entry["name"]
    parameters = [_bare(written) for written in entry["signatures"][0]]

    def function(*arguments: object, **named: object) -> Any:
        # Arguments past the last parameter are repeats of it, and need no name.
        names = itertools.chain(parameters, itertools.repeat(""))
        given = list(map(_argument, names, arguments))
        # None is an optional argument that is left out.
        while given and given[-1] is None:
            given.pop()
        given_by_name = {
            parameter: _argument(parameter, value)
            for parameter, value in named.items()
            if value is not None
        }
        return _objects.call(function, given, given_by_name)

    function.__doc__ = _help(entry)
    function.__name__ = function.__qualname__ = name
    function.__module__ = "upstar"
    vars(function).update(_builtin=name, __signature__=_signature(entry))
    _objects.NAMED[name] = function
    return function


def _make(entry: dict[str, Any]) -> Any:
    is_constant = "signatures" not in entry
    return _objects.evaluate(entry["name"]) if is_constant else _function(entry)


# These are not globals, since names like `any` and `len` would hide Python's own here.
_made = {entry["name"]: _make(entry) for entry in CATALOGUE}
__all__ = list(_made)


def __getattr__(name: str) -> Any:
    try:
        return _made[name]
    except KeyError:
        raise AttributeError(name) from None
