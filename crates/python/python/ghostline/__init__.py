"""Deterministic worlds in which you can see the future.

>>> import ghostline
>>> ghostline.open("glider", torus=8).fate().period
32
>>> ghostline.model(start=lambda: 1, step=lambda number: number * 2 % 11).fate().period
10
"""

import sys

from ._shapes import Shape, cells, circle, line, polygon, rectangle, text

# A browser has only what a model's own file needs.
if sys.platform != "emscripten":
    from ._fill import fill
    from ._making import life, model, pinhole, puddle, terrain
    from ._many import Census, census, merge_censuses, solve, sweep
    from ._native import Fate, World, __version__, cycles, examples, open, set_threads

__all__ = [
    "Census",
    "Fate",
    "Shape",
    "World",
    "__version__",
    "cells",
    "census",
    "circle",
    "cycles",
    "examples",
    "fill",
    "life",
    "line",
    "merge_censuses",
    "model",
    "open",
    "pinhole",
    "polygon",
    "puddle",
    "rectangle",
    "set_threads",
    "solve",
    "sweep",
    "terrain",
    "text",
]

if sys.platform == "emscripten":
    __all__ = [name for name in __all__ if name in globals()]
