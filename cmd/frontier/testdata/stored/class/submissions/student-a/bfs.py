"""Breadth-first search as the textbook has it, with the goal tested on leaving the queue."""

from pacman_module.game import Agent
from pacman_module.util import Queue


class PacmanAgent(Agent):
    def __init__(self):
        self.plan = []

    def get_action(self, state):
        if not self.plan:
            self.plan = self.search(state)
        return self.plan.pop(0)

    def search(self, start):
        frontier, closed = Queue(), set()
        frontier.push((start, []))
        while not frontier.isEmpty():
            state, path = frontier.pop()
            if state.isWin():
                return path
            key = (state.getPacmanPosition(), state.getFood())
            if key not in closed:
                closed.add(key)
                for successor, move in state.generatePacmanSuccessors():
                    frontier.push((successor, path + [move]))
        return ["Stop"]
