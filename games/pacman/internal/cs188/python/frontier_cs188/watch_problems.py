"""Search problems: each call for successors is an expansion, unless its search runs inside another's heuristic."""

import functools
import sys
from types import FrameType
from typing import Any, Dict, List, Optional

from frontier_watch import containers, log
from frontier_watch.describe import describe

from .watch_events import MAX_KEPT, cells_of, emit, field, maze_of, member, where

problem_classes: List[type] = []


class Search:
    """The problem that is being solved, and the states that it has handed out."""

    def __init__(self) -> None:
        self.problem: Any = None
        self.inner: Any = None  # the latest problem that is solved inside it
        self.hidden = 0  # the expansions of those that are yet to be told of
        self.busy = False  # in a hooked method, which may call another
        self.kept: List[Any] = []
        self.by_text: Dict[str, int] = {}  # the latest number of each state
        self.texts: Dict[int, str] = {}  # by number

    def follows(self, problem: Any, caller: Optional[FrameType]) -> bool:
        """Reports whether a problem is the outermost. A new one takes over unless a caller has been given another."""
        if problem is self.problem or problem is self.inner:
            return problem is self.problem
        while caller is not None:
            code = caller.f_code
            arguments = map(caller.f_locals.get, code.co_varnames[: code.co_argcount]) if code.co_filename in log.files else ()
            if any(type(argument) in problem_classes and argument is not problem for argument in arguments):
                self.inner = problem
                return False
            caller = caller.f_back
        self.problem = problem
        self.by_text = {}
        self.texts = {}
        if len(self.kept) > MAX_KEPT:
            self.kept = []
            containers.known_states.clear()
        return True

    def keep(self, state: Any, text: str, number: int) -> None:
        self.kept.append(state)
        self.by_text[text] = containers.known_states[id(state)] = number
        self.texts[number] = text

    def node(self, state: Any) -> int:
        """Returns a state's number. The student may have built it anew, or changed it."""
        text = describe(state)
        number = self.by_text.get(text)
        if number is None:
            number = emit({"kind": "state", "state": {"text": text, **setting_of(self.problem)}}, 1)
            self.keep(state, text, number)
        own = containers.known_states.get(id(state), -1)
        return own if self.texts.get(own) == text else number

    def started(self, state: Any) -> None:
        self.keep(state, describe(state), self.node(state))

    def expanded(self, state: Any, successors: Any, caller: Optional[FrameType]) -> None:
        node = self.node(state)
        states = [successor[0] for successor in successors if isinstance(successor, (tuple, list)) and successor] if isinstance(successors, (tuple, list)) else []
        texts = [describe(successor) for successor in states]
        first = emit({"kind": "expand", "node": node, "successors": texts, "where": where(caller), "hidden": self.hidden}, len(texts))
        self.hidden = 0
        for offset, successor in enumerate(states):
            self.keep(successor, texts[offset], first + offset)


search = Search()


def setting_of(problem: Any) -> Dict[str, Any]:
    """Returns what there is to draw of a problem: a maze with its goals, a test's graph, or nothing."""
    edges = field(problem, "successors")
    if isinstance(edges, dict):
        listed = [[describe(source), describe(edge[0]), edge[2]] for source, outgoing in edges.items() for edge in outgoing]
        return {"graph": {"edges": listed, "goals": [describe(goal) for goal in field(problem, "goals") or ()]}}
    walls = field(problem, "walls")
    if not hasattr(walls, "data"):
        return {}
    food = field(problem, "food")
    goals = cells_of(food) if hasattr(food, "data") else field(problem, "corners") or [field(problem, "goal")]
    return {"maze": maze_of(walls), "dots": [goal for goal in goals if isinstance(goal, (tuple, list)) and all(type(part) is int for part in goal)]}


def wrap(kind: type, name: str, expands: bool) -> None:
    method = vars(kind)[name]

    @functools.wraps(method)
    def hooked(*arguments: Any, **named: Any) -> Any:
        if search.busy or not log.is_open():
            return method(*arguments, **named)
        caller = sys._getframe(1)
        if not search.follows(arguments[0], caller):
            search.hidden += expands
            return method(*arguments, **named)
        search.busy = True
        try:
            result = method(*arguments, **named)
        finally:
            search.busy = False
        given = [*arguments[1:], *named.values()]
        try:
            if not expands:
                search.started(result)
            elif given and caller.f_code.co_filename in log.files:  # the autograder's own calls are none of the student's
                search.expanded(given[0], result, caller)
        except Exception:  # noqa: BLE001
            log.fail()
        return result

    setattr(kind, name, hooked)


def hook(kind: type) -> None:
    successors = member(kind, "getSuccessors", "expand")
    if not successors or not member(kind, "isGoalState", "goalTest"):
        return
    problem_classes.append(kind)
    for name in successors, member(kind, "getStartState"):
        if callable(vars(kind).get(name)):
            wrap(kind, name, name == successors)
