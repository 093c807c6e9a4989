"""Watches what a model can reach outside its state. A fate that depends on that is no proof."""

import inspect
import types
from collections.abc import Iterator
from typing import Any

from .comparing import are_same
from .copying import Snapshot
from .program import Program


class Surroundings:
    """A copy of a model's global variables, of its classes' own, and of its keywords' defaults."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._before = {}
        for name, value in _variables_of(program):
            try:
                self._before[name] = Snapshot(value).copy()
            except (TypeError, RecursionError):
                # An open file, say, cannot be watched.
                continue

    def changed(self) -> str | None:
        """The name of one that is no longer as it was."""
        now = dict(_variables_of(self._program))
        return next(
            (it for it in self._before if not are_same(self._before[it], now.get(it))), None
        )


def _variables_of(program: Program) -> Iterator[tuple[str, Any]]:
    variables = program.global_variables()
    functions = [inspect.unwrap(it) for it in program.functions.values()]
    modules = {getattr(it, "__module__", None) for it in functions}
    for name, value in variables.items():
        if isinstance(value, type) and value.__module__ in modules:
            own = ((f"{name}.{key}", it) for key, it in vars(value).items() if key[0] != "_")
            yield from (pair for pair in own if _is_data(pair[1]))
        elif inspect.isfunction(value) and value.__module__ in modules:
            functions.append(value)
        elif _is_data(value):
            yield name, value
    for function in filter(inspect.isfunction, functions):
        for argument in inspect.signature(function).parameters.values():
            if _is_data(argument.default):
                yield f"{function.__name__}({argument.name}=…)", argument.default


def _is_data(value: object) -> bool:
    is_code = callable(value) or hasattr(value, "__get__")
    return not is_code and not isinstance(value, types.ModuleType)
