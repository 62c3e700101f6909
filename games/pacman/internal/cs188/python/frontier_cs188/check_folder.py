"""What the jobs of a check share: the edition's names, the student's lines, and a time limit."""

import _thread
import ast
import contextlib
import importlib
import io
import linecache
import math
import os
import runpy
import signal
import sys
import threading
import time
import traceback
from types import FrameType, FunctionType
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

from frontier_host import Message

from .names import fold, spellings

MAX_FRAMES = 4  # of a traceback
PATIENCE = 4  # how many times its limit a job may take by the clock. More would set off the engine's own alarms.
BEGAN = time.monotonic()


def charged_time() -> float:
    """Returns the seconds by which a job's limits go: the processor's, so that a busy machine costs nothing. Sleep counts in part."""
    return max(time.process_time(), (time.monotonic() - BEGAN) / PATIENCE)


def spelling(owner: object, *names: str) -> str:
    """Returns how this edition spells an attribute, for which Berkeley has used those names."""
    for name in names:
        if hasattr(owner, name):
            return name
        found = spellings(owner, name)
        if found:
            return found[0]
    raise UnknownName(names[0])


def member(owner: object, *names: str) -> Any:
    return getattr(owner, spelling(owner, *names))


class UnknownName(Exception):
    """This edition lacks something that the check needs."""


class OutOfTime(BaseException):
    """It is no Exception, so that the engine lets it pass."""


class Endless(OutOfTime):
    """The processor's time has run out, on a task that needs next to none."""


class Sink(io.TextIOBase):
    """Takes the place of standard output, and keeps only its end."""

    def __init__(self) -> None:
        self.text = ""

    def write(self, text: str) -> int:
        self.text = self.text[-8000:] + text
        return len(text)


@contextlib.contextmanager
def time_limit(deadline: float, processor_seconds: float = math.inf) -> Iterator[Callable[[], None]]:
    """Interrupts the block at a charged_time(). It yields a function that starts the processor's time again.

    It uses a thread, since the engine has the alarm and Windows has none.
    """
    done = threading.Event()
    processor_deadline = time.process_time() + processor_seconds

    def restart() -> None:
        nonlocal processor_deadline
        processor_deadline = time.process_time() + processor_seconds

    def interrupt(_number: int, _frame: Optional[FrameType]) -> None:
        if not done.is_set():
            raise Endless() if time.process_time() > processor_deadline else OutOfTime()

    def wait() -> None:
        while not done.wait(min(0.1, processor_seconds)):  # it repeats, for code that catches every exception
            if charged_time() > deadline or time.process_time() > processor_deadline:
                _thread.interrupt_main()

    signal.signal(signal.SIGINT, interrupt)
    threading.Thread(target=wait, daemon=True).start()
    try:
        yield restart
    finally:
        done.set()


def nodes_around(path: str, line: int) -> List[ast.AST]:
    """Returns the loops and functions that hold a line, from the outermost."""
    tree = ast.parse("".join(linecache.getlines(path)))
    blocks = [node for node in ast.walk(tree) if isinstance(node, (ast.While, ast.FunctionDef))]
    return [node for node in blocks if node.lineno <= line <= max(getattr(inner, "lineno", 0) for inner in ast.walk(node))]


