"""The commands, whose answers are reports and pictures. Each takes an expression or an object."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal

from . import _native
from ._engine import Context, request
from ._errors import InputError

File = str | os.PathLike[str]


class Report(Mapping[str, Any]):
    """An answer in words. Its keys, which are attributes too, are those of the command's `--json`."""

    __module__ = "upstar"

    def __init__(self, facts: dict[str, Any]) -> None:
        self._text, self._html = str(facts.pop("text")), facts.pop("html", None)
        self._facts = facts

    def __getitem__(self, key: str) -> Any:
        return self._facts[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._facts)

    def __len__(self) -> int:
        return len(self._facts)

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_") or key not in self._facts:
            raise AttributeError(key)
        return self._facts[key]

    def __repr__(self) -> str:
        return self._text.rstrip()

    def save(self, file: File) -> None:
        """Writes the words to a file; as a page, if its name ends in .html and the report has one."""
        is_page = Path(file).suffix.lower() == ".html"
        if is_page and self._html is None:
            raise InputError(
                "this report is only text", "name a file that ends in .txt"
            )
        _native.write_file(file, self._html if is_page else self._text)


class Picture:
    """A drawing. It shows itself in a notebook."""

    __module__ = "upstar"

    def __init__(self, svg: str, tikz: str | None) -> None:
        self.svg, self.tikz = svg, tikz

    def _repr_svg_(self) -> str:
        return self.svg

    def save(self, file: File) -> None:
        """Writes it to a file whose name ends in .svg or .tikz."""
        text = {".svg": self.svg, ".tikz": self.tikz}.get(Path(file).suffix.lower())
        if text is None:
            raise InputError(
                f"cannot write this picture as {Path(file).name}",
                "end the name in .svg or .tikz",
            )
        _native.write_file(file, text)


def solve(position: object, *, exact: bool = False) -> Report:
    """Who wins, by how much, and with which moves. With `exact`, nothing is left out for its cost."""
    return Report(request("solve", "position", position, exact=exact))


def explain(
    position: object,
    *,
    first: str | None = None,
    change: object = None,
    up_to: int | None = None,
) -> Report:
    """The winning strategy in words; or with `change`, what another ruleset or position does to it."""
    return Report(
        request(
            "explain", "position", position, first=first, change=change, up_to=up_to
        )
    )


def strategy(
    game: object,
    rule: str,
    *,
    player: str = "left",
    first: str | None = None,
    up_to: int | None = None,
) -> Report:
    """Tests a rule such as "leave a multiple of 4" against every reply."""
    return Report(
        request(
            "strategy",
            "position",
            game,
            strategy=rule,
            first=first,
            up_to=up_to,
            **{"as": player},
        )
    )


def heap(
    ruleset: object,
    *,
    up_to: int | None = None,
    prove: bool = False,
    show: int | None = None,
    compare: str | None = None,
) -> Report:
    """The table of a heap game, its period, and whether that is proved."""
    return Report(
        request(
            "heap",
            "ruleset",
            ruleset,
            up_to=up_to,
            prove=prove,
            show=show,
            compare=compare,
        )
    )


def quotient(ruleset: object, *, up_to: int | None = None) -> Report:
    """The misère quotient of a heap game."""
    return Report(request("quotient", "ruleset", ruleset, up_to=up_to))


def worksheet(ruleset: object, *, seed: int = 1) -> Report:
    """Practice questions with worked answers. Save it as .html to print it."""
    return Report(request("worksheet", "ruleset", ruleset, seed=seed))


def draw(
    subject: object,
    *,
    view: Literal["solved", "plain", "tree"] = "solved",
    depth: int | None = None,
    up_to: int | None = None,
) -> Picture:
    """A position with its winning moves, its boards alone or its tree; a value; thermographs; or a heap ruleset."""
    return Picture(
        **request(
            "draw",
            "expression",
            subject,
            view=view if depth is None else "tree",
            depth=depth,
            up_to=up_to,
        )
    )


def prove(question: str) -> str:
    """The certificate for the answer to a question such as "outcome(domineering(4, 4))"."""
    if not isinstance(question, str):
        raise InputError(
            "expected the text of a question, on built-in rulesets or rule files",
            'write it in quotes, like "outcome(domineering(4, 4))"',
        )
    return str(request("prove", "expression", question)["certificate"])


def check(certificate: str) -> str:
    """The claim that the text of a certificate proves. If it does not, this raises `Rejected`."""
    return _native.check(certificate, Context({}).native())


def go_endgame(
    record: File,
    *,
    move: int | None = None,
    safe: Iterable[str] = (),
    dead: Iterable[str] = (),
    region: str | None = None,
    komi: float | str | None = None,
    komaster: str | None = None,
    strict: bool = False,
    review: bool = False,
    last: int | None = None,
    rules: str | None = None,
    game: int | None = None,
) -> Report:
    """Analyses a Go endgame, given as a file or as the text of SGF or a forum's diagram."""
    is_text = isinstance(record, str) and (
        "$$" in record
        or ("(" in record and "[" in record and (";" in record or record.endswith(")")))
    )
    text = str(record) if is_text else Path(record).read_bytes().decode("latin-1")
    marks = {
        key: points.replace(",", " ").split()
        if isinstance(points, str)
        else list(points)
        for key, points in [("safe", safe), ("dead", dead)]
    }
    komi = None if komi is None else str(komi)
    return Report(
        request(
            "go",
            "record",
            text,
            bytes=not is_text,
            move=move,
            region=region,
            komi=komi,
            komaster=komaster,
            strict=strict,
            review=review,
            last=last,
            rules=rules,
            game=game,
            **marks,
        )
    )
