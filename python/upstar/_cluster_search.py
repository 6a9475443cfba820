"""The client's side of one search on a Dask cluster.

The engine decides who searches what. This sends its jobs, and passes each worker's
results on to the others, so that no disk need be shared.
"""

import contextlib
import hashlib
import itertools
import queue
import time
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
from distributed import Client, KilledWorker

from . import _cluster_worker, _native
from ._cluster_worker import Order, Outcome, Subject
from ._engine import Context, reply_about
from ._errors import MemoryLimitError, TimeLimitError
from ._limits import CURRENT, Limits
from ._reports import File, Settled

#: A job lasts so many seconds, or longer in a large cluster or a long search.
LEAST_SLICE = 0.5
SLICE_PER_WORKER = 0.01
SHARE_OF_ELAPSED = 1 / 200
MOST_SLICE = 30.0
#: While some workers are idle, jobs are so much shorter, since their reports make work.
HURRY = 0.25
#: A job that is stuck doubles its worker's time, and any other leaves so much of it.
PATIENCE_KEPT = 0.9
#: The seconds between looks at which workers there are.
BETWEEN_ROLL_CALLS = 1.0
#: A result that takes longer to fetch is given up, since its worker may have died.
MOST_FETCH = 20.0
#: A worker that falls behind by so many bytes of results misses the oldest.
MOST_UNSENT = 8 << 20


class ClientContext(Context):
    """The caller's limit on memory is for the workers."""

    @property
    def limits(self) -> Limits:
        return super().limits._replace(memory=None)


class Deadline:
    """The caller's limit on time, which is for the whole call."""

    def __init__(self) -> None:
        self.limit = CURRENT.get().time
        self.start = time.monotonic()

    def elapsed(self) -> float:
        return time.monotonic() - self.start

    def seconds_left(self) -> float | None:
        return None if self.limit is None else max(0, self.limit - self.elapsed())

    def error(self) -> TimeLimitError:
        return TimeLimitError(f"the time limit of {self.limit:g} s was reached")


@dataclass
class Worker:
    """A Dask worker, as the client knows it."""

    address: str
    #: What the engine knows it by.
    number: int
    #: Whether it has the game, and what was known when it joined.
    is_briefed: bool = False
    unsent: list[bytes] = field(default_factory=list)
    #: Its job, if it has one.
    future: Any = None
    is_recalled: bool = False
    #: Its jobs are so many times as long as usual, since the last ones were stuck.
    patience: float = 1
    has_reported: bool = False

    def tell(self, segment: bytes) -> None:
        self.unsent.append(segment)
        while len(self.unsent) > 1 and sum(map(len, self.unsent)) > MOST_UNSENT:
            del self.unsent[0]


