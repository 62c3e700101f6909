"""The calls of the program's own functions, with their arguments and results."""

import sys
from _thread import get_ident

from . import log
from .describe import Describer, describe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Optional, Tuple

MAX_CALLS = 1000  # that are written of a function, unless it is recursive or was asked for
MAX_INNER_CALLS = 50  # the same, once it is called inside a recursion or a search
CALLERS_SEARCHED = 3  # for the loop over the moves at a tree's root

wanted = ""  # the name given to --watch
deepest = 0  # the most calls in progress that are written, which is a little under the recursion limit
near_limit: "Callable[[bool], None]" = lambda near: None  # is told when the program goes deeper than that, and when it is back
searches = 0  # how many are running
stack: "List[Function]" = []
choices: "Dict[Tuple[str, int], Choice]" = {}  # by path and line


def take_over() -> bool:
    """Makes the calling thread the watched one, if no call is in progress in the other, and reports whether it has."""
    if stack or searches or not log.is_open():
        return False
    log.thread = get_ident()
    return True


class Choice(log.Site):
    """A loop that keeps the highest or the lowest of something. It may be a game tree's root, outside the recursion."""

    def __init__(self, file: log.File, lines: range, keeps: str) -> None:
        self.keeps = keeps  # "max", "min" or "either"
        self.runs = 0
        super().__init__()
        choices.update({(file.path, line): self for line in lines})

    def begin(self) -> None:
        self.runs += 1


def choice_around(frame: "Any") -> str:
    """Names the run of the Choice in which a frame, or one of its callers, stands."""
    searched = 0
    while frame is not None and searched < CALLERS_SEARCHED:
        code = frame.f_code
        choice = choices.get((code.co_filename, frame.f_lineno))
        if choice is not None:
            return f"{choice.number}.{choice.runs} {choice.keeps} {log.files[code.co_filename].declare()} {frame.f_lineno}"
        searched += not code.co_name.startswith("<")
        frame = frame.f_back
    return ""


class Function(log.Site):
    def __init__(self, file: log.File, line: int, title: str, parameters: "List[str]", flags: str, cycle: str) -> None:
        self.file = file
        self.line = line
        self.title = title
        self.parameters = parameters
        self.boards: List[str] = []  # global variables that it changes and restores, and that are written after its arguments
        self.flags = flags  # l if it has a loop, and c if it is cached
        self.recursive = f"{file.number} {cycle}" if cycle else ""  # names the cycle of functions that it is in
        self.outcome = ""  # of the call that is about to end
        super().__init__()

    def reset(self) -> None:
        self.count = self.active = 0
        self.arguments = [Describer() for _ in self.parameters]
        self.results = Describer(3)

    def enter(self, *arguments: "Any") -> "Optional[Function]":
        """Writes a call. If it returns the function, that must be told to leave."""
        if get_ident() != log.thread and not take_over():
            return None
        if len(stack) > deepest:
            near_limit(True)
            return None
        try:
            if not (self.count and self.recursive or self.counts()):
                return None
            frame = sys._getframe(1)
            caller = frame.f_back
            file = caller and log.files.get(caller.f_code.co_filename)
            place = f"{file.declare()}\t{caller.f_lineno}" if file and caller else "\t"
            choice = choice_around(caller) if self.recursive and not (stack and stack[-1].recursive) else ""
            texts = "\t".join(map(Describer.describe, self.arguments, arguments))
            for name in self.boards:
                texts += "\t" * bool(texts) + describe(frame.f_globals.get(name))
            log.write(f"C\t{self.number}\t{place}\t{choice}\t{texts}\n")
        except Exception:  # noqa: BLE001
            log.fail()
        self.active += 1
        stack.append(self)
        return self

    def counts(self) -> bool:
        """Counts a call, and reports whether it is to be written."""
        if self.count == 0:
            names = ",".join(self.parameters + ["global " + name for name in self.boards])
            log.write(f"D\t{self.number}\t{self.file.declare()}\t{self.line}\t{self.title}\t{self.recursive}\t{self.flags}\t{names}\n")
        self.count += 1
        if self.recursive:
            return True
        if self.active:
            for function in stack[stack.index(self) :]:
                function.recursive = str(self.number)
                log.write(f"R\t{function.number}\t{self.number}\n")
        elif self.count > MAX_INNER_CALLS and self.has_had_enough():
            log.write(f"Q\t{self.number}\n")
            self.switch(False)
            return False
        return True

    def has_had_enough(self) -> bool:
        if wanted in ("calls", self.title, self.title.rpartition(".")[2]):
            return False
        return self.count > MAX_CALLS or searches > 0 or any(function.recursive for function in stack[-4:])

    def returns(self, place: str, value: "Any") -> None:
        """Notes the result. The place has the fields line, exit and guard."""
        try:
            self.outcome = f"T\t{place}\t{self.results.describe(value)}\n"
        except Exception:  # noqa: BLE001
            log.fail()

    def breaks(self, place: str) -> None:
        if self.recursive:
            log.write(f"B\t{place}\n")

    def leave(self) -> None:
        self.active -= 1
        del stack[-1:]
        if len(stack) == deepest:
            near_limit(False)
        try:
            record = self.outcome or raised_record()
        except RecursionError:
            record = "T\t0\traised\t\tRecursionError()\n"
        log.write(record)
        self.outcome = ""


def raised_record() -> str:
    kind, error, trace = sys.exc_info()
    reasons = ", ".join([describe(reason) for reason in getattr(error, "args", ())[:1] if type(reason) is str])
    return f"T\t{trace.tb_lineno if trace else 0}\traised\t\t{kind.__name__ if kind else 'Exception'}({reasons})\n"
