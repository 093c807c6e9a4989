"""Models from Python: their states, parameters, chance and purity."""

import importlib.util
import itertools
import multiprocessing
import os
import pickle
import random
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from typing import Annotated, Literal

import ghostline
import numpy as np
import pytest


def module_at(path):
    module = importlib.util.module_from_spec(importlib.util.spec_from_file_location("ball", path))
    module.__spec__.loader.exec_module(module)
    return module


def test_a_file_a_module_and_functions_make_the_same_world(ball):
    module = module_at(ball)
    opened = ghostline.open(ball, width=20)
    for world in [
        ghostline.model(module, width=20),
        ghostline.model(module.start, module.step, module.draw, width=20),
        ghostline.model(start=module.start, step=module.step, draw=module.draw).set(width=20),
    ]:
        assert type(world) is type(opened)
        assert world.fate().report == opened.fate().report
        assert world.step(7)._repr_png_() == opened.step(7)._repr_png_()


class Walker:
    def __init__(self, sides=6):
        self.sides, self.place = sides, 0

    def step(self, stride=1):
        self.place = (self.place + stride) % self.sides


def test_an_object_is_left_as_it_is_and_a_class_has_parameters():
    walker = Walker(10)
    assert ghostline.model(walker, stride=4).fate().period == 5
    assert walker.place == 0
    assert ghostline.model(Walker, sides=7).fate().period == 7


@dataclass
class Nest:
    cells: np.ndarray
    names: dict = field(default_factory=lambda: {"deep": [[0]], "nothing": float("nan")})


def churn(nest):
    nest.cells[:] = np.roll(nest.cells, 1)
    nest.names["deep"][0][0] ^= 1
    return nest


def test_a_step_may_change_its_argument_and_states_are_equal_by_value():
    first = ghostline.model(lambda: Nest(np.arange(5.0)), churn)
    later = first.future(10)
    assert [world.state.cells[0] for world in [first, *later[:5]]] == [0, 4, 3, 2, 1, 0]
    first.state.cells[:] = 9
    assert later[9] == first != later[4]
    assert first.fate().period == len({first, *later}) == 10


def test_annotations_give_ranges_and_choices():
    def step(
        state,
        count: range(1, 6) = 2,
        share: Annotated[float, (0, 1), "A share"] = 0.5,
        way: Literal["up", "down"] = "up",
        is_on=True,
    ):
        return count, share, way, is_on

    world = ghostline.model(lambda: (), step)
    assert world.set(count=5, share=1, way="down", is_on=False).step().state == (
        5,
        1,
        "down",
        False,
    )
    for wrong in [{"count": 6}, {"count": 1.5}, {"share": -1}, {"way": "left"}]:
        with pytest.raises(ValueError, match="expected"):
            world.set(**wrong)


def test_measures_positions_endings_and_inputs():
    def move(state, x, y):
        state.update(x=x, y=y)

    world = ghostline.model(
        start=lambda: {"x": 0, "y": 0, "name": "a"},
        step=lambda state: state | {"x": state["x"] + 1},
        positions=lambda state: [(state["x"], state["y"])],
        ending=lambda state: state["x"] == 9 and "goal",
        click=move,
        drag=lambda state, x, y: move(state, -x, -y),
        key_r=lambda state: move(state, 0, 0),
    )
    assert world.step(2).report == {"world": "model", "step": 2, "x": 2, "y": 0}
    assert world.click(5, 1).trajectory(2)[:, 0].tolist() == [[5, 1], [6, 1], [7, 1]]
    assert world.drag("pointer", (1, 1), (2, 3)).state["y"] == -3
    assert world.step(4).act("key_r") == world
    fate = world.click(5, 1).fate()
    assert (fate.verdict, fate.transient, fate.state.step(5).state["x"]) == ("goal", 4, 9)


def wander(state):
    return [*state, random.random(), np.random.normal()]


