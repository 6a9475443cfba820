"""What can go wrong."""

import json

#: Of a long line, a message shows so many characters before the fault, and from it on.
SHOWN_BEFORE = 60
SHOWN_AFTER = 80


class Error(Exception):
    """Why there is no answer.

    `span` is the characters of the expression `source` that are at fault.
    """

    __module__ = "upstar"

    def __init__(
        self,
        message: str,
        hint: str | None = None,
        source: str | None = None,
        span: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(message, hint, source, span)
        self.message = message
        self.hint = hint
        self.source = source
        self.span = span

    def __str__(self) -> str:
        text = self.message if self.hint is None else f"{self.message}; {self.hint}"
        if self.source is None or self.span is None:
            return text
        start, end = self.span
        before = self.source[:start].rpartition("\n")[2][-SHOWN_BEFORE:]
        after = self.source[start:].partition("\n")[0][:SHOWN_AFTER]
        underline = " " * len(before) + "^" * max(1, min(end - start, len(after)))
        return f"{text}\n  {before}{after}\n  {underline}"


class InputError(Error, ValueError):
    """The input is malformed, or asks something that has no answer."""

    __module__ = "upstar"


class RulesetError(InputError):
    """A ruleset's moves do not bear out its split, symmetry or impartiality."""

    __module__ = "upstar"


class Rejected(Error):
    """A certificate does not prove its claim."""

    __module__ = "upstar"


class LimitError(Error):
    """A limit was reached."""

    __module__ = "upstar"


class TimeLimitError(LimitError):
    """The time limit passed."""

    __module__ = "upstar"


class MemoryLimitError(LimitError):
    """The memory limit would have been passed."""

    __module__ = "upstar"


class SizeLimitError(LimitError):
    """The input or the answer is past a fixed limit of size."""

    __module__ = "upstar"


KINDS: dict[str, type[Error]] = {
    "input": InputError,
    "time limit": TimeLimitError,
    "memory limit": MemoryLimitError,
    "size limit": SizeLimitError,
}


def from_json(text: str) -> Error:
    """The exception for a failure that the engine reports."""
    failure = json.loads(text)
    kind = KINDS.get(failure["kind"], Error)
    span = None if failure["span"] is None else tuple(failure["span"])
    return kind(failure["error"], failure["hint"], failure["source"], span)
