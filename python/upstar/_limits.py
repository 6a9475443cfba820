"""What each call may spend."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ._errors import InputError

Limits = tuple[float | None, int | None, int | None]

CURRENT: ContextVar[Limits] = ContextVar("limits", default=(None, None, None))


def in_bytes(size: int | str) -> int:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) *([kmgt]?)i?b?", str(size).strip().lower())
    count = (
        int(float(found[1]) * 1024 ** " kmgt".index(found[2] or " ")) if found else 0
    )
    if count < 1 << 20:
        raise InputError(
            f"the memory limit must be at least 1M, like '500M' or '2G', but it is {size!r}"
        )
    return min(count, 1 << 62)


def dask_share() -> int | None:
    """In a task on a Dask worker with a memory limit, that task's part of half the limit.

    Dask pauses a worker at 80% of its limit and kills it at 95%, but the system knows nothing of that limit.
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
    """The limits on a call that this thread makes now. The engine has a default for each that is None."""
    time, memory, threads = CURRENT.get()
    return time, memory or dask_share(), threads


@contextmanager
def limits(
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
) -> Iterator[None]:
    """Limits each call that this thread makes in a `with` block.

    `time` is in seconds, and `memory` in bytes or like "2G". What is not given stays as it was: at first no
    time limit, half of the memory that the process or its Dask worker may have, and all cores.
    """
    if (time is not None and not time > 0) or (
        threads is not None and not 1 <= threads <= 1024
    ):
        raise InputError(
            "the time limit must be positive, and the threads from 1 to 1024"
        )
    old_time, old_memory, old_threads = CURRENT.get()
    token = CURRENT.set(
        (
            time or old_time,
            old_memory if memory is None else in_bytes(memory),
            threads or old_threads,
        )
    )
    try:
        yield
    finally:
        CURRENT.reset(token)
