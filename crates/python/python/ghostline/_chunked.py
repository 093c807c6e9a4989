"""The fill of a Dask array, with each chunk as a tile.

The native driver makes the passes. The first and the last are separate graphs. In a single one
every chunk would be kept from the one to the other, and so the array would have to fit in memory.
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


def _rim(chunk: NDArray[Any], connectivity: int, nodata: float | None) -> Floats:
    return _native.fill_tile(_numbers.to_floats(chunk, nodata, float), connectivity)


def _surface(
    chunk: NDArray[Any], connectivity: int, nodata: float | None, levels: Floats
) -> NDArray[Any]:
    tile = _numbers.to_floats(chunk, nodata, float)
    return _numbers.like(chunk, _native.finish_tile(tile, connectivity, levels))


def fill_chunked(heights: Array, connectivity: int, nodata_value: float | None) -> Array:
    """Work out the levels now, and give the surface as a lazy array."""
    _numbers.check(heights)
    heights = heights.rechunk(tuple(tuple(filter(None, sizes)) for sizes in heights.chunks))
    chunks, (down, across) = heights.to_delayed(), heights.numblocks

    def rims() -> list[Floats]:
        found = compute(*(delayed(_rim)(it, connectivity, nodata_value) for it in chunks.flat))
        # An array that has come over the network may lie at any address.
        return [np.require(rim, float, ["A"]) for rim in found]

    def finish(levels: list[Floats]) -> Array:
        def finished(row: int, column: int) -> Any:
            own = levels[row * across + column]
            surface = delayed(_surface)(chunks[row, column], connectivity, nodata_value, own)
            shape = (heights.chunks[0][row], heights.chunks[1][column])
            return from_delayed(surface, shape, meta=meta_from_array(heights))

        return cast(Array, block([[finished(y, x) for x in range(across)] for y in range(down)]))

    return _native.fill_in_passes(across, connectivity, rims, finish)
