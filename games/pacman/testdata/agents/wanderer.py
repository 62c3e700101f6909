"""Walks the model at random, in and out of turn, and prints each move and its result."""

import json
import random


def describe(state):
    ghosts = [{"at": g.getPosition(), "heading": g.getDirection(), "scared": g.scaredTimer} for g in state.getGhostStates()]
    return {
        "pacman": state.getPacmanPosition(),
        "heading": state.getPacmanState().getDirection(),
        "ghosts": ghosts,
        "dots": state.getFood().asList(),
        "capsules": state.getCapsules(),
        "score": int(state.getScore()),
        "legal": state.getLegalActions(),
        "outcome": "win" if state.isWin() else "loss" if state.isLose() else "",
    }


class PacmanAgent:
    def get_action(self, start):
        for _ in range(12):
            state, walk = start, []
            while len(walk) < 150 and not state.isWin() and not state.isLose():
                agent = random.choice([0, random.randrange(state.getNumAgents())])
                legal = state.getLegalActions(agent)
                move = random.choice(legal)
                counted = state.generateGhostSuccessors(agent) if agent else state.generatePacmanSuccessors()
                assert counted == [(state.generateSuccessor(agent, m), m) for m in legal if agent or m != "Stop"]
                state = state.generateSuccessor(agent, move)
                walk.append({"agent": agent, "legal": legal, "move": move, "after": describe(state)})
            print(json.dumps(walk))
        return random.choice(start.getLegalActions())
