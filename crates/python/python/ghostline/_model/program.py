"""A model's functions, and what they declare."""

import inspect
import types
import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from . import mesa
from .chance import Chance, generators_among
from .errors import ModelError
from .parameters import SEED, Parameter, declared_by, keywords_of

# For each function, how many arguments it is given before its keywords.
_ARGUMENTS = {
    "start": 0,
    "step": 1,
    "draw": 1,
    "measures": 1,
    "positions": 1,
    "ending": 1,
    "click": 3,
    "drag": 3,
}
_KEY = "key_"
_SETTINGS = ("area", "speed", "ghosts")


def is_part(name: str) -> bool:
    """Whether a model may have a function of this name."""
    is_key = name.startswith(_KEY) and len(name) == len(_KEY) + 1 and name[-1].isalnum()
    return name in _ARGUMENTS or is_key


def parts_of(module: Mapping[str, Any]) -> dict[str, Any]:
    """A model's functions and settings among the variables of its module."""
    functions = {name: it for name, it in module.items() if is_part(name) and callable(it)}
    return functions | {name: module[name.upper()] for name in _SETTINGS if name.upper() in module}


def names_in(function: types.FunctionType) -> set[str]:
    """The global variables and attributes that a function names, or a function inside it."""
    codes = [function.__code__]
    for code in codes:
        codes += [it for it in code.co_consts if isinstance(it, types.CodeType)]
    return {name for code in codes for name in code.co_names}


def step_itself(state: Any) -> Any:
    """The step of a model that has none."""
    if simulator := mesa.simulator_of(state):
        simulator.run_for(1)
    elif callable(getattr(state, "step", None)):
        state.step()
    else:
        raise ModelError("the model needs `def step(state):`, or a state with a `step` method")
    return state


@dataclass(frozen=True)
class Origin:
    """The text of a model's file, and where that was."""

    source: str
    file: str


class Program:
    def __init__(self, parts: dict[str, Any], origin: Origin | None, may_use_chance: bool) -> None:
        for name in parts.keys() - _SETTINGS:
            if not is_part(name):
                allowed = ", ".join([*_ARGUMENTS, "key_a to key_z", *_SETTINGS])
                raise ModelError(f"a model has no `{name}`; it may have {allowed}")
        if "start" not in parts:
            raise ModelError("the model needs `def start():`, which returns its first state")
        self.origin = origin
        # Programs with equal identities step alike, even in different processes.
        self.identity = origin.source if origin else uuid.uuid4().hex
        self.functions: dict[str, Callable[..., Any]] = {"step": step_itself}
        self.functions |= {name: it for name, it in parts.items() if is_part(name)}
        self.area = _numbers(parts, "area", 4, "(left, bottom, right, top)")
        self.ghosts = _numbers(parts, "ghosts", 2, "(count, steps apart)")
        self.speed = _numbers(parts, "speed", 1, "a number of steps a second")
        self.keys = [
            (name[-1], (inspect.getdoc(function) or "").partition("\n")[0])
            for name, function in self.functions.items()
            if name.startswith(_KEY)
        ]

        arguments = {
            name: keywords_of(function, _ARGUMENTS.get(name, 1))
            for name, function in self.functions.items()
        }
        self.parameters = _declared(arguments["start"] + arguments["step"], may_use_chance)
        known = {parameter.keyword for parameter in self.parameters}
        self._keywords = {
            name: [it.name for it in own if it.name in known] for name, own in arguments.items()
        }
        for name, own in arguments.items():
            for argument in own:
                if argument.default is argument.empty and argument.name not in known:
                    raise ModelError(
                        f"`{name}` has an argument `{argument.name}` that nothing gives; "
                        f"with a default, as in `{argument.name}=1`, it would be a parameter"
                    )

        self.chance = Chance(self.own_generators()) if "seed" in known else None
        # For checks of purity: what steps and checks have cost, and the ages at which one failed.
        self.seconds_stepping = self.seconds_checking = 0.0
        self.impure_ages: set[int] = set()
        # Whether `step` has ever returned nothing, which is a slip unless it changes its argument.
        self.has_returned_nothing = False

    @property
    def file(self) -> str | None:
        """The file that its step was written in."""
        code = getattr(self.functions["step"], "__code__", None)
        return self.origin.file if self.origin else getattr(code, "co_filename", None)

    def global_variables(self) -> dict[str, Any]:
        """The global variables that are named by its functions, or by any that those call."""
        functions = [inspect.unwrap(it) for it in self.functions.values()]
        found: dict[str, Any] = {}
        for function in functions:
            if not inspect.isfunction(function) or function is step_itself:
                continue
            for name in sorted(names_in(function) & function.__globals__.keys() - found.keys()):
                found[name] = value = function.__globals__[name]
                if getattr(value, "__module__", None) == function.__module__:
                    functions += vars(value).values() if isinstance(value, type) else [value]
        return found

    def own_generators(self) -> list[Any]:
        return generators_among(self.global_variables().values())

    def begins_anew_for(self, keyword: str) -> bool:
        return keyword == SEED.keyword or keyword in self._keywords["start"]

    def keywords_for(self, name: str, values: dict[str, Any]) -> dict[str, Any]:
        return {keyword: values[keyword] for keyword in self._keywords[name]}

    def call(self, name: str, values: dict[str, Any], *arguments: Any) -> Any:
        return self.functions[name](*arguments, **self.keywords_for(name, values))


def _declared(arguments: list[inspect.Parameter], may_use_chance: bool) -> list[Parameter]:
    parameters: dict[str, Parameter] = {}
    for parameter in filter(None, map(declared_by, arguments)):
        first = parameters.setdefault(parameter.keyword.lower(), parameter)
        if first.keyword != parameter.keyword:
            raise ModelError(f"`{first.keyword}` and `{parameter.keyword}` differ only in case")
        if first.default != parameter.default and first.keyword != SEED.keyword:
            raise ModelError(f"`{first.keyword}` has one default in `start` and another in `step`")
    if may_use_chance:
        parameters.setdefault(SEED.keyword, SEED)
    return list(parameters.values())


def _numbers(parts: dict[str, Any], name: str, count: int, form: str) -> list[float] | None:
    if parts.get(name) is None:
        return None
    try:
        numbers = [float(number) for number in (parts[name] if count > 1 else [parts[name]])]
    except (TypeError, ValueError):
        numbers = []
    sizes = [numbers[2] - numbers[0], numbers[3] - numbers[1]] if len(numbers) == 4 else numbers
    if len(numbers) != count or not all(0 < size < 1e300 for size in sizes):
        raise ModelError(f"the model's {name.upper()} is {parts[name]!r}; expected {form}")
    return numbers