def test_chance_is_that_of_a_plain_loop_with_the_same_seed():
    world = ghostline.model(list, wander, seed=7)
    random.seed(7)
    np.random.seed(7)
    plain = []
    for steps in range(1, 40):
        plain = wander(plain)
        # This also shows that a world leaves the program's own generators alone.
        assert world.step(steps).state == plain
    assert world.set(seed=8).step().state != plain[:2]


def test_a_generator_with_no_seed_gets_one_from_the_world():
    world = ghostline.model(lambda: 0.0, lambda _: np.random.default_rng().random())
    assert world.step(3) == world.step().step(2) != world.step(2)


def test_no_cycle_is_found_while_chance_goes_on():
    coin = ghostline.model(lambda: 0, lambda _: random.randrange(2))
    assert coin.fate(200).verdict == "unknown"


def test_impurity_is_named_and_proves_nothing():
    ticks = itertools.count()

    def step(state):
        state["cells"][1, 2] = next(ticks)

    world = ghostline.model(lambda: {"cells": np.zeros((3, 3))}, step)
    for attempt in [world.step, world.fate]:
        with pytest.raises(RuntimeError, match=r"not pure.*`state\['cells'\]\[1, 2\]` was"):
            attempt()


@pytest.mark.parametrize(
    ("top", "counting", "name"),
    [
        ("calls = 0", "global calls; calls += 1; n = calls", "calls"),
        ("G = {'t': 0}", "G['t'] += 1; n = G['t']", "G"),
        ("import numpy; a = numpy.zeros(1)", "a[0] += 1; n = a[0]", "a"),
        ("class C: t = 0", "C.t += 1; n = C.t", "C.t"),
        ("def count(seen=[]): seen.append(0); return len(seen)", "n = count()", "count(seen=…)"),
    ],
)
def test_a_cycle_that_something_outside_the_state_will_end_is_not_proved(desk, top, counting, name):
    source = f"{top}\ndef start(): return 0\ndef step(x):\n    {counting}\n    return int(n > 5000)"
    fate = ghostline.open(desk.write("a.py", source)).fate()
    assert not fate.proved
    assert f"`{name}`" in fate.report["remark"]


def test_a_dictionary_that_comes_back_in_another_order_proves_nothing():
    fate = ghostline.model(lambda: {"a": 1, "b": 2}, lambda it: dict(reversed(it.items()))).fate()
    assert (fate.verdict, fate.proved) == ("steady", False)


def test_a_forgotten_return_is_pointed_out():
    def step(state):
        np.roll(state, 1)

    assert "`return`" in ghostline.model(lambda: np.arange(3), step).fate().report["remark"]
    with pytest.raises(RuntimeError, match="`step` returned nothing"):
        ghostline.model(lambda: (1, 2), step).step()
    with pytest.raises(ValueError, match="`draw` returned nothing"):
        ghostline.model(lambda: 1, abs, lambda state: None)


@pytest.mark.parametrize("name", ["still.png", "moving.gif"])
def test_a_recording_tells_of_an_error_among_its_ghosts(tmp_path, name):
    world = ghostline.model(lambda: 0, lambda count: count + 1 + 0 // (5 - count))
    world.record(tmp_path / name, steps=1, ghosts=2, ghost_every=1)
    with pytest.warns(UserWarning, match=r"the ghosts stop at step \d: .*ZeroDivisionError"):
        world.record(tmp_path / name, steps=1, ghosts=8, ghost_every=1)


def test_looking_at_a_state_never_changes_it(tmp_path):
    def draw(state):
        state.append(9)
        return []

    world = ghostline.model(
        lambda: [0], lambda it: [it[0] + 1], draw, measures=lambda it: {"x": it.pop()}
    )
    later = world.step(2)
    later.record(tmp_path / "a.png")
    assert (world.state, later.state, later.report["x"]) == ([0], [2], 2)


@pytest.mark.parametrize("order", "CF")
def test_a_view_of_an_array_stays_one(order):
    def start():
        grid = np.zeros((4, 5), order=order)
        return {"inner": grid[-2:0:-1, 1:-1], "grid": grid}

    def step(state):
        state["inner"][0] += 1

    assert ghostline.model(start, step).step(3).step(2).state["grid"][2].tolist() == [0, 5, 5, 5, 0]


def test_a_set_of_texts_has_one_order_in_every_run_of_the_program(desk):
    desk.write("a.py", "def start(): return int(''.join(set('123456789')))\ndef step(n): return n")
    assert len({desk.json("run a.py --steps 0")["value"] for _ in range(3)}) == 1


def test_ctrl_c_ends_a_step_that_never_does_and_the_world_lives_on():
    def step(count):
        while count == 3:
            pass
        return count + 1

    world = ghostline.model(lambda: 0, step)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=lambda: (time.sleep(0.5), os.kill(os.getpid(), signal.SIGINT))).start()
    with pytest.raises(KeyboardInterrupt):
        world.step(9)
    assert world.step(3).state == 3


