"""A census on a Dask cluster. Shards travel as bytes, so no disk need be shared."""

import shutil
import tempfile
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError
from itertools import islice
from pathlib import Path
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
from distributed import Client, KilledWorker, as_completed

from . import _native
from ._census import MOST_SHARDS, Census, Sweep
from ._engine import Known
from ._errors import InputError
from ._limits import CURRENT, Limits, limits

SHARDS_FOR_A_THREAD = 4
FEWEST_SHARDS = 8
#: So many shards are sent out ahead of the workers, whose number may grow.
AHEAD = 1024
#: Dask itself runs a shard again when its worker dies. After it gives up, the shard is sent so many times more.
RETRIES = 2


def run_shard(pickled: bytes, shard: tuple[int, int], allowed: Limits) -> bytes:
    """Runs on a worker. Dask gives each task one thread."""
    time, memory, threads = allowed
    with tempfile.TemporaryDirectory() as folder, limits(time, memory, threads or 1):
        file = Path(folder, "shard")
        cloudpickle.loads(pickled).run(file, shard)
        return file.read_bytes()


def plan(
    sweep: Sweep, db: Path, trial: Path, wanted: int | None, usual: int
) -> tuple[Sweep, int, set[int]]:
    """The sweep with its files, the number of shards, and those that `db` has."""
    # A shard that is all but empty finds any slip in the request, and the names that the census uses.
    sweep, name, family = sweep.run(trial, (MOST_SHARDS // 2, MOST_SHARDS))
    if not db.exists() or db.stat().st_size == 0:
        return sweep, wanted or usual, set()
    [(rules, keeps_positions, cap)] = Census(trial)._rows(
        "SELECT rules, keeps_positions, cap FROM sweeps, runs"
    )
    runs = Census(db)._rows(
        "SELECT shard, shards, is_complete AND cap IS ? AND rules = ? AND keeps_positions = ? "
        "FROM runs JOIN sweeps ON id = sweep WHERE ruleset = ? AND family = ?",
        (cap, rules, keeps_positions, name, family),
    )
    if (
        not all(is_done for _, _, is_done in runs)
        or len({shards for _, shards, _ in runs}) > 1
    ):
        raise InputError(
            f"{db} has another sweep of {name} on {family}, which a cluster cannot go on with",
            "name a new file",
        )
    if runs and isinstance(sweep.ruleset, Known) and sweep.ruleset._is_foreign:
        # A sweep first tests what the file holds against the rules of a class, which may have changed.
        sweep.run(Path(shutil.copyfile(db, trial)), (MOST_SHARDS // 2, MOST_SHARDS))
    return (
        sweep,
        runs[0][1] if runs else wanted or usual,
        {shard for shard, _, _ in runs},
    )


def run(
    client: Client,
    sweep: Sweep,
    db: Path,
    wanted: int | None,
    progress: Callable[[int, int], object],
) -> None:
    with tempfile.TemporaryDirectory() as folder:
        usual = max(
            FEWEST_SHARDS, SHARDS_FOR_A_THREAD * sum(client.nthreads().values())
        )
        sweep, shards, done = plan(sweep, db, Path(folder, "trial"), wanted, usual)
        pickled, file = cloudpickle.dumps(sweep), Path(folder, "shard")
        waiting = iter([shard for shard in range(1, shards + 1) if shard not in done])
        running: dict[Any, tuple[int, int]] = {}
        finished = as_completed(loop=client.loop)

        def send(shard: int, tries: int) -> None:
            key = f"upstar-{uuid.uuid4().hex}"
            future = client.submit(
                run_shard, pickled, (shard, shards), CURRENT.get(), key=key
            )
            running[future] = (shard, tries)
            finished.add(future)

        try:
            for shard in islice(waiting, AHEAD):
                send(shard, 0)
            for future in finished:
                shard, tries = running.pop(future)
                try:
                    file.write_bytes(future.result())
                except (KilledWorker, CancelledError):
                    if tries == RETRIES:
                        raise
                    send(shard, tries + 1)
                    continue
                _native.merge(db, file)
                done.add(shard)
                progress(len(done), shards)
                for shard in islice(waiting, 1):
                    send(shard, 0)
        finally:
            client.cancel(list(running))
