"""The fill of an array."""

from typing import TYPE_CHECKING, Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native, _numbers

if TYPE_CHECKING:
    from dask.array.core import Array


@overload
def fill(
    heights: "Array",
    *,
    connectivity: Literal[8, 4] = 8,
    nodata: Literal["drain"] = "drain",
    nodata_value: float | None = None,
) -> "Array": ...
@overload
def fill(
    heights: ArrayLike,
    *,
    connectivity: Literal[8, 4] = 8,
    nodata: Literal["drain", "wall", "collar"] = "drain",
    nodata_value: float | None = None,
) -> NDArray[Any]: ...
def fill(
    heights: Any, *, connectivity: int = 8, nodata: str = "drain", nodata_value: float | None = None
) -> Any:
    """Fill every depression to its spill level, exactly, and keep the number type.

    NaN, masked cells and cells that equal `nodata_value` have no data, and stay as they are. With
    `nodata="wall"` they hold water back, and with `"collar"` only those inside the map do. A Dask
    array is read once now, and gives a lazy one.
    """
    if hasattr(heights, "to_delayed"):
        from ._chunked import fill_chunked

        if nodata != "drain":
            raise ValueError("`nodata` must be drain for a Dask array")
        return fill_chunked(heights, connectivity, nodata_value)
    heights = np.asanyarray(heights)
    _numbers.check(heights)
    floats = _numbers.to_floats(heights, nodata_value, np.result_type(heights.dtype, np.float32))
    return _numbers.like(heights, _native.fill(floats, connectivity, nodata))
