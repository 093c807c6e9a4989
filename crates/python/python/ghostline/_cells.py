"""Colours a grid of numbers: by NumPy where there is one, and with the same result without."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import Any

from ._optional import HAS_NUMPY

# From the least number to the greatest: the stops of the native part's own ramp.
_RAMP = (0x5B3A9EFF, 0x2F78B8FF, 0x1FA896FF, 0x7CCB52FF, 0xF2CF2EFF)
_MOST_CELLS = 1 << 24

# The columns, the rows, and red, green, blue and opacity for each cell.
_Painted = tuple[int, int, bytes]


def painted(grid: Any, states: Sequence[int], may_ramp: bool) -> _Painted:
    """Whole numbers pick one of the colours of `states`. Any others go on the ramp, if they may."""
    return (painted_array if HAS_NUMPY else painted_lists)(grid, states, may_ramp)


def painted_array(array: Any, states: Sequence[int], may_ramp: bool) -> _Painted:
    import numpy as np

    def channels(colors: Sequence[int]) -> Any:
        return np.array(colors, ">u4").view(np.uint8).reshape(-1, 4)

    grid = np.asarray(array)
    if grid.ndim != 2 or grid.dtype.kind not in "biuf":
        raise ValueError(f"cells are a 2-D array of numbers, not {grid.ndim}-D of {grid.dtype}")
    _check_size(grid.size)
    are_states = bool(np.isin(grid, range(len(states))).all())
    if _is_ramped(are_states, grid.dtype.kind == "f", len(states), may_ramp):
        grid = grid.astype(float)
        is_finite = np.isfinite(grid)
        finite = grid[is_finite]
        stops = _stops(finite.min(), finite.max()) if finite.size else _stops(0, 1)
        mixed = np.stack([np.interp(grid, stops, it) for it in channels(_RAMP).T], axis=-1)
        pixels = np.where(is_finite[..., None], mixed, 0).astype(np.uint8)
    else:
        pixels = channels(states)[grid.astype(np.intp)]
    return grid.shape[1], grid.shape[0], pixels.tobytes()


def painted_lists(grid: Any, states: Sequence[int], may_ramp: bool) -> _Painted:
    try:
        rows = [list(row) for row in grid]
    except TypeError:
        rows = []
    _check_size(sum(map(len, rows)))
    numbers = list(chain.from_iterable(rows))
    kinds = set(map(type, numbers))
    if len(set(map(len, rows))) != 1 or not all(issubclass(it, int | float) for it in kinds):
        raise ValueError("cells are a list of rows of numbers, all of one length")
    colors = {state: color.to_bytes(4) for state, color in enumerate(states)}
    distinct = set(numbers)
    if _is_ramped(distinct <= colors.keys(), float in kinds, len(states), may_ramp):
        finite = list(filter(math.isfinite, distinct))
        stops = _stops(min(finite, default=0), max(finite, default=1))
        colors = {number: _mixed(number, stops) for number in distinct}
    return len(rows[0]), len(rows), b"".join(map(colors.__getitem__, numbers))


def _check_size(count: int) -> None:
    if count > _MOST_CELLS:
        raise ValueError(f"{count} cells are past the limit of {_MOST_CELLS}")


def _is_ramped(are_states: bool, has_floats: bool, count: int, may_ramp: bool) -> bool:
    if not may_ramp and not are_states:
        raise ValueError(f"with {count} colors, each cell must be from 0 to {count - 1}")
    return may_ramp and (has_floats or not are_states)


def _stops(low: float, high: float) -> list[float]:
    """The numbers that have the ramp's own colours."""
    if low >= 0 and high <= 1:
        low, high = 0, 1
    high, parts = max(high, low + 1e-300), len(_RAMP) - 1
    return [low + index * ((high - low) / parts) for index in range(parts)] + [high]


def _mixed(number: float, stops: list[float]) -> bytes:
    if not math.isfinite(number):
        return bytes(4)
    above = next((index for index, stop in enumerate(stops) if stop > number), None)
    if above is None:
        return _RAMP[-1].to_bytes(4)
    start, length = stops[above - 1], stops[above] - stops[above - 1]
    pairs = zip(_RAMP[above - 1].to_bytes(4), _RAMP[above].to_bytes(4), strict=True)
    return bytes(int((last - first) / length * (number - start) + first) for first, last in pairs)
