"""The kernel's half of the Jupyter widget. It answers each wish of `_widget.js` with one frame."""

import base64
import warnings
from pathlib import Path
from typing import Any

import anywidget
from IPython.display import display

from ._native import Scrubber, World

# The scrubber begins with this much playing time, and doubles whenever play reaches its end.
_SECONDS = 10


class Widget(anywidget.AnyWidget):
    """Plays a world. `world` is the one that it shows now."""

    _esm = Path(__file__).with_suffix(".js")
    _css = Path(__file__).with_suffix(".css")

    def __init__(self, world: World, steps: int | None) -> None:
        super().__init__()
        self._first, self._speed = world, Scrubber.speed_of(world)
        self._steps = max(round(self._speed * _SECONDS) if steps is None else steps, 1)
        self._first_step, self._still_class = world.report["step"], f"ghostline-{self.model_id}"
        self._settings: dict[str, str] = {}
        self._scrubber = Scrubber(world, self._steps)
        self.on_msg(self._answer)

    @property
    def world(self) -> World:
        return self._scrubber.world

    def _answer(self, _widget: object, wish: dict[str, Any], _buffers: object) -> None:
        frame = {"view": wish["view"], "speed": self._speed, "first": self._first_step}
        frame["still"] = self._still_class
        pictures = []
        try:
            self._follow(wish["settings"], wish["steps"] or self._steps)
            picture, measures = self._scrubber.frame(wish["ahead"], wish["ghosts"])
            frame["measures"] = "   ".join(f"{name} {_short(it)}" for name, it in measures.items())
            pictures.append(picture)
        except (RuntimeError, ValueError) as error:
            frame["error"] = str(error)
        self.send(frame | {"steps": self._steps, "controls": self._scrubber.controls}, pictures)

    def _follow(self, settings: dict[str, str], steps: int) -> None:
        """Settings hold from the first step on, so a slider bends the whole run."""
        if (settings, steps) != (self._settings, self._steps):
            # There is no cell for a warning to appear under.
            with warnings.catch_warnings(action="ignore"):
                self._scrubber = Scrubber(self._first.set(**settings), steps)
            self._settings, self._steps = settings, steps

    def _ipython_display_(self) -> None:
        """A saved notebook has lost its widgets, so add a still, which a live widget hides."""
        bundle: Any = self._repr_mimebundle_()
        display(bundle[0] | {"text/plain": repr(self._first)}, metadata=bundle[1], raw=True)
        png = base64.b64encode(self._first._repr_png_()).decode()
        image = f'<img class="{self._still_class}" alt="" src="data:image/png;base64,{png}">'
        display({"text/html": image, "image/png": png}, raw=True)


def _short(value: object) -> str:
    return f"{value:.5g}" if isinstance(value, float) else str(value)
