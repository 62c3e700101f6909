"""Sets a process up to be watched, and begins and ends each log."""

import atexit
import builtins
import os
import sys

from . import calls, containers, lines, loops, sums
from . import describe as describe
from . import log as log
from .rewrite import compile_watched as compile_watched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, List, Set

# The names that importlib.machinery passes on, without the cost of importing that.
machinery: "Any" = sys.modules["_frozen_importlib_external"]

EXTRA_FRAMES = 60  # that this package may add to the program's deepest call
START_FRAMES = 5  # of those, the ones below the program's first
LIBRARY = os.path.dirname(os.__file__) + os.sep
OWN_FOLDER = os.path.dirname(os.path.dirname(globals().get("__file__", "<frontier>/frontier_watch/"))) + os.sep

engine_files: "Set[str]" = set()  # the real paths of those of the program's files that are a course's, and so are not watched


def is_programs_own(path: str) -> bool:
    parts = path.split(os.sep)
    return not path.startswith((LIBRARY, OWN_FOLDER)) and "site-packages" not in parts and "dist-packages" not in parts and not is_engines(path)


def is_engines(path: str) -> bool:
    return bool(engine_files) and os.path.realpath(path) in engine_files


def decoded(source: bytes) -> str:
    return source.decode("utf-8-sig" if source[:3] == b"\xef\xbb\xbf" else "utf-8", "replace")


def compile_source(source: bytes, path: str) -> "Any":
    return compile(source, path, "exec", 0, True) if is_engines(path) else compile_watched(source, path, decoded(source))


def watch_imports() -> None:
    loader = machinery.SourceFileLoader
    get_code = loader.get_code

    def get_watched_code(self: "Any", name: str) -> "Any":
        path = self.get_filename(name)
        return compile_source(self.get_data(path), path) if is_programs_own(path) else get_code(self, name)

    loader.get_code = get_watched_code


def callers_place() -> str:
    """Returns the fields for the file and the line that called this function's caller."""
    frame: Any = sys._getframe(1).f_back
    while frame is not None and frame.f_code.co_filename.startswith(OWN_FOLDER):
        frame = frame.f_back
    file = frame and log.files.get(frame.f_code.co_filename)
    return f"{file.declare()}\t{frame.f_lineno}" if file and log.is_open() else "\t"


def watch_prints(stream: "Any") -> None:
    write = stream.write

    def noted(text: str) -> "Any":
        count = write(text)
        if log.is_open():
            log.write(f"W\t{callers_place()}\t{log.escape(text)}\n")
        return count

    stream.write = noted


def watch_input() -> None:
    read = builtins.input

    def noted(*prompt: "Any") -> str:
        place = callers_place()
        log.write(f"I\t{place}\n")
        line = read(*prompt)
        log.write(f"W\t{place}\t{log.escape(line)}\\n\n")  # as a terminal would echo it
        return line

    setattr(builtins, "input", noted)


class RecursionLimit:
    """Gives this package frames to spare. Near the program's own limit it steps aside, so that a RecursionError is all the program's."""

    def __init__(self) -> None:
        self.set_real = sys.setrecursionlimit
        self.paused: List[log.Site] = []
        self.set(sys.getrecursionlimit())
        setattr(sys, "getrecursionlimit", lambda: self.limit)
        setattr(sys, "setrecursionlimit", self.set)
        calls.near_limit = self.step_aside

    def set(self, limit: int) -> None:
        self.set_real(min(limit + EXTRA_FRAMES, 2**31 - 1))
        self.limit = limit
        calls.deepest = max(limit // 2, limit - EXTRA_FRAMES)

    def step_aside(self, aside: bool) -> None:
        for site in self.paused:
            site.switch(log.is_open())
        self.paused = [site for site in log.sites if aside and getattr(builtins, site.name)]
        for site in self.paused:
            site.switch(False)
        if aside:
            lines.stop()
        try:
            self.set_real(self.limit + (START_FRAMES if aside else EXTRA_FRAMES))
        except (RecursionError, OverflowError):  # calls that are not written have taken it past that already
            pass


def close_in_forks() -> None:
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=end)
    elif hasattr(os, "fork"):  # Python 3.6
        fork = os.fork

        def fork_unwatched() -> int:
            pid = fork()
            if pid == 0:
                end()
            return pid

        os.fork = fork_unwatched


def install() -> None:
    """Makes the program's files call this package, from now on, whenever a log is open."""
    watch_imports()
    for stream in {sys.stdout, sys.stderr} - {None}:
        watch_prints(stream)
    RecursionLimit()
    close_in_forks()
    atexit.register(end)  # Python then empties this package's modules, while the program's finalisers may still run


def begin(path: str, wanted: str, line_count: int, lines_after: int) -> None:
    """Opens a log. It gets up to line_count lines, once it has lines_after other records."""
    calls.wanted = wanted
    calls.searches = 0
    calls.stack.clear()
    loops.reset()
    containers.count = 0
    sums.recent.clear()
    log.start(path)
    if line_count and lines_after:
        log.call_after(lines_after, lambda: lines.start(line_count))
    elif line_count:
        lines.start(line_count)


def end() -> None:
    lines.stop()
    log.close()
