"""Holds the stand-in to the course's interface, a function for each area of it.

%%%%%%
%P.oG%
% %%.%
%%%%%%
"""

import collections
import copy
import enum
import math
import pickle
import queue
import random

import numpy
from pacman_module import game, util
from pacman_module.game import Actions, Agent, Grid, manhattanDistance
from pacman_module.pacman import Directions, GameState, GhostRules


def raises(call, *arguments):
    try:
        call(*arguments)
    except Exception:  # noqa: BLE001 (the course raises plain ones)
        return True
    return False


def modules(state):
    assert isinstance(state, GameState) and GhostRules and Agent(3).index == 3 and Agent().index == 0
    assert game.Directions is Directions and Actions.directionToVector("North") == (0, 1)
    for name in "Stack", "Queue", "PriorityQueue", "PriorityQueueWithFunction", "Counter", "chooseFromDistribution":
        assert getattr(game, name) is getattr(util, name)
    assert collections.deque and enum.Enum and queue.Queue and math.inf and numpy.array(state.getFood().data).sum() == 2


def directions(state):
    d = Directions
    assert sorted([d.NORTH, d.SOUTH, d.EAST, d.WEST, d.STOP]) == ["East", "North", "South", "Stop", "West"]
    assert (d.LEFT[d.NORTH], d.RIGHT[d.NORTH], d.REVERSE[d.NORTH], d.REVERSE[d.STOP]) == ("West", "East", "South", "Stop")


def successors(state):
    pairs = state.generatePacmanSuccessors()
    assert type(pairs) is list and [move for _, move in pairs] == ["South", "East"]
    assert [move for _, move in state.generateGhostSuccessors(1)] == ["South", "West"]
    assert state.generatePacmanSuccessor("Stop").getScore() == -1 and raises(state.generateSuccessor, 0, "North")
    for move in "West", "West", "West":  # out of turn
        state = state.generateSuccessor(1, move)
    assert state.isLose() and not state.isWin() and raises(state.generateSuccessor, 0, "Stop")


def moves(state):
    state.getLegalActions().remove("Stop")
    assert state.getLegalActions(0) == state.getLegalPacmanActions() == ["South", "East", "Stop"]


def positions(state):
    assert repr((state.getPacmanPosition(), state.getGhostPosition(1), state.getGhostDirection(1))) == "((1, 2), (4, 2), 'Stop')"
    state = state.generatePacmanSuccessor("East").generatePacmanSuccessor("East").generateSuccessor(1, "South")
    assert repr((state.getGhostPosition(1), state.getGhostPositions(), state.getGhostDirection(1))) == "((4.0, 1.5), [(4, 1)], 'South')"
    assert state.getGhostState(1).scaredTimer == 39


def board(state):
    assert state.getCapsules() == [(3, 2)] and state.getNumFood() == 2 and state.getNumAgents() == 2 and repr(state.getScore()) == "0.0"
    assert state.hasFood(2, 2) and not state.hasFood(1, 2) and state.hasWall(0, 0) and not state.hasWall(1, 1)
    assert state.getPacmanState().getPosition() == (1, 2) and [g.getDirection() for g in state.getGhostStates()] == ["Stop"]
    assert "%P.oG%" in str(state)


def equality(state):
    back = state.generatePacmanSuccessor("South").generatePacmanSuccessor("North")
    assert len({state, state.deepCopy(), copy.deepcopy(state), copy.copy(state), back}) == 2
    thawed = pickle.loads(pickle.dumps(state))
    assert thawed == state and thawed.generatePacmanSuccessors() == state.generatePacmanSuccessors()
    assert state != state.generatePacmanSuccessor("Stop") and (state == (1, 2)) is False


def grids(state):
    food = state.getFood()
    assert food[2][2] is True and food[1][1] is False and (food.width, food.height) == (6, 4) and food.data[4][1] is True
    assert sum(sum(column) for column in food) == food.count() == 2 and food.count(False) == 22
    assert food.asList() == [(2, 2), (4, 1)] and len(food.asList(key=False)) == 22
    assert hash(food) == hash(2 ** (2 * 4 + 2) + 2 ** (4 * 4 + 1))
    mine = food.copy()
    assert mine == food and hash(mine) == hash(food) and isinstance(food, Grid)
    edited = copy.deepcopy(food)
    mine[2][2] = edited[2][2] = False
    assert edited == mine == pickle.loads(pickle.dumps(edited)) and hash(edited) == hash(mine) and edited.count() == 1
    assert mine != food and hash(mine) == hash(2**17) and state.hasFood(2, 2) and Grid(2, 3).count() == 0


def drain(container, pushes):
    for arguments in pushes:
        container.push(*arguments)
    popped = []
    while not container.isEmpty():
        popped.append(container.pop())
    return popped


def containers(state):
    assert drain(util.Stack(), "abc") == list("cba") and drain(util.Queue(), "abc") == list("abc")
    assert drain(util.PriorityQueue(), [({"a": 1}, 2), ({"b": 1}, 1), ({"c": 1}, 1)]) == [(1, {"b": 1}), (1, {"c": 1}), (2, {"a": 1})]
    heap = util.PriorityQueue()
    heap.push("a", priority=5)
    for item, priority in ("a", 9), ("b", 4), ("a", 3):
        heap.update(item, priority)
    assert drain(heap, []) == [(3, "a"), (4, "b")]
    assert drain(util.PriorityQueueWithFunction(len), [("ccc",), ("a",)]) == [(1, "a"), (3, "ccc")]


def counters(state):
    counter = util.Counter()
    counter["a"] += 1
    counter["b"] += 3
    assert counter["c"] == 0 and counter.totalCount() == 4 and counter.argMax() == "b"
    other = counter.copy()
    counter.normalize()
    assert counter["b"] == 0.75 and other["b"] == 3 and other["z"] == 0
    random.seed(1)
    drawn = [util.chooseFromDistribution(counter) for _ in range(400)]
    random.seed(1)
    assert 260 < drawn.count("b") < 340 and "c" not in drawn and drawn[:20] == [util.chooseFromDistribution(counter) for _ in range(20)]
    assert manhattanDistance([1, 2], (4, 0)) == 5


class PacmanAgent(Agent):
    def __init__(self, args):
        assert (args.ghostagent, args.nghosts, args.w, args.p, args.seed, args.hiddenghosts) == ("dumby", 1, 1, 0.5, 7, False)
        assert args.agentfile.endswith("interface.py") and args.bsagentfile is None and args.silentdisplay and args.layout
        self.first = None

    def get_action(self, state):
        self.first = self.first or state  # an old state stays good
        for area in modules, directions, successors, moves, positions, board, equality, grids, containers, counters:
            area(self.first)
        print("held")
        return Directions.EAST
