"""Sweeps, searches and censuses, here or on an executor."""

import json
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from os import PathLike
from typing import Any, NotRequired, TypedDict, TypeVar, cast

from . import _native

_Part = TypeVar("_Part")

_TASKS = 256
_MOST_THREADS = 1024
_SOUPS_IN_A_TASK = 20_000


class Lifespan(TypedDict):
    """A soup, and the step at which its fate begins."""

    seed: int
    steps: int


class Census(TypedDict):
    """What `ghostline census --json` prints."""

    version: int
    rule: str
    symmetry: NotRequired[str]
    soups: int
    objects: dict[str, int]
    """How many there are of each apgcode."""
    names: dict[str, str]
    """The common names, by apgcode."""
    samples: dict[str, int]
    """For each apgcode, the seed of a soup that leaves one."""
    unsettled: list[int]
    """The seeds of the soups that did not settle."""
    parts: list[list[int]]
    """Which soups these are: a seed, the first, and the one after the last."""
    longest: list[Lifespan]
    diehards: list[Lifespan]
    """The longest lived of the soups that left nothing."""
    growing: dict[str, list[int]]
    """The seeds of unsettled soups, by the way in which they grow."""
    rare: list[str]


def _check(threads: int | None) -> None:
    if threads is not None and not 1 <= threads <= _MOST_THREADS:
        raise ValueError(f"expected from 1 to {_MOST_THREADS} threads, or None")


def _in_parts(
    work: Callable[[int, int, int | None], _Part],
    span: range,
    threads: int | None,
    executor: Executor | None,
    size: int,
) -> list[_Part]:
    """Do all of `span` here on so many `threads`, or else in tasks of one thread each."""
    _check(threads)
    if size < 1:
        raise ValueError("`task_size` must be at least 1")
    if executor is None or not span:
        return [work(span.start, span.stop, threads)]
    tasks = [
        executor.submit(work, first, min(first + size, span.stop), 1) for first in span[::size]
    ]
    try:
        return [task.result() for task in tasks]
    finally:
        for task in tasks:
            task.cancel()


def sweep(
    source: _native.World | str | PathLike[str],
    vary: Mapping[str, str | Iterable[object]],
    *,
    steps: int | None = None,
    max_steps: int | None = None,
    sample: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    task_size: int | None = None,
    **parameters: object,
) -> list[dict[str, Any]]:
    """Find the fate, or the state after `steps`, for every combination of values.

    Each entry of `vary` is a parameter with its values, or with a text such as `"5..60"` or
    `"1..2/11"`. Other keywords set parameters. The rows are ready for `pandas.DataFrame`, and one
    that failed has an `error`. An `executor` gets them in tasks of `task_size`, or in about 256.
    A model in Python uses one core, unless the executor has processes. `sample` takes only so
    many rules of a range such as `"B3/S23..B34-a8/S2378"`, at random.
    """
    plan = _native.Sweep.of(source, dict(vary), steps, max_steps, sample, parameters)
    size = -(-len(plan) // _TASKS) if task_size is None else task_size
    parts = _in_parts(partial(_native.Sweep.rows, plan), range(len(plan)), threads, executor, size)
    return [row for part in parts for row in part]


def solve(
    source: _native.World | str | PathLike[str],
    vary: Mapping[str, str | tuple[float, float]],
    goal: str,
    *,
    steps: int | None = None,
    max_steps: int | None = None,
    samples: int | None = None,
    threads: int | None = None,
    **parameters: object,
) -> dict[str, Any] | None:
    """Find values that bring about a `goal`, at the fate or after `steps`, and give their row.

    Each entry of `vary` is a parameter with the two ends of its range, or with a text such as
    `"0..100mm"`. A goal is `"fate=goal"`, a bound such as `"lost_volume>0"`, `"min:KEY"` or
    `"max:KEY"`. If none is found it gives `None`, and a warning says what was tried.
    """
    _check(threads)
    ranges = [it if isinstance(it, str) else "..".join(map(str, it)) for it in vary.values()]
    ends = {name: typed.split("..")[-1:] for name, typed in zip(vary, ranges, strict=True)}
    plan = _native.Sweep.of(source, ends, steps, max_steps, None, parameters)
    return plan.solve(ranges, goal, samples, threads)


def census(
    soups: int,
    *,
    rule: str = "B3/S23",
    symmetry: str | None = None,
    seed: int = 0,
    first: int = 0,
    threads: int | None = None,
    executor: Executor | None = None,
    task_size: int = _SOUPS_IN_A_TASK,
) -> Census:
    """Count the objects that random soups settle into, from soup `first` of the series `seed`.

    A soup is a `soup:16x16`, or with a `symmetry` such as `"D8_1"` one of Catagolue's.
    An `executor` gets the soups in tasks of `task_size`. The result is the same.
    """
    work = partial(_native.census, rule, symmetry, seed)
    parts = _in_parts(work, range(first, first + soups), threads, executor, task_size)
    return cast(Census, json.loads(_native.merge_censuses(parts[0], parts[1:])))


def merge_censuses(first: Census, *others: Census) -> Census:
    """Add up censuses of one rule. No soup may be in two of them."""
    merged = _native.merge_censuses(json.dumps(first), [json.dumps(other) for other in others])
    return cast(Census, json.loads(merged))
