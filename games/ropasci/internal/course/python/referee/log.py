"""Prints as the course's referee does, with a star before each line."""

import builtins
import sys
from typing import Any, Callable, Optional


class StarLog:
    """Prints the messages up to a level: 0 for print, 1 for comment and 2 for debug."""

    def __init__(
        self, level: int = 1, file: Any = None, timefn: Optional[Callable[[], Any]] = None, star: str = "*", pad: str = "  ", ansi: bool = False
    ) -> None:
        self.level, self.file, self.timefn, self.star, self.pad = level, file, timefn, star, pad

    def log(self, *args: Any, level: Optional[int] = None, depth: int = 0, clear: bool = False, **kwargs: Any) -> None:
        """Prints a message. It never clears the screen, which is Frontier's."""
        if level is not None and level > self.level:
            return
        separator = kwargs.get("sep", " ")
        words = [self.star * max(1, 1 - depth) + self.pad * depth]
        if self.timefn is not None:
            words.append(f"[{self.timefn()}]")
        for line in separator.join(map(str, args)).splitlines():
            builtins.print(*words, line, file=self.file or sys.stdout, flush=True, **kwargs)

    def print(self, *args: Any, **kwargs: Any) -> None:
        self.log(*args, level=0, **kwargs)

    def comment(self, *args: Any, **kwargs: Any) -> None:
        self.log(*args, level=1, **kwargs)

    def debug(self, *args: Any, **kwargs: Any) -> None:
        self.log(*args, level=2, **kwargs)


_shared = StarLog()
log, print, comment, debug = _shared.log, _shared.print, _shared.comment, _shared.debug


def config(**kwargs: Any) -> None:
    """Gives the functions of this module the settings of StarLog(**kwargs)."""
    vars(_shared).update(vars(StarLog(**kwargs)))
