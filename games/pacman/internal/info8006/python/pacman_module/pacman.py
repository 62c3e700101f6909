"""The rules, as an agent's search sees them. A test holds them equal to those in state.go."""

from types import SimpleNamespace
from typing import Any, Dict, List, Optional, Sequence, Tuple

from frontier_observe import observer

from ._grid import BitGrid, Grid, write_grid
from .game import Actions as Actions
from .game import AgentState
from .game import Directions as Directions
from .layout import Layout
from .util import manhattanDistance as manhattanDistance
from .util import nearestPoint as nearestPoint

Cell = Tuple[int, int]
Ghost = Tuple[float, float, str, int]  # x, y, heading, and the moves for which it is still scared

SCARED_TIME = 40
COLLISION_TOLERANCE = 0.7
TIME_PENALTY = 1
PLAYING, WON, LOST = range(3)


class Maze:
    """What all states of a game share. Frontier's cells are shifted by pad rings of wall."""

    def __init__(self, setup: Dict[str, Any], pad: int = 0) -> None:
        rows = setup["walls"]
        self.pad = pad
        self.width = len(rows[0]) + 2 * pad
        self.height = len(rows) + 2 * pad
        floor = {self.cell((x, y)) for y, row in enumerate(reversed(rows)) for x, mark in enumerate(row) if mark != "%"}
        self.walls = BitGrid(self.width, self.height, (1 << self.width * self.height) - 1 - self.bits(floor))
        self.moves: Dict[Any, Dict[str, Tuple[Cell, int]]] = {}  # from each cell, where each leads and that cell's bit
        for x, y in floor:
            ends = [(move, (x + dx, y + dy)) for move, (dx, dy) in Actions._directionsAsList]
            self.moves[x, y] = {move: (end, self.bits([end])) for move, end in ends if end in floor}
        self.homes: List[Ghost] = [self.cell(start) + ("Stop", 0) for start in setup["ghost_starts"]]
        self.capsule_cost: int = setup["capsule_cost"]
        self.beliefs: Any = None  # set in belief mode, where ghosts may reverse
        self.foods: Dict[int, BitGrid] = {}
        self.first: Optional[GameState] = None  # the state in which the game began
        self.drawn: Optional[Layout] = None

    def __getstate__(self) -> Dict[str, Any]:
        return dict(vars(self), foods={})  # the cache would go to a worker with every state

    def cell(self, at: Sequence[Any]) -> Cell:
        return at[0] + self.pad, at[1] + self.pad

    def bits(self, cells: Any) -> int:
        return sum(1 << x * self.height + y for x, y in cells)

    def ghost_moves(self, cell: Tuple[float, float], heading: str) -> List[str]:
        moves = [move for move in self.moves[cell] if move != "Stop"]
        back = Directions.REVERSE[heading]
        if len(moves) > 1 and back in moves and self.beliefs is None:
            moves.remove(back)
        return moves or ["Stop"]

    def food(self, bits: int) -> BitGrid:
        grid = self.foods.get(bits)
        if grid is None:
            grid = self.foods[bits] = BitGrid(self.width, self.height, bits)
        return grid

    def state(self, view: Dict[str, Any]) -> "GameState":
        """Returns the state that Frontier has described."""
        ghosts = []
        for ghost in view["ghosts"]:
            x, y = self.cell(ghost["at"])
            moved = ghost["heading"] != "Stop"
            ghosts.append((float(x) if moved else x, float(y) if moved else y, ghost["heading"], ghost["scared"]))
        self.foods.clear()
        food = self.food(self.bits(map(self.cell, view["dots"])))
        capsules = tuple(map(self.cell, view["capsules"]))
        state = GameState(self, self.cell(view["pacman"]), view["heading"], food, capsules, tuple(ghosts), float(view["score"]), PLAYING)
        self.first = self.first or state
        return state

    def layout(self) -> Layout:
        if self.drawn is None:
            self.drawn = Layout(str(self.first).split("\n")[: self.height])
        return self.drawn


