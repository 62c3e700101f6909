"""Each line that runs, with the variables that it changed. This is slow, so it is done for a limited number of lines."""

import sys

from . import log
from .describe import ATOMS, Describer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import FrameType
    from typing import Any, Dict, Optional, Tuple

HAS_OWN_LOCALS = 0x02  # the flag of a function's code, which a module's and a class's lack
DEFINITIONS = ("module", "function", "builtin_function_or_method")

LONGEST = 400  # characters of a value, since each is written out after every line to see whether it has changed

left = 0  # how many more lines are written
frames = 0


class Frame:
    """A line is written once it has run, which is when the next begins."""

    def __init__(self, frame: "FrameType", file: log.File) -> None:
        global frames
        frames += 1
        self.number = frames
        self.line = 0
        self.last_line = file.line_count  # the statements that rewrite.py adds come after it
        self.variables: Dict[str, Tuple[Any, str, Describer]] = {}
        code = frame.f_code
        log.append(f"G\t{self.number}\t{file.declare()}\t{code.co_firstlineno}\t{code.co_name}{self.changes(frame)}\n")

    def changes(self, frame: "FrameType") -> str:
        changed = ""
        values = frame.f_locals
        for name in dict.fromkeys([*frame.f_code.co_varnames, *values]):  # in the order of the source, in every version of Python
            if name not in values:
                continue
            value = values[name]
            last, text, describer = self.variables.get(name) or (self, "", Describer(3, LONGEST))
            kind = type(value)
            if value is last and kind in ATOMS or name[:2] == "__" or kind.__name__ in DEFINITIONS or issubclass(kind, type) or kind.__module__ == "typing":
                continue
            describer.repeats = 0
            now = describer.describe(value)
            if len(now) > LONGEST:  # so that its shorter form does not pass for a change
                now = describer.describe(value)
            self.variables[name] = (value if kind in ATOMS else self, now, describer)  # no other object is kept alive
            if now != text:
                changed += f"\t{name}={now}"
        return changed

    def on_event(self, frame: "FrameType", event: str, argument: "Any") -> "Any":
        global left
        if left <= 0 or not log.is_open():
            stop()
            return None
        line = frame.f_lineno or 0 if event == "line" else 0
        if event == "exception" or event == "line" and not 0 < line <= self.last_line:
            return self.on_event
        try:
            if self.line:
                log.append(f"L\t{self.number}\t{self.line}{self.changes(frame)}\n")
                left -= 1
                if left == 0:
                    log.append("N\n")
        except Exception:  # noqa: BLE001
            log.fail()
        self.line = line
        return self.on_event


def follow(frame: "FrameType") -> "Optional[Frame]":
    code = frame.f_code
    file = log.files.get(code.co_filename)
    if file is None:
        return None
    is_function = code.co_flags & HAS_OWN_LOCALS and code.co_name[0] != "<"
    is_main = code.co_name == "<module>" and frame.f_globals.get("__name__") == "__main__"
    try:
        return Frame(frame, file) if is_function or is_main else None
    except Exception:  # noqa: BLE001
        log.fail()
        return None


def on_call(frame: "FrameType", event: str, argument: "Any") -> "Any":
    followed = follow(frame) if left > 0 else None
    return followed and followed.on_event


def start(count: int) -> None:
    """Follows so many lines from here on, in the frames that are running too."""
    global left
    left = count
    frame: Optional[FrameType] = sys._getframe()
    while frame is not None:
        followed = follow(frame)
        if followed:
            followed.line = frame.f_lineno if (frame.f_lineno or 0) <= followed.last_line else 0
            frame.f_trace = followed.on_event
        frame = frame.f_back
    sys.settrace(on_call)


def stop() -> None:
    global left
    left = 0
    if sys.gettrace() is on_call:
        sys.settrace(None)
