"""Sweeps of whole families, and their files as data frames."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._engine import Context, one_call
from ._errors import InputError
from ._ruleset import Ruleset

if TYPE_CHECKING:
    import pandas
    from distributed import Client

#: "upst", and the version of the schema.
FORMAT = (0x7570_7374, 1)
MOST_SHARDS = 1 << 20


@dataclass(frozen=True)
class Sweep:
    """All that a worker needs, rule files included."""

    ruleset: object
    kind: str
    size: tuple[int, int]
    listed: list[str]
    letters: str | None
    sample: tuple[int, int] | None
    name: str | None
    keeps_positions: bool
    files: dict[str, str] = field(default_factory=dict)

    @one_call()
    def run(self, file: Path, shard: tuple[int, int]) -> tuple[Sweep, str, str]:
        """Does one shard. Gives the sweep with the files that it read, and the names of its ruleset and family."""
        expression, names = (
            (self.ruleset, {})
            if isinstance(self.ruleset, str)
            else ("G", {"G": self.ruleset})
        )
        name, family, files = _native.sweep(
            expression, self, file, shard, Context(names, self.files).native()
        )
        return replace(self, files=files), name, family


class Census:
    """A census file, as `census` or the command wrote it. The data frames need pandas."""

    __module__ = "upstar"

    def __init__(self, file: str | os.PathLike[str]) -> None:
        self.path = Path(file)
        with self.path.open("rb") as opened:
            head = opened.read(100)
        kind, version = (
            int.from_bytes(head[start : start + 4], "big") for start in (68, 60)
        )
        if (kind, version) != FORMAT:
            raise InputError(
                f"{self.path} {'needs a newer upstar' if kind == FORMAT[0] else 'is not a census'}"
            )

    def __repr__(self) -> str:
        return f"Census({str(self.path)!r})"

    def _rows(self, query: str, parameters: tuple[object, ...] = ()) -> list[Any]:
        with closing(sqlite3.connect(self.path)) as connection:
            return connection.execute(query, parameters).fetchall()

    def query(self, sql: str, parameters: tuple[Any, ...] = ()) -> pandas.DataFrame:
        """The rows of any query. It cannot change the file."""
        try:
            import pandas
        except ImportError as error:
            raise ImportError(
                "a data frame needs pandas: pip install 'upstar[pandas]'"
            ) from error
        with closing(sqlite3.connect(self.path)) as connection:
            connection.execute("PRAGMA query_only = ON")
            return pandas.read_sql_query(sql, connection, params=parameters)

    def values(self) -> pandas.DataFrame:
        """Each distinct value, with its least size, an example, its birthday, mean, temperature and more."""
        frame = self.query(
            "SELECT * FROM census_values ORDER BY ruleset, least_size, example"
        )
        for column in ("mean", "temperature"):
            frame[column] = frame[column].map(Fraction)
        return frame

    def counts(self) -> pandas.DataFrame:
        """How many positions of each size have each value."""
        return self.query("SELECT * FROM census_counts ORDER BY ruleset, size, example")

    def positions(self) -> pandas.DataFrame:
        """Each position with its value, if `census` was given `positions=True`."""
        if not self._rows("SELECT 1 FROM sweeps WHERE keeps_positions"):
            raise InputError(
                f"{self.path} has only counts",
                "sweep with positions=True, into a new file",
            )
        return self.query(
            "SELECT * FROM census_positions ORDER BY ruleset, size, position"
        )


def census(
    ruleset: object,
    db: str | os.PathLike[str],
    *,
    max_size: int | None = None,
    board: tuple[int, int] | None = None,
    shapes: int | None = None,
    trees: int | None = None,
    listed: Iterable[str] | None = None,
    letters: str | None = None,
    sample: int | None = None,
    seed: int = 1,
    positions: bool = False,
    name: str | None = None,
    client: Client | None = None,
    shards: int | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Census:
    """Sweeps a family into the file `db`, or does what is left of that, as `upstar census` does.

    Give one of `max_size`, `board`, `shapes`, `trees` and `listed`. With a Dask `client` the work goes to its
    workers in so many `shards`, and `progress` is told how many of them are done, out of how many.
    """
    sizes = {"max_size": max_size, "shapes": shapes, "trees": trees}
    kinds = {kind: (size, size) for kind, size in sizes.items() if size is not None}
    kinds |= ({} if board is None else {"board": (board[0], board[1])}) | (
        {} if listed is None else {"listed": (0, 0)}
    )
    if len(kinds) != 1:
        raise InputError("give one of max_size, board, shapes, trees and listed")
    [(kind, size)] = kinds.items()
    if min(*size, sample or 0, seed) < 0 or (board is not None and 0 in size):
        raise InputError(
            "a size, a sample and a seed are whole numbers, and a board has at least one square"
        )
    if shards is not None and (client is None or not 1 <= shards <= MOST_SHARDS):
        raise InputError(f"shards need a client, and number from 1 to {MOST_SHARDS}")
    if letters is None and isinstance(ruleset, Ruleset):
        letters = ruleset.letters
    lines = (
        [listed] if isinstance(listed, str) else [str(line) for line in listed or ()]
    )
    sweep = Sweep(
        ruleset,
        kind,
        size,
        lines,
        letters,
        None if sample is None else (sample, seed),
        name,
        positions,
    )
    if client is None:
        sweep.run(Path(db), (1, 1))
    else:
        from . import _cluster

        _cluster.run(
            client, sweep, Path(db), shards, progress or (lambda done, total: None)
        )
    return Census(db)
