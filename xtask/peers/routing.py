"""Routes a map with pysheds and pyflwdir, to check our layers and to time the same work."""

import sys
import time

import numpy as np

# Esri's codes from east, clockwise, as steps down and across.
STEPS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def has_one_way_down(surface: np.ndarray) -> np.ndarray:
    """Mark the inner cells whose steepest slope leads down and is steeper than every other."""
    inner = surface[1:-1, 1:-1]
    slopes = [
        (inner - np.roll(surface, (-y, -x), (0, 1))[1:-1, 1:-1]) / np.hypot(y, x) for y, x in STEPS
    ]
    second, steepest = np.sort(slopes, axis=0)[-2:]
    return np.pad((steepest > 0) & (steepest > second * (1 + 1e-6)), 1)


def check(folder: str) -> None:
    """Print at how many cells the directions had to agree. Any difference is an error."""
    import pyflwdir
    from pysheds.grid import Grid
    from pysheds.sview import Raster, ViewFinder

    names = ("surface", "direction", "accumulation", "streams")
    surface, direction, counts, orders = (np.load(f"{folder}/{it}.npy") for it in names)
    has_data = ~np.isnan(surface)
    heights = Raster(
        surface.astype(float), ViewFinder(shape=surface.shape, nodata=np.float64("nan"))
    )
    theirs = Grid.from_raster(heights).flowdir(
        heights, flats=np.int64(-1), pits=np.int64(-2), nodata_out=np.int64(0)
    )
    is_forced = has_one_way_down(surface.astype(float))
    np.testing.assert_array_equal(direction[is_forced], theirs[is_forced])

    # One choice on a flat changes every count below it, so the peer counts along our directions.
    flow = pyflwdir.from_array(np.where(has_data, direction, 247).astype(np.uint8), "d8")
    assert flow.isvalid and counts[has_data & (direction == 0)].sum() == has_data.sum()
    np.testing.assert_array_equal(counts[has_data], flow.upstream_area()[has_data])
    is_stream = has_data & (orders > 0)
    np.testing.assert_array_equal(orders[is_stream], flow.stream_order(mask=is_stream)[is_stream])
    print(is_forced.sum())


def route(peer: str, source: str) -> None:
    """Print the least seconds of two runs of fill, direction and accumulation."""
    import pyflwdir
    import topotoolbox

    def once(heights: np.ndarray) -> float:
        start = time.perf_counter()
        if peer == "pyflwdir":
            pyflwdir.from_dem(heights).upstream_area()
        else:
            grid = topotoolbox.GridObject()
            grid.z, grid.cellsize = heights, 1.0
            topotoolbox.FlowObject(grid).flow_accumulation()
        return time.perf_counter() - start

    heights = np.load(source)
    once(heights[:64, :64].copy())  # Numba compiles here.
    print(min(once(heights) for _ in range(2)))


if __name__ == "__main__":
    if sys.argv[1] == "check":
        for folder in sys.argv[2:]:
            check(folder)
    else:
        route(sys.argv[1], sys.argv[2])
