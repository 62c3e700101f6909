"""Serves the audit: finds a student's heuristic, learns how to call it, and gives its values."""

import contextlib
import copy
import heapq
import inspect
import math
import os
import sys
import time
from types import FrameType, ModuleType
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

import frontier_arguments as forms
import frontier_host as host
from frontier_observe import observer
from frontier_pacman import arguments, build
from pacman_module.pacman import WON, GameState, Maze

BATCH_SECONDS = 0.25
# The student's own search is run first, up to these limits.
TRIAL_NODES = 1500
TRIAL_SECONDS = 4.0
CALLS_KEPT = 12
PROBE_SECONDS = 1.0  # for all the calls that tell one guess at the arguments from another

Owned = Tuple[Any, Optional[type]]  # a function as its scope holds it, and its class if it has one


def own_functions(scope: Any, module: ModuleType, prefix: str = "") -> Iterator[Tuple[str, Owned]]:
    """Yields the dotted name of each function in a module or a class, and in the classes that the file defines there."""
    owner = scope if isinstance(scope, type) else None
    for base in owner.__mro__[:-1] if owner else [scope]:
        for name, value in list(vars(base).items()):
            if isinstance(value, type):
                if value.__module__ == module.__name__ and prefix.count(".") < 3 or name == "PacmanAgent" and not owner:
                    yield from own_functions(value, module, prefix + name + ".")
            elif callable(value) or isinstance(value, (staticmethod, classmethod, property)):
                private = "_" + base.__name__.lstrip("_") + "__"  # how Python spells a class's __name
                yield prefix + (name[len(private) - 2 :] if name.startswith(private) else name), (value, owner)


def plain_function(value: Any) -> Any:
    return value.fget if isinstance(value, property) else getattr(value, "__func__", value)


def code_of(value: Any) -> Any:
    return getattr(inspect.unwrap(plain_function(value)), "__code__", None)


class Missing(Exception):
    """The name that the user gave is not that of one function."""


def find(module: ModuleType, path: str, wanted: str) -> Owned:
    """Returns the function of a name: the file's own, else its agent's, else that of the one class that has it."""
    functions = dict(reversed(list(own_functions(module, module))))  # a class's own comes before its base's
    for name in wanted, "PacmanAgent." + wanted:
        if name in functions:
            return functions[name]
    ending = sorted(name for name in functions if name.endswith("." + wanted))
    file = os.path.basename(path)
    if len(ending) == 1:
        return functions[ending[0]]
    if ending:
        raise Missing(f"{file} has several functions {wanted}; name one of {', '.join(ending)}")
    codes = {name: code_of(value) for name, (value, _) in functions.items()}
    written = {name: code for name, code in codes.items() if code and code.co_filename == path}
    for name, code in written.items():
        if any(getattr(inner, "co_name", "") == wanted for inner in code.co_consts):
            raise Missing(f"{wanted} is defined inside {name}, and exists only while that runs; move it to the top level of {file}")
    listed = sorted({name.replace("PacmanAgent.", "", 1) for name in written if not name.endswith("__")})
    raise Missing(f"{file} has no function {wanted}; it has: {', '.join(listed) or 'none'}")


@contextlib.contextmanager
def own_time(seconds: float) -> Iterator[None]:
    """Gives calls that may be cut short a time limit of their own, which is not charged to the decision."""
    limit = host.timer.limit
    host.timer.limit = min(seconds, limit / 2)
    host.timer.spent = 0.0
    try:
        yield
    finally:
        host.timer.limit = limit
        host.timer.spent = 0.0
        host.timer.late = False


