import tracemalloc

import dask
import dask.array
import ghostline
import numpy as np
import pytest


def relaxed(heights, connectivity):
    """Lower a flood until nothing changes."""
    ground = np.pad(np.nan_to_num(heights, nan=-np.inf), 1, constant_values=-np.inf)
    steps = [(y, x) for y in (-1, 0, 1) for x in (-1, 0, 1) if connectivity == 8 or y * x == 0]
    surface, before = np.where(np.isinf(ground), ground, np.inf), None
    while not np.array_equal(surface, before):
        lowest = np.min([np.roll(surface, step, (0, 1)) for step in steps], axis=0)
        before, surface = surface, np.maximum(ground, lowest)
    return np.where(np.isnan(heights), np.nan, surface[1:-1, 1:-1])


@pytest.mark.parametrize("dtype", ["u1", ">i2", "i4", "i8", "f2", "f4", "f8"])
@pytest.mark.parametrize("connectivity", [8, 4])
def test_whole_and_chunked_fills_are_the_relaxation_in_the_same_type(dtype, connectivity):
    heights = np.random.default_rng(connectivity).integers(0, 60, (31, 23)).astype(dtype).T
    missing = heights == 7
    expected = np.nan_to_num(relaxed(np.where(missing, np.nan, heights), connectivity), nan=7)
    for array in [heights, dask.array.from_array(heights, ((9, 0, 1, 12, 1), (1, 17, 13)))]:
        filled = ghostline.fill(array, connectivity=connectivity, nodata_value=7)
        assert filled.dtype.name == heights.dtype.name
        assert np.array_equal(np.asarray(filled), expected)


def test_masks_and_walls():
    well = np.ma.masked_equal(np.pad([[1, 1, 1], [1, 0, 1], [1, 1, 1]], 1, constant_values=9), 0)
    assert (ghostline.fill(well) - well).sum() == 0
    walled = ghostline.fill(well, nodata="wall")
    assert (walled - well).sum() == 64
    assert walled.mask[2, 2]


def test_a_chunked_array_is_never_in_memory_whole():
    heights = dask.array.random.default_rng(1).random((3000, 3000), chunks=500)
    with dask.config.set(scheduler="synchronous"):
        tracemalloc.start()
        water = (ghostline.fill(heights) - heights).sum().compute()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert water > 0
    assert peak < heights.nbytes / 3
