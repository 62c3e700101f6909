"""The mock's problems and agents, with a sound student's corners problem and heuristics."""

import time

import search
import util
from game import Agent, moved


def neighbours(walls, cell):
    targets = [(moved(cell, action), action) for action in ("North", "South", "East", "West")]
    return [((x, y), action) for (x, y), action in targets if not walls[x][y]]


class SearchAgent(Agent):
    def __init__(self, fn="depthFirstSearch", prob="PositionSearchProblem", heuristic="nullHeuristic"):
        function = getattr(search, fn)
        self.searchType = globals()[prob]
        self.searchFunction = function
        if "heuristic" in function.__code__.co_varnames:  # the trap: a wrapped function loses its heuristic
            estimate = globals().get(heuristic) or getattr(search, heuristic)
            self.searchFunction = lambda problem: function(problem, heuristic=estimate)

    def registerInitialState(self, state):
        began = time.time()
        problem = self.searchType(state)
        self.actions = list(self.searchFunction(problem))
        print(f"Path found with total cost of {problem.getCostOfActions(self.actions)} in {time.time() - began:.1f} seconds")
        print(f"Search nodes expanded: {problem._expanded}")

    def getAction(self, state):
        return self.actions.pop(0) if self.actions else "Stop"


class PositionSearchProblem:
    def __init__(self, gameState, costFn=lambda cell: 1, goal=(1, 1), start=None):
        self.walls = gameState.getWalls()
        self.startState = start or gameState.getPacmanPosition()
        self.goal, self.costFn = goal, costFn
        self._expanded = 0

    def getStartState(self):
        return self.startState

    def isGoalState(self, state):
        return state == self.goal

    def getSuccessors(self, state):
        self._expanded += 1
        return [(cell, action, self.costFn(cell)) for cell, action in neighbours(self.walls, state)]

    def getCostOfActions(self, actions):
        cell, cost = self.startState, 0
        for action in actions:
            cell = moved(cell, action)
            cost += self.costFn(cell)
        return cost


def manhattanHeuristic(state, problem):
    return util.manhattanDistance(state, problem.goal)


class CornersProblem:
    """A state is Pacman's cell and a list of the corners that are left, so it cannot be hashed."""

    def __init__(self, gameState):
        self.walls = gameState.getWalls()
        self.startingPosition = gameState.getPacmanPosition()
        self.corners = tuple((x, y) for x in (1, self.walls.width - 2) for y in (1, self.walls.height - 2))
        self._expanded = 0

    def getStartState(self):
        return self.startingPosition, [corner for corner in self.corners if corner != self.startingPosition]

    def isGoalState(self, state):
        return len(state[1]) == 0

    def getSuccessors(self, state):
        self._expanded += 1
        successors = []
        for cell, action in neighbours(self.walls, state[0]):
            left = [corner for corner in state[1] if corner != cell]
            successors.append(((cell, left), action, 1))
        return successors

    def getCostOfActions(self, actions):
        return len(actions)


def cornersHeuristic(state, problem):
    cell, left = state
    distances = [util.manhattanDistance(cell, corner) for corner in left]
    return max(distances, default=0)


class FoodSearchProblem:
    def __init__(self, gameState):
        self.startingGameState = gameState
        self.walls = gameState.getWalls()
        self.heuristicInfo = {}
        self._expanded = 0

    def getStartState(self):
        return self.startingGameState.getPacmanPosition(), self.startingGameState.getFood()

    def isGoalState(self, state):
        return state[1].count() == 0

    def getSuccessors(self, state):
        self._expanded += 1
        successors = []
        for (x, y), action in neighbours(self.walls, state[0]):
            food = state[1].copy()
            food[x][y] = False
            successors.append((((x, y), food), action, 1))
        return successors

    def getCostOfActions(self, actions):
        return len(actions)


def foodHeuristic(state, problem):
    cell, food = state
    lengths = [mazeDistance(cell, dot, problem.startingGameState) for dot in food.asList()]
    return max(lengths, default=0)


class AStarCornersAgent(SearchAgent):
    def __init__(self):
        super().__init__("astar", "CornersProblem", "cornersHeuristic")


class AStarFoodSearchAgent(SearchAgent):
    def __init__(self):
        super().__init__("astar", "FoodSearchProblem", "foodHeuristic")


class AnyFoodSearchProblem(PositionSearchProblem):
    def __init__(self, gameState):
        super().__init__(gameState)
        self.food = gameState.getFood()

    def isGoalState(self, state):
        return self.food[state[0]][state[1]]


class ClosestDotSearchAgent(SearchAgent):
    def registerInitialState(self, state):
        self.actions = []
        while not state.isWin():
            for action in self.findPathToClosestDot(state):
                self.actions.append(action)
                state = state.generateSuccessor(0, action)
        print(f"Path found with cost {len(self.actions)}.")

    def findPathToClosestDot(self, gameState):
        return search.bfs(AnyFoodSearchProblem(gameState))


def mazeDistance(a, b, gameState):
    return len(search.bfs(PositionSearchProblem(gameState, start=a, goal=b)))
