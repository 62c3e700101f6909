"""The ghosts, for an agent that predicts them. A test holds their moves equal to those of the game."""

from collections import deque
from typing import Any, Dict, Optional, Set, Tuple

from . import util as util
from .game import Actions as Actions
from .game import Agent as Agent
from .game import Directions as Directions
from .util import Counter
from .util import manhattanDistance as manhattanDistance

Cell = Tuple[int, int]


def _normalized(weights: Dict[str, float]) -> Counter:
    distribution = Counter(weights)
    distribution.normalize()
    return distribution


class GhostAgent(Agent):
    """A ghost that draws its move from a distribution. Until 2021 a constructor also takes run.py's flags."""

    def __init__(self, index: int, args: Any = None) -> None:
        self.index = index
        self.args = args

    def get_action(self, state: Any) -> Any:
        distribution = self.getDistribution(state)
        return util.chooseFromDistribution(distribution) if distribution else Directions.STOP

    def getDistribution(self, state: Any) -> Counter:
        raise NotImplementedError(f"{type(self).__name__} has no method getDistribution(self, state)")


class DumbyGhost(GhostAgent):
    """Goes left if it can, else straight on, right or back."""

    def getDistribution(self, state: Any) -> Counter:
        ahead = state.getGhostDirection(self.index)
        if ahead == Directions.STOP:
            ahead = Directions.NORTH
        legal = state.getLegalActions(self.index)
        preferred = [Directions.LEFT[ahead], ahead, Directions.RIGHT[ahead], Directions.REVERSE[ahead]]
        moves = [move for move in preferred if move in legal]
        return _normalized(dict.fromkeys(moves[:1], 1.0))


class GreedyGhost(GhostAgent):
    """Nears Pacman by Manhattan distance, and flees when it is scared."""

    def __init__(self, index: int, *more: Any, prob_attack: float = 1.0, prob_scaredFlee: float = 1.0, args: Any = None) -> None:
        chances = list(more)
        if chances and not isinstance(chances[0], (int, float)):
            args = chances.pop(0)
        super().__init__(index, args)
        self.prob_attack = chances[0] if chances else prob_attack
        self.prob_scaredFlee = chances[1] if len(chances) > 1 else prob_scaredFlee

    def getDistribution(self, state: Any) -> Counter:
        legal = state.getLegalActions(self.index)
        scared = state.getGhostState(self.index).scaredTimer > 0
        x, y = state.getGhostPosition(self.index)

        def distance(move: str) -> Any:
            dx, dy = Actions.directionToVector(move, 0.5 if scared else 1.0)
            return manhattanDistance((x + dx, y + dy), state.getPacmanPosition())

        best = max(legal, key=distance) if scared else min(legal, key=distance)
        chance = self.prob_scaredFlee if scared else self.prob_attack
        return _normalized({move: (1 - chance) / len(legal) + (chance if move == best else 0) for move in legal})


class SmartyGhost(GhostAgent):
    """Searches for a way to Pacman, and flees as GreedyGhost does."""

    home: Optional[Cell] = None  # where it first searched

    def getDistribution(self, state: Any) -> Counter:
        greedy = GreedyGhost(self.index).getDistribution(state)
        if state.getGhostState(self.index).scaredTimer > 0:
            return greedy
        chosen = self._search(state)
        return greedy if chosen is None else _normalized({move: float(move == chosen) for move in greedy})

    def _search(self, state: Any) -> Optional[str]:
        """Returns the first move of the course's search, or None where that search would never end."""
        maze = state._maze
        x, y = state.getGhostPosition(self.index)
        start = (int(x), int(y))
        self.home = self.home or start
        queue: Any = deque([(start, state.getGhostDirection(self.index), None, False)])
        waiting: Set[Cell] = set()
        first: Optional[str] = None
        for _ in range(50 * len(maze.moves)):
            if not queue:
                return first
            cell, heading, first, been_home = queue.popleft()
            waiting.discard(cell)
            if cell == state.getPacmanPosition():
                return first
            been_home = been_home or cell == self.home
            for move in maze.ghost_moves(cell, heading):
                to = maze.moves[cell][move][0]
                if to in waiting or (to == self.home and been_home):
                    continue
                waiting.add(to)
                put = queue.appendleft if to == self.home else queue.append
                put((to, move, first or move, been_home))
        return None


class EastRandyGhost(GhostAgent):
    """Prefers East: as rightrandy if it is given run.py's flags, and as eastrandy if it is given p."""

    def __init__(self, index: int, p: Any = 0.5, args: Any = None) -> None:
        super().__init__(index, p if hasattr(p, "p") else args)
        self.p = p if self.args is None else self.args.p

    def getDistribution(self, state: Any) -> Counter:
        legal = state.getLegalActions(self.index)
        weights = dict.fromkeys(legal, 1.0)
        if Directions.EAST in legal and len(legal) > 1:
            if self.args is None:
                weights = dict.fromkeys(legal, (1 - self.p) / (len(legal) - 1))
                weights[Directions.EAST] = self.p
            else:
                weights = dict.fromkeys(legal, (1 - self.p) / len(legal))
                weights[Directions.EAST] += self.p
        return _normalized(weights)


class AfraidGhost(GhostAgent):
    """Weighs a move that takes it no nearer to Pacman 2 ** fear times as much as one that does."""

    def __init__(self, index: int, fear: float = 1.0) -> None:
        super().__init__(index)
        self.fear = fear

    def getDistribution(self, state: Any) -> Counter:
        def distance(s: Any) -> Any:
            return manhattanDistance(s.getGhostPosition(self.index), state.getPacmanPosition())

        moves = [move for move in state.getLegalActions(self.index) if move != Directions.STOP]
        away = {move: distance(state.generateSuccessor(self.index, move)) >= distance(state) for move in moves}
        return _normalized({move: 2**self.fear if away[move] else 1.0 for move in moves})


class FearlessGhost(AfraidGhost):
    def __init__(self, index: int) -> None:
        super().__init__(index, fear=0.0)


class TerrifiedGhost(AfraidGhost):
    def __init__(self, index: int) -> None:
        super().__init__(index, fear=3.0)
