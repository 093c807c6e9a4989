"""Prints what a Dask cluster of one and of two worker processes makes of each job."""

import time
from collections.abc import Callable
from functools import partial

import dask.array
import ghostline
from dask.distributed import Client

TASKS = 500
TRIES = 3


def seconds(work: Callable[[], object]) -> float:
    """Time one try."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measure(workers: int) -> dict[str, float]:
    """Time each job on a new cluster."""
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with Client(n_workers=workers, **options) as client:
        executor = client.get_executor(pure=False)
        sweep = partial(ghostline.sweep, "soup:32x32", torus=64, executor=executor)
        heights = dask.array.random.default_rng(1).random((4096, 4096), chunks=1024)
        jobs: dict[str, Callable[[], object]] = {
            f"{TASKS} tasks with nothing to do": lambda: sweep(
                {"seed": range(TASKS)}, steps=0, task_size=1
            ),
            "A census of 80,000 soups": lambda: ghostline.census(
                80_000, executor=executor, task_size=20_000
            ),
            "A sweep of 1,500 fates": lambda: sweep({"seed": range(1500)}),
            "A fill of 4096² cells of noise": lambda: ghostline.fill(heights).sum().compute(),
        }
        sweep({"seed": range(workers * 4)}, steps=0)  # The workers import the package.
        return {name: min(seconds(job) for _ in range(TRIES)) for name, job in jobs.items()}


if __name__ == "__main__":
    one, two = measure(1), measure(2)
    print("| Job | Seconds on one worker | On two | Gain |\n| --- | --- | --- | --- |")
    for name in one:
        print(f"| {name} | {one[name]:.1f} | {two[name]:.1f} | {one[name] / two[name]:.2f} |")
