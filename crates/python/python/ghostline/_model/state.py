"""One moment of a model: how it begins, steps and takes an input, and what it shows."""

import copy
import time
from collections.abc import Callable
from typing import Any

from .._shapes import Shape, _drawing_of
from . import mesa
from .chance import GeneratorStates, reseed
from .comparing import are_same, difference
from .copying import copied
from .errors import Failure, ModelError, failure_of
from .measuring import CHARTED_STEPS, Measures, chart, own_numbers, tidied
from .printing import PRINTED
from .program import Program
from .turns import TURNS, Interrupted

# After this long, stepping goes back to the native part, which reports and may cancel.
_SLICE_SECONDS = 0.01
# Checks of purity may take this long, and beyond that this share of the time spent in steps.
_FREE_CHECKING_SECONDS = 0.005
_CHECKING_SHARE = 0.1
_ENDINGS = ("steady", "goal", "extinct", "escapes")
_MOST_MEMBERS_SEARCHED = 64

# A function's name and its arguments, or `set` with a keyword and its value.
Event = tuple[str, tuple[Any, ...]]


class State:
    """It changes only while the native part holds it alone, which that says by `in_place`."""

    def __init__(self, program: Program) -> None:
        """The first state under the parameters' defaults."""
        self.program = program
        self.values = {parameter.keyword: parameter.default for parameter in program.parameters}
        self.value: Any = None
        self.generator_states: GeneratorStates | None = None
        self.failure: Failure | None = None
        self.ending: str | None = None
        # Inputs that came while another thread had the turn. They act before the next step.
        self.postponed: tuple[Event, ...] = ()

        # None of the rest takes part in equality.
        self.age = 0
        self.size = 0
        self.measures: Measures = {}
        self.positions: list[tuple[float, float]] = []
        # By the step or the input that has led to it, and by looking at it.
        self.printed = ""
        self._shapes: list[Shape] | None = None
        self._former_shapes: list[Shape] = []
        self._is_measured = False
        self._own_names: list[str] = []
        self._history: list[Measures] = []
        # Whether another state has the very same `value`, which must then be copied to be changed.
        self._shares_value = False
        self._in_turn(self._begin)

    def is_same(self, other: "State") -> bool:
        return (
            (self.values, self.failure, self.postponed)
            == (other.values, other.failure, other.postponed)
            and are_same(self.value, other.value)
            and are_same(self.generator_states, other.generator_states)
        )

    def impurity_beside(self, twin: "State") -> str | None:
        """What to say if `twin`, which has come the same way, is not the same."""
        by_chance = (
            None
            if are_same(self.generator_states, twin.generator_states)
            else "they drew other random numbers"
        )
        found = difference(self.value, twin.value) or by_chance
        return found and (
            f"`step` is not pure: from one state it gave two results, in which {found}\n"
            "It may read a clock, a global variable that changes, or a set's order (try `sorted`)."
        )

    def has_order_of(self, other: "State") -> bool:
        """Equal dictionaries may differ in their order, and a step can depend on that."""
        return are_same(self.value, other.value, heeds_order=True)

    def copied_value(self) -> Any:
        return copied(self.value)[0]

    def advance(self, steps: int, in_place: bool, is_watched: bool) -> tuple["State", int]:
        """Take from one to `steps` steps, and also give their number. One that fails counts.

        A state that nobody `is_watched` in keeps no history for its chart.
        """
        later = self if in_place else self.shallow_copy()
        first_age = 0 if any(map(self._begins_anew, later.postponed)) else later.age

        def work() -> None:
            later._own_value()
            later._catch_up()
            later._take_steps(later.age + steps, is_watched)

        later._forget_observations()
        later.printed = ""
        later._in_turn(work)
        return later, max(later.age - first_age, 1)

    def after(self, event: Event, timeout: float | None) -> "State":
        """The state after an input. With `timeout`, it waits no longer than that for its turn."""
        later = self.shallow_copy()
        later.postponed, later.printed = (*later.postponed, event), ""
        if not TURNS.take(timeout):
            return later
        try:
            later._forget_observations()
            later._attempt(later._catch_up)
            if timeout is not None:
                later._measure_and_draw(with_shapes=True)
        finally:
            TURNS.give_back()
        return later

    def observe(self, with_shapes: bool) -> None:
        """Work out `measures` and `positions`, and the shapes too if they will surely be wanted."""
        if not self._is_measured or (with_shapes and self._shapes is None):
            self._holding_the_turn(lambda: self._measure_and_draw(with_shapes))

    def shapes(self) -> list[Shape]:
        """If `draw` fails, the state does too, and this gives the last picture that there was."""
        self.observe(with_shapes=True)
        return self._former_shapes if self._shapes is None else self._shapes

    def shallow_copy(self) -> "State":
        """An equal state, which shares the value until either of them changes."""
        self._shares_value = True
        twin = object.__new__(State)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def _own_value(self) -> None:
        if self._shares_value:
            self.value, self.size = copied(self.value)
            self._shares_value = False

    def _forget_observations(self) -> None:
        self._former_shapes = self._former_shapes if self._shapes is None else self._shapes
        self._shapes, self._is_measured = None, False

    def _holding_the_turn(self, work: Callable[[], None]) -> None:
        try:
            TURNS.take()
        except Interrupted as error:
            self.failure = failure_of(error, None)
            return
        try:
            work()
        finally:
            TURNS.give_back()

    def _in_turn(self, work: Callable[[], None]) -> None:
        self._holding_the_turn(lambda: self._attempt(work))

    def _attempt(self, work: Callable[[], None]) -> None:
        """Do `work`, and make any exception this state's failure. The first failure stands."""
        try:
            TURNS.interruptibly(work)
        except BaseException as error:
            self.failure = self.failure or failure_of(error, self.program.file)
        self.printed += PRINTED.take()

    def _with_chance(self, work: Callable[[], None]) -> GeneratorStates | None:
        """Do `work` on this state's random numbers, and give what is left of them."""
        chance = self.program.chance
        if chance is None or self.generator_states is None:
            work()
            return None
        return chance.drawing_on(self.generator_states, work)[1]

    def _begin(self) -> None:
        program = self.program
        self.failure, self.ending, self.age, self._history = None, None, 0, []
        self.generator_states = (
            program.chance.seeded(self.values["seed"]) if program.chance else None
        )

        def start() -> None:
            if program.chance and self.values["seed"] != 0:
                reseed(program.chance.own)
            self.value = program.call("start", self.values)
            if self.value is None:
                raise ModelError("`start` returned nothing; it must return the first state")
            # It may have returned a global variable, which steps must leave as it is.
            self._shares_value = True
            self._own_value()
            self._own_names = list(own_numbers(self.value))
            self._note_ending()

        self.generator_states = self._with_chance(start)

    def _begins_anew(self, event: Event) -> bool:
        name, arguments = event
        return name == "set" and self.program.begins_anew_for(arguments[0])

    def _catch_up(self) -> None:
        events, self.postponed = self.postponed, ()
        for event in events:
            name, arguments = event
            if name == "set":
                self.values = self.values | dict([arguments])
            if self._begins_anew(event):
                self._begin()
            elif self.failure is None:
                self.generator_states = self._with_chance(lambda: self._handle(*event))  # noqa: B023

    def _handle(self, name: str, arguments: tuple[Any, ...]) -> None:
        if name != "set":
            self._own_value()
            changed = self.program.call(name, self.values, self.value, *arguments)
            self.value = self.value if changed is None else changed
        self._note_ending()

    def _take_steps(self, last_age: int, is_watched: bool) -> None:
        program, began = self.program, time.perf_counter()
        if self._is_due_for_a_check():
            self._take_checked_step(last_age, is_watched)
            program.seconds_checking += time.perf_counter() - began
        else:
            # It stops at the next age at which a check may be due.
            stop = min(last_age, 1 << self.age.bit_length())
            self.generator_states = self._with_chance(
                lambda: self._loop(stop, last_age, is_watched)
            )
            program.seconds_stepping += time.perf_counter() - began
        if self.has_stopped():
            self.age = last_age

    def has_stopped(self) -> bool:
        """After its `ending` a model stands still. Mesa's go on, as they do by themselves."""
        return self.ending in _ENDINGS

    def _loop(self, stop: int, last_age: int, is_watched: bool) -> None:
        program, deadline = self.program, time.perf_counter() + _SLICE_SECONDS
        step, keywords = program.functions["step"], program.keywords_for("step", self.values)
        can_end = "ending" in program.functions or mesa.is_model(self.value)
        is_charted = is_watched and "draw" not in program.functions
        while self.age < stop and not self.has_stopped():
            if is_charted and last_age - self.age <= CHARTED_STEPS:
                self._history = [*self._history[1 - CHARTED_STEPS :], self._measure()]
            self.age += 1
            PRINTED.text = ""
            _put_sets_in_order(self.value)
            stepped = step(self.value, **keywords)
            if stepped is not None:
                self.value = stepped
            elif _is_unchangeable(self.value):
                raise ModelError("`step` returned nothing; it must return the next state")
            else:
                program.has_returned_nothing = True
            if can_end:
                self._note_ending()
            if time.perf_counter() > deadline:
                break

    def _is_due_for_a_check(self) -> bool:
        """At ages 0, 1, 2, 4, 8 and so on, as long as checks stay a small part of the work."""
        program = self.program
        affordable = _FREE_CHECKING_SECONDS + _CHECKING_SHARE * program.seconds_stepping
        is_round = self.age & (self.age - 1) == 0
        return is_round and (
            program.seconds_checking < affordable or self.age in program.impure_ages
        )

    def _take_checked_step(self, last_age: int, is_watched: bool) -> None:
        """Step a copy too, and fail unless the two agree."""
        age, twin = self.age, copy.copy(self)
        twin._shares_value = True
        twin._own_value()
        self.size = twin.size
        self.generator_states = self._with_chance(lambda: self._loop(age + 1, last_age, is_watched))
        # The step may have returned something of its own, which its next call would change.
        self._shares_value = True
        self._own_value()
        self.printed = PRINTED.take()
        twin.generator_states = twin._with_chance(
            lambda: twin._loop(age + 1, last_age, is_watched=False)
        )
        PRINTED.take()
        if message := self.impurity_beside(twin):
            self.program.impure_ages.add(age)
            self.failure = Failure(message)

    def _note_ending(self) -> None:
        if "ending" not in self.program.functions:
            has_settled = mesa.is_model(self.value) and not self.value.running
            self.ending = "settles" if has_settled else None
            return
        ending = self.program.call("ending", self.values, self.value)
        if isinstance(ending, str) and ending not in _ENDINGS:
            raise ModelError(f"`ending` gave {ending!r}; expected True, False or one of {_ENDINGS}")
        self.ending = ending if isinstance(ending, str) else "steady" if ending else None

    def _ask(self, name: str) -> Any:
        """Call a function that only looks. It gets a copy, as beginners move things in `draw`."""
        return self.program.call(name, self.values, self.copied_value())

    def _measure(self) -> Measures:
        if "measures" in self.program.functions:
            return tidied(self._ask("measures"))
        # Every state of a run must give the same names.
        numbers = own_numbers(self.value)
        return tidied({name: numbers.get(name) for name in self._own_names})

    def _measure_and_draw(self, with_shapes: bool) -> None:
        """The random numbers that this uses are put back, so looking never changes the future."""
        program = self.program

        def look() -> None:
            if not self._is_measured:
                self._is_measured = True
                self.measures = self._measure()
                if "positions" in program.functions:
                    self.positions = [(float(x), float(y)) for x, y in self._ask("positions")]
            if with_shapes and self._shapes is None:
                self._shapes = self._former_shapes
                if "draw" in program.functions:
                    self._shapes = _drawing_of(self._ask("draw"))
                else:
                    self._shapes = chart([*self._history, self.measures])

        def look_with_own_chance() -> None:
            self._with_chance(look)

        self._attempt(look_with_own_chance)


def _is_unchangeable(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_unchangeable, value))
    return isinstance(value, int | float | complex | str | frozenset)


def _put_sets_in_order(value: Any) -> None:
    """Equal sets may give their members in different orders, and so lead to different futures.

    Filling a set anew in sorted order leaves only one order. This does it for a state that is a
    set, and for the sets that it holds directly. For deeper ones there is the check of purity.
    """
    members = getattr(value, "__dict__", value)
    if isinstance(members, dict | list | tuple) and len(members) <= _MOST_MEMBERS_SEARCHED:
        members = members.values() if isinstance(members, dict) else members
    else:
        members = (value,)
    for member in members:
        if type(member) is set:
            try:
                ordered = sorted(member)
            except TypeError:
                ordered = sorted(member, key=hash)
            member.clear()
            member.update(ordered)
