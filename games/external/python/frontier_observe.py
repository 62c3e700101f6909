"""Counts an agent's expansions and, in a watched turn, tells Frontier of each. It knows no game.

A stand-in names its state class and calls the observer. Its states take the attribute _seen, and have a method _describe.
"""

import os
import sys
from typing import Any, Callable, List, Tuple

import frontier_host as host

CAN_HOLD_A_STATE = (tuple, list, dict)
MAX_PARTS = 8  # parts of an item that are looked into; a longer list is a path


class Observer:
    """What is seen of the decision in progress. Nodes are numbered as docs/protocol.md says."""

    __slots__ = ("expanded", "generated", "most", "nodes", "on", "state_class", "turn", "uncounted")

    def __init__(self) -> None:
        self.state_class: type = Observer
        self.turn = 0
        self.begin(None, False, sys.maxsize)

    def begin(self, root: Any, on: bool, most: int) -> None:
        self.on = on  # the turn is watched
        self.most = most  # the budget of expansions
        self.expanded = self.generated = self.uncounted = self.nodes = 0
        self.turn += 1
        if on:
            self.number(root)

    def end(self) -> None:
        host.counts.update(expanded=self.expanded, generated=self.generated, uncounted=self.uncounted)
        self.on = False
        self.most = sys.maxsize

    def know(self, state_class: type) -> None:
        """Names the class of the game's states. In a log they are written as their numbers."""
        self.state_class = state_class
        self.write_as(state_class, self.write_state)

    def write_as(self, kind: type, writer: Callable[[Any, int, int], str]) -> None:
        """Says how a log writes the objects of a class. The writer is given one, a depth of nesting, and the most items to write."""
        if host.watch:
            host.watch.describe.writers[kind] = writer

    def write_state(self, state: Any, depth: int, most: int) -> str:
        return f"#{self.node(state)}" if self.on else f"<{type(state).__name__}>"

    def over_budget(self) -> BaseException:
        self.expanded = self.most
        return host.OverLimit("nodes", f"had no move within the budget of {self.most:,} expansions; raise --max-nodes")

    def number(self, state: Any) -> None:
        state._seen = (self.turn, self.nodes)
        self.nodes += 1

    def node(self, state: Any) -> int:
        """Returns a state's number. One kept from an earlier turn is described first."""
        if getattr(state, "_seen", (0, 0))[0] != self.turn:
            host.emit({"kind": "state", "state": state._describe()})
            self.number(state)
        number: int = state._seen[1]
        return number

    def expansion(self, state: Any, agent: int, successors: List[Tuple[Any, str]]) -> None:
        frame = sys._getframe(2)
        where = f"{os.path.basename(frame.f_code.co_filename)}:{frame.f_lineno}"
        host.emit({"kind": "expand", "node": self.node(state), "agent": agent, "where": where})
        for successor, _ in successors:
            self.number(successor)

    def move(self, state: Any, agent: int, move: str, successor: Any) -> None:
        host.emit({"kind": "move", "node": self.node(state), "agent": agent, "move": move})
        self.number(successor)

    def find(self, item: Any, depth: int = 3) -> Any:
        """Returns the state that a frontier's item stands for: the least deeply nested and, of several, the newest."""
        level = [item]
        for _ in range(depth):
            states = [part for part in level if isinstance(part, self.state_class)]
            if states:
                return max(states, key=lambda state: getattr(state, "_seen", (0, 0)))
            level = [inner for part in level for inner in parts(part)]
        return None


def parts(item: Any) -> List[Any]:
    if isinstance(item, CAN_HOLD_A_STATE):
        return [] if len(item) > MAX_PARTS else list(item.values() if isinstance(item, dict) else item)
    slots = [getattr(item, name, None) for name in getattr(item, "__slots__", ())]
    return (slots + list(getattr(item, "__dict__", {}).values()))[: 2 * MAX_PARTS]


observer = Observer()
