"""Makes a program of a file's text, a module, some functions, a class or an object."""

import ast
import inspect
import linecache
import sys
import types
from pathlib import Path
from typing import Any

from . import mesa
from .chance import Chance, generators_among, reseed
from .copying import Snapshot
from .errors import ModelError, failure_of
from .printing import PRINTED
from .program import Origin, Program, is_part, names_in, parts_of
from .turns import TURNS

# A model that imports nothing else, and never says "random", has no use for a seed.
_WITHOUT_CHANCE = sys.stdlib_module_names | {"ghostline", "numpy"}
# Saving a file ends a step of its former text that has been running for this long.
_SECONDS_TO_GIVE_WAY = 0.5


def load(source: str, path: str, is_live: bool) -> Program:
    """Run the text of a model's file. It can import what lies beside `path`."""
    while not TURNS.take(_SECONDS_TO_GIVE_WAY):
        if is_live:
            TURNS.interrupt(_SECONDS_TO_GIVE_WAY)
    try:
        # What it draws at random while it loads must be the same each time.
        chance = Chance([])
        origin = Origin(source, path)
        PRINTED.take()
        return chance.drawing_on(chance.seeded(0), lambda: _run(origin))[0]
    except BaseException as error:
        message, place = failure_of(error, path)
        line = place and place.removeprefix(f"{Path(path).name}, ")
        raise ModelError(f"{line}: {message}" if line else message) from None
    finally:
        TURNS.give_back()


def _run(origin: Origin) -> Program:
    source, path = origin.source, origin.file
    # With no time of change, a traceback quotes this text whatever has become of the file.
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    folder = str(Path(path).resolve().parent)
    if Path(path).is_file() and folder not in sys.path:
        sys.path.append(folder)
    # Dataclasses look their module up by its name, which must not hide any other module's.
    module = types.ModuleType(f"__model_{Path(path).stem}__")
    module.__file__ = path
    sys.modules[module.__name__] = module
    code = compile(source, path, "exec", dont_inherit=True)
    TURNS.interruptibly(lambda: exec(code, vars(module)))
    return Program(parts_of(vars(module)), origin, _may_use_chance(source))


def _may_use_chance(source: str) -> bool:
    if "random" in source.lower():
        return True
    # Imports are statements, and walking the expressions too would take as long as all the loading.
    statements: list[ast.AST] = [ast.parse(source)]
    imported = set()
    for node in statements:
        if isinstance(node, ast.Import):
            imported |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imported.add((node.module or "").partition(".")[0])
        statements += (it for it in ast.iter_child_nodes(node) if not isinstance(it, ast.expr))
    return not imported <= _WITHOUT_CHANCE


def assemble(whole: Any, parts: dict[str, Any]) -> Program:
    """The program of a module, a class or an object, in which `parts` take the place of its own."""
    if isinstance(whole, types.ModuleType):
        origin = None if parts else _origin_of(whole)
        may_use_chance = origin is None or _may_use_chance(origin.source)
        return Program(parts_of(vars(whole)) | parts, origin, may_use_chance)
    if whole is None:
        return Program(parts, None, any(map(_may_draw, parts.values())))
    kind = whole if isinstance(whole, type) else type(whole)
    own = {name: getattr(kind, name) for name in dir(kind) if is_part(name) and name != "start"}
    own = {name: method for name, method in own.items() if inspect.isfunction(method)}
    if "step" not in own | parts:
        raise ModelError(f"a {kind.__name__} has no `step` method, and none was given")
    # Mesa counts the steps in a wrapper, which only the instance has.
    if any(map(mesa.is_own, kind.__mro__)):
        own.pop("step", None)
    elif "step" in own:
        own["step"] = _in_place(own["step"])
    start = whole if whole is kind else _Copies(whole)
    return Program({"start": start} | own | parts, None, may_use_chance=True)


def _origin_of(module: types.ModuleType) -> Origin | None:
    try:
        return Origin(inspect.getsource(module), inspect.getfile(module))
    except (OSError, TypeError):
        return None


def _may_draw(function: Any) -> bool:
    """Whether it might use chance: it can reach something other than numbers and `math`."""
    if not inspect.isfunction(function):
        return callable(function)
    if function.__closure__:
        return True
    names = names_in(function)
    reached = [function.__globals__[name] for name in names & function.__globals__.keys()]
    owners = {getattr(it, "__module__", None) or getattr(it, "__name__", "math") for it in reached}
    return any("random" in name for name in names) or not owners <= {"math", "ghostline._shapes"}


def _in_place(method: Any) -> Any:
    """A method's step is what it does to its object, whatever it returns."""

    def step(state: Any, **keywords: Any) -> Any:
        method(state, **keywords)
        return state

    step.__wrapped__ = method  # type: ignore[attr-defined]
    return step


class _Copies:
    """The `start` of a model that is an object. Under seed 0 its generators are as it had them."""

    def __init__(self, original: Any) -> None:
        self._snapshot = Snapshot(original)

    def __call__(self, seed: int = 0) -> Any:
        copy = self._snapshot.copy()
        if seed != 0:
            reseed(generators_among(getattr(copy, "__dict__", {}).values()))
        return copy
