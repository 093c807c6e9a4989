"""Between an array's own numbers and the floats that the fill works in."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

_LARGEST_EXACT = 2**53


def check(heights: Any) -> None:
    """Refuse an array that is no height map."""
    if heights.ndim != 2 or 0 in heights.shape:
        raise ValueError(f"expected rows and columns, and found the shape {heights.shape}")
    if heights.dtype.kind not in "iuf" or heights.dtype.itemsize > 8:
        raise TypeError(f"expected integers or floats, and found {heights.dtype}")


def to_floats(heights: NDArray[Any], nodata_value: float | None, dtype: DTypeLike) -> NDArray[Any]:
    """Give the same heights row by row, with NaN for no data."""
    plain, missing = np.ma.getdata(heights), np.ma.getmask(heights)
    if nodata_value is not None:
        missing = missing | (plain == float(nodata_value))
    floats = np.require(
        np.where(missing, np.nan, plain) if missing.any() else plain, dtype, ["C", "A"]
    )
    if plain.dtype.kind != "f" and plain.itemsize == 8 and (abs(floats) >= _LARGEST_EXACT).any():
        raise ValueError("a height is past the limit of 2^53, up to which integers are exact")
    return floats


def like(heights: NDArray[Any], surface: NDArray[Any]) -> NDArray[Any]:
    """Give `surface` the number type of `heights`, and their cells where it has no data."""
    if type(heights) is np.ndarray and heights.dtype == surface.dtype:
        np.copyto(surface, heights, where=np.isnan(surface))
        return surface
    result = heights.copy()
    np.copyto(np.ma.getdata(result), surface, "unsafe", np.isfinite(surface))
    return result
