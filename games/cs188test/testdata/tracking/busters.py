"""The sensor, and a game in which ghosts cannot be seen. Even with -q it opens a window."""

import random

import graphicsDisplay
import pacman
import util

ERRORS = {error: 2 ** (7 - abs(error)) for error in range(-7, 8)}


def getObservationProbability(noisyDistance, trueDistance):
    return sum(weight for error, weight in ERRORS.items() if max(0, trueDistance + error) == noisyDistance) / sum(ERRORS.values())


def getNoisyDistance(a, b):
    if b[1] == 1:
        return None
    return max(0, util.manhattanDistance(a, b) + random.choices(list(ERRORS), list(ERRORS.values()))[0])


class GameState(pacman.GameState):
    def getNoisyGhostDistances(self):
        return self.readings


if __name__ == "__main__":
    graphicsDisplay.openWindow()
