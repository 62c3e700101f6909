"""Tells the observer of the course's problems and game states, as the folder's own engine makes them."""

import builtins
import os
from typing import Any

from frontier_watch import session

from . import compat, watch_beliefs, watch_games, watch_problems
from .watch_events import cells_of, member


def hook(kind: type) -> None:
    """Knows a class by its methods and their company, since the engine loads some modules twice, and editions rename them."""
    watch_problems.hook(kind)
    watch_games.hook(kind)
    watch_beliefs.hook(kind)
    if member(kind, "asList") and member(kind, "shallowCopy", "deepCopy", "copy"):
        session.describe.writers[kind] = write_grid


def write_grid(grid: Any, depth: int, most: int) -> str:
    cells = [f"({x}, {y})" for x, y in cells_of(grid)]
    return f"Grid({', '.join(cells)})"


def install(settings: str) -> None:
    """The settings are the paths of the engine's files, one on each line."""
    compat.install()
    watch_beliefs.hide_from_tracebacks()
    session.engine_files.update(map(os.path.realpath, settings.splitlines()))
    build_class = builtins.__build_class__

    def build_and_hook(body: Any, *more: Any, **named: Any) -> Any:
        kind = build_class(body, *more, **named)
        path = body.__code__.co_filename
        if isinstance(kind, type) and (path in session.log.files or session.is_engines(path)):
            hook(kind)
        return kind

    setattr(builtins, "__build_class__", build_and_hook)
