import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ghostline
import numpy as np
import pytest

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize("source", ["soup", "acorn", "valleys", "galton", "landscape"])
def test_a_pickled_world_goes_on_as_the_first_and_shows_as_a_picture(source):
    world = ghostline.open(source).step(30)
    copy = pickle.loads(pickle.dumps(world))
    assert copy == world != world.step()
    assert copy.step(20).report == world.future(2, every=10)[1].report
    assert world._repr_png_().startswith(b"\x89PNG")


def test_a_fate_pickles():
    fate = pickle.loads(pickle.dumps(ghostline.open("glider").fate()))
    assert (fate.verdict, fate.period, fate.state) == ("cycle", 64, ghostline.open("glider"))


def test_a_setting_keeps_the_past(tmp_path):
    game = ghostline.open("pinhole").drag("wall", (-80, 120), (200, -20)).step(9).set(gravity=0.1)
    game.save(tmp_path / "game.ghost")
    inputs = json.loads((tmp_path / "game.ghost").read_text())["inputs"]
    assert [step for step, _ in inputs] == [0, 9]
    assert game.act("restart").report["balls"][0]["y"] == 240


def test_the_wheel_has_the_program():
    program = Path(sys.executable).with_name("ghostline")
    printed = subprocess.check_output([program, "fate", "glider", "--json"])
    assert json.loads(printed) == ghostline.open("glider").fate().report


def test_a_seed_that_comes_too_late_for_its_soup_is_a_warning():
    with pytest.warns(UserWarning, match="has its cells already"):
        ghostline.sweep(ghostline.open("soup:8x8"), {"seed": [1, 2]}, steps=0)


def test_a_grid_steps_as_numpy_would_step_it():
    soup = ghostline.open("soup:30x20", torus="30x20", seed=4)
    cells = soup.grid()
    around = sum(np.roll(cells, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - cells
    assert cells.shape == (20, 30)
    assert (soup.step().grid() == ((around == 3) | (around == 2) & (cells == 1))).all()


def test_a_trajectory_in_flight_is_a_parabola():
    path = ghostline.open("pinhole", physics="rolling", gravity=0.02).trajectory(40, every=10)
    assert path.shape == (5, 1, 2)
    assert np.allclose(path[0, 0, 1] - path[:, 0, 1], 0.01 * np.arange(0, 41, 10) ** 2)


def test_water_and_huge_numbers_come_over_whole():
    assert ghostline.open("heights:5,1,3").fate().state.grid("depth").tolist() == [[0, 2, 0]]
    assert ghostline.open("puddle", rain=False).trace(9, every=9)[1] == {"step": 9, "water": 0}
    assert ghostline.open("gun").step(2**30).report["population"] == 178_957_021


def test_faults_are_ordinary_exceptions(tmp_path):
    glider = ghostline.open("glider")
    for error, message, call in [
        (FileNotFoundError, "no such file", lambda: ghostline.open(tmp_path / "none.rle")),
        (ValueError, "no parameter `size`", lambda: glider.set(size=3)),
        (ValueError, "at least 1", lambda: glider.future(2, every=0)),
        (OverflowError, "negative", lambda: glider.step(-1)),
        (ValueError, "format is unknown", lambda: glider.record(tmp_path / "a.doc")),
        (OSError, "No such file", lambda: glider.save(tmp_path / "none" / "a.rle")),
        (ValueError, "this world has none", lambda: ghostline.open("pinhole").grid()),
        (ValueError, "is no range", lambda: ghostline.sweep(glider, {"torus": "5..x"})),
        (RuntimeError, "outgrows", lambda: ghostline.open("soup:5000", memory="1M").step()),
        (RuntimeError, "outgrows", lambda: ghostline.open("soup:5000", memory="1M").fate()),
        (ValueError, "life-like", lambda: ghostline.census(1, rule="WireWorld")),
        (ValueError, "shape", lambda: ghostline.fill([1, 2, 3])),
        (TypeError, "integers or floats", lambda: ghostline.fill([["a"]])),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_a_guess_about_a_file_is_a_warning(tmp_path):
    (tmp_path / "map.csv").write_text("1,2\n3,-9999\n")
    with pytest.warns(UserWarning, match='took -9999 for no data; nodata_value="none"'):
        assert np.isnan(ghostline.open(tmp_path / "map.csv").grid()[1, 1])


@pytest.mark.parametrize(
    "endless",
    [
        lambda: ghostline.open("billiard").step(10**15),
        lambda: ghostline.open("billiard").fate(10**15),
        lambda: ghostline.sweep("billiard", {"vx": [1, 2]}, steps=10**15),
        lambda: ghostline.census(10**12),
    ],
)
def test_other_threads_run_during_long_work_and_ctrl_c_ends_it(endless):
    def interrupt():
        time.sleep(0.3)
        os.kill(os.getpid(), signal.SIGINT)

    # A job in the background inherits an order to ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        endless()


def test_any_executor_gives_the_same_rows_and_counts():
    vary = {"torus": [4, 9, 12], "seed": "1..4"}
    rows = ghostline.sweep("soup:8x8", vary, steps=5)
    assert ["error" in row for row in rows] == [True] * 4 + [False] * 8
    with ThreadPoolExecutor(3) as executor:
        assert ghostline.sweep("soup:8x8", vary, steps=5, executor=executor, task_size=5) == rows
        whole = ghostline.census(50, executor=executor, task_size=7)
    assert ghostline.merge_censuses(ghostline.census(30, first=20), ghostline.census(20)) == whole


@pytest.mark.parametrize(
    "page", ["start-python.md", "models.md", "python.md", "clusters.md", "terrain-recipes.md"]
)
def test_the_examples_of_the_guides_run(page, tmp_path):
    blocks = (DOCS / page).read_text().split("```python\n")[1:]
    (tmp_path / "guide.py").write_text("".join(block.split("```")[0] for block in blocks))
    assert blocks
    subprocess.run([sys.executable, "guide.py"], cwd=tmp_path, check=True)


def test_solve_finds_a_row_or_warns_of_what_it_tried():
    row = ghostline.solve("puzzle-1", {"vx": (-1, 1)}, "fate=goal")
    assert [row] == ghostline.sweep("puzzle-1", {"vx": [row["vx"]]})
    assert row["fate"] == "goal"
    savings = ghostline.model(
        start=lambda: {"sum": 1.0}, step=lambda it, rate=0.1: {"sum": it["sum"] * (1 + rate)}
    )
    assert ghostline.solve(savings, {"rate": "0..1"}, "sum>=2", steps=10)["rate"] == pytest.approx(
        2**0.1 - 1, abs=1e-6
    )
    with pytest.warns(UserWarning, match="none in 8 rows"):
        assert ghostline.solve("glider", {"torus": (5, 12)}, "period>100") is None