class GameState:
    """A position. It never changes."""

    __slots__ = ("__dict__", "__weakref__", "_at", "_capsules", "_end", "_food", "_ghosts", "_heading", "_maze", "_score", "_seen")
    _seen: Tuple[int, int]  # the turn in which the observer numbered it, and its number

    def __init__(
        self, maze: Maze, at: Cell, heading: str, food: BitGrid, capsules: Tuple[Cell, ...], ghosts: Tuple[Ghost, ...], score: float, end: int
    ) -> None:
        self._maze = maze
        self._at = at
        self._heading = heading
        self._food = food
        self._capsules = capsules
        self._ghosts = ghosts
        self._score = score
        self._end = end

    def _after_pacman(self, move: str, to: Cell, bit: int) -> "GameState":
        heading = self._heading if move == "Stop" else move
        s = GameState(self._maze, to, heading, self._food, self._capsules, self._ghosts, self._score - 1, PLAYING)
        if s._food.bits & bit:
            s._food = s._maze.food(s._food.bits ^ bit)
            s._score += 10
            if not s._food.bits:
                s._score += 500
                s._end = WON
        elif to in s._capsules:
            s._score -= s._maze.capsule_cost
            s._capsules = tuple(capsule for capsule in s._capsules if capsule != to)
            s._ghosts = tuple((x, y, way, SCARED_TIME) for x, y, way, _ in s._ghosts)
        for index in range(len(s._ghosts)):
            s._meet(index)
        return s

    def _after_ghost(self, index: int, move: str) -> "GameState":
        x, y, heading, scared = self._ghosts[index]
        dx, dy = Actions.directionToVector(move, 0.5 if scared else 1.0)
        x, y = x + dx, y + dy
        if scared == 1:
            x, y = int(x + 0.5), int(y + 0.5)
        s = GameState(self._maze, self._at, self._heading, self._food, self._capsules, self._ghosts, self._score, PLAYING)
        s._put(index, (x, y, heading if move == "Stop" else move, max(0, scared - 1)))
        s._meet(index)
        return s

    def _put(self, index: int, ghost: Ghost) -> None:
        self._ghosts = self._ghosts[:index] + (ghost,) + self._ghosts[index + 1 :]

    def _meet(self, index: int) -> None:
        x, y, _, scared = self._ghosts[index]
        if abs(x - self._at[0]) + abs(y - self._at[1]) > COLLISION_TOLERANCE:
            return
        if scared:
            self._score += 200
            self._put(index, self._maze.homes[index])
        elif self._end != WON:
            self._score -= 500
            self._end = LOST

    def _ghost(self, agentIndex: int) -> Ghost:
        if not 0 < agentIndex <= len(self._ghosts):
            raise IndexError(f"there is no ghost {agentIndex}: this game has {len(self._ghosts)}, numbered from 1")
        return self._ghosts[agentIndex - 1]

    def generatePacmanSuccessors(self) -> List[Tuple["GameState", str]]:
        """Returns (state, move) for each move but Stop, and counts one expanded node."""
        observer.expanded += 1
        if observer.expanded > observer.most:
            raise observer.over_budget()
        successors = []
        if not self._end:
            for move, (to, bit) in self._maze.moves[self._at].items():
                if move != "Stop":
                    successors.append((self._after_pacman(move, to, bit), move))
        observer.generated += len(successors)
        if observer.on:
            observer.expansion(self, 0, successors)
        return successors

    def generateGhostSuccessors(self, index: int) -> List[Tuple["GameState", str]]:
        """Returns (state, move) for each move of a ghost, and counts one expanded node."""
        self._ghost(index)
        observer.expanded += 1
        if observer.expanded > observer.most:
            raise observer.over_budget()
        successors = [(self._after_ghost(index - 1, move), move) for move in self.getLegalActions(index)]
        observer.generated += len(successors)
        if observer.on:
            observer.expansion(self, index, successors)
        return successors

    def generateSuccessor(self, agentIndex: int, action: str) -> "GameState":
        """Returns the state after one move. The course does not count this call."""
        if self._end:
            raise Exception("the game is over in this state, so it has no successor")  # noqa: TRY002 (the type that the course raises)
        if action not in self.getLegalActions(agentIndex):
            raise Exception(f"{action!r} is not a legal move of agent {agentIndex} in this state")  # noqa: TRY002 (the type that the course raises)
        observer.uncounted += 1
        if agentIndex == 0:
            successor = self._after_pacman(action, *self._maze.moves[self._at][action])
        else:
            successor = self._after_ghost(agentIndex - 1, action)
        if observer.on:
            observer.move(self, agentIndex, action, successor)
        return successor

    def generatePacmanSuccessor(self, action: str) -> "GameState":
        return self.generateSuccessor(0, action)

    def getLegalActions(self, agentIndex: int = 0) -> List[str]:
        if self._end:
            return []
        if agentIndex == 0:
            return list(self._maze.moves[self._at])
        x, y, heading, _ = self._ghost(agentIndex)
        if x % 1 or y % 1:
            return [heading]
        return self._maze.ghost_moves((x, y), heading)

    @property
    def data(self) -> SimpleNamespace:
        """A copy of what the course's engine keeps in a state, for reading."""
        return SimpleNamespace(
            layout=self._maze.layout(),
            food=self._food,
            capsules=self.getCapsules(),
            agentStates=[self.getPacmanState(), *self.getGhostStates()],
            score=self._score,
            _win=self.isWin(),
            _lose=self.isLose(),
        )

    def getLegalPacmanActions(self) -> List[str]:
        return self.getLegalActions(0)

    def getPacmanPosition(self) -> Cell:
        return self._at

    def getGhostPosition(self, agentIndex: int) -> Tuple[float, float]:
        return self._ghost(agentIndex)[:2]

    def getGhostPositions(self) -> List[Cell]:
        return [(int(ghost[0]), int(ghost[1])) for ghost in self._ghosts]

    def getGhostDirection(self, agentIndex: int) -> str:
        return self._ghost(agentIndex)[2]

    def getPacmanState(self) -> AgentState:
        return AgentState(self._at, self._heading, 0, True)

    def getGhostState(self, agentIndex: int) -> AgentState:
        x, y, heading, scared = self._ghost(agentIndex)
        return AgentState((x, y), heading, scared, False)

    def getGhostStates(self) -> List[AgentState]:
        return [self.getGhostState(index + 1) for index in range(len(self._ghosts))]

    def getGhostBeliefStates(self) -> Any:
        if self._maze.beliefs is None:
            raise Exception("there are beliefs only in a game with a BeliefStateAgent")  # noqa: TRY002 (the type that the course raises)
        return __import__("numpy").array(self._maze.beliefs)

    def getFood(self) -> BitGrid:
        return self._food

    def getWalls(self) -> BitGrid:
        return self._maze.walls

    def getCapsules(self) -> List[Cell]:
        return list(self._capsules)

    def getNumFood(self) -> int:
        return bin(self._food.bits).count("1")

    def getNumAgents(self) -> int:
        return 1 + len(self._ghosts) + (self._maze.beliefs is not None)

    def getScore(self) -> float:
        return self._score

    def hasFood(self, x: int, y: int) -> bool:
        return self._food[x][y]

    def hasWall(self, x: int, y: int) -> bool:
        return self._maze.walls[x][y]

    def isWin(self) -> bool:
        return self._end == WON

    def isLose(self) -> bool:
        return self._end == LOST

    def deepCopy(self) -> "GameState":
        s = GameState(self._maze, self._at, self._heading, self._food, self._capsules, self._ghosts, self._score, self._end)
        if observer.on and hasattr(self, "_seen"):
            s._seen = self._seen
        return s

    def __deepcopy__(self, memo: Optional[Dict[int, Any]]) -> "GameState":
        return self.deepCopy()

    def __copy__(self) -> "GameState":
        s = self.deepCopy()
        vars(s).update(vars(self))
        return s

    def __getstate__(self) -> Tuple[Any, Dict[str, Any]]:
        """Leaves out the observer's number, since a forked worker hands out numbers that Frontier has not heard of."""
        slots = [name for name in GameState.__slots__ if name != "_seen" and not name.startswith("__")]
        return vars(self) or None, {name: getattr(self, name) for name in slots}

    def _identity(self) -> Tuple[Any, ...]:
        return self._at, self._heading, self._food.bits, self._capsules, self._ghosts, self._score

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameState) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __str__(self) -> str:
        maze = self._maze
        marks: Dict[Any, str] = {}
        for mark, cells in ("%", maze.walls.asList()), (".", self._food.asList()), ("o", self._capsules), ("P", [self._at]), ("G", self.getGhostPositions()):
            marks.update(dict.fromkeys(cells, mark))
        rows = ["".join(marks.get((x, y), " ") for x in range(maze.width)) for y in reversed(range(maze.height))]
        return "\n".join(rows) + f"\nScore: {self._score:.0f}\n"

    def _describe(self) -> Dict[str, Any]:
        """Returns the state as Frontier would describe it."""

        def cell(at: Sequence[Any]) -> List[Any]:
            return [at[0] - self._maze.pad, at[1] - self._maze.pad]

        return {
            "pacman": cell(self._at),
            "heading": self._heading,
            "ghosts": [{"at": cell(ghost), "heading": ghost[2], "scared": ghost[3]} for ghost in self._ghosts],
            "dots": [cell(dot) for dot in self._maze.food(self._food.bits).asList()],
            "capsules": [cell(capsule) for capsule in self._capsules],
            "score": int(self._score),
            "outcome": ("", "win", "loss")[self._end],
        }


class PacmanRules:
    """Pacman's moves."""

    PACMAN_SPEED = 1

    @staticmethod
    def getLegalActions(state: GameState) -> List[str]:
        return state.getLegalActions(0)


class GhostRules:
    """A ghost's moves. Agents import this name more than they use it."""

    GHOST_SPEED = 1.0

    @staticmethod
    def getLegalActions(state: GameState, ghostIndex: int) -> List[str]:
        return state.getLegalActions(ghostIndex)

    @staticmethod
    def canKill(pacmanPosition: Sequence[float], ghostPosition: Sequence[float]) -> bool:
        return bool(manhattanDistance(pacmanPosition, ghostPosition) <= COLLISION_TOLERANCE)


observer.know(GameState)
observer.write_as(Grid, write_grid)
observer.write_as(BitGrid, write_grid)
