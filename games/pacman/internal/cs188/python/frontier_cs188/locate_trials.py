"""Trials tell quickly whether a version of the student's code is right: the folder's tests, and short forms of our audits."""

import contextlib
import copy
import functools
import math
import numbers
import signal
import time
import traceback
from types import FrameType
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

from frontier_clock import TICK
from frontier_host import Message, timer

from .check_corners import first_flaw, flaw_along
from .check_folder import Endless, Folder, OutOfTime, UnknownName, member, spelling, time_limit
from .check_grade import SMALL_TESTS, name_of, wrap_tests
from .check_heuristic import TOLERANCE, MazeAudit
from .check_space import MOVES, Maze, Node, Space
from .names import fold, spellings

# The processor time after which a trial is taken never to end. In a game, it is for one move.
GRAPH_SECONDS = 0.02
MAZE_SECONDS = 0.2
OTHER_SECONDS = 1.5
MAX_QUESTIONS = 500  # that a version may ask of a test's graph or tree, which has a few dozen nodes at most
SAMPLE_STATES = 60  # of a maze, in which a heuristic is tried


class Verdict(BaseException):
    """Ends a test whose result is known. It is no Exception, so that the engine lets it pass."""

    def __init__(self, passed: bool) -> None:
        super().__init__()
        self.passed = passed


@contextlib.contextmanager
def processor_limit(seconds: float) -> Iterator[Callable[[], object]]:
    """Interrupts the block, more promptly than time_limit where the system can. It yields a function that starts the time again."""
    if not hasattr(signal, "setitimer"):
        with time_limit(math.inf, seconds + TICK) as start_again:  # a tick may come at once
            yield start_again
        return
    running = [True]

    def interrupt(_number: int, _frame: Optional[FrameType]) -> None:
        if running:
            raise Endless()

    signal.signal(signal.SIGPROF, interrupt)
    restart = functools.partial(signal.setitimer, signal.ITIMER_PROF, seconds, 0.05)
    try:
        restart()
        yield restart
    finally:
        running.clear()
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.alarm(0)  # the engine's, if a game was cut short


class Trial:
    limit = MAZE_SECONDS
    seconds = 0.0  # that the student's own version took

    def judge(self) -> bool:
        raise NotImplementedError

    def shortfall(self) -> float:
        """Returns how far the version that has just passed is from the best that could, from 0 to 1."""
        return 0

    def passes(self, patience: float = 1) -> bool:
        try:
            with processor_limit(patience * self.limit) as self.restart_clock:
                return self.judge()
        except Verdict as verdict:
            return verdict.passed
        except BaseException:  # noqa: BLE001 (changed code may do anything)
            return False

    def calibrate(self) -> bool:
        """Tries the student's own version, and allows others some times as long."""
        began = timer.processor.read()
        passed = self.passes(patience=3)
        self.seconds = timer.processor.since(began)
        if passed:
            self.limit = max(self.limit, 3 * self.seconds)
        return passed


class TestTrial(Trial):
    """One of the folder's tests. If it is a game, it ends at the first complaint, and is played only somewhat beyond the student's."""

    current: "TestTrial"
    SOUND_MOVES = 8  # of a game in which the student's version makes no mistake

    def __init__(self, case: Any, grades: Any, arguments: Tuple[Any, ...]) -> None:
        self.case = case
        self.grades = grades
        self.arguments = arguments
        kind = type(case).__name__
        self.limit = GRAPH_SECONDS if kind.startswith("Graph") and kind in SMALL_TESTS else MAZE_SECONDS if kind in SMALL_TESTS else OTHER_SECONDS
        self.moves = self.questions = 0
        self.began = 0.0
        self.lost_belief = False  # in the last run, one did not sum to 1
        # A game has passed after so many moves, and so much time.
        self.enough_moves = math.inf
        self.enough_seconds = 0.0

    def judge(self) -> bool:
        TestTrial.current = self
        self.began = time.process_time()
        self.lost_belief = False
        self.moves = self.questions = 0
        getattr(self.case, "messages", []).clear()
        return bool(self.case.execute(self.grades, *self.arguments))

    def calibrate(self) -> bool:
        limit = self.limit
        passed = super().calibrate()
        if self.moves:
            self.limit = limit
        if not passed:
            self.enough_moves = 2 * self.moves + 10
            self.enough_seconds = 0.3
        return passed

    def shortfall(self) -> float:
        """A test of beliefs is loose enough to pass some that are wrong."""
        if self.lost_belief:
            return 0.3
        names = spellings(self.case, "L2Tolerance")
        if not names or fold(getattr(self.case, "inference", "")) != "exactinference":
            return 0
        tolerance = getattr(self.case, names[0])
        setattr(self.case, names[0], TOLERANCE)
        is_exact = self.passes()
        setattr(self.case, names[0], tolerance)
        return 0 if is_exact else 0.3

    def note_move(self, agent: Any) -> None:
        def held(name: str) -> Any:
            return next((getattr(agent, spelt) for spelt in spellings(agent, name)), 0)

        if held("suboptimalMoves") or held("wrongStatesExplored") > 0:
            raise Verdict(False)
        totals = [sum(belief.values()) for belief in held("ghostBeliefs") or []]
        if any(map(math.isnan, totals)):
            raise Verdict(False)  # the test's own comparison lets that pass
        self.lost_belief = self.lost_belief or any(abs(total - 1) > 0.01 for total in totals)
        self.moves += 1
        if self.moves >= self.enough_moves and time.process_time() >= self.began + self.enough_seconds:
            raise Verdict(True)
        self.restart_clock()