class Folder:
    """The working directory, which is a student's project."""

    def __init__(self, student: List[str]) -> None:
        self.student = student
        self.path = os.getcwd()

    def file(self, name: str) -> str:
        for file in os.listdir(self.path):
            if fold(file) == fold(name + ".py"):
                return file
        raise UnknownName(name + ".py")

    def module(self, name: str) -> Any:
        return importlib.import_module(self.file(name)[:-3])

    def run(self, script: str, *arguments: str) -> None:
        sys.argv = [self.file(script), *arguments]
        runpy.run_path(sys.argv[0], run_name="__main__")

    def holds(self, path: str) -> bool:
        return path.endswith(".py") and os.path.dirname(os.path.abspath(path)) == self.path

    def is_students(self, path: str) -> bool:
        return self.holds(path) and os.path.basename(path) in self.student

    def game_state(self, rows: List[str]) -> Any:
        state = member(self.module("pacman"), "GameState")()
        state.initialize(self.module("layout").Layout(rows), 0)
        return state

    def remember_maze_distances(self) -> None:
        """Makes mazeDistance search once for each pair of cells. Heuristics that call it then take seconds, and not minutes."""
        module = self.module("searchAgents")
        names = [name for name in vars(module) if fold(name) == "mazedistance"]
        if names and not hasattr(getattr(module, names[0]), "remembers"):
            setattr(module, names[0], remembering(getattr(module, names[0])))

    def forget_maze_distances(self) -> None:
        for distance in vars(self.module("searchAgents")).values():
            if isinstance(distance, FunctionType):
                getattr(distance, "remembers", {}).clear()

    def place(self, path: str, line: Optional[int]) -> Optional[Message]:
        return {"file": os.path.basename(path), "line": line} if line and self.is_students(path) else None

    def returning_line(self, function: Callable[..., Any], *arguments: Any) -> Optional[Message]:
        """Calls a function, and returns the line at which it returned."""
        last: List[Tuple[str, int]] = []

        def note(frame: FrameType, event: str, _value: object) -> None:
            if event == "return" and frame.f_code is getattr(function, "__code__", None):
                last[:] = [(frame.f_code.co_filename, frame.f_lineno)]

        sys.setprofile(note)
        try:
            function(*arguments)
        finally:
            sys.setprofile(None)
        return self.place(*last[0]) if last else None

    def failure(self, error: BaseException) -> Message:
        """Describes what ended a call of the student's code."""
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if self.holds(frame.filename)]
        # The course wrote scoreEvaluationFunction, though it stands in the student's file.
        own = [frame for frame in frames if self.is_students(frame.filename) and fold(frame.name) != "scoreevaluationfunction"]
        failure: Message = {
            "kind": "crash",
            "error": type(error).__name__,
            "text": str(error)[:300],
            "traceback": "".join(traceback.format_list(frames[frames.index(own[0]) if own else 0 :][-MAX_FRAMES:])).replace(self.path + os.sep, ""),
            "place": self.place(own[-1].filename, own[-1].lineno) if own else None,
            "function": own[-1].name if own else "",
        }
        if isinstance(error, SyntaxError):
            failure.update(text=error.msg, traceback="", place=self.place(error.filename or "", error.lineno))
        elif isinstance(error, UnknownName):
            failure["kind"] = "unknown-name"
        elif isinstance(error, (Endless, MemoryError)):
            failure["kind"] = "endless"
            for frame in own:
                loops = [node for node in nodes_around(frame.filename, frame.lineno or 0) if isinstance(node, ast.While)]
                if loops:
                    failure.update(place=self.place(frame.filename, loops[0].lineno), function=frame.name)
                    break
        elif isinstance(error, OutOfTime):
            failure["kind"] = "late"
        elif own and fold(frames[-1].name) == "raisenotdefined":
            failure["kind"] = "falls-through" if is_written(own[-1]) else "unwritten"
        return failure


def is_written(frame: traceback.FrameSummary) -> bool:
    """Reports whether a function that has called raiseNotDefined has a while loop, which none of the course's stubs has."""
    functions = [node for node in nodes_around(frame.filename, frame.lineno or 0) if isinstance(node, ast.FunctionDef)]
    return bool(functions) and any(isinstance(node, ast.While) for node in ast.walk(functions[-1]))


def remembering(distance: Callable[..., Any]) -> Callable[..., Any]:
    known: Dict[object, Any] = {}

    def remembered(*arguments: Any, **named: Any) -> Any:
        if named or len(arguments) != 3 or not all(isinstance(cell, tuple) for cell in arguments[:2]):
            return distance(*arguments, **named)
        key = (arguments[0], arguments[1], id(arguments[2]))
        if key not in known:
            known[key] = (distance(*arguments), arguments[2])  # the game state is kept, so that its id is not used again
        return known[key][0]

    setattr(remembered, "remembers", known)
    return remembered
