"""A pendulum, whose state is a dataclass."""

from dataclasses import dataclass
from math import atan2, cos, radians, sin

from ghostline import circle, line

AREA = (-2.3, -2.3, 2.3, 2.3)
SPEED = 50
GHOSTS = (14, 4)
TICK = 0.02


@dataclass
class Pendulum:
    angle: float
    spin: float = 0.0


def start(degrees: (-180, 180) = 120):
    return Pendulum(radians(degrees))


def step(pendulum, length: (0.2, 2.0) = 2.0, friction: (0.0, 2.0) = 0.2):
    pull = -9.81 / length * sin(pendulum.angle) - friction * pendulum.spin
    spin = pendulum.spin + pull * TICK
    return Pendulum(pendulum.angle + spin * TICK, spin)


def positions(pendulum, length):
    return [(length * sin(pendulum.angle), -length * cos(pendulum.angle))]


def draw(pendulum, length):
    [bob] = positions(pendulum, length)
    return [line([(0, 0), bob], "gray"), circle(*bob, 0.15)]


def ending(pendulum):
    return abs(sin(pendulum.angle / 2)) < 0.001 and abs(pendulum.spin) < 0.001


def drag(pendulum, x, y):
    return Pendulum(atan2(x, -y))
