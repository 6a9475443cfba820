"""What each call may spend."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from ._errors import InputError

UNITS = {"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40}
LEAST_MEMORY = 1 << 20
#: As good as no limit, and small enough for the engine's arithmetic.
MOST_MEMORY = 1 << 62
MOST_THREADS = 1024


class Limits(NamedTuple):
    """The engine has a default for each that is None."""

    #: In seconds.
    time: float | None = None
    #: In bytes.
    memory: int | None = None
    threads: int | None = None


DEFAULT = Limits()
CURRENT: ContextVar[Limits] = ContextVar("limits", default=DEFAULT)


def in_bytes(size: int | str) -> int:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) *([kmgt]?)i?b?", str(size).strip().lower())
    count = int(float(found[1]) * UNITS[found[2]]) if found else 0
    if count < LEAST_MEMORY:
        raise InputError(
            "the memory limit must be at least 1M, like '500M' or '2G', "
            f"but it is {size!r}"
        )
    return min(count, MOST_MEMORY)


def dask_share() -> int | None:
    """In a task on a Dask worker with a memory limit, that task's part of half of it.

    Dask pauses a worker at 80% of its limit and kills it at 95%, but the system knows
    nothing of that limit.
    """
    get_worker = getattr(sys.modules.get("distributed"), "get_worker", None)
    if get_worker is None:
        return None
    try:
        worker = get_worker()
    except ValueError:
        return None
    limit = worker.memory_manager.memory_limit
    return int(limit // 2 // worker.state.nthreads) if limit else None


def in_force() -> Limits:
    """The limits on a call that this thread makes now."""
    current = CURRENT.get()
    return Limits(current.time, current.memory or dask_share(), current.threads)


@contextmanager
def limits(
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Iterator[None]:
    """Limits each call that this thread makes in a `with` block.

    `time` is in seconds, and `memory` in bytes or like "2G". What is not given stays as
    it was: at first no time limit, half of the memory that the process or its Dask
    worker may have, and all cores.
    """
    is_time_sound = time is None or time > 0
    are_threads_sound = threads is None or 1 <= threads <= MOST_THREADS
    if not (is_time_sound and are_threads_sound):
        raise InputError(
            f"the time limit must be positive, and the threads from 1 to {MOST_THREADS}"
        )
    outer = CURRENT.get()
    inner = Limits(
        time=time or outer.time,
        memory=outer.memory if memory is None else in_bytes(memory),
        threads=threads or outer.threads,
    )
    token = CURRENT.set(inner)
    try:
        yield
    finally:
        CURRENT.reset(token)
