"""Plays the BeliefStateAgent and the PacmanAgent of a bayesfilter.py, as the course has since 2022."""

import ast
import os
from types import ModuleType
from typing import Any, Dict, List

import frontier_host as host
from frontier_observe import observer
from pacman_module._filter import FilterState
from pacman_module.pacman import Maze

FUNCTIONS = ["transition_matrix", "observation_matrix", "update"]


def numpy() -> Any:
    return __import__("numpy")


def build(module: ModuleType, name: str, *arguments: Any) -> Any:
    kind = getattr(module, name, None)
    if not isinstance(kind, type):
        raise host.Refusal("{} has no class {}".format(os.path.basename(module.__file__ or ""), name))
    return kind(*arguments)


def methods(path: str, name: str) -> Dict[str, ast.FunctionDef]:
    """Returns the methods that a file writes in a class."""
    classes = [node for node in ast.parse(host.read_source(path)).body if isinstance(node, ast.ClassDef) and node.name == name]
    return {node.name: node for kind in classes for node in kind.body if isinstance(node, ast.FunctionDef)}


def ends_in_pass(method: ast.FunctionDef) -> bool:
    """Says whether a method is as the template left it: it ends in `pass`, and returns nothing."""
    return isinstance(method.body[-1], ast.Pass) and not any(isinstance(node, ast.Return) for node in ast.walk(method))


def unwritten_functions(path: str) -> List[str]:
    written = methods(path, "BeliefStateAgent")
    return [name for name in FUNCTIONS if name in written and ends_in_pass(written[name])]


def hunter_is_unwritten(path: str) -> bool:
    """Says whether PacmanAgent moves by a _get_action that is only `pass`, or the template's `return Directions.STOP`."""
    written = methods(path, "PacmanAgent")
    if "_get_action" not in written or "get_action" not in written:
        return False
    if not any(isinstance(node, ast.Attribute) and node.attr == "_get_action" for node in ast.walk(written["get_action"])):
        return False
    method = written["_get_action"]
    body = method.body if ast.get_docstring(method) is None else method.body[1:]
    if len(body) != 1:
        return not body
    only = body[0]
    stops = isinstance(only, ast.Return) and isinstance(only.value, ast.Attribute) and only.value.attr == "STOP"
    return stops or isinstance(only, ast.Pass)


def in_words(names: List[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def prior(maze: Maze) -> Any:
    """Returns the belief that is even over the free cells, Pacman's too."""
    free = 1.0 - numpy().array(maze.walls.data, dtype=float)
    return free / free.sum()


class Hunter(host.Player):
    """Runs the filter on the readings of the turn before, and then Pacman on its beliefs."""

    def __init__(self, start: host.Message) -> None:
        self.path = start["path"]
        self.maze = Maze(start["setup"])
        self.maze.beliefs = [prior(self.maze) for _ in self.maze.homes]
        module = host.load_file(self.path)
        mover = start["setup"].get("agentfile")
        self.pacman = build(host.load_file(mover) if mover else module, "PacmanAgent")
        self.stands_still = hunter_is_unwritten(mover or self.path)
        # It is built even where Frontier gives the beliefs, since Pacman may use what its constructor sets up.
        self.filter = build(module, "BeliefStateAgent", start["options"]["ghostagent"])

    def act(self, question: host.Message) -> Any:
        view = question["view"]
        state = FilterState.described(self.maze, view)
        answer: Dict[str, Any] = {}
        observer.begin(state, False, question["max_nodes"])
        try:
            if "beliefs" in view:
                self.maze.beliefs = numpy().array(view["beliefs"], dtype=float).reshape(-1, self.maze.width, self.maze.height)
            elif view["distances"]:
                answer = self.update(state)
            move = host.timed(self.pacman.get_action, state.deepCopy())
        finally:
            observer.end()
        if self.stands_still:
            move = "Stop"
            if question["step"] == 1:
                answer["notices"] = ["PacmanAgent._get_action is still the template's, so Pacman stands still until the ghosts walk into him."]
        answer["move"] = move if isinstance(move, str) else repr(move)[:80]
        return answer

    def update(self, state: FilterState) -> Dict[str, Any]:
        """Returns the filter's matrices, or what is wrong with them. Pacman gets them either way, as in the course."""
        np = numpy()
        try:
            returned = host.timed(self.filter.get_action, state)
        except Exception:
            self.refuse_if_unwritten()
            raise
        left = [ghost for ghost, eaten in enumerate(state.getGhostEaten()) if not eaten]
        shape = (len(self.maze.homes), self.maze.width, self.maze.height)
        try:
            if any(returned[ghost] is None for ghost in left):
                self.refuse_if_unwritten()
                raise host.Refusal("returned None for a belief; update must end by returning the new one")
            matrices = np.array([np.asarray(matrix, dtype=float) for matrix in returned], dtype=float)
        except (TypeError, ValueError, LookupError):
            raise host.Refusal(f"returned {returned!r:.80}, which is no list of a matrix for each ghost") from None
        self.maze.beliefs = returned
        if matrices.shape != shape:
            swapped = "; x comes before y" if matrices.shape == (shape[0], shape[2], shape[1]) else ""
            return {"problem": f"returned beliefs of shape {matrices.shape}, not {shape}{swapped}"}
        kept = np.zeros(shape)
        kept[left] = matrices[left]
        if not np.isfinite(kept).all() or (kept < 0).any():
            return {"problem": "returned beliefs that hold NaN, infinity or a negative number"}
        return {"beliefs": kept.reshape(shape[0], -1).tolist(), "totals": kept.sum(axis=(1, 2)).tolist()}

    def refuse_if_unwritten(self) -> None:
        names = unwritten_functions(self.path)
        if names:
            verb = "is" if len(names) == 1 else "are"
            raise host.Refusal(f"has no filter yet: {in_words(names)} {verb} still the template's `pass`")


def load(start: host.Message) -> host.Player:
    return Hunter(start)
