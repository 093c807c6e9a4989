import json
import subprocess
import sys
from pathlib import Path

import pytest

BALL = (Path(__file__).parents[3] / "docs/models.md").read_text().split("```python\n")[1]
BALL = BALL.split("```")[0]


class Desk:
    """An empty folder, in which to run the program that the wheel has installed."""

    program = Path(sys.executable).with_name("ghostline")

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def run(self, line, status=0):
        words = [self.program, *line.split()]
        done = subprocess.run(words, cwd=self.folder, capture_output=True, text=True, timeout=600)
        assert done.returncode == status, f"{line}: {done.stderr}"
        return done

    def json(self, line):
        return json.loads(self.run(f"{line} --json").stdout)

    def rows(self, line):
        return [json.loads(row) for row in self.run(f"{line} --json").stdout.splitlines()]

    def error(self, line):
        return self.run(line, status=1).stderr


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def ball(desk):
    """The first model of the manual."""
    return desk.write("ball.py", BALL)
