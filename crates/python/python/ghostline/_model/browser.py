"""Sets up a browser's Python for models, and keeps the objects that the native part holds there."""

import builtins
import itertools
import signal
import sys
from typing import NoReturn

from . import bridge
from .errors import ModelError
from .printing import PRINTED
from .turns import Interrupted

# The native part looks for these very words.
_BEFORE_PRINTED = "\nIt had printed:\n"
_held: dict[int, object] = {}
_handles = itertools.count(1)


class _Absent:
    """The last place where a module is looked for."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if path is None:
            allowed = "a model can import only `ghostline` and most of Python's standard library"
            raise ModuleNotFoundError(
                f"there is no `{name}` here: in a browser {allowed}", name=name
            )


def set_up(seconds_allowed: int) -> None:
    """The worker raises SIGINT in a call that has gone on for longer than that."""

    def end_it(*_: object) -> NoReturn:
        raise Interrupted(f"this took more than {seconds_allowed} seconds. Does a loop never end?")

    def refuse(*_: object) -> NoReturn:
        raise ModelError("a model cannot wait for `input`; give it a parameter, or `click`")

    builtins.input = refuse
    signal.signal(signal.SIGINT, end_it)
    sys.stdout = sys.stderr = PRINTED
    sys.meta_path.append(_Absent())


def call(function: str, handles: str, data: str, released: str) -> str:
    """Handles come with spaces between them. The answer is a handle or 0 and then the data, or
    else `!` and what has gone wrong.
    """
    for handle in released.split():
        del _held[int(handle)]
    try:
        made, answer = bridge.call(function, [_held[int(it)] for it in handles.split()], data)
    except BaseException as error:
        printed = PRINTED.take()
        return f"! {str(error) or type(error).__name__}{printed and _BEFORE_PRINTED}{printed}"
    if made is None:
        return f"0 {answer}"
    _held[new := next(_handles)] = made
    return f"{new} {answer}"
