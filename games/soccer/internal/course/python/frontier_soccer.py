"""Plays a team's function play, in its current form or its older one."""

import glob
import inspect
import math
import operator
import os
import re
from types import ModuleType
from typing import Any, Callable, Dict, List, Optional

import frontier_host as host
import frontier_package as package
import frontier_settings

Fields = Dict[str, Any]

FORMS = "play(red_players, blue_players, ball, scoreboard) or play(red_players, blue_players, red_score, blue_score, ball, time_passed)"


def team_file(path: str) -> str:
    """Returns the team's file in a folder, or else the path as it is."""
    if not os.path.isdir(path):
        return path
    for name in (os.path.basename(path), "team1", "team2", os.path.join("team1", "team1")):
        if os.path.isfile(os.path.join(path, name + ".py")):
            return os.path.join(path, name + ".py")
    files = [file for file in glob.glob(os.path.join(glob.escape(path), "*.py")) if re.search(rb"(?m)^def play\b", host.read_source(file))]
    if len(files) == 1:
        return files[0]
    if package.is_package(path):
        return path
    raise host.Refusal(f"{len(files) or 'no'} files in {path} have a function play; name the team's file")


def import_team(path: str) -> ModuleType:
    folder, file = os.path.split(path)
    name = os.path.splitext(file)[0]
    if os.path.isdir(path) or name == os.path.basename(folder):
        return package.import_member(path)
    if name in ("team1", "team2") and re.search(rb"(?m)^\s*(from|import)\s+%s\b" % name.encode(), host.read_source(path)):
        package.register(folder, name)  # its folder has been renamed, as after its author
    return package.import_agent(path)


def takes(play: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(play).bind(*range(count))
    except TypeError:
        return False
    return True


def clock_reading(degrees: Optional[float]) -> float:
    """Returns a direction as the older form has it: hours, and minutes as tenths."""
    clockwise = (90 - (-1 if degrees is None else degrees)) % 360 or 360
    return clockwise // 30 + clockwise % 30 // 6 / 10


def older_arguments(red: List[Fields], blue: List[Fields], ball: Optional[Fields], scoreboard: Fields) -> List[Any]:
    if ball is not None:  # else it is in the fog
        ball["direction"] = clock_reading(ball["direction"])
        if ball["owner_color"] is None:
            ball.update(owner_color="white", owner_number=-1)
    return [red, blue, scoreboard["red_score"], scoreboard["blue_score"], ball, scoreboard["cycle_number"] - 1]


def number(value: Any, most: float = math.inf) -> Any:
    """Returns a number as the protocol writes it, or None for anything else."""
    if not hasattr(value, "__float__") or isinstance(value, (str, bytes)):
        return None
    try:
        real = min(float(value), most)
    except OverflowError:
        real = most if value > 0 else -math.inf
    except (TypeError, ValueError):
        return None
    if math.isfinite(real):
        return real
    return "NaN" if math.isnan(real) else "Infinity" if real > 0 else "-Infinity"


def whole(value: Any) -> Optional[int]:
    try:
        return max(-(10**9), min(int(operator.index(value)), 10**9))
    except TypeError:
        return None


class Team(host.Player):
    def __init__(self, start: host.Message) -> None:
        path = team_file(start["path"])
        frontier_settings.install(start["setup"])
        play = getattr(import_team(path), "play", None)
        if not callable(play):
            raise host.Refusal(f"{os.path.basename(path)} has no function play")
        self.play: Callable[..., Any] = play
        self.older = not takes(play, 4)
        if self.older and not takes(play, 6):
            raise host.Refusal(f"play{inspect.signature(play)} must be {FORMS}")
        self.type_key = "action" if self.older else "type"
        self.top_speed: float = start["setup"]["game"]["MAX_PLAYER_SPEED"] if self.older else math.inf

    def act(self, question: host.Message) -> Any:
        view = question["view"]
        decisions = host.timed(self.play, *(older_arguments(*view) if self.older else view))
        if not isinstance(decisions, (list, tuple)):
            raise host.Refusal(f"returned {decisions!r:.80} from play, which is no list of decisions")
        return [self.copy(decision) if isinstance(decision, dict) else None for decision in decisions]

    def copy(self, decision: Fields) -> Fields:
        """Returns what the rules read of a decision, for them to judge. The team's own is left as it is."""
        kind = decision.get(self.type_key)
        copy: Fields = {"type": kind if isinstance(kind, str) else None, "player_number": whole(decision.get("player_number"))}
        if copy["type"] == "move":
            place = decision.get("destination")
            copy["destination"] = {axis: number(place.get(axis)) for axis in "xy"} if isinstance(place, dict) else None
            copy["speed"] = number(decision.get("speed"), self.top_speed)
        elif copy["type"] == "kick":
            copy.update(direction=number(decision.get("direction")), power=number(decision.get("power")))
        elif copy["type"] != "grab":
            copy["problem"] = self.why_no_kind(decision)
        return copy

    def why_no_kind(self, decision: Fields) -> str:
        other_key = "type" if self.older else "action"
        if self.type_key not in decision and other_key in decision:
            parameters = "six" if self.older else "four"
            return f"its key '{other_key}' must be '{self.type_key}', as play has {parameters} parameters"
        return f"its {self.type_key} is not move, grab or kick"


def load(start: host.Message) -> host.Player:
    return Team(start)
