"""A ghost that draws from Python's global random numbers."""

import random

from game import Agent


class RandomGhost(Agent):
    def getAction(self, state):
        return random.choice(state.getLegalActions(self.index))
