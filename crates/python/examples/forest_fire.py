"""A forest fire. It uses chance, and yet it has one future for each seed."""

import numpy as np
from ghostline import cells

GROUND, TREE, FIRE, ASH = range(4)
SPEED = 12


def start(size: range(10, 301) = 80, density: (0.0, 1.0) = 0.8):
    forest = np.where(np.random.random((size, size)) < density, TREE, GROUND)
    middle = slice(size // 2 - 1, size // 2 + 2)
    forest[middle, middle] = FIRE
    return forest


def step(forest, spread: (0.0, 1.0) = 0.8):
    fire = np.pad(forest == FIRE, 1)
    beside_fire = fire[:-2, 1:-1] | fire[2:, 1:-1] | fire[1:-1, :-2] | fire[1:-1, 2:]
    catches = (forest == TREE) & beside_fire & (np.random.random(forest.shape) < spread)
    forest[forest == FIRE] = ASH
    forest[catches] = FIRE
    return forest


def draw(forest):
    return cells(forest, [None, "#1f6b40", "orange", "#44464f"])


def measures(forest):
    return {"burnt": (forest == ASH).sum(), "burning": (forest == FIRE).sum()}


def ending(forest):
    return not (forest == FIRE).any()


def click(forest, x, y):
    """Strike a match."""
    if 0 <= x < len(forest) and 0 <= y < len(forest):
        forest[int(y), int(x)] = FIRE