class TrialSearch:
    """A run of the student's own search, which sets the agent up, and shows how it calls the heuristic and prices a step."""

    def __init__(self) -> None:
        self.agent: Any = None
        self.calls: List[Dict[str, Any]] = []  # the first ones, each with its arguments by name
        self.pushed: List[Any] = []  # onto any heap
        self.running = False
        self.trouble = ""  # why the agent may not be set up
        self.crash = ""  # what the heuristic raised, when the agent itself called it
        self.push = heapq.heappush
        setattr(heapq, "heappush", self.noted_push)  # before the student's file imports it by name

    def noted_push(self, heap: List[Any], entry: Any) -> None:
        if self.running and observer.find(entry) is not None:
            self.pushed.append(entry)
        self.push(heap, entry)

    def run(self, module: ModuleType, start: host.Message, code: Any, state: GameState) -> None:
        def trace(frame: FrameType, event: str, arg: Any) -> None:
            if frame.f_code is code and (frame.f_back is None or frame.f_back.f_code is not code):
                # The function may use up a list that it is given.
                self.calls.append({name: copy.copy(value) if type(value) in (list, set) else value for name, value in frame.f_locals.items()})
                if len(self.calls) == CALLS_KEPT:
                    sys.settrace(None)

        def play() -> None:
            self.agent = build(module, "PacmanAgent", arguments(start))
            self.agent.get_action(state)

        observer.begin(state, False, TRIAL_NODES)
        self.running = True
        sys.settrace(trace)
        try:
            with own_time(TRIAL_SECONDS):
                host.timed(play)
        except host.OverLimit as over:
            if over.limit == "time" and not self.calls:
                self.trouble = "Its get_action was run first, but was stopped after a few seconds."
        except (Exception, SystemExit) as error:  # noqa: BLE001 (whatever the student's code raises)
            sys.settrace(None)
            if raised_in(error, code):
                self.crash = host.describe(error)
            self.trouble = "Its agent was run first, but " + host.describe(error).split("\n")[0].rstrip(".") + "."
        finally:
            sys.settrace(None)
            observer.end()
            self.running = False


def raised_in(error: BaseException, code: Any) -> bool:
    link = error.__traceback__
    while link is not None and link.tb_frame.f_code is not code:
        link = link.tb_next
    return link is not None


def priority_of(entry: Any) -> Optional[float]:
    """Returns the number by which a heap orders an entry: its first, or a node's f."""
    while isinstance(entry, (tuple, list)) and entry:
        entry = entry[0]
    for value in entry, getattr(entry, "f", None), getattr(entry, "priority", None):
        if value is not None and is_number(value):
            return float(value)
    return None


def is_number(value: Any) -> bool:
    return not isinstance(value, (str, bytes)) and hasattr(value, "__float__") and getattr(value, "size", 1) == 1 and not math.isnan(value)


