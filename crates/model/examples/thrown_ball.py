"""A thrown ball. Change `gravity`, and watch its future bend."""

from ghostline import circle, line

AREA = (0, -2, 100, 50)
GHOSTS = (50, 3)


def start():
    return {"x": 3.0, "y": 1.0, "vx": 0.75, "vy": 2.0}


def step(ball, gravity: (0.0, 0.2) = 0.05, bounce: (0.0, 1.0) = 0.75, air: (0.0, 0.1) = 0.004):
    ball["vx"] *= 1 - air
    ball["vy"] = ball["vy"] * (1 - air) - gravity
    ball["x"] += ball["vx"]
    ball["y"] += ball["vy"]
    if ball["y"] < 1:
        ball["y"], ball["vy"] = 1.0, -ball["vy"] * bounce
    if not 1 <= ball["x"] <= 99:
        ball["x"], ball["vx"] = min(max(ball["x"], 1.0), 99.0), -ball["vx"] * bounce
    return ball


def draw(ball):
    return [line([(0, 50), (0, 0), (100, 0), (100, 50)], "gray"), circle(ball["x"], ball["y"], 1)]


def positions(ball):
    return [(ball["x"], ball["y"])]


def ending(ball):
    return ball["y"] == 1 and abs(ball["vx"]) < 0.01 and abs(ball["vy"]) < 0.05


def click(ball, x, y):
    """Throw it towards the pointer."""
    ball["vx"], ball["vy"] = (x - ball["x"]) / 25, (y - ball["y"]) / 15
