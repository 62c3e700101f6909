"""Serves `frontier check`: calls the three functions of a bayesfilter.py, one at a time."""

import contextlib
import copy
import math
from typing import Any, Callable, Dict, List, Optional, Tuple

import frontier_host as host
from frontier_filter import build, hunter_is_unwritten, numpy, unwritten_functions
from pacman_module.pacman import Maze


def packed(matrix: Any) -> host.Message:
    """Returns a matrix by its entries that are not 0. One that is not finite is sent as None."""
    flat = matrix.reshape(-1)
    at = flat.nonzero()[0]
    return {"shape": matrix.shape, "at": at.tolist(), "values": [p if math.isfinite(p) else None for p in flat[at].tolist()]}


def unpacked(message: host.Message) -> Any:
    matrix = numpy().zeros(message["shape"])
    matrix.reshape(-1)[message["at"]] = message["values"]
    return matrix


def replace_matrices(kind: type, calls: List[host.Message], slow: List[str], used: List[str]) -> None:
    """Makes a class answer with Frontier's matrices, wherever the calls have them.

    Its own functions still run first, unless they are too slow, since update may use attributes that they set.
    """
    transitions = {tuple(call["position"]): call["transition"] for call in calls}
    observations = {(call["evidence"], tuple(call["position"])): call["observation"] for call in calls}
    own: Dict[str, Any] = {name: getattr(kind, name, None) for name in ("transition_matrix", "observation_matrix")}

    def answer(name: str, ours: Optional[host.Message], agent: Any, walls: Any, *more: Any, **named: Any) -> Any:
        used.append(name)
        if not ours:
            return own[name](agent, walls, *more, **named)
        matrix = unpacked(ours)
        if name not in slow:
            with contextlib.suppress(Exception):  # the check of that function reports it
                theirs = own[name](agent, copy.deepcopy(walls), *more, **named)
                if theirs.shape == matrix.shape:
                    numpy().copyto(theirs, matrix)  # it may have kept the matrix for update to read
        return matrix

    def transition_matrix(self: Any, walls: Any, position: Any, *more: Any, **named: Any) -> Any:
        return answer("transition_matrix", transitions.get(as_cell(position)), self, walls, position, *more, **named)

    def observation_matrix(self: Any, walls: Any, evidence: Any, position: Any, *more: Any, **named: Any) -> Any:
        return answer("observation_matrix", observations.get((evidence, as_cell(position))), self, walls, evidence, position, *more, **named)

    setattr(kind, "transition_matrix", transition_matrix)
    setattr(kind, "observation_matrix", observation_matrix)


def as_cell(position: Any) -> Tuple[Any, ...]:
    return tuple(position) if hasattr(position, "__iter__") else ()


def outcome(function: Callable[..., Any], arguments: List[Any]) -> host.Message:
    """Returns what a call gave, or else what it did."""
    try:
        returned = host.timed(function, *arguments)
    except Exception as error:  # noqa: BLE001 (whatever the student's code raises)
        return {"problem": host.describe(error)}
    if returned is None:
        return {"problem": "returns None; it must end by returning its matrix"}
    try:
        return packed(numpy().array(returned, dtype=float))
    except (TypeError, ValueError):
        return {"problem": f"returns {returned!r:.60}, which is no matrix of numbers".replace("\n", " ")}


class Caller(host.Player):
    """Loads the file afresh for each question, whose calls all have one maze and one ghost, as in a game."""

    def __init__(self, path: str) -> None:
        self.path = path

    def act(self, question: host.Message) -> Any:
        view = question["view"]
        name = view["function"]
        calls = view["calls"]
        if not calls:
            return {"unwritten": unwritten_functions(self.path) + ["_get_action"] * hunter_is_unwritten(self.path)}
        module = host.load_file(self.path)
        used: List[str] = []
        if "transition" in calls[0]:
            replace_matrices(module.BeliefStateAgent, calls, view.get("slow", []), used)
        function = getattr(build(module, "BeliefStateAgent", view["ghost"]), name, None)
        if function is None:
            raise host.Refusal("is missing from BeliefStateAgent")
        results = []
        walls = Maze(view["setup"]).walls
        for call in calls:
            arguments: List[Any] = [walls.copy()]
            if name == "update":
                arguments.append(unpacked(call["belief"]))
            if name != "transition_matrix":
                arguments.append(call["evidence"])
            results.append(outcome(function, [*arguments, tuple(call["position"])]))
            if "problem" in results[-1]:
                break
        return {"results": results, "used": sorted(set(used))}


def load(start: host.Message) -> host.Player:
    return Caller(start["path"])
