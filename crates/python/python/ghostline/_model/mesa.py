"""What Mesa keeps outside its models, which must go with a state all the same.

Mesa numbers agents and events by counters in its classes. A copy of a model would begin at 1 again,
and the original's numbers would depend on how many copies had been stepped. Nothing here imports
Mesa, and each part does nothing for a version that lacks what it looks for.
"""

import itertools
import sys
from collections.abc import Callable, Iterator
from typing import Any

_AGENT_COUNTER = "_next_agent_ids"


def is_own(code: object) -> bool:
    """Whether a class or a function is Mesa's."""
    return (getattr(code, "__module__", None) or "").partition(".")[0] == "mesa"


def is_model(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("mesa"), "Model", ()))


def is_class_of_one_grid(kind: type) -> bool:
    """Each grid makes a class for its cells, and keeps its property layers in that class."""
    return "_mesa_properties" in vars(kind) and kind.__name__ == "GridCell"


def next_number(counter: Iterator[int]) -> Any:
    """What an `itertools.count` will give next. Only its `repr` tells without using that up."""
    return int(repr(counter).partition("(")[2].rstrip(")").partition(",")[0])


def _class(module: str, name: str) -> Any:
    return getattr(sys.modules.get(module), name, None)


def hidden_fields(value: object) -> dict[str, Any]:
    """What to add to the fields of a copy of `value`: for a model, its counter of agents."""
    counters = getattr(_class("mesa", "Agent"), "_ids", None)
    if isinstance(counters, dict) and is_model(value) and value in counters:
        return {_AGENT_COUNTER: counters[value]}
    return {}


class _CountersInModels:
    """Stands in for Mesa's table of counters, which would also keep every copy alive for good."""

    def __getitem__(self, model: object) -> Any:
        return vars(model).setdefault(_AGENT_COUNTER, itertools.count(1))


def next_event() -> int | None:
    counter = getattr(_class("mesa.experimental.devs.eventlist", "SimulationEvent"), "_ids", None)
    return next_number(counter) if isinstance(counter, itertools.count) else None


def lend_counters(event: int | None) -> Callable[[], None]:
    """Give Mesa a world's own counters, and return what puts the others back."""
    own = [(_class("mesa", "Agent"), _CountersInModels())] if "mesa" in sys.modules else []
    events: Any = _class("mesa.experimental.devs.eventlist", "SimulationEvent")
    lent: list[tuple[Any, Any]] = [*own, (events, itertools.count(event or 0))]
    former = [(kind, kind._ids) for kind, _ in lent if hasattr(kind, "_ids")]
    for kind, counter in lent:
        if hasattr(kind, "_ids"):
            kind._ids = counter

    def put_back() -> None:
        for kind, counter in former:
            kind._ids = counter

    return put_back


def forget_cells() -> None:
    """Empty Mesa's caches of neighbourhoods, which would keep the cells of every copy alive."""
    cell = _class("mesa.discrete_space.cell", "Cell")
    for name in ("get_neighborhood", "_neighborhood"):
        if clear := getattr(getattr(cell, name, None), "cache_clear", None):
            clear()


def simulator_of(value: object) -> Any:
    """The simulator that a model has been set up with. Its `step` alone would skip the events."""
    simulator = getattr(value, "simulator", None) if is_model(value) else None
    return simulator if hasattr(simulator, "run_for") else None


def collected(value: object) -> dict[str, Any]:
    """The latest figures of a model's data collector."""
    collector = getattr(value, "datacollector", None) if is_model(value) else None
    series = getattr(collector, "model_vars", {})
    return {name: figures[-1] for name, figures in series.items() if figures}
