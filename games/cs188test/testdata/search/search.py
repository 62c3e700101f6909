"""A sound student's searches."""

import util


def depthFirstSearch(problem):
    stack = util.Stack()
    stack.push((problem.getStartState(), []))
    visited = []
    while not stack.isEmpty():
        state, plan = stack.pop()
        if problem.isGoalState(state):
            return plan
        if state in visited:
            continue
        visited.append(state)
        for child, action, _ in problem.getSuccessors(state):
            stack.push((child, plan + [action]))
    return []


def breadthFirstSearch(problem):
    queue = util.Queue()
    queue.push((problem.getStartState(), []))
    reached = [problem.getStartState()]
    while not queue.isEmpty():
        state, plan = queue.pop()
        if problem.isGoalState(state):
            return plan
        for child, action, _ in problem.getSuccessors(state):
            if child not in reached:
                reached.append(child)
                queue.push((child, plan + [action]))
    return []


def uniformCostSearch(problem):
    frontier = util.PriorityQueue()
    frontier.push((problem.getStartState(), [], 0), 0)
    done = []
    while not frontier.isEmpty():
        state, plan, cost = frontier.pop()
        if problem.isGoalState(state):
            return plan
        if state in done:
            continue
        done.append(state)
        for child, action, step in problem.getSuccessors(state):
            frontier.push((child, plan + [action], cost + step), cost + step)
    return []


def nullHeuristic(state, problem=None):
    return 0


def aStarSearch(problem, heuristic=nullHeuristic):
    frontier = util.PriorityQueue()
    start = problem.getStartState()
    frontier.push((start, [], 0), heuristic(start, problem))
    closed = []
    while not frontier.isEmpty():
        state, plan, g = frontier.pop()
        if problem.isGoalState(state):
            return plan
        if state in closed:
            continue
        closed.append(state)
        for child, action, step in problem.getSuccessors(state):
            f = g + step + heuristic(child, problem)
            frontier.push((child, plan + [action], g + step), f)
    return []


dfs = depthFirstSearch
bfs = breadthFirstSearch
ucs = uniformCostSearch
astar = aStarSearch
