"""Makes fractal terrain, and times topotoolbox's fill of it."""

import sys
import time

import numpy as np
import scipy.fft
import topotoolbox

HURST = 0.8


def generate(side: int, path: str) -> None:
    """Save a fractional Brownian surface, made from its spectrum."""
    down = scipy.fft.fftfreq(side).astype(np.float32)[:, None]
    across = scipy.fft.rfftfreq(side).astype(np.float32)
    frequency = np.hypot(down, across)
    frequency[0, 0] = np.inf
    noise = np.random.default_rng(1).standard_normal((*frequency.shape, 2), np.float32)
    heights = scipy.fft.irfft2(noise.view(np.complex64)[..., 0] * frequency ** -(HURST + 1))
    heights -= heights.min()
    np.save(path, (heights * (1000 / heights.max())).astype(np.float32))


def fill(source: str, result: str) -> None:
    """Print the least seconds of three fills, and save the surface."""
    grid = topotoolbox.GridObject()
    grid.z, grid.cellsize = np.load(source), 1.0
    seconds = []
    for _ in range(3):
        start = time.perf_counter()
        filled = grid.fillsinks()
        seconds.append(time.perf_counter() - start)
    np.save(result, np.ascontiguousarray(filled.z))
    print(min(seconds))


if __name__ == "__main__":
    if sys.argv[1] == "generate":
        generate(int(sys.argv[2]), sys.argv[3])
    else:
        fill(sys.argv[2], sys.argv[3])
