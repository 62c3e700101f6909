"""A Pacman agent to start from. It wanders; make it plan.

    frontier run pacman --agent agent.py --layout small    plays it
    frontier step pacman --agent agent.py --layout small   steps through its calls
"""

import random
from typing import Any

from pacman_module.game import Agent, Directions
from pacman_module.pacman import GameState


class PacmanAgent(Agent):
    def __init__(self, args: Any = None) -> None:
        """Is called once a game. Whatever you keep on self lasts from turn to turn."""
        self.args = args

    def get_action(self, state: GameState) -> str:
        """Returns Directions.NORTH, SOUTH, EAST, WEST or STOP.

        A state answers getPacmanPosition(), getFood(), getWalls(), getGhostPositions(),
        getScore(), isWin() and isLose(). pacman_module.util has Stack, Queue and
        PriorityQueue; if you keep your frontier in one, the stepper shows it.
        """
        # Each call of this counts as one expanded node.
        successors = state.generatePacmanSuccessors()
        if not successors:
            return Directions.STOP

        # Look one move ahead, and take any of the best.
        best = max(after.getScore() for after, _ in successors)
        return random.choice([move for after, move in successors if after.getScore() == best])