def collect_tests(folder: Folder, arguments: List[str]) -> Dict[str, TestTrial]:
    """Runs the autograder, but only keeps its tests for later."""
    trials: Dict[str, TestTrial] = {}
    collecting = [True]

    def keeping(execute: Callable[..., Any]) -> Callable[..., Any]:
        def kept(case: Any, grades: Any, *rest: Any) -> Any:
            if not collecting:
                return execute(case, grades, *rest)
            trials[name_of(case)] = TestTrial(case, grades, rest)
            modules[execute.__module__] = execute.__globals__
            return True

        return kept

    def complain(message: object = "FAIL", *_args: object, **_options: object) -> None:
        if str(message).startswith("FAIL"):
            raise Verdict(False)

    modules: Dict[str, Dict[str, Any]] = {}
    wrap_tests(folder, keeping)
    grades_class = member(folder.module("grading"), "Grades")
    for name in spellings(grades_class, "addPrereq"):
        setattr(grades_class, name, lambda *_args: None)
    with contextlib.suppress(SystemExit):
        folder.run("autograder", *arguments)
    collecting.clear()

    setattr(grades_class, spelling(grades_class, "addMessage"), staticmethod(complain))
    setattr(grades_class, "fail", lambda *_args, **_options: complain())
    setattr(traceback, "print_exc", lambda *_args, **_options: complain())  # the engine has caught an agent's error
    for name, members in modules.items():
        members["eval"] = eval_once(members)
        for value in list(members.values()):
            if isinstance(value, type) and value.__module__ == name:
                add_counters(value)
    return trials


def add_counters(test_class: type) -> None:
    is_ghost = spellings(test_class, "getDistribution")
    for name in [] if is_ghost else spellings(test_class, "getAction"):
        if name in vars(test_class):
            setattr(test_class, name, counting_moves(getattr(test_class, name)))
    for name in spellings(test_class, "isGoalState", "getSuccessors", "expand", "getLegalActions"):
        setattr(test_class, name, counting_questions(getattr(test_class, name)))


def counting_questions(method: Callable[..., Any]) -> Callable[..., Any]:
    def counted(*arguments: Any, **named: Any) -> Any:
        TestTrial.current.questions += 1
        if TestTrial.current.questions > MAX_QUESTIONS:
            raise Verdict(False)
        return method(*arguments, **named)

    return counted


def eval_once(members: Dict[str, Any]) -> Callable[..., Any]:
    """A test of beliefs spends most of its time in evaluating the text of its solution, which it never changes."""
    known: Dict[str, Any] = {}

    def evaluate(source: Any, *scopes: Any) -> Any:
        if scopes or not isinstance(source, str):
            return eval(source, *scopes or [members])
        if source not in known:
            known[source] = eval(source, members)
        return known[source]

    return evaluate


def counting_moves(get_action: Callable[..., Any]) -> Callable[..., Any]:
    def counted(agent: Any, *arguments: Any) -> Any:
        action = get_action(agent, *arguments)
        TestTrial.current.note_move(agent)
        return action

    return counted


class CornersTrial(Trial):
    limit = 0.5

    def __init__(self, folder: Folder, maze: Message) -> None:
        self.folder = folder
        self.maze = Maze(maze["rows"])
        self.state = folder.game_state(self.maze.rows)
        self.shortest = self.maze.shortest_plan()

    def judge(self) -> bool:
        problem = member(self.folder.module("searchAgents"), "CornersProblem")(self.state)
        space = Space(problem, self.maze, copies=True)
        return not flaw_along(space, self.shortest or []) and not first_flaw(space, self.shortest)  # the first is far quicker


