"""The commands on one game. Each takes an expression or an object."""

import contextlib
import json
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._engine import Context, request
from ._errors import InputError, Rejected
from ._objects import NAMED
from ._reports import File, Picture, Report, Settled, Steps

if TYPE_CHECKING:
    from distributed import Client


def solve(
    position: object,
    *,
    exact: bool = False,
    checkpoint: File | None = None,
    client: "Client | None" = None,
    progress: Callable[[Settled], object] | None = None,
) -> Report:
    """Who wins, by how much, and with which moves.

    With `exact`, nothing is left out for its cost. With `checkpoint`, the search is
    saved in that file as it goes, and resumed from it. With a Dask `client`, the winner
    is searched for on its cluster, and `progress` is told how far that has got.
    """
    if client is not None:
        from . import _cluster_search

        facts = _cluster_search.solve(client, position, exact, checkpoint, progress)
        return Report(facts)
    refuse_progress(progress)
    facts = request("solve", "position", position, checkpoint=checkpoint, exact=exact)
    return Report(facts)


def refuse_progress(progress: object) -> None:
    if progress is not None:
        raise InputError("progress is told only of a search on a cluster")


def steps(G: object) -> Steps:
    """How a position or a form is simplified, as a list of sentences.

    A `Game` is canonical already, so give a form as text, like "{0,1|3}".
    """
    return Steps(Report(request("steps", "position", G)))


# The calculator has a function of this name, for which this one stands there.
vars(steps)["_builtin"] = "steps"
NAMED["steps"] = steps


def explain(
    position: object,
    *,
    first: str | None = None,
    change: object = None,
    up_to: int | None = None,
) -> Report:
    """The winning strategy in words.

    With `change`, it tells what another ruleset or position does to that strategy.
    """
    facts = request(
        "explain", "position", position, first=first, change=change, up_to=up_to
    )
    return Report(facts)


def strategy(
    game: object,
    rule: str,
    *,
    player: str = "left",
    first: str | None = None,
    up_to: int | None = None,
) -> Report:
    """Tests a rule such as "leave a multiple of 4" against every reply."""
    fields: dict[str, Any] = {
        "strategy": rule,
        "as": player,
        "first": first,
        "up_to": up_to,
    }
    return Report(request("strategy", "position", game, **fields))


def play(
    position: object,
    lines: Iterable[str] = (),
    *,
    player: str = "left",
    first: str | None = None,
    friend: bool = False,
    seed: int = 1,
) -> Report:
    """Plays against perfect replies, with the `lines` that `upstar play` would read.

    The words are the reply to the last line. The report has `over`, `winner`, the legal
    `moves`, those `played`, and the lesson's `record`. To go on, add a line.
    """
    typed = [lines] if isinstance(lines, str) else list(lines)
    fields: dict[str, Any] = {
        "as": player,
        "first": first,
        "friend": friend,
        "seed": seed,
    }
    facts = request("play", "position", position, lines=typed, record=True, **fields)
    return Report(facts)


def lesson(record: str) -> Report:
    """The page for the text of a lesson record. Save it as .html to print it."""
    if not isinstance(record, str):
        raise InputError("expected the text of a lesson record")
    return Report(request("lesson", "record", record))


def heap(
    ruleset: object,
    *,
    up_to: int | None = None,
    prove: bool = False,
    show: int | None = None,
    compare: str | None = None,
) -> Report:
    """The table of a heap game, its period, and whether that is proved.

    The ruleset may be an expression in n, like "node_kayles(path(n))", or a function
    of n. Only an expression shows its form for every n, and so can be proved.
    """
    facts = request(
        "heap", "ruleset", ruleset, up_to=up_to, prove=prove, show=show, compare=compare
    )
    return Report(facts)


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
    """A picture of a position, a value, some thermographs or a heap ruleset.

    A position is drawn with its winning moves, as its boards alone, or as its tree.
    """
    if depth is not None:
        view = "tree"
    drawn = request("draw", "expression", subject, view=view, depth=depth, up_to=up_to)
    return Picture(drawn["svg"], drawn["tikz"])


@overload
def prove(
    question: str,
    *,
    output: None = None,
    checkpoint: File | None = None,
    client: "Client | None" = None,
    progress: Callable[[Settled], object] | None = None,
) -> str: ...
@overload
def prove(
    question: str,
    *,
    output: File,
    checkpoint: File | None = None,
    client: "Client | None" = None,
    progress: Callable[[Settled], object] | None = None,
) -> None: ...
def prove(
    question: str,
    *,
    output: File | None = None,
    checkpoint: File | None = None,
    client: "Client | None" = None,
    progress: Callable[[Settled], object] | None = None,
) -> str | None:
    """The certificate for a question such as "outcome(domineering(4, 4))".

    With `output`, it is written to that file as it is made, and compressed if it is
    large. `checkpoint`, `client` and `progress` are as for `solve`.
    """
    if not isinstance(question, str):
        raise InputError(
            "expected the text of a question, on built-in rulesets or rule files",
            'write it in quotes, like "outcome(domineering(4, 4))"',
        )
    if client is not None:
        from . import _cluster_proof

        pieces = _cluster_proof.pieces(client, question, checkpoint, progress)
        with contextlib.closing(pieces):
            if output is None:
                return "".join(pieces)
            _native.write_certificate(output, pieces)
        return None
    refuse_progress(progress)
    if output is None:
        proof = request("prove", "expression", question, checkpoint=checkpoint)
        return str(proof["certificate"])
    _native.prove_to_file(question, output, Context({}, checkpoint=checkpoint))
    return None


def check(certificate: str | os.PathLike[str]) -> str:
    """The claim that a certificate proves, given its text or the `Path` of its file.

    If it does not prove it, this raises `Rejected`.
    """
    if isinstance(certificate, os.PathLike):
        verdict = json.loads(_native.check_file(certificate, Context({})))
    else:
        verdict = json.loads(_native.check(certificate, Context({})))
    if not verdict["valid"]:
        raise Rejected(f"line {verdict['line']}: {verdict['error']}")
    return str(verdict["claim"])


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
    outline: Iterable[str] = (),
    to_play: str | None = None,
    ignore_marks: bool = False,
) -> Report:
    """Analyses a Go endgame: a file, or the text of SGF or of a forum's diagram."""
    is_file = not (isinstance(record, str) and is_go_record(record))
    # Latin-1 has a character for each byte. The engine finds the file's true encoding.
    text = Path(record).read_bytes().decode("latin-1") if is_file else str(record)
    facts = request(
        "go",
        "record",
        text,
        bytes=is_file,
        move=move,
        safe=points(safe),
        dead=points(dead),
        region=region,
        komi=None if komi is None else str(komi),
        komaster=komaster,
        strict=strict,
        review=review,
        last=last,
        rules=rules,
        game=game,
        outline=points(outline),
        to_play=to_play,
        ignore_marks=ignore_marks,
    )
    return Report(facts)


def is_go_record(text: str) -> bool:
    """Whether some text is itself a record, and not the name of a file."""
    is_diagram = "$$" in text
    is_sgf = "(" in text and "[" in text and (";" in text or text.endswith(")"))
    return is_diagram or is_sgf


def points(names: Iterable[str]) -> list[str]:
    """The names of points, from a list or from one text like "D4, Q16"."""
    return names.replace(",", " ").split() if isinstance(names, str) else list(names)
