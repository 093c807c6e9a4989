"""Editing a model while the studio shows it."""

import numpy as np
from window import eventually, playing

RED, GREEN = (255, 0, 0), (0, 255, 0)
# In front of the manual's ball, so that each step has a place of its own on the screen.
STILL_VIEW = "AREA = (0, -5, 40, 5)\nSPEED = 0.5\n"


def colored(source, color):
    return STILL_VIEW + source.replace("0, 1)", f"0, 1, {color})")


def middle_of(color, canvas):
    """The column at the middle of what has exactly this colour, if anything has."""
    columns = np.nonzero((canvas == color).all(axis=2))[1]
    return round(columns.mean()) if len(columns) > 50 else None


def shown(window, color):
    eventually(f"a ball in {color}", lambda: middle_of(color, window.canvas()))
    return middle_of(color, window.still_canvas())


def test_saving_keeps_the_step_and_an_error_keeps_the_picture(desk, ball):
    source = ball.read_text()
    ball.write_text(colored(source, RED))
    with playing(desk.folder, "ball.py") as window:
        window.xdotool("key p Home")
        at_3 = shown(window, RED)
        window.xdotool("key Up")
        eventually("ten steps", lambda: middle_of(RED, window.canvas()) != at_3)
        at_13 = shown(window, RED)

        # At twice the pace, those ten steps lead to x = 23.
        faster = colored(source, GREEN).replace("pace=1", "pace=2")
        ball.write_text(faster)
        at_23 = shown(window, GREEN)
        assert abs((at_23 - at_13) - (at_13 - at_3)) <= 2

        good = window.screen.copy()
        ball.write_text(faster.replace("return ball", "return bal"))
        eventually("the error", lambda: (window.screen != good).any(axis=2).sum() > 5000)
        assert shown(window, GREEN) == at_23

        ball.write_text(colored(source, RED))
        assert shown(window, RED) == at_13


def test_a_step_that_never_ends_holds_up_neither_the_window_nor_the_next_edit(desk, ball):
    source = ball.read_text()
    endless = colored(source, RED).replace("    return ball", "    while True:\n        pass")
    ball.write_text(endless)
    with playing(desk.folder, "ball.py") as window:
        before = shown(window, RED)
        window.xdotool("mousemove 20 300 click 4")
        eventually("the view to zoom", lambda: middle_of(RED, window.canvas()) != before)
        window.xdotool("key p Home")
        ball.write_text(colored(source, GREEN))
        at_start = shown(window, GREEN)
        window.xdotool("key Right")
        eventually("a step", lambda: middle_of(GREEN, window.canvas()) != at_start)


def test_a_document_runs_only_after_a_yes(desk, ball):
    ball.write_text(colored(ball.read_text(), RED) + 'open("ran", "w").close()\n')
    desk.run("run ball.py --steps 4 -o a.ghost")
    (desk.folder / "ran").unlink()
    with playing(desk.folder, "a.ghost") as window:
        window.still_canvas()
        assert not (desk.folder / "ran").exists()
        window.xdotool("key Tab Tab Return")
        eventually("the ball", lambda: middle_of(RED, window.canvas()))
        assert (desk.folder / "ran").exists()