class HeuristicTrial(Trial):
    """Tries a heuristic in some states of a maze: those where the student's is wrong, and others from all over."""

    limit = 0.5

    def __init__(self, folder: Folder, subject: Message, maze: Message, seconds: float) -> None:
        self.audit = MazeAudit(folder, subject, maze)
        self.state = self.audit.game_state
        with contextlib.suppress(OutOfTime, UnknownName), processor_limit(seconds):
            self.audit.explore(math.inf)
        self.costs = self.audit.space.costs_to_goal()
        h = self.audit.values
        wrong = [node for node in h if not self.is_right(node, lambda other: h.get(other, math.inf))]
        self.share = 0.0  # of the true costs, that the last version reached
        self.sample = spread(list(h))
        self.nodes = spread(wrong) + spread([node for node in h if node.is_goal])[:5] + self.sample

    def is_right(self, node: Node, h: Callable[[Node], float]) -> bool:
        if not -TOLERANCE <= h(node) <= self.costs.get(node, math.inf) + TOLERANCE:
            return False
        return all(h(node) <= h(child) + cost + TOLERANCE for child, _, cost in node.edges)

    def judge(self) -> bool:
        problem = type(self.audit.problem)(self.state)  # a new one, since a heuristic may keep notes in it

        @functools.lru_cache(maxsize=None)
        def h(node: Node) -> float:
            value = self.audit.heuristic(self.audit.space.own(node.state), problem)
            return float(value) if isinstance(value, numbers.Real) else math.nan

        for index, node in enumerate(self.nodes):
            if not self.is_right(node, h):
                self.nodes.insert(0, self.nodes.pop(index))  # it is likely to tell against the next version too
                return False
        solved = [node for node in self.sample if node in self.costs]
        self.share = sum(map(h, solved)) / max(1, sum(self.costs[node] for node in solved))
        return any(map(h, self.sample))

    def shortfall(self) -> float:
        return 1 - self.share


def spread(nodes: List[Node]) -> List[Node]:
    return nodes[:: 1 + len(nodes) // SAMPLE_STATES]


class HuntTrial(Trial):
    """Takes the place of a test of whole games, which is too slow. The greedy agent must move towards the nearest of the ghosts' likeliest cells."""

    DECISIONS = 40

    def __init__(self, folder: Folder, test: TestTrial) -> None:
        self.decisions: List[Tuple[Any, Any, List[str]]] = []
        self.agent_class = member(folder.module("bustersAgents"), "GreedyBustersAgent")
        self.method = spelling(self.agent_class, "chooseAction")
        own = getattr(self.agent_class, self.method)
        setattr(self.agent_class, self.method, lambda agent, state: self.record(agent, state))
        test.passes(patience=4)
        setattr(self.agent_class, self.method, own)

    def record(self, agent: Any, state: Any) -> str:
        """Plays in the student's place, so that the game goes on whatever their agent would do."""
        if len(self.decisions) == self.DECISIONS:
            raise Verdict(True)
        distance = member(agent.distancer, "getDistance")
        x, y = member(state, "getPacmanPosition")()
        legal = member(state, "getLegalPacmanActions")()
        after = {move: (x + MOVES[move][0], y + MOVES[move][1]) for move in legal if move in MOVES}
        beliefs = member(agent, "ghostBeliefs")
        living = [belief for belief, lives in zip(beliefs, member(state, "getLivingGhosts")()[1:]) if lives]
        likeliest = [[cell for cell in belief if belief[cell] >= most - TOLERANCE] for belief in living for most in [max(belief.values())]]
        reach = min(max(distance((x, y), cell) for cell in cells) for cells in likeliest)
        targets = [cell for cells in likeliest for cell in cells if distance((x, y), cell) <= reach]
        right = [move for move in after if any(distance(after[move], cell) < distance((x, y), cell) for cell in targets)]
        if (x, y) in targets:
            return str(next(iter(after)))
        kept = copy.copy(agent)
        setattr(kept, spelling(agent, "ghostBeliefs"), [belief.copy() for belief in beliefs])
        self.decisions.append((kept, state, right))
        return str(right[0])

    def judge(self) -> bool:
        return all(getattr(agent, self.method)(state) in right for agent, state, right in self.decisions)
