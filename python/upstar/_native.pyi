from os import PathLike
from typing import Any, Final, TypeAlias, final

from ._adapter import Adapter
from ._census import Sweep

__all__ = [
    "Handle",
    "Rules",
    "VERSION",
    "catalogue",
    "check",
    "default_memory",
    "evaluate",
    "main",
    "merge",
    "release_memory",
    "respond",
    "sweep",
    "write_file",
]

_Path: TypeAlias = str | PathLike[str]
_Context: TypeAlias = tuple[
    dict[str, Any], dict[str, str], tuple[float | None, int | None, int | None], bool
]

VERSION: Final[str]

@final
class Handle:
    def description(self) -> tuple[str, str | None]: ...

@final
class Rules:
    def __new__(cls, adapter: Adapter) -> Rules: ...

def evaluate(script: str, context: _Context) -> tuple[Any, dict[str, str]]: ...
def respond(request: str, context: _Context) -> str: ...
def check(text: str, context: _Context) -> str: ...
def catalogue() -> str: ...
def main(arguments: list[str], interpreter: str, prefix: list[str]) -> int: ...
def sweep(
    ruleset: str, sweep: Sweep, file: _Path, shard: tuple[int, int], context: _Context
) -> tuple[str, str, dict[str, str]]: ...
def merge(file: _Path, shard: _Path) -> None: ...
def default_memory() -> int: ...
def release_memory() -> None: ...
def write_file(file: _Path, text: str) -> None: ...
