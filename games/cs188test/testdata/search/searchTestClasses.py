"""One kind of test for each of the course's that Frontier reads."""

import pacman
import testClasses
from game import moved


class GraphSearch:
    def __init__(self, text):
        start, goals, *edges = [line.split() for line in text.splitlines()]
        self.start_state, self.goals, self.edges = start[1], goals[1:], edges
        self.expanded_states = []
        self.successors = {}
        for source, action, target, *cost in edges:
            self.successors.setdefault(source, []).append((target, action, float(cost[0]) if cost else 1.0))

    def getStartState(self):
        return self.start_state

    def isGoalState(self, state):
        return state in self.goals

    def getSuccessors(self, state):
        self.expanded_states.append(state)
        return list(self.successors.get(state, []))

    def getCostOfActions(self, actions):
        state, total = self.start_state, 0
        for action in actions:
            edge = next(edge for edge in self.edges if edge[:2] == [state, action])
            state, total = edge[2], total + (float(edge[3]) if edge[3:] else 1.0)
        return total


class GraphSearchTest(testClasses.TestCase):
    def execute(self, grades, moduleDict, solutionDict):
        problem = GraphSearch(self.testDict["graph"])
        arguments = [problem]
        if "heuristic" in self.testDict:
            values = dict(line.split() for line in self.testDict["heuristic"].splitlines())
            arguments.append(lambda state, problem=None: float(values[state]))
        plan = getattr(moduleDict["search"], self.testDict["algorithm"])(*arguments)
        allowed = [(solutionDict[twin + "solution"].split(), solutionDict[twin + "expanded_states"].split()) for twin in ("", "rev_")]
        if (plan, problem.expanded_states) in allowed:
            return self.verdict(grades, [])
        return self.verdict(grades, [
            f"student solution:\t\t{plan}",
            f"student expanded_states:\t{problem.expanded_states}",
            f"correct solution:\t\t{allowed[0][0]}",
            f"correct expanded_states:\t{allowed[0][1]}",
        ])


class MazeTest(testClasses.TestCase):
    def start(self):
        return pacman.start(self.testDict["layout"].splitlines(), 0)

    def problem(self, moduleDict):
        return getattr(moduleDict["searchAgents"], self.testDict.get("searchProblemClass", "PositionSearchProblem"))(self.start())


class PacmanSearchTest(MazeTest):
    def execute(self, grades, moduleDict, solutionDict):
        problem = self.problem(moduleDict)
        heuristic = [getattr(moduleDict["searchAgents"], self.testDict["heuristic"])] if "heuristic" in self.testDict else []
        plan = getattr(moduleDict["search"], self.testDict["algorithm"])(problem, *heuristic)
        most = max(int(solutionDict["expanded_nodes"]), int(solutionDict["rev_expanded_nodes"]))
        if plan not in (solutionDict["solution"].split(), solutionDict["rev_solution"].split()):
            return self.verdict(grades, ["Solution not correct."])
        if problem._expanded > max(most + 1, most * float(self.testDict.get("leewayFactor", 1))):
            return self.verdict(grades, [f"student nodes expanded: {problem._expanded}", f"correct nodes expanded: {most}"])
        return self.verdict(grades, [])


class CornerProblemTest(MazeTest):
    def execute(self, grades, moduleDict, solutionDict):
        state = self.start()
        plan = moduleDict["search"].bfs(moduleDict["searchAgents"].CornersProblem(state))
        cells = [state.getPacmanPosition()]
        for action in plan:
            cells.append(moved(cells[-1], action))
        missed = [dot for dot in state.getFood().asList() if dot not in cells]
        if missed:
            return self.verdict(grades, [f"Corners missed: {missed}"])
        return self.verdict(grades, [] if len(plan) == int(solutionDict["solution_length"]) else ["Optimal solution not found."])


class HeuristicTest(MazeTest):
    """The trap: it tries only the start and its successors."""

    def execute(self, grades, moduleDict, solutionDict):
        problem = self.problem(moduleDict)
        heuristic = getattr(moduleDict["searchAgents"], self.testDict["heuristic"])
        h = heuristic(problem.getStartState(), problem)
        if h > float(solutionDict["solution_cost"]):
            return self.verdict(grades, ["Heuristic failed admissibility test"])
        if any(h - heuristic(child, problem) > cost for child, _, cost in problem.getSuccessors(problem.getStartState())):
            return self.verdict(grades, ["Heuristic failed consistency test"])
        return self.verdict(grades, [])
