"""Game states: each successor that the student's code asks for is a move. They are Pacman's, or those of a test's tree."""

import functools
import sys
from typing import Any, Dict, Tuple

from frontier_watch import describe, log

from .watch_events import MAX_KEPT, cells_of, emit, field, maze_of, member, where

READERS = ("getPacmanPosition", "getGhostPositions", "getGhostStates", "getScore", "getCapsules", "getFood", "getWalls", "getNumAgents", "isWin", "isLose")

numbers: Dict[int, Tuple[Any, int]] = {}  # each state with its number, by its id


class StateReader:
    """Reads the states of one class. None of these methods counts toward the autograder's tallies."""

    def __init__(self, kind: type) -> None:
        self.methods = {name: getattr(kind, member(kind, name), None) for name in READERS}
        self.has_board = self.methods["getWalls"] is not None

    def get(self, state: Any, name: str) -> Any:
        method: Any = self.methods[name]
        return method(state)

    def changing_parts(self, state: Any) -> Dict[str, Any]:
        over = bool(self.get(state, "isWin") or self.get(state, "isLose"))
        if not self.has_board:
            return {"text": describe.describe(field(state, "state")), "over": over}
        timers = [field(ghost, "scaredTimer") or 0 for ghost in self.get(state, "getGhostStates")]
        ghosts = [[*cell, timer] for cell, timer in zip(self.get(state, "getGhostPositions"), timers)]
        return {"pacman": self.get(state, "getPacmanPosition"), "ghosts": ghosts, "score": self.get(state, "getScore"), "over": over}

    def whole(self, state: Any) -> Dict[str, Any]:
        parts = {**self.changing_parts(state), "agents": self.get(state, "getNumAgents")}
        if self.has_board:
            return {**parts, "maze": maze_of(self.get(state, "getWalls")), "dots": cells_of(self.get(state, "getFood")), "capsules": self.get(state, "getCapsules")}
        problem = field(state, "problem")
        moves = field(problem, "stateToSuccessorMap") or {}
        edges = [[describe.describe(source), describe.describe(target), 0] for source, targets in moves.items() for target in targets.values()]
        values = {describe.describe(name): value for name, value in (field(problem, "evaluation") or {}).items()}
        return {**parts, "graph": {"edges": edges, "values": values}}

    def node(self, state: Any) -> int:
        if id(state) not in numbers:
            if len(numbers) > MAX_KEPT:
                numbers.clear()
            numbers[id(state)] = (state, emit({"kind": "state", "state": self.whole(state)}, 1))
        return numbers[id(state)][1]

    def write(self, state: Any, depth: int, most: int) -> str:
        try:
            return f"#{self.node(state)}"
        except (AttributeError, IndexError, TypeError):  # it has not been given its maze yet
            return f"<{type(state).__name__}>"


def hook(kind: type) -> None:
    name = member(kind, "generateSuccessor", "generateChild", "getNextState")
    method = vars(kind).get(name)
    if not callable(method) or not member(kind, "isWin") or member(kind, "getNoisyGhostDistances"):
        return
    reader = StateReader(kind)
    describe.writers[kind] = reader.write

    @functools.wraps(method)
    def hooked(state: Any, *arguments: Any, **named: Any) -> Any:
        successor = method(state, *arguments, **named)
        caller = sys._getframe(1)
        if log.is_open() and caller.f_code.co_filename in log.files:
            try:
                agent, action = [*arguments, *named.values()]
                moved = {**reader.changing_parts(successor), "move": str(action)}
                event = {"kind": "move", "node": reader.node(state), "agent": int(agent), "state": moved, "where": where(caller)}
                numbers[id(successor)] = (successor, emit(event, 1))
            except Exception:  # noqa: BLE001
                log.fail()
        return successor

    setattr(kind, name, hooked)
