"""Families of positions, and the commands that go through one with no census."""

from collections.abc import Iterable

from ._engine import request
from ._errors import InputError
from ._reports import Report
from ._ruleset import Ruleset


def list_line(position: object) -> str:
    """A position as a line of a list. Several numbers have spaces between them."""
    if isinstance(position, tuple | list):
        return " ".join(map(str, position))
    return str(position)


def describe_family(
    ruleset: object,
    *,
    max_size: int | None,
    board: tuple[int, int] | None,
    letters: str | None,
    shapes: int | None = None,
    trees: int | None = None,
    listed: Iterable[str] | None = None,
    seed: int | None = None,
) -> dict[str, object]:
    """The `family` of a request. The engine checks it."""
    if letters is None and isinstance(ruleset, Ruleset):
        letters = ruleset.letters
    if isinstance(listed, str):
        listed = [listed]
    return {
        "max_size": max_size,
        "board": None if board is None else list(board),
        "shapes": shapes,
        "trees": trees,
        "listed": None if listed is None else [list_line(item) for item in listed],
        "letters": letters,
        "seed": seed,
    }


def conjecture(
    ruleset: object,
    claim: str,
    *,
    max_size: int | None = None,
    board: tuple[int, int] | None = None,
    shapes: int | None = None,
    trees: int | None = None,
    listed: Iterable[str] | None = None,
    letters: str | None = None,
    sample: int | None = None,
    seed: int = 1,
) -> Report:
    """The smallest counterexample in a family, as `upstar conjecture` finds it.

    `claim` is a test of the position G, its text p and its size n, like
    "temperature(G) <= 1". Give one of `max_size`, `board`, `shapes`, `trees` and
    `listed`. The report has `holds`, and the counterexample in `rows`.
    """
    family = describe_family(
        ruleset,
        max_size=max_size,
        board=board,
        shapes=shapes,
        trees=trees,
        listed=listed,
        letters=letters,
        seed=seed,
    )
    facts = request(
        "conjecture", "ruleset", ruleset, conjecture=claim, family=family, sample=sample
    )
    return Report(facts)


def cuts(
    ruleset: object,
    *,
    max_size: int | None = None,
    board: tuple[int, int] | None = None,
    shapes: int | None = None,
    listed: Iterable[str] | None = None,
    letters: str | None = None,
    at: str = "gaps",
    top: int = 50,
) -> Report:
    """Compares each board of a family with the sum of its parts, as `upstar cuts` does.

    `at` is "gaps", "columns", "rows", or one line like "column 2". The report's `rows`
    are the first `top` boards whose parts do not add.
    """
    family = describe_family(
        ruleset,
        max_size=max_size,
        board=board,
        shapes=shapes,
        listed=listed,
        letters=letters,
    )
    return Report(request("cuts", "ruleset", ruleset, family=family, at=at, top=top))


def maximise(
    ruleset: object,
    score: str,
    *,
    max_size: int | None = None,
    board: tuple[int, int] | None = None,
    letters: str | None = None,
    tries: int = 2000,
    top: int = 10,
    seed: int = 1,
) -> Report:
    """Searches for positions that make `score` large, as `upstar maximise` does.

    `score` is a number that depends on the position G, its text p and its size n, like
    "temperature(G)". Give `max_size` or `board`. The report's `rows` are the best `top`
    that were found, and a local search proves no maximum.
    """
    if (max_size is None) == (board is None):
        raise InputError("give one of max_size and board")
    family = describe_family(
        ruleset, max_size=max_size, board=board, letters=letters, seed=seed
    )
    facts = request(
        "maximise", "ruleset", ruleset, score=score, family=family, tries=tries, top=top
    )
    return Report(facts)
