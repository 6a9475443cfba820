"""Times a census in one process, and on one and two Dask workers.

Run it with the package installed.
"""

import tempfile
import time
from pathlib import Path

import upstar
from distributed import Client, LocalCluster

SWEEPS = [("domineering", (5, 5))]


def seconds(ruleset: str, board: tuple[int, int], client: Client | None) -> float:
    upstar.release_memory()
    with tempfile.TemporaryDirectory() as folder, upstar.limits(threads=1):
        start = time.perf_counter()
        upstar.census(ruleset, Path(folder, "census"), board=board, client=client)
        return time.perf_counter() - start


def on_workers(ruleset: str, board: tuple[int, int], count: int) -> float:
    with (
        LocalCluster(
            n_workers=count,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
        ) as cluster,
        Client(cluster) as client,
    ):
        return seconds(ruleset, board, client)


def main() -> None:
    print("| Boards | One process, s | One worker, s | Two workers, s | Speed-up |")
    print("|---|--:|--:|--:|--:|")
    for ruleset, board in SWEEPS:
        alone = seconds(ruleset, board, None)
        one = on_workers(ruleset, board, 1)
        two = on_workers(ruleset, board, 2)
        rows, columns = board
        times = f"{alone:.2f} | {one:.2f} | {two:.2f}"
        print(f"| {ruleset} {rows}×{columns} | {times} | {one / two:.1f} |")


if __name__ == "__main__":
    main()
