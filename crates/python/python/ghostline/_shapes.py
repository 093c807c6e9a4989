"""What a model's `draw` returns. These are plain data, which the native part paints."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Color = str | Sequence[int] | None
_Points = Iterable[Sequence[float]]

# Tones that can be told apart on a dark ground and on a light one.
_NAMED = {
    "black": 0x000000,
    "blue": 0x3AA0FF,
    "brown": 0x9C6B3F,
    "cyan": 0x2CC5D9,
    "gray": 0x8A91A3,
    "green": 0x36B368,
    "grey": 0x8A91A3,
    "magenta": 0xD946C8,
    "orange": 0xFF9330,
    "pink": 0xF58BB7,
    "purple": 0xA45CFF,
    "red": 0xF0483E,
    "white": 0xFFFFFF,
    "yellow": 0xF2CF2E,
}
_CLEAR = 0
_FOR_STATES = ("blue", "orange", "green", "red", "purple", "yellow", "cyan", "brown", "pink")
# From the least number to the greatest: the stops of the native part's own ramp.
_RAMP = ("#5b3a9e", "#2f78b8", "#1fa896", "#7ccb52", "#f2cf2e")
_MOST_CELLS = 1 << 24


@dataclass(frozen=True, slots=True)
class Shape:
    """Something to draw, from `circle`, `rectangle`, `line`, `polygon`, `text` or `cells`."""

    _kind: str
    _numbers: list[float]
    _rgba: int | None = None
    """With `None` it has the theme's own colour."""
    _content: str | bytes | None = None


def circle(x: float, y: float, radius: float = 1, color: _Color = None) -> Shape:
    """A disc. A `color` is a name such as `"red"`, or `"#ff8800"`, or `(255, 136, 0)`."""
    return Shape("circle", [float(x), float(y), float(radius)], _rgba(color))


def rectangle(x: float, y: float, width: float, height: float, color: _Color = None) -> Shape:
    """A filled rectangle, from its corner of least `x` and `y`."""
    return polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], color)


def polygon(points: _Points, color: _Color = None) -> Shape:
    """A filled polygon with these corners, each an `(x, y)`."""
    return Shape("polygon", _flattened(points), _rgba(color))


def line(points: _Points, color: _Color = None, width: float = 0) -> Shape:
    """Straight pieces through the points. With no `width` it is two pixels wide at any zoom."""
    return Shape("line", [float(width), *_flattened(points)], _rgba(color))


def text(words: object, x: float, y: float, size: float = 1, color: _Color = None) -> Shape:
    """One line of text, `size` units high, that begins at `x` and `y`."""
    return Shape("text", [float(x), float(y), float(size)], _rgba(color), str(words))


def cells(array: ArrayLike, colors: Sequence[_Color] | None = None) -> Shape:
    """A 2-D array as cells: `array[row, column]` lies at `x = column` and `y = row`, with y down.

    A whole number picks one of `colors`, where `None` is clear. With no `colors`, 0 is clear and
    1 to 9 each have a colour. Other numbers run from violet to yellow: from 0 to 1 if all lie
    between those, and otherwise from the least to the greatest.
    """
    grid = np.asarray(array)
    if grid.ndim != 2 or grid.dtype.kind not in "biuf":
        raise ValueError(f"cells are a 2-D array of numbers, not {grid.ndim}-D of {grid.dtype}")
    if grid.size > _MOST_CELLS:
        raise ValueError(f"{grid.size} cells are past the limit of {_MOST_CELLS}")
    table = (None, *_FOR_STATES) if colors is None else colors
    are_states = bool(np.isin(grid, range(len(table))).all())
    if colors is not None and not are_states:
        raise ValueError(f"with {len(table)} colors, each cell must be from 0 to {len(table) - 1}")
    if colors is None and (grid.dtype.kind == "f" or not are_states):
        pixels = _ramped(grid.astype(float))
    else:
        pixels = _channels(table)[grid.astype(np.intp)]
    rows, columns = grid.shape
    return Shape("cells", [columns, rows], None, pixels.tobytes())


def _ramped(grid: NDArray[np.float64]) -> NDArray[np.uint8]:
    is_finite = np.isfinite(grid)
    finite = grid[is_finite]
    low, high = (finite.min(), finite.max()) if finite.size else (0, 1)
    if low >= 0 and high <= 1:
        low, high = 0, 1
    stops = np.linspace(low, max(high, low + 1e-300), len(_RAMP))
    channels = [np.interp(grid, stops, channel) for channel in _channels(_RAMP).T]
    return np.where(is_finite[..., None], np.stack(channels, axis=-1), _CLEAR).astype(np.uint8)


def _channels(colors: Sequence[_Color]) -> NDArray[np.uint8]:
    packed = [_rgba(color) or _CLEAR for color in colors]
    return np.array(packed, ">u4").view(np.uint8).reshape(-1, 4)


def _flattened(points: _Points) -> list[float]:
    return [float(number) for x, y in points for number in (x, y)]


def _rgba(color: _Color) -> int | None:
    if color is None:
        return None
    try:
        if not isinstance(color, str):
            red, green, blue = bytes(list(color))
            return red << 24 | green << 16 | blue << 8 | 0xFF
        if not color.startswith("#"):
            return _NAMED[color.lower()] << 8 | 0xFF
        digits = "".join(2 * digit for digit in color[1:]) if len(color) == 4 else color[1:]
        return _rgba(bytes.fromhex(digits))
    except (KeyError, TypeError, ValueError):
        known = f'"#ff8800", (255, 136, 0), or one of {", ".join(_NAMED)}'
        raise ValueError(f"{color!r} is no colour; expected {known}") from None


def _drawing_of(drawn: Any) -> list[Shape]:
    """What `draw` has returned, as a flat list."""
    if drawn is None:
        raise TypeError("`draw` returned nothing; it must return its shapes, or [] for none")
    return _shapes_in(drawn)


def _shapes_in(drawn: Any) -> list[Shape]:
    """Rows of numbers are cells."""
    if drawn is None:
        return []
    if isinstance(drawn, Shape):
        return [drawn]
    if isinstance(drawn, np.ndarray):
        return [cells(drawn)]
    if isinstance(drawn, str | dict) or not isinstance(drawn, Iterable):
        expected = "a shape such as circle(x, y), a list of shapes, or a 2-D array"
        raise TypeError(
            f"`draw` gave the {type(drawn).__name__} {drawn!r:.40}; expected {expected}"
        )
    items = list(drawn)
    first = items[0] if items else None
    is_row = isinstance(first, list | tuple | np.ndarray) and len(first) > 0
    if is_row and isinstance(items[0][0], int | float | np.number | np.bool_):
        return [cells(items)]
    return [shape for item in items for shape in _shapes_in(item)]
