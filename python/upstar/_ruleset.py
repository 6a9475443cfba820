"""Rulesets that are written in Python."""

from __future__ import annotations

import copy
import hashlib
import inspect
import threading
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any

from . import _native
from ._engine import Known
from ._names import Player
from ._objects import Position, apply


class Ruleset(Known, ABC):
    """The base of a game of your own. Give it `moves`, and call an instance with a position.

    A position is anything hashable. The engine asks for the moves of each only once.

    >>> class Halve(Ruleset):
    ...     impartial = True
    ...     def moves(self, n, player):
    ...         return range((n + 1) // 2, n)
    >>> str(Halve()(10))
    '*5'
    """

    __module__ = "upstar"
    _is_foreign = True

    #: Whether both players always have the same moves. Then only Left's are asked for.
    impartial: bool = False
    #: A promise that no position can repeat. Without it, all that play can reach is listed before any search.
    always_ends: bool = False
    #: For tables and the census: a position is one whole number, or a tuple of so many.
    dimensions: int = 1
    #: For the census and pictures: a position is a board like "xo.|.ox", with these of the letters "xo.#".
    letters: str | None = None

    @abstractmethod
    def moves(self, position: Any, player: Player) -> Iterable[Hashable] | Mapping[str, Hashable]:
        """The positions that `player` can leave; or a dictionary from the name of each move to its position."""

    def split(self, position: Any) -> Iterable[Hashable]:
        """Independent parts whose sum has the same moves as the whole. Those with no moves may be left out."""
        return (position,)

    def symmetry(self, position: Any) -> Any:
        """A standard position with the same moves, such as the least of its reflections."""
        return position

    def __call__(self, *position: Hashable) -> Position:
        """The position, or the tuple of several arguments, as a game."""
        game: Position = apply("g", g=Start(self, position[0] if len(position) == 1 else position))
        return game

    def __repr__(self) -> str:
        settings = ", ".join(
            f"{name}={value!r}" for name, value in vars(self).items() if not name.startswith("_")
        )
        return type(self).__name__ + (f"({settings})" if settings else "")

    def __setattr__(self, name: str, value: object) -> None:
        # Changed rules are new rules, and nothing that was found for the old ones holds.
        vars(self).pop("_link", None)
        super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_link"} | {
            "_fingerprint": self._fingerprint
        }

    @cached_property
    def _fingerprint(self) -> str:
        """It is pickled too, since a worker on another machine may not have the source."""
        try:
            source = inspect.getsource(type(self).moves)
        except (OSError, TypeError):
            code = type(self).moves.__code__
            source = repr(
                (code.co_code, code.co_names, [item for item in code.co_consts if not inspect.iscode(item)])
            )
        return hashlib.sha256(source.encode()).hexdigest()

    @cached_property
    def _link(self) -> tuple[Adapter, _native.Rules]:
        adapter = Adapter(copy.copy(self))
        return adapter, _native.Rules(adapter)

    def _datum(self) -> Any:
        return self._link[1], None


class Start(Known):
    """A position, on its way to the engine."""

    _is_foreign = True

    def __init__(self, rules: Ruleset, position: Hashable) -> None:
        self.rules, self.position = copy.copy(rules), position
        vars(self.rules)["_link"] = rules._link

    def _datum(self) -> Any:
        adapter, native = self.rules._link
        return native, adapter.number(self.position)


def named_moves(rules: Ruleset, position: Hashable, player: Player) -> list[tuple[str | None, Hashable]]:
    moves = rules.moves(position, player)
    if moves is None or isinstance(moves, str):
        raise TypeError(
            f"{type(rules).__name__}.moves must give a list of positions, but for {position!r} it gave {moves!r}"
        )
    if isinstance(moves, Mapping):
        return [(str(name), after) for name, after in moves.items()]
    return [(None, after) for after in dict.fromkeys(moves)]


class Adapter:
    """Gives positions the numbers by which the engine knows them."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.positions: list[Hashable] = []
        self.numbers: dict[Hashable, int] = {}
        self.last_named: tuple[tuple[int, str] | None, list[tuple[str | None, Hashable]]] = (None, [])
        self.lock = threading.RLock()

    def number(self, position: Hashable) -> int:
        with self.lock:
            if position not in self.numbers:
                self.positions.append(position)
                self.numbers[position] = len(self.positions) - 1
            return self.numbers[position]

    def preamble(self) -> tuple[str, list[str], str, bool, bool]:
        rules = self.rules
        about = " ".join((type(rules).__doc__ or f"The moves are those of {rules!r}.").split())
        return repr(rules), [about], rules._fingerprint, bool(rules.impartial), bool(rules.always_ends)

    def start(self, arguments: str | list[int]) -> int | None:
        if isinstance(arguments, str):
            is_board = self.rules.letters is not None and set(arguments) <= set(self.rules.letters + "|.")
            return self.number(arguments) if is_board else None
        if self.rules.letters is not None or len(arguments) != self.rules.dimensions:
            return None
        return self.number(arguments[0] if len(arguments) == 1 else tuple(arguments))

    def moves(self, number: int, player: str) -> list[int]:
        return [
            self.number(after) for _, after in named_moves(self.rules, self.positions[number], Player(player))
        ]

    def parts(self, number: int) -> list[int]:
        return [self.number(self.rules.symmetry(part)) for part in self.rules.split(self.positions[number])]

    def words(self, number: int, player: str, index: int) -> str:
        asked, moves = self.last_named
        if asked != (number, player):
            moves = named_moves(self.rules, self.positions[number], Player(player))
            self.last_named = ((number, player), moves)
        name, after = moves[index]
        return f"move to {after!r}" if name is None else name

    def show(self, number: int) -> tuple[str, list[int] | None, str | None]:
        position = self.positions[number]
        sizes = position if isinstance(position, tuple) else (position,)
        is_heaps = all(type(size) is int and 0 <= size < 1 << 64 for size in sizes)
        is_board = isinstance(position, str) and self.rules.letters is not None
        return (
            ", ".join(map(repr, sizes)),
            list(sizes) if is_heaps else None,
            str(position) if is_board else None,
        )
