"""A flock, after Craig Reynolds: each bird keeps near its neighbours, with them, and apart."""

import numpy as np
from ghostline import polygon

SIDE = 100
AREA = (0, 0, SIDE, SIDE)
GHOSTS = (5, 3)


def start(birds: range(2, 301) = 50):
    # A complex number is a point of the plane.
    places = np.random.uniform(0, SIDE, birds) + 1j * np.random.uniform(0, SIDE, birds)
    return {"places": places, "headings": np.exp(2j * np.pi * np.random.random(birds))}


def step(flock, sight=15.0, cohesion=0.01, alignment=0.15, separation=0.3):
    places, headings = flock["places"], flock["headings"]
    towards = wrapped(places - places[:, None] + SIDE * (0.5 + 0.5j)) - SIDE * (0.5 + 0.5j)
    sees = abs(towards) <= sight
    centre = (towards * sees).sum(axis=1) / sees.sum(axis=1)
    course = (headings * sees).sum(axis=1) / sees.sum(axis=1)
    crowding = (towards * sees / (abs(towards) ** 2 + 0.1)).sum(axis=1)
    wish = headings + cohesion * centre + alignment * course - separation * crowding
    headings = np.exp(1j * np.angle(wish))
    return {"places": wrapped(places + headings), "headings": headings}


def wrapped(points):
    return points.real % SIDE + 1j * (points.imag % SIDE)


def draw(flock):
    dart = np.array([1.6, -1 + 0.8j, -1 - 0.8j])
    birds = flock["places"][:, None] + flock["headings"][:, None] * dart
    return [polygon(zip(bird.real, bird.imag, strict=True)) for bird in birds]


def measures(flock):
    return {"order": abs(flock["headings"].mean())}
