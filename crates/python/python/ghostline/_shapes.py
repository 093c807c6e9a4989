"""What a model's `draw` returns. These are plain data, which the native part paints."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _cells
from ._optional import bool_, ndarray, number

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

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


def cells(array: "ArrayLike", colors: Sequence[_Color] | None = None) -> Shape:
    """A 2-D array as cells: `array[row, column]` lies at `x = column` and `y = row`, with y down.

    A whole number picks one of `colors`, where `None` is clear. With no `colors`, 0 is clear and
    1 to 9 each have a colour. Other numbers run from violet to yellow: from 0 to 1 if all lie
    between those, and otherwise from the least to the greatest.
    """
    states = [
        _rgba(color) or _CLEAR for color in ((None, *_FOR_STATES) if colors is None else colors)
    ]
    columns, rows, pixels = _cells.painted(array, states, may_ramp=colors is None)
    return Shape("cells", [columns, rows], None, pixels)


def _flattened(points: _Points) -> list[float]:
    return [float(each) for x, y in points for each in (x, y)]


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
    if isinstance(drawn, ndarray):
        return [cells(drawn)]
    if isinstance(drawn, str | dict) or not isinstance(drawn, Iterable):
        expected = "a shape such as circle(x, y), a list of shapes, or a 2-D array"
        raise TypeError(
            f"`draw` gave the {type(drawn).__name__} {drawn!r:.40}; expected {expected}"
        )
    items = list(drawn)
    first = items[0] if items else None
    is_row = isinstance(first, list | tuple | ndarray) and len(first) > 0
    if is_row and isinstance(items[0][0], int | float | number | bool_):
        return [cells(items)]
    return [shape for item in items for shape in _shapes_in(item)]
