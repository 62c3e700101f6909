"""Serves `frontier check`: plays many small games in one process."""

import os
import random
import sys
from typing import Any

import frontier_host as host
from frontier_pacman import Pacman


class Series(host.Player):
    """Loads the agent afresh for each game, as nearly as can be done without a new process."""

    def __init__(self, start: host.Message) -> None:
        self.start = start
        self.modules = set(sys.modules)
        self.seeded = random.Random.seed
        self.game = Pacman(start)
        self.fresh = True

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


def load(start: host.Message) -> host.Player:
    return Series(start)
