"""Reads a model's parameters from the keywords of its functions."""

import enum
import inspect
import typing
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from numbers import Integral, Real
from typing import Any

from .errors import ModelError

# A number with no range of its own may be anything that anybody would type.
_WIDEST = 10**15


@dataclass(frozen=True)
class Parameter:
    """The native part checks each value against these fields."""

    keyword: str
    kind: str
    """`integer`, `number`, `choice` or `text`."""
    default: Any
    help: str = ""
    bounds: tuple[float, float] = (-_WIDEST, _WIDEST)
    slider: tuple[float, float] | None = None
    choices: dict[str, Any] = field(default_factory=dict)
    """Each value, after the word that is typed for it."""

    @property
    def name(self) -> str:
        return self.keyword.replace("_", "-")

    def typed_default(self) -> str:
        words = (word for word, choice in self.choices.items() if choice == self.default)
        return next(words, str(self.default))

    def argument(self, typed: str) -> tuple[str, Any]:
        """The keyword, with its argument for a value that has been checked."""
        if self.kind in ("integer", "number"):
            return self.keyword, int(typed) if self.kind == "integer" else float(typed)
        return self.keyword, self.choices.get(typed, typed)


SEED = Parameter("seed", "integer", 0, "Which run of chance to follow", (0, 2**32 - 1))


def keywords_of(function: Callable[..., Any], skipped: int) -> list[inspect.Parameter]:
    """The arguments that can be given by name, after the first `skipped` of any kind."""
    try:
        signature = inspect.signature(function, eval_str=True)
    except NameError:
        # An annotation may name a type that is imported only for a type checker.
        signature = inspect.signature(function)
    arguments = list(signature.parameters.values())[skipped:]
    return [it for it in arguments if it.kind in (it.POSITIONAL_OR_KEYWORD, it.KEYWORD_ONLY)]


def declared_by(argument: inspect.Parameter) -> Parameter | None:
    """A keyword is a parameter if its default is a number, a switch, a text or a choice."""
    default, notes = argument.default, [argument.annotation]
    if typing.get_origin(argument.annotation) is typing.Annotated:
        notes = list(typing.get_args(argument.annotation))
    if argument.name == SEED.keyword:
        return replace(SEED, default=int(default)) if isinstance(default, Integral) else SEED
    if default is argument.empty:
        return None
    help = next((note for note in notes[1:] if isinstance(note, str)), "")
    if choices := _choices(default, notes):
        if default not in choices.values():
            raise ModelError(f"the default of `{argument.name}` is not one of its choices")
        return Parameter(argument.name, "choice", default, help, choices=choices)
    if isinstance(default, str):
        return Parameter(argument.name, "text", default, help)
    return _number(argument.name, default, notes, help) if isinstance(default, Real) else None


def _choices(default: Any, notes: list[Any]) -> dict[str, Any]:
    if isinstance(default, bool):
        return {"off": False, "on": True}
    if isinstance(default, enum.Enum):
        return {member.name.lower(): member for member in type(default)}
    for note in notes:
        if typing.get_origin(note) is typing.Literal:
            return {str(choice): choice for choice in typing.get_args(note)}
        if isinstance(note, list) or (isinstance(note, tuple) and not _is_range(note)):
            return {str(choice): choice for choice in note}
    return {}


def _is_range(note: Any) -> bool:
    return isinstance(note, tuple) and len(note) == 2 and all(isinstance(it, Real) for it in note)


def _number(keyword: str, default: Any, notes: list[Any], help: str) -> Parameter:
    ranges = [it for it in notes if _is_range(it) or (isinstance(it, range) and it)]
    ends = [(min(it[0], it[-1]), max(it[0], it[-1])) for it in ranges]
    is_whole = float not in notes and all(
        isinstance(number, Integral) for number in (default, *(ends[0] if ends else ()))
    )
    kind, default = ("integer", int(default)) if is_whole else ("number", float(default))
    if ends:
        if not ends[0][0] <= default <= ends[0][1]:
            raise ModelError(f"the default of `{keyword}` lies outside its range")
        return Parameter(keyword, kind, default, help, ends[0])
    if not abs(default) <= _WIDEST:
        return Parameter(keyword, "number", default, help, (-float("inf"), float("inf")), (0, 1))
    if is_whole:
        help = help or f"For fractions, write its default as {default}.0"
    # A chance is never above 1, and anything else is tried at up to twice its size.
    far = max(2 * abs(default), 10) if is_whole else 2 * abs(default) or 1.0
    far = min(far, 1.0) if abs(default) < 1 and not is_whole else far
    return Parameter(keyword, kind, default, help, slider=(-far, 0) if default < 0 else (0, far))
