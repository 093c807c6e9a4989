"""Deterministic worlds in which you can see the future.

>>> import ghostline
>>> ghostline.open("glider", torus=8).fate().period
32
"""

from ._fill import fill
from ._many import Census, census, merge_censuses, sweep
from ._native import Fate, World, __version__, open

__all__ = [
    "Census",
    "Fate",
    "World",
    "__version__",
    "census",
    "fill",
    "merge_censuses",
    "open",
    "sweep",
]
