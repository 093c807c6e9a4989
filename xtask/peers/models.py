"""Times models in Python: a run beside a bare loop, and from saving a file to new ghosts."""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ghostline
import numpy as np

sys.path.append(str(Path(__file__).parents[2] / "crates/python/tests"))
from window import eventually, playing

STEPS = 2000
ROUNDS = 5
SAVES = 20
BALL = """
from ghostline import circle

AREA = (0, -5, 40, 5)

def start():
    return {{"x": 3, "speed": 1}}

def step(ball, width=30, pace={pace}):
    if not 0 <= ball["x"] + ball["speed"] * pace <= width:
        ball["speed"] *= -1
    ball["x"] += ball["speed"] * pace
    return ball

def draw(ball):
    return circle(ball["x"], 0, 1)
"""


def drift(particles: list[dict[str, float]]) -> list[dict[str, float]]:
    for particle in particles:
        particle["x"] = (particle["x"] + particle["speed"]) % 100
    return particles


def diffuse(heat: np.ndarray) -> np.ndarray:
    return 0.5 * heat + 0.25 * (np.roll(heat, 1, 0) + np.roll(heat, -1, 1))


def jostle(places: np.ndarray) -> np.ndarray:
    places += np.random.normal(size=places.shape)
    return places


MODELS: dict[str, tuple[Callable[[], Any], Callable[[Any], Any]]] = {
    "2,000 dictionaries, changed in place": (
        lambda: [{"x": 0.0, "speed": index / 7} for index in range(2000)],
        drift,
    ),
    "An array of 300 x 300": (lambda: np.arange(90_000.0).reshape(300, 300), diffuse),
    "8,000 random numbers": (lambda: np.zeros(8000), jostle),
}


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def compare_runs(name: str, start: Callable[[], Any], step: Callable[[Any], Any]) -> None:
    def bare_loop() -> None:
        state = start()
        for _ in range(STEPS):
            state = step(state)

    def run() -> None:
        ghostline.model(start, step).step(STEPS)

    rounds = [(seconds(bare_loop), seconds(run)) for _ in range(ROUNDS)]
    bare, ours = (min(times) / STEPS * 1e6 for times in zip(*rounds, strict=True))
    print(f"| {name} | {bare:.0f} | {ours:.0f} | {ours / bare:.2f} |")


def time_saves(folder: Path) -> None:
    """From writing the file until the screen shows the finished picture for that text."""
    file = folder / "ball.py"
    texts = [BALL.format(pace=pace) for pace in (2, 1)]
    file.write_text(texts[1])
    with playing(folder, file.name) as window:
        window.xdotool("key p Home" + " Up" * 100)
        window.still_canvas()
        pictures = []
        for text in texts:
            before = window.canvas()
            file.write_text(text)
            eventually("the edit", lambda: (window.canvas() != before).any())  # noqa: B023
            pictures.append(window.still_canvas())
        times = []
        for save in range(SAVES):
            file.write_text(texts[save % 2])
            times.append(1000 * seconds(lambda: window.wait_for(pictures[save % 2])))  # noqa: B023
            window.still_canvas()
    print(f"| The ball at step 1,000 | {statistics.median(times):.0f} | {max(times):.0f} |")


if __name__ == "__main__":
    if sys.argv[1] == "runs":
        for name, functions in MODELS.items():
            compare_runs(name, *functions)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            time_saves(Path(scratch))
