"""Shows a world in a notebook, with or without the `jupyter` extra."""

from importlib.util import find_spec
from typing import Any

from ._native import World


def widget(world: World, steps: int | None) -> Any:
    if find_spec("anywidget") is None:
        raise ModuleNotFoundError('the widget needs `pip install "ghostline[jupyter]"`')
    from ._widget import Widget

    return Widget(world, steps)


def show(world: World) -> None:
    from IPython import get_ipython
    from IPython.display import display

    if not hasattr(get_ipython(), "kernel"):
        # A terminal can show neither.
        print(repr(world))
    elif find_spec("anywidget"):
        display(widget(world, None))
    else:
        display({"image/png": world._repr_png_(), "text/plain": repr(world)}, raw=True)
