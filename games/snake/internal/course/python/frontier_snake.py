"""Plays an MLPlay as MLGame's runner does."""

import os
import re
import sys
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from types import ModuleType
from typing import Any, List, Optional, Tuple

import frontier_host as host
import frontier_package as package
import frontier_workers as workers

Position = Tuple[int, int]

HOME = ["games", "snake", "ml"]  # the package of an agent, and its folder below MLGame's root
USUAL_FILE = "ml_play.py"
FROM_ML_LOOP = """{} has the older form, a function ml_loop(); turn it into a class MLPlay
What comes before the loop goes into __init__(self), and the loop's body into update(self, scene_info).
Read scene_info as a dict, and return "UP", "DOWN", "LEFT" or "RIGHT" in place of sending it.
When scene_info["status"] is "GAME_OVER", return "RESET", which calls reset(self). Drop the import of the communication module.
`frontier new snake` writes an example."""


def find_root(folder: str) -> Optional[str]:
    """Returns the root of the copy of MLGame that a folder lies in, if it does."""
    home = os.sep.join(["", *HOME, ""])
    root, found, _ = (folder + os.sep).rpartition(home)
    return root + os.sep if found else None


def import_agent(path: str) -> ModuleType:
    """Imports a file as a module of games.snake.ml, wherever it lies."""
    folder, file = os.path.split(path)
    root = find_root(folder)
    names = os.path.relpath(folder, root).replace(".", "_").split(os.sep) if root else HOME
    if root:
        package.enter(os.path.normpath(root))
    else:
        os.chdir(folder)
    sys.path += [folder, os.getcwd()]  # last, as under MLGame a neighbour hides no other module
    for depth, name in enumerate(names, 1):
        above, full = ".".join(names[: depth - 1]), ".".join(names[:depth])
        if root or depth == len(names):
            package.register(os.path.normpath(os.path.join(folder, *[os.pardir] * (len(names) - depth))), full)
        else:
            sys.modules[full] = module_from_spec(ModuleSpec(full, None, is_package=True))
            workers.share_module(full, None, [])
        if above:
            setattr(sys.modules[above], name, sys.modules[full])
    full = ".".join([*names, os.path.splitext(file)[0].replace(".", "_")])
    return sys.modules.get(full) or host.load_file(path, full)  # an __init__.py may have imported it


def build(path: str) -> Any:
    if os.path.isfile(os.path.join(path, USUAL_FILE)):
        path = os.path.join(path, USUAL_FILE)
    if os.path.isdir(path):
        raise host.Refusal(f"{path} is a folder with no {USUAL_FILE}; name the Python file in it")
    file, source = os.path.basename(path), host.read_source(path)
    if re.search(rb"(?m)^def\s+ml_loop\b", source) and not re.search(rb"(?m)^[^#\n]*\b(class|import)\b.*\bMLPlay\b", source):
        raise host.Refusal(FROM_ML_LOOP.format(file))  # before its imports, which would fail
    kind = getattr(import_agent(path), "MLPlay", None)
    if not callable(kind):
        raise host.Refusal(f"{file} has no class MLPlay")
    agent = kind()
    if not hasattr(agent, "update"):
        raise host.Refusal(f"the MLPlay of {file} has no method update(self, scene_info)")
    return agent


class Runner(host.Player):
    def __init__(self, agent: Any) -> None:
        self.agent = agent
        self.head: Position = (0, 0)
        self.body: List[Position] = []

    def scene(self, view: host.Message) -> host.Message:
        """Returns a fresh scene_info. Only a round's first view has the body, which then follows the head."""
        if "snake_body" in view:
            self.body = [(x, y) for x, y in view["snake_body"]]
        else:
            self.body.insert(0, self.head)
            self.body.pop()
            if len(self.body) < view["length"]:
                self.body.append(self.body[-1])
        self.head = tuple(view["snake_head"])
        return {"frame": view["frame"], "status": view["status"], "snake_head": self.head, "snake_body": self.body[:], "food": tuple(view["food"])}

    def act(self, question: host.Message) -> Any:
        command = host.timed(self.agent.update, self.scene(question["view"]))
        asked = isinstance(command, str) and command == "RESET"
        if question["view"]["status"] == "GAME_OVER":
            asked = hasattr(self.agent, "reset")
        elif asked and not hasattr(self.agent, "reset"):
            raise host.Refusal('answered "RESET", but its MLPlay has no method reset(self)')
        if asked:
            host.timed(self.agent.reset)
        return command if command is None or isinstance(command, str) else {"python": repr(command)[:200]}

    def end(self, question: host.Message) -> None:
        self.act(question)


def load(start: host.Message) -> host.Player:
    return Runner(build(start["path"]))
