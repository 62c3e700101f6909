"""Explores a student's own search problem, and follows each of its plans on the maze."""

import collections
import copy
import heapq
import math
from typing import Any, Dict, FrozenSet, Hashable, List, NamedTuple, Optional, Tuple

from .check_folder import member

Cell = Tuple[int, int]
MOVES = {"North": (0, 1), "South": (0, -1), "East": (1, 0), "West": (-1, 0)}


class Position(NamedTuple):
    """Where a plan really leads. Pacman has no cell after a move that is not legal."""

    cell: Optional[Cell]
    dots: FrozenSet[Cell]


class Maze:
    def __init__(self, rows: List[str]) -> None:
        self.rows = rows
        marks = {(x, y): mark for y, row in enumerate(reversed(rows)) for x, mark in enumerate(row)}
        self.floor = {cell for cell, mark in marks.items() if mark != "%"}
        pacman = next(cell for cell, mark in marks.items() if mark == "P")
        self.start = Position(pacman, frozenset(cell for cell, mark in marks.items() if mark == "."))

    def after(self, position: Position, action: object) -> Position:
        if position.cell is None or not isinstance(action, str) or action not in MOVES:
            return Position(None, position.dots)
        cell = (position.cell[0] + MOVES[action][0], position.cell[1] + MOVES[action][1])
        if cell not in self.floor:
            return Position(None, position.dots)
        return Position(cell, position.dots - {cell} if cell in position.dots else position.dots)

    def shortest_plan(self) -> Optional[List[str]]:
        plans: Dict[Position, List[str]] = {self.start: []}
        queue = collections.deque([self.start])
        while queue:
            position = queue.popleft()
            if not position.dots:
                return plans[position]
            for action in MOVES:
                child = self.after(position, action)
                if child.cell is not None and child not in plans:
                    plans[child] = plans[position] + [action]
                    queue.append(child)
        return None

    def draw(self, position: Position) -> str:
        def mark(cell: Cell) -> str:
            if cell == position.cell:
                return "P"
            if cell in position.dots:
                return "."
            return " " if cell in self.floor else "%"

        return "".join("".join(mark((x, y)) for x in range(len(self.rows[0]))) + "\n" for y in reversed(range(len(self.rows))))


def frozen(value: Any) -> Hashable:
    """Returns a key that is equal for equal states, even if they hold lists or are objects that cannot be compared."""
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, (tuple, list, collections.deque)):
        return tuple(map(frozen, value))
    if isinstance(value, (set, frozenset)):
        return frozenset(map(frozen, value))
    if isinstance(value, dict):
        return frozenset((key, frozen(item)) for key, item in value.items())
    if type(value).__name__ == "Grid":
        return b"".join(bytes(map(bool, column)) for column in value.data)
    if hasattr(value, "tolist"):
        return frozen(value.tolist())
    if hasattr(value, "__dict__") and getattr(type(value), "__hash__") in (None, object.__hash__):
        return frozen(vars(value))
    hashable: Hashable = value
    return hashable


class Node:
    __slots__ = ("action", "edges", "is_goal", "parent", "position", "state")

    def __init__(self, state: Any, position: Position, parent: Optional["Node"] = None, action: object = None) -> None:
        self.state = state
        self.position = position
        self.parent = parent
        self.action = action
        self.is_goal = False
        self.edges: List[Tuple[Node, object, float]] = []

    def plan(self) -> List[str]:
        actions = []
        node = self
        while node.parent is not None:
            actions.append(str(node.action))
            node = node.parent
        return actions[::-1]


class Space:
    """The states of a problem, breadth first. If copies is set, the problem may change the states that it is given."""

    def __init__(self, problem: Any, maze: Maze, copies: bool) -> None:
        self.maze = maze
        self.is_goal = member(problem, "isGoalState")
        self.successors = member(problem, "getSuccessors", "expand")
        self.copies = copies
        start = member(problem, "getStartState")()
        self.nodes = {frozen(start): Node(self.own(start), maze.start)}
        self.waiting = collections.deque(self.nodes.values())

    def own(self, state: Any) -> Any:
        return copy.deepcopy(state) if self.copies else state

    def expand_next(self) -> Node:
        """Tests and expands a state as a search would. As in a search, nothing follows a goal."""
        node = self.waiting[0]
        state = self.own(node.state)
        node.is_goal = bool(self.is_goal(state))
        for child, action, cost in [] if node.is_goal else list(self.successors(state)):
            key = frozen(child)
            if key not in self.nodes:
                self.nodes[key] = Node(self.own(child), self.maze.after(node.position, action), node, action)
                self.waiting.append(self.nodes[key])
            node.edges.append((self.nodes[key], action, cost))
        return self.waiting.popleft()

    def costs_to_goal(self) -> Dict[Node, float]:
        """Returns the cheapest plans' costs among the states seen. While some wait, a true cost may be lower, but never higher."""
        into = collections.defaultdict(list)
        for node in self.nodes.values():
            for child, _, cost in node.edges:
                into[child].append((node, cost))
        costs = {node: 0.0 for node in self.nodes.values() if node.is_goal}
        heap = sorted((0.0, id(node), node) for node in costs)
        while heap:
            total, _, node = heapq.heappop(heap)
            for parent, cost in into[node]:
                if total + max(cost, 0) < costs.get(parent, math.inf):
                    costs[parent] = total + max(cost, 0)
                    heapq.heappush(heap, (costs[parent], id(parent), parent))
        return costs
