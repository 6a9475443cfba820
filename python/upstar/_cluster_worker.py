"""A Dask worker's side of one search. Its tables last from job to job."""

import contextlib
import threading
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import cloudpickle  # type: ignore[import-untyped]
from distributed import get_worker

from . import _native
from ._engine import Context
from ._limits import LEAST_MEMORY, Limits, limits

#: Dask pauses a worker at 80% of its limit.
SAFE_SHARE = 0.7


class Subject(NamedTuple):
    """The game, as an expression or an object, with the rule files that it needs."""

    position: object
    files: dict[str, str]


# Dask would look for other tasks in every item of a tuple or a dataclass.
class Order:
    """A job, with all that its worker has yet to be told."""

    def __init__(
        self,
        *,
        key: str,
        game: str,
        subject: bytes | None,
        segments: list[bytes],
        job: str,
        limits: Limits,
    ) -> None:
        self.key = key
        #: A digest of the subject.
        self.game = game
        #: Pickled, and only for a worker that has not had it.
        self.subject = subject
        self.segments = segments
        self.job = job
        #: The time is that of the job.
        self.limits = limits


class Briefing:
    """What a worker needs for a part of a certificate, if it has not searched the game."""

    def __init__(self, game: str, subject: bytes, summary: bytes) -> None:
        #: These two are as in an order.
        self.game = game
        self.subject = subject
        #: The costliest results of the search.
        self.summary = summary


class Outcome(NamedTuple):
    report: str
    segment: bytes


@dataclass
class Desk:
    """What one worker holds. It has the tables of one game at a time."""

    #: The bytes that a search may take, if the worker has a limit.
    memory: int | None = None
    #: Held for a job. That of a client which was killed may still be running.
    lock: threading.Lock = field(default_factory=threading.Lock)
    game: str | None = None
    helper: _native.Helper | None = None
    #: For the job that is running, by its key.
    recalls: dict[str, _native.Recall] = field(default_factory=dict)

    def helper_for(self, game: str) -> _native.Helper | None:
        return self.helper if self.game == game else None

    def take_up(self, game: str, pickled: bytes) -> _native.Helper:
        """Drops the tables of any other game."""
        self.helper = None
        subject: Subject = cloudpickle.loads(pickled)
        context = Context({}, subject.files)
        self.helper = _native.Helper(context.expression(subject.position), context)
        self.game = game
        return self.helper


#: A process may have several workers.
DESKS: WeakKeyDictionary[Any, Desk] = WeakKeyDictionary()


@contextlib.contextmanager
def at_the_desk(given: Limits) -> Iterator[Desk]:
    """This worker's desk, for one task at a time and with all its threads."""
    worker = get_worker()
    if worker not in DESKS:
        DESKS[worker] = Desk(memory=room_on(worker))
    desk = DESKS[worker]
    memory = given.memory or desk.memory
    threads = given.threads or worker.state.nthreads
    with desk.lock, limits(memory=memory, threads=threads):
        try:
            yield desk
        except BaseException:
            desk.helper = None
            raise
        finally:
            desk.recalls.clear()


def work(order: Order) -> Outcome | None:
    """Does a job, unless the worker has lost the game."""
    with at_the_desk(order.limits) as desk:
        helper = desk.helper_for(order.game)
        if helper is None:
            if order.subject is None:
                return None
            helper = desk.take_up(order.game, order.subject)
        recall = desk.recalls[order.key] = _native.Recall()
        helper.learn(order.segments, Context({}))
        with limits(time=order.limits.time):
            report = helper.work(order.job, recall, Context({}))
        return Outcome(report, helper.take_segment())


def keep(briefing: Briefing) -> Briefing:
    return briefing


def write_part(briefing: Briefing, order: str, given: dict[str, Any]) -> bytes:
    """One part of a certificate, compressed."""
    with at_the_desk(Limits(**given)) as desk:
        helper = desk.helper_for(briefing.game)
        if helper is None:
            helper = desk.take_up(briefing.game, briefing.subject)
            helper.learn([briefing.summary], Context({}))
        recall = desk.recalls[order] = _native.Recall()
        text = helper.write_part(order, recall, Context({}))
    return zlib.compress(text.encode(), level=1)


def room_on(worker: Any) -> int | None:
    """Half the worker's limit, or less if Python itself takes much of that."""
    limit = worker.memory_manager.memory_limit
    if not limit:
        return None
    left = SAFE_SHARE * limit - worker.monitor.get_process_memory()
    return max(LEAST_MEMORY, int(min(limit / 2, left)))


def recall(key: str, dask_worker: Any) -> None:
    """Ends the job with this key, if it is running."""
    desk = DESKS.get(dask_worker, Desk())
    if running := desk.recalls.get(key):
        running.set()


def forget(game: str, dask_worker: Any) -> None:
    """Ends any job on this game, and frees its tables."""
    desk = DESKS.get(dask_worker, Desk())
    if desk.game == game:
        desk.helper = None
        for running in list(desk.recalls.values()):
            running.set()
