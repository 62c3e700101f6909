"""Serves `frontier check`: plays many small games in one process, or calls a heuristic."""

import math
import os
import random
import sys
import time
from typing import Any, Callable, Dict, List

import frontier_host as host
from frontier_pacman import Pacman, arguments, build
from pacman_module.pacman import WON, Maze

BATCH_SECONDS = 0.25


class Series(host.Player):
    """Loads the agent afresh for each game, as nearly as can be done without a new process."""

    def __init__(self, start: host.Message) -> None:
        self.start, self.modules, self.seeded = start, set(sys.modules), random.Random.seed
        self.game, self.fresh = Pacman(start), True

    def reload(self, game: host.Message) -> None:
        folders = tuple(os.path.join(folder, "") for folder in (os.path.dirname(self.start["path"]), os.getcwd()))
        library = os.path.dirname(os.__file__)
        for name in set(sys.modules) - self.modules:
            file = getattr(sys.modules[name], "__file__", None) or ""
            if file.startswith(folders) and not file.startswith(library) and "-packages" not in file:
                del sys.modules[name]
        setattr(random.Random, "seed", self.seeded)
        sys.meta_path[:] = [finder for finder in sys.meta_path if not isinstance(finder, host.NumPySeeder)]
        start = dict(self.start, **game)
        host.seed_everything(start["seed"])
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(getattr(sys.meta_path[0], "stream").getrandbits(32))
        self.game = Pacman(start)

    def act(self, question: host.Message) -> Any:
        view = question["view"]
        if view["step"] == 1 and not (self.fresh and all(self.start[key] == value for key, value in view["game"].items())):
            self.reload(view["game"])
        self.fresh = False
        return self.game.act(dict(question, step=view["step"], view=view["position"]))


class Heuristic(host.Player):
    """Answers a list of positions with the value of a function at the first of them."""

    def __init__(self, start: host.Message) -> None:
        self.maze = Maze(start["setup"])
        self.function = find(start)
        self.told = [False, False]  # of a failure before a goal, and at one

    def act(self, question: host.Message) -> Any:
        answers: List[Dict[str, Any]] = []
        began = time.perf_counter()
        for view in question["view"]:
            answers.append(self.value(view))
            if time.perf_counter() - began > BATCH_SECONDS:
                break
        return answers

    def value(self, view: host.Message) -> Dict[str, Any]:
        state = self.maze.state(view)
        if not view["dots"]:
            setattr(state, "_end", WON)
        try:
            value = host.timed(self.function, state)
        except Exception as error:  # noqa: BLE001 (whatever the student's code raises)
            told, self.told[state.isWin()] = self.told[state.isWin()], True  # a traceback is slow to write
            return {"problem": "" if told else host.describe(error)}
        if isinstance(value, (str, bytes)) or not hasattr(value, "__float__") or math.isnan(value):
            return {"problem": f"returned {value!r:.80}, which is no number"}
        return {"h": repr(float(value))}


def find(start: host.Message) -> Callable[..., Any]:
    """Returns the function that the settings name: one of the file's, or a method of its agent or of a named class."""
    module = host.load_file(start["path"])
    owner, _, name = start["settings"].rpartition(".")
    function = None if owner else getattr(module, name, None)
    owner = owner or "PacmanAgent"
    if function is None and hasattr(getattr(module, owner, None), name):
        function = getattr(build(module, owner, arguments(start)), name)
    if not callable(function):
        known = [key for scope in (module, getattr(module, owner, module)) for key, value in vars(scope).items() if is_own(value, start["path"])]
        listed = ", ".join(sorted(set(known) - {"__init__"})) or "none"
        raise host.Refusal("{} has no function {}; it has: {}".format(os.path.basename(start["path"]), start["settings"], listed))
    return function  # type: ignore[no-any-return]


def is_own(value: Any, path: str) -> bool:
    return bool(getattr(getattr(value, "__code__", None), "co_filename", "") == path)


def load(start: host.Message) -> host.Player:
    return Heuristic(start) if start["setup"].get("heuristic") else Series(start)
