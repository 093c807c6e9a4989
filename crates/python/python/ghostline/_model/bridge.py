"""All that the native part asks of a model, in a form that needs no access to Python's objects.

Each function takes some objects and then some data. It gives an object or `None`, and then some
data. The native part only holds the objects, and the data goes as JSON.
"""

import base64
import json
import math
from collections.abc import Callable, Sequence
from typing import Any

from .._shapes import Shape
from . import loading
from .measuring import CHART_AREA
from .parameters import Parameter
from .program import Program
from .purity import Surroundings
from .state import State

_Answer = tuple[object, Any]
_FUNCTIONS: dict[str, Callable[..., _Answer]] = {}
_decode = json.JSONDecoder().raw_decode
_encode = json.JSONEncoder(check_circular=False, allow_nan=False).encode


def call(function: str, objects: Sequence[object], data: str) -> tuple[object, str]:
    made, answer = _FUNCTIONS[function](*objects, *_decode(data)[0])
    return made, _encode(answer)


def _offered(function: Callable[..., _Answer]) -> Callable[..., _Answer]:
    _FUNCTIONS[function.__name__] = function
    return function


@_offered
def load(source: str, path: str, is_live: bool) -> _Answer:
    return loading.load(source, path, is_live), None


@_offered
def declare(program: Program) -> _Answer:
    return None, {
        "identity": program.identity,
        "origin": program.origin and (program.origin.source, program.origin.file),
        "functions": list(program.functions),
        "parameters": [_declaration(parameter) for parameter in program.parameters],
        "keys": program.keys,
        "area": program.area if "draw" in program.functions else CHART_AREA,
        "speed": program.speed,
        "ghosts": program.ghosts,
    }


@_offered
def begin(program: Program) -> _Answer:
    return State(program), None


@_offered
def advance(state: State, steps: int, in_place: bool, is_watched: bool) -> _Answer:
    later, done = state.advance(steps, in_place, is_watched)
    return later, (done, later.failure, later.ending)


@_offered
def handle(state: State, function: str, arguments: list[float], timeout: float | None) -> _Answer:
    return state.after((function, tuple(arguments)), timeout), None


@_offered
def set_parameter(state: State, index: int, typed: str, timeout: float | None) -> _Answer:
    return state.after(("set", state.program.parameters[index].argument(typed)), timeout), None


@_offered
def share(state: State) -> _Answer:
    return state.shallow_copy(), None


@_offered
def observe(state: State, with_shapes: bool) -> _Answer:
    state.observe(with_shapes)
    shapes = _described(state.shapes()) if with_shapes else None
    return None, {
        "failure": state.failure,
        "ending": state.ending,
        "measures": list(state.measures.items()),
        "positions": [(_if_finite(x), _if_finite(y)) for x, y in state.positions],
        "printed": state.printed,
        "pickled_bytes": state.size,
        "shapes": shapes,
    }


@_offered
def draw(state: State) -> _Answer:
    return None, (_described(state.shapes()), state.failure)


@_offered
def are_same(one: State, other: State) -> _Answer:
    return None, bool(one.is_same(other))


@_offered
def impurity(first: State, second: State) -> _Answer:
    return None, first.impurity_beside(second)


@_offered
def have_same_order(first: State, second: State) -> _Answer:
    return None, first.has_order_of(second)


@_offered
def watch_surroundings(program: Program) -> _Answer:
    return Surroundings(program), None


@_offered
def changed_surroundings(surroundings: Surroundings) -> _Answer:
    return None, surroundings.changed()


@_offered
def has_returned_nothing(program: Program) -> _Answer:
    return None, program.has_returned_nothing


def _declaration(parameter: Parameter) -> dict[str, Any]:
    number = int if parameter.kind == "integer" else float
    return {
        "name": parameter.name,
        "kind": parameter.kind,
        "default": parameter.typed_default(),
        "help": parameter.help,
        "bounds": [str(number(end)) for end in parameter.bounds],
        "slider": parameter.slider,
        "choices": list(parameter.choices),
    }


def _described(shapes: list[Shape]) -> list[tuple[Any, ...]]:
    """One that lies nowhere, as at NaN, is left out."""
    return [
        (shape._kind, shape._numbers, shape._rgba, _as_text(shape._content))
        for shape in shapes
        if all(map(math.isfinite, shape._numbers))
    ]


def _as_text(content: str | bytes | None) -> str:
    return base64.b64encode(content).decode() if isinstance(content, bytes) else content or ""


def _if_finite(number: float) -> float | None:
    return number if math.isfinite(number) else None
