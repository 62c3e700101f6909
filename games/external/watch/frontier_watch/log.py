"""The log: a file that Frontier has made, mapped into memory, so that a record survives a crash or a hang.

Its first byte becomes F when it is full. Each record is a line of fields between tabs. Values are as describe.py writes them.

    F file path source                       a file of the program's, before anything that names it
    D function file line name cycle flags parameters   a function, before its first call
    R function cycle                         it has been found to be recursive
    Q function                               its further calls are not written
    C function file line choice arguments    a call from a line
    T line exit guard result                 the innermost call returns. Exit is "", "loop" or "raised"
    B line guard                             a recursive function breaks out of a loop
    S container file line function name owner type flags id compared   a container that a loop takes from
    Y container                              a turn of that loop begins
    P container line entry notes             an entry joins it. Entries are numbered from 0
    U container number entry notes           an entry, or a number kept for it, has changed
    K container number key notes             the result of a key function for an entry
    O container line number order            an entry leaves. Line 0 replaces it. Order is 1 if the container has ever been reordered
    M container                              the turn comes to the code that adds entries
    J container                              the turn ends with `continue`
    A container                              the loop's own test has ended it
    V container                              its records cannot be relied on
    Z container                              the loop has ended
    G frame file line function changes       a frame whose lines are followed
    L frame line changes                     a line has run
    N                                        no further lines are written
    W file line text                         printed
    I file line                              it waits for input
    X file line text                         it has crashed
    E json                                   an event of the agent protocol
    !                                        this package has failed, and writes no more
"""

import builtins
import mmap
import sys
from _thread import get_ident

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, Dict, List

ESCAPES = {ord("\\"): "\\\\", ord("\n"): "\\n", ord("\t"): "\\t", 0: "\\0"}


class Site:
    """A place in the program that calls this package. The program finds it under a built-in name, which is None while it is off."""

    def __init__(self) -> None:
        self.number = len(sites)
        self.name = f"__frontier_{self.number}__"
        sites.append(self)
        self.reset()
        self.switch(is_open())

    def switch(self, on: bool) -> None:
        setattr(builtins, self.name, self if on else None)

    def reset(self) -> None:
        """Forgets what was counted for an earlier log."""


class File(Site):
    """A source file of the program's."""

    def __init__(self, path: str, source: str) -> None:
        self.path = path
        self.source = source.replace("\r\n", "\n").replace("\r", "\n")
        self.line_count = self.source.count("\n") + 1
        super().__init__()
        files[path] = self

    def reset(self) -> None:
        self.declared = False

    def declare(self) -> int:
        if not self.declared:
            self.declared = True
            write(f"F\t{self.number}\t{escape(self.path)}\t{escape(self.source)}\n")
        return self.number


sites: "List[Site]" = []
files: "Dict[str, File]" = {}  # by path
thread = 0  # the one thread that is watched; 0 while there is no log
memory = mmap.mmap(-1, 1)
memory.close()


def escape(text: str) -> str:
    return text.translate(ESCAPES)


def is_open() -> bool:
    return thread != 0


def append(record: str) -> None:
    try:
        memory.write(record.encode("utf-8", "replace"))
    except ValueError:  # it is full, or closed
        if is_open():
            memory[0] = ord("F")
            close()


write: "Callable[[str], None]" = append


def call_after(count: int, then: "Callable[[], None]") -> None:
    """Calls a function once so many more records have been written."""
    global write

    def counting(record: str) -> None:
        global write
        nonlocal count
        append(record)
        count -= record[0] not in "FD"  # a file is also declared for the sake of its lines
        if count == 0:
            write = append
            then()

    write = counting


def start(path: str) -> None:
    global memory, thread, write
    with open(path, "r+b") as file:
        memory = mmap.mmap(file.fileno(), 0)
    memory.seek(1)
    thread = get_ident()
    write = append
    for site in sites:
        site.reset()
        site.switch(True)


def close() -> None:
    global thread
    thread = 0
    memory.close()
    for site in sites:
        site.switch(False)


def pass_on_overflow() -> None:
    """Raises again a RecursionError that is being handled. It is the program's, since this package has frames to spare."""
    error = sys.exc_info()[1]
    if isinstance(error, RecursionError):
        raise error


def fail() -> None:
    """Ends the log after an error in this package, which must never reach the program."""
    pass_on_overflow()
    append("!\n")
    close()
