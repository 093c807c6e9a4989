"""The logistic map. As `r` rises its period doubles, again and again, on the way to chaos:

ghostline sweep logistic-map --vary r=2.8..3.568/200 --steps 5000 --plot orbit -o doubling.png
"""

from ghostline import circle, line

AREA = (-0.05, -0.05, 1.05, 1.05)
SPEED = 4
GHOSTS = (16, 1)


def start():
    return 0.2


def step(x, r: (0.0, 4.0) = 3.5):
    return r * x * (1 - x)


def draw(x, r):
    curve = [(share / 40, step(share / 40, r)) for share in range(41)]
    after = step(x, r)
    cobweb = line([(x, x), (x, after), (after, after)])
    return [line([(0, 0), (1, 1)], "gray"), line(curve, "gray"), cobweb, circle(x, after, 0.015)]


def measures(x, r):
    """`orbit` is how many steps bring `x` back, to six places, if no more than 64 do."""
    later = x
    for steps in range(1, 65):
        later = step(later, r)
        if abs(later - x) < 1e-6:
            return {"x": x, "orbit": steps}
    return {"x": x, "orbit": None}
