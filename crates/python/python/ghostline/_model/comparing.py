"""Compares two states by value, and names the first part in which they differ."""

import random
import types
from collections.abc import Iterable, Iterator
from typing import Any

from .._optional import Generator, RandomState, generic, ndarray
from . import chance
from .copying import PLAIN, fields_of, has_closure, is_ordinary, own_recipe

_LONGEST_QUOTE = 40

# How a part is reached: from the way to its whole, by an index or key, or else by an attribute.
_Way = tuple["_Way | None", str, Any]
_Pair = tuple[Any, Any, _Way | None]


def are_same(one: Any, other: Any, heeds_order: bool = False) -> bool:
    """Like `==`, it pays no heed to the order of a dictionary's keys, unless it is told to."""
    return _Comparison(heeds_order).first_difference(one, other) is None


def difference(one: Any, other: Any) -> str | None:
    """Words such as `state['x'] was 3 and then 4`, unless the two are the same."""
    found = _Comparison(heeds_order=False).first_difference(one, other)
    if found is None:
        return None
    first, second, way = found
    path = ""
    while way is not None:
        way, form, key = way
        path = form.format(key) + path
    quotes = _quoted(first), _quoted(second)
    if quotes[0] == quotes[1]:
        return f"`state{path}` differs"
    return f"`state{path}` was {quotes[0]} and then {quotes[1]}"


def _quoted(value: Any) -> str:
    words = " ".join(repr(value.item() if isinstance(value, generic) else value).split())
    return words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "…"


class _Comparison:
    """Walks two values side by side, with no recursion, since a state may be deep and circular."""

    def __init__(self, heeds_order: bool) -> None:
        self._heeds_order = heeds_order
        # The pairs that have been met, by their identities. Holding them keeps those unique.
        self._met: dict[tuple[int, int], _Pair] = {}

    def first_difference(self, one: Any, other: Any) -> _Pair | None:
        unfinished: list[Iterator[_Pair]] = [iter([(one, other, None)])]
        while unfinished:
            pair = next(unfinished[-1], None)
            if pair is None:
                unfinished.pop()
                continue
            one, other, way = pair
            if one is other:
                continue
            if type(one) in PLAIN or isinstance(one, generic):
                if not _are_equal_numbers(one, other):
                    return pair
            elif self._met.setdefault((id(one), id(other)), pair) is pair:
                if self._heeds_order and isinstance(one, dict) and isinstance(other, dict):
                    parts = _items(list(one.items()), list(other.items()), way)
                else:
                    parts = _parts(one, other, way)
                if parts is None:
                    return pair
                unfinished.append(iter(parts))
        return None


def _are_equal_numbers(one: Any, other: Any) -> bool:
    """A state that holds NaN must still be the same as itself."""
    is_plain = type(other) in PLAIN or isinstance(other, generic)
    return is_plain and bool(one == other or (one != one and other != other))


def _parts(one: Any, other: Any, way: _Way | None) -> Iterable[_Pair] | None:
    """The pairs that must be the same for these two to be, or `None` if they differ outright."""
    kind = type(one)
    if isinstance(one, type):
        return () if isinstance(other, type) and _name(one) == _name(other) else None
    # Each opening of a model's file makes its classes anew.
    if _name(kind) != _name(type(other)):
        return None
    if kind in (list, tuple):
        return _items(one, other, way)
    if isinstance(one, dict):
        return _entries(one, other, way, "[{!r}]")
    if kind in (set, frozenset):
        return () if one == other else _items(_in_order(one), _in_order(other), way)
    if kind is ndarray:
        return _cells(one, other, way)
    if isinstance(one, random.Random | Generator | RandomState):
        return () if are_same(chance.state_of(one), chance.state_of(other)) else None
    if isinstance(one, types.FunctionType):
        closures = [(one.__closure__, other.__closure__, way)] if has_closure(one) else []
        return closures if one.__code__ == other.__code__ else None
    if kind is types.CellType:
        is_empty = types.CellType() in (one, other)
        return () if is_empty else [(one.cell_contents, other.cell_contents, way)]
    if own_recipe(one) is None and is_ordinary(one):
        return _entries(fields_of(one), fields_of(other), way, ".{}")
    try:
        recipes = _recipe(one), _recipe(other)
    except TypeError:
        return () if one == other else None
    if len(recipes[0]) != len(recipes[1]):
        return None
    return ((*pair, way) for pair in zip(*recipes, strict=True))


def _name(kind: type) -> tuple[str, str]:
    return kind.__module__, kind.__qualname__


def _recipe(value: Any) -> list[Any]:
    """What pickle would make `value` from."""
    recipe = own_recipe(value) or value.__reduce_ex__(4)
    return [list(part) if isinstance(part, Iterator) else part for part in recipe]


def _items(one: Any, other: Any, way: _Way | None) -> Iterable[_Pair] | None:
    if len(one) != len(other):
        return None
    if PLAIN.issuperset(map(type, one)) and PLAIN.issuperset(map(type, other)) and one == other:
        return ()
    return ((item, other[index], (way, "[{}]", index)) for index, item in enumerate(one))


def _entries(
    one: dict[Any, Any], other: dict[Any, Any], way: _Way | None, form: str
) -> Iterable[_Pair] | None:
    if one.keys() == other.keys():
        return ((entry, other[key], (way, form, key)) for key, entry in list(one.items()))
    # Keys that are objects have been copied too, so only their order can pair them.
    return _items(list(one.items()), list(other.items()), way)


def _in_order(members: Iterable[Any]) -> list[Any]:
    """Copied objects have nothing but their contents to be paired by."""

    def contents(member: Any) -> str:
        if not is_ordinary(member):
            return repr(member)
        return repr([it for it in fields_of(member).items() if type(it[1]) in PLAIN])

    return sorted(members, key=contents)


def _cells(one: Any, other: Any, way: _Way | None) -> Iterable[_Pair] | None:
    if one.shape != other.shape:
        return None
    if one.dtype.hasobject or one.dtype.names:
        return [(one.tolist(), other.tolist(), way)]
    differs = one != other
    if one.dtype.kind in "fcmM":
        differs &= (one == one) | (other == other)
    if not differs.any():
        return ()
    index = tuple(axis[0] for axis in differs.nonzero()) if one.ndim else ()
    return [(one[index], other[index], (way, "[{}]", ", ".join(map(str, index))))]