class Heuristic(host.Player):
    """Is first asked to prepare. It then answers a list of positions with the function's value at the first of them."""

    def __init__(self, start: host.Message) -> None:
        self.start = start
        self.maze = Maze(start["setup"])
        self.trial = TrialSearch()
        self.module = host.load_file(start["path"])
        self.function: Callable[..., Any] = float
        self.forms: Dict[str, forms.Form] = {}
        self.told = [False, False]  # of a failure before a goal, and at one

    def act(self, question: host.Message) -> Any:
        if isinstance(question["view"], dict):
            return self.prepare(question["view"])
        answers: List[Dict[str, Any]] = []
        began = time.perf_counter()
        for view in question["view"]:
            answers.append(self.answer(view))
            if time.perf_counter() - began > BATCH_SECONDS:
                break
        return answers

    def value(self, state: GameState) -> Any:
        return host.timed(forms.call, self.function, self.forms, state)

    def answer(self, view: host.Message) -> Dict[str, Any]:
        state = self.maze.state(view)
        if not view["dots"]:
            setattr(state, "_end", WON)
        try:
            value = self.value(state)
        except Exception as error:  # noqa: BLE001 (whatever the student's code raises)
            told, self.told[state.isWin()] = self.told[state.isWin()], True  # a traceback is slow to write
            return {"problem": "" if told else host.describe(error)}
        if not is_number(value):
            return {"problem": f"returned {value!r:.80}, which is no number"}
        return {"h": repr(float(value))}

    def prepare(self, view: host.Message) -> Dict[str, Any]:
        """Settles how the function is called. The answer is a preparation, as audit.go describes it."""
        state = self.maze.state(view)
        trial = self.trial
        try:
            value, owner = find(self.module, self.start["path"], self.start["settings"])
        except Missing as missing:
            return {"missing": str(missing)}
        self.function = getattr(owner, value.__func__.__name__, value.__func__) if isinstance(value, classmethod) else plain_function(value)
        if hasattr(self.module, "PacmanAgent"):
            trial.run(self.module, self.start, code_of(value), state)
        if trial.crash and len(trial.calls) == 1:
            return {"crash": trial.crash}
        near = [state] + [successor for successor, _ in state.generatePacmanSuccessors()]
        if trial.calls:
            seen = forms.from_calls(self.function, trial.calls, near)
            if seen is None:
                given = ", ".join(f"{name}={trial.calls[0][name]!r:.40}" for name in forms.named_parameters(self.function) if name != "self")
                return {"uncallable": "Its own search calls it with arguments that we cannot make from one state.\n" + given}
            ways = [seen]
        else:
            is_method = owner is not None and not isinstance(value, (staticmethod, classmethod))
            ways = forms.from_names(self.function, self.module, self.selves(owner) if owner and is_method else None)
        failure = self.choose(ways, [s for s in near if not s.isWin()])
        if failure:
            return {"uncallable": failure}
        if not trial.calls:
            self.prefer_steady(ways[ways.index(self.forms) :], view)
        if self.reads_score(view):
            return {"uncallable": "Its value changes with the score so far, so it is no estimate of the cost that is left."}
        return {"call": self.describe(self.forms), "observed": bool(trial.calls), "prices": self.prices(state)}

    def selves(self, owner: type) -> List[forms.Form]:
        """Returns what a method may be called on: the agent or something that it holds, else a new object."""
        agent = self.trial.agent
        held = [part for part in [agent, *getattr(agent, "__dict__", {}).values()] if isinstance(part, owner)]
        return [forms.constant("itself", part) for part in held[:1]] or forms.instances(owner)

    def describe(self, way: Dict[str, forms.Form]) -> str:
        names = [form.name for name, form in way.items() if form.tells or name != "self"]
        return "{}({})".format(self.start["settings"].rpartition(".")[2], ", ".join(names))

    def choose(self, ways: List[Dict[str, forms.Form]], states: List[GameState]) -> str:
        """Takes the first way of calling that gives a number at one of the states. If none does, it says what was tried."""
        first_failure = ""
        for self.forms in ways:
            for state in states:
                try:
                    value = self.value(state)
                except Exception as error:  # noqa: BLE001 (whatever the student's code raises)
                    first_failure = first_failure or host.describe(error)
                    continue
                # A missing return is the function's own mistake, unless we have handed it the wrong things.
                if is_number(value) or value is None and (self.trial.calls or list(self.forms.values())[-1:] == [forms.STATE]):
                    return ""
                first_failure = first_failure or f"returned {value!r:.80}, which is no number"
        trouble = self.trial.trouble and self.trial.trouble + " "
        if not ways:
            return "{}The names of its parameters ({}) do not say how to hand it a state.".format(trouble, ", ".join(forms.named_parameters(self.function)))
        others = f" and {len(ways) - 1} other forms" if len(ways) > 1 else ""
        return f"{trouble}We tried {self.describe(ways[0])}{others}; with that it {first_failure}"

    def prefer_steady(self, ways: List[Dict[str, forms.Form]], view: host.Message) -> None:
        """Takes the way that gives one value wherever the only dot is next to Pacman; best of all, 1. The first way is known to work.

        A wrong way may give numbers too, as when a list of dots is looped over as a grid, but those depend on where the dot is.
        """
        probes = self.probes(view)
        steady = []
        with own_time(PROBE_SECONDS), contextlib.suppress(host.OverLimit):
            for self.forms in ways if len(ways) > 1 else []:
                values = {self.number_at(state) for state in probes}
                if values == {1}:
                    return
                if len(values) == 1 and None not in values:
                    steady.append(self.forms)
        self.forms = (steady or ways)[0]

    def probes(self, view: host.Message) -> List[GameState]:
        """Returns states with no capsule and one dot, a step from Pacman. The maze's own dots come first, as a table may know no others."""
        most_dots = 3
        dots = [tuple(dot) for dot in view["dots"]]
        dots += sorted(set(self.maze.moves) - set(dots), reverse=True)
        return [
            self.maze.state(dict(view, pacman=beside, dots=[dot], capsules=[]))
            for dot in dots[:most_dots]
            for beside, _ in self.maze.moves[dot].values()
            if beside != dot
        ]

    def number_at(self, state: GameState) -> Optional[float]:
        try:
            value = self.value(state)
        except Exception:  # noqa: BLE001 (the audit itself reports it)
            return None
        return float(value) if is_number(value) else None

    def reads_score(self, view: host.Message) -> bool:
        first, again, later = (self.number_at(self.maze.state(dict(view, score=score))) for score in (0, 0, -7))
        return first == again != later

    def prices(self, start: GameState) -> Optional[Dict[str, float]]:
        """Returns what the student's search pays for a step, and more for a dot and a capsule, if its priorities are that plus h."""
        few = 5
        most_groups = 40
        paid: Dict[Tuple[int, int], List[Tuple[float, float]]] = {}  # steps and cost, by the dots and the capsules eaten
        began = time.perf_counter()
        for entry in self.trial.pushed if self.trial.calls else []:
            state = observer.find(entry)
            priority = priority_of(entry)
            eaten = start.getNumFood() - state.getNumFood(), len(start.getCapsules()) - len(state.getCapsules())
            steps = 10 * eaten[0] - self.start["setup"]["capsule_cost"] * eaten[1] - state.getScore()
            group = paid.get(eaten, [])
            if priority is None or steps <= 0 or state.isWin() or len(group) == few or steps in dict(group):
                continue
            h = self.number_at(state)
            if h is not None:
                paid[eaten] = [*group, (steps, priority - h)]
            if len(paid) > most_groups or time.perf_counter() - began > 1:
                break
        return fit_prices(paid)


