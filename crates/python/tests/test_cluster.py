"""A real cluster of worker processes, one of which is killed in the middle of its work."""

import os
import signal
from contextlib import suppress

import dask.array
import ghostline
import numpy as np
import pytest
from dask.distributed import Client, WorkerPlugin


class Assassin(WorkerPlugin):
    """Kills the first worker that begins its third task with `word` in its name."""

    def __init__(self, word, witness):
        self.word, self.witness, self.begun = word, witness, 0

    def transition(self, key, start, finish, **details):
        self.begun += finish == "executing" and self.word in str(key)
        if self.begun == 3:
            with suppress(FileExistsError):
                self.witness.touch(exist_ok=False)
                os.kill(os.getpid(), signal.SIGKILL)


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with Client(n_workers=2, processes=True, **options) as client:
        yield client


@pytest.fixture
def kill_at(client, tmp_path):
    witness = tmp_path / "killed"
    client.wait_for_workers(2)
    yield lambda word: client.register_plugin(Assassin(word, witness), name="assassin")
    assert witness.exists()


def test_a_sweep(client, kill_at, tmp_path):
    pattern = tmp_path / "r.rle"
    pattern.write_text("b2o$2o$bo!")
    vary = {"torus": "2..25", "rule": "B3/S23..B36/S23"}
    kill_at("rows")
    rows = ghostline.sweep(pattern, vary, executor=client.get_executor(), task_size=4)
    assert rows == ghostline.sweep(pattern, vary)


def test_a_sweep_of_a_world_that_no_file_holds(client):
    dammed = ghostline.open("landscape:60x40").drag("dam", (30, 0), (30, 40))
    vary = {"rain": "0..0.1/6"}
    rows = ghostline.sweep(dammed, vary, steps=1, executor=client.get_executor())
    assert rows == ghostline.sweep(dammed, vary, steps=1)
    assert rows[-1]["volume"] > 0


def test_a_census(client, kill_at):
    kill_at("census")
    counts = ghostline.census(300, seed=3, executor=client.get_executor(), task_size=25)
    assert counts == ghostline.census(300, seed=3)


@pytest.mark.parametrize("round_", ["rim", "surface"])
def test_a_fill(client, kill_at, round_):
    heights = ghostline.open("landscape:300x200").grid().astype("f4")
    kill_at(round_)
    filled = ghostline.fill(dask.array.from_array(heights, (70, 64))).compute(optimize_graph=False)
    assert np.array_equal(filled, ghostline.fill(heights))


def test_a_sweep_of_a_model_from_a_notebook_runs_on_the_workers(client):
    world = ghostline.model(lambda: 0, lambda place, sides=5: (place + 1) % sides)
    rows = ghostline.sweep(world, {"sides": range(2, 9)}, executor=client.get_executor())
    assert [row["period"] for row in rows] == list(range(2, 9))
