"""A state's measures, and the chart of them that stands in for a model with no `draw`."""

import math
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from typing import Any

from .._optional import bool_, ndarray
from .._shapes import Shape, line, text
from . import mesa
from .copying import fields_of, is_ordinary
from .errors import ModelError

CHARTED_STEPS = 200
CHART_AREA = [-4.0, -4.0, CHARTED_STEPS + 4.0, 124.0]
_MOST_OWN = 32
_MOST_CHARTED = 6
# Python refuses to write out a whole number of more than 4,300 digits.
_MOST_BITS = 14_000
_COLORS = ("blue", "orange", "green", "red", "purple", "cyan")
# Reports have these beside the measures, so a measure of such a name would hide one.
_RESERVED = frozenset(
    {"world", "step", "fate", "transient", "period", "shift", "proved", "remark", "error"}
)
# An abstract class is slow to test for, so the usual types come first.
_REALS = (float, int, Real)
_MAPPINGS = (dict, Mapping)

Measures = dict[str, bool | int | float | str | None]


def own_numbers(state: Any) -> dict[Any, Any]:
    """The numbers that a state is or holds directly, under their names or places."""
    if isinstance(state, _MAPPINGS):
        members = state if len(state) <= 4 * _MOST_OWN else {}
    elif isinstance(state, _REALS):
        return {"value": state}
    elif hasattr(state, "_asdict"):
        members = state._asdict()
    elif isinstance(state, list | tuple | ndarray):
        is_short = getattr(state, "ndim", 1) == 1 and len(state) <= _MOST_CHARTED
        members = {f"value_{index}": it for index, it in enumerate(state if is_short else ())}
    else:
        members = mesa.collected(state) | fields_of(state) if is_ordinary(state) else {}
    numbers = [
        (name, number)
        for name, number in members.items()
        if isinstance(name, str) and isinstance(number, _REALS) and not name.startswith("_")
    ]
    return dict(numbers[:_MOST_OWN])


def tidied(measures: Any) -> Measures:
    """In the types that the native part takes. JSON has no NaN, so that becomes `None`."""
    if not isinstance(measures, _MAPPINGS):
        found = type(measures).__name__
        raise ModelError(f'`measures` gave {found}; expected a dictionary such as {{"x": 3}}')
    return {
        f"state_{name}" if name in _RESERVED else str(name): _tidy(name, value)
        for name, value in measures.items()
    }


def _tidy(name: str, value: Any) -> bool | int | float | str | None:
    if type(value) is float:
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool | bool_):
        return bool(value)
    if isinstance(value, int | Integral):
        return int(value) if int(value).bit_length() <= _MOST_BITS else None
    if isinstance(value, Real):
        return float(value) if math.isfinite(value) else None
    raise ModelError(f"the measure `{name}` is {type(value).__name__}; expected a number or a text")


def chart(history: Sequence[Measures]) -> list[Shape]:
    """A strip for each measure over the latest steps, with the present at its right end."""
    names = [name for name, it in history[-1].items() if not isinstance(it, str)][:_MOST_CHARTED]
    if not names:
        return [text("Add a draw function to see this model.", 10, 60, 7, "gray")]
    height, shapes = 120 / len(names), []
    for index, (name, color) in enumerate(zip(names, _COLORS, strict=False)):
        floor, first = 120 - (index + 1) * height, CHARTED_STEPS - len(history) + 1
        series = [(x, _number(row.get(name))) for x, row in enumerate(history, first)]
        known = [(x, y) for x, y in series if y is not None]
        low, high = min((y for _, y in known), default=0), max((y for _, y in known), default=0)
        shares = [(x, (y - low) / (high - low) if high > low else 0.5) for x, y in known]
        now = "none" if series[-1][1] is None else f"{series[-1][1]:.6g}"
        shapes += [
            line([(0, floor), (CHARTED_STEPS, floor)], "gray", 0.15),
            line([(x, floor + 1 + share * (height - 9)) for x, share in shares], color),
            text(f"{name} = {now}   ({low:.4g} to {high:.4g})", 0, floor + height - 5.5, 4, color),
        ]
    return shapes


def _number(value: Any) -> float | None:
    return float(value) if isinstance(value, int | float) and abs(value) < 1e300 else None
