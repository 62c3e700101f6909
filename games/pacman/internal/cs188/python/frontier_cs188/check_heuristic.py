"""Audits a heuristic over the student's own problem, on one maze after another."""

import gc
import math
import numbers
from typing import Any, Dict, Optional

from frontier_host import Message

from .check_folder import Folder, OutOfTime, charged_time, member, time_limit
from .check_space import Maze, Node, Space

TOLERANCE = 1e-9
EXPLORING_SHARE = 0.8  # of a maze's time; the rest is for the true costs


class MazeAudit:
    def __init__(self, folder: Folder, job: Message, given: Message) -> None:
        module = folder.module("searchAgents")
        self.folder = folder
        self.name = given["name"]
        self.heuristic = member(module, job["heuristic"])
        self.game_state = folder.game_state(given["rows"])
        self.problem = member(module, job["problem"])(self.game_state)
        # The course wrote the food problem, which changes no state; and its grids are slow to copy.
        self.space = Space(self.problem, Maze(given["rows"]), copies=job["problem"] == "CornersProblem")
        self.values: Dict[Node, float] = {}
        self.not_number: Optional[Message] = None

    def explore(self, deadline: float) -> None:
        while self.space.waiting and charged_time() < deadline:
            node = self.space.expand_next()
            value: Any = self.heuristic(self.space.own(node.state), self.problem)
            if not isinstance(value, numbers.Real) or math.isnan(value):
                self.not_number = self.example(node, value=repr(value)[:80])
                return
            self.values[node] = float(value)

    def example(self, node: Node, **more: object) -> Message:
        place = self.folder.returning_line(self.heuristic, self.space.own(node.state), self.problem)
        # JSON has no infinity.
        finite = {key: max(-1e300, min(1e300, value)) if isinstance(value, float) else value for key, value in more.items()}
        return dict(finite, maze=self.name, board=self.space.maze.draw(node.position), place=place)

    def judge(self, result: Message) -> None:
        """Adds to the result. Of each kind of counter-example it keeps the first maze's that is nearest to a goal."""
        h = self.values
        costs = self.space.costs_to_goal()
        result["mazes"].append({"name": self.name, "states": len(h), "complete": not self.space.waiting and not self.not_number})
        result["informed"] = result["informed"] or any(h.values())
        if self.not_number:
            result["not_number"] = self.not_number

        def size(node: Node) -> Any:
            return costs.get(node, math.inf), len(node.position.dots)

        negative = [node for node in h if h[node] < -TOLERANCE]
        if negative and "negative" not in result:
            node = min(negative, key=size)
            result["negative"] = self.example(node, h=h[node], count=len(negative))
        too_high = [node for node in h if h[node] > costs.get(node, math.inf) + TOLERANCE]
        if too_high and "inadmissible" not in result:
            node = min(too_high, key=size)
            result["inadmissible"] = self.example(node, h=h[node], cost=costs[node], count=len(too_high))
        drops = [(node, *edge) for node in h for edge in node.edges if edge[0] in h and h[node] > h[edge[0]] + edge[2] + TOLERANCE]
        if drops and "inconsistent" not in result:
            node, child, action, cost = min(drops, key=lambda drop: size(drop[0]))
            result["inconsistent"] = self.example(node, h=h[node], next=h[child], action=str(action), cost=float(cost), count=len(drops))


def audit(folder: Folder, job: Message) -> Message:
    """The mazes come smallest first. One that is too large gets a part of the time that is left."""
    deadline = charged_time() + job["seconds"]
    result: Message = {"mazes": [], "informed": False}
    gc.set_threshold(100000)  # the states are all kept, so looking for garbage among them only takes time
    try:
        folder.remember_maze_distances()
        for index, given in enumerate(job["mazes"]):
            share = (deadline - charged_time()) / min(2, len(job["mazes"]) - index)
            if share <= 0 or "inadmissible" in result or "not_number" in result:
                break
            with time_limit(deadline + 1):
                maze = MazeAudit(folder, job, given)
                maze.explore(charged_time() + share * EXPLORING_SHARE)
                maze.judge(result)
    except OutOfTime:
        pass
    except BaseException as error:  # noqa: BLE001 (an unwritten function exits)
        result["failure"] = dict(folder.failure(error), maze=job["mazes"][min(len(result["mazes"]), len(job["mazes"]) - 1)]["name"])
    return result
