"""A much simplified game, with the course's names, flags and printed lines."""

import argparse
import copy
import importlib
import os
import random

import ghostAgents
import graphicsDisplay
import layout
from game import moved
from projectParams import MOVE_ORDER

MAX_TURNS = 200


class GhostState:
    scaredTimer = 0

    def __init__(self, cell):
        self.cell = cell

    def getPosition(self):
        return self.cell


class GameState:
    explored = set()

    def initialize(self, maze, ghosts=1000):
        self.walls, self.food = maze.walls, maze.food
        self.cells = maze.cells("P") + maze.cells("G")[:ghosts]
        self.score = 0
        self.won = self.lost = False

    def __eq__(self, other):
        return isinstance(other, GameState) and (self.cells, self.food, self.score) == (other.cells, other.food, other.score)

    def __hash__(self):
        return hash((tuple(self.cells), self.food, self.score))

    def deepCopy(self):
        twin = copy.copy(self)
        twin.cells, twin.food = list(self.cells), self.food.copy()
        return twin

    def getLegalActions(self, agentIndex=0):
        if self.won or self.lost:
            return []
        targets = [(move, moved(self.cells[agentIndex], move)) for move in MOVE_ORDER if agentIndex == 0 or move != "Stop"]
        return [move for move, (x, y) in targets if not self.walls[x][y]]

    def generateSuccessor(self, agentIndex, action):
        if self.won or self.lost:
            raise Exception("The game is over, so this state has no successor.")
        if action not in self.getLegalActions(agentIndex):
            raise Exception(f"Illegal action {action}")
        after = self.deepCopy()
        x, y = after.cells[agentIndex] = moved(self.cells[agentIndex], action)
        if agentIndex == 0:
            after.score -= 1
        if after.cells[0] in after.cells[1:]:
            after.lost = True
            after.score -= 500
        elif agentIndex == 0 and after.food[x][y]:
            after.food[x][y] = False
            after.won = after.food.count() == 0
            after.score += 510 if after.won else 10
        GameState.explored.update([self, after])
        return after

    def getNumAgents(self):
        return len(self.cells)

    def isWin(self):
        return self.won

    def isLose(self):
        return self.lost

    def getScore(self):
        return float(self.score)

    def getPacmanPosition(self):
        return self.cells[0]

    def getGhostPositions(self):
        return self.cells[1:]

    def getGhostStates(self):
        return [GhostState(cell) for cell in self.cells[1:]]

    def getCapsules(self):
        return []

    def getFood(self):
        return self.food

    def getWalls(self):
        return self.walls


def start(rows, ghosts=1000):
    state = GameState()
    state.initialize(layout.Layout(rows), ghosts)
    return state


def loadAgent(name):
    for file in sorted(os.listdir(".")):
        if not file.endswith("gents.py"):
            continue
        try:
            module = importlib.import_module(file[:-3])
        except ImportError:
            continue  # the trap: the cause is lost
        if hasattr(module, name):
            return getattr(module, name)
    raise Exception(f"The agent {name} is not specified in any *Agents.py.")


def play(state, agents):
    if hasattr(agents[0], "registerInitialState"):
        agents[0].registerInitialState(state.deepCopy())
    for ply in range(MAX_TURNS * len(agents)):
        mover = ply % len(agents)
        state = state.generateSuccessor(mover, agents[mover].getAction(state.deepCopy()))
        if state.won or state.lost:
            print("Pacman emerges victorious!" if state.won else "Pacman died!", f"Score: {state.score}")
            break
    return state


def main():
    flags = argparse.ArgumentParser()
    flags.add_argument("-l", "--layout", default="tinyMaze")
    flags.add_argument("-p", "--pacman", required=True)
    flags.add_argument("-a", "--agentArgs", default="")
    flags.add_argument("-g", "--ghosts", default="RandomGhost")
    flags.add_argument("-k", "--numghosts", type=int, default=4)
    flags.add_argument("-n", "--numGames", type=int, default=1)
    flags.add_argument("-q", "--quietTextGraphics", action="store_true")
    flags.add_argument("-f", "--fixRandomSeed", action="store_true")
    given = flags.parse_args()
    if given.fixRandomSeed:
        random.seed("mock")
    maze = layout.getLayout(given.layout)
    if maze is None:
        raise Exception(f"The layout {given.layout} cannot be found")
    agent = loadAgent(given.pacman)(**dict(pair.split("=") for pair in given.agentArgs.split(",") if pair))
    if not given.quietTextGraphics:
        graphicsDisplay.openWindow()
    for _ in range(given.numGames):
        state = start(maze.layoutText, given.numghosts)
        play(state, [agent] + [getattr(ghostAgents, given.ghosts)(index) for index in range(1, state.getNumAgents())])


if __name__ == "__main__":
    main()
