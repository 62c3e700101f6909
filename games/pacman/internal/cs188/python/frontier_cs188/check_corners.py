"""Replays the plans of the student's CornersProblem on the maze. It judges plans, and never how a state is written."""

import sys
from types import FrameType
from typing import Any, List, NamedTuple, Optional

from frontier_host import Message

from .check_folder import Folder, OutOfTime, charged_time, member, time_limit
from .check_space import Maze, Node, Space, frozen


def replay(folder: Folder, job: Message) -> Message:
    result: Message = {"mazes": []}
    try:
        with time_limit(charged_time() + job["seconds"]):
            for given in job["mazes"]:
                maze = Maze(given["rows"])
                problem = member(folder.module("searchAgents"), "CornersProblem")(folder.game_state(maze.rows))
                space = Space(problem, maze, copies=True)
                flaw = first_flaw(space, maze.shortest_plan())
                if flaw:
                    return dict(result, flaw=dict(describe(folder, space, flaw), maze=given["name"]))
                result["mazes"].append(given["name"])
    except OutOfTime:
        pass
    except BaseException as error:  # noqa: BLE001 (an unwritten function exits)
        result["failure"] = folder.failure(error)
    return result


class Flaw(NamedTuple):
    kind: str
    node: Node
    details: Message


def first_flaw(space: Space, shortest: Optional[List[str]]) -> Optional[Flaw]:
    """Follows every plan up to the length of the shortest that is right."""
    if shortest is None:
        return None
    while space.waiting:
        node = space.expand_next()
        if node.is_goal and node.position.dots:
            return Flaw("false-goal", node, {"number": len(node.position.dots)})
        if node.is_goal and len(node.plan()) == len(shortest):
            return None
        if node.is_goal:
            break
        for _, action, cost in node.edges:
            if space.maze.after(node.position, action).cell is None:
                return Flaw("illegal-move", node, {"action": str(action)})
            if cost != 1:
                return Flaw("wrong-cost", node, {"action": str(action), "cost": repr(cost)})
    return flaw_along(space, shortest) or Flaw("missed-goal", node, {})


def flaw_along(space: Space, plan: List[str]) -> Optional[Flaw]:
    """Follows a right plan, to see whether it is a plan of the problem."""
    start = next(iter(space.nodes.values()))
    walked = Node(start.state, start.position)
    for action in plan:
        state = space.own(walked.state)
        space.is_goal(state)  # it may mark a corner
        children = [child for child, move, _ in space.successors(state) if move == action]
        if not children:
            return Flaw("missing-move", walked, {"action": action})
        walked = Node(children[0], space.maze.after(walked.position, action), walked, action)
    return None if space.is_goal(space.own(walked.state)) else Flaw("missed-goal", walked, {})


def describe(folder: Folder, space: Space, flaw: Flaw) -> Message:
    kind, node, details = flaw
    place = folder.returning_line(space.is_goal if kind.endswith("goal") else space.successors, space.own(node.state))
    change = changing_line(folder, space, node) if kind == "false-goal" else None
    if change:
        kind, place = "shared-state", change
    return dict(details, kind=kind, plan=node.plan(), state=repr(node.state)[:200], board=space.maze.draw(node.position), place=place)


def changing_line(folder: Folder, space: Space, end: Node) -> Optional[Message]:
    """Returns a line at which getSuccessors changes the state that it is given, on the way to a node."""
    node = end.parent
    while node is not None:
        place = line_that_changes(folder, space, space.own(node.state))
        if place:
            return place
        node = node.parent
    return None


def line_that_changes(folder: Folder, space: Space, state: Any) -> Optional[Message]:
    before = frozen(state)
    unchanged_at: List[Optional[Message]] = [None]  # the last line that began with the state as it was

    def follow(frame: FrameType, event: str, _value: object) -> Any:
        if event == "line" and frozen(state) == before:
            unchanged_at[0] = folder.place(frame.f_code.co_filename, frame.f_lineno) or unchanged_at[0]
        return follow

    sys.settrace(follow)
    try:
        list(space.successors(state))
    finally:
        sys.settrace(None)
    return None if frozen(state) == before else unchanged_at[0]
