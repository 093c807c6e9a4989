"""Worlds from data in memory, and results as data."""

import csv
from collections import Counter

import ghostline
import numpy as np
import pytest

GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])
BASIN = np.array([[9, 9, 9, 9], [9, 1, 3, 5], [9, 9, 9, 9]], "int16")


def test_life_from_an_array_or_a_text():
    assert (
        ghostline.life(GLIDER).fate().shift == ghostline.life("bo$2bo$3o!").fate().shift == [1, 1]
    )
    assert ghostline.life(GLIDER == 1, torus=8).fate().period == 32
    assert ghostline.life("!Name: a block\nOO\nOO").fate().verdict == "steady"
    states = np.random.default_rng(1).integers(0, 3, (5, 7))
    assert (ghostline.life(states, rule="/2/3", torus=True).grid() == states).all()


@pytest.mark.parametrize("grid", [{}, {"torus": "9x6"}])
def test_cells_are_rows_and_columns_in_every_call(grid):
    life = ghostline.life(GLIDER, **grid)
    assert life.cells.tolist() == np.argwhere(GLIDER).tolist()
    assert life == ghostline.life([[0]], **grid).with_cells(life.cells)
    assert life == ghostline.open("cells:0,1;1,2;2,0;2,1;2,2", **grid)
    assert life.with_cells([(2, 0), (2, 2)], state=0).cells.tolist() == [[0, 1], [1, 2], [2, 1]]


def test_what_can_do_nothing_is_a_warning():
    glider = ghostline.open("glider")
    with pytest.warns(UserWarning, match="row 16, column 0"):
        assert glider.with_cells([(16, 0)]) == glider
    with pytest.warns(UserWarning, match="off the grid"):
        assert glider.drag("pencil", (10, 10), (12, 12)) == glider
    with pytest.warns(UserWarning, match="has its cells already"):
        ghostline.open("soup").set(density=0.1)


def test_a_terrain_from_an_array_gives_its_lakes_and_layers(tmp_path):
    full = ghostline.terrain(BASIN, (2, 5), units="m").fate().state
    [lake] = full.lakes
    assert (lake["volume_m3"], lake["area_m2"], lake["level"]) == (60, 20, 5)
    assert (lake["deepest_x"], lake["deepest_y"]) == (3, 7.5)
    full.save(tmp_path / "lakes.csv", "lakes")
    [saved] = csv.DictReader((tmp_path / "lakes.csv").read_text().splitlines())
    assert {name: float(figure) for name, figure in saved.items()} == lake
    assert (full.grid("ground") == BASIN).all()
    for layer in ["depth", "labels", "drained"]:
        full.save(tmp_path / "layer.npy", layer)
        assert (full.grid(layer) == np.load(tmp_path / "layer.npy")).all()
    assert np.isnan(ghostline.terrain(np.ma.masked_equal(BASIN, 3)).grid("drained")[1, 2])


def test_walls_go_in_and_come_back():
    full = ghostline.puddle(np.array([2, 5, 1, 2, 5, 0, 3])).fate().state
    assert full.walls == [2, 5, 1, 2, 5, 0, 3]
    assert [(lake["first_column"], lake["volume"]) for lake in full.lakes] == [(2, 7), (5, 3)]
    game = ghostline.pinhole({"spawn": (0, 9), "walls": np.array([[[-50, 0], [50, 0]]])})
    assert game.drag("wall", (0, 50), (90, 60)).walls == [[(-50, 0), (50, 0)], [(0, 50), (90, 60)]]


@pytest.mark.parametrize(
    ("error", "message", "call"),
    [
        (ValueError, "2-D array", lambda: ghostline.life([1, 0])),
        (ValueError, "whole number", lambda: ghostline.life([[0.5]])),
        (ValueError, "state 2", lambda: ghostline.life([[2]])),
        (ValueError, "outside the grid", lambda: ghostline.life(GLIDER, torus=2)),
        (ValueError, "more than 0", lambda: ghostline.terrain(BASIN, 0)),
        (ValueError, "negative", lambda: ghostline.puddle([3, -1])),
        (ValueError, "whole number", lambda: ghostline.puddle([3, 1.5])),
        (ValueError, "threads", lambda: ghostline.census(1, threads=0)),
        (AttributeError, "only a terrain or a puddle", lambda: ghostline.open("glider").lakes),
    ],
)
def test_data_that_does_not_suit_is_refused(error, message, call):
    with pytest.raises(error, match=message):
        call()


def test_worlds_hash_as_they_compare():
    glider = ghostline.open("glider", torus=8)
    assert len(set(glider.future(100))) == len(set(map(hash, glider.future(100)))) == 32
    for name in ["valleys", "galton", "landscape"]:
        assert len({ghostline.open(name).step(9), ghostline.open(name).step(4).step(5)}) == 1


def test_cycles_and_examples_are_those_of_the_command_line(desk):
    assert ghostline.examples() == desk.json("examples")["examples"]
    cycles, printed = ghostline.cycles(4), desk.json("cycles 4x4")["cycles"]
    assert [it["basin"] for it in cycles] == [it["basin"] for it in printed]
    assert sum(it["basin"] for it in cycles) == 2**16
    for cycle in cycles:
        life = ghostline.life([[0]], torus=4).with_cells(cycle["cells"])
        assert (life.fate().transient, life.fate().period) == (0, cycle["period"])
        assert cycle["population"] == min(len(it.cells) for it in life.future(cycle["period"]))
    kinds = Counter((it["period"], it["basin"], it["population"]) for it in cycles)
    assert len(kinds) == desk.run("cycles 4x4").stdout.count("cells:")


def test_a_recording_takes_every_option_of_the_command_line(desk):
    options = {"steps": 9, "every": 3, "speed": 5, "ghosts": 4, "ghost_every": 7, "theme": "light"}
    typed = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in options.items())
    desk.run(f"record half-pipe {typed} --size 300x100 --curve=both --caption -o a.gif")
    more = {"size": (300, 100), "curve": "both", "caption": True}
    ghostline.open("half-pipe").record(desk.folder / "b.gif", **options, **more)
    assert (desk.folder / "a.gif").read_bytes() == (desk.folder / "b.gif").read_bytes()


def test_no_result_depends_on_the_threads():
    heights, vary = np.random.default_rng(1).random((600, 600)), {"seed": range(9)}
    filled, rows = ghostline.fill(heights), ghostline.sweep("soup:8x8", vary, steps=9)
    assert ghostline.sweep("soup:8x8", vary, steps=9, threads=3) == rows
    for count in [1, 3, None]:
        ghostline.set_threads(count)
        assert (ghostline.fill(heights) == filled).all()


def test_patterns_are_put_together_and_identified(tmp_path):
    glider = ghostline.life("bo$2bo$3o!")
    assert glider.shifted(1, 1) == glider.step(4)
    assert glider.turned().fate().shift == glider.flipped().fate().shift == [-1, 1]
    pair = glider | glider.turned(180).shifted(40, 0)
    assert [entry["count"] for entry in pair.fate().report["census"]] == [2]
    assert ghostline.open("xp2_7").grid("periods").tolist() == [[0, 2, 0], [2, 1, 2], [0, 2, 0]]
    assert len(ghostline.sweep(glider, {"rule": "B3a/S..B38/S238"}, steps=1, sample=3)) == 3
    assert ghostline.census(5, symmetry="D8_4")["symmetry"] == "D8_4"
    glider.record(tmp_path / "a.svg", steps=0, view=(0, 0, 8, 4), cell_size=10, grid=True)
    assert 'width="80"' in (tmp_path / "a.svg").read_text()
