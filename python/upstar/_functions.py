"""Every function, ruleset and constant of the calculator, made from the engine's one table of them."""

import inspect
import json
import keyword
import textwrap
from collections.abc import Callable
from typing import Any

from . import _native, _objects
from ._names import Player

#: The constants that Python has already, or whose names a command has.
LEFT_OUT = {"true", "false", "pass", "draw", "undetermined"}
#: The parameters that take a player, and so also a player's name as text.
PLAYERS = {"player", "first", "ties", "marker", "komaster"}

CATALOGUE: list[dict[str, Any]] = [
    entry for entry in json.loads(_native.catalogue()) if entry["name"] not in LEFT_OUT
]


def _signature(signatures: list[list[str]]) -> inspect.Signature:
    kind = inspect.Parameter
    names = [name.rstrip("?.") for name in signatures[0]]
    if len(signatures) > 1 or any(keyword.iskeyword(name) for name in names):
        return inspect.Signature(
            [kind("arguments", kind.VAR_POSITIONAL), kind("named", kind.VAR_KEYWORD)]
        )
    return inspect.Signature(
        [
            kind(
                name,
                kind.VAR_POSITIONAL
                if written.endswith("...")
                else kind.POSITIONAL_OR_KEYWORD,
                default=None if written.endswith("?") else kind.empty,
            )
            for name, written in zip(names, signatures[0], strict=True)
        ]
    )


def _function(entry: dict[str, Any]) -> Callable[..., Any]:
    name, names = (
        entry["name"],
        [parameter.rstrip("?.") for parameter in entry["signatures"][0]],
    )

    def argument(parameter: str, value: object) -> object:
        is_player = (
            parameter in PLAYERS
            and isinstance(value, str)
            and value.lower() in ("left", "right")
        )
        return Player(str(value).lower()) if is_player else value

    def function(*arguments: object, **named: object) -> Any:
        given = [
            argument(names[index] if index < len(names) else "", value)
            for index, value in enumerate(arguments)
        ]
        while given and given[-1] is None:
            given.pop()
        return _objects.call(
            function,
            given,
            {
                key: argument(key, value)
                for key, value in named.items()
                if value is not None
            },
        )

    usage = "\n".join(
        f"{name}({', '.join(parameters)})" for parameters in entry["signatures"]
    )
    example = "In the calculator, {} is {}".format(*entry["example"])
    function.__doc__ = f"{textwrap.fill(entry['help'], 100)}\n\n{usage}\n\n{example}"
    function.__name__ = function.__qualname__ = name
    function.__module__ = "upstar"
    vars(function).update(
        _builtin=name,
        __signature__=_signature(
            [*entry["signatures"], []] if name == "load" else entry["signatures"]
        ),
    )
    _objects.NAMED[name] = function
    return function


_made = {
    entry["name"]: _function(entry)
    if "signatures" in entry
    else _objects.evaluate(entry["name"])
    for entry in CATALOGUE
}
__all__ = list(_made)


def __getattr__(name: str) -> Any:
    try:
        return _made[name]
    except KeyError:
        raise AttributeError(name) from None
