"""A forest fire. It uses chance, and yet it has one future for each seed."""

import random

from ghostline import cells

GROUND, TREE, FIRE, ASH = range(4)
SPEED = 12


def start(size: range(10, 301) = 80, density: (0.0, 1.0) = 0.8):
    forest = [[GROUND] * size for _ in range(size)]
    for row in forest:
        row[:] = [TREE if random.random() < density else GROUND for _ in row]
    for row in forest[size // 2 - 1 : size // 2 + 2]:
        row[size // 2 - 1 : size // 2 + 2] = [FIRE] * 3
    return forest


def step(forest, spread: (0.0, 1.0) = 0.8):
    burning = [(x, y) for y, row in enumerate(forest) for x, it in enumerate(row) if it == FIRE]
    beside = set()
    for x, y in burning:
        forest[y][x] = ASH
        beside |= {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
    for x, y in sorted(beside):
        is_inside = 0 <= x < len(forest) and 0 <= y < len(forest)
        if is_inside and forest[y][x] == TREE and random.random() < spread:
            forest[y][x] = FIRE
    return forest


def draw(forest):
    return cells(forest, [None, "#1f6b40", "orange", "#44464f"])


def measures(forest):
    burnt, burning = (sum(row.count(it) for row in forest) for it in (ASH, FIRE))
    return {"burnt": burnt, "burning": burning}


def ending(forest):
    return not any(FIRE in row for row in forest)


def click(forest, x, y):
    """Strike a match."""
    if 0 <= x < len(forest) and 0 <= y < len(forest):
        forest[int(y)][int(x)] = FIRE
