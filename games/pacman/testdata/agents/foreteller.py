"""Keeps clear of the ghost, and checks that it moves as pacman_module.ghostAgents says."""

import random

from pacman_module import ghostAgents, util


class PacmanAgent:
    def __init__(self, args):
        self.ghost = getattr(ghostAgents, args.ghostagent.capitalize() + "Ghost")(1, args)
        self.expected = None

    def get_action(self, state):
        maze = state.data.layout
        assert maze.walls == state.getWalls() and maze.getNumGhosts() == 1 and maze.totalFood == 20 and len(maze.capsules) == 2
        if self.expected is not None:
            assert state == self.expected, f"{state}{self.expected}"
            print("foretold")
        ghost = state.getGhostPosition(1)
        after, move = max(state.generatePacmanSuccessors(), key=lambda s: min(3, util.manhattanDistance(s[0].getPacmanPosition(), ghost)) + random.random())
        if not after.isWin() and not after.isLose():
            self.expected = after.generateSuccessor(1, self.ghost.get_action(after))
        return move