def test_a_pickled_model_keeps_its_past_and_its_chance():
    world = (
        ghostline.open("forest-fire", size=20, seed=3).step(4).click(2, 2).set(spread=0.5).step()
    )
    copy = pickle.loads(pickle.dumps(world))
    assert copy == world
    assert copy.fate().report == world.fate().report


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods()[:2])
def test_sweeps_of_models_run_on_processes(ball, method):
    walk = ghostline.model(lambda: 0.0, lambda x, pace=1.0: x + pace * random.random()).step(3)
    with ProcessPoolExecutor(2, multiprocessing.get_context(method)) as executor:
        rows = ghostline.sweep(ball, {"width": "5..9"}, executor=executor)
        assert [row["period"] for row in rows] == [10, 12, 14, 16, 18]
        here = ghostline.sweep(walk, {"seed": range(4)}, steps=5, pace=2)
        assert here == ghostline.sweep(walk, {"seed": range(4)}, steps=5, pace=2, executor=executor)
    assert len({row["value"] for row in here}) == 4


def test_what_is_drawn_lands_where_it_is_said_to(tmp_path):
    from PIL import Image

    def pixels(drawn, **settings):
        world = ghostline.model(lambda: 0, lambda x: x, lambda _: drawn, **settings)
        world.record(tmp_path / "a.png", steps=0, cell_size=10)
        return np.asarray(Image.open(tmp_path / "a.png").convert("RGB"))

    shapes = [ghostline.circle(1, 3, 1, "#ff0000"), ghostline.rectangle(4, 0, 2, 1, (0, 0, 255))]
    picture = pixels(shapes, AREA=(0, 0, 6, 4))
    assert picture.shape == (40, 60, 3)
    assert [picture[10, 10].tolist(), picture[35, 50].tolist()] == [[255, 0, 0], [0, 0, 255]]
    picture = pixels(np.array([[0, 0, 1], [0, 0, 0]]))
    assert np.argwhere((picture[5::10, 5::10] != picture[15, 5]).any(axis=2)).tolist() == [[0, 2]]


@pytest.mark.parametrize("may_ramp", [True, False])
def test_cells_have_the_same_colours_without_numpy(may_ramp):
    from ghostline._cells import painted_array, painted_lists

    chance, states = np.random.default_rng(1), [0, 0x112233FF, 0x445566FF]
    grids = [chance.integers(0, 3, (4, 5)), chance.random((3, 2)) < 0.5, np.ones((2, 2))]
    if may_ramp:
        grids += [chance.random((9, 9)), chance.normal(5, 40, (9, 9)), np.full((2, 3), 7.5)]
        grids += [chance.integers(-9, 99, (9, 9)), np.array([[np.nan, 2, 6], [3, -np.inf, 4]])]
    for grid in grids:
        expected = painted_array(grid, states, may_ramp)
        assert painted_lists(grid.tolist(), states, may_ramp) == expected
    for wrong in ([1, 2], [[1], [1, 2]], [["a"]]):
        with pytest.raises(ValueError, match="rows of numbers"):
            painted_lists(wrong, states, may_ramp)
