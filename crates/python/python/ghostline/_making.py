"""Worlds from what is in memory. In each function, other keywords set parameters."""

import inspect
import json
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native, _values
from ._model import loading, program
from ._native import World

_IN_ORDER = ("start", "step", "draw")


def model(*parts: Any, **keywords: Any) -> World:
    """A world of your own code, in any of these forms:

    - `model(module)`, for a module with `start`, `step` and so on
    - `model(start, step, draw)`, or `model(start=start, step=step, measures=measures)`
    - `model(thing, draw=draw)`, for an object with a `step()` method, or for its class

    A keyword is one of a model's functions, or `AREA`, `SPEED` or `GHOSTS`, or else a parameter.
    """
    whole = None
    if parts and isinstance(parts[0], str | os.PathLike):
        raise TypeError("`model` takes code in memory; for a file, use `ghostline.open`")
    if parts and not inspect.isroutine(parts[0]) and len(parts) == 1:
        whole, parts = parts[0], ()
    if len(parts) > len(_IN_ORDER) or not all(map(callable, parts)):
        raise TypeError("expected a module, an object, or the functions start, step and draw")
    own = dict(zip(_IN_ORDER, parts, strict=False)) | program.parts_of(keywords)
    parameters = {name: it for name, it in keywords.items() if not program.parts_of({name: it})}
    return _native.begin_model(loading.assemble(whole, own), parameters)


def life(pattern: str | ArrayLike, **parameters: object) -> World:
    """Life from a pattern's text, such as `"bo$2bo$3o!"`, or from an array of its cells' states.

    `array[row, column]` becomes the cell in that row and column. It lies on the unbounded plane
    unless `torus` gives a size, or is `True` for the array's own.
    """
    if isinstance(pattern, str):
        return _native.read("the pattern", "rle", pattern.encode(), {}, parameters)
    cells = np.asarray(pattern)
    if cells.ndim != 2 or cells.dtype.kind not in "biuf":
        raise ValueError(f"expected a 2-D array of states, not {cells.ndim}-D of {cells.dtype}")
    if not ((cells >= 0) & (cells <= 255) & (cells == np.floor(cells + 0))).all():
        raise ValueError("a cell's state must be a whole number from 0 to 255")
    if parameters.get("torus") is True:
        parameters["torus"] = f"{cells.shape[1]}x{cells.shape[0]}"
    return _native.life_of_cells(cells.astype(np.uint8), parameters)


def terrain(
    heights: ArrayLike,
    cell_size: float | tuple[float, float] | None = None,
    *,
    transform: Sequence[float] | None = None,
    crs: object = None,
    **parameters: object,
) -> World:
    """A terrain from an array of heights, north at the top. NaN or a mask stands for no data.

    `cell_size` is a cell's side, or its width and height. `units="m"` gives figures in metres.
    For a real place, give rasterio's `transform` instead, and a `crs` such as `"EPSG:32633"`.
    """
    if transform is None and cell_size is not None:
        transform = _transform(cell_size, len(np.asanyarray(heights)))
    elif cell_size is not None:
        raise TypeError("expected a `cell_size` or a `transform`, and not both")
    elif transform is None and crs is not None:
        raise TypeError("a `crs` needs a `transform`")
    beside = {"prj": b"" if crs is None else str(crs).encode()}
    if transform is not None:
        a, b, x, c, d, y = map(float, transform[:6])
        numbers = (a, c, b, d, x + (a + b) / 2, y + (c + d) / 2)
        beside["wld"] = "\n".join(map(repr, numbers)).encode()
    return _native.read("the array", "npy", _values.npy(heights), beside, parameters)


def _transform(cell_size: float | tuple[float, float], rows: int) -> Sequence[float]:
    """It puts the map's south-west corner at the origin."""
    width, height = map(float, np.broadcast_to(cell_size, 2))
    if not (0 < width < math.inf and 0 < height < math.inf):
        raise ValueError(f"`cell_size` must be more than 0, and is {cell_size}")
    return (width, 0, 0, 0, -height, rows * height)


def puddle(walls: Iterable[int], **parameters: object) -> World:
    """A row of dry walls with these heights."""
    heights = list(walls)
    if odd := [height for height in heights if not float(height).is_integer()]:
        raise ValueError(f"a wall's height must be a whole number, and one is {odd[0]}")
    typed = "\n".join(str(int(height)) for height in heights)
    return _native.read("the walls", "heights", typed.encode(), {}, parameters)


def pinhole(level: Mapping[str, Any], **parameters: object) -> World:
    """A game of Pinhole from a dictionary with the keys of a `.pinhole` file."""
    text = json.dumps(dict(level), indent=1, default=lambda it: np.asarray(it, float).tolist())
    return _native.read("the level", "pinhole", text.encode(), {}, parameters)
