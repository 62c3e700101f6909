"""Plays a Player of the two-player game."""

import os
from typing import Any, Callable, Sequence, Tuple

import frontier_host as host
import frontier_package as package
from frontier_space import Space
from referee.game import _SET_HEXES

HEXES = sorted(_SET_HEXES)
A_HEX = "a tuple (r, q) on the board"


def as_tuples(value: Any) -> Any:
    return tuple(as_tuples(part) for part in value) if isinstance(value, list) else value


def match(part: Any, choices: Sequence[Any], wanted: str) -> Any:
    """Returns the plain value that a part of an action equals, as a named tuple or a NumPy integer may."""
    try:
        return choices[choices.index(part)]
    except ValueError:  # also from an array, which has no one answer to ==
        raise ValueError(f"{part!r:.40} is not {wanted}") from None


def plain_action(action: Any) -> Tuple[Any, ...]:
    """Returns an action in plain values, for the rules to judge."""
    if not isinstance(action, tuple) or len(action) != 3:
        raise ValueError('it must be a tuple such as ("THROW", "r", (4, 0)) or ("SLIDE", (4, 0), (3, 0))')
    verb = match(action[0], ("THROW", "SLIDE", "SWING"), '"THROW", "SLIDE" or "SWING"')
    source = match(action[1], ("r", "p", "s"), '"r", "p" or "s"') if verb == "THROW" else match(action[1], HEXES, A_HEX)
    return verb, source, match(action[2], HEXES, A_HEX)


class Player(host.Player):
    def __init__(self, start: host.Message) -> None:
        path, name = start["path"], start.get("settings") or "Player"
        self.player_class: Callable[[str], Any] = getattr(package.import_agent(path), name, None) or refuse(path, name)
        self.side, self.other = ("lower", "upper") if start["seat"] else ("upper", "lower")
        self.player: Any = None
        self.turns_told = 0
        self.space = Space(start)

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        result = host.timed(function, *arguments)
        self.space.check()
        return result

    def catch_up(self, view: host.Message) -> None:
        """Builds the player, on its own time, or tells it of the latest turn."""
        if self.player is None:
            self.player = self.call(self.player_class, self.side)
            for method in ("action", "update"):
                if not hasattr(self.player, method):
                    raise host.Refusal(f"has a {type(self.player).__name__} without the method {method}")
        if view["turns"] > self.turns_told:
            self.turns_told = view["turns"]
            self.call(self.player.update, as_tuples(view["last"][self.other]), as_tuples(view["last"][self.side]))

    def act(self, question: host.Message) -> Any:
        self.catch_up(question["view"])
        action = self.call(self.player.action)
        try:
            return plain_action(action)
        except ValueError as flaw:
            raise host.Refusal(f"gave an invalid action, {action!r:.80}: {flaw}") from None

    def end(self, question: host.Message) -> None:
        if question["view"]["turns"] > self.turns_told:
            self.catch_up(question["view"])


def refuse(path: str, name: str) -> Any:
    hint = f"; put `from .player import {name}` in its __init__.py, or name the file that has the class" if os.path.isdir(path) else ""
    raise host.Refusal(f"{os.path.basename(path)} has no class {name}{hint}")


def load(start: host.Message) -> host.Player:
    return Player(start)