def fit_prices(paid: Dict[Tuple[int, int], List[Tuple[float, float]]]) -> Optional[Dict[str, float]]:
    """Returns the prices that explain every cost, or None. What was never eaten costs nothing more."""
    slopes = [(group[1][1] - group[0][1]) / (group[1][0] - group[0][0]) for group in paid.values() if len(group) > 1]
    if not slopes:
        return None
    rest = {eaten: group[0][1] - slopes[0] * group[0][0] for eaten, group in paid.items()}
    base = min(rest)
    dot = next(((rest[eaten] - rest[base]) / (eaten[0] - base[0]) for eaten in rest if eaten[0] != base[0] and eaten[1] == base[1]), 0.0)

    def beyond_dots(eaten: Tuple[int, int]) -> float:
        return rest[base] + dot * (eaten[0] - base[0])

    capsule = next(((rest[eaten] - beyond_dots(eaten)) / (eaten[1] - base[1]) for eaten in rest if eaten[1] != base[1]), 0.0)
    for eaten, group in paid.items():
        for steps, cost in group:
            if not math.isclose(cost, slopes[0] * steps + beyond_dots(eaten) + capsule * (eaten[1] - base[1]), abs_tol=1e-6):
                return None
    return {"step": round(slopes[0], 9), "dot": round(dot, 9), "capsule": round(capsule, 9)}


def load(start: host.Message) -> host.Player:
    return Heuristic(start)
