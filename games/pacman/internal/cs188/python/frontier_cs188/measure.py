"""Runs a folder's pacman.py for a batch. The score, the cost and a search's nodes are read from what it prints."""

import builtins
import functools
import importlib
import io
import os
import random
import re
import runpy
import sys
from typing import Any, Callable, Dict, List, Optional

import frontier_host as host

from . import compat
from .names import fold, spellings

GAME_OVER = re.compile(r"Pacman (emerges victorious|died)! Score: (-?\d+)")
PATH_FOUND = re.compile(r"Path found with total cost of \S+")
EXPANDED = re.compile(r"Search nodes expanded: (\d+)")
NOT_WRITTEN = re.compile(r"Method not implemented: (\w+)")
MAX_STOPS = 100  # in a row, after which a search's plan is taken to have run out
MAX_LINE = 1000  # characters that are kept of a line


def ask(state: Any, method: str) -> Any:
    return getattr(state, spellings(state, method)[0])()


class PlanRanOut(BaseException):
    """Ends a game in which Pacman would stand still for ever."""


class Tally:
    """What is known of one game."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self.successors = 0
        self.expanded: Optional[int] = None
        self.path = ""
        self.turns = 0
        self.stops = 0  # in a row
        self.state: Any = None  # the last that the agent was shown
        self.outcome = ""
        self.score = 0.0


class Meter(io.TextIOBase):
    """Times the agent, counts its successors, and takes the place of standard output."""

    def __init__(self, agent: str, search: bool) -> None:
        super().__init__()
        self.agent = agent
        self.search = search
        self.game = Tally()
        self.deciding = False
        self.line = ""
        self.unwritten = ""

    def write(self, text: str) -> int:
        *lines, rest = (self.line + text).split("\n")
        self.line = rest[-MAX_LINE:]
        for line in lines:
            self.read_line(line)
        return len(text)

    def read_line(self, line: str) -> None:
        game = self.game
        path, expanded, unwritten, over = (pattern.search(line) for pattern in (PATH_FOUND, EXPANDED, NOT_WRITTEN, GAME_OVER))
        if path:
            game.path = path.group() + "."
        if expanded:
            game.expanded = int(expanded.group(1))
        if unwritten:
            self.unwritten = unwritten.group(1)
        if over and not self.deciding:
            game.outcome = "loss" if over.group(1) == "died" else "win"
            game.score = float(over.group(2))

    def hook(self, kind: type) -> None:
        """Knows a class by its name or its methods, since the engine loads some modules twice."""
        if kind.__name__ == self.agent:
            for name in spellings(kind, "registerInitialState", "getAction"):
                setattr(kind, name, self.timed(getattr(kind, name), fold(name) == "getaction"))
        elif not self.search and kind.__name__ == "GameState":
            for name in spellings(kind, "generateSuccessor", "generateChild", "getNextState")[:1]:
                setattr(kind, name, self.counted(getattr(kind, name)))

    def counted(self, method: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(method)
        def count(*arguments: Any, **named: Any) -> Any:
            self.game.successors += self.deciding
            return method(*arguments, **named)

        return count

    def timed(self, method: Callable[..., Any], moves: bool) -> Callable[..., Any]:
        @functools.wraps(method)
        def decide(agent: Any, *arguments: Any, **named: Any) -> Any:
            if self.deciding:
                return method(agent, *arguments, **named)
            game = self.game
            game.state = arguments[0]
            self.deciding = True
            began = host.timer.clock.read()
            try:
                action = method(agent, *arguments, **named)
            finally:
                game.seconds += host.timer.clock.since(began)
                self.deciding = False
            game.turns += moves
            game.stops = game.stops + 1 if action == "Stop" else 0
            if self.search and game.stops == MAX_STOPS and ask(game.state, "getNumAgents") == 1:
                game.turns -= game.stops
                raise PlanRanOut
            return action

        return decide


def hook_classes(hook: Callable[[type], None]) -> None:
    build_class = builtins.__build_class__

    def build_and_hook(*arguments: Any, **named: Any) -> Any:
        kind = build_class(*arguments, **named)
        if isinstance(kind, type):
            hook(kind)
        return kind

    setattr(builtins, "__build_class__", build_and_hook)


def run_script(command: List[str]) -> None:
    sys.argv = [*command, "-q"]
    try:
        runpy.run_path(os.path.abspath(command[0]), run_name="__main__")
    except Exception as error:
        if "is not specified in any" not in str(error):
            raise
    else:
        return
    # The engine has swallowed an ImportError.
    for file in sorted(os.listdir(".")):
        if fold(file) in ("searchagents.py", "multiagents.py"):
            importlib.import_module(file[:-3])
    raise host.Refusal(f"has no class {command[command.index('-p') + 1]} that pacman.py can find")


class Engine(host.Player):
    def act(self, question: host.Message) -> Dict[str, Any]:
        run = question["view"]
        command = run["command"]
        meter = Meter(command[command.index("-p") + 1], run["search"])
        hook_classes(meter.hook)
        sys.stdout = meter
        random.seed(run["seed"])
        outcome, reason = "error", "ended without printing a score"
        try:
            host.timed(run_script, command)
        except PlanRanOut:
            outcome, reason = "loss", "its plan ends before the last dot is eaten, so the engine would never print a score"
        except host.OverLimit:
            outcome, reason = "limit", f"did not finish within the time limit of {host.timer.limit:g}s"
        except BaseException as error:  # noqa: BLE001 (a stub calls sys.exit)
            reason = f"has come to raiseNotDefined in {meter.unwritten}" if meter.unwritten else host.describe(error)
        # The time that counts is the agent's own, and the score reached is wanted of a late game too.
        game = meter.game
        host.timer.late = False
        host.timer.spent = min(game.seconds, host.timer.limit * 0.999)
        if not run["search"]:
            host.counts.update(expanded=game.successors, generated=game.successors)
        elif game.expanded is not None:
            host.counts.update(expanded=game.expanded)
        ending = {"outcome": game.outcome, "score": game.score, "path": game.path, "turns": game.turns}
        if not game.outcome:
            ending.update(outcome=outcome, reason=reason, score=ask(game.state, "getScore") if game.state else 0)
        return ending


def load(start: host.Message) -> Engine:
    compat.install()
    os.chdir(start["path"])
    sys.path.insert(0, start["path"])
    return Engine()
