"""Copies a state so that the copy shares nothing that can change.

`copy.deepcopy` is not enough. It shares what weak references and closures point to, so stepping a
copy would change the original. It also recurses, and a grid of linked cells is too deep for that.
So a state goes through pickle, in memory only, with these differences:

- Classes, modules and plain functions are not written out but shared.
- Weak references, bound methods and closures are made anew around the copies.
- An array that is a view of another stays one.
- An ordinary object is first made empty, and gets its fields afterwards, so nothing goes deep.
"""

import functools
import io
import itertools
import pickle
import sys
import types
import weakref
from collections import deque
from typing import Any

from .._optional import ndarray
from . import mesa

# These hold nothing that can change.
PLAIN = frozenset({type(None), bool, int, float, complex, str, bytes, range})
_MOST_FLAT_MEMBERS = 64
_SHARED = (type, types.ModuleType, types.FunctionType, types.CodeType, property)


def is_ordinary(value: object) -> bool:
    """Whether it is all in its fields, and has no way of its own to be pickled."""
    kind: Any = type(value)
    return _is_ordinary_class(kind)


@functools.lru_cache(maxsize=256)
def _is_ordinary_class(kind: Any) -> bool:
    own_ways = [
        getattr(kind, name, None)
        for name in ("__reduce_ex__", "__reduce__", "__getstate__", "__setstate__")
        if getattr(kind, name, None) is not getattr(object, name, None)
    ]
    # Mesa's own ways cut the links between cells, and empty them in the original too.
    return (
        kind.__new__ is object.__new__ and _is_in_python(kind) and all(map(mesa.is_own, own_ways))
    )


def _is_in_python(kind: type) -> bool:
    is_made_at_run_time = 1 << 9
    return kind is object or bool(kind.__flags__ & is_made_at_run_time)


def fields_of(value: object) -> dict[str, Any]:
    """The attributes of an ordinary object, whether in its dictionary or in slots."""
    state: Any = object.__getstate__(value)
    own, slots = state if isinstance(state, tuple) else (state, None)
    return {**(own or {}), **(slots or {}), **mesa.hidden_fields(value)}


def has_closure(value: object) -> bool:
    """Whether it is a function made inside another, whose variables may be part of the state."""
    is_function = isinstance(value, types.FunctionType) and value.__closure__ is not None
    return is_function and "<locals>" in getattr(value, "__qualname__", "")


def own_recipe(value: Any) -> tuple[Any, ...] | None:
    """How to make `value` anew, as `__reduce__` would say it, if pickle would fail or share it."""
    if isinstance(value, weakref.ref):
        target = value()
        maker = weakref.WeakMethod if isinstance(value, weakref.WeakMethod) else weakref.ref
        return (_dead_reference, ()) if target is None else (maker, (target,))
    if isinstance(value, weakref.WeakKeyDictionary | weakref.WeakValueDictionary):
        return type(value), (), None, None, iter(list(value.items()))
    if isinstance(value, weakref.WeakSet):
        return type(value), (list(value),)
    if isinstance(value, types.MethodType):
        return types.MethodType, (value.__func__, value.__self__)
    if isinstance(value, itertools.count):
        return itertools.count, (mesa.next_number(value), *_stride(value))
    if has_closure(value):
        # Wrapped, since pickle would come here again with the bare function.
        return _enclosed, (_Share(value), value.__closure__)
    return None


def _stride(counter: Any) -> list[int]:
    return [int(stride) for stride in repr(counter).rstrip(")").split(",")[1:]]


class _Share:
    """Marks what is to be shared, whatever its type."""

    def __init__(self, value: Any) -> None:
        self.value = value


def _dead_reference() -> "weakref.ref[Any]":
    return weakref.ref(_Share(None))


def _enclosed(function: Any, closure: tuple[types.CellType, ...]) -> Any:
    copy = types.FunctionType(
        function.__code__, function.__globals__, None, function.__defaults__, closure
    )
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy


def _as_view(array: Any) -> tuple[Any, ...] | None:
    """How to make `array` anew from a copy of the one whose memory it shares, if there is one."""
    whole = array.base
    if type(whole) is not ndarray or whole.dtype.hasobject or not whole.flags.forc:
        return None
    offset = array.ctypes.data - whole.ctypes.data
    return (_view, (whole, array.shape, array.dtype, offset, array.strides)) if array.size else None


