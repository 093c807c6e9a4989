"""The studio in a real window, on an X server of its own. The benchmark uses this too."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

WIDTH, HEIGHT = 1200, 760
CANVAS = (slice(50, 560), slice(0, 900))


def eventually(what, look):
    deadline = time.monotonic() + 120
    while not (found := look()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.005)
    return found


class Window:
    def __init__(self, folder, environment):
        self._environment = environment
        # The file ends in the screen's pixels, as blue, green, red and a spare byte.
        screen = np.memmap(folder / "Xvfb_screen0", np.uint8, "r")[-4 * WIDTH * HEIGHT :]
        self.screen = screen.reshape(HEIGHT, WIDTH, 4)[..., 2::-1]

    def xdotool(self, line):
        words = ["xdotool", *line.split()]
        return subprocess.run(words, env=self._environment, capture_output=True).returncode == 0

    def canvas(self):
        return self.screen[CANVAS].copy()

    def wait_for(self, canvas):
        """Until every fourth row of the screen is as in `canvas`, which is quick to tell."""
        eventually("a picture", lambda: (self.screen[CANVAS][::4] == canvas[::4]).all())

    def still_canvas(self):
        """The canvas, once it has stayed the same for half a second."""

        def if_still():
            before = self.canvas()
            time.sleep(0.5)
            return [before] if (before == self.screen[CANVAS]).all() else None

        return eventually("the canvas to come to rest", if_still)[0]


@contextmanager
def playing(folder, *arguments):
    """Run `ghostline play` in `folder`, which is also its home."""
    size = f"{WIDTH}x{HEIGHT}x24"
    # Or else it starts over whenever xdotool leaves, and turns away whoever comes just then.
    words = ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", size, "-fbdir", folder]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        environment = {"DISPLAY": display, "HOME": str(folder), "PATH": os.environ["PATH"]}
        words = [Path(sys.executable).with_name("ghostline"), "play", *arguments]
        with subprocess.Popen(words, cwd=folder, env=environment) as program:
            try:
                window = Window(folder, environment)
                focus = "search --onlyvisible --name Ghostline windowfocus --sync"
                eventually("the window", lambda: window.xdotool(focus))
                eventually("the first frame", lambda: window.screen[CANVAS].std() > 1)
                yield window
            finally:
                program.kill()
                server.terminate()
