"""The client's side of one certificate from a Dask cluster.

Once the cluster has found the winner, the client makes the top of the proof. The
workers write its larger lemmas, as parts that can be joined in any order.
"""

import contextlib
import json
import uuid
import zlib
from collections.abc import Callable, Generator, Iterator

from distributed import Client, as_completed

from . import _cluster_worker, _native
from ._cluster_search import ClientContext, Deadline, Search, require_client
from ._cluster_worker import Briefing, Subject
from ._limits import CURRENT
from ._reports import File, Settled

#: The parts differ much in size, so each worker gets several.
PARTS_PER_WORKER = 8


def pieces(
    client: Client,
    question: str,
    checkpoint: File | None,
    progress: Callable[[Settled], object] | None,
) -> Generator[str, None, None]:
    """The text of the certificate, a piece at a time."""
    require_client(client)
    context = ClientContext({}, checkpoint=checkpoint)
    coordinator = _native.Coordinator.for_question(question, context)
    with contextlib.closing(coordinator):
        subject = Subject(coordinator.game, coordinator.files)
        with contextlib.closing(Search(client, coordinator, subject)) as search:
            search.run(progress)
            wanted = PARTS_PER_WORKER * max(1, len(client.nthreads()))
            context = ClientContext({}, coordinator.files)
            outline = json.loads(coordinator.outline(question, wanted, context))
            yield outline["heading"]
            if outline["parts"]:
                briefing = Briefing(search.game, search.subject, coordinator.summary())
                orders = [json.dumps(part) for part in outline["parts"]]
                yield from parts(client, briefing, orders, search.deadline)
            yield outline["closing"]


def parts(
    client: Client, briefing: Briefing, orders: list[str], deadline: Deadline
) -> Iterator[str]:
    """Dask gives the part of a worker that dies to another."""
    # As the result of a task, the briefing is sent from the client only once.
    shared = client.submit(_cluster_worker.keep, briefing, pure=False)
    limits = CURRENT.get()._replace(time=None)
    futures = {
        client.submit(
            _cluster_worker.write_part,
            shared,
            order,
            limits._asdict(),
            key=f"upstar-{uuid.uuid4().hex}",
        )
        for order in orders
    }
    try:
        for future in as_completed(futures, timeout=deadline.seconds_left()):
            yield zlib.decompress(future.result()).decode()
            futures.remove(future)
            future.release()
    except TimeoutError:
        raise deadline.error() from None
    finally:
        with contextlib.suppress(Exception):
            client.cancel(futures)
