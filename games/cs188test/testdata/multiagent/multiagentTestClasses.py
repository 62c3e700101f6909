"""One kind of test for each of the course's that Frontier reads."""

import json
import random

import ghostAgents
import pacman
import testClasses


class MultiagentTreeState:
    """It has a name and no board."""

    def __init__(self, problem, state):
        self.problem, self.state = problem, state

    def getLegalActions(self, agentIndex=0):
        return list(self.problem.stateToSuccessorMap.get(self.state, {}))

    def generateSuccessor(self, agentIndex, action):
        child = self.problem.stateToSuccessorMap[self.state][action]
        self.problem.generatedStates.add(child)
        return MultiagentTreeState(self.problem, child)

    def getNumAgents(self):
        return int(self.problem.testDict["num_agents"])

    def isWin(self):
        return self.state in self.problem.testDict["win_states"].split()

    def isLose(self):
        return self.state in self.problem.testDict["lose_states"].split()

    def getScore(self):
        if self.state not in self.problem.evaluation:
            raise Exception("getScore() called on non-terminal state or before maximum depth achieved.")
        return self.problem.evaluation[self.state]


class GraphGameTreeTest(testClasses.TestCase):
    def execute(self, grades, moduleDict, solutionDict):
        test = self.testDict
        self.stateToSuccessorMap = {}
        for parent, move, child in map(str.split, test["successors"].splitlines()):
            self.stateToSuccessorMap.setdefault(parent, {})[move] = child
        self.evaluation = {name: float(value) for name, value in map(str.split, test["evaluation"].splitlines())}
        self.generatedStates = {test["start_state"]}
        agent = getattr(moduleDict["multiAgents"], test["alg"])(depth=test["depth"])
        action = agent.getAction(MultiagentTreeState(self, test["start_state"]))
        generated = " ".join(sorted(self.generatedStates))
        complaints = []
        if action != solutionDict["action"]:
            complaints += [f"Student move: {action}", f"Optimal move: {solutionDict['action']}"]
        if generated != solutionDict["generated"]:
            complaints += [f"Student generated nodes: {generated}", f"Correct generated nodes: {solutionDict['generated']}"]
        return self.verdict(grades, complaints)


class PacmanGameTreeTest(testClasses.TestCase):
    """Plays the stored moves, and compares the student's move and count of states at each."""

    def execute(self, grades, moduleDict, solutionDict):
        test = self.testDict
        random.seed(int(test["seed"]))
        agent = getattr(moduleDict["multiAgents"], test["alg"])(depth=test["depth"])
        state = pacman.start(test["layout"].splitlines())
        for line in solutionDict["optimalActions"].splitlines():
            allowed = json.loads(line)
            pacman.GameState.explored.clear()
            action = agent.getAction(state.deepCopy())
            counts = [count for moves, count in allowed if action in moves]
            if not counts:
                return self.verdict(grades, ["Bug: Suboptimal moves"])
            if len(pacman.GameState.explored) not in counts:
                return self.verdict(grades, ["Bug: Wrong number of states expanded."])
            state = state.generateSuccessor(0, allowed[0][0][0])
            for index in range(1, state.getNumAgents()):
                if not state.isWin() and not state.isLose():
                    state = state.generateSuccessor(index, ghostAgents.RandomGhost(index).getAction(state))
        return self.verdict(grades, [])
