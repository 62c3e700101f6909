"""Plays a game with the folder's engine, and looks for ties at the root while Pacman gets nowhere."""

import random
from typing import Any, List, Tuple

from frontier_host import Message

from .check_folder import Folder, OutOfTime, charged_time, member, spelling, time_limit

TURNS = 8  # for which Pacman must stay within CELLS cells, and eat nothing
CELLS = 2
TOLERANCE = 1e-9


class Found(BaseException):
    """Ends the game."""


def value(agent: Any, state: Any, ply: int, averages: bool) -> float:
    """Minimax or expectimax, with the agent's depth and evaluation function."""
    agents = member(state, "getNumAgents")()
    actions = member(state, "getLegalActions")(ply % agents)
    if not actions or ply == agent.depth * agents:
        return float(member(agent, "evaluationFunction")(state))
    values = [value(agent, successor(state, ply % agents, action), ply + 1, averages) for action in actions]
    if ply % agents == 0:
        return max(values)
    return sum(values) / len(values) if averages else min(values)


def successor(state: Any, index: int, action: str) -> Any:
    return member(state, "generateSuccessor", "getNextState", "generateChild")(index, action)


def find(folder: Folder, job: Message) -> Message:
    result: Message = {"turns": 0}
    recent: List[Tuple[Any, int]] = []

    def look(agent: Any, state: Any, action: str) -> None:
        result["turns"] += 1
        recent.append((member(state, "getPacmanPosition")(), member(state, "getFood")().count()))
        del recent[:-TURNS]
        if len(recent) < TURNS or len(set(recent)) > CELLS or recent[0][1] != recent[-1][1]:
            return
        stream = random.getstate()  # the game must go on as it would without us
        moves = member(state, "getLegalActions")(0)
        values = {move: value(agent, successor(state, 0, move), 1, job["agent"] == "ExpectimaxAgent") for move in moves}
        random.setstate(stream)
        best = max(values.values())
        tied = [move for move in moves if values[move] >= best - TOLERANCE]
        if len(tied) > 1 and action in tied and abs(best) < 1e300:
            result.update(tied=tied, value=best, chosen=action, still=TURNS, cell=list(recent[-1][0]))
            raise Found()

    try:
        with time_limit(charged_time() + job["seconds"]):
            agent_class = member(folder.module("multiAgents"), job["agent"])
            name = spelling(agent_class, "getAction")
            decide = getattr(agent_class, name)

            def decide_and_look(agent: Any, state: Any) -> Any:
                setattr(agent_class, name, decide)  # it may call itself
                action = decide(agent, state)
                setattr(agent_class, name, decide_and_look)
                look(agent, state, action)
                return action

            setattr(agent_class, name, decide_and_look)
            folder.run("pacman", *job["arguments"])
    except (Found, OutOfTime):
        pass
    except BaseException as error:  # noqa: BLE001 (an unwritten function exits)
        result["failure"] = folder.failure(error)
    return result
