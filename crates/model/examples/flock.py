"""A flock, after Craig Reynolds: each bird keeps near its neighbours, with them, and apart."""

import random

from ghostline import polygon

SIDE = 100
AREA = (0, 0, SIDE, SIDE)
GHOSTS = (5, 3)
MIDDLE = complex(SIDE / 2, SIDE / 2)  # A complex number is a point of the plane.
DART = (1.6, -1 + 0.8j, -1 - 0.8j)


def start(birds: range(2, 301) = 50):
    return [(anywhere(), unit(anywhere() - MIDDLE)) for _ in range(birds)]


def step(flock, sight=15.0, cohesion=0.01, alignment=0.15, separation=0.3):
    moved = []
    for place, heading in flock:
        ways = [(wrapped(other - place + MIDDLE) - MIDDLE, course) for other, course in flock]
        near = [(way, course) for way, course in ways if abs(way) <= sight]
        centre = sum(way for way, _ in near) / len(near)
        course = sum(course for _, course in near) / len(near)
        crowding = sum(way / (abs(way) * abs(way) + 0.1) for way, _ in near)
        turned = unit(heading + cohesion * centre + alignment * course - separation * crowding)
        moved.append((wrapped(place + turned), turned))
    return moved


def anywhere():
    return complex(random.uniform(0, SIDE), random.uniform(0, SIDE))


def unit(arrow):
    return arrow / abs(arrow)


def wrapped(point):
    return complex(point.real % SIDE, point.imag % SIDE)


def draw(flock):
    darts = [[place + heading * corner for corner in DART] for place, heading in flock]
    return [polygon((corner.real, corner.imag) for corner in dart) for dart in darts]


def measures(flock):
    return {"order": abs(sum(heading for _, heading in flock)) / len(flock)}
