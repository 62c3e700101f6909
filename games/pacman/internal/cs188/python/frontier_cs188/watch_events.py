"""What the hooks of problems and of game states have in common."""

import json
import os
from types import FrameType
from typing import Any, Dict, List, Optional

from frontier_watch import log

from .names import spellings

MAX_KEPT = 300_000  # states that are kept alive, so that their ids stay their own

nodes = 1  # that the events have made so far. Node 0 stands for nothing.


def member(owner: Any, *names: str) -> str:
    """Returns a class's or an object's own spelling of the first of some names that it has, or ""."""
    return next(iter(spellings(owner, *names)), "")


def field(owner: Any, *names: str) -> Any:
    return getattr(owner, member(owner, *names), None)


def emit(event: Dict[str, Any], made: int) -> int:
    """Writes an event that makes so many nodes, and returns the number of the first."""
    global nodes
    log.write(f"E\t{json.dumps(event, default=str)}\n")
    nodes += made
    return nodes - made


def where(frame: Optional[FrameType]) -> str:
    return f"{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}" if frame else ""


def cells_of(grid: Any) -> List[List[int]]:
    return [[x, y] for x, column in enumerate(grid.data) for y, cell in enumerate(column) if cell]


def maze_of(walls: Any) -> Dict[str, Any]:
    return {"width": walls.width, "height": walls.height, "walls": cells_of(walls)}
