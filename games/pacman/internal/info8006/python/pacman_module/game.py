"""Agents, moves and grids, and every name of util."""

from typing import Any, ClassVar, Dict, List, Sequence, Tuple

from ._grid import Grid as Grid
from .util import *


class Agent:
    """The class from which agents derive."""

    def __init__(self, index: int = 0) -> None:
        self.index = index

    def get_action(self, state: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} has no method get_action(self, state)")


class Directions:
    """The moves, which are plain strings."""

    NORTH = "North"
    SOUTH = "South"
    EAST = "East"
    WEST = "West"
    STOP = "Stop"
    LEFT: ClassVar[Dict[str, str]] = {NORTH: WEST, SOUTH: EAST, EAST: NORTH, WEST: SOUTH, STOP: STOP}
    RIGHT: ClassVar[Dict[str, str]] = {NORTH: EAST, SOUTH: WEST, EAST: SOUTH, WEST: NORTH, STOP: STOP}
    REVERSE: ClassVar[Dict[str, str]] = {NORTH: SOUTH, SOUTH: NORTH, EAST: WEST, WEST: EAST, STOP: STOP}


class Configuration:
    """A position and a heading."""

    def __init__(self, pos: Tuple[float, float], direction: str, visible: bool = True) -> None:
        self.pos = pos
        self.direction = direction
        self.visible = visible

    def getPosition(self) -> Tuple[float, float]:
        return self.pos

    def getDirection(self) -> str:
        return self.direction

    def isInteger(self) -> bool:
        return not (self.pos[0] % 1 or self.pos[1] % 1)

    def isVisible(self) -> bool:
        return self.visible

    def generateSuccessor(self, vector: Sequence[float]) -> "Configuration":
        """Returns the configuration after a step, legal or not."""
        direction = Actions.vectorToDirection(vector)
        to = (self.pos[0] + vector[0], self.pos[1] + vector[1])
        return Configuration(to, self.direction if direction == Directions.STOP else direction, self.visible)

    def __str__(self) -> str:
        return f"(x,y)={self.pos}, {self.direction}"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Configuration) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash((self.pos, self.direction))


class AgentState(Configuration):
    """What can be seen of Pacman or a ghost."""

    def __init__(self, pos: Tuple[float, float], direction: str, scaredTimer: int, isPacman: bool) -> None:
        super().__init__(pos, direction)
        self.configuration = Configuration(pos, direction)
        self.scaredTimer = scaredTimer
        self.isPacman = isPacman

    def copy(self) -> "AgentState":
        return AgentState(self.pos, self.direction, self.scaredTimer, self.isPacman)


class Actions:
    """Moves as vectors."""

    TOLERANCE = 0.001
    _directions: ClassVar[Dict[str, Tuple[int, int]]] = {"North": (0, 1), "South": (0, -1), "East": (1, 0), "West": (-1, 0), "Stop": (0, 0)}
    _directionsAsList: ClassVar[List[Tuple[str, Tuple[int, int]]]] = list(_directions.items())

    @staticmethod
    def reverseDirection(action: str) -> str:
        return Directions.REVERSE.get(action, action)

    @staticmethod
    def directionToVector(direction: str, speed: float = 1.0) -> Tuple[float, float]:
        dx, dy = Actions._directions[direction]
        return dx * speed, dy * speed

    @staticmethod
    def vectorToDirection(vector: Sequence[float]) -> str:
        dx, dy = vector
        return "North" if dy > 0 else "South" if dy < 0 else "West" if dx < 0 else "East" if dx > 0 else "Stop"

    @staticmethod
    def getSuccessor(position: Sequence[float], action: str) -> Tuple[float, float]:
        dx, dy = Actions.directionToVector(action)
        return position[0] + dx, position[1] + dy

    @staticmethod
    def getPossibleActions(config: Configuration, walls: Grid) -> List[str]:
        x, y = config.pos
        if x % 1 or y % 1:
            return [config.direction]
        return [move for move, (dx, dy) in Actions._directionsAsList if not walls[int(x) + dx][int(y) + dy]]

    @staticmethod
    def getLegalNeighbors(position: Sequence[float], walls: Grid) -> List[Tuple[int, int]]:
        cells = [(int(position[0] + 0.5) + dx, int(position[1] + 0.5) + dy) for dx, dy in Actions._directions.values()]
        return [(x, y) for x, y in cells if 0 <= x < walls.width and 0 <= y < walls.height and not walls[x][y]]