def _view(whole: Any, shape: Any, dtype: Any, offset: int, strides: Any) -> Any:
    return ndarray(shape, dtype, whole if whole.flags.c_contiguous else whole.T, offset, strides)


def _shared(index: int) -> Any:
    """Stands for an entry of a snapshot's table, which `_Reader` puts in its place."""
    raise AssertionError(f"entry {index} was looked up outside a snapshot")


def _empty(kind: type) -> Any:
    return types.CellType() if kind is types.CellType else object.__new__(kind)


def _fill(value: Any, fields: dict[str, Any]) -> None:
    if isinstance(value, type):
        for name, field in fields.items():
            setattr(value, name, field)
        return
    own = getattr(value, "__dict__", None)
    for name, field in fields.items():
        slot = getattr(type(value), name, None)
        if own is None or isinstance(slot, types.MemberDescriptorType):
            object.__setattr__(value, name, field)
        else:
            own[name] = field


class _Writer(pickle.Pickler):
    def __init__(self, out: io.BytesIO) -> None:
        super().__init__(out, pickle.HIGHEST_PROTOCOL)
        self.table: list[Any] = []
        # What has been written empty, with the fields that it has yet to get.
        self.unfilled: deque[tuple[Any, dict[str, Any]]] = deque()

    def reducer_override(self, value: Any) -> Any:
        kind: Any = type(value)
        if value is _shared:
            return NotImplemented
        if kind is _Share:
            return self._share(value.value)
        if kind is ndarray:
            return _as_view(value) or NotImplemented
        # An object that is hashed by its fields must have them before it is put in a set.
        if is_ordinary(value) and kind.__hash__ in (None, object.__hash__) and not _is_weak(kind):
            self.unfilled.append((value, fields_of(value)))
            return _empty, (kind,)
        if kind is types.CellType:
            is_empty = value == types.CellType()
            self.unfilled.append(
                (value, {} if is_empty else {"cell_contents": value.cell_contents})
            )
            return _empty, (kind,)
        if isinstance(value, type) and mesa.is_class_of_one_grid(value):
            own = {name: it for name, it in vars(value).items() if not name.startswith("__")}
            self.unfilled.append((value, own))
            return type(value), (value.__name__, value.__bases__, {"__module__": value.__module__})
        return own_recipe(value) or (
            self._share(value) if isinstance(value, _SHARED) else NotImplemented
        )

    def _share(self, value: Any) -> tuple[Any, ...]:
        self.table.append(value)
        return _shared, (len(self.table) - 1,)


def _is_weak(kind: type) -> bool:
    return kind.__module__ in ("weakref", "_weakrefset")


class _Reader(pickle.Unpickler):
    def __init__(self, snapshot: "Snapshot") -> None:
        super().__init__(io.BytesIO(snapshot.data))
        self._table = snapshot.table

    def find_class(self, module: str, name: str) -> Any:
        is_shared = (module, name) == (__name__, _shared.__name__)
        return self._table.__getitem__ if is_shared else super().find_class(module, name)


def copied(value: Any) -> tuple[Any, int]:
    """A copy, and about how many bytes it takes as a pickle."""
    kind = type(value)
    # Most models have only a few numbers, for which pickle would take far longer than a step.
    if kind in PLAIN:
        return value, sys.getsizeof(value)
    if kind is dict or kind is list or kind is tuple:
        members = [*value, *value.values()] if kind is dict else value
        if len(members) <= _MOST_FLAT_MEMBERS and PLAIN.issuperset(map(type, members)):
            return kind(value), sum(map(sys.getsizeof, members)) // 2
    snapshot = Snapshot(value)
    return snapshot.copy(), len(snapshot.data)


class Snapshot:
    """A value as it is now, from which any number of copies can be made."""

    def __init__(self, value: Any) -> None:
        out = io.BytesIO()
        writer = _Writer(out)
        try:
            writer.dump(value)
            while writer.unfilled:
                batch = list(writer.unfilled)
                writer.unfilled.clear()
                writer.dump(batch)
        except (TypeError, pickle.PicklingError) as error:
            reason = str(error).replace("cannot pickle", "it holds a")
            raise TypeError(f"the state cannot be copied: {reason}") from None
        writer.dump([])
        self.data, self.table = out.getvalue(), writer.table

    def copy(self) -> Any:
        reader = _Reader(self)
        value = reader.load()
        while batch := reader.load():
            for empty, fields in batch:
                _fill(empty, fields)
        mesa.forget_cells()
        return value
