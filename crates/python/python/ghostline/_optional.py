"""NumPy's types, or in a browser, which has no NumPy, a type that nothing is an instance of."""

import sys

HAS_NUMPY = sys.platform != "emscripten"

if sys.platform != "emscripten":
    from numpy import bool_, generic, ndarray, number
    from numpy.random import Generator, RandomState
else:
    bool_ = generic = ndarray = number = Generator = RandomState = type("Absent", (), {})

__all__ = ["HAS_NUMPY", "Generator", "RandomState", "bool_", "generic", "ndarray", "number"]
