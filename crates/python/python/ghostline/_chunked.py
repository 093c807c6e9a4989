"""The fill of a Dask array, with each chunk as a tile.

The three rounds are separate graphs. In a single one every chunk would be kept from the first round
to the last, and so the array would have to fit in memory.
"""

from typing import Any, cast

import numpy as np
from dask.array.core import Array, block, from_delayed
from dask.array.utils import meta_from_array
from dask.base import compute
from dask.delayed import delayed
from numpy.typing import NDArray

from . import _native, _numbers

Floats = NDArray[np.float64]
Border = tuple[Floats, Floats]
"""The column to the right of a chunk, and the row under both. At the map's edge they are empty."""


def _first_lines(chunk: NDArray[Any], nodata_value: float | None) -> tuple[Floats, Floats]:
    column, row = (_numbers.to_floats(it, nodata_value, float) for it in (chunk[:, 0], chunk[0]))
    return column.copy(), row.copy()


def _tile(chunk: NDArray[Any], border: Border, nodata_value: float | None) -> Floats:
    (rows, columns), (right, below) = chunk.shape, border
    tile = np.empty((rows + (below.size > 0), columns + (right.size > 0)))
    tile[:rows, :columns] = _numbers.to_floats(chunk, nodata_value, float)
    tile[:rows, columns:] = right.reshape(rows, -1)
    tile[rows:] = below.reshape(-1, tile.shape[1])
    return tile


def _rim(chunk: NDArray[Any], border: Border, connectivity: int, nodata: float | None) -> Floats:
    return _native.fill_tile(_tile(chunk, border, nodata), connectivity)


def _surface(
    chunk: NDArray[Any], border: Border, connectivity: int, nodata: float | None, levels: Floats
) -> NDArray[Any]:
    surface = _native.finish_tile(_tile(chunk, border, nodata), connectivity, levels)
    return _numbers.like(chunk, surface[: chunk.shape[0], : chunk.shape[1]])


def fill_chunked(heights: Array, connectivity: int, nodata_value: float | None) -> Array:
    """Work out the levels now, and give the surface as a lazy array."""
    _numbers.check(heights)
    heights = heights.rechunk(tuple(tuple(filter(None, sizes)) for sizes in heights.chunks))
    chunks, (down, across) = heights.to_delayed(), heights.numblocks
    places = list(np.ndindex(down, across))

    found = compute(*(delayed(_first_lines)(chunks[at], nodata_value) for at in places))
    lines, nothing = dict(zip(places, found, strict=True)), (np.empty(0), np.empty(0))

    def arguments(row: int, column: int) -> tuple[Any, ...]:
        right = lines.get((row, column + 1), nothing)[0]
        below, corner = (lines.get((row + 1, it), nothing)[1] for it in (column, column + 1))
        border = (right, np.concatenate([below, corner[:1]]))
        return chunks[row, column], border, connectivity, nodata_value

    rims = compute(*(delayed(_rim)(*arguments(*at)) for at in places))
    # An array that has come over the network may lie at any address.
    levels = _native.solve_rims([np.require(rim, float, ["A"]) for rim in rims], across)

    def finished(row: int, column: int) -> Any:
        surface = delayed(_surface)(*arguments(row, column), levels[row * across + column])
        shape = (heights.chunks[0][row], heights.chunks[1][column])
        return from_delayed(surface, shape, meta=meta_from_array(heights))

    return cast(Array, block([[finished(y, x) for x in range(across)] for y in range(down)]))
