"""The state of the filter project from 2022. A test holds its rules equal to those in filter.go."""

from typing import Any, Dict, List, Optional, Tuple

from .game import Actions
from .pacman import LOST, PLAYING, SCARED_TIME, WON, Cell, GameState, Maze

EATEN = (-10, -10)  # where an eaten ghost is put
FOR_EVER: Any = float("inf")


class FilterState(GameState):
    """A position whose ghosts are edible, move by whole cells, may turn back, and stay eaten."""

    _readings: Optional[List[int]] = None  # the referee's, until they are asked for

    @classmethod
    def described(cls, maze: Maze, view: Dict[str, Any]) -> "FilterState":
        """Returns the state that Frontier has described."""
        ghosts = []
        for ghost in view["hidden"]:
            x, y = ghost["at"]
            if ghost["heading"] != "Stop":
                x, y = float(x), float(y)
            ghosts.append((x, y, ghost["heading"], FOR_EVER if ghost["edible"] < 0 else ghost["edible"]))
        state = cls._of(maze.state(view), tuple(ghosts))
        state._readings = view["distances"] or None
        return state

    @classmethod
    def _of(cls, s: GameState, ghosts: Tuple[Any, ...]) -> "FilterState":
        return cls(s._maze, s._at, s._heading, s._food, s._capsules, ghosts, s._score, s._end)

    def _after_pacman(self, move: str, to: Cell, bit: int) -> "FilterState":
        alone = GameState(self._maze, self._at, self._heading, self._food, self._capsules, (), self._score, PLAYING)
        s = self._of(alone._after_pacman(move, to, bit), self._ghosts)
        if s._capsules != self._capsules:
            s._ghosts = tuple((x, y, heading, SCARED_TIME) for x, y, heading, _ in s._ghosts)
        for index in range(len(s._ghosts)):
            s._meet(index)
        return s

    def _after_ghost(self, index: int, move: str) -> "FilterState":
        x, y, heading, edible = self._ghosts[index]
        dx, dy = Actions.directionToVector(move)
        s = self._of(self, self._ghosts)
        s._put(index, (x + dx, y + dy, heading if move == "Stop" else move, max(0, edible - 1)))
        s._meet(index)
        return s

    def _meet(self, index: int) -> None:
        x, y, _, edible = self._ghosts[index]
        if (x, y) != self._at:
            return
        if edible:
            self._score += 200
            self._put(index, (EATEN[0], EATEN[1], "Stop", edible))
            if all(self.getGhostEaten()) and self._end != LOST:
                self._score += 500
                self._end = WON
        elif self._end != WON:
            self._score -= 500
            self._end = LOST

    def getLegalActions(self, agentIndex: int = 0) -> List[str]:
        if self._end or agentIndex == 0:
            return super().getLegalActions(agentIndex)
        return list(self._maze.moves.get(self.getGhostPosition(agentIndex), ["Stop"]))

    def generateGhostSuccessors(self, index: int) -> List[Tuple[GameState, str]]:
        return [(state, move) for state, move in super().generateGhostSuccessors(index) if move != "Stop"]

    def getGhostEaten(self) -> List[bool]:
        return [ghost[:2] == EATEN for ghost in self._ghosts]

    def getGhostNoisyDistances(self) -> List[int]:
        """Returns the referee's readings. As in the course, each further call draws new ones."""
        readings = self._readings
        self._readings = None
        if readings is not None:
            return readings
        binomial = __import__("numpy").random.binomial
        return [abs(x - self._at[0]) + abs(y - self._at[1]) + binomial(4, 0.5) - 2 for x, y in self.getGhostPositions()]

    @property
    def data(self) -> Any:
        data = super().data
        data._eaten = [False, *self.getGhostEaten()]
        data.beliefStates = self.getGhostBeliefStates()
        return data

    def deepCopy(self) -> "FilterState":
        return self._of(self, self._ghosts)
