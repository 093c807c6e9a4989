"""A forked process has the memory of its parent's threads, but not the threads."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import ghostline
import numpy as np
import pytest


def everything(folder):
    """Call each function that shares its work among threads, with enough work that it does."""
    heights = np.random.default_rng(1).random((600, 600))
    landscape = ghostline.open("landscape:600x600", rain=0.1)
    landscape.save(folder / "map.tif")
    return [
        ghostline.fill(heights).sum(),
        landscape.step().report,
        ghostline.open(folder / "map.tif").fate().report,
        ghostline.open("soup:2048x2048", torus=2048).step(64).report,
        ghostline.sweep("landscape:600x600", {"rain": [0.1, 0.2]}, steps=1),
        ghostline.census(20),
    ]


def forked(work, *arguments):
    pool = ProcessPoolExecutor(1, multiprocessing.get_context("fork"))
    try:
        return pool.submit(work, *arguments).result(timeout=600)
    finally:
        # Leaving the pool in the usual way would wait for a child that hangs.
        for child in list(pool._processes.values()):
            child.kill()


def here_and_in_a_fork(folder):
    return everything(folder), forked(everything, folder)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="no fork here")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_every_function_works_in_a_child_and_a_grandchild(tmp_path):
    own = everything(tmp_path)
    assert forked(here_and_in_a_fork, tmp_path) == (own, own)
