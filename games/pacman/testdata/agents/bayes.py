"""An exact filter in the course's frame, which draws its own readings."""

import numpy as np
from pacman_module import util
from pacman_module.game import Agent


class BeliefStateAgent(Agent):
    def __init__(self, args):
        self.w, self.p, self.beliefs = args.w, args.p, None

    def get_action(self, state):
        if self.beliefs is None:
            self.walls = np.array(state.getWalls().data)
            self.beliefs = state.getGhostBeliefStates()
            assert self.beliefs.shape == (state.getNumAgents() - 2,) + self.walls.shape
            assert np.allclose(self.beliefs, 1 / self.walls.size)
            self.beliefs[:, self.walls] = 0
            self.beliefs[(slice(None),) + state.getPacmanPosition()] = 0
        readings = []
        for x, y in state.getGhostPositions():
            square = util.Counter()
            for dx in range(-self.w, self.w + 1):
                for dy in range(-self.w, self.w + 1):
                    square[x + dx, y + dy] += 1
            square.normalize()
            readings.append(util.chooseFromDistribution(square))
        return self.updateAndGetBeliefStates(readings)

    def updateAndGetBeliefStates(self, readings):
        for belief, (rx, ry) in zip(self.beliefs, readings):
            moved = np.zeros(belief.shape)
            for x, y in np.argwhere(belief):
                ends = [end for end in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)) if not self.walls[end]]
                east = self.p if (x + 1, y) in ends else 0
                moved[x + 1, y] += belief[x, y] * east
                for end in ends:
                    moved[end] += belief[x, y] * (1 - east) / len(ends)
            xs, ys = np.indices(belief.shape)
            moved[(abs(xs - rx) > self.w) | (abs(ys - ry) > self.w)] = 0
            belief[:] = moved / moved.sum()
        return [np.matrix(belief) for belief in self.beliefs]
