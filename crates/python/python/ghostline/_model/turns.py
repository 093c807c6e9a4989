"""Lets one thread at a time run a model's code.

The generators of `random` are global, and each world puts its own state into them while its code
runs. Two worlds at once would draw each other's numbers.
"""

import os
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import TypeVar

_Done = TypeVar("_Done")


class Interrupted(BaseException):
    """Ends a model's code from outside. `except Exception` in that code lets it through."""


class Turns:
    """A lock that is given in the order of asking, so that a long search cannot starve a window."""

    def __init__(self) -> None:
        self._reset()

    def _reset(self) -> None:
        self._guard = threading.Lock()
        self._waiting: deque[threading.Lock] = deque()
        self._is_taken = False
        self._interruptions = 0
        # The thread that is in a model's code, and since when.
        self._running: tuple[int, float] | None = None

    def take(self, timeout: float | None = None) -> bool:
        """Wait for a turn, for at most `timeout` seconds, and say whether it came."""
        with self._guard:
            if not self._is_taken:
                self._is_taken = True
                return True
            if self._running and self._running[0] == threading.get_ident():
                raise RuntimeError(
                    "a model's own code cannot run a model; "
                    'in its file, put that under `if __name__ == "__main__":`'
                )
            interruptions, gate = self._interruptions, threading.Lock()
            gate.acquire()
            self._waiting.append(gate)
        try:
            gate.acquire(timeout=-1 if timeout is None else timeout)
        except BaseException:
            if not self._stop_waiting(gate):
                self.give_back()
            raise
        if self._stop_waiting(gate):
            return False
        # Whoever waited behind a step that never ends most likely wants to take that step too.
        if interruptions != self._interruptions and timeout is None:
            self.give_back()
            raise Interrupted
        return True

    def _stop_waiting(self, gate: threading.Lock) -> bool:
        """Leave the queue, and say whether the turn had yet to come."""
        with self._guard:
            is_waiting = gate in self._waiting
            if is_waiting:
                self._waiting.remove(gate)
            return is_waiting

    def give_back(self) -> None:
        with self._guard:
            if self._waiting:
                self._waiting.popleft().release()
            else:
                self._is_taken = False

    def interruptibly(self, work: Callable[[], _Done]) -> _Done:
        """Do `work`, in a turn that has been taken, so that `interrupt` can end it."""
        try:
            self._running = (threading.get_ident(), time.monotonic())
            return work()
        finally:
            self._running = None

    def interrupt(self, seconds: float) -> None:
        """Raise `Interrupted` in a model's code, if it has been running for this long.

        It takes effect at that code's next line, so a call into C, such as a sleep, ends first.
        """
        running = self._running
        if running and time.monotonic() - running[1] >= seconds:
            # A browser has no threads, and never comes here.
            import ctypes

            self._interruptions += 1
            thread, error = ctypes.c_ulong(running[0]), ctypes.py_object(Interrupted)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


TURNS = Turns()
if hasattr(os, "register_at_fork"):
    # A forked process has none of the threads that may have held or wanted the turn.
    os.register_at_fork(after_in_child=TURNS._reset)
