"""A sound student's agents."""

from game import Agent


def scoreEvaluationFunction(state):
    return state.getScore()


class MultiAgentSearchAgent(Agent):
    def __init__(self, evalFn="scoreEvaluationFunction", depth="2"):
        self.index = 0
        self.evaluationFunction = globals()[evalFn]
        self.depth = int(depth)


class MinimaxAgent(MultiAgentSearchAgent):
    def getAction(self, gameState):
        return self.minimax(gameState, 0, 0)[1]

    def minimax(self, state, agent, depth):
        if state.isWin() or state.isLose() or depth == self.depth:
            return self.evaluationFunction(state), None
        following = (agent + 1) % state.getNumAgents()
        deeper = depth + 1 if following == 0 else depth
        results = []
        for action in state.getLegalActions(agent):
            value, _ = self.minimax(state.generateSuccessor(agent, action), following, deeper)
            results.append((value, action))
        choose = max if agent == 0 else min
        return choose(results, key=lambda result: result[0])


class AlphaBetaAgent(MultiAgentSearchAgent):
    def getAction(self, gameState):
        return self.maxValue(gameState, self.depth, float("-inf"), float("inf"))[1]

    def maxValue(self, state, depth, alpha, beta):
        if state.isWin() or state.isLose() or depth == 0:
            return self.evaluationFunction(state), None
        best, move = float("-inf"), None
        for action in state.getLegalActions(0):
            value = self.minValue(state.generateSuccessor(0, action), 1, depth, alpha, beta)
            if value > best:
                best, move = value, action
            if best > beta:
                break
            alpha = max(alpha, best)
        return best, move

    def minValue(self, state, ghost, depth, alpha, beta):
        if state.isWin() or state.isLose():
            return self.evaluationFunction(state)
        worst = float("inf")
        for action in state.getLegalActions(ghost):
            child = state.generateSuccessor(ghost, action)
            if ghost + 1 == state.getNumAgents():
                worst = min(worst, self.maxValue(child, depth - 1, alpha, beta)[0])
            else:
                worst = min(worst, self.minValue(child, ghost + 1, depth, alpha, beta))
            if worst < alpha:
                break
            beta = min(beta, worst)
        return worst


class ExpectimaxAgent(MultiAgentSearchAgent):
    def getAction(self, gameState):
        return max(gameState.getLegalActions(0), key=lambda action: self.value(gameState.generateSuccessor(0, action), 1))

    def value(self, state, ply):
        agent = ply % state.getNumAgents()
        if state.isWin() or state.isLose() or ply == self.depth * state.getNumAgents():
            return self.evaluationFunction(state)
        values = [self.value(state.generateSuccessor(agent, action), ply + 1) for action in state.getLegalActions(agent)]
        if agent == 0:
            return max(values)
        return sum(values) / len(values)
