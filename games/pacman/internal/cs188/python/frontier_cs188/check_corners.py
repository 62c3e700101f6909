"""Replays the plans of the student's CornersProblem on the maze. It judges plans, and never how a state is written."""

import sys
import time
from types import FrameType
from typing import Any, List, Optional

from frontier_host import Message

from .check_folder import Folder, OutOfTime, member, time_limit
from .check_space import Maze, Node, Space, frozen


def replay(folder: Folder, job: Message) -> Message:
    result: Message = {"mazes": []}
    try:
        with time_limit(time.monotonic() + job["seconds"]):
            for given in job["mazes"]:
                maze = Maze(given["rows"])
                problem = member(folder.module("searchAgents"), "CornersProblem")(folder.game_state(maze.rows))
                flaw = first_flaw(folder, Space(problem, maze, copies=True))
                if flaw:
                    return dict(result, flaw=dict(flaw, maze=given["name"]))
                result["mazes"].append(given["name"])
    except OutOfTime:
        pass
    except BaseException as error:  # noqa: BLE001 (an unwritten function exits)
        result["failure"] = folder.failure(error)
    return result


def first_flaw(folder: Folder, space: Space) -> Optional[Message]:
    """Follows every plan up to the length of the shortest that is right."""
    shortest = space.maze.shortest_plan()
    if shortest is None:
        return None

    def flaw(kind: str, node: Node, in_goal_test: bool, **more: object) -> Message:
        place = folder.returning_line(space.is_goal if in_goal_test else space.successors, space.own(node.state))
        return dict(more, kind=kind, plan=node.plan(), state=repr(node.state)[:200], board=space.maze.draw(node.position), place=place)

    while space.waiting:
        node = space.expand_next()
        if node.is_goal and node.position.dots:
            found = flaw("false-goal", node, True, number=len(node.position.dots))
            change = changing_line(folder, space, node)
            return dict(found, kind="shared-state", place=change) if change else found
        if node.is_goal and len(node.plan()) == len(shortest):
            return None
        if node.is_goal:
            break
        for _, action, cost in node.edges:
            if space.maze.after(node.position, action).cell is None:
                return flaw("illegal-move", node, False, action=str(action))
            if cost != 1:
                return flaw("wrong-cost", node, False, action=str(action), cost=repr(cost))

    # The right plan is not a plan of the problem. Follow it, to see where that shows.
    node = next(iter(space.nodes.values()))
    walked = Node(node.state, node.position)
    for action in shortest:
        children = [child for child, move, _ in space.successors(space.own(walked.state)) if move == action]
        if not children:
            return flaw("missing-move", walked, False, action=action)
        walked = Node(children[0], space.maze.after(walked.position, action), walked, action)
    return flaw("missed-goal", walked, True)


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
