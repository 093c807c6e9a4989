"""Values of parameters, as they would be typed on the command line."""

import base64
import io
import json
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _numbers


def npy(cells: ArrayLike) -> bytes:
    """The file of a 2-D array, with NaN for what is masked."""
    grid = np.asanyarray(cells)
    _numbers.check(grid)
    if np.ma.is_masked(grid):
        grid = _numbers.to_floats(grid, None, np.promote_types(grid.dtype, np.float32))
    contents = io.BytesIO()
    np.save(contents, np.asarray(grid))
    return contents.getvalue()


def _plain(value: Any) -> Any:
    """What JSON has for an array, a NumPy number, or a shape of Shapely or GeoPandas."""
    return getattr(value, "__geo_interface__", None) or np.asarray(value, float).tolist()


def typed(value: Any) -> str:
    """A 2-D array stands for a raster's file, and lines for one of GeoJSON."""
    if isinstance(value, np.ndarray) and value.ndim == 2:
        cells = value.astype(np.float32) if value.dtype == bool else value
        return "an array;base64," + base64.b64encode(npy(cells)).decode()
    is_list = isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)
    if is_list and all(isinstance(item, np.number) for item in value):
        return str(tuple(item.item() for item in value))
    is_nested = is_list and not all(isinstance(item, str | int | float) for item in value)
    if is_nested or isinstance(value, Mapping) or hasattr(value, "__geo_interface__"):
        return json.dumps(value, default=_plain)
    return str(value)
