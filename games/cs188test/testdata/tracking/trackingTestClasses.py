"""The kind of test that Frontier reads."""

import ast
import random

import busters
import ghostAgents
import layout
import testClasses


class DoubleInferenceAgentTest(testClasses.TestCase):
    """Pacman stands still. The ghosts and the sensor have random numbers apart from the student's."""

    def __init__(self, testDict):
        super().__init__(testDict)
        self.inference, self.L2Tolerance = testDict["inference"], float(testDict["L2Tolerance"])

    def states(self):
        test = self.testDict
        state = busters.GameState()
        state.initialize(layout.Layout(test["layout"].splitlines()), int(test["numGhosts"]))
        for turn in range(int(test["maxMoves"])):
            random.seed(int(test["seed"]) + turn)
            if turn > 0 and test["elapse"] == "True":
                for index in range(1, state.getNumAgents()):
                    safe = [move for move in state.getLegalActions(index) if not state.generateSuccessor(index, move).isLose()]
                    state = state.generateSuccessor(index, random.choice(safe))
            state.readings = [busters.getNoisyDistance(state.getPacmanPosition(), cell) for cell in state.getGhostPositions()]
            yield state.deepCopy()

    def execute(self, grades, moduleDict, solutionDict):
        test = self.testDict
        ghosts = [getattr(ghostAgents, test["ghost"])(index + 1) for index in range(int(test["numGhosts"]))]
        agent = moduleDict["bustersAgents"].BustersAgent(test["inference"], ghosts, test["observe"] == "True", test["elapse"] == "True")
        for module in agent.inferenceModules:
            module.numParticles = int(test.get("numParticles", 0))
        for state, line in zip(self.states(), solutionDict["correctActions"].splitlines()):
            turn, _, beliefs = line.split(" ", 2)
            if turn == "0":
                agent.registerInitialState(state)
            agent.getAction(state)
            for got, wanted in zip(agent.ghostBeliefs, ast.literal_eval(beliefs)):
                error = sum((got.get(cell, 0) - wanted.get(cell, 0)) ** 2 for cell in set(got) | set(wanted))
                if error > self.L2Tolerance:
                    return self.verdict(grades, [f"Distribution deviated at move {turn} by {error:.4f} (squared norm) from the correct answer."])
        return self.verdict(grades, [])
