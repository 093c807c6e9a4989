"""Makes chance part of a world: each state has the states of all the generators with it."""

import random
import sys
import types
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from .._optional import HAS_NUMPY, Generator, RandomState
from . import mesa

_Done = TypeVar("_Done")
_Generator = random.Random | Generator | RandomState

_NUMPY: Any = sys.modules.get("numpy.random")
# Where NumPy's generators get their seeds.
_ENTROPY: Any = _NUMPY.bit_generator if HAS_NUMPY else types.SimpleNamespace(randbits=None)
# What `random.random` and `numpy.random.rand` are methods of.
_GLOBAL: list[Any] = [random.random.__self__]  # type: ignore[attr-defined]
if HAS_NUMPY:
    _GLOBAL.append(_NUMPY.rand.__self__)
_SEED_RANDOM = random.Random.seed


@dataclass(frozen=True)
class GeneratorStates:
    """What is to come from the two global generators and a model's own, and from Mesa's counter."""

    generators: list[Any]
    next_event: int | None


def generators_among(values: Iterable[object]) -> list[_Generator]:
    kinds = (random.Random, Generator, RandomState)
    found = (it for it in values if isinstance(it, kinds))
    return [it for it in found if not isinstance(it, random.SystemRandom)]


def state_of(generator: _Generator) -> Any:
    if isinstance(generator, random.Random):
        return generator.getstate()
    if isinstance(generator, Generator):
        return generator.bit_generator.state
    return generator.get_state(legacy=False)


def _restore(generator: _Generator, state: Any) -> None:
    if isinstance(generator, random.Random):
        generator.setstate(state)
    elif isinstance(generator, Generator):
        generator.bit_generator.state = state
    else:
        generator.set_state(state)


def reseed(generators: Iterable[_Generator]) -> None:
    """Start each generator anew from the global one, which must be a world's."""
    for generator in generators:
        seed = random.getrandbits(32)
        if isinstance(generator, Generator):
            _restore(generator, type(generator.bit_generator)(seed).state)
        else:
            generator.seed(seed)


def _seed_from_the_world(self: random.Random, a: Any = None, version: int = 2) -> None:
    _SEED_RANDOM(self, random.getrandbits(128) if a is None else a, version)


class Chance:
    """The generators that a model draws from: the global ones, and its `own` at module level."""

    def __init__(self, own: list[_Generator]) -> None:
        self.own = own
        self._as_loaded = [state_of(generator) for generator in own]
        self._next_event = mesa.next_event()

    def seeded(self, seed: int) -> GeneratorStates:
        """As after `random.seed(seed)` and `numpy.random.seed(seed)`."""
        fresh = [state_of(type(generator)(seed)) for generator in _GLOBAL]
        return GeneratorStates(fresh + self._as_loaded, self._next_event)

    def drawing_on(
        self, generator_states: GeneratorStates, work: Callable[[], _Done]
    ) -> tuple[_Done, GeneratorStates]:
        """Do `work` with `generator_states` in the generators, and also give what is left of that.

        The caller must have the turn. The generators are put back, so the program around a model
        never notices. A generator that is made with no seed meanwhile, as by `default_rng()`, gets
        one from the world and not from the system.
        """
        generators = [*_GLOBAL, *self.own]
        former = [state_of(generator) for generator in generators]
        system_bits, put_back = _ENTROPY.randbits, mesa.lend_counters(generator_states.next_event)
        try:
            for generator, state in zip(generators, generator_states.generators, strict=True):
                _restore(generator, state)
            _ENTROPY.randbits = random.getrandbits
            random.Random.seed = _seed_from_the_world  # type: ignore[method-assign]
            done = work()
            return done, GeneratorStates([state_of(it) for it in generators], mesa.next_event())
        finally:
            _ENTROPY.randbits = system_bits
            random.Random.seed = _SEED_RANDOM  # type: ignore[method-assign]
            put_back()
            for generator, state in zip(generators, former, strict=True):
                _restore(generator, state)
