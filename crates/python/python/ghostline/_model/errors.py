"""Puts an exception of a model's code into words, without the frames of Ghostline's own."""

import traceback
from pathlib import Path
from typing import NamedTuple

from .turns import Interrupted

_PACKAGE = str(Path(__file__).parents[1])
_MOST_FRAMES = 8


class Failure(NamedTuple):
    """Why a state cannot go on. The message's first line stands by itself."""

    message: str
    place: str | None = None


class ModelError(ValueError):
    """The model is not of a shape that Ghostline can use. It needs no traceback."""


def failure_of(error: BaseException, own_file: str | None) -> Failure:
    """The place is the last line reached in `own_file`, since a library is seldom wrong."""
    if isinstance(error, SyntaxError) and error.lineno and error.filename:
        quoted = f"\n    {error.text.strip()}" if error.text else ""
        place = _place(error.filename, error.lineno)
        return Failure(f"{type(error).__name__}: {error.msg}{quoted}", place)
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if not frame.filename.startswith(_PACKAGE)]
    own = [frame for frame in theirs if frame.filename == own_file] or theirs
    if isinstance(error, Interrupted):
        message = str(error) or "interrupted"
    elif isinstance(error, ModelError):
        message = str(error)
    else:
        message = traceback.format_exception_only(error)[0].strip()
    if not own:
        return Failure(message)
    calls = "".join(traceback.format_list(theirs[-_MOST_FRAMES:])).rstrip()
    place = _place(own[-1].filename, own[-1].lineno)
    return Failure(f"{message}\nTraceback (most recent call last):\n{calls}", place)


def _place(file: str, line: int | None) -> str:
    return f"{Path(file).name}, line {line}"
