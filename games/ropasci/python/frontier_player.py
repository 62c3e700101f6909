"""Plays a Player of the two-player game."""

import json
import os
from typing import Any, Callable

import frontier_host as host
import frontier_package as package
from frontier_space import Space


def as_tuples(value: Any) -> Any:
    return tuple(as_tuples(part) for part in value) if isinstance(value, list) else value


def is_among(action: Any, legal: Any) -> bool:
    try:
        return action in legal
    except ValueError:  # an array has no one answer to ==
        return False


class Player(host.Player):
    def __init__(self, start: host.Message) -> None:
        path, name = start["path"], start.get("settings") or "Player"
        self.kind: Callable[[str], Any] = getattr(package.import_agent(path), name, None) or refuse(path, name)
        self.side, self.other = ("lower", "upper") if start["seat"] else ("upper", "lower")
        self.player: Any = None
        self.told = 0  # of how many turns
        self.space = Space(start)

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        result = host.timed(function, *arguments)
        self.space.check()
        return result

    def catch_up(self, view: host.Message) -> None:
        """Builds the player, on its own time, or tells it of the latest turn."""
        if self.player is None:
            self.player = self.call(self.kind, self.side)
            for method in ("action", "update"):
                if not hasattr(self.player, method):
                    raise host.Refusal(f"has a {type(self.player).__name__} without the method {method}")
        if view["turns"] > self.told:
            self.told = view["turns"]
            self.call(self.player.update, as_tuples(view["last"][self.other]), as_tuples(view["last"][self.side]))

    def act(self, question: host.Message) -> Any:
        self.catch_up(question["view"])
        action, legal = self.call(self.player.action), as_tuples(question["view"]["legal"])
        if is_among(action, legal):
            return legal[legal.index(action)]
        try:
            written = json.loads(json.dumps(action, allow_nan=False, default=host.plain))
        except (TypeError, ValueError):
            written = None
        if as_tuples(written) in legal:
            raise host.Refusal(f"gave an invalid action, {action!r:.80}: it must equal the tuple {as_tuples(written)}, and a list does not")
        if not isinstance(action, tuple) or not is_shaped(written):
            raise host.Refusal(f'gave an invalid action, {action!r:.80}: return ("THROW", "r", (4, 0)), ("SLIDE", (4, 0), (3, 0)) or the same with "SWING"')
        return written  # for the rules to say what is wrong with it

    def end(self, question: host.Message) -> None:
        if question["view"]["turns"] > self.told:
            self.catch_up(question["view"])


def is_shaped(action: Any) -> bool:
    """Tells whether an action has a verb and the parts that go with it."""
    if not isinstance(action, list) or len(action) != 3:
        return False
    verb, source, target = action
    sound = source in ("r", "p", "s") if verb == "THROW" else verb in ("SLIDE", "SWING") and isinstance(source, list)
    return sound and isinstance(target, list)


def refuse(path: str, name: str) -> Any:
    cure = f"; put `from .player import {name}` in its __init__.py, or name the file that has the class" if os.path.isdir(path) else ""
    raise host.Refusal(f"{os.path.basename(path)} has no class {name}{cure}")


def load(start: host.Message) -> host.Player:
    return Player(start)