class Search:
    """The jobs of one game, until the winner is known for both starters."""

    def __init__(
        self, client: Client, coordinator: _native.Coordinator, subject: Subject
    ) -> None:
        self.client = client
        self.coordinator = coordinator
        self.subject = cloudpickle.dumps(subject)
        #: Workers that have this game from an earlier client keep their tables.
        self.game = hashlib.sha256(self.subject).hexdigest()
        self.workers: dict[str, Worker] = {}
        self.numbers = itertools.count()
        self.finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        #: Messages to workers go from here, since one to a dead worker hangs for a while.
        self.messenger = ThreadPoolExecutor(4)
        self.deadline = Deadline()
        self.last_roll_call = float("-inf")

    def run(self, progress: Callable[[Settled], object] | None) -> None:
        while first := self.coordinator.starter():
            if self.deadline.seconds_left() == 0:
                raise self.deadline.error()
            self.call_the_roll()
            self.give_out_jobs()
            before = self.settled(first)
            if not self.take_reports():
                continue
            if self.coordinator.starter() == first:
                self.recall(lambda w: self.coordinator.is_moot(w.number))
                settled = self.settled(first)
            else:
                self.recall(lambda _: True)
                settled = Settled(first, before.moves, before.moves, 0, 0)
            if progress is not None:
                progress(settled)

    def settled(self, first: str) -> Settled:
        moves, replies = self.coordinator.settled()
        return Settled(first, *moves, *replies)

    def call_the_roll(self) -> None:
        """Takes on the workers that have joined, and gives up those that are gone."""
        if time.monotonic() - self.last_roll_call < BETWEEN_ROLL_CALLS:
            return
        self.last_roll_call = time.monotonic()
        present = self.client.nthreads()
        for address in self.workers.keys() - present.keys():
            self.lose(self.workers[address])
        for address in present.keys() - self.workers.keys():
            self.workers[address] = Worker(address, next(self.numbers))

    def lose(self, worker: Worker) -> None:
        """If it is still there, the next roll call takes it on afresh."""
        self.coordinator.lose(worker.number)
        if worker.future is not None:
            worker.future.cancel()
        del self.workers[worker.address]

    def give_out_jobs(self) -> None:
        idle = [worker for worker in self.workers.values() if worker.future is None]
        jobs = []
        for worker in idle:
            job = self.coordinator.assign(worker.number, len(self.workers))
            if job is None:
                break
            jobs.append(job)
        seconds = self.slice() * (HURRY if len(jobs) < len(idle) else 1)
        summary = None
        for worker, job in zip(idle, jobs, strict=False):
            if not worker.is_briefed:
                summary = summary or self.coordinator.summary()
                worker.unsent = [summary]
            self.send(worker, job, seconds * worker.patience)

    def slice(self) -> float:
        by_workers = SLICE_PER_WORKER * len(self.workers)
        by_time = SHARE_OF_ELAPSED * self.deadline.elapsed()
        return min(max(LEAST_SLICE, by_workers, by_time), MOST_SLICE)

    def send(self, worker: Worker, job: str, seconds: float) -> None:
        key = f"upstar-{uuid.uuid4().hex}"
        order = Order(
            key=key,
            game=self.game,
            subject=None if worker.is_briefed else self.subject,
            segments=worker.unsent,
            job=job,
            limits=CURRENT.get()._replace(time=seconds),
        )
        worker.future = self.client.submit(
            _cluster_worker.work, order, key=key, workers=[worker.address]
        )
        worker.future.add_done_callback(self.finished.put)
        worker.is_briefed = True
        worker.is_recalled = False
        worker.unsent = []

    def take_reports(self) -> bool:
        """Waits a moment for jobs to end, and says whether any has."""
        try:
            futures = [self.finished.get(timeout=0.1)]
        except queue.Empty:
            return False
        while not self.finished.empty():
            futures.append(self.finished.get())
        by_key = {w.future.key: w for w in self.workers.values() if w.future}
        for future in futures:
            if future.key in by_key:
                self.take_report(by_key[future.key])
        return True

    def take_report(self, worker: Worker) -> None:
        try:
            outcome: Outcome | None = worker.future.result(timeout=MOST_FETCH)
        except (KilledWorker, CancelledError, TimeoutError):
            outcome = None
        except MemoryLimitError:
            # It has dropped its tables. That is no use if its very first job filled them.
            if not worker.has_reported:
                raise
            outcome = None
        if outcome is None:
            self.lose(worker)
            return
        worker.future = None
        is_stuck = self.coordinator.receive(
            worker.number, outcome.report, outcome.segment, ClientContext({})
        )
        worker.patience = max(1, worker.patience * (2 if is_stuck else PATIENCE_KEPT))
        worker.has_reported = True
        for other in self.workers.values():
            if other is not worker and other.is_briefed:
                other.tell(outcome.segment)

    def recall(self, is_needless: Callable[[Worker], bool]) -> None:
        """Ends some jobs early. They still report, with what they have found."""
        for worker in self.workers.values():
            if worker.future and not worker.is_recalled and is_needless(worker):
                worker.is_recalled = True
                self.message(
                    [worker.address], _cluster_worker.recall, worker.future.key
                )

    def message(
        self, addresses: list[str], function: Callable[..., None], key: str
    ) -> Any:
        return self.messenger.submit(
            self.client.run, function, key, workers=addresses, on_error="ignore"
        )

    def close(self) -> None:
        """Stops all work on the game, and frees the workers' tables."""
        with contextlib.suppress(Exception):
            self.client.cancel([w.future for w in self.workers.values() if w.future])
            if present := list(self.client.nthreads()):
                self.message(present, _cluster_worker.forget, self.game).result(1)
        self.messenger.shutdown(wait=False, cancel_futures=True)


def require_client(client: object) -> None:
    if not isinstance(client, Client):
        raise TypeError(f"expected a distributed.Client, not {type(client).__name__}")


def solve(
    client: Client,
    position: object,
    exact: bool,
    checkpoint: File | None,
    progress: Callable[[Settled], object] | None,
) -> dict[str, Any]:
    """The facts of the report."""
    require_client(client)

    def search() -> str:
        context = ClientContext({}, checkpoint=checkpoint)
        expression = context.expression(position)
        context.refuse_foreign("a cluster")
        coordinator = _native.Coordinator(expression, context)
        try:
            subject = Subject(position, coordinator.files)
            if coordinator.starter():
                with contextlib.closing(Search(client, coordinator, subject)) as jobs:
                    jobs.run(progress)
            return coordinator.solution(exact, ClientContext({}))
        finally:
            coordinator.close()

    return reply_about(position, search)
